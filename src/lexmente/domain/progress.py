"""How long work says where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Is told a step's name, how much of it is done, and its total if that is known."""


def quietly(step: str, done: int, total: int | None) -> None:
    """The progress that shows nothing."""
