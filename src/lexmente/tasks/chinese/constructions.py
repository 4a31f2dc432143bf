"""Match many patterns, such as those of `constructions.toml`, in one pass over a clause."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import re2

from lexmente.formats.shipped import data_path, read_toml


class Patterns:
    def __init__(self, patterns: Mapping[str, str]) -> None:
        self._names = list(patterns)
        self._set = re2.Set.SearchSet()
        for pattern in patterns.values():
            self._set.Add(pattern)
        self._set.Compile()

    def found_in(self, text: str) -> list[str]:
        """The names of the patterns that match, in the order given."""
        numbers = self._set.Match(text.encode())
        return [self._names[number] for number in sorted(numbers)] if numbers else []


@cache
def constructions(group: str) -> list[Patterns]:
    """The constructions that stand before a group's adverbs, and those that stand after."""
    return [
        Patterns({name: _spelt_out(pattern) for name, pattern in _tables()[group][side].items()})
        for side in ("before", "after")
    ]


def sign(name: str) -> re.Pattern[str]:
    """A pattern of the table `signs`."""
    return re.compile(_spelt_out(_tables()["signs"][name]))


@cache
def _tables() -> dict[str, Any]:
    return read_toml(data_path("lexicon", "chinese", "constructions.toml"))


def _spelt_out(pattern: str) -> str:
    return re.sub(r"<(\w+)>", lambda part: _spelt_out(_tables()["parts"][part[1]]), pattern)
