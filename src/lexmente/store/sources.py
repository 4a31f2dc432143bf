"""Which files the stored documents were read from.

A path is stored as its hash, so that a published copy of the database tells nothing of the machine.

`lookup` loads this module, so it is plain SQL and does not import SQLAlchemy.
"""

import hashlib
import os
import unicodedata
from pathlib import Path

from lexmente.formats.files import StrPath
from lexmente.store.corpora import ADDED, OF_FILE
from lexmente.store.database import Database


def path_key(path: StrPath) -> str:
    """A hash that is the same for every way of naming one file."""
    real = os.path.normcase(Path(path).resolve())
    return hashlib.sha256(os.fsencode(real)).hexdigest()[:24]


def corpus_read_from(database: Database, path: Path) -> str | None:
    """The corpus that took text or metadata from the file at this place."""
    sql = """SELECT c.name FROM document_sources s JOIN documents d ON d.id = s.document_id
        JOIN corpora c ON c.id = d.corpus_id WHERE s.path_key = ? LIMIT 1"""
    return next(iter(database.column(sql, path_key(path))), None)


def corpus_with_name_of(database: Database, path: Path) -> str | None:
    """The corpus with a document named like this file, which may have moved since it was read."""
    parts = unicodedata.normalize("NFC", path.absolute().as_posix()).split("/")
    sql = f"""SELECT c.name FROM corpora c JOIN documents d ON d.corpus_id = c.id
        WHERE {ADDED} AND {OF_FILE} LIMIT 1"""
    for start in range(1, len(parts)):
        for row in database.query(sql, "/".join(parts[start:]).encode(errors="replace").decode()):
            return str(row["name"])
    return None
