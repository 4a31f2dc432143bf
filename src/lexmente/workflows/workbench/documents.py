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

from lexmente.domain.errors import BadRowsError, InputError, unknown_name
from lexmente.formats import conllu
from lexmente.formats.files import STANDARD_STREAM, StrPath, extension, open_text
from lexmente.formats.jsonl import read_records
from lexmente.formats.rows import cell_text, one_line
from lexmente.formats.sheets import column_name, read_sheet
from lexmente.workflows.reading import INPUTS, Passage, cut_text, input_kind, read_passages

CORPUS_INPUTS = (*INPUTS, "csv")
_SHEETS = ("csv", "tsv", "xlsx")
_NOT_TEXT = ("pdf", "doc", "docx", "odt", "rtf", "epub", "xls", "ods", "zip", "json")
_KEY_COLUMNS = ("file", "filename", "document", "id")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[ _]id\s*=(.*)|\s*)")
_WHOLE_WITH_POINT = re.compile(r"^(\d{3,})\.0$")  # a year, as pandas writes a column with gaps
_META_COMMENT = re.compile(r"#\s*meta::([^=]+)=(.*)")

Metadata = dict[str, str]


class Source(NamedTuple):
    """A file, named by its path within the folder that was given, or else by its own name.

    Where files would share a name, all take in further folders.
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
    """`fingerprint` is a hash of its text, a colon, and a hash of the metadata in its file."""

    name: str
    record: str
    fingerprint: str
    sizes: list[int]  # of its passages
    metadata: Metadata


@dataclass(frozen=True, slots=True)
class Reader:
    """A document is a file, a record of JSONL or a table, or a `# newdoc` of CoNLL-U."""

    kind: str | None = None
    encoding: str = "utf-8"
    text_column: str = "text"

    def documents(self, source: Source) -> Iterator[Document]:
        for heading, passages in groupby(self.passages(source), itemgetter(0)):
            digest, sizes = hashlib.sha256(), []
            for _, passage in passages:
                digest.update(passage.text.encode())
                sizes.append(len(passage.text))
            metadata = as_metadata(heading.metadata)
            described = hashlib.sha256(json.dumps(metadata, sort_keys=True).encode())
            fingerprint = f"{digest.hexdigest()[:24]}:{described.hexdigest()[:12]}"
            name = f"{source.name}#{heading.record}" if heading.record else source.name
            yield Document(one_line(name), heading.record, fingerprint, sizes, metadata)

    def passages(self, source: Source) -> Iterator[tuple[Heading, Passage]]:
        path = source.path
        if self.kind is not None and self.kind not in CORPUS_INPUTS:
            raise unknown_name("input", self.kind, CORPUS_INPUTS)
        if self.kind is None and extension(path) in _NOT_TEXT:
            raise InputError(f"{path}: not a kind of corpus file; save it as text, JSONL or CSV")
        kind = self.kind or ("csv" if extension(path) in _SHEETS else input_kind(path))
        if kind in ("csv", "jsonl"):
            records = self._rows(path) if kind == "csv" else self._objects(path)
            for line, record in records:
                text = record.pop(column_name(self.text_column), False)
                if text is None:
                    continue
                if not isinstance(text, str):
                    raise InputError(
                        f'{path}, line {line}: no "{self.text_column}" key with a string; '
                        "add one, or name the key with --text-column"
                    )
                heading = Heading(line, cell_text(record.get("id")).strip() or str(line), record)
                yield from ((heading, passage) for passage in cut_text(text) if text.strip())
        elif kind == "conllu":
            yield from self._treebank(path)
        else:
            yield from ((Heading(), p) for p in read_passages(path, kind, self.encoding))

    def _rows(self, path: Path) -> list[tuple[int, dict[str, Any]]]:
        sheet = read_sheet(path, [column_name(self.text_column)], self.encoding)
        if sheet.problems:
            raise BadRowsError(str(path), sheet.problems)
        return sheet.rows

    def _objects(self, path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
        with open_text(path, self.encoding) as stream:
            for line, record in read_records(stream, str(path)):
                nested = record.pop("metadata") if isinstance(record.get("metadata"), dict) else {}
                yield line, {column_name(key): value for key, value in (nested | record).items()}

    def _treebank(self, path: Path) -> Iterator[tuple[Heading, Passage]]:
        heading = Heading()
        with open_text(path, self.encoding) as stream:
            for position, sentence in enumerate(conllu.read_sentences(stream, str(path))):
                opening = next(filter(None, map(_NEW_DOCUMENT.fullmatch, sentence.comments)), None)
                if opening or not position:
                    number = heading.number + 1
                    record = ((opening[1] or "").strip() or str(number)) if opening else ""
                    fields = filter(None, map(_META_COMMENT.fullmatch, sentence.comments))
                    heading = Heading(number, record, {found[1]: found[2] for found in fields})
                yield heading, Passage(sentence.text, layout="sentence")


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
        key = next(column for column in _KEY_COLUMNS if column in sheet.columns)
        table, problems = cls(path), list(sheet.problems)
        for line, cells in sheet.rows:
            name = normalize("NFC", cells.pop(key).strip().replace("\\", "/").removeprefix("./"))
            if not name:
                problems.append((line, f"the {key} is empty; fill it or remove the row"))
            elif table.rows.setdefault(name, as_metadata(cells)) != as_metadata(cells):
                problems.append((line, f"an earlier row describes {name} too; keep one"))
        if problems:
            raise BadRowsError(str(path), problems)
        return table

    def describe(self, source: Source, document: Document) -> Metadata | None:
        """By the document's name, its record's id, or an end of its file's path or its stem."""
        parts = PurePosixPath(source.path.absolute().as_posix()).parts
        paths = [str(PurePosixPath(*parts[start:])) for start in range(len(parts))]
        stems = [re.sub(r"\.[^./]+(\.gz)?$", "", path) for path in paths]
        for key in (*[document.name, document.record] * bool(document.record), *paths, *stems):
            if (found := self.rows.get(normalize("NFC", key))) is not None:
                return found
        return None


