"""Compare what annotators said: where they differ, and how well they agree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from lexmente.domain.annotations import Annotation, Part, differing_parts, last_words, named_twins
from lexmente.domain.components import ORIGINAL, SENSE, word_starts
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import NONE
from lexmente.learning import agreement as measures
from lexmente.store.annotations import users_histories
from lexmente.store.database import Database
from lexmente.store.instances import StoredInstance, stored_instances
from lexmente.workflows.labelling.teamwork import chosen_task

TABLES = {  # the tables of a report on agreement, with their columns
    "pairs": ("first", "second", "n", "observed", "kappa"),
    "senses": ("instances", "n", "observed", "kappa", "alpha"),
    "confusions": ("first", "second", "n"),
    "components": ("component", "n", "observed", "kappa", "alpha", "f1"),
}
Figures = dict[str, float | None]
Said = dict[str, Annotation]  # each annotator's last word on one instance, by name


@dataclass(frozen=True, slots=True)
class Disagreement:
    item: StoredInstance
    history: list[Annotation]

    @property
    def said(self) -> Said:
        return last_words(self.history)

    @property
    def differs(self) -> list[str]:
        """The columns that are in dispute."""
        said = self.said.values()
        labels = {annotation.label for annotation in said}
        on_sense = any(map(self.splits, labels))
        columns = ["label"] * (len(labels) > 1) + [SENSE] * on_sense + differing_parts(said)
        return columns or [ORIGINAL]

    def splits(self, label: str) -> bool:
        """Whether the annotators name different senses of this class."""
        return len(named_twins(self.said.values(), label)) > 1


def disagreements(database: Database, batch: str | None, task: str | None) -> list[Disagreement]:
    """The instances that await adjudication, in a batch or else in the whole task."""
    found = users_histories(database, batch, chosen_task(database, batch, task), disputed=True)
    return [
        Disagreement(item, found[key]) for key, item in stored_instances(database, found).items()
    ]


def last_answers(database: Database, batch: str | None, task: str | None) -> dict[int, Said]:
    """What users said of each instance before adjudication, in a batch or else the whole task."""
    found = users_histories(database, batch, chosen_task(database, batch, task))
    return {key: last_words(history) for key, history in found.items()}


def agreement(database: Database, batch: str | None, task: str | None) -> dict[str, Any]:
    """Agreement before adjudication, on the `n` instances that two or more users labelled.

    `kappa` is Cohen's for two annotators, else Fleiss's; `alpha` is Krippendorff's. A figure is
    None where it is not defined. `pairs` has each two annotators, `confusions` counts the pairs of
    labels given to one instance, commonest first, and `components` has each span and attribute.
    `senses` has the figures by sense, in a task that has senses.
    """
    shared = {
        key: said for key, said in last_answers(database, batch, task).items() if len(said) > 1
    }
    units = [{name: a.label for name, a in said.items()} for said in shared.values()]
    paired = _paired(units)
    confused = Counter(
        tuple(sorted(pair)) for labels in paired.values() for pair in labels if pair[0] != pair[1]
    )
    return {
        "n": len(units),
        "annotators": sorted({name for unit in units for name in unit}),
        **_figures(units),
        "pairs": [
            {"first": first, "second": second, "n": len(labels)}
            | _rounded(
                observed=measures.observed_agreement(labels), kappa=measures.cohen_kappa(labels)
            )
            for (first, second), labels in sorted(paired.items())
        ],
        "senses": _on_senses(list(shared.values())),
        "confusions": [
            {"first": first, "second": second, "n": count}
            for (first, second), count in sorted(confused.items(), key=lambda c: (-c[1], c[0]))
        ],
        "components": _on_components(database, shared),
    }


def _on_senses(shared: Sequence[Said]) -> list[dict[str, Any]]:
    """Agreement by sense on `all` instances, and on those where two people named `twins`.

    Someone who gave a class with twins, and no sense, has not answered this question. A twin is
    known by its place in its class, so that having many words does not lower chance agreement.
    """
    everyone = [annotation for said in shared for annotation in said.values()]
    if not any(annotation.senses for annotation in everyone):
        return []
    rows = []
    for name, only_twins in (("all", False), ("twins", True)):
        answers = (
            {
                annotator: f"{a.label} {a.senses.index(a.twin) if a.twin else 0}"
                for annotator, a in said.items()
                if a.twin or not (only_twins or len(a.senses) > 1)
            }
            for said in shared
        )
        if units := [unit for unit in answers if len(unit) > 1]:
            rows.append({"instances": name, "n": len(units), **_figures(units)})
    return rows


def _on_components(database: Database, shared: dict[int, Said]) -> list[dict[str, Any]]:
    """Each part is compared where someone gave it, among those who marked a target's parts."""
    given: defaultdict[str, dict[int, dict[str, Part]]] = defaultdict(dict)
    for key, said in shared.items():
        whole = {name: a.parts for name, a in said.items() if not a.bare and a.label != NONE}
        if len(whole) > 1:
            for part in {part for parts in whole.values() for part in parts} - {ORIGINAL}:
                given[part][key] = {name: parts.get(part, "") for name, parts in whole.items()}
    items = stored_instances(database, shared if given else ())
    rows = [
        dict.fromkeys(TABLES["components"])
        | {"component": part, "n": len(units)}
        | _on_part(units, items)
        for part, units in given.items()
    ]
    return sorted(rows, key=lambda row: (row["f1"] is not None, row["component"]))


def _on_part(units: dict[int, dict[str, Part]], items: dict[int, StoredInstance]) -> Figures:
    """An attribute is scored like a label, and a span by exact matches and overlap in words."""
    figures = _figures([{name: str(part) for name, part in u.items()} for u in units.values()])
    if all(isinstance(part, str) for unit in units.values() for part in unit.values()):
        return figures
    words = [
        [word_starts(() if isinstance(s, str) else s, items[key].text) for s in unit.values()]
        for key, unit in units.items()
    ]
    return _rounded(observed=figures["observed"], f1=measures.overlap_f1(words))


def _figures(units: Sequence[dict[str, str]]) -> Figures:
    """Observed agreement, kappa and alpha. A unit is what each annotator said of one instance."""
    if not units:
        return dict.fromkeys(("observed", "kappa", "alpha"))
    values = [list(unit.values()) for unit in units]
    pair, *other_pairs = _paired(units).values()
    kappa = measures.fleiss_kappa(values) if other_pairs else measures.cohen_kappa(pair)
    alpha = measures.krippendorff_alpha(values)
    return _rounded(observed=measures.observed_agreement(values), kappa=kappa, alpha=alpha)


def _paired(units: Sequence[dict[str, str]]) -> dict[tuple[str, str], list[tuple[str, str]]]:
    return grouped(
        ((first, second), (unit[first], unit[second]))
        for unit in units
        for first, second in combinations(sorted(unit), 2)
    )


def _rounded(**figures: float | None) -> Figures:
    return {name: figure and round(figure, 4) for name, figure in figures.items()}
