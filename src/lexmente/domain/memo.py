"""A function's results, looked up at the speed of a dictionary."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Computes a missing key's value once. On reaching `limit` values, it forgets them all."""

    def __init__(self, compute: Callable[[Key], Value], limit: int | None = None) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: Key) -> Value:
        if self._limit and len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
