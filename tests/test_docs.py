"""The manual's examples run, its links lead somewhere, and it names every command."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from lexmente.cli.main import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need only docs/examples. The other pages' examples need large or filled-in files.
RUNNABLE = ["README", "tutorials", "lexicon", "dictionaries", "annotating", "python", "corpora"]
RUNNABLE += ["database", "morphology", "entities", "modality", "tasks", "syntax"]
NOT_RUN = {"serve", "train", "remove"}  # they block, take long, or undo what later examples need
RUN_WHOLE = {"tutorials"}  # its task is small, so it trains quickly


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def commands(block):
    lines = (
        line for line in block.replace("\\\n", " ").splitlines() if line.startswith("lexmente ")
    )
    return [shlex.split(line, comments=True)[1:] for line in lines]


def all_commands(group=cli, names=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield (*names, name), command
        if isinstance(command, click.Group):
            yield from all_commands(command, (*names, name))


def test_every_command_has_help_and_is_in_the_manual():
    index = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [names for names, command in all_commands() if not command.help] == []
    assert [name for name in cli.list_commands(None) if f"`{name}`" not in index] == []


def test_every_option_has_a_sentence_of_help():
    unexplained = [
        (*names, option.name)
        for names, command in all_commands()
        for option in command.params
        if isinstance(option, click.Option) and not re.match(r"[^\[]+\.", option.help or "")
    ]
    assert unexplained == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_options_and_links_exist(page):
    known = dict(all_commands())
    for arguments in (found for _, block in blocks(page) for found in commands(block)):
        command = known.get(tuple(arguments[:2])) or known[arguments[0],]
        options = {name for p in command.params for name in (*p.opts, *p.secondary_opts)}
        assert {word for word in arguments if word.startswith("--")} <= options, arguments
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.replace(" ", "-")) for h in headings], target


@pytest.mark.parametrize("name", RUNNABLE)
def test_examples_run(name, command, db, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs/examples", tmp_path / "examples"))
    monkeypatch.setenv("LEXMENTE_DB", str(db))
    (page,) = (page for page in PAGES if page.stem == name)
    for language, block in blocks(page):
        if language == "python":
            if "import spacy" in block:
                pytest.importorskip("lexmente.spacy_component", exc_type=ImportError)
            exec(compile(block, page.name, "exec"), {})
        elif language != "text":
            for arguments in commands(block):
                if name in RUN_WHOLE or NOT_RUN.isdisjoint(arguments[:2]):
                    command(*arguments)
    if name == "tutorials":
        assert Path("ainda.png").read_bytes().startswith(b"\x89PNG")
        assert ("toml", Path("ainda.toml").read_text("utf-8")) in blocks(page)
