"""How a long job reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with a step's name, how much of it is done, and its total if that is known."""


def quietly(step: str, done: int, total: int | None) -> None:
    """The default `Progress`, which shows nothing."""
