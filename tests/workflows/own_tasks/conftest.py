import shutil
from pathlib import Path

import pytest

import lexmente

EXAMPLES = Path(__file__).parents[3] / "docs/examples"


@pytest.fixture(scope="session")
def trained_path(shipped, tmp_path_factory):
    path = shutil.copy(shipped.database.path, tmp_path_factory.mktemp("trained") / "l.db")
    lexicon = lexmente.open(path)
    lexicon.add_task(EXAMPLES / "ainda.toml")
    lexicon.import_instances(EXAMPLES / "ainda-labelled.tsv", task="ainda", annotator="ana")
    lexicon.train("ainda", activate=True)
    lexicon.add_corpus("mine", EXAMPLES / "ainda-texts.jsonl", task="ainda")
    return path


@pytest.fixture
def trained(trained_path, db):
    """The tutorial's task `ainda` in `db`, with ana's labels, a model and the corpus `mine`."""
    return lexmente.open(shutil.copy(trained_path, db))


@pytest.fixture
def edited(write):
    """The tutorial's definition, with a piece of its text replaced."""
    text = (EXAMPLES / "ainda.toml").read_text("utf-8")
    return lambda old, new: write("edited.toml", text.replace(old, new, 1))


@pytest.fixture
def answers():
    """The label, confidence and model that a lexicon gives to each ainda of the example texts."""
    text = (EXAMPLES / "ainda-texts.jsonl").read_text("utf-8")
    return lambda lexicon: [
        (hit.label, hit.confidence, hit.model) for hit in lexicon.annotate(text, task="ainda")
    ]


@pytest.fixture
def dump():
    """All that tasks can store in a lexicon."""
    tables = "tasks task_targets schemes labels former_labels label_mappings corpora documents"
    tables += " sentences instances annotations predictions batches models model_weights"
    return lambda lexicon: {
        table: lexicon.database.query(f"SELECT * FROM {table}") for table in tables.split()
    }
