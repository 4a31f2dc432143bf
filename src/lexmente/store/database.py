"""The one place that opens the database: it builds, migrates or refuses the file.

Reading needs only `sqlite3`; SQLAlchemy and Alembic are imported when something is written.
The store's queries are on SQLAlchemy Core unless their module says why not. Importing it takes
about 0.1 s, so the modules that `lookup`, `search` and `annotate` load read with plain SQL.
"""

import os
import sqlite3
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from lexmente.domain.errors import DatabaseError, InputError
from lexmente.formats.files import PRIVATE_FILE, PRIVATE_FOLDER, StrPath, replacing
from lexmente.formats.shipped import data_path

if TYPE_CHECKING:
    from sqlalchemy import ClauseElement, Connection
    from sqlalchemy.sql.compiler import SQLCompiler

Transaction: TypeAlias = "Connection"  # what `Database.writing` gives, for the store's functions
Query: TypeAlias = "str | ClauseElement"  # plain SQL, or a SQLAlchemy select
Rows = list[dict[str, Any]]

APPLICATION_ID = 0x4C584D54  # "LXMT", set by the first migration
OLDEST_SQLITE = (3, 34, 0)
BACKUP, SNAPSHOT = "backup", "snapshot"  # what a copy is for; the copy remembers it
_WAIT_SECONDS = 120  # for another writer to finish
_READERS_WAIT_MILLISECONDS = 5000  # after which the log is emptied when the last reader leaves
_FAILED_WRITES = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC")
_REMEDIES = {
    "SQLITE_NOTADB": "gunzip it if it is compressed, or name another file with --db",
    "SQLITE_CORRUPT": "restore a backup, or name another file with --db",
    "SQLITE_FULL": "free some disk space; nothing was changed",
    "SQLITE_BUSY": "try again when the other program has finished writing",
    "SQLITE_READONLY": "copy it to a place where you can write, and name the copy with --db",
    "SQLITE_CANTOPEN": "name a file that you can read with --db",
    "SQLITE_IOERR": "check the disk and its free space",
}


@dataclass(frozen=True, slots=True)
class ShippedData:
    """The release's own rows: a fingerprint of their sources, and how to put them in."""

    fingerprint: str
    load: Callable[[Transaction], None]


def database_path(named: StrPath | None) -> Path:
    """The named file, or else `$LEXMENTE_DB`, or else the one in the user's data folder."""
    if not (named := named or os.environ.get("LEXMENTE_DB")):
        from platformdirs import user_data_path

        named = user_data_path("lexmente", appauthor=False) / "lexmente.db"
    return Path(named).expanduser().resolve()


def sqlite_uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so a Windows share's server goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def known_revisions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(p.name.split("_")[0] for p in data_path("migrations", "versions").glob("*.py"))


def driver_of(connection: Transaction) -> sqlite3.Connection:
    """The plain connection under a transaction, for the readers that take one."""
    return cast("sqlite3.Connection", connection.connection.driver_connection)


