"""One Datasette over one lexmente database, which it can only read."""

import copy
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, Self

from datasette.app import Datasette
from datasette.database import Database as ServedDatabase
from datasette.plugins import pm

from lexmente.api import Lexicon
from lexmente.formats.shipped import data_path, read_toml
from lexmente.lookup.search import full_text_query
from lexmente.portuguese.spelling import fold
from lexmente.store.changes import LexiconWatch
from lexmente.store.corpora import stored_corpora
from lexmente.store.database import Database
from lexmente.web.signing_in import Annotators

NAME = "lexmente"  # of the database in URLs, whatever its file is called
SETTINGS = {
    "max_returned_rows": 20_000,
    "sql_time_limit_ms": 5_000,
    "facet_time_limit_ms": 2_000,
    "suggest_facets": False,
    "allow_download": False,
    "allow_csv_stream": False,  # our CSV always has every row, so the form need not ask
    "default_cache_ttl": 0,
}
_LONGEST_VALUE = 10_000_000  # bytes that a query may build
_READERS = 8


class _ReadOnly(ServedDatabase):
    def __init__(self, datasette: Datasette, database: Database) -> None:
        super().__init__(datasette, NAME)
        self._database = database

    @property
    def size(self) -> int:
        return self._database.path.stat().st_size if self._database.on_disk else 0

    def connect(self, write: bool = False) -> sqlite3.Connection:
        connection = read_only_connection(self._database)
        self._all_file_connections.append(connection)
        return connection


def read_only_connection(database: Database) -> sqlite3.Connection:
    """A connection for visitors' SQL."""
    connection = database.connect()
    connection.execute("PRAGMA query_only = ON")
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
    connection.set_authorizer(_authorize)
    add_functions(connection)
    return connection


def add_functions(connection: sqlite3.Connection) -> None:
    connection.create_function("escape_fts", 1, full_text_query)  # Datasette's own can raise
    connection.create_function("fold", 1, lambda text: fold(str(text or "")))


def _authorize(action: int, first: str | None, second: str | None, *origin: str | None) -> int:
    """Weights are megabytes that no page needs, and SQL may reach no other file."""
    if action == sqlite3.SQLITE_READ and (first, second) == ("model_weights", "arrays"):
        return sqlite3.SQLITE_IGNORE
    if action == sqlite3.SQLITE_ATTACH or (
        action == sqlite3.SQLITE_PRAGMA and first == "query_only"
    ):
        return sqlite3.SQLITE_DENY
    return sqlite3.SQLITE_OK


class Site(Datasette):
    """`is_snapshot` says that the user's own database is another, behind signing in."""

    def __init__(self, lexicon: Lexicon, annotators: Annotators, *, is_snapshot: bool) -> None:
        self.annotators, self.is_snapshot = annotators, is_snapshot
        self.readers = ThreadPoolExecutor(_READERS)
        self.writer = ThreadPoolExecutor(1)  # a write that waits its turn holds no page up
        self._lexicon = lexicon
        self._watch = LexiconWatch(lexicon.database)
        self._watching = threading.Lock()
        # With rich, Datasette prints hundreds of lines for each mistyped query.
        vars(pm.get_plugin("datasette.handle_exception"))["rich"] = None
        folder = data_path("datasette")
        super().__init__(
            metadata=read_toml(folder / "metadata.toml"),
            settings=SETTINGS,
            template_dir=str(folder / "templates"),
            plugins_dir=str(folder / "plugins"),
            static_mounts=[("static", str((folder / "static").resolve()))],
        )
        self.add_database(_ReadOnly(self, lexicon.database), NAME)
        self.remove_database("_memory")

    def lexicon(self) -> Lexicon:
        """As it is now, whatever commands have changed it since the site started."""
        with self._watching:
            if self._watch.changed():
                self._lexicon = copy.copy(self._lexicon)  # pages in the making keep the old one
                self._lexicon.refresh()
            return self._lexicon

    @cached_property
    def holds_corpora(self) -> bool:
        """For a snapshot, which never changes, this says whether the user published their work."""
        return bool(stored_corpora(self._lexicon.database))

    @cached_property
    def empty_tables(self) -> set[str]:
        """In a snapshot without the user's work, these are the tables that only users fill."""
        query = self._lexicon.database.query
        names = [
            row["name"] for row in query("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        empty = {name for name in names if not query(f'SELECT 1 FROM "{name}" LIMIT 1')}
        return empty - {"spans"}  # it is a part of annotations, and the shipped ones have none

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: Any) -> None:
        for pool in (self.readers, self.writer, self.executor):
            if pool:
                pool.shutdown()
        self.get_database(NAME).close()
        self._watch.close()
