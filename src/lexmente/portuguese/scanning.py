"""Prepare text to be searched for words at millions of words a second."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

LETTER = rb"[0-9a-z\xaa-\xff]"
_ACCENTED = "[A-Za-z][\u0300-\u036f]+"
_BROKEN = r"[\u00ad\u200b\u2060](?:\r?\n)?|-(?<=[^\W\d_]-)\r?\n(?=[^\W\d_])"
_ANY_ACCENT, _ANY_BREAK = re.compile(f"{_ACCENTED}|{_BROKEN}"), re.compile(_BROKEN)
_BREAK_SIGNS = ("\u00ad", "\u200b", "\u2060", "-\n", "-\r")


def _simplified(character: str) -> str:
    if character.isalnum():
        return character.lower()
    return " " if character.isspace() else character if character in "-,/" else "."


_SIMPLIFY = bytes(ord(_simplified(chr(code))) for code in range(256))


@dataclass(frozen=True, slots=True)
class ScanText:
    """Text in lower-case Latin-1 bytes, with accents composed and broken words rejoined.

    White space is a space, and punctuation other than `-`, `,` and `/` is a full stop.
    """

    data: bytes
    _places: list[int]  # where in `data` the distance to the original text grows
    _distances: list[int]

    @classmethod
    def of(cls, text: str) -> "ScanText":
        places, distances = [0], [0]

        def mend(found: re.Match[str]) -> str:
            kept = unicodedata.normalize("NFC", found[0])[0] if found[0][0].isalpha() else ""
            places.append(found.start() - distances[-1] + len(kept))
            distances.append(distances[-1] + len(found[0]) - len(kept))
            return kept

        if not unicodedata.is_normalized("NFC", text):
            text = _ANY_ACCENT.sub(mend, text)
        elif any(sign in text for sign in _BREAK_SIGNS):
            text = _ANY_BREAK.sub(mend, text)
        for space in "\u2009\u202f":
            text = text.replace(space, " ")
        return cls(text.encode("latin-1", "replace").translate(_SIMPLIFY), places, distances)

    def original(self, position: int) -> int:
        return position + self._distances[bisect_right(self._places, position) - 1]

    def original_end(self, text: str, end: int) -> int:
        """Just past the last letter and its accents, before any soft hyphen that follows."""
        position = self.original(end - 1) + 1
        while "\u0300" <= text[position : position + 1] <= "\u036f":
            position += 1
        return position


def phrase_pattern(phrases: Iterable[str]) -> bytes:
    """A pattern for the longest of some phrases, as a tree of letters so that it fails fast."""
    tree: dict[int | None, Any] = {}
    for phrase in phrases:
        node = tree
        for letter in ScanText.of(phrase).data:
            node = node.setdefault(letter, {})
        node[None] = {}

    def branches(node: dict[int | None, Any]) -> bytes:
        options = [
            (b" +" if letter == ord(" ") else re.escape(bytes([letter]))) + branches(rest)
            for letter, rest in node.items()
            if letter is not None
        ] + [b""] * (None in node)
        return options[0] if len(options) == 1 else b"(?:" + b"|".join(options) + b")"

    return branches(tree) if tree else rb"[^\x00-\xff]"