class Database:
    """An up-to-date lexmente database. Each use takes its own connection, so threads may share it.

    Where the file cannot be written, reads still work, from a copy in memory if need be.
    """

    def __init__(self, path: StrPath | None, shipped: ShippedData) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise DatabaseError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and lexmente needs "
                f"{'.'.join(map(str, OLDEST_SQLITE))} or later; install a newer Python or SQLite"
            )
        self.path = database_path(path)
        if os.path.isdir(self.path):  # noqa: PTH112 (Path.is_dir raises without permission)
            raise DatabaseError(f"{self.path}: is a folder; name a database file")
        self.writable = _make_writable_file(self.path)
        self._uri = sqlite_uri(self.path) + ("" if self.writable else _read_only_query(self.path))
        self._in_memory: sqlite3.Connection | None = None
        with self._explained():
            revision, fingerprint = self._state() if os.access(self.path, os.F_OK) else (None, None)
            if (revision, fingerprint) != (known_revisions()[-1], shipped.fingerprint):
                self._update(revision, shipped)

    @property
    def on_disk(self) -> bool:
        return self._in_memory is None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that sees one consistent state."""
        with self._explained(), closing(self.connect()) as connection:
            connection.execute("BEGIN")
            yield connection

    def query(self, sql: Query, *parameters: Any, **named: Any) -> Rows:
        """The rows as dictionaries. Booleans come as 0 and 1."""
        with self.reading() as connection:
            cursor = execute(connection, sql, named or parameters)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def stream(self, sql: Query, *parameters: Any, **named: Any) -> Iterator[Any]:
        """The rows as tuples, read as they are wanted."""
        with self.reading() as connection:
            yield from execute(connection, sql, named or parameters)

    def column(self, sql: Query, *parameters: Any, **named: Any) -> list[Any]:
        """The first value of each row."""
        return [row[0] for row in self.stream(sql, *parameters, **named)]

    def first(self, sql: Query, *parameters: Any) -> dict[str, Any] | None:
        return next(iter(self.query(sql, *parameters)), None)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """One transaction: everything in the block is stored, or nothing is."""
        self.require_writable()
        with self._explained():
            self._let_readers_pass_writers()  # a restored backup does not yet
            with self._transaction(foreign_keys=True) as connection:
                yield connection

    def require_writable(self) -> None:
        if not self.writable:
            raise DatabaseError(f"{self.path}: cannot be written; name another place with --db")

    def erase_deleted(self) -> None:
        """Rewrite the file and empty its log, so that nothing deleted can be read in them."""
        with self._explained(), closing(self.connect()) as connection:
            try:
                connection.execute("VACUUM")
            except sqlite3.OperationalError as error:
                raise DatabaseError(
                    f"{self.path}: the rows are deleted, but traces may remain ({error}); a copy "
                    "made with `lexmente backup` has none"
                ) from None
            connection.execute(f"PRAGMA busy_timeout = {_READERS_WAIT_MILLISECONDS}")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def copy_into(self, draft: Path, name: StrPath, purpose: str) -> None:
        """Write a consistent copy into an empty file, which errors call `name`."""
        uri = sqlite_uri(draft.resolve())
        with self._explained(), closing(self.connect()) as connection:
            try:
                connection.execute("VACUUM INTO ?", (uri,))
                with closing(sqlite3.connect(uri, uri=True)) as copy, copy:
                    copy.execute("REPLACE INTO meta VALUES ('copy', ?)", (purpose,))
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname not in _FAILED_WRITES:
                    raise
                Path(f"{draft}-journal").unlink(missing_ok=True)
                raise InputError(f"{name}: {error}; make room, or write elsewhere") from None

    def connect(self) -> sqlite3.Connection:
        """A new connection, for the caller to close."""
        return sqlite3.connect(
            self._uri,
            uri=True,
            timeout=_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )

    @contextmanager
    def _transaction(self, *, foreign_keys: bool) -> Iterator[Transaction]:
        from sqlalchemy import NullPool, create_engine

        engine = create_engine("sqlite://", creator=self.connect, poolclass=NullPool)
        with engine.begin() as connection:
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {foreign_keys:d}")
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # writers queue, and never clash midway
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn SQLite's failures that are the user's to fix into a message with the remedy."""
        try:
            yield
        except Exception as error:
            cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's error
            if isinstance(cause, UnicodeEncodeError):  # stray bytes in a command's argument
                raise InputError(f"{cause.object[:50]!r} is not UTF-8; type it again") from None
            if isinstance(cause, UnicodeDecodeError) or str(cause).startswith("Could not decode"):
                raise DatabaseError(
                    f"{self.path}: holds text that is not UTF-8; `lexmente check` says where"
                ) from None
            code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
            if code not in _REMEDIES:
                raise
            raise DatabaseError(f"{self.path}: {cause}; {_REMEDIES[code]}") from None

    def _state(self) -> tuple[str | None, str | None]:
        with self.reading() as connection:
            return self._state_of(connection)

    def _state_of(self, connection: sqlite3.Connection) -> tuple[str | None, str | None]:
        """The schema's revision and the shipped data's fingerprint; None for an empty file."""
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            return None, None
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise DatabaseError(f"{self.path}: not a lexmente database; name another with --db")
        (revision,) = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        if revision not in known_revisions():
            raise DatabaseError(
                f"{self.path}: made by a newer release (schema {revision}); upgrade lexmente, "
                "or name another file with --db"
            )
        found = connection.execute("SELECT value FROM meta WHERE key = 'shipped'").fetchone()
        return revision, found and found[0]

    def _update(self, revision: str | None, shipped: ShippedData) -> None:
        from lexmente.store.migrate import migrate

        if not self.writable:
            self._move_to_memory(copy=revision is not None)
        with self._transaction(foreign_keys=False) as connection:
            driver = driver_of(connection)
            revision, fingerprint = self._state_of(driver)  # another process may have been first
            if (revision, fingerprint) == (known_revisions()[-1], shipped.fingerprint):
                return
            if self.writable and revision not in (None, known_revisions()[-1]):
                self._back_up_schema(revision)
            migrate(connection)
            shipped.load(connection)
            driver.execute("REPLACE INTO meta VALUES ('shipped', ?)", (shipped.fingerprint,))
            if broken := driver.execute("PRAGMA foreign_key_check").fetchone():
                raise DatabaseError(
                    f"{self.path}: not updated, as row {broken[1]} of {broken[0]} refers to a "
                    f"missing row of {broken[2]}; mend or delete that row"
                )
        if self.writable:
            self._let_readers_pass_writers()

    def _back_up_schema(self, revision: str | None) -> None:
        """An earlier backup of that name may be another database's, so it stays."""
        numbered = (f"{self.path}.{revision}.{number}.bak" for number in count(2))
        names = chain([f"{self.path}.{revision}.bak"], numbered)
        name = next(name for name in names if not Path(name).exists())
        with replacing(name, is_database=True) as draft:
            self.copy_into(draft, name, BACKUP)

    def _let_readers_pass_writers(self) -> None:
        with closing(self.connect()) as connection:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY":  # busy: readers will wait instead
                    raise

    def _move_to_memory(self, *, copy: bool) -> None:
        uri = f"file:lexmente-{os.urandom(8).hex()}?mode=memory&cache=shared"
        self._in_memory = sqlite3.connect(uri, uri=True, check_same_thread=False)
        weakref.finalize(self, self._in_memory.close)
        if copy:
            with closing(self.connect()) as connection:
                connection.backup(self._in_memory)
        self._uri = uri


def execute(connection: sqlite3.Connection, sql: Query, parameters: Any = ()) -> sqlite3.Cursor:
    """Run a query on a plain connection. A select carries its own parameters."""
    if isinstance(sql, str):
        return connection.execute(sql, parameters)
    from sqlalchemy.dialects.sqlite import dialect

    compiled = cast("SQLCompiler", sql.compile(dialect=dialect(paramstyle="named")))
    expanded = compiled.construct_expanded_state()
    return connection.execute(expanded.statement, expanded.parameters)


def _make_writable_file(path: Path) -> bool:
    """Create an empty file if there is none; say whether it and its journal can be written."""
    try:
        path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        if not path.exists():  # never open an existing one here: closing it drops SQLite's locks
            path.touch(PRIVATE_FILE)
    except OSError:
        return False
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _read_only_query(path: Path) -> str:
    """The URI options for reading. A write-ahead file with no log opens only as immutable."""
    return "?mode=ro" if os.access(f"{path}-wal", os.R_OK) else "?immutable=1"
