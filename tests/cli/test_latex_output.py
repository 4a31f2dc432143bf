"""Every command's table compiles as LaTeX, and fits the page."""

import shlex
import shutil
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from typesetting import typeset

import lexmente
from lexmente.cli.main import cli

pytestmark = pytest.mark.slow

# What to give a command, if it needs anything. A new command is run too, with nothing.
ARGUMENTS = {
    "analyse": ["casas fôssemos"],
    "annotate": ["news.txt --explain", "modality.txt --task modality", "zh.txt --task chinese"],
    "collocates": ["francamente"],
    "compare": ["--by label", "--by entry --published"],
    "concordance": ["", "--task chinese"],
    "conjugate": ["pôr"],
    "corpus documents": ["news"],
    "derive": ["feliz"],
    "entities": ["news.txt"],
    "entries import": ["entries.tsv"],
    "evaluate": ["labelled.tsv", "labelled.tsv --by confusion"],
    "inflect": ["cão"],
    "instances agreement": ["--batch pilot"],
    "instances disagreements": ["--batch pilot"],
    "instances export": ["--corpus news", "--task chinese"],
    "instances sample": ["--name another --size 3"],
    "instances sheet": ["pilot --annotator eva"],
    "lookup": ["francamente 'de repente'", "就"],
    "models show": ["{model}"],
    "parse": ["news.txt"],
    "reproduce adverbs": ["--part tables"],
    "schemes convert": ["modal.tsv --scheme unified"],
    "schemes show": ["adverbs", "chinese", "bp --mappings"],
    "search": ["--label PA"],
    "sentences": ["news.txt"],
    "tag": ["news.txt"],
    "tasks add": ["ainda.toml"],
    "tasks show": ["adverbs"],
    "tests": ["francamente"],
    "tokenize": ["news.txt"],
    "vectors evaluate": ["pairs.txt --name tiny"],
    "vectors import": ["vectors.txt --name another"],
    "vectors similar": ["rei --name tiny"],
}
TRAINING = {
    "train",
    "vectors train",
    *(f"reproduce {p}" for p in ("chinese", "modality", "vectors")),
}
FILES = {
    "odd.txt": f"Francamente, λόγος 😀 custa 50% & R$ 5 em https://a.pt/{'x' * 200} hoje.\n" * 5,
    "zh.txt": "他十分高兴，马上就来了。\n",
    "entries.tsv": "lemma\tlabel\tgloss\nforçosamente\tPAm\tpor força\n",
    "modal.tsv": "text\tlemma\tlabel\nEle quer sair.\tquerer\tvolition\n",
    "vectors.txt": "3 2\nrei 1 0\nrainha 0.9 0.5\nhomem 0 1\n",
    "pairs.txt": "rei\trainha\t9\nrei\thomem\t5\nrainha\thomem\t2\n",
}


def table_commands(group=cli, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from table_commands(command, f"{prefix}{name} ")
        elif any("latex" in getattr(option.type, "choices", ()) for option in command.params):
            yield prefix + name


LINES = [
    f"{name} {arguments}".strip()
    for name in table_commands()
    if name not in TRAINING
    for arguments in ARGUMENTS.get(name, [""])
]


@pytest.fixture(scope="module")
def folder(shipped, tmp_path_factory):
    """The manual's examples, beside a database with corpora, vectors and a disputed batch."""
    folder = tmp_path_factory.mktemp("latex") / "work"
    shutil.copytree(Path(__file__).parents[2] / "docs/examples", folder)
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    lexicon = lexmente.open(shutil.copy(shipped.database.path, folder / "own.db"))
    lexicon.add_corpus("news", [folder / "news.txt", folder / "odd.txt"])
    lexicon.add_corpus("zh", [folder / "zh.txt"], task="chinese")
    lexicon.vectors.import_file("tiny", folder / "vectors.txt")
    lexicon.sample(name="pilot", size=3, corpora=["news"])
    members = lexicon.database.query("SELECT instance_id FROM batch_instances")
    for number, member in enumerate(row["instance_id"] for row in members):
        lexicon.label(member, "MV", "ana")
        lexicon.label(member, "MS" if number else "MV", "rui")
    return folder


@pytest.mark.parametrize("line", LINES)
def test_a_commands_table_fits(folder, shipped, line, tmp_path, monkeypatch):
    monkeypatch.chdir(folder)
    arguments = shlex.split(line.format(model=shipped.models()[0].id))
    output = tmp_path / "table.tex"
    result = CliRunner().invoke(cli, ["--db", "own.db", *arguments, "--output", str(output)])
    assert result.exit_code == 0, result.output
    assert typeset(output).strip()
