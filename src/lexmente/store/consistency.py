"""Queries for rows that should not exist, and for cells that are not text.

The checks of the file itself are plain SQL, as they use SQLite's pragmas and storage types.
`backup` and `export` load this module too, so SQLAlchemy is imported only where it is used.
"""

from collections.abc import Iterator

from lexmente.store.database import Database, Query, Rows


def offenders(database: Database, query: str) -> Rows:
    """The rows that the named query finds. Each says what is wrong in the column `subject`."""
    from sqlalchemy import column, func, select, table

    from lexmente.store.named_senses import is_of_its_word
    from lexmente.store.schema import (
        annotations,
        class_judgments,
        entries,
        instances,
        labels,
        senses,
        sentences,
        spellings,
        word_judgments,
    )

    queries: dict[str, Query] = {
        "damage": """SELECT file AS subject, integrity_check AS damage
            FROM pragma_integrity_check, pragma_database_list
            WHERE name = 'main' AND integrity_check != 'ok'""",
        "orphans": """SELECT printf('%s row %s', "table", rowid) AS subject, parent
            FROM pragma_foreign_key_check""",
        "senseless entries": select(entries.c.lemma.label("subject")).where(
            entries.c.id.not_in(select(senses.c.entry_id))
        ),
        "classless senses": select(senses.c.id.label("subject"), senses.c.label)
        .join(labels)
        .where(labels.c.is_group | (labels.c.code == "none")),
        "lemmas as spellings": select(spellings.c.form.label("subject"), spellings.c.entry_id)
        .join(entries, entries.c.lemma == spellings.c.form)
        .where(entries.c.provenance != "user"),
        "judgments against their class": select(
            senses.c.id.label("subject"), senses.c.label, *word_judgments.c["test_id", "judgment"]
        )
        .join_from(word_judgments, senses)
        .where(
            ~senses.c.withdrawn,
            class_judgments.c.test_id == word_judgments.c.test_id,
            class_judgments.c.scheme == senses.c.scheme,
            class_judgments.c.label == senses.c.label,
            word_judgments.c.judgment.not_in([class_judgments.c.judgment, "doubtful"]),
        ),
        "orphaned senses": select(
            func.printf("instance %d", annotations.c.instance_id).label("subject"),
            *annotations.c["annotator", "sense"],
        ).where(
            annotations.c.id.in_(select(column("id")).select_from(table("standing_annotations"))),
            annotations.c.provenance == "user",
            annotations.c.sense.is_not(None),
            ~is_of_its_word(annotations),
        ),
        "overlong instances": select(func.printf("instance %d", instances.c.id).label("subject"))
        .join_from(instances, sentences)
        .where(
            instances.c.end > func.length(sentences.c.text),
            func.instr(sentences.c.text, func.char(0)) == 0,
        ),
    }
    return database.query(queries[query])


def cited_classes(database: Database) -> set[tuple[str, str]]:
    """The lemma and class of each sense that cites the thesis."""
    from sqlalchemy import select

    from lexmente.store.schema import entries, senses

    classes = select(entries.c.lemma, senses.c.label).join_from(senses, entries)
    return set(database.stream(classes.where(senses.c.source.is_not(None))))


def thesis_with_errata(database: Database) -> tuple[Rows, Rows]:
    from lexmente.store.schema import errata, thesis_rows

    return database.query(thesis_rows.select()), database.query(errata.select())


def shipped_ids(database: Database) -> set[str]:
    from sqlalchemy import select, union

    from lexmente.store.schema import entries, senses

    ids = (select(rows.c.id).where(rows.c.provenance != "user") for rows in (entries, senses))
    return set(database.column(union(*ids)))


def undecodable_cells(database: Database) -> Iterator[tuple[str, str, str]]:
    """The table, the row's key and the column of each text cell that is not UTF-8 text."""
    from sqlalchemy import Text

    from lexmente.store.schema import metadata

    with database.reading() as connection:
        connection.text_factory = lambda stored: stored.decode(errors="replace")
        connection.create_function("is_utf8", 1, _is_utf8, deterministic=True)
        for name, table in metadata.tables.items():
            keys = ", ".join(f'"{key.name}"' for key in table.primary_key)
            for column in (column.name for column in table.c if isinstance(column.type, Text)):
                for key in connection.execute(
                    f"""SELECT {keys} FROM {name} WHERE typeof("{column}") = 'blob'
                    OR length("{column}") AND NOT is_utf8(CAST("{column}" AS BLOB))"""
                ):
                    yield name, ", ".join(map(str, key)), column


def _is_utf8(stored: bytes) -> bool:
    return stored.decode(errors="ignore").encode() == stored
