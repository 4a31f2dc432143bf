"""A model is only right for the features that it was trained on."""

import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import lexmente
from lexmente.domain.errors import DatabaseError
from lexmente.domain.instances import text_hash
from lexmente.domain.tasks import TaskDefinition
from lexmente.formats.arrays import pack, unpack
from lexmente.formats.shipped import data_path
from lexmente.learning.model import Model
from lexmente.store import registry
from lexmente.tasks.base import Task
from lexmente.workflows.checks import run_checks
from lexmente.workflows.models import training
from lexmente.workflows.shipped_data.loading import ACCURATE_FILE, MODEL_FILE, written_instances
from lexmente.workflows.shipped_data.models import shipped_model

SHIPPED = ("adverbs", "modality", "chinese")
# For users' tasks: the language, the targets, and the shipped task whose sentences are described.
USERS = {"own-pt": ("pt", ("se", "ser"), "adverbs"), "own-zh": ("zh", ("就",), "chinese")}
# Never change a line: raise the task's `features_version`, remake its model, and add a line.
FINGERPRINTS = {
    ("adverbs", 1): "a96fa5a86b9e",
    ("adverbs", 2): "db62d9518f68",
    ("adverbs", 3): "62636539d91f",
    ("modality", 2): "7bf3b288de22",
    ("modality", 3): "15501cc066cf",
    ("modality", 4): "15501cc066cf",
    ("chinese", 1): "fb20567b298f",
    ("own-pt", 1): "6b6439eed6b9",
    ("own-pt", 2): "818925f5ce20",
    ("own-zh", 1): "1d54efa8052d",
}
# Written sentences that the fingerprints leave out. New ones go in a new file, which is named here.
NEWER = ("informal", "same-class", "titles-and-prizes", "world-news")
BASES = {
    ("adverbs", 3): "5856ae5cdc98",
    ("modality", 4): "b4e5fb128588",
    ("chinese", 1): "921e8c43e470",
}
MINE = [f"O {thing} pode sair." for thing in ("gato", "cão", "rato", "pato", "galo", "boi")]
MINE += [f"A {thing} deve chegar." for thing in ("gata", "vaca", "mula", "pata", "égua", "loba")]


@pytest.mark.parametrize("file", [MODEL_FILE, ACCURATE_FILE])
@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_model_is_of_its_tasks_version(shipped, name, file):
    task = shipped.task(name)
    assert shipped_model(task, file).features_version == task.features_version, "remake it"


@pytest.mark.parametrize("name", SHIPPED)
def test_what_users_models_build_on_changes_only_with_the_version(shipped, name):
    """Their labels bind only against the answers that the reader and the shipped model gave."""
    task = shipped.task(name)
    reader = sorted(data_path("lexicon", "portuguese", "reader").iterdir())
    checksums = [zlib.crc32(path.read_bytes()) for path in reader if task.language == "pt"]
    basis = text_hash(repr((checksums, shipped_model(task).about["id"])))
    assert basis == BASES.get((name, task.features_version))


@pytest.mark.parametrize("name", [*SHIPPED, *USERS])
def test_features_change_only_with_their_version(shipped, name):
    language, targets, source = USERS.get(name, (None, None, name))
    task = shipped.task(source)
    if name in USERS:
        task = Task(TaskDefinition(name, language, name, ("a", "b"), targets))
    written = written_instances(data_path("lexicon", source))
    texts = sorted({one.text for one in written if one.corpus not in NEWER}, key=text_hash)[:1000]
    described = task.describe([(text, found) for text in texts for found in task.find(text)])
    assert len(described) > 100
    features = [sorted((scope, sorted(cues)) for scope, cues in one.items()) for one in described]
    assert text_hash(repr(features)) == FINGERPRINTS.get((name, task.features_version))


def weights_of(lexicon, model_id):
    return registry.stored_weights(lexicon.database, model_id)


def labels_of(lexicon):
    return {hits[0].label for hits in lexicon.annotate_many(MINE, task="modality")}


