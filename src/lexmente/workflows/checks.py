"""Consistency checks of the lexicon and the database. Each yields every offender."""

from collections.abc import Callable, Iterator

from lexmente.domain.errors import DatabaseError, LexmenteError
from lexmente.domain.models import VECTORS
from lexmente.domain.problems import Problem
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.spelling import fold, normalise
from lexmente.store import consistency, vectors
from lexmente.store.registry import list_models, stored_weights
from lexmente.workflows.shipped_data.thesis import corrected_rows
from lexmente.workflows.workspace import Workspace

Findings = Iterator[tuple[object, str]]  # what is wrong, and the message with its remedy


def each_row(query: str, message: str) -> Callable[[Workspace], Findings]:
    """A check that reports every row of a query, filling the row's values into the message."""
    return lambda workspace: (
        (row["subject"], message.format_map(row))
        for row in consistency.offenders(workspace.database, query)
    )


def text_is_readable(workspace: Workspace) -> Findings:
    for table, key, column in consistency.undecodable_cells(workspace.database):
        yield f"{table} {key}", f"its {column} is not UTF-8 text; mend it, or restore a backup"


def shipped_senses_are_described(workspace: Workspace) -> Findings:
    for entry in workspace.index.entries:
        for sense in entry.senses:
            fields = ("gloss", "english", "paraphrase", "example")
            missing = [field for field in fields if not getattr(sense, field)]
            if missing and not sense.edited and sense.provenance != "user":
                yield sense.id, f"lacks its {' and '.join(missing)}; fill it in"


def examples_hold_their_word(workspace: Workspace) -> Findings:
    finder = workspace.task("adverbs")
    for entry in workspace.index.entries:
        for sense in entry.senses:
            if not sense.example or entry.lemma in normalise(sense.example):
                continue
            if all(found.lemma != entry.lemma for found in finder.find(sense.example)):
                yield sense.id, f"its example lacks {entry.lemma}; rewrite it"


def reduced_forms_fit(workspace: Workspace) -> Findings:
    for entry in workspace.index.entries:
        if entry.reduced and not fold(entry.reduced).startswith(fold(entry.lemma)[:-6]):
            yield entry.lemma, f"cannot be reduced to {entry.reduced}; mend the reduced form"


def thesis_classes_have_senses(workspace: Workspace) -> Findings:
    stored = consistency.cited_classes(workspace.database)
    for row in corrected_rows(*consistency.thesis_with_errata(workspace.database)):
        for label in row.classes:
            if (row.lemma, label) not in stored:
                yield row.lemma, f"lacks the {label} of the thesis's row {row.row}; add that sense"


def retired_ids_stay_retired(workspace: Workspace) -> Findings:
    retired = {row["id"] for row in read_tsv(data_path("lexicon", "adverbs", "retired.tsv"))}
    for key in sorted(retired & consistency.shipped_ids(workspace.database)):
        yield key, "is a retired id; assign a fresh one"


def models_open(workspace: Workspace) -> Findings:
    from lexmente.workflows.models.weights import read_model

    records = [record for record in list_models(workspace.database) if record.task != VECTORS]
    for task in {record.task for record in records} - {r.task for r in records if r.active}:
        yield task, "has no active model; run `lexmente models activate`"
    for record in records:
        try:
            read_model(
                workspace.task(record.task), record, stored_weights(workspace.database, record.id)
            )
        except LexmenteError as error:
            yield record.id, str(error)


def vectors_open(workspace: Workspace) -> Findings:
    for record in list_models(workspace.database, VECTORS):
        try:
            vectors.read(workspace.database, record.id)
        except LexmenteError as error:
            yield record.id, str(error)


CHECKS: dict[str, Callable[[Workspace], Findings]] = {
    "file": each_row("damage", "{damage}; restore a backup"),
    "text": text_is_readable,
    "references": each_row("orphans", "refers to a missing row of {parent}; mend or delete it"),
    "entry-without-sense": each_row(
        "senseless entries", "has no sense; add one with `lexmente entries import`"
    ),
    "sense-class": each_row("classless senses", "{label} is not one of the classes; give it one"),
    "sense-described": shipped_senses_are_described,
    "example": examples_hold_their_word,
    "reduced-form": reduced_forms_fit,
    "spelling": each_row(
        "lemmas as spellings", "is an entry and a spelling of {entry_id}; keep one"
    ),
    "judgment": each_row(
        "judgments against their class",
        "{test_id} is judged {judgment}, against class {label}; change the judgment or the class",
    ),
    "thesis-class": thesis_classes_have_senses,
    "retired-id": retired_ids_stay_retired,
    "offsets": each_row("overlong instances", "ends past its sentence; mend its offsets"),
    "labelled-sense": each_row(
        "orphaned senses",
        "{annotator} named {sense}, which is no sense of its word; label it again",
    ),
    "model": models_open,
    "vectors": vectors_open,
}


def run_checks(workspace: Workspace) -> list[Problem]:
    problems = []
    for name, check in CHECKS.items():
        try:
            for subject, message in check(workspace):
                problems.append(Problem(name, str(subject), message))
        except DatabaseError as error:
            problems.append(Problem(name, "not checked", str(error)))
    return problems
