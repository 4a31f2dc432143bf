import json
import lzma
import runpy
from pathlib import Path

import pytest

import lexmente
from lexmente.workflows.checks import run_checks

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(path.parent.name for path in FIXTURES.glob("*/holdings.json"))


def test_this_release_has_its_fixture():
    assert lexmente.__version__ in RELEASES, "run tests/fixtures/make.py"


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_database_opens_whole(release, tmp_path):
    packed = (FIXTURES / release / "lexmente.db.xz").read_bytes()
    (tmp_path / "old.db").write_bytes(lzma.decompress(packed))
    lexicon = lexmente.open(tmp_path / "old.db")
    holdings = runpy.run_path(str(FIXTURES / "make.py"))["holdings"](lexicon)
    stored = json.loads((FIXTURES / release / "holdings.json").read_text())
    assert {name: holdings[name] for name in stored} == stored  # later releases record more
    assert run_checks(lexicon) == []
