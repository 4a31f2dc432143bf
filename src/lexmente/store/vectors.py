"""Word vectors in the registry: a row in `models`, and two files in a folder beside the database.

The row is committed after its files are whole, and files are deleted after their row, so a row
never lacks them. Both happen under the database's write lock, so a file that no row names is left
from a stopped run, and the next writer deletes it.

`lookup` loads this module, so it reads with plain SQL.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexmente.domain.errors import DatabaseError, InputError, NotFoundError
from lexmente.domain.models import VECTORS, ModelRecord
from lexmente.formats.files import PRIVATE_FOLDER, StrPath, is_gzip, replacing, uncompressed
from lexmente.store import registry
from lexmente.store.database import Database

if TYPE_CHECKING:
    from lexmente.formats.word2vec import Matrix

_NAME = re.compile(r"\w[\w.+-]{0,79}")
_OUR_FILE = re.compile(r"([0-9a-f]{16})\.(?:npy|json)")


def require_free(database: Database, name: str, replace: bool) -> None:
    """Refuse, before the work is done, a name that vectors could not be stored under."""
    database.require_writable()
    if not _NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot name vectors; use up to 80 letters, digits and hyphens")
    for record in registry.list_models(database):
        if record.id == name and record.task != VECTORS:
            raise InputError(f"{name} is a model of the {record.task} task; choose another name")
        if record.id == name and not replace:
            raise InputError(f"vectors named {name} exist; choose another name, or add --replace")


def register(
    database: Database,
    about: Mapping[str, Any],
    words: Sequence[str],
    matrix: "Matrix",
    replace: bool,
) -> ModelRecord:
    import numpy as np

    stem = os.urandom(8).hex()
    shape = {"words": len(words), "dimensions": matrix.shape[1]}
    metrics = {"scores": {}, "files": stem} | shape | about["metrics"]
    try:
        with database.writing() as transaction:
            require_free(database, about["id"], replace)
            _folder(database.path).mkdir(PRIVATE_FOLDER, exist_ok=True)
            matrix_path, words_path = _paths(database, stem)
            with matrix_path.open("wb") as numbers, words_path.open("wb") as text:
                np.save(numbers, matrix, allow_pickle=False)
                text.write(json.dumps(list(words), ensure_ascii=False).encode())
                for file in (numbers, text):
                    file.flush()
                    os.fsync(file.fileno())
            registry.delete_models(transaction, id=about["id"])
            registry.add_row(transaction, {**about, "task": VECTORS, "metrics": metrics}, "user")
    except OSError as error:
        raise DatabaseError(
            f"{_folder(database.path)}: {error.strerror or error}; free some space, or make it "
            "a folder that you can write; nothing was stored"
        ) from None
    finally:
        delete_unregistered(database)
    return registry.find_model(database, about["id"])


def read(database: Database, name: str) -> tuple[list[str], "Matrix"]:
    """The words, and their matrix mapped from its file."""
    import numpy as np

    records = {record.id: record for record in registry.list_models(database, VECTORS)}
    if name not in records:
        remedy = f"choose from {', '.join(records)}" if records else "run `lexmente vectors train`"
        raise NotFoundError(f"no vectors named {name!r}; {remedy}")
    metrics = records[name].metrics
    matrix_path, words_path = _paths(database, metrics["files"])
    try:
        words, matrix = json.loads(words_path.read_bytes()), np.load(matrix_path, mmap_mode="r")
        if (len(words), *matrix.shape) != (metrics["words"],) * 2 + (metrics["dimensions"],):
            raise ValueError
    except (OSError, ValueError, EOFError):
        raise DatabaseError(
            f"{matrix_path.with_suffix('.*')}: missing or damaged; keep that folder beside the "
            f"database, or run `lexmente models remove {name}`"
        ) from None
    return words, np.asarray(matrix)


def delete_unregistered(database: Database) -> None:
    if not _folder(database.path).is_dir():
        return
    with database.writing():
        named = {record.metrics["files"] for record in registry.list_models(database, VECTORS)}
        for path in _folder(database.path).iterdir():
            if (ours := _OUR_FILE.fullmatch(path.name)) and ours[1] not in named:
                path.unlink()


def copy_database(database: Database, path: StrPath, purpose: str) -> None:
    """Copy the database and, beside the copy and before it appears, the files of its vectors."""
    has_vectors, opened_as = any(_folder(database.path).glob("*")), uncompressed(path)
    if has_vectors and is_gzip(path) and opened_as.exists():
        raise InputError(f"{path}: its vectors would mix with {opened_as}'s; name another file")
    with replacing(path, is_database=True) as draft:
        database.copy_into(draft, path, purpose)
        if has_vectors:
            shutil.copytree(_folder(database.path), _folder(opened_as), dirs_exist_ok=True)


def training_sentences(database: Database, corpus: str) -> Iterator[str]:
    """Stream a stored corpus's sentences. A wrong name is refused at once."""
    if not database.query("SELECT 1 FROM corpora WHERE name = ?", corpus):
        raise NotFoundError(f"no corpus {corpus!r}; see `lexmente corpus list`")
    sql = """SELECT s.text FROM documents d JOIN sentences s ON s.document_id = d.id
        WHERE d.corpus_id = (SELECT id FROM corpora WHERE name = ?) ORDER BY s.id"""
    return (text for (text,) in database.stream(sql, corpus))


def _folder(database_path: StrPath) -> Path:
    return Path(f"{Path(database_path).resolve()}.vectors")


def _paths(database: Database, stem: str) -> tuple[Path, Path]:
    folder = _folder(database.path)
    return folder / f"{stem}.npy", folder / f"{stem}.json"
