import shutil

import pytest

from lexmente.domain.errors import InputError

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
    (shipped_model,) = small.models("adverbs")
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
    assert len(small.models("adverbs")) == 2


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
