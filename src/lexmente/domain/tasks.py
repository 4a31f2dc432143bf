"""A task as data: which words to find, in which language, and the labels that they may take."""

from dataclasses import dataclass
from unicodedata import normalize

LANGUAGES = ("pt", "zh")


@dataclass(frozen=True, slots=True)
class TaskDefinition:
    """`labels` are those of the scheme that a word can be given, in its order, without `none`.

    `targets` are lemmas or phrases. A shipped task may take its own from the lexicon instead.
    `former_labels` pairs each code that was renamed or merged with the label that it became.
    """

    name: str
    language: str
    scheme: str
    labels: tuple[str, ...]
    targets: tuple[str, ...] = ()
    shipped: bool = False
    former_labels: tuple[tuple[str, str], ...] = ()

    def present_label(self, code: str) -> str:
        """The label that a former code became. Any other code is returned as it is."""
        key = normalize("NFC", code).strip().casefold()
        return next((new for old, new in self.former_labels if old.casefold() == key), code)
