"""A tuning on a real network: a tiny BERT with random weights. These need PyTorch."""

import json
import shutil
from functools import partial

import numpy as np
import pytest

from lexmente.domain.errors import InputError
from lexmente.learning.encoder import Encoder, load_encoder
from lexmente.learning.encoder_files import FOLDER_VARIABLE
from lexmente.learning.model import Model
from lexmente.learning.tuning import DOWN, UP, Tuning
from lexmente.workflows.parallel import ordered_map

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

NAME, CHANGED = "someone/tiny", "encoder.layer.1.output.dense.weight"
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "fácil", "não", "pode", "vir"]
WORDS = [("pode vir", 0, 4), ("não pode", 4, 8)]


def save_tokenizer(folder, pieces=PIECES, lower=False):
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizerFast(vocab=vocabulary, do_lower_case=lower).save_pretrained(folder)


def add_to_weight(folder, name, change):
    network = transformers.BertModel.from_pretrained(shutil.copytree(folder, f"{folder}-read"))
    network.get_parameter(name).data += torch.as_tensor(change)
    network.save_pretrained(folder)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "tiny"
    save_tokenizer(folder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(PIECES), num_hidden_layers=3, **sizes)
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))
    return folder


@pytest.fixture
def tuning(folder):
    """As it comes back from a model's file."""
    normal = np.random.default_rng(0).normal
    changes = {CHANGED + UP: normal(0, 3, (8, 2)), CHANGED + DOWN: normal(0, 3, (2, 8))}
    tuning = Tuning.of(changes, Encoder(str(folder), depth=2).fingerprint())
    return Model.from_bytes(Model.blank(["a"], tuning=tuning).to_bytes()).tuning


def test_a_tuning_gives_the_vectors_of_the_changed_network(folder, tuning, tmp_path):
    changed = shutil.copytree(folder, tmp_path / "changed")
    add_to_weight(changed, CHANGED, tuning.arrays[CHANGED + UP] @ tuning.arrays[CHANGED + DOWN])
    tuned = load_encoder(NAME, tuning).vectors(WORDS)
    assert np.allclose(tuned, Encoder(str(changed), depth=2).vectors(WORDS), atol=1e-4)
    assert not np.allclose(tuned, Encoder(str(folder), depth=2).vectors(WORDS), atol=0.05)


def other_settings(folder):
    settings = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(settings | {"num_attention_heads": 2}))


@pytest.mark.parametrize(
    "spoil",
    [
        partial(add_to_weight, name="embeddings.word_embeddings.weight", change=1e-4),
        partial(save_tokenizer, pieces=[*PIECES[:-2], "vir", "pode"]),
        partial(save_tokenizer, lower=True),
        other_settings,
        lambda folder: (folder / "model.safetensors").write_bytes(b"cut short"),
    ],
    ids=["weights", "vocabulary", "case", "settings", "damaged"],
)
def test_any_other_encoder_is_refused(folder, tuning, spoil):
    spoil(folder)
    with pytest.raises(InputError, match=f"needs {NAME}"):
        load_encoder(NAME, tuning)


def test_workers_take_one_thread_each(tuning, request):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(2)
    expected = load_encoder(NAME, tuning).vectors(WORDS)
    work = partial(exec, WORK, {"name": NAME, "tuning": tuning, "words": WORDS, "right": expected})
    assert list(ordered_map(work, [{}, {}], jobs=2)) == [None, None]


# A worker that is started afresh cannot import a test's module, so it is sent source.
WORK = """
import numpy, torch
from lexmente.learning.encoder import load_encoder
assert numpy.allclose(load_encoder(name, tuning).vectors(words), right, atol=1e-4)
assert torch.get_num_threads() == 1
"""
