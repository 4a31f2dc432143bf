"""Search Portuguese text for words and phrases, at millions of words a second."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

import re2

from lexmente.portuguese.cleaning import Cleaned, clean
from lexmente.portuguese.respelling import respell

Meaning = TypeVar("Meaning")

LETTER = rb"[0-9a-z\xaa-\xff]"
_MARKS = b" .,/-"
_REPEATED = re.compile(rb"([aeiou ])\1+")


def _simplified(character: str) -> str:
    if character.isalnum():
        return character.lower()
    return " " if character.isspace() else character if character in "-,/" else "."


_SIMPLIFY = bytes(ord(_simplified(chr(code))) for code in range(256))


def scan_bytes(text: str) -> bytes:
    """Lower-case Latin-1. White space is a space, and a mark other than `-,/` is a full stop."""
    spaced = text.replace("\u2009", " ").replace("\u202f", " ")
    return spaced.encode("latin-1", "replace").translate(_SIMPLIFY)


class ScanText(NamedTuple):
    """`data` has the `scan_bytes` of the cleaned text, a byte for each character."""

    data: bytes
    cleaned: Cleaned
    respelt: Cleaned

    @property
    def keeps_offsets(self) -> bool:
        return not self.cleaned.steps and self.respelt.keeps_offsets

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        return self.respelt.span(*self.cleaned.span(start, end))


class Scanner(Generic[Meaning]):
    """Finds whole forms, each of which has a meaning. A hyphen parts words, as in vende-se.

    With `phrases`, the text is not respelt, a vowel may be drawn out (de nooovo), and a form
    that a hyphen joins to another word does not count.
    """

    def __init__(self, forms: Mapping[str, Meaning], *, phrases: bool = False) -> None:
        self._phrases = phrases
        self._meanings = {self._key(scan_bytes(form)): meaning for form, meaning in forms.items()}
        self._meanings.pop(b"", None)

    def prepare(self, text: str) -> ScanText:
        respelt = Cleaned(text) if self._phrases else respell(text)
        cleaned = clean(respelt.text)
        return ScanText(scan_bytes(cleaned.text), cleaned, respelt)

    def forms_in(self, scanned: ScanText) -> Iterator[tuple[int, int, Meaning]]:
        """The span and meaning of the longest form at each place."""
        padded, end = b" %b " % scanned.data, -1
        while found := self._pattern.search(padded, end + 1):
            start, stop = found.span()
            form = padded[start + 1 : stop].rstrip(_MARKS)
            end = start + len(form)
            yield start, end, self._meanings.get(form) or self._meanings[self._key(form)]

    def _key(self, form: bytes) -> bytes:
        return (_REPEATED.sub(rb"\1", form) if self._phrases else form).strip(_MARKS)

    @cached_property
    def _pattern(self) -> Any:
        """RE2 scans four times as fast as `re`. It cannot look ahead, so it takes the next mark."""
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        edges = rb"[ .,]%b(?:-?[ .,/]|--)" if self._phrases else rb"[ .,/-]%b[ .,/-]"
        tree = _tree(sorted(self._meanings, reverse=True), b" aeiou" * self._phrases)
        return re2.compile(edges % tree if self._meanings else rb"[^\x00-\xff]", options)


def _tree(forms: Iterable[bytes], repeatable: bytes) -> bytes:
    """A pattern for forms in reverse order. It branches letter by letter, so it fails fast."""
    options = [
        (letter + b"+" if letter in repeatable else letter.replace(b".", rb"\."))
        + _tree([form[1:] for form in group], repeatable)
        if letter
        else b""
        for letter, group in groupby(forms, lambda form: form[:1])
    ]
    return options[0] if len(options) == 1 else b"(?:%b)" % b"|".join(options)
