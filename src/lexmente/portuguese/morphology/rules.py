"""Tables keyed by a word or by its ending.

A key is a whole word (`mão`), an ending (`-ão`), or an ending that counts only after a written
accent (`´-il`: fácil, not funil). A whole word wins, and then the longest ending.
"""

from collections.abc import Iterator
from functools import cache, cached_property

from lexmente.domain.grouping import grouped
from lexmente.formats.shipped import portuguese_table
from lexmente.portuguese.morphology.letters import has_stress_mark

# Shorter words end too many others by chance: codar is not co + dar.
_SHORTEST_BASE = 5


def read_table(name: str) -> list[dict[str, str]]:
    return portuguese_table(f"morphology/{name}")


class EndingTable:
    """The first two columns of a table: a word or ending, and its value."""

    def __init__(self, values: dict[str, str]) -> None:
        self.values = values
        self._longest = max(len(key) for key in values if "-" in key[:2])

    def key_for(self, word: str) -> str | None:
        values = self.values
        if word in values:
            return word
        accented = has_stress_mark(word)
        for start in range(max(0, len(word) - self._longest), len(word) + 1):
            key = "-" + word[start:]
            if accented and "´" + key in values and has_stress_mark(word[:start]):
                return "´" + key
            if key in values:
                return key
        return None

    def get(self, word: str) -> str:
        """The value for the word, or the empty string."""
        return self.values.get(self.key_for(word) or "", "")

    def rewrite(self, word: str) -> list[str]:
        """The word with its ending replaced by each of the value's alternatives (`-ões/-ãos`)."""
        key = self.key_for(word)
        if key is None or not self.values[key]:
            return []
        stem = word[: len(word) - len(_letters(key))]
        return [stem + _letters(option) for option in self.values[key].split("/")]

    def sources(self, result: str) -> Iterator[str]:
        """The words that `rewrite` turns into `result`, those with the longest rule first."""
        for start in range(max(0, len(result) - self._longest_result), len(result)):
            for key in self._keys_by_result.get(result[start:], ()):
                source = result[:start] + _letters(key)
                if self.key_for(source) == key:
                    yield source

    @cached_property
    def _keys_by_result(self) -> dict[str, list[str]]:
        rules = self.values.items()
        return grouped((_letters(one), key) for key, value in rules for one in value.split("/"))

    @cached_property
    def _longest_result(self) -> int:
        return max(map(len, self._keys_by_result))


def _letters(key: str) -> str:
    return key.lstrip("´-")


@cache
def ending_table(name: str) -> EndingTable:
    return EndingTable(word_table(name))


@cache
def word_table(name: str) -> dict[str, str]:
    """A table's second column, by its first."""
    return {word: value for word, value, *_ in map(dict.values, read_table(name))}


@cache
def word_set(name: str) -> frozenset[str]:
    """The first column of a table."""
    return frozenset(next(iter(row.values())) for row in read_table(name))


@cache
def inverse_table(name: str) -> dict[str, list[str]]:
    """The words of a `word_table` by each alternative of their values."""
    rows = word_table(name).items()
    return grouped((form, word) for word, forms in rows for form in forms.split("/"))


def unprefixed(word: str) -> Iterator[str]:
    """What is left of the word after each listed prefix that it starts with."""
    prefixes = word_set("prefixes")
    for start in range(2, len(word) - _SHORTEST_BASE + 1):
        if word[:start].removesuffix("-") in prefixes:
            yield word[start:]
