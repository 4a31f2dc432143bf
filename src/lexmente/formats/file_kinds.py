"""Decide what kind a file is, from its extension and its opening. Every reader asks here."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TextIO

from lexmente.domain.errors import InputError
from lexmente.formats.byte_streams import blocks_of, stream_of
from lexmente.formats.files import StrPath, extension, open_text
from lexmente.formats.openings import declared_kind, likely_kind

_OPENING = 32_768  # bytes
_LONGEST_WHOLE = 200_000_000  # characters


class Kind(NamedTuple):
    """`signature` matches the first bytes of a kind that is not text."""

    description: str
    extensions: str = ""
    signature: bytes = b""
    remedy: str = ""  # where it is the same whichever reader meets the file


_ZIP = rb"PK\x03\x04"
KINDS = {
    "text": Kind("plain text", "txt"),
    "csv": Kind("a table", "csv tsv"),
    "jsonl": Kind("JSONL", "jsonl ndjson"),
    "json": Kind("JSON", "json"),
    "conllu": Kind("CoNLL-U", "conllu conll"),
    "lx": Kind("LX-tagged text", "lx"),
    "tagged": Kind("word/tag text"),
    "hunspell": Kind("a Hunspell dictionary", "dic aff"),
    "dictd": Kind("a dictd dictionary", "index dict dz"),
    "lmf": Kind("a WN-LMF wordnet", "lmf"),
    "lift": Kind("a LIFT dictionary", "lift"),
    "brat": Kind("a brat annotation file", "ann"),
    "mmax2": Kind("an MMAX2 project", "mmax"),
    # No reader takes the other textual kinds yet.
    "html": Kind("HTML", "html htm xhtml mht mhtml"),
    "tei": Kind("TEI XML", "tei"),
    "xml": Kind("XML or SGML", "xml sgml sgm tmx xlf xliff eaf"),
    "rtf": Kind("an RTF document", "rtf"),
    "latex": Kind("LaTeX", "tex"),
    "subtitles": Kind("a subtitle file", "srt vtt ass ssa sbv sub"),
    "transcript": Kind("a Praat or CHAT transcript", "textgrid cha"),
    "email": Kind("an e-mail with its headers", "eml mbox"),
    "vertical": Kind("a vertical file (a token a line)", "vrt vert"),
    "conllup": Kind("CoNLL-U Plus (columns other than CoNLL-U's ten)", "conllup cupt"),
    "trees": Kind("a file of bracketed trees"),
    "word_tag": Kind("word_tag text (word/tag is read)"),
    "lemmatised": Kind("word/lemma/tag text (--input lx reads the LX format)"),
    # Kinds that are not text. The first signature that matches decides.
    "xlsx": Kind("an XLSX workbook", "xlsx xlsm", _ZIP + rb".*xl/(?:w|_rels|theme|s)"),
    "docx": Kind("a Word document", "docx", _ZIP + rb".*word/"),
    "ods": Kind("an OpenDocument spreadsheet", "ods", _ZIP + rb".*opendocument\.spreadsheet"),
    "odt": Kind("an OpenDocument file", "odt", _ZIP + rb".*opendocument"),
    "epub": Kind("an EPUB book", "epub", _ZIP + rb".*application/epub"),
    "zip": Kind("a ZIP archive", "zip", _ZIP, "unpack it first"),
    "office": Kind("an old or locked Word or Excel file", "doc xls", rb"\xd0\xcf\x11\xe0"),
    "pdf": Kind("a PDF document", "pdf", rb"\s*%PDF\b"),
    "parquet": Kind("a Parquet file", "parquet", rb"PAR1\x15"),
    "sqlite": Kind("an SQLite database", "", rb"SQLite format 3\x00"),
    "pickle": Kind("a Python pickle", "", rb"\x80[\x02-\x05]"),
    "image": Kind("an image", "", rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*"),
    "gzip": Kind("compressed with gzip", "", rb"\x1f\x8b", "gunzip it, or end its name in .gz"),
    "archive": Kind(
        "an archive, or compressed other than with gzip",
        "",
        rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar[ \x00]{1,3}[0\x00]",
        "unpack it first",
    ),
    "binary": Kind(
        "binary, or text in another encoding", "", b"", "if it is UTF-16, say so with --encoding"
    ),
}
_BY_EXTENSION = {ending: name for name, kind in KINDS.items() for ending in kind.extensions.split()}


@dataclass(frozen=True, slots=True)
class Input:
    """An open file, unread. `is_text` is about its content, whatever its extension claims."""

    name: str
    kind: str
    is_text: bool
    stream: TextIO

    def whole(self) -> str:
        text = self.stream.read(_LONGEST_WHOLE + 1)
        if len(text) > _LONGEST_WHOLE:
            raise InputError(f"{self.name}: longer than {_LONGEST_WHOLE:,} characters; split it")
        return text

    def refusal(self, wanted: str, remedy: str) -> InputError:
        """The error of a reader of `wanted`, such as "a table", that does not take this kind."""
        kind = KINDS[self.kind]
        return InputError(
            f"{self.name}: is {kind.description}, not {wanted}; {kind.remedy or remedy}"
        )


def kind_by_extension(path: StrPath) -> str | None:
    return _BY_EXTENSION.get(extension(path))


@contextmanager
def open_input(path: StrPath, encoding: str = "utf-8") -> Iterator[Input]:
    """Open a file once and tell its kind, so that pipes are treated as files are."""
    with open_text(path, encoding) as stream:
        opening = stream.buffer.read(_OPENING)
        kind, is_text = _decide(path, opening, stream.encoding)
        content = stream_of(chain([opening], blocks_of(stream.buffer)))
        yield Input(
            str(path), kind, is_text, io.TextIOWrapper(content, stream.encoding, newline="")
        )


def _decide(path: StrPath, opening: bytes, encoding: str) -> tuple[str, bool]:
    """What the content declares comes first, then the extension, then what the content suggests."""
    named = kind_by_extension(path)
    for name, kind in KINDS.items():
        if kind.signature and re.match(kind.signature, opening, re.DOTALL):
            # The parts that tell one zipped format from another may lie past the opening.
            return (named if name == "zip" and named and KINDS[named].signature else name), False
    text = codecs.getincrementaldecoder(encoding)("replace").decode(opening)
    if "\x00" in text[:2] + text[3:4] or text.count("\x00") > 4 + len(text) // 100:
        return "binary", False
    if len(opening) == _OPENING:  # its last line is cut short
        text = text.rpartition("\n")[0] or text
    text = re.sub("\r\n?", "\n", text.lstrip("\ufeff"))
    if declared := declared_kind(text):
        return declared, True
    if named == "conllu" and likely_kind(text) == "vertical":  # other CoNLL formats share .conll
        return "vertical", True
    return (likely_kind(text) if named in (None, "text") else named), True
