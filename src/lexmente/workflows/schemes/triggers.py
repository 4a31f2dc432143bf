"""List the modal triggers, and add or remove a user's own."""

import re
from collections.abc import Mapping
from typing import Any

from lexmente.domain.components import NEGATIVE, POLARITY, POSITIVE
from lexmente.domain.errors import BadRowsError, InputError, NotFoundError, spelt_as_known
from lexmente.domain.instances import NONE
from lexmente.domain.triggers import FRAMES
from lexmente.formats.files import StrPath
from lexmente.formats.rows import cell_text
from lexmente.formats.sheets import table_rows
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.morphology.verb_analyser import is_infinitive
from lexmente.portuguese.spelling import normalise
from lexmente.store.database import Database
from lexmente.store.labels import labels_under
from lexmente.store.tasks import read_definition
from lexmente.store.triggers import delete_own_trigger, put_triggers, trigger_rows

COLUMNS = ("lemma", "upos", "labels", "frame", POLARITY, "follows", "takes", "entry", "provenance")
_WORDS = re.compile(r"[a-zà-öø-ÿ]{1,30}(?: [a-zà-öø-ÿ]{1,20}){0,4}")


def list_triggers(database: Database, label: str | None = None) -> list[dict[str, Any]]:
    """`entry` is the id of an adverb's entry in the lexicon. `label` may be a group."""
    rows = trigger_rows(database)
    if label is None:
        return rows
    wanted = labels_under(database, "ep", label)
    return [row for row in rows if wanted.intersection(row["labels"].split())]


def add_triggers(database: Database, path: StrPath, encoding: str = "utf-8") -> int:
    """Store a file's triggers, all or none, and return how many are new or changed."""
    values = read_definition(database, "modality").labels
    rows: dict[str, dict[str, Any]] = {}
    problems: list[tuple[int, str]] = []
    for line, cells in table_rows(path, ["lemma", "upos", "labels"], encoding, problems):
        try:
            row = _checked({name: cell_text(cell).strip() for name, cell in cells.items()}, values)
            if rows.setdefault(row["lemma"], row) != row:
                raise InputError(f"an earlier row describes {row['lemma']} otherwise; keep one")
        except InputError as error:
            problems.append((line, str(error)))
    if problems:
        raise BadRowsError(str(path), problems)
    stored = {row["lemma"]: row for row in trigger_rows(database)}
    changed = [
        row | {"provenance": "user"}
        for lemma, row in rows.items()
        if not row.items() <= stored.get(lemma, {}).items()
    ]
    with database.writing() as transaction:
        put_triggers(transaction, changed)
    return len(changed)


def remove_trigger(database: Database, lemma: str) -> None:
    """Remove a user's trigger. If it stood in for a shipped one, that comes back."""
    lemma = normalise(lemma)
    with database.writing() as transaction:
        if not delete_own_trigger(transaction, lemma):
            raise NotFoundError(f"no trigger {lemma!r} of yours; see `lexmente triggers list`")
        for row in read_tsv(data_path("lexicon", "modality", "triggers.tsv")):
            if row["lemma"] == lemma:
                cells = {name: cell or None for name, cell in row.items()}
                put_triggers(transaction, [cells | {"provenance": "model-labelled"}])


def _checked(cells: Mapping[str, str], values: tuple[str, ...]) -> dict[str, Any]:
    lemma = normalise(cells.get("lemma", ""))
    (upos,) = spelt_as_known("upos", [cells.get("upos", "")], FRAMES)
    labels = spelt_as_known(
        "label", re.findall(r"[^\s,;|]+", cells.get("labels", "")), (*values, NONE)
    )
    if not set(labels) - {NONE}:
        raise InputError("the row has no modal value; give at least one under labels")
    (frame,) = spelt_as_known("frame", [cells.get("frame") or FRAMES[upos][0]], FRAMES[upos])
    (polarity,) = spelt_as_known(POLARITY, [cells.get(POLARITY) or POSITIVE], (POSITIVE, NEGATIVE))
    follows, takes = (
        [normalise(part) for part in re.split("[,;]", cells.get(name, "")) if part.strip()]
        for name in ("follows", "takes")
    )
    for words in (lemma, *follows, *takes):
        if not _WORDS.fullmatch(words):
            raise InputError(f"{words[:60]!r} is not one to five Portuguese words; mend it")
    for verb in [*follows, *lemma.split()[: upos == "VERB"]]:
        if not is_infinitive(verb):
            raise InputError(f"{verb} is not an infinitive; give a verb as one, such as querer")
    return {
        "lemma": lemma,
        "upos": upos,
        "labels": " ".join(sorted(labels, key=NONE.__eq__)),
        "frame": frame,
        POLARITY: polarity,
        "follows": ", ".join(follows) or None,
        "takes": ", ".join(takes) or None,
    }
