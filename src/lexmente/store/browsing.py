"""What the site reads for its visitors, who may write SQL of their own.

Their queries, and those on any table that `sqlite_master` names, are plain SQL.
"""

import re
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import (
    select,
)

from lexmente.store.database import Database
from lexmente.store.schema import labels

ReadConnection = sqlite3.Connection
QueryError = sqlite3.Error
_LONGEST_VALUE = 10_000_000  # bytes that a query may build
# No page needs these. Weights are megabytes, and a treebank's comments and MISC may say anything.
_NEVER_SERVED = {("model_weights", "arrays"), ("sentence_trees", "conllu")}


def labels_by_scheme(database: Database) -> dict[str, dict[str, dict[str, Any]]]:
    """Each scheme's labels by code, in order."""
    found: dict[str, dict[str, dict[str, Any]]] = {}
    for row in database.query(select(labels).order_by(labels.c.position)):
        found.setdefault(row["scheme"], {})[row["code"]] = row
    return found


def read_only_connection(database: Database) -> ReadConnection:
    connection = database.connect()
    connection.execute("PRAGMA query_only = ON")
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
    connection.set_authorizer(_authorize)
    return connection


def _authorize(action: int, first: str | None, second: str | None, *origin: str | None) -> int:
    """Some columns read as null, and SQL may reach no other file."""
    if action == sqlite3.SQLITE_READ and (first, second) in _NEVER_SERVED:
        return sqlite3.SQLITE_IGNORE
    if action == sqlite3.SQLITE_ATTACH or (action, first) == (sqlite3.SQLITE_PRAGMA, "query_only"):
        return sqlite3.SQLITE_DENY
    return sqlite3.SQLITE_OK


def empty_tables(database: Database) -> set[str]:
    names = database.column("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for name in names if not database.query(f"SELECT 1 FROM {_quoted(name)} LIMIT 1")}


def all_of(table: str) -> str:
    """The query that reads a whole table or view."""
    return f"SELECT * FROM {_quoted(table)}"


def tables_read(connection: ReadConnection, sql: str) -> set[str | None]:
    """The tables that a query would read. It is not run. Close the connection afterwards."""
    read = set()

    def note(action: int, table: str | None, *others: Any) -> int:
        if action == sqlite3.SQLITE_READ:
            read.add(table)
        return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_PRAGMA else sqlite3.SQLITE_OK

    connection.set_authorizer(note)
    with suppress(sqlite3.Error):  # Datasette explains bad SQL, and fills in parameters
        connection.execute(f"EXPLAIN {sql}")
    return read


def whole_answer(connection: ReadConnection, about: Mapping[str, Any]) -> sqlite3.Cursor:
    """Every row of the table or query that a JSON page of Datasette's shows the first rows of.

    Each foreign key that the page expands is followed by the name of the row that it points to.
    """
    sql = about["query"]["sql"]
    if about.get("table"):
        sql = re.sub(r" limit \d+$", "", sql)
    if about.get("expanded_columns"):
        shown = {name: f"page.{_quoted(name)}" for name in about["columns"]}
        for key, label in about["expandable_columns"]:
            name, other = key["column"], key["other_column"]
            if name in about["expanded_columns"]:
                shown[name] += f""", (SELECT max({_quoted(label or other)})
                    FROM {_quoted(key["other_table"])} WHERE {_quoted(other)} = {shown[name]})
                    AS {_quoted(name + "_label")}"""
        sql = f"SELECT {', '.join(shown.values())} FROM ({sql}) page"
    return connection.execute(sql, about["query"]["params"])


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
