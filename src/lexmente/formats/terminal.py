"""Keep users' text from giving orders to a terminal."""

import io
import re
from typing import TextIO, cast

# All controls but tabs and line ends, and the marks that reorder or break a line on screen.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069](?<!\r(?=\n))")


def escape_controls(text: str) -> str:
    r"""Escape controls as JSON and Turtle do (`\u001b`), so that those formats lose nothing."""
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def escaping_on_terminal(stream: TextIO) -> TextIO:
    """`stream`, with controls escaped if it is a terminal. Files and pipes get the exact text."""
    return cast(TextIO, _Escaping(stream)) if stream.isatty() else stream


class _Escaping(io.TextIOBase):
    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal

    def write(self, text: str) -> int:
        self._terminal.write(escape_controls(text))
        return len(text)
