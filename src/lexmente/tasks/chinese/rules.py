"""Recognition rules: a word's first rule that holds gives its usage. See docs/chinese.md."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from lexmente.chinese.segmenting import Tagged, tagged
from lexmente.domain.errors import InputError
from lexmente.tasks.chinese.context import TextAround, chinese_table, kinds, word_classes

_ALWAYS, _NO_WORD = "*", "#"
_CONDITION = re.compile(r"(!?)([LRMNEP]):([^|]+(?:\|[^|]+)*)")


class Rule(NamedTuple):
    """Each condition is a place, the items sought there, and whether one must be found."""

    text: str
    conditions: tuple[tuple[str, frozenset[str], bool], ...]

    @classmethod
    def parse(cls, text: str) -> "Rule":
        classes = {"@number"}.union(*word_classes().values())
        conditions = []
        for part in () if text == _ALWAYS else text.split(" "):
            if not (found := _CONDITION.fullmatch(part)):
                raise InputError(f"rule {text!r}: {part!r} is no condition; write PLACE:item|item")
            items = frozenset(found[3].split("|"))
            if unknown := {item for item in items if item[0] == "@"} - classes:
                raise InputError(f"rule {text!r}: no class {min(unknown)}; list its words first")
            conditions.append((found[2], items, not found[1]))
        return cls(text, tuple(conditions))

    def holds(self, places: Mapping[str, set[str]]) -> bool:
        return all(
            items.isdisjoint(places[place]) != wanted for place, items, wanted in self.conditions
        )


def places_of(context: TextAround) -> dict[str, set[str]]:
    """The words, tags and classes at each place that a rule can name."""
    _, opening, rest = map(tagged, context.clauses())
    places = {"L": opening[-1:], "R": rest[:1], "M": opening, "N": rest, "E": rest[-1:]}
    places["P"] = tagged(context.before)
    return {place: _items(words) for place, words in places.items()}


def first_rule(labels: tuple[str, ...], context: TextAround) -> tuple[str, Rule]:
    """The usage among `labels` that the rules give, and the rule that gave it."""
    places = places_of(context)
    return next(pair for pair in _rules() if pair[0] in labels and pair[1].holds(places))


def _items(words: list[Tagged]) -> set[str]:
    return {item for word in words for item in (word[0], *kinds(word))} or {_NO_WORD}


@cache
def _rules() -> list[tuple[str, Rule]]:
    return [
        (label, Rule.parse(row["rule"]))
        for row in chinese_table("rules")
        for label in row["labels"].split()
    ]
