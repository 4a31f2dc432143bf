"""Read and write word vectors in word2vec's text and binary formats."""

import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO, TextIO

import numpy as np
from numpy.typing import NDArray

from lexmente.domain.errors import InputError
from lexmente.formats.file_kinds import open_input
from lexmente.formats.files import StrPath, extension, open_output

Matrix = NDArray[np.float32]

MOST_DIMENSIONS = 10_000
MOST_NUMBERS = 4_000_000_000  # 16 GB; the largest NILC model has a quarter of that
_LONGEST_WORD = 10_000  # bytes
_BLOCK = 1 << 20
_NUMBER = np.dtype("<f4")
_NO_WORD = re.compile("[\x00\n\ufffd]")
_AGAIN = "fetch or export it again"


def read_vectors(
    path: StrPath, binary: bool | None = None, encoding: str = "utf-8"
) -> tuple[list[str], Matrix]:
    """Words and their rows; a repeated word keeps its first. By default, `.bin` is binary."""
    with open_input(path, encoding) as source:
        if source.kind in ("json", "jsonl") or not (source.is_text or source.kind == "binary"):
            raise source.refusal("word vectors", "write them in word2vec's text or binary format")
        stream = source.stream
        if _is_binary(path, binary):
            size, dimensions = _header(path, stream.buffer.readline(100).decode("latin-1"))
            records = _binary_records(path, stream.buffer, dimensions, encoding)
        else:
            size, dimensions = _header(path, stream.readline(100))
            records = _text_records(path, stream, dimensions)
        words: dict[str, None] = {}
        numbers, found = bytearray(), 0  # grown as it is read, since the header may be wrong
        for found, (word, row) in enumerate(records, start=1):
            if not np.isfinite(row).all():
                raise InputError(f"{path}, word {found}: holds a NaN or an infinity; {_AGAIN}")
            if word not in words:
                words[word] = None
                numbers += row.data
    if found != size:
        cause = "truncated" if found < size else "damaged"
        raise InputError(f"{path}: {cause}, with {found} words for its header's {size}; {_AGAIN}")
    return list(words), np.frombuffer(numbers, _NUMBER).reshape(-1, dimensions)


def write_vectors(
    path: StrPath, words: Sequence[str], matrix: Matrix, binary: bool | None = None
) -> None:
    """Both formats keep every bit of each number."""
    header = f"{len(words)} {matrix.shape[1]}\n"
    if _is_binary(path, binary) and (spaced := next((w for w in words if " " in w), None)):
        raise InputError(
            f"{path}: the binary format cannot hold the space in {spaced!r}; say --text"
        )
    with open_output(path) as stream:
        if _is_binary(path, binary):
            stream.buffer.write(header.encode())
            for word, row in zip(words, matrix, strict=True):
                stream.buffer.write(word.encode() + b" " + row.astype(_NUMBER).tobytes() + b"\n")
        else:
            stream.write(header)
            line = "%s" + " %.9g" * matrix.shape[1] + "\n"
            for word, row in zip(words, matrix, strict=True):
                stream.write(line % (word, *row.tolist()))


def _is_binary(path: StrPath, named: bool | None) -> bool:
    return extension(path) == "bin" if named is None else named


def _header(path: StrPath, line: str) -> tuple[int, int]:
    try:
        size, dimensions = map(int, line.split())
    except ValueError:
        raise InputError(
            f"{path}, line 1: not a word2vec header; start with the numbers of words and of "
            "dimensions, such as `50000 300`"
        ) from None
    if not (0 < dimensions <= MOST_DIMENSIONS and 0 < size * dimensions <= MOST_NUMBERS):
        raise InputError(
            f"{path}, line 1: {size} words of {dimensions} dimensions; give 1 to "
            f"{MOST_DIMENSIONS:,} dimensions and 1 to {MOST_NUMBERS:,} numbers in all"
        )
    return size, dimensions


def _text_records(path: StrPath, stream: TextIO, dimensions: int) -> Iterator[tuple[str, Matrix]]:
    for number, line in enumerate(stream, start=2):
        if not line.strip():
            continue
        word, _, rest = line.partition(" ")  # a word may hold a no-break space
        cells = rest.split()
        if len(cells) > dimensions and _ends_a_word(cells[-dimensions - 1], is_first=number == 2):
            word, cells = line.rsplit(None, dimensions)[0].strip(), cells[-dimensions:]
        if not word:
            raise InputError(
                f"{path}, line {number}: the word is empty; give it, or remove the line"
            )
        try:
            with np.errstate(over="ignore"):
                row = np.array(cells, _NUMBER).reshape(dimensions)
        except ValueError:
            raise InputError(
                f"{path}, line {number}: not a word and {dimensions} numbers; if the file is "
                f"truncated, {_AGAIN}, and if it is binary, say --binary"
            ) from None
        if not line[-1].isspace() and _ends_early(cells):
            raise InputError(
                f"{path}, line {number}: truncated in its last number; {_AGAIN}, or end the "
                "line if it is whole"
            )
        yield word, row


def _ends_a_word(cell: str, is_first: bool) -> bool:
    """Whether the cell before a vector ends a multiword entry, rather than being an extra number.

    A whole number may end one (`copa 2014`), except on the first line, which tests the header.
    """
    try:
        float(cell)
    except ValueError:
        return True
    return cell.isdecimal() and not is_first


def _ends_early(cells: list[str]) -> bool:
    """Whether the last number has fewer digits than every other on its line."""
    *others, last = (len(cell.lstrip("-")) for cell in cells)
    return last < min(others, default=0)


def _binary_records(
    path: StrPath, stream: BinaryIO, dimensions: int, encoding: str
) -> Iterator[tuple[str, Matrix]]:
    width, data, start = dimensions * _NUMBER.itemsize, b"", 0
    while len(data) - start <= _LONGEST_WORD + width and (block := stream.read(_BLOCK)):
        data, start = data[start:] + block, 0
        while 0 <= (space := data.find(b" ", start)) < len(data) - width:
            word = data[start:space].lstrip(b"\n").decode(encoding, "replace")
            if not word or _NO_WORD.search(word):
                raise InputError(
                    f"{path}: {word[:40]!r} stands where a word should. If the file is text, say "
                    "--text; if a word is empty or holds a space, export it as text; else name "
                    "its encoding with --encoding"
                )
            yield word, np.frombuffer(data, _NUMBER, dimensions, space + 1)
            start = space + 1 + width
    if data[start:].strip():
        raise InputError(f"{path}: truncated in a vector; {_AGAIN}, or say --text if it is text")
