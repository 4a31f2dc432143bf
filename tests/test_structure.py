"""Rules of the code's structure that import-linter cannot see."""

import inspect
import re
from pathlib import Path

import lexmente
from lexmente.api import Lexicon

PACKAGE = Path(lexmente.__file__).parent
SQL = re.compile(
    r"\b(SELECT\b.*\bFROM|INSERT (OR \w+ )?INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA)\b"
    r"|\.(query|execute|executemany|exec_driver_sql)\("
)


def modules_with_sql():
    paths = (path for path in PACKAGE.rglob("*.py") if SQL.search(path.read_text("utf-8")))
    return [path.relative_to(PACKAGE) for path in paths if "_data" not in path.parts]


def test_only_the_store_holds_sql():
    found = modules_with_sql()
    assert Path("store/corpora.py") in found
    assert [path for path in found if path.parts[0] != "store"] == []


def test_the_lexicon_names_its_keywords():
    open_ended = [
        name
        for name, method in inspect.getmembers(Lexicon, inspect.isfunction)
        if inspect.getfullargspec(method).varkw
    ]
    assert open_ended == ["label"]  # its components are named by the instance's task
