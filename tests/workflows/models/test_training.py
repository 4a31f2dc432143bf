import shutil

import pytest

from lexmente.domain.components import NO_COMPONENTS
from lexmente.domain.errors import InputError
from lexmente.domain.instances import Instance
from lexmente.store.instances import add_instances, add_shipped_labels
from lexmente.workflows.models.training import stored_items

THINGS = [
    "trator",
    "forno",
    "elevador",
    "moinho",
    "farol",
    "motor",
    "relógio",
    "guincho",
    "portão",
    "radar",
]
# Labels that no guide would give, so that only learning from them can produce them.
CORRECTIONS = [(f"O {thing} funcionou normalmente.", "normalmente", "PAh") for thing in THINGS]
CORRECTIONS += [(f"O {thing} parou lentamente.", "lentamente", "MT") for thing in THINGS]


@pytest.fixture
def corrections(write):
    return write("mine.tsv", "text\tlemma\tlabel\n" + "\n".join(map("\t".join, CORRECTIONS)))


@pytest.fixture
def small(lexicon, monkeypatch):
    """The lexicon with a fraction of its training material, to keep the tests quick."""
    task = type(lexicon.task("adverbs"))
    lessons = lexicon.task("adverbs").lessons()[::20]
    monkeypatch.setattr(task, "lessons", lambda self: lessons)
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM instances WHERE id % 20")
    return lexicon


def predicted(lexicon, **options):
    return [lexicon.annotate(text, **options)[0].label for text, _, _ in CORRECTIONS]


def test_corrections_change_the_predictions_that_they_concern(small, corrections, command):
    shipped_model = small.find_model("default")
    assert set(predicted(small)) == {"MV"}
    small.import_instances(corrections)
    result = command("train", "--format", "json")
    (record,) = result.rows

    assert f"{shipped_model.id} 0.000" in result.stderr  # it gets none of the twenty right
    assert set(predicted(small)) == {"MV"}
    small.activate(record["id"])
    assert predicted(small) == [label for _, _, label in CORRECTIONS]
    assert small.annotate("Francamente, não sei.")[0].label == "PS"

    command("models", "remove", record["id"], code=2)
    command("models", "activate", shipped_model.id)
    command("models", "remove", record["id"])
    command("models", "show", record["id"], code=1)


def test_the_same_data_and_seed_give_the_same_model(small):
    first, second = small.train(), small.train()
    assert first.id == second.id
    assert len(small.models("adverbs")) == 3


@pytest.mark.parametrize("recipe", ["scratch", "logistic"])
def test_recipes_learn_without_the_shipped_weights(small, corrections, recipe):
    small.import_instances(corrections)
    record = small.train(recipe=recipe)
    assert predicted(small, model=record.id) == [label for _, _, label in CORRECTIONS]


def test_cross_validation_keeps_a_sentence_on_one_side(small, write):
    """Each word has a label of its own, which only a copy of its sentence could teach."""
    words = ["calmamente", "atentamente", "somente", "lentamente", "diariamente", "totalmente"]
    rows = [f"Veio {word}{end}\t{word}\tPAs" for word in words for end in (".", "!")]
    small.import_instances(write("twins.tsv", "text\tlemma\tlabel\n" + "\n".join(rows)))
    report = small.evaluate()
    assert (report["n"], report["accuracy"], report["baseline"]) == (12, 0, 1)


def test_evaluation_says_when_the_model_saw_the_sentences(small, corrections, command, tmp_path):
    before = small.evaluate(corrections)
    assert (before["accuracy"], before["seen"], before["note"]) == (0, 0, None)
    assert before["confusion"] == {"MT": {"MV": 10}, "PAh": {"MV": 10}}
    small.import_instances(corrections)
    small.train(activate=True)
    result = command("evaluate", corrections, "--plot", tmp_path / "m.svg", "--format", "json")
    assert (result.rows[0]["accuracy"], result.rows[0]["seen"]) == (1, 20)
    assert "trained on the sentences of 20" in result.stderr
    assert "PAh" in (tmp_path / "m.svg").read_text("utf-8")


def test_the_test_split_never_trains(small, write):
    rows = "\n".join("\t".join((*row, "test")) for row in CORRECTIONS)
    small.import_instances(write("test.tsv", "text\tlemma\tlabel\tsplit\n" + rows))
    small.train(activate=True)
    report = small.evaluate(held_out=True)
    assert (report["n"], report["accuracy"], report["seen"]) == (20, 0, 0)


def test_unknown_names_list_the_known(shipped):
    with pytest.raises(InputError, match="choose from default"):
        shipped.train(recipe="magic")
    with pytest.raises(InputError, match="choose from adverbs"):
        shipped.annotate("", task="verbs")


def test_a_model_that_is_no_encoder_is_refused(small, tmp_path):
    transformers = pytest.importorskip("transformers")
    vocabulary = {
        piece: number for number, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]"])
    }
    transformers.BertTokenizerFast(vocab=vocabulary).save_pretrained(tmp_path / "t5")
    config = transformers.T5Config(vocab_size=8, d_model=8, d_ff=8, num_layers=1, num_heads=1)
    transformers.T5Model(config).save_pretrained(tmp_path / "t5")
    with pytest.raises(InputError, match="not a text encoder"):
        small.train(recipe="encoder", encoder=str(tmp_path / "t5"))


