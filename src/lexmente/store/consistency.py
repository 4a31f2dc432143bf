"""Queries for rows that should not exist, and for cells that are not text."""

from collections.abc import Iterator

from lexmente.store.database import Database, Rows

# Each names what is wrong in the column `subject`.
_OFFENDERS = {
    "damage": """SELECT file AS subject, integrity_check AS damage
        FROM pragma_integrity_check, pragma_database_list
        WHERE name = 'main' AND integrity_check != 'ok'""",
    "orphans": """SELECT printf('%s row %s', "table", rowid) AS subject, parent
        FROM pragma_foreign_key_check""",
    "senseless entries": """SELECT lemma AS subject FROM entries
        WHERE id NOT IN (SELECT entry_id FROM senses)""",
    "classless senses": """SELECT s.id AS subject, s.label FROM senses s
        JOIN labels l ON (l.scheme, l.code) = (s.scheme, s.label)
        WHERE l.is_group OR l.code = 'none'""",
    "lemmas as spellings": """SELECT form AS subject, entry_id FROM spellings
        JOIN entries e ON e.lemma = form WHERE e.provenance != 'user'""",
    "judgments against their class": """SELECT s.id AS subject, s.label, w.test_id, w.judgment
        FROM word_judgments w JOIN senses s ON s.id = w.sense_id AND NOT s.withdrawn
        JOIN class_judgments c ON (c.test_id, c.scheme, c.label) = (w.test_id, s.scheme, s.label)
        WHERE w.judgment NOT IN (c.judgment, 'doubtful')""",
    "overlong instances": """SELECT 'instance ' || i.id AS subject FROM instances i
        JOIN sentences s ON s.id = i.sentence_id
        WHERE i."end" > length(s.text) AND NOT instr(s.text, char(0))""",
}


def offenders(database: Database, query: str) -> Rows:
    return database.query(_OFFENDERS[query])


def cited_classes(database: Database) -> set[tuple[str, str]]:
    """The lemma and class of each sense that cites the thesis."""
    sql = "SELECT lemma, label FROM senses JOIN entries e ON e.id = entry_id WHERE source NOT NULL"
    return set(database.stream(sql))


def thesis_with_errata(database: Database) -> tuple[Rows, Rows]:
    return database.query("SELECT * FROM thesis_rows"), database.query("SELECT * FROM errata")


def shipped_ids(database: Database) -> set[str]:
    sql = """SELECT id FROM entries WHERE provenance != 'user'
        UNION SELECT id FROM senses WHERE provenance != 'user'"""
    return set(database.column(sql))


def undecodable_cells(database: Database) -> Iterator[tuple[str, str, str]]:
    """The table, the row's key and the column of each text cell that is not UTF-8 text."""
    from sqlalchemy import Text

    from lexmente.store import schema

    with database.reading() as connection:
        connection.text_factory = lambda stored: stored.decode(errors="replace")
        connection.create_function("is_utf8", 1, _is_utf8, deterministic=True)
        for name, table in schema.metadata.tables.items():
            keys = ", ".join(f'"{key.name}"' for key in table.primary_key)
            for column in (column.name for column in table.c if isinstance(column.type, Text)):
                for key in connection.execute(
                    f"""SELECT {keys} FROM {name} WHERE typeof("{column}") = 'blob'
                    OR length("{column}") AND NOT is_utf8(CAST("{column}" AS BLOB))"""
                ):
                    yield name, ", ".join(map(str, key)), column


def _is_utf8(stored: bytes) -> bool:
    return stored.decode(errors="ignore").encode() == stored
