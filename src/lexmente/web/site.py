"""One Datasette over one lexmente database, which it can only read."""

import copy
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from datasette.app import Datasette
from datasette.database import Database as ServedDatabase
from datasette.plugins import pm

from lexmente.api import Lexicon
from lexmente.formats.shipped import data_path, read_toml
from lexmente.lookup.search import full_text_query
from lexmente.portuguese.spelling import fold
from lexmente.store.browsing import ReadConnection, empty_tables, read_only_connection
from lexmente.store.changes import LexiconWatch
from lexmente.store.corpora import stored_corpora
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
_READERS = 8


class _ReadOnly(ServedDatabase):
    @property
    def size(self) -> int:
        database = self.ds.lexicon().database
        return int(database.path.stat().st_size) if database.on_disk else 0

    def connect(self, write: bool = False) -> ReadConnection:
        connection: ReadConnection = self.ds.connect()
        self._all_file_connections.append(connection)
        return connection


def add_functions(connection: ReadConnection) -> ReadConnection:
    connection.create_function("escape_fts", 1, full_text_query)  # Datasette's own can raise
    connection.create_function("fold", 1, lambda text: fold(str(text or "")))
    return connection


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
        self.add_database(_ReadOnly(self, NAME), NAME)
        self.remove_database("_memory")

    def lexicon(self) -> Lexicon:
        """The lexicon, reloaded if a command has changed it since the site last read it."""
        with self._watching:
            if self._watch.changed():
                self._lexicon = copy.copy(self._lexicon)  # pages in the making keep the old one
                self._lexicon.refresh()
            return self._lexicon

    def connect(self) -> ReadConnection:
        """A connection for visitors' SQL, which the caller closes."""
        return add_functions(read_only_connection(self._lexicon.database))

    @cached_property
    def holds_corpora(self) -> bool:
        """Whether corpora can be shown. A snapshot has them only if the user published them."""
        return bool(stored_corpora(self._lexicon.database))

    @cached_property
    def private_tables(self) -> set[str]:
        """In a snapshot without the user's work, these are the tables that only users fill."""
        # Spans are a part of annotations, and the shipped ones have none.
        return empty_tables(self._lexicon.database) - {"spans"}

    def close(self) -> None:
        for pool in (self.readers, self.writer, self.executor):
            if pool:
                pool.shutdown()
        self.get_database(NAME).close()
        self._watch.close()
