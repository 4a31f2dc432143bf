"""What the tagger knows about a word before it sees any context."""

import re
from collections.abc import Mapping

from lexmente.portuguese.tokens import Piece

_RUNS = re.compile(r"(.)\1+")
_DIGITS = str.maketrans("123456789", "000000000")


def feature_names(piece: Piece) -> tuple[str, ...]:
    """Training hides features by place: the word itself (0, 1) and its longer affixes (4 to 7)."""
    word, *affixes = spelling_features(piece.key)
    cased_word, *others = occurrence_features(piece)
    return word, cased_word, *affixes, *others


def spelling_features(key: str) -> tuple[str, ...]:
    """What depends on the lower-case word alone, and so can be stored with the vocabulary."""
    if not key.isalpha():
        key = key.translate(_DIGITS)
    return (
        "w" + key,
        "1" + key[-1:],
        "2" + key[-2:],
        "3" + key[-3:],
        "4" + key[-4:],
        "5" + key[-5:],
        "p" + key[:3],
    )


def occurrence_features(piece: Piece) -> tuple[str, ...]:
    """The features of letter case, and of the word's place in its token."""
    form, key, role, doubt = piece
    if form.isalpha():
        shape = "a" if form.islower() else "Aa" if form.istitle() else _shape(form)
    else:
        shape, key = _shape(form), key.translate(_DIGITS)
    return f"W{shape}{role} {key}", f"s{shape} {min(len(key), 5)}", f"r{role} {doubt}"


def _shape(form: str) -> str:
    """Each run of capitals, small letters or digits as one character: Sub-21 is Aa-0."""
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in form[:20]
    )
    return _RUNS.sub(r"\1", "".join(kinds))[:5]


def profile_row(key: str, vocabulary: Mapping[str, int], unaccented: Mapping[str, int]) -> int:
    """The row of a word, of that word with its accents, or of a compound's last part; else 0."""
    return vocabulary.get(key) or unaccented.get(key) or vocabulary.get(key.rpartition("-")[2], 0)
