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
from lexmente.formats.files import StrPath, blocks_of, extension, open_text, read_whole, stream_of
from lexmente.formats.openings import declared_kind, likely_kind
from lexmente.formats.shipped import format_data, read_tsv

_OPENING = 32_768  # bytes


class Kind(NamedTuple):
    """A row of lexicon/formats/file-kinds.tsv."""

    description: str
    extensions: str
    signature: str  # a pattern for the first bytes of a kind that is not text; the first row wins
    remedy: str  # if filled, it replaces the reader's own advice


KINDS = {row.pop("kind"): Kind(**row) for row in read_tsv(format_data("file-kinds.tsv"))}
_BY_EXTENSION = {ending: name for name, kind in KINDS.items() for ending in kind.extensions.split()}


@dataclass(frozen=True, slots=True)
class Input:
    """An open file, unread. `is_text` is about its content, whatever its extension claims."""

    name: str
    kind: str
    is_text: bool
    stream: TextIO

    def whole(self) -> str:
        return read_whole(self.stream, self.name)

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
        whole = io.TextIOWrapper(content, stream.encoding, newline="")
        yield Input(str(path), kind, is_text, whole)


def _decide(path: StrPath, opening: bytes, encoding: str) -> tuple[str, bool]:
    """What the content declares comes first, then the extension, then what the content suggests."""
    named = kind_by_extension(path)
    for name, kind in KINDS.items():
        if kind.signature and re.match(kind.signature.encode(), opening, re.DOTALL):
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
