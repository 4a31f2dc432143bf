"""Senses in the cells of a sheet: offer a word's own, and read the one that a row names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from lexmente.domain.components import SENSE
from lexmente.domain.errors import InputError
from lexmente.domain.lexicon import Sense
from lexmente.formats.cells import Menu
from lexmente.formats.component_cells import DASHES
from lexmente.tasks.base import Task
from lexmente.workflows.workspace import Workspace

OFFERED = "senses"  # the column that lists the word's senses, for whoever fills in the sheet
_BETWEEN = " · "  # parts a sense's id from its description
_SENSE_ID = re.compile(r".+\.u?\d+", re.IGNORECASE)


def senses_of(workspace: Workspace, task: Task, lemma: str) -> Sequence[Sense]:
    """The senses that a person may give a word, the commonest first."""
    entry = workspace.index.by_lemma.get(lemma) if task.has_senses else None
    return entry.senses if entry else ()


def cells_to_fill(workspace: Workspace, task: Task, lemma: str) -> dict[str, Any]:
    """A row's empty `label` and `sense` with their menus, and the senses spelt out beside them."""
    senses = [
        _BETWEEN.join(filter(None, (sense.id, sense.label, sense.gloss, sense.english)))
        for sense in senses_of(workspace, task, lemma)
    ]
    cells = {"label": Menu((*senses, *task.choices(lemma)))}
    return cells | ({SENSE: Menu(senses), OFFERED: " | ".join(senses)} if task.has_senses else {})


def gives_label(cells: Mapping[str, str]) -> bool:
    """Whether the row has a label, or a sense that stands for one."""
    return bool(cells.get("label", "").strip() or sense_id(cells.get(SENSE, "")))


def sense_id(cell: str) -> str:
    """What the cell says, without the description that a menu adds."""
    written = unicodedata.normalize("NFC", cell.partition(_BETWEEN)[0].strip())
    return "" if written in DASHES else written


def read_sense(task: Task, lemma: str, cells: Mapping[str, str]) -> tuple[str, str | None]:
    """The row's label as written, or else its sense's class; and the sense, if it names one."""
    label = cells.get("label", "").strip()
    if not task.has_senses:
        return label, None
    written = [sense_id(cells.get(SENSE, ""))]
    if _SENSE_ID.fullmatch(sense_id(label)):
        label, written = "", [sense_id(label), *written]
    if not any(written):
        return label, None
    classes = {sense: own for own in task.labels for sense in task.senses(lemma, own)}
    sense, *others = dict.fromkeys(_known(one, lemma, sorted(classes)) for one in written if one)
    if others:
        raise InputError(f"the label is {sense} and the sense is {others[0]}; keep one")
    if label and label.casefold() != classes[sense].casefold():
        raise InputError(
            f"{sense} is of the class {classes[sense]}, not {label}; mend or empty one"
        )
    return classes[sense], sense


def _known(written: str, lemma: str, senses: Sequence[str]) -> str:
    for sense in senses:
        if sense.casefold() == written.casefold().replace(" ", "_"):
            return sense
    remedy = f"choose from {', '.join(senses)}" if senses else "it has no entry, so give a class"
    raise InputError(f"{written[:60]!r} is no sense of {lemma}; {remedy}")