def store_as(lexicon, model_id, content):
    registry.replace_weights(lexicon.database, model_id, weights_of(lexicon, model_id), content)
    lexicon.refresh()


@pytest.fixture(params=["scratch"])
def trained(request, lexicon, write):
    """A user's active modality model, which gives their sentences a label that ours would not."""
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM instances WHERE id % 20")
    rows = [f"{text}\t{'poder' if 'pode' in text else 'dever'}\tvolition" for text in MINE]
    path = write("mine.tsv", "text\tlemma\tlabel\n" + "\n".join(rows))
    lexicon.import_instances(path, task="modality")
    model_id = lexicon.train("modality", recipe=request.param, activate=True).id
    return Model.from_bytes(weights_of(lexicon, model_id))


def make_stale(lexicon, model, *, renamed=True):
    """Store it with no version, as earlier releases did, and with cues that no longer occur."""
    if renamed:
        model = replace(model, features=[f"{name} of old" for name in model.features])
    about, arrays = unpack(model.to_bytes())
    del about["features_version"], about["predicts_none"]
    store_as(lexicon, about["id"], pack(about, arrays))


@pytest.mark.parametrize("trained", ["default", "scratch", "logistic"], indirect=True)
def test_a_stale_model_is_refitted_on_what_it_saw(lexicon, trained, write):
    make_stale(lexicon, trained)
    later = write("later.tsv", "text\tlemma\tlabel\nO touro pode sair.\tpoder\tevaluation")
    lexicon.import_instances(later, task="modality")
    records = lexicon.models()
    assert labels_of(lexicon) == {"volition"}
    assert weights_of(lexicon, trained.about["id"]) == trained.to_bytes()
    assert lexicon.models() == records


@pytest.mark.parametrize("trained", ["default", "logistic"], indirect=True)
@pytest.mark.parametrize("removed", ["lemma IN ('poder', 'dever')", "true"])
def test_it_keeps_what_it_learned_from_instances_that_are_gone(lexicon, trained, removed):
    make_stale(lexicon, trained, renamed=False)
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql(f"DELETE FROM instances WHERE {removed}")
    assert labels_of(lexicon) == {"volition"}
    migrated = Model.from_bytes(weights_of(lexicon, trained.about["id"]))
    assert migrated.features_version == lexicon.task("modality").features_version
    assert migrated.about == trained.about
    assert np.array_equal(migrated.seen, trained.seen)


def test_from_its_own_weights_it_learns_the_new_features(lexicon, trained):
    make_stale(lexicon, trained)
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM instances WHERE lemma = 'saber'")
    assert labels_of(lexicon) == {"volition"}
    assert any(name.endswith("of old") for name in lexicon.annotator("modality").model.features)


def test_it_is_migrated_in_memory_where_nothing_can_be_written(lexicon, trained):
    make_stale(lexicon, trained)
    stale, lexicon.database.writable = weights_of(lexicon, trained.about["id"]), False
    assert labels_of(lexicon) == {"volition"}
    assert weights_of(lexicon, trained.about["id"]) == stale


def test_two_programs_may_migrate_it_at_once(lexicon, trained, db):
    make_stale(lexicon, trained)
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(labels_of, [lexmente.open(db), lexmente.open(db)]))
    assert found == [{"volition"}] * 2
    assert weights_of(lexicon, trained.about["id"]) == trained.to_bytes()


def test_a_migration_never_overwrites_a_change_made_meanwhile(lexicon, trained, monkeypatch, db):
    def overtaken(*arguments):
        store_as(lexmente.open(db), trained.about["id"], replace(trained, temperature=7).to_bytes())
        return trained

    make_stale(lexicon, trained)
    monkeypatch.setattr(training, "migrated", overtaken)
    assert lexicon.annotator("modality").model.temperature == 7


def test_a_model_from_a_newer_release_is_refused(lexicon, trained):
    store_as(lexicon, trained.about["id"], replace(trained, features_version=99).to_bytes())
    with pytest.raises(DatabaseError, match="newer release"):
        labels_of(lexicon)
    assert [problem.check for problem in run_checks(lexicon)] == ["model"]
