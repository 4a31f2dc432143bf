"""Keep a cell's text from being run as a formula by a spreadsheet, reversibly."""

import re
from unicodedata import combining, east_asian_width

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
    """In a terminal's columns: a Chinese character takes two, and a combining accent none."""
    others = _PAST_LATIN.findall(text)
    return len(text) + sum(-1 if combining(c) else east_asian_width(c) in "WF" for c in others)
