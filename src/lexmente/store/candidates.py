"""What the lexicon knows that bears on ranking candidates for a dictionary."""

from lexmente.store.database import Database


def judgments(database: Database, test: str) -> dict[str, str]:
    """How each sense, by its id, and each class, by its label, fares in a paraphrase test."""
    sql = """SELECT sense_id, judgment FROM sense_judgments WHERE test_id = ?1
        UNION ALL SELECT label, judgment FROM class_judgments WHERE test_id = ?1"""
    return dict(database.stream(sql, test))


def drifts(database: Database) -> dict[str, float | None]:
    return dict(database.stream("SELECT entry_id, drift FROM entry_vectors"))


def headwords(database: Database, dictionary: str) -> set[str]:
    """Headwords are stored only for the dictionaries that users add."""
    sql = "SELECT form FROM headwords WHERE dictionary = ?"
    return set(database.column(sql, dictionary))
