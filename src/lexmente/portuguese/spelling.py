"""Keys under which the spellings of one word meet, from the strictest to the loosest."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from lexmente.formats.shipped import portuguese_table

_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN_NUMERALS = {_TENS[value // 10] + _UNITS[value % 10]: value for value in range(1, 100)}

_UNUSUAL = re.compile("[^ -~À-ÿ]")
_MARKS = re.compile("[\u0300-\u036f]")
# Every word that a `reform` rule changes has this; most words do not, and it is quicker to seek.
_MAY_BE_OLD = re.compile(r"[hy-]|[bcp]t|[ps]c|[gm]n|egua|edea|([^rs])\1")


def normalise(text: str) -> str:
    """Lower case and single spaces, with composed accents, no ligatures and nothing invisible."""
    if not text.isascii() and _UNUSUAL.search(text):
        from lexmente.portuguese.cleaning import clean  # too slow to load for every look-up

        text = clean(text).text
    return " ".join(text.lower().split())


def fold(text: str) -> str:
    """`normalise`, without accents or cedillas."""
    if text.isascii():
        return " ".join(text.lower().split())
    return _MARKS.sub("", unicodedata.normalize("NFD", normalise(text)))


def reform_key(word: str) -> str:
    """The same for a word before and after the reforms of 1911 to 1990 (exactamente, egualmente).

    It is a key, not a spelling: it also drops consonants that are still written.
    """
    return reform_key_of_folded(fold(word))


def reform_key_of_folded(folded: str) -> str:
    return _rewrite(folded, "reform") if _MAY_BE_OLD.search(folded) else folded


def sound_key(word: str) -> str:
    """The same for spellings that sound alike (cuidadozamente), whether or not ever correct."""
    return sound_keys([word])[0]


def sound_keys(words: Iterable[str]) -> list[str]:
    """Each word's `sound_key`. No rule crosses a line end, so each runs once over all the words."""
    lines = "".join(reform_key(normalise(word).replace("ç", "s")) + "\n" for word in words)
    return _rewrite(lines, "sound").split("\n")[:-1]


def _rewrite(word: str, key: str) -> str:
    for pattern, replacement in _rules(key):
        word = pattern.sub(replacement, word)
    return word


@cache
def _rules(key: str) -> list[tuple[re.Pattern[str], str]]:
    rows = portuguese_table("spelling-keys")
    return [(re.compile(row["pattern"]), row["replacement"]) for row in rows if row["key"] == key]
