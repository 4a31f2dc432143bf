"""Gather items into lists: by a key, or in batches of a bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


def grouped(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, list[Value]]:
    """The values that come with each key, in their order."""
    groups: dict[Key, list[Value]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def batches(
    items: Iterable[Value], size_of: Callable[[Value], int], limit: int
) -> Iterator[list[Value]]:
    """Consecutive items, in lists that end as soon as their sizes add up to `limit`."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
