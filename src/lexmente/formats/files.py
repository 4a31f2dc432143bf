"""Open files for reading and writing: `-`, `.gz`, and output that appears whole or not at all."""

import codecs
import errno
import gzip
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, Protocol, TextIO

from lexmente.domain.errors import InputError
from lexmente.formats.terminal import escaping_on_terminal

StrPath = str | os.PathLike[str]
STANDARD_STREAM = "-"
_LONGEST_WHOLE = 200_000_000  # characters
_BLOCK = 1 << 16
_SQLITE = b"SQLite format 3\x00"
PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700  # what is new is its owner's alone


class Guard(Protocol):
    """Decides which files may be replaced; `workflows.outputs` has the rule."""

    def check(self, path: Path, new_database: Path | None = None) -> None: ...

    def record(self, path: Path) -> None: ...


# Every writer ends in `_draft_of`, so one guard set here covers all that a command writes.
_guard: ContextVar[Guard | None] = ContextVar("guard", default=None)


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
    """Open a text file. Line ends are kept, and a byte order mark is dropped."""
    codec = _codec(encoding)
    try:
        with _open_bytes(path) as content:
            if codec != "utf-8-sig":
                content = stream_of(_unless_utf8(blocks_of(content), path, encoding))
            stream = io.TextIOWrapper(content, encoding=codec, newline="")
            try:
                yield stream
            finally:
                stream.detach()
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


def _open_bytes(path: StrPath) -> AbstractContextManager[Any]:
    if str(path) == STANDARD_STREAM:
        return nullcontext(sys.stdin.buffer)
    return gzip.open(path) if is_gzip(path) else Path(path).open("rb")


def blocks_of(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: stream.read(_BLOCK), b"")


def stream_of(blocks: Iterable[bytes]) -> io.BufferedReader:
    """Blocks as a stream again, so that a pipe can be looked at as it is read."""
    return io.BufferedReader(_Blocks(blocks), _BLOCK)


class _Blocks(io.RawIOBase):
    def __init__(self, blocks: Iterable[bytes]) -> None:
        self._blocks, self._unread = iter(blocks), memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        unread = self._unread or memoryview(next(self._blocks, b""))
        size = min(len(buffer), len(unread))
        buffer[:size], self._unread = unread[:size], unread[size:]
        return size


def _unless_utf8(blocks: Iterator[bytes], path: StrPath, encoding: str) -> Iterator[bytes]:
    """Pass blocks on, but refuse UTF-8, which cp1252 and its like would silently garble."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    for block in blocks:
        try:
            is_utf8 = not decoder.decode(block).isascii()
        except UnicodeDecodeError:
            yield block
            break
        if is_utf8:
            raise InputError(
                f"{path}: is UTF-8 text, which {encoding} would garble; give it --encoding utf-8"
            )
        yield block
    yield from blocks


def read_text(path: StrPath, encoding: str = "utf-8", limit: int = _LONGEST_WHOLE) -> str:
    """A whole file of at most `limit` characters."""
    with open_text(path, encoding) as stream:
        return read_whole(stream, path, limit)


def read_whole(stream: TextIO, name: StrPath, limit: int = _LONGEST_WHOLE) -> str:
    text = stream.read(limit + 1)
    if len(text) > limit:
        raise InputError(f"{name}: longer than {limit:,} characters; split it")
    return text


def is_sqlite(path: StrPath) -> bool:
    """Whether the file is a SQLite database, compressed or not."""
    for opener in (open, gzip.open):
        with suppress(gzip.BadGzipFile, EOFError, zlib.error), opener(path, "rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                return True
    return False


@contextmanager
def guarded_by(guard: Guard) -> Iterator[None]:
    """Within the block, this guard is asked before any file is replaced."""
    token = _guard.set(guard)
    try:
        yield
    finally:
        _guard.reset(token)


def require_replaceable(path: StrPath, *, or_folder: bool = False) -> None:
    """Refuse an output that could not be written, before any work is done for it."""
    _require_a_place(path, or_folder)
    if guard := _guard.get():
        guard.check(Path(path))


def _require_a_place(path: StrPath, or_folder: bool = False) -> None:
    if Path(path).is_dir() and not or_folder:
        raise InputError(f"{path}: is a folder; name a file to write")
    if not Path(path).resolve().parent.is_dir():
        raise InputError(f"{path}: its folder does not exist; create it first")


@contextmanager
def replacing(path: StrPath, *, is_database: bool = False) -> Iterator[Path]:
    """A draft file to write, which becomes `path` only if the block succeeds."""
    with _draft_of(path, is_database) as draft, ExitStack() as stack:
        plain = draft
        if is_gzip(path):
            folder = stack.enter_context(TemporaryDirectory(prefix=".", dir=draft.parent))
            plain = Path(folder, "plain")
        yield plain
        if is_database and (guard := _guard.get()):
            guard.check(Path(path), new_database=plain)
        if is_gzip(path):
            with plain.open("rb") as content, _writing(draft, path) as compressed:
                shutil.copyfileobj(content, compressed)


@contextmanager
def open_output(path: StrPath | None) -> Iterator[TextIO]:
    """Write UTF-8 text to a file, atomically, or to standard output for None and `-`."""
    if path is None or str(path) == STANDARD_STREAM:
        yield escaping_on_terminal(sys.stdout)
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
    _require_a_place(path)
    guard = None if is_database else _guard.get()  # a database is judged by what replaces it
    if guard:
        guard.check(Path(path))
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
        yield Path(path)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(4).hex()}.{target.name}")
    try:
        try:
            draft.touch(PRIVATE_FILE)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}; write somewhere else") from None
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        if guard:
            guard.check(Path(path))  # someone may have saved their work there meanwhile
        draft.replace(target)
        if guard:
            guard.record(target)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise InputError(f"{path}: {error.strerror}; make room, or write elsewhere") from None
    finally:
        draft.unlink(missing_ok=True)
