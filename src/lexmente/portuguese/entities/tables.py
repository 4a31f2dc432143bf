"""The word lists of `lexicon/portuguese/entities`, keyed by lower-case tokens."""

from decimal import Decimal
from functools import cached_property

from lexmente.formats.shipped import portuguese_table
from lexmente.portuguese.spelling import fold

# A shorter word without its accent is often another word: réis and reis.
_SHORTEST_UNACCENTED = 6


class Phrases(dict[str, str]):
    """Words, or phrases with a space between their tokens, each with a value."""

    @cached_property
    def longest(self) -> dict[str, int]:
        """The most tokens that a phrase has, by its first token."""
        return {words[0]: len(words) for words in sorted(map(str.split, self), key=len)}


def _by_kind(name: str, key: str, value: str, kind: str) -> dict[str, Phrases]:
    found: dict[str, Phrases] = {}
    for row in portuguese_table(f"entities/{name}"):
        found.setdefault(row[kind], Phrases())[row[key].lower()] = row[value]
    return found


def _with_unaccented(words: Phrases) -> Phrases:
    """The words, also as they are typed without accents: milhoes, dolares."""
    plain = {fold(word): words[word] for word in words if len(word) >= _SHORTEST_UNACCENTED}
    return Phrases(plain | words)


_numerals = _by_kind("numerals", "word", "value", "kind")
CARDINALS, MULTIPLIERS, SCALES, ORDINALS, FRACTIONS = (
    {word: Decimal(value) for word, value in _with_unaccented(_numerals[kind]).items()}
    for kind in ("cardinal", "multiplier", "scale", "ordinal", "fraction")
)
MONTHS = {word: int(number) for word, number in _with_unaccented(_numerals["month"]).items()}

CUES = _by_kind("cues", "word", "label", "role")
"""The words that have each role, and the label of each word."""

_units = _by_kind("units", "written", "unit", "kind")
UNITS = _with_unaccented(_units["name"])
UNITS_AND_SYMBOLS = Phrases(_units["symbol"] | UNITS)
CURRENCY_SIGNS = _units["sign"]
CURRENCIES = {*CUES["currency"], *(u for u in UNITS.values() if len(u) == 3 and u.isupper())}

STREETS = {row["written"]: row["street"] for row in portuguese_table("entities/streets")}
_names = portuguese_table("entities/names")
NAMES = {row["name"].lower(): row["label"] for row in _names}
ACRONYMS = {row["name"].lower() for row in _names if row["name"].isupper()}
