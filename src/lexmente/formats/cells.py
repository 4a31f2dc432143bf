"""A cell's text: how wide it shows, and keeping a spreadsheet from running it as a formula."""

import re
from collections.abc import Iterable
from unicodedata import combining, east_asian_width

# The characters that no XML file, and so no workbook, can hold.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PAST_LATIN = re.compile("[^\x00-\u02ff]")
_FORMULA_START = re.compile(r"'*[=+\-@\t\r]")
# A dash that opens dialogue can call nothing, so a table meant for programs leaves it alone.
_RUNNABLE = re.compile(r"'+[=+\-@\t\r]|[=@]|[+\-].*(?:\w\(|\|)")


def guard(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA_START.match(text) else text


def guard_runnable(text: str) -> str:
    """Like `guard`, but only where the formula could run something."""
    return f"'{text}" if _RUNNABLE.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA_START.match(text) else text


def shown_width(text: str) -> int:
    """The columns that text takes: two for a Chinese character, and none for a loose accent."""
    others = _PAST_LATIN.findall(text)
    return len(text) + sum(-1 if combining(c) else east_asian_width(c) in "WF" for c in others)


class Menu(str):
    """An empty cell. In a workbook, it offers its `options` in a drop-down menu."""

    options: tuple[str, ...]

    def __new__(cls, options: Iterable[str] = ()) -> "Menu":
        cell = super().__new__(cls)
        cell.options = tuple(options)
        return cell
