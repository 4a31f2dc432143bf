"""Find the documents in files and folders, each with its name and metadata."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from unicodedata import normalize

from lexmente.domain.errors import BadRowsError, InputError
from lexmente.domain.places import SheetLine
from lexmente.formats import conllu
from lexmente.formats.file_kinds import KINDS, Input, kind_by_extension
from lexmente.formats.files import STANDARD_STREAM, StrPath
from lexmente.formats.rows import cell_text, one_line
from lexmente.formats.sheets import column_name, read_sheet
from lexmente.workflows.reading import (
    INPUTS,
    RECORD_KINDS,
    Passage,
    as_paths,
    cut_text,
    open_texts,
    passages_in,
    records_in,
)
from lexmente.workflows.workbench.metadata import Metadata, as_metadata

_KEY_COLUMNS = ("file", "filename", "document", "id")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[ _]id\s*=(.*)|\s*)")
_META_COMMENT = re.compile(r"#\s*meta::([^=]+)=(.*)")


class Source(NamedTuple):
    """A file, named by its path within the folder that was given, or else by its own name.

    If two names would clash, every name includes more of its parent folders.
    """

    path: Path
    name: str


class Heading(NamedTuple):
    """Which document of its file a passage is in. `record` is empty for a whole file."""

    number: int = 0
    record: str = ""
    metadata: Mapping[str, Any] = {}


@dataclass(slots=True)
class Document:
    """`fingerprint` is a hash of its text, a colon, and a hash of the metadata in its file.

    It is the same whatever the text's line ends; `exact_fingerprint`, as 0.2.0 stored it, is not.
    """

    name: str
    record: str
    fingerprint: str
    exact_fingerprint: str
    sizes: list[int]  # of its passages
    metadata: Metadata
    in_sentences: bool  # each passage is one sentence, as in a treebank


@dataclass(frozen=True, slots=True)
class Reader:
    """A document is a file, a record of JSONL or a table, or a `# newdoc` of CoNLL-U."""

    kind: str | None = None
    encoding: str = "utf-8"
    text_column: str = "text"

    def documents(self, source: Source) -> Iterator[Document]:
        for heading, passages in groupby(self.passages(source), itemgetter(0)):
            digest, exact, sizes, line_ends = hashlib.sha256(), hashlib.sha256(), [], ""
            for _, passage in passages:
                text = line_ends + passage.text  # line ends count only once more text follows
                body = text.rstrip("\r\n")
                line_ends = text[len(body) :]
                digest.update(body.replace("\r\n", "\n").replace("\r", "\n").encode())
                exact.update(passage.text.encode())
                sizes.append(len(passage.text))
            metadata = as_metadata(heading.metadata)
            described = hashlib.sha256(json.dumps(metadata, sort_keys=True).encode())
            marks = [f"{h.hexdigest()[:24]}:{described.hexdigest()[:12]}" for h in (digest, exact)]
            name = f"{source.name}#{heading.record}" if heading.record else source.name
            in_sentences = passage.layout == "sentence"
            yield Document(
                one_line(name), heading.record, marks[0], marks[1], sizes, metadata, in_sentences
            )

    def passages(self, source: Source) -> Iterator[tuple[Heading, Passage]]:
        with open_texts(source.path, self.kind, self.encoding) as opened:
            if opened.kind in RECORD_KINDS:
                yield from _records(opened, self.text_column)
            elif opened.kind == "conllu":
                yield from _treebank(opened)
            else:
                yield from ((Heading(), passage) for passage in passages_in(opened))


def _records(opened: Input, text_column: str) -> Iterator[tuple[Heading, Passage]]:
    for line, text, record in records_in(opened, text_column):
        nested = record.pop("metadata") if isinstance(record.get("metadata"), dict) else {}
        fields = {column_name(key): value for key, value in (nested | record).items()}
        place = f"{line.sheet}!{line.row}" if isinstance(line, SheetLine) else str(line)
        heading = Heading(line, cell_text(fields.get("id")).strip() or place, fields)
        yield from ((heading, passage) for passage in cut_text(text) if text.strip())


def _treebank(opened: Input) -> Iterator[tuple[Heading, Passage]]:
    heading = Heading()
    for position, sentence in enumerate(conllu.read_sentences(opened.stream, opened.name)):
        opening = next(filter(None, map(_NEW_DOCUMENT.fullmatch, sentence.comments)), None)
        if opening or not position:
            number = heading.number + 1
            record = ((opening[1] or "").strip() or str(number)) if opening else ""
            fields = filter(None, map(_META_COMMENT.fullmatch, sentence.comments))
            heading = Heading(number, record, {found[1]: found[2] for found in fields})
        yield heading, Passage.of(sentence)


@dataclass(slots=True)
class SideTable:
    """Metadata by file or record, from a table of its own."""

    path: StrPath
    rows: dict[str, Metadata] = field(default_factory=dict)

    @classmethod
    def read(cls, path: StrPath, encoding: str) -> "SideTable":
        try:
            sheet = read_sheet(path, [_KEY_COLUMNS], encoding)
        except InputError as error:  # the texts need not be in the table's encoding
            raise InputError(str(error).replace(" --encoding", " --metadata-encoding")) from None
        table, problems = cls(path), list(sheet.problems)
        for line, cells in sheet.rows:
            key = next(column for column in _KEY_COLUMNS if column in cells)
            name = normalize("NFC", cells.pop(key).strip().replace("\\", "/").removeprefix("./"))
            if not name:
                problems.append((line, f"the {key} is empty; fill it or remove the row"))
            elif table.rows.setdefault(name, as_metadata(cells)) != as_metadata(cells):
                problems.append((line, f"an earlier row describes {name} too; keep one"))
        if problems:
            raise BadRowsError(str(path), problems)
        return table

    def describe(self, source: Source, document: Document) -> Metadata | None:
        """Find a row by the document's name, its record's id, or an end of its path or stem."""
        parts = PurePosixPath(source.path.absolute().as_posix()).parts
        paths = [str(PurePosixPath(*parts[start:])) for start in range(len(parts))]
        stems = [re.sub(r"\.[^./]+(\.gz)?$", "", path) for path in paths]
        for key in (*[document.name, document.record] * bool(document.record), *paths, *stems):
            if (found := self.rows.get(normalize("NFC", key))) is not None:
                return found
        return None


def find_sources(
    paths: StrPath | Iterable[StrPath], side_table: StrPath | None, *, any_extension: bool
) -> tuple[list[Source], list[Path]]:
    """The files to read, and those of the folders that were passed over for their extension."""
    files, passed_over = [], []
    for path in map(Path, as_paths(paths)):
        if str(path) == STANDARD_STREAM or not (path.is_dir() or path.is_file()):
            raise InputError("a corpus is read twice, so it must be a file; save the input first")
        if not path.is_dir():
            files.append((path, 1))
            continue
        for file in sorted(path.rglob("*")):
            inner = file.relative_to(path)
            if not file.is_file() or any(part.startswith((".", "~$")) for part in inner.parts):
                continue
            if any_extension or kind_by_extension(file) in (*INPUTS, "xlsx"):
                files.append((file, len(inner.parts)))
            else:
                passed_over.append(file)
    table = side_table and Path(side_table).resolve()
    files = [(file, parts) for file, parts in files if file.resolve() != table]
    if passed_over and not files:
        first, kind = passed_over[0], KINDS.get(kind_by_extension(passed_over[0]) or "")
        raise InputError(
            f"found no text, only files such as {first} "
            f"({kind.description if kind else 'of no known extension'}); save them as plain text "
            "files ending in .txt, or say what they are with --input"
        )
    return _named(files), passed_over


def _named(files: list[tuple[Path, int]]) -> list[Source]:
    """Name each file by at least so many last parts of its path; by more, if names would clash."""
    paths = [(Path(os.path.abspath(file)).parts, parts) for file, parts in files]  # noqa: PTH100
    for more in count():
        named = [(path[-parts - more :], path) for path, parts in paths]
        if len(dict(named)) == len(set(named)):
            break
    names = ("/".join(name).encode(errors="replace").decode() for name, _ in named)
    return [Source(f, normalize("NFC", name)) for (f, _), name in zip(files, names, strict=True)]
