"""Each test gets its own copy of one freshly built database."""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import lexmente
from lexmente.cli.main import cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _never_the_real_database(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXMENTE_DB", str(tmp_path_factory.mktemp("default") / "lexmente.db"))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    """The lexicon as shipped. Shared, so never write to it."""
    return lexmente.open(tmp_path_factory.mktemp("shipped") / "lexmente.db")


@pytest.fixture
def db(shipped, tmp_path):
    """The path of a database to write to."""
    return Path(shutil.copy(shipped.database.path, tmp_path / "own.db"))


@pytest.fixture
def lexicon(db):
    return lexmente.open(db)


@pytest.fixture
def command(db):
    """Run a command on `db`, checking its exit code. `.rows` is its output, parsed as JSON."""

    def run(*arguments, code=0, stdin=None):
        arguments = ["--db", str(db), *map(str, arguments)]
        result = CliRunner().invoke(cli, arguments, input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        result.rows = json.loads(result.stdout) if "json" in arguments else None
        return result

    return run


@pytest.fixture
def write(tmp_path):
    """Make a file with exactly this text."""

    def write_file(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write_file


@pytest.fixture(scope="session")
def shared():
    """The public corpora and labelled files beside the checkout, which are not ours to ship."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "corpora").is_dir():
        pytest.skip("needs the public corpora in ../shared")
    return folder


@pytest.fixture
def own_task(lexicon, write):
    """The lexicon, with a user's task `se` that has no model yet."""
    labels = '[{ code = "passive" }, { code = "conditional" }, { code = "reflexive" }]'
    definition = f'name = "se"\nlanguage = "pt"\ntargets = ["se"]\nlabels = {labels}\n'
    lexicon.add_task(write("own-task.toml", definition))
    return lexicon