def as_metadata(fields: Mapping[str, Any]) -> Metadata:
    """Names in lower case and values as text, so that every kind of file gives the same."""
    texts = {
        one_line(column_name(name)).replace('"', "").replace("\\", ""): normalize(
            "NFC", _WHOLE_WITH_POINT.sub(r"\1", one_line(value).strip())
        )
        for name, value in fields.items()
    }
    return {name: text for name, text in texts.items() if name and text}


def find_sources(
    paths: Iterable[StrPath], side_table: StrPath | None, *, any_extension: bool
) -> tuple[list[Source], list[Path]]:
    """The files to read, and those of the folders that were passed over for their extension."""
    files, passed_over = [], []
    for path in map(Path, paths):
        if str(path) == STANDARD_STREAM or (
            path.exists() and not (path.is_dir() or path.is_file())
        ):
            raise InputError("a corpus is read twice, so it must be a file; save the input first")
        if not path.is_dir():
            files.append((path, 1))
            continue
        for file in sorted(path.rglob("*")):
            inner = file.relative_to(path)
            if not file.is_file() or any(part.startswith((".", "~$")) for part in inner.parts):
                continue
            if any_extension or extension(file) in ("txt", *_SHEETS) or input_kind(file) != "text":
                files.append((file, len(inner.parts)))
            else:
                passed_over.append(file)
    table = side_table and Path(side_table).resolve()
    return _named([(file, parts) for file, parts in files if file.resolve() != table]), passed_over


def _named(files: list[tuple[Path, int]]) -> list[Source]:
    """Each comes with how many of its path's last parts name it, at the least."""
    paths = [(Path(os.path.abspath(file)).parts, parts) for file, parts in files]  # noqa: PTH100
    for more in count():
        named = [(path[-parts - more :], path) for path, parts in paths]
        if len(dict(named)) == len(set(named)):
            break
    names = ("/".join(name).encode(errors="replace").decode() for name, _ in named)
    return [Source(f, normalize("NFC", name)) for (f, _), name in zip(files, names, strict=True)]
