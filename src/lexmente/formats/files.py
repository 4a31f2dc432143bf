"""Open files for reading and writing: `-`, `.gz`, and output that appears whole or not at all."""

import codecs
import errno
import gzip
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from lexmente.domain.errors import InputError

StrPath = str | os.PathLike[str]
STANDARD_STREAM = "-"
_SQLITE = b"SQLite format 3\x00"
_WRITE_AHEAD = b"\x02\x02"  # in the header of a database that was written to, and of no copy


def extension(path: StrPath) -> str:
    """The extension in lower case, without its dot and without a final `.gz`."""
    return uncompressed(path).suffix[1:].lower()


def uncompressed(path: StrPath) -> Path:
    """The name that gunzip would leave."""
    return Path(str(path)[:-3] if is_gzip(path) else path)


def is_gzip(path: StrPath) -> bool:
    return str(path).lower().endswith(".gz")


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, cp1252 or utf-16") from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


@contextmanager
def open_text(path: StrPath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Read text as it stands: line ends are kept, and a byte order mark is dropped."""
    codec = _codec(encoding)
    try:
        if str(path) == STANDARD_STREAM:
            stream = io.TextIOWrapper(sys.stdin.buffer, encoding=codec, newline="")
            try:
                yield stream
            finally:
                stream.detach()
        else:
            opener = gzip.open if is_gzip(path) else open
            with opener(path, "rt", encoding=codec, newline="") as file:
                yield file
    except UnicodeDecodeError as error:
        before = error.object[max(0, error.start - 30) : error.start].decode(codec, "ignore")
        raise InputError(
            f"{path}: not {encoding} text (byte {error.object[error.start]:#04x} after "
            f"{before!r}); name its encoding with --encoding, such as cp1252 or utf-16"
        ) from None
    except UnicodeError as error:
        if isinstance(error, UnicodeEncodeError):  # from whoever writes what is being read
            raise
        raise InputError(
            f"{path}: not {encoding} text ({error}); name its encoding with --encoding, "
            "such as utf-8 or utf-16-le"
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: not a whole gzip file ({error}); compress it again") from None
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        if error.filename is None or Path(error.filename) != Path(path):
            raise
        raise InputError(f"{path}: {error.strerror}; give a file that you can read") from None


def read_text(path: StrPath, encoding: str = "utf-8", limit: int = 200_000_000) -> str:
    """A whole file of at most `limit` characters."""
    with open_text(path, encoding) as stream:
        text = stream.read(limit + 1)
    if len(text) > limit:
        raise InputError(f"{path}: longer than {limit:,} characters; split it")
    return text


def require_folder_of(path: StrPath) -> None:
    if not Path(path).resolve().parent.is_dir():
        raise InputError(f"{path}: its folder does not exist; create it first")


def require_replaceable(path: StrPath, *, is_database: bool = False) -> None:
    """Only a database may replace a database, and never one that is worked in."""
    if Path(path).is_dir():
        raise InputError(f"{path}: is a folder; name a file to write")
    require_folder_of(path)
    if Path(path).is_file() and os.access(path, os.R_OK):
        with Path(path).open("rb") as file:
            header = file.read(20)
        if header.startswith(_SQLITE) and (not is_database or header.endswith(_WRITE_AHEAD)):
            raise InputError(f"{path}: is a database, which this would destroy; name another file")


@contextmanager
def replacing(path: StrPath, *, is_database: bool = False) -> Iterator[Path]:
    """A draft file to write, which becomes `path` only if the block succeeds."""
    with _draft_of(path, is_database) as draft:
        if not is_gzip(path):
            yield draft
            return
        with TemporaryDirectory(prefix=".", dir=draft.parent) as folder:
            plain = Path(folder, "plain")
            yield plain
            with plain.open("rb") as content, _writing(draft, path) as compressed:
                shutil.copyfileobj(content, compressed)


@contextmanager
def open_output(path: StrPath | None) -> Iterator[TextIO]:
    """Write UTF-8 text to a file, atomically, or to standard output for None and `-`."""
    if path is None or str(path) == STANDARD_STREAM:
        yield sys.stdout
        return
    with (
        _draft_of(path) as draft,
        _writing(draft, path) as file,
        io.TextIOWrapper(file, encoding="utf-8", newline="") as stream,
    ):
        yield stream


@contextmanager
def _writing(draft: Path, path: StrPath) -> Iterator[io.BufferedWriter | gzip.GzipFile]:
    with draft.open("wb") as file:
        if is_gzip(path):  # its header holds the name that archivers unpack it to
            with gzip.GzipFile(path, "wb", compresslevel=6, fileobj=file) as compressed:
                yield compressed
        else:
            yield file


@contextmanager
def _draft_of(path: StrPath, is_database: bool = False) -> Iterator[Path]:
    if str(path) == STANDARD_STREAM:
        raise InputError("this cannot go to standard output; name a file in place of -")
    require_replaceable(path, is_database=is_database)
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
        yield Path(path)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(4).hex()}.{target.name}")
    try:
        try:
            draft.touch()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}; write somewhere else") from None
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        draft.replace(target)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise InputError(f"{path}: {error.strerror}; make room, or write elsewhere") from None
    finally:
        draft.unlink(missing_ok=True)
