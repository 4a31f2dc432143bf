"""The public corpora by name, and the lines of them that are kept for testing."""

from collections.abc import Iterator
from pathlib import Path

import click

from lexmente.formats.files import open_text
from lexmente.workflows.reading import Passage, read_files

MODERN = ("news-br", "parliament-pt", "senate-br", "speeches-br", "wikipedia")
OLD = ("eltec", "machado")
UNLABELLED = (*MODERN, "essays", "europarl", "lener", *OLD)

_TAGGED = ("peoples-daily",)
_CHINESE = "chinese-"


def corpus_file(sources: Path, name: str) -> Path:
    folder = "chinese" if name.startswith(_CHINESE) else "[!c]*"
    pattern = f"corpora/{folder}/{name.removeprefix(_CHINESE)}.*"
    if found := sorted(sources.glob(pattern)):
        return found[0]
    raise click.ClickException(f"{sources} lacks the corpus {name}; see docs/data.md")


def passages(sources: Path, name: str) -> Iterator[Passage]:
    return read_files([corpus_file(sources, name)], "tagged" if name in _TAGGED else None)


def is_kept_apart(line: int) -> bool:
    """Of every ten runs of 200 lines, the ninth is for development and the tenth for testing."""
    return line // 200 % 10 >= 8


def training_lines(sources: Path, name: str) -> Iterator[str]:
    with open_text(corpus_file(sources, name)) as lines:
        yield from (line.strip() for n, line in enumerate(lines) if not is_kept_apart(n))
