"""Our labels for lines of public corpora, whose text we may not ship."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from lexmente.domain.grouping import grouped
from lexmente.domain.instances import text_hash
from lexmente.formats.shipped import data_path, read_tsv

Row = dict[str, str]
Standoff = Mapping[str, Sequence[tuple[str, Row]]]  # by a line's hash, each task and its row


@cache
def shipped_standoff() -> Standoff:
    return read_standoff(sorted(data_path("lexicon").glob("*/standoff.tsv")))


def read_standoff(paths: Iterable[Path]) -> Standoff:
    """The rows of some files, each in its task's folder."""
    return grouped((row["hash"], (p.parent.name, row)) for p in paths for row in read_tsv(p))


def known_labels(text: str, standoff: Standoff) -> Iterator[tuple[str, Row, int, int]]:
    """The task, the row and the span of each label for a line of `text`."""
    position = 0
    for line in text.split("\n"):
        for task, row in standoff.get(text_hash(line.strip()), ()):
            first = position + len(line) - len(line.lstrip())
            yield task, row, first + int(row["start"]), first + int(row["end"])
        position += len(line) + 1
