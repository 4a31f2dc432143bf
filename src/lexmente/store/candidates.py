"""What the lexicon knows that bears on ranking candidates for a dictionary."""

from lexmente.store.corpora import stream
from lexmente.store.database import Database


def judgments(database: Database, test: str) -> dict[str, str]:
    """How each sense, by its id, and each class, by its label, fares in a paraphrase test."""
    sql = """SELECT sense_id, judgment FROM sense_judgments WHERE test_id = ?1
        UNION ALL SELECT label, judgment FROM class_judgments WHERE test_id = ?1"""
    return dict(stream(database, sql, [test]))


def drifts(database: Database) -> dict[str, float | None]:
    return dict(stream(database, "SELECT entry_id, drift FROM entry_vectors"))


def headwords(database: Database, dictionary: str) -> set[str]:
    """Only a dictionary that a user added has any."""
    sql = "SELECT form FROM headwords WHERE dictionary = ?"
    return {form for (form,) in stream(database, sql, [dictionary])}
