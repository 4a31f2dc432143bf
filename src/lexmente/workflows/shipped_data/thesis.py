"""The thesis's appendices as rows, and those rows with their errata applied."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

CITATION = "Fernandes (2011)"
DICTIONARIES = ("AEDic", "HEDic")


@dataclass(frozen=True, slots=True)
class ThesisRow:
    """A row of Appendices A and B, corrected but not merged with its duplicates."""

    row: int
    lemma: str
    frequency: int
    classes: tuple[str, ...]
    dictionaries: frozenset[str]


def corrected_rows(
    printed: Iterable[Mapping[str, Any]], errata: Iterable[Mapping[str, Any]]
) -> list[ThesisRow]:
    """`printed` and `errata` are rows of the tables `thesis_rows` and `errata`."""
    fixes = {(int(e["row"]), e["field"]): e["corrected"] for e in errata if e["part"] == "A"}
    return [
        ThesisRow(
            number := int(row["row"]),
            fixes.get((number, "form"), row["form"]),
            int(row["frequency"]),
            tuple(fixes.get((number, "classes"), row["classes"]).split(", ")),
            frozenset(name for name in DICTIONARIES if name in row["dictionaries"]),
        )
        for row in printed
    ]
