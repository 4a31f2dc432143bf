"""The words around targets, as arrays of numbers. No Python object is made for a word.

A word is a run of letters and figures, or one mark. A hyphen stays with the word after it, so
`disse-lhe` is `disse` and `-lhe`. Contractions stay whole.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Keys = NDArray[np.uint64]
Span = tuple[str, int, int]  # a text, and where a target starts and ends in it

BEYOND, UNKNOWN = 0, 1  # the rows for a place outside the text, and for a word of no known ending
ENDINGS = 2047  # the rows that follow those, each for the unknown words with some last letters
FIRST_WORD = UNKNOWN + 1 + ENDINGS

_WORD_SIZE = 8  # characters of text that are read for each word of a window
_PAD = " " * 8
_CHARACTERS = bytes(range(256)).decode("cp1252", "replace")
_SPACE, _MARK, _HYPHEN, _LETTER = range(4)
_ALIKE = dict.fromkeys("“”«»‘’'", '"') | {"—": "–", "[": "(", "]": ")", "…": "."}
_MASKS = np.array([256**size - 1 for size in range(9)], np.uint64)
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)


def _plain(character: str) -> bytes:
    plain = "0" if character.isdigit() else _ALIKE.get(character, character.lower())
    return plain.encode("cp1252", "replace")


def _kind(character: str) -> int:
    if character.isalnum():
        return _LETTER
    return _SPACE if character.isspace() else _HYPHEN if character == "-" else _MARK


_PLAIN = b"".join(map(_plain, _CHARACTERS))
_KINDS = bytes(map(_kind, _CHARACTERS))
_IS_CAPITAL = np.array([character.isupper() for character in _CHARACTERS])


class Words:
    """The `starts` and `ends` of a text's words. Letter case and the values of figures are lost."""

    def __init__(self, text: str) -> None:
        written = (_PAD + text + _PAD).encode("cp1252", "replace")
        plain = written.translate(_PLAIN)
        kinds = np.frombuffer(written.translate(_KINDS), np.uint8)[len(_PAD) - 1 :]
        goes_on = (kinds[1:] == _LETTER) & (kinds[:-1] >= _HYPHEN)
        self.starts: Ints = np.flatnonzero((kinds[1:] != _SPACE) & ~goes_on)
        self.ends: Ints = np.flatnonzero((kinds[:-1] != _SPACE) & ~goes_on)
        self._letters = np.frombuffer(written, np.uint8)[len(_PAD) :]
        # Each item is eight bytes of the text as one number: those before its own place.
        self._eights: Keys = np.ndarray(len(plain) - 7, "<u8", plain, strides=(1,))

    def keys(self, starts: Ints, ends: Ints) -> Keys:
        """A number for each word, from its length and its first and last eight letters."""
        sizes = ends - starts
        first = self._eights[starts + len(_PAD)] & _MASKS.take(sizes, mode="clip")
        last = self._eights[ends] * (sizes > 8)
        keys: Keys = (first * _MIXERS[0]) ^ (last * _MIXERS[1] + sizes.astype(np.uint64))
        return keys

    def rows(self, starts: Ints, ends: Ints, vocabulary: "Vocabulary") -> Ints:
        """Each word's row in the vocabulary, or else the row of its last three letters."""
        keys = self.keys(starts, ends)
        places = vocabulary.keys.searchsorted(keys)
        known = vocabulary.keys.take(places, mode="clip") == keys
        unwanted_bits = 64 - 8 * (ends - starts).clip(1, 3).astype(np.uint64)
        endings = (self._eights[ends] >> unwanted_bits).astype(np.intp) % ENDINGS
        return np.where(known, vocabulary.rows.take(places, mode="clip"), UNKNOWN + 1 + endings)

    def capitals(self, starts: Ints) -> NDArray[np.bool_]:
        return _IS_CAPITAL.take(self._letters.take(starts))


class Vocabulary(NamedTuple):
    """The sorted keys of the known words, and each one's row. Spellings may share a row."""

    keys: Keys
    rows: NDArray[Any]


class Windows(NamedTuple):
    """A line for each target. The middle column is its first word, and its others are left out.

    `starts` and `ends` count characters in the target's text.
    """

    rows: Ints
    capitals: NDArray[np.bool_]
    starts: Ints
    ends: Ints


def windows(spans: Sequence[Span], reach: int, vocabulary: Vocabulary) -> Windows:
    """The `reach` words on each side of each target."""
    margin = reach * _WORD_SIZE
    parts = [text[max(start - margin, 0) : end + margin] for text, start, end in spans]
    starts, ends = np.array([span[1:] for span in spans]).T
    stops = np.cumsum(np.fromiter(map(len, parts), np.intp) + 1)
    shifts = np.append(0, stops[:-1]) - np.maximum(starts - margin, 0)
    words = Words(" ".join([*parts, "."]))  # the stop spares an empty text a special case
    own = words.ends.searchsorted(starts + shifts, "right")[:, None]
    after = words.starts.searchsorted(ends + shifts)[:, None]
    places = np.hstack([own + np.arange(-reach, 1), after + np.arange(reach)])
    limits = words.starts.searchsorted(np.append(0, stops))[:, None]
    inside = (places >= limits[:-1]) & (places < limits[1:])
    first, last = words.starts.take(places, mode="clip"), words.ends.take(places, mode="clip")
    rows, capitals = words.rows(first, last, vocabulary) * inside, words.capitals(first) & inside
    return Windows(rows, capitals, first - shifts[:, None], last - shifts[:, None])
