"""Print prose and columns that fit the terminal, with users' text made safe for it."""

import shutil
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

import click

from lexmente.formats.cells import shown_width
from lexmente.formats.rows import one_line
from lexmente.formats.terminal import escape_controls

_NARROWEST, _WIDEST = 40, 120  # of a line
_NARROWEST_COLUMN = 16
_GAP = "  "


def line_width() -> int:
    return min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)


def say(text: str = "", *, indent: int = 0, bold: bool = False, err: bool = False) -> None:
    """Print a paragraph."""
    for line in _wrapped(text, line_width() - indent) or [""]:
        click.echo(" " * indent + (click.style(line, bold=True) if bold else line), err=err)


def say_in_columns(cells: Sequence[Sequence[str]]) -> None:
    """Print cells of paragraphs side by side. Those that find no room go underneath."""
    across = min(len(cells), line_width() // (_NARROWEST_COLUMN + len(_GAP)))
    width = line_width() // across - len(_GAP)
    for first in range(0, len(cells), across):
        columns = (
            [line for paragraph in cell for line in _wrapped(paragraph, width)]
            for cell in cells[first : first + across]
        )
        for lines in zip_longest(*columns, fillvalue=""):
            padded = (_GAP + line + " " * (width - shown_width(line)) for line in lines)
            click.echo("".join(padded).rstrip())


def listed(names: Sequence[str], last: str = "and") -> str:
    """Such as `PS, MQ and MS`."""
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if names[1:] else "".join(names)


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(escape_controls(one_line(text)), width, break_on_hyphens=False)
