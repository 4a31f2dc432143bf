"""Find the cells that another program has filled with something other than text."""

from collections.abc import Iterator

from lexmente.store.database import Database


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
