"""Find and read the data that ships with the package."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from lexmente.domain.errors import InputError, LexmenteError

_DATA = Path(__file__).parent.parent / "_data"


def data_path(folder: str, *parts: str) -> Path:
    """A path under the shipped `lexicon`, `migrations` or `datasette` folder."""
    if not (_DATA / folder).is_dir():
        raise LexmenteError(
            f"{_DATA / folder} is not a folder: an editable install needs symbolic links "
            "(git config core.symlinks true); otherwise install without -e"
        )
    return _DATA.joinpath(folder, *parts)


def format_data(name: str) -> Path:
    """The path of a template or a table that a file format needs."""
    return data_path("lexicon", "formats", name)


def read_tsv(path: Path) -> list[dict[str, str]]:
    """Rows of a curated table: UTF-8, a header, tabs, no quoting."""
    header, *lines = path.read_text(encoding="utf-8").removesuffix("\n").split("\n")
    columns = header.split("\t")
    rows = []
    for number, line in enumerate(lines, start=2):
        cells = line.split("\t")
        if len(cells) != len(columns):
            raise InputError(f"{path}, line {number}: {len(cells)} cells, not {len(columns)}")
        rows.append(dict(zip(columns, cells, strict=True)))
    return rows


def portuguese_table(name: str) -> list[dict[str, str]]:
    """The rows of a table under lexicon/portuguese, named without its extension."""
    return read_tsv(data_path("lexicon", "portuguese", f"{name}.tsv"))


@cache
def kinds_of_words(name: str) -> dict[str, str]:
    """The `kind` of each `form` in a table under lexicon/portuguese."""
    return {row["form"]: row["kind"] for row in portuguese_table(name)}


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
