"""The one guard on every output: nothing is replaced that holds work which would be lost."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lexmente.domain.errors import DatabaseError, InputError
from lexmente.formats.files import StrPath, guarded_by, is_sqlite
from lexmente.store import sources
from lexmente.store.database import Database
from lexmente.store.entries import dictionary_read_from
from lexmente.workflows.workspace import Workspace


def guarding(workspace: Workspace) -> AbstractContextManager[None]:
    """Within the block, every file that is written passes the guard first."""
    return guarded_by(OutputGuard(workspace.database.path, lambda: workspace))


@dataclass
class OutputGuard:
    """The database is opened only when a file is in the way, since many commands need none."""

    database_path: Path
    open_workspace: Callable[[], Workspace]
    inputs: Sequence[StrPath] = ()  # the files that are being read
    _passed: set[tuple[Path, int]] = field(default_factory=set)

    def check(self, path: Path, new_database: Path | None = None) -> None:
        """Refuse to write at `path` if that would destroy something."""
        target = path.resolve()
        if self._is_part_of_the_database(target):
            raise InputError(f"{path}: is the database itself, or a part of it; name another file")
        if not target.is_file() or not (status := target.stat()).st_size:
            return
        if (target, status.st_mtime_ns) in self._passed:
            return
        if loss := self._loss(path, new_database):
            raise InputError(f"{path}: {loss}; name another output, or delete the file first")
        self._passed.add((target, status.st_mtime_ns))

    def record(self, path: Path) -> None:
        """Remember what was written, so that a later edit of the file shows."""
        with suppress(OSError):  # with nowhere to keep it, the file is judged like a stranger's
            stamp = _stamp_of(path)
            stamp.parent.mkdir(0o700, parents=True, exist_ok=True)
            stamp.write_bytes(_digest(path))

    def _loss(self, path: Path, new_database: Path | None) -> str | None:
        """What replacing the file would destroy. The order matters: the surest signs come first."""
        if any(Path(read).exists() and path.samefile(read) for read in self.inputs):
            return "is also read, and would be lost"
        if is_sqlite(path):
            from lexmente.store.copies import loss_in_replacing

            return loss_in_replacing(path, new_database)
        if self._database and (corpus := sources.corpus_read_from(self._database, path)):
            return f"is a source of the corpus {corpus}"
        stamp = _stamp_of(path)
        written = stamp.read_bytes() if stamp.is_file() else None
        if written and written == _digest(path):
            return None
        if self._database and (corpus := sources.corpus_with_name_of(self._database, path)):
            return f"has the name of a source of the corpus {corpus}"
        if self._database and (name := dictionary_read_from(self._database, path.name)):
            return f"has the name of the source of the dictionary {name}"

        from lexmente.workflows.filled_sheets import holds_unstored_work

        unstored = holds_unstored_work(path, self.open_workspace)
        if unstored:
            return "holds labels, edits or notes that are not stored"
        if unstored is None and written:
            return "has been edited since lexmente wrote it"
        return None

    def _is_part_of_the_database(self, target: Path) -> bool:
        own = self.database_path
        return (
            str(target) in (f"{own}{ending}" for ending in ("", "-wal", "-shm", "-journal"))
            or target.parent == Path(f"{own}.vectors")
            or (target.exists() and own.exists() and target.samefile(own))
        )

    @cached_property
    def _database(self) -> Database | None:
        with suppress(DatabaseError, OSError):  # a command that needs it will say what is wrong
            return self.open_workspace().database if self.database_path.exists() else None
        return None


def _stamp_of(path: Path) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("lexmente", appauthor=False) / "outputs" / sources.path_key(path)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
