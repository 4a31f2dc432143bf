import csv
import io
import json
import sys

import pytest

from lexmente.formats.rows import FORMATS, write_rows

ORDERS = "\x1b[2J\x1b]0;title\x07\x9b31m\x7f\x08\r\u202e"
TEXT = f"Saiu {ORDERS} lentamente."
TEXT_FORMATS = [name for name in FORMATS if name not in ("xlsx", "parquet")]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def printed(screen, action):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", screen)
        action()
    return screen.getvalue()


def orders_in(text):
    return set(text.replace("\r\n", "\n")) & {c for c in ORDERS if not c.isprintable()}


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_no_control_reaches_a_terminal(name):
    shown = printed(Terminal(), lambda: write_rows([{TEXT: TEXT, "b": [TEXT]}], name))
    assert "lentamente" in shown and not orders_in(shown)


def test_nor_does_one_in_a_format_that_is_not_rows(write):
    from lexmente.cli.main import cli

    arguments = ["tag", str(write("a.txt", TEXT))]
    shown = printed(Terminal(), lambda: cli.main(arguments, standalone_mode=False))
    assert "lentamente" in shown and not orders_in(shown)


def test_nor_does_one_in_a_message(command, write):
    sheet = write("\u202e.csv", "text,start,label\n\x9b2J,0,\x9b2J\n")
    assert not orders_in(command("instances", "import", sheet, code=2).stderr)


@pytest.mark.parametrize("screen", [Terminal, io.StringIO])
def test_json_is_harmless_and_exact_anywhere(screen):
    shown = printed(screen(), lambda: write_rows([{"text": TEXT + "\u2028\x85"}], "jsonl"))
    assert not orders_in(shown)
    assert list(map(json.loads, shown.splitlines())) == [{"text": TEXT + "\u2028\x85"}]


def test_csv_in_a_pipe_is_exact():
    piped = printed(io.StringIO(newline=""), lambda: write_rows([{"text": TEXT}], "csv"))
    assert list(csv.reader(io.StringIO(piped, newline=""))) == [["text"], [TEXT]]
