"""Stress marks, and what counts as a word."""

from lexmente.domain.errors import InputError
from lexmente.portuguese.spelling import normalise

MAX_LETTERS = 100
_UNSTRESSED = str.maketrans("áàâéèêíìóòôúù", "aaaeeeiiooouu")


def unstress(word: str) -> str:
    """The word as spelt before a stressed suffix: the tilde and the cedilla stay."""
    return word.translate(_UNSTRESSED)


def has_stress_mark(word: str) -> bool:
    return not word.isascii() and unstress(word) != word


def checked_word(word: str) -> str:
    """The normalised word, which must be letters, with hyphens or apostrophes between them."""
    normal = normalise(word)
    if len(normal) > MAX_LETTERS:
        raise InputError(f"{normal[:20]!r}... has over {MAX_LETTERS} letters; give a single word")
    if not all(part.isalpha() for part in normal.replace("'", "-").replace("’", "-").split("-")):
        raise InputError(f"{word!r} is not a word; give one word of letters, with any hyphens")
    return normal
