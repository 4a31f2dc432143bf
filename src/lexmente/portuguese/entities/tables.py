"""The word lists of `lexicon/portuguese/entities`, keyed by lower-case tokens."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property

from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.spelling import fold

# A shorter word without its accent is often another word: réis and reis.
_SHORTEST_UNACCENTED = 6


class Phrases(dict[str, str]):
    """Words, or phrases with a space between their tokens, each with a value."""

    @cached_property
    def longest(self) -> dict[str, int]:
        """The most tokens that a phrase has, by its first token."""
        return {words[0]: len(words) for words in sorted(map(str.split, self), key=len)}


@dataclass(frozen=True, slots=True)
class Tables:
    """`cues` maps each role of cues.tsv to its words, and each word to its label."""

    cardinals: dict[str, Decimal]
    multipliers: dict[str, Decimal]
    scales: dict[str, Decimal]
    ordinals: dict[str, Decimal]
    fractions: dict[str, Decimal]
    months: dict[str, int]
    units: Phrases
    units_and_symbols: Phrases
    currency_signs: dict[str, str]
    currencies: frozenset[str]
    streets: dict[str, str]
    names: dict[str, str]
    acronyms: frozenset[str]
    cues: dict[str, Phrases]


def _rows(name: str) -> list[dict[str, str]]:
    return read_tsv(data_path("lexicon", "portuguese", "entities", f"{name}.tsv"))


def _by_kind(name: str, key: str, value: str, kind: str) -> dict[str, Phrases]:
    found: dict[str, Phrases] = {}
    for row in _rows(name):
        found.setdefault(row[kind], Phrases())[row[key].lower()] = row[value]
    return found


def _with_unaccented(words: Phrases) -> Phrases:
    """The words, also as they are typed without accents: milhoes, dolares."""
    plain = {fold(word): words[word] for word in words if len(word) >= _SHORTEST_UNACCENTED}
    return Phrases(plain | words)


@cache
def tables() -> Tables:
    numerals = {
        kind: {word: Decimal(value) for word, value in _with_unaccented(words).items()}
        for kind, words in _by_kind("numerals", "word", "value", "kind").items()
    }
    units = _by_kind("units", "written", "unit", "kind")
    unit_names = _with_unaccented(units["name"])
    cues = _by_kind("cues", "word", "label", "role")
    codes = {unit for unit in unit_names.values() if len(unit) == 3 and unit.isupper()}
    names = {row["name"]: row["label"] for row in _rows("names")}
    return Tables(
        cardinals=numerals["cardinal"],
        multipliers=numerals["multiplier"],
        scales=numerals["scale"],
        ordinals=numerals["ordinal"],
        fractions=numerals["fraction"],
        months={word: int(number) for word, number in numerals["month"].items()},
        units=unit_names,
        units_and_symbols=Phrases(units["symbol"] | unit_names),
        currency_signs=units["sign"],
        currencies=frozenset((*codes, *cues["currency"])),
        streets={row["written"]: row["street"] for row in _rows("streets")},
        names={name.lower(): label for name, label in names.items()},
        acronyms=frozenset(name.lower() for name in names if name.isupper()),
        cues=cues,
    )
