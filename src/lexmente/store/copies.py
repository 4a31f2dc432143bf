"""Keep a partial snapshot from replacing a copy that holds more, such as a backup."""

import gzip
import shutil
import sqlite3
from collections.abc import Container
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from lexmente.domain.errors import InputError
from lexmente.domain.instances import WRITTEN
from lexmente.formats.files import StrPath, is_gzip
from lexmente.store import schema


def require_no_work_in(path: StrPath, but_in_tables: Container[str] = ()) -> None:
    """Refuse a database with a user's rows, or someone else's database. Other files pass."""
    if not Path(path).is_file():
        return
    with TemporaryDirectory() as folder:
        plain = Path(folder, "plain") if is_gzip(path) else Path(path).resolve()
        try:
            if is_gzip(path):
                with gzip.open(path) as packed, plain.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            holds_work = _holds_work(plain, but_in_tables)
        except sqlite3.OperationalError:  # it has other tables than ours
            holds_work = True
        except (sqlite3.DatabaseError, gzip.BadGzipFile, EOFError):
            holds_work = False
    if holds_work:
        raise InputError(f"{path}: holds work that this snapshot would destroy; name another file")


def _holds_work(path: Path, but_in_tables: Container[str]) -> bool:
    queries = [f"SELECT 1 FROM corpora WHERE name != '{WRITTEN}'"] + [
        f"SELECT 1 FROM {name} WHERE provenance = 'user'"
        for name, table in schema.metadata.tables.items()
        if "provenance" in table.c and name not in but_in_tables
    ]
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        return not is_empty and any(connection.execute(sql).fetchone() for sql in queries)
