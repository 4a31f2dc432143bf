import random
from dataclasses import replace

import pytest

from lexmente.domain.tasks import TaskDefinition
from lexmente.formats.shipped import data_path
from lexmente.learning.metrics import accuracy
from lexmente.learning.model import Model
from lexmente.lookup.usages import usage_entries
from lexmente.papers.chinese_experiments import Experiments
from lexmente.store import instances as store
from lexmente.tasks.chinese.methods import LEARNERS
from lexmente.tasks.chinese.task import ChineseTask
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.models.learning import Learner, locate, outcomes_of
from lexmente.workflows.shipped_data.loading import written_instances

LABELS = tuple(sense.label for entry in usage_entries("chinese") for sense in entry.senses)
TASK = ChineseTask(TaskDefinition("chinese", "zh", "chinese", LABELS))
WRITTEN = written_instances(data_path("lexicon", "chinese"))


def sample(each):
    shuffled = random.Random(0).sample(WRITTEN, len(WRITTEN))
    return [
        instance
        for entry in TASK.entries
        for instance in [i for i in shuffled if i.label in entry.labels][:each]
    ]


@pytest.mark.parametrize("recipe", [*LEARNERS, "scratch"])
def test_a_stored_model_of_each_recipe_labels_unseen_sentences(recipe):
    items = locate(TASK, [i for i in WRITTEN if i.lemma in ("已", "特别")])
    model = Model.from_bytes(Learner(TASK, recipe).fit(items[::2]).to_bytes())
    assert accuracy(outcomes_of(Annotator(TASK, model), items[1::2])) > 0.5  # commonest: 0.42


def test_bian_learns_from_jiu():
    model = Learner(TASK, "scratch").fit(locate(TASK, [i for i in WRITTEN if i.lemma == "就"]))
    unseen = locate(TASK, [i for i in WRITTEN if i.label == "bian_early"])
    assert accuracy(outcomes_of(Annotator(TASK, model), unseen)) > 0.5


def test_no_learner_can_predict_shuffled_labels():
    """Mutual information that was counted over the held-out fold too would score near 1."""
    chance = random.Random(0)
    noise = [
        replace(i, label=chance.choice(("yi_event", "yi_state"))) if i.lemma == "已" else i
        for i in [*sample(8), *(i for i in WRITTEN if i.lemma == "已")]
    ]
    rows, _ = Experiments(TASK, noise, 0).table()
    assert max(row["computed"] for row in rows if row["row"] == "已") < 0.62


def test_the_test_split_stays_out():
    instances = sample(8)
    instances[0] = replace(instances[0], split="test")
    _, runs = Experiments(TASK, instances, 0).table()
    assert sum(len(run.predictions) for run in runs if run.learner == "svm") == len(instances) - 1


def test_reproduce_gives_the_table_the_sweeps_and_the_plots(
    command, lexicon, tmp_path, monkeypatch
):
    few = {(instance.text, instance.start) for instance in sample(4)}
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
