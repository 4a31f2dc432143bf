import random
from dataclasses import replace

import pytest

from lexmente.formats.shipped import data_path
from lexmente.learning.metrics import accuracy
from lexmente.learning.model import Model
from lexmente.papers.chinese_experiments import ChineseExperiments
from lexmente.store import instances as store
from lexmente.tasks.chinese.methods import LEARNERS
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.models.learning import Learner
from lexmente.workflows.models.located import locate, outcomes_of
from lexmente.workflows.shipped_data.loading import written_instances

WRITTEN = written_instances(data_path("lexicon", "chinese"))


@pytest.fixture
def task(shipped):
    return shipped.task("chinese")


def sample(task, each):
    shuffled = random.Random(0).sample(WRITTEN, len(WRITTEN))
    return [
        instance
        for entry in task.entries
        for instance in [i for i in shuffled if i.label in entry.labels][:each]
    ]


@pytest.mark.parametrize("recipe", [*LEARNERS, "scratch"])
def test_a_stored_model_of_each_recipe_labels_unseen_sentences(task, recipe):
    items = locate(task, [i for i in WRITTEN if i.lemma in ("已", "特别")])
    model = Model.from_bytes(Learner(task, recipe).fit(items[::2]).to_bytes())
    assert accuracy(outcomes_of(Annotator(task, model), items[1::2])) > 0.5  # commonest: 0.42


def test_bian_learns_from_jiu(task):
    model = Learner(task, "scratch").fit(locate(task, [i for i in WRITTEN if i.lemma == "就"]))
    unseen = locate(task, [i for i in WRITTEN if i.label == "bian_early"])
    assert accuracy(outcomes_of(Annotator(task, model), unseen)) > 0.5


def test_no_learner_can_predict_shuffled_labels(task):
    """Mutual information that was counted over the held-out fold too would score near 1."""
    chance = random.Random(0)
    noise = [
        replace(i, label=chance.choice(("yi_event", "yi_state"))) if i.lemma == "已" else i
        for i in [*sample(task, 8), *(i for i in WRITTEN if i.lemma == "已")]
    ]
    rows, _ = ChineseExperiments(task, noise, 0).table()
    assert max(row["computed"] for row in rows if row["row"] == "已") < 0.62


def test_the_test_split_stays_out(task):
    instances = sample(task, 8)
    instances[0] = replace(instances[0], split="test")
    _, runs = ChineseExperiments(task, instances, 0).table()
    assert sum(len(run.predictions) for run in runs if run.learner == "svm") == len(instances) - 1


def test_reproduce_gives_the_table_the_sweeps_and_the_plots(
    task, command, lexicon, tmp_path, monkeypatch
):
    few = {(instance.text, instance.start) for instance in sample(task, 4)}
    stored = [
        i for i in store.labelled_instances(lexicon.database, "chinese") if (i.text, i.start) in few
    ]
    monkeypatch.setattr(store, "labelled_instances", lambda *_: stored)
    rows = command("reproduce", "chinese", "--plots", tmp_path / "plots", "--format", "json").rows
    averages = {row["column"]: row for row in rows if row["row"] == "average"}
    assert (averages["svm"]["printed"], averages["combined"]["printed"]) == (0.885, None)
    assert "0.874" in averages["svm"]["note"]
    assert {"crf T3 n=7", "maxent T2 n=2", "svm T1 n=5"} < averages.keys()
    assert len(list((tmp_path / "plots").glob("figure-?.svg"))) == 4
    assert len(lexicon.database.query("SELECT id FROM runs WHERE paper = 'chinese'")) == 7 * 6
