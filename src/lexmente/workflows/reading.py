"""Stream any kind of text input as passages of bounded size."""

import io
import os
import reprlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TextIO, TypeVar

from lexmente.domain.errors import BadRowsError, InputError, unknown_name
from lexmente.domain.grouping import batches
from lexmente.domain.words import Sentence, TaggedSpan
from lexmente.formats import tagged
from lexmente.formats.file_kinds import Input, open_input
from lexmente.formats.files import STANDARD_STREAM, StrPath
from lexmente.formats.jsonl import JSON_KINDS, read_objects
from lexmente.formats.sheets import NoHeaderError, column_name, sheet_in
from lexmente.portuguese.sentences import sentences_at, split_sentences

File = TypeVar("File")
Part = TypeVar("Part")

INPUTS = ("text", "lines", "jsonl", "csv", "conllu", "lx", "tagged")
_READ_AS = {"json": "jsonl", "xlsx": "csv"}  # the `--input` that covers each of these kinds
RECORD_KINDS = (*JSON_KINDS, "csv", "xlsx")
BLOCK = 200_000  # characters read, and batched, at a time
_TAIL = 40_000  # where in a block to look for a cut; several times the longest sentence
_UNSETTLED = 2_000  # a sentence start this near the end may change with the text that follows

Layout = Literal["text", "lines", "sentence"]


@dataclass(frozen=True, slots=True)
class Passage:
    """Whole sentences. `offset` is where `text` starts in its file, or in its record."""

    text: str
    file: str = ""
    offset: int = 0
    layout: Layout = "text"
    extra: Mapping[str, Any] = field(default_factory=dict)
    words: Sequence[TaggedSpan] = ()  # where the input gives them
    given: Sentence | None = None  # the sentence of a treebank, which has its own tree

    @classmethod
    def of(cls, sentence: Sentence, file: str = "") -> "Passage":
        """A sentence that has been analysed already."""
        return cls(
            sentence.text, file, layout="sentence", given=sentence if sentence.tree else None
        )

    def sentences(self) -> list[tuple[int, int]]:
        if self.layout == "sentence":
            return [(0, len(self.text))]
        return split_sentences(self.text, lines=self.layout == "lines")

    def sentences_at(self, positions: Sequence[int]) -> list[tuple[int, int]]:
        """The sentence around each of some sorted positions."""
        if self.layout == "sentence":
            return [(0, len(self.text))] * len(positions)
        return sentences_at(self.text, positions, lines=self.layout == "lines")


@contextmanager
def open_texts(path: StrPath, named: str | None = None, encoding: str = "utf-8") -> Iterator[Input]:
    """A file to read text from. `named`, one of `INPUTS`, overrules the kind of a textual file."""
    if named is not None and named not in INPUTS:
        raise unknown_name("input", named, INPUTS)
    with open_input(path, encoding) as source:
        found = _READ_AS.get(source.kind, source.kind)
        if found in INPUTS and named in (None, found):
            yield source
        elif named and source.is_text:
            yield replace(source, kind=named)
        elif found in INPUTS:
            raise source.refusal(f"--input {named}", "leave that option out")
        elif source.is_text:
            remedy = "save only its running text, or add --input text to read all of it so"
            raise source.refusal("prose", remedy)
        else:
            raise source.refusal("prose", "save it as text")


def read_passages(
    path: StrPath, kind: str | None = None, encoding: str = "utf-8"
) -> Iterator[Passage]:
    with open_texts(path, kind, encoding) as source:
        yield from passages_in(source)


def passages_in(source: Input) -> Iterator[Passage]:
    kind, name, stream = source.kind, source.name, source.stream
    if kind in ("text", "lines"):
        yield from _cut(stream, name, "lines" if kind == "lines" else "text", {})
    elif kind in RECORD_KINDS:
        for _, text, record in records_in(source):
            yield from cut_text(text, name, record)
    elif kind == "tagged":
        for line, text, words in tagged.read_sentences(stream, name):
            yield Passage(text, name, 0, "sentence", {"line": line}, words)
    else:
        for sentence in analysed_sentences(source):
            yield Passage.of(sentence, name)


def analysed_sentences(source: Input, check_trees: bool = False) -> Iterator[Sentence]:
    """The sentences of a CoNLL-U or LX file. With `check_trees`, a broken tree is refused."""
    from lexmente.formats import conllu, lx

    if source.kind == "conllu":
        return conllu.read_sentences(source.stream, source.name, check_trees=check_trees)
    return lx.read_sentences(source.stream, source.name)


def records_in(
    source: Input, text_column: str | None = None
) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """The line, text and other fields of each JSON record or table row. A null is no text.

    `text_column` is given by the commands that have an option for it.
    """
    column = column_name(text_column or "text")
    remedy = "name it with --text-column" if text_column else "rename it"
    records: Iterable[tuple[int, dict[str, Any]]]
    if source.kind in JSON_KINDS:
        records = read_objects(source)
    else:
        try:
            sheet = sheet_in(source, [column])
        except NoHeaderError:
            or_prose = ", and if the file is prose, add --input text" if source.is_text else ""
            raise InputError(
                f"{source.name}: is a table, and has no header with the column {column}; if "
                f"another holds the text, {remedy}{or_prose}"
            ) from None
        if sheet.problems:
            raise BadRowsError(source.name, sheet.problems)
        records = sheet.rows
    for line, record in records:
        key = column if column in record else {column_name(k): k for k in record}.get(column)
        if key is None or not isinstance(text := record.pop(key), str | None):
            raise InputError(
                f'{source.name}, line {line}: no "{text_column or column}" key with a string; '
                f"if another holds the text, {remedy}"
            )
        yield line, text or "", record