def test_the_encoder_recipe_on_a_folder(small, corrections, tmp_path, capfd):
    transformers = pytest.importorskip("transformers")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "o", "normalmente", "lentamente"]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizerFast(vocab=vocabulary).save_pretrained(tmp_path / "tiny")
    sizes = {"hidden_size": 8, "num_hidden_layers": 3, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(pieces), intermediate_size=8, **sizes)
    transformers.BertModel(config).save_pretrained(tmp_path / "tiny")
    small.import_instances(corrections)
    steps = []
    record = small.train(
        recipe="encoder",
        encoder=str(tmp_path / "tiny"),
        activate=True,
        progress=lambda *step: steps.append(step),
    )
    assert [(step, done) for step, done, _ in steps[:2]] == [("Encoding", 0), ("Encoding", 32)]
    assert "Loading weights" not in capfd.readouterr().err
    assert transformers.logging.is_progress_bar_enabled()
    assert small.annotator().model.vector_weights.any()
    assert predicted(small, model=record.id) == [label for _, _, label in CORRECTIONS]

    config.num_hidden_layers += 1
    config.save_pretrained(shutil.copytree(tmp_path / "tiny", tmp_path / "short"))
    with pytest.raises(InputError, match="lacks the weights"):
        small.train(recipe="encoder", encoder=str(tmp_path / "short"))


@pytest.mark.parametrize(("name", "least"), [("ambiguous", 0.91), ("running", 0.93)])
def test_the_shipped_model_keeps_its_accuracy(shipped, shared, name, least):
    report = shipped.evaluate(shared / f"labelled/adverbs-{name}.tsv")
    assert report["accuracy"] >= least
    assert report["calibration_error"] < 0.03


@pytest.fixture
def in_our_split(small):
    """Instances that came with our labels, as real sentences of our test split do."""
    ours = [
        Instance(text, text.index(lemma), len(text) - 1, lemma, "MV", split="test")
        for text, lemma, _ in CORRECTIONS
    ]
    with small.database.writing() as connection:
        ids = add_instances(connection, "treebank", "adverbs", ours)
        add_shipped_labels(connection, "adverbs", ((key, "MV", NO_COMPONENTS) for key in ids))
    return ids


def test_a_users_label_in_our_test_split_trains_and_leaves_it(small, in_our_split, command):
    small.label(in_our_split[0], "PAh", "ana", adjudicate=True)
    assert "1 of your labels are on sentences of our test split" in command("train").stderr
    model = small.models("adverbs")[-1].id
    assert predicted(small, model=model)[0] == "PAh"
    report = small.evaluate(held_out=True, model=model)
    assert (report["n"], report["seen"]) == (19, 0) and "Left out" in report["note"]


def test_a_split_that_the_user_set_stays_reserved(small, in_our_split, write):
    (first, lemma, _), (second, _, _) = CORRECTIONS[:2]
    rows = f"id\ttext\tlemma\tlabel\tsplit\n\t{first}\t{lemma}\tPAh\ttest\n"
    rows += f"{in_our_split[1]}\t{second}\t{lemma}\tPAh\ttest\n"  # as we exported it, corrected
    small.import_instances(write("rows.tsv", rows))
    small.label(in_our_split[0], "MT", "ana", adjudicate=True)
    items = stored_items(small.database, small.task("adverbs"))
    assert (items.released, items.reserved) == (1, 1)
    assert {first, second} & {item.instance.text for item in items.training} == {second}
    assert {first, second} & {item.instance.text for item in items.held_out} == {first}


def test_training_names_the_labels_that_it_did_not_learn(small, write, command):
    rows = "text\tlemma\tlabel\nVeio lentamente.\tlentamente\tMT\nVeio lentamente!\tlentamente\tMQ"
    small.import_instances(write("rivals.tsv", rows))
    result = command("train", "--format", "json")
    (unlearned,) = result.rows[0]["metrics"]["unlearned"]
    assert f"instance {unlearned['id']}, lentamente: labelled M" in result.stderr
    assert "eio lentamente" in result.stderr and "eio lentamente" not in result.stdout


def test_listed_accuracies_are_on_the_same_instances(small, in_our_split, command):
    small.train(activate=True)
    before, _, after = command("models", "list", "--task", "adverbs", "--format", "json").rows
    for row in (before, after):
        assert (row["accuracy"], row["n"], row["scored_by"]) == (1, 20, "test split")
    assert (after["gain"], after["compared_with"]) == (0, before["id"])
    small.label(in_our_split[0], "PAh", "ana")
    small.train()
    rows = command("models", "list", "--task", "adverbs", "--format", "json").rows
    assert [row["n"] for row in rows] == [None, None, 19, 19]
    assert command("models", "show", before["id"], "--format", "json").rows[0]["n"] > 1000
