"""Consistency checks of the lexicon and the database. Each yields every offender."""

from collections.abc import Callable, Iterator

from lexmente.domain.errors import DatabaseError, LexmenteError
from lexmente.domain.models import VECTORS
from lexmente.domain.problems import Problem
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.spelling import fold, normalise
from lexmente.store import vectors
from lexmente.store.damage import undecodable_cells
from lexmente.store.registry import list_models
from lexmente.workflows.shipped_data.thesis import corrected_rows
from lexmente.workflows.workspace import Workspace

Findings = Iterator[tuple[object, str]]  # what is wrong, and the message with its remedy


def file_is_sound(lexicon: Workspace) -> Findings:
    for row in lexicon.database.query("PRAGMA integrity_check"):
        if row["integrity_check"] != "ok":
            yield lexicon.database.path, f"{row['integrity_check']}; restore a backup"


def text_is_readable(lexicon: Workspace) -> Findings:
    for table, key, column in undecodable_cells(lexicon.database):
        yield f"{table} {key}", f"its {column} is not UTF-8 text; mend it, or restore a backup"


def references_hold(lexicon: Workspace) -> Findings:
    for row in lexicon.database.query("PRAGMA foreign_key_check"):
        advice = f"refers to a missing row of {row['parent']}; mend or delete it"
        yield f"{row['table']} row {row['rowid']}", advice


def entries_have_senses(lexicon: Workspace) -> Findings:
    sql = "SELECT lemma FROM entries WHERE id NOT IN (SELECT entry_id FROM senses)"
    for row in lexicon.database.query(sql):
        yield row["lemma"], "has no sense; add one with `lexmente entries import`"


def senses_have_a_class(lexicon: Workspace) -> Findings:
    for row in lexicon.database.query(
        """SELECT s.id, s.label FROM senses s
        JOIN labels l ON (l.scheme, l.code) = (s.scheme, s.label)
        WHERE l.is_group OR l.code = 'none'"""
    ):
        yield row["id"], f"{row['label']} is not one of the classes; give it one"


def shipped_senses_are_described(lexicon: Workspace) -> Findings:
    for entry in lexicon.index.entries:
        for sense in entry.senses:
            fields = ("gloss", "english", "paraphrase", "example")
            missing = [field for field in fields if not getattr(sense, field)]
            if missing and not sense.edited and sense.provenance != "user":
                yield sense.id, f"lacks its {' and '.join(missing)}; fill it in"


def examples_hold_their_word(lexicon: Workspace) -> Findings:
    finder = lexicon.task("adverbs")
    for entry in lexicon.index.entries:
        for sense in entry.senses:
            if not sense.example or entry.lemma in normalise(sense.example):
                continue
            if all(found.lemma != entry.lemma for found in finder.find(sense.example)):
                yield sense.id, f"its example lacks {entry.lemma}; rewrite it"


def reduced_forms_fit(lexicon: Workspace) -> Findings:
    for entry in lexicon.index.entries:
        if entry.reduced and not fold(entry.reduced).startswith(fold(entry.lemma)[:-6]):
            yield entry.lemma, f"cannot be reduced to {entry.reduced}; mend the reduced form"


def spellings_are_not_lemmas(lexicon: Workspace) -> Findings:
    for row in lexicon.database.query(
        """SELECT form, entry_id FROM spellings JOIN entries e ON e.lemma = form
        WHERE e.provenance != 'user'"""
    ):
        yield row["form"], f"is an entry and a spelling of {row['entry_id']}; keep one"


def judgments_suit_their_class(lexicon: Workspace) -> Findings:
    for row in lexicon.database.query(
        """SELECT s.id, s.label, w.test_id, w.judgment FROM word_judgments w
        JOIN senses s ON s.id = w.sense_id AND NOT s.withdrawn
        JOIN class_judgments c ON (c.test_id, c.scheme, c.label) = (w.test_id, s.scheme, s.label)
        WHERE w.judgment NOT IN (c.judgment, 'doubtful')"""
    ):
        cause = f"{row['test_id']} is judged {row['judgment']}, against class {row['label']}"
        yield row["id"], f"{cause}; change the judgment or the class"


def thesis_classes_have_senses(lexicon: Workspace) -> Findings:
    query = lexicon.database.query
    cited = query(
        "SELECT lemma, label FROM senses JOIN entries e ON e.id = entry_id WHERE source NOT NULL"
    )
    stored = {(row["lemma"], row["label"]) for row in cited}
    for row in corrected_rows(query("SELECT * FROM thesis_rows"), query("SELECT * FROM errata")):
        for label in row.classes:
            if (row.lemma, label) not in stored:
                yield row.lemma, f"lacks the {label} of the thesis's row {row.row}; add that sense"


def retired_ids_stay_retired(lexicon: Workspace) -> Findings:
    retired = {row["id"] for row in read_tsv(data_path("lexicon", "adverbs", "retired.tsv"))}
    for row in lexicon.database.query(
        """SELECT id FROM entries WHERE provenance != 'user'
        UNION SELECT id FROM senses WHERE provenance != 'user'"""
    ):
        if row["id"] in retired:
            yield row["id"], "is a retired id; assign a fresh one"


def instances_lie_in_their_sentences(lexicon: Workspace) -> Findings:
    for row in lexicon.database.query(
        """SELECT i.id FROM instances i JOIN sentences s ON s.id = i.sentence_id
        WHERE i."end" > length(s.text) AND NOT instr(s.text, char(0))"""
    ):
        yield f"instance {row['id']}", "ends past its sentence; mend its offsets"


def models_open(lexicon: Workspace) -> Findings:
    from lexmente.workflows.annotating import load_model

    records = [record for record in list_models(lexicon.database) if record.task != VECTORS]
    for task in {record.task for record in records} - {r.task for r in records if r.active}:
        yield task, "has no active model; run `lexmente models activate`"
    for record in records:
        try:
            load_model(lexicon.database, record.task, record.id)
        except LexmenteError as error:
            yield record.id, str(error)


def vectors_open(lexicon: Workspace) -> Findings:
    for record in list_models(lexicon.database, VECTORS):
        try:
            vectors.read(lexicon.database, record.id)
        except LexmenteError as error:
            yield record.id, str(error)


CHECKS: dict[str, Callable[[Workspace], Findings]] = {
    "file": file_is_sound,
    "text": text_is_readable,
    "references": references_hold,
    "entry-without-sense": entries_have_senses,
    "sense-class": senses_have_a_class,
    "sense-described": shipped_senses_are_described,
    "example": examples_hold_their_word,
    "reduced-form": reduced_forms_fit,
    "spelling": spellings_are_not_lemmas,
    "judgment": judgments_suit_their_class,
    "thesis-class": thesis_classes_have_senses,
    "retired-id": retired_ids_stay_retired,
    "offsets": instances_lie_in_their_sentences,
    "model": models_open,
    "vectors": vectors_open,
}


def run_checks(lexicon: Workspace) -> list[Problem]:
    problems = []
    for name, check in CHECKS.items():
        try:
            for subject, message in check(lexicon):
                problems.append(Problem(name, str(subject), message))
        except DatabaseError as error:
            problems.append(Problem(name, "not checked", str(error)))
    return problems
