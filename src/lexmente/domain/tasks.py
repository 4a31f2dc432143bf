"""A task as data: which words to find, in which language, and the labels that they may take."""

from dataclasses import dataclass

LANGUAGES = ("pt", "zh")


@dataclass(frozen=True, slots=True)
class TaskDefinition:
    """`labels` are those of the scheme that a word can be given, in its order, without `none`.

    `targets` are lemmas or phrases. A shipped task may take its own from the lexicon instead.
    """

    name: str
    language: str
    scheme: str
    labels: tuple[str, ...]
    targets: tuple[str, ...] = ()
    shipped: bool = False
