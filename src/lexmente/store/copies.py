"""Say what would be lost by writing over a database file.

This is plain SQL, as it attaches files of any release, whose tables may differ from ours.
"""

import gzip
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from lexmente.domain.instances import WRITTEN
from lexmente.formats.files import is_gzip
from lexmente.store import schema
from lexmente.store.database import APPLICATION_ID, BACKUP, SNAPSHOT, sqlite_uri

_WRITE_AHEAD = b"\x02\x02"  # at byte 18 of a database that was written to, and of no copy

# Ids are given out anew in each database, so these rows are known by other columns.
_IDENTITIES = {
    "annotations": "id, instance_id, annotator, label, created_at",
    "documents": "name, fingerprint",
    "batches": "name, design",
}


def loss_in_replacing(path: Path, new_database: Path | None) -> str | None:
    """Only a snapshot may be replaced, and only by one that has all of its user's work."""
    if new_database is None:
        return "is a database, which this would destroy"
    try:
        if not is_gzip(path):
            return _loss(path.resolve(), new_database)
        with TemporaryDirectory() as folder, gzip.open(path) as packed:
            plain = Path(folder, "plain")
            with plain.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            return _loss(plain, new_database)
    except (sqlite3.DatabaseError, gzip.BadGzipFile, EOFError, zlib.error):
        return "is a database that cannot be read, and may hold work"


def _loss(old: Path, new: Path) -> str | None:
    with old.open("rb") as file:
        if file.read(20).endswith(_WRITE_AHEAD):
            return "is a database that is worked in, which this would destroy"
    with closing(sqlite3.connect(f"{sqlite_uri(old)}?immutable=1", uri=True)) as connection:
        run = connection.execute
        if run("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            return "is another program's database, which this would destroy"
        (purpose,) = run("SELECT (SELECT value FROM meta WHERE key = 'copy')").fetchone()
        tables = {name for (name,) in run("SELECT name FROM sqlite_master")}
        work = [query for table, query in _work_queries().items() if table in tables]
        with_work = [query for query in work if run(query.format("main")).fetchone()]
        if purpose == BACKUP:
            return "is a backup, which this would destroy"
        if with_work and purpose != SNAPSHOT:
            return "is a copy by an earlier release, and may be a backup, which this would destroy"
        run("ATTACH ? AS new", (f"{sqlite_uri(new.resolve())}?immutable=1",))
        if any(run(f"{q.format('main')} EXCEPT {q.format('new')}").fetchone() for q in with_work):
            return "holds work that the new snapshot lacks"
    return None


def _work_queries() -> dict[str, str]:
    """By table, a query for the identities of the user's rows. `{0}` stands for the schema."""
    written = f"SELECT id FROM {{0}}.corpora WHERE name = '{WRITTEN}'"
    conditions = {"documents": f"corpus_id NOT IN ({written})", "batches": "true"}
    queries = {}
    for name, table in schema.metadata.tables.items():
        if condition := "provenance = 'user'" if "provenance" in table.c else conditions.get(name):
            columns = _IDENTITIES.get(name) or ", ".join(key.name for key in table.primary_key)
            queries[name] = f"SELECT {columns} FROM {{0}}.{name} WHERE {condition}"
    return queries
