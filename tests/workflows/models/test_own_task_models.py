"""Training, scoring and managing the models of a user's task."""

from dataclasses import replace

import pytest

from lexmente.domain.errors import InputError
from lexmente.learning.model import Model
from lexmente.store import registry

THINGS = ("casas", "livros", "flores", "carros", "barcos", "mesas", "frutas", "botas")
PASSIVE = [(f"Aqui se vendem {thing}.", "passive") for thing in THINGS]
CONDITIONAL = [(f"Compro, mas se houver {thing}.", "conditional") for thing in THINGS]


@pytest.fixture
def store(own_task, write):
    def store_labels(rows):
        lines = [f"{text}\tse\t{label}" for text, label in rows]
        path = write("se.tsv", "text\tlemma\tlabel\n" + "\n".join(lines))
        own_task.import_instances(path, task="se")
        return path

    return store_labels


@pytest.mark.parametrize("recipe", ["default", "scratch", "logistic"])
def test_the_first_model_becomes_active_and_says_how_good_it_is(own_task, store, command, recipe):
    store(PASSIVE + CONDITIONAL)
    said = command("train", "--task", "se", "--recipe", recipe).stderr
    assert "Accuracy 1.000 on 16 instances" in said and "commonest label: 0.500" in said
    assert "now active" in said and "corpus relabel NAME --task se" in said
    assert "None" not in said
    own_task.refresh()
    texts = ["Aqui se vendem ovos.", "Vou, mas se houver ovos.", "Se não", "Ela não se cala."]
    hits = [hit for (hit,) in own_task.annotate_many(texts, task="se", rejected=True)]
    assert [hit.label for hit in hits[:2]] == ["passive", "conditional"]
    assert {hit.label for hit in hits} == {"passive", "conditional"}  # never one nobody used


def test_none_is_learned_once_it_is_used(own_task, store):
    store(PASSIVE + [(text, "none") for text, _ in CONDITIONAL])
    own_task.train("se")
    hits = own_task.annotate_many(["Aqui se vendem ovos.", "Vou, mas se houver ovos."], task="se")
    assert list(map(len, hits)) == [1, 0]


def test_scores_count_what_annotate_would_reject(own_task, store):
    path = store([*PASSIVE, *CONDITIONAL, ("Veja www.exemplo.pt/se/casas hoje.", "passive")])
    record = own_task.train("se")
    assert record.metrics["not_found"] == len(record.metrics["unlearned"]) == 1
    assert (
        own_task.evaluate(task="se")["confusion"] == own_task.evaluate(path, task="se")["confusion"]
    )


def test_too_few_labels_are_refused_or_flagged(own_task, store, command):
    for work in (own_task.train, own_task.evaluate):
        with pytest.raises(InputError, match="no labelled target"):
            work(task="se")
    store(PASSIVE)
    with pytest.raises(InputError, match="only the label passive"):
        own_task.train("se")
    store(CONDITIONAL[:1])  # so one fold trains on a single label
    assert "not clearly better than the baseline" in command("train", "--task", "se").stderr


def test_two_labels_in_one_sentence_train_but_cannot_be_cross_validated(own_task, write):
    rows = "text\tstart\tlabel\nSe chove, se molha.\t0\tconditional\n"
    own_task.import_instances(
        write("se.tsv", rows + "Se chove, se molha.\t10\treflexive"), task="se"
    )
    assert own_task.train("se").metrics["scores"] == {}
    with pytest.raises(InputError, match="two sentences"):
        own_task.evaluate(task="se")


def test_labels_given_at_random_earn_no_confidence(own_task, store):
    texts = [f"Viu {one} se {other} hoje." for one in THINGS for other in THINGS[:5]]
    store([(text, ("passive", "reflexive")[n * n % 7 % 2]) for n, text in enumerate(texts)])
    own_task.train("se")
    new = [f"Viu {one} se {other} hoje." for one in THINGS for other in THINGS[5:]]
    confidences = [hit.confidence for (hit,) in own_task.annotate_many(new, task="se")]
    assert sum(confidences) / len(confidences) < 0.75


def test_only_cross_validation_works_without_a_model(own_task, store, command):
    path = store(PASSIVE + CONDITIONAL)
    (report,) = command("evaluate", "--task", "se", "--format", "json").rows
    assert (report["n"], report["accuracy"], report["note"]) == (16, 1, None)
    for arguments in (("evaluate", path), ("evaluate", "--held-out"), ("models", "show")):
        assert "no model yet" in command(*arguments, "--task", "se", code=1).stderr
    own_task.train("se")
    assert own_task.evaluate(path, task="se")["seen"] == 16


def test_a_later_model_waits_and_the_last_can_be_removed(own_task, store, command):
    store(PASSIVE[:4] + CONDITIONAL[:4])
    first = own_task.train("se")
    store(PASSIVE + CONDITIONAL)
    second = own_task.train("se")
    rows = command("models", "list", "--task", "se", "--format", "json").rows
    assert [(row["active"], row["n"]) for row in rows] == [(True, 8), (False, 8)]
    command("models", "remove", first.id, code=2)
    own_task.activate(second.id)
    command("check")
    for record in (first, second):
        own_task.remove_model(record.id)
    assert own_task.annotate("Aqui se vendem ovos.", task="se")[0].method == "unlabelled"


def test_a_model_from_before_the_trees_is_refitted(own_task, store):
    store(PASSIVE + CONDITIONAL)
    model_id, database = own_task.train("se").id, own_task.database
    fresh = registry.stored_weights(database, model_id)
    model = Model.from_bytes(fresh)
    old = replace(model, features_version=1, features=[f"{cue} of old" for cue in model.features])
    registry.replace_weights(database, model_id, fresh, old.to_bytes())
    own_task.refresh()
    (hit,) = own_task.annotate("Vou, mas se houver ovos.", task="se")
    assert (hit.label, hit.model) == ("conditional", model_id)
    assert registry.stored_weights(database, model_id) == fresh
