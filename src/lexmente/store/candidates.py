"""What the lexicon knows that bears on ranking candidates for a dictionary."""

from sqlalchemy import column, select, table, union_all

from lexmente.store import schema
from lexmente.store.database import Database

_judged = table("sense_judgments", *map(column, ("sense_id", "test_id", "judgment")))


def judgments(database: Database, test: str) -> dict[str, str]:
    """How each sense, by its id, and each class, by its label, fares in a paraphrase test."""
    of_senses = select(*_judged.c["sense_id", "judgment"]).filter_by(test_id=test)
    of_classes = select(*schema.class_judgments.c["label", "judgment"]).filter_by(test_id=test)
    return dict(database.stream(union_all(of_senses, of_classes)))


def drifts(database: Database) -> dict[str, float | None]:
    return dict(database.stream(select(*schema.entry_vectors.c["entry_id", "drift"])))


def headwords(database: Database, dictionary: str) -> set[str]:
    """Headwords are stored only for the dictionaries that users add."""
    return set(database.column(select(schema.headwords.c.form).filter_by(dictionary=dictionary)))
