"""Prepare text to be searched for words at millions of words a second."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lexmente.portuguese.cleaning import Cleaned, clean

LETTER = rb"[0-9a-z\xaa-\xff]"
_VOWELS = b"aeiou"


def _simplified(character: str) -> str:
    if character.isalnum():
        return character.lower()
    return " " if character.isspace() else character if character in "-,/" else "."


_SIMPLIFY = bytes(ord(_simplified(chr(code))) for code in range(256))


@dataclass(frozen=True, slots=True)
class ScanText:
    """Text in lower-case Latin-1 bytes, a byte for each character of the cleaned text.

    White space is a space, and punctuation other than `-`, `,` and `/` is a full stop.
    """

    data: bytes
    cleaned: Cleaned

    @classmethod
    def of(cls, text: str) -> "ScanText":
        cleaned = clean(text)
        spaced = cleaned.text.replace("\u2009", " ").replace("\u202f", " ")
        return cls(spaced.encode("latin-1", "replace").translate(_SIMPLIFY), cleaned)


def phrase_pattern(phrases: Iterable[str], *, long_vowels: bool = False) -> bytes:
    """A pattern for the longest of some phrases, as a tree of letters so that it fails fast.

    With `long_vowels` a vowel may be repeated, as in de nooovo.
    """
    repeatable = b" " + _VOWELS * long_vowels
    tree: dict[int | None, Any] = {}
    for phrase in phrases:
        node = tree
        for letter in ScanText.of(phrase).data:
            node = node.setdefault(letter, {})
        node[None] = {}

    def branches(node: dict[int | None, Any]) -> bytes:
        options = [
            (b"%c+" % letter if letter in repeatable else re.escape(bytes([letter])))
            + branches(rest)
            for letter, rest in node.items()
            if letter is not None
        ] + [b""] * (None in node)
        return options[0] if len(options) == 1 else b"(?:" + b"|".join(options) + b")"

    return branches(tree) if tree else rb"[^\x00-\xff]"