def read_files(
    paths: Iterable[StrPath], kind: str | None = None, encoding: str = "utf-8"
) -> Iterator[Passage]:
    return read_each(paths, lambda path: read_passages(path, kind, encoding))


def read_each(files: Iterable[File], read: Callable[[File], Iterable[Part]]) -> Iterator[Part]:
    """What `read` gives for each file. After a failure the rest are only checked, to list all."""
    errors: list[InputError] = []
    readable = 0
    for file in files:
        try:
            if errors:
                deque(read(file), maxlen=0)
            else:
                yield from read(file)
            readable += 1
        except InputError as error:
            errors.append(error)
    lines = list(map(str, errors))
    if readable and any("--encoding" in line for line in lines):
        lines.append("Give the files of each encoding in a run of their own, or save all as UTF-8.")
    if len(errors) > 1:
        lines.insert(0, f"{len(errors)} files cannot be read:")
    if len(lines) > 1:
        raise InputError("\n".join(lines))
    if errors:
        raise errors[0]


def as_paths(given: StrPath | Iterable[StrPath]) -> list[StrPath]:
    """One path or several. A table or a list of texts in their place is refused."""
    remedy = (
        'to use texts that are in memory, save them first, as with frame.to_json("texts.jsonl", '
        'orient="records", lines=True)'
    )
    if isinstance(given, str | os.PathLike):
        given = [given]
    if not isinstance(given, Iterable) or isinstance(given, Mapping) or hasattr(given, "columns"):
        raise InputError(f"a {type(given).__name__} is no list of paths; {remedy}")
    paths = list(given)
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"a {type(path).__name__} is no path; {remedy}")
        if str(path) != STANDARD_STREAM and not os.path.exists(path):  # noqa: PTH110
            raise InputError(f"{str(path)[:200]!r}: no such file; check its path, or, {remedy}")
    return paths


def cut_text(
    text: str, file: str = "", extra: Mapping[str, Any] | None = None, layout: Layout = "text"
) -> list[Passage]:
    """A string as passages; there is always at least one."""
    if len(text) < BLOCK:
        return [Passage(text, file, 0, layout, extra or {})]
    return list(_cut(io.StringIO(text, newline=""), file, layout, extra or {}))


def _row_name(texts: Iterable[str], position: int) -> str:
    """How an error names a text: by its position and, in a pandas Series, its label."""
    labels: Any = getattr(texts, "index", None)
    name = f"the text in row {position} (counting from 0)"
    if labels is None or callable(labels) or labels[position] == position:
        return name
    return f"{name}, whose index is {labels[position]},"


def passages_of(texts: Iterable[str], method: str, *, lines: bool = False) -> Iterator[Passage]:
    """The passages of each text that `METHOD_many` was given; `extra` marks a text's last one."""
    if isinstance(texts, str):
        raise InputError(f"{method}_many takes several texts; use {method} for one")
    if hasattr(texts, "columns"):  # a table yields the names of its columns
        raise InputError(f'{method}_many takes one column of a table, such as table["text"]')
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(
                f"{_row_name(texts, position)} is {reprlib.repr(text)}, not a string; "
                'drop it, or put "" in its place (in pandas: dropna() or fillna(""))'
            )
        *earlier, last = cut_text(text, layout="lines" if lines else "text")
        yield from earlier
        yield Passage(last.text, "", last.offset, last.layout, extra={"last": True})


def with_extra(row: dict[str, Any], extra: Mapping[str, Any]) -> dict[str, Any]:
    """The row, then its record's other keys; one that clashes with ours is `input_KEY`."""
    return row | {f"input_{k}" if k in row else k: v for k, v in extra.items()} if extra else row


def in_batches(passages: Iterable[Passage], size: int = BLOCK // 2) -> Iterator[list[Passage]]:
    """Group passages until they have `size` characters, so that each batch is worth a call."""
    return batches(passages, lambda passage: len(passage.text) + 1, size)


def _cut(stream: TextIO, name: str, layout: Layout, extra: Mapping[str, Any]) -> Iterator[Passage]:
    text, offset = "", 0
    while block := stream.read(BLOCK):
        text += block
        if len(block) == BLOCK:
            cut = _last_boundary(text, layout == "lines")
            yield Passage(text[:cut], name, offset, layout, extra)
            text, offset = text[cut:], offset + cut
    if text:
        yield Passage(text, name, offset, layout, extra)


def _last_boundary(text: str, lines: bool) -> int:
    """A late sentence start; if possible one that opens a line, which keeps paragraphs whole."""
    limit = len(text) - _UNSETTLED
    line_start = limit
    for _ in range(20):
        line_start = text.rfind("\n", len(text) - _TAIL, line_start - 1) + 1
        if not line_start:
            break
        opens_a_word = not text[line_start].isspace()
        if opens_a_word and sentences_at(text, [line_start], lines=lines)[0][0] == line_start:
            return line_start
    last_word = len(text[:limit].rstrip()) - 1
    if last_word < len(text) - _TAIL:  # only white space is left
        return limit
    return sentences_at(text, [last_word], lines=lines)[0][0]
