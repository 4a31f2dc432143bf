"""The accurate tier, with stand-ins for the hub and for the encoder."""

import shutil
import sys
import zlib
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import lexmente
from lexmente.cli import options
from lexmente.domain.errors import InputError, MissingExtraError, NotFoundError
from lexmente.formats.shipped import data_path
from lexmente.learning import encoder, encoder_files
from lexmente.learning.encoder_files import DOWNLOAD_VARIABLE, FOLDER_VARIABLE
from lexmente.learning.model import Model
from lexmente.store import registry
from lexmente.store.database import Database
from lexmente.workflows.shipped_data.loading import shipped_data

NAME = "FacebookAI/xlm-roberta-base"
TEXT = "O menino pode nadar até à ilha."
ACCURATE = ("--task", "modality", "--model", "accurate")


def accurate_model(task="modality"):
    return Model.from_bytes(data_path("lexicon", task, "accurate.npz").read_bytes())


class Hub:
    """Keeps each file that is asked for in a folder. The weights are just their fingerprint."""

    def __init__(self, folder):
        self.folder, self.downloads, self.encoded = folder, [], []
        self.weights = accurate_model().tuning.fingerprint

    def try_to_load_from_cache(self, name, file, revision):
        path = self.folder / name / file
        return str(path) if path.exists() else None

    def hf_hub_download(self, name, file, revision, force_download):
        path = self.folder / name / file
        if force_download or not path.exists():
            self.downloads.append(file)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self.weights)
        return str(path)

    def encoder(self, folder, depth=0):
        def vectors(words, progress):
            self.encoded += words
            seeds = (zlib.crc32(repr(word).encode()) for word in words)
            return np.array([np.random.default_rng(seed).normal(0, 0.3, 768) for seed in seeds])

        weights = (self.folder / folder / "model.safetensors").read_text()
        return SimpleNamespace(fingerprint=lambda: weights, tune=lambda _: None, vectors=vectors)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    hub = Hub(tmp_path / "hub")
    monkeypatch.setitem(sys.modules, "huggingface_hub", hub)
    monkeypatch.setattr(encoder_files, "cache_folder", lambda: hub.folder)
    monkeypatch.setattr(encoder_files, "find_spec", lambda name: name)
    monkeypatch.setattr(encoder, "Encoder", hub.encoder)
    for variable in (DOWNLOAD_VARIABLE, FOLDER_VARIABLE):
        monkeypatch.delenv(variable, raising=False)
    return hub


@pytest.fixture
def text(write):
    return write("text.txt", TEXT)


@pytest.fixture
def own_copy(hub, tmp_path):
    folder = tmp_path / "encoders" / "xlm-roberta-base"
    folder.mkdir(parents=True)
    for file in ("config.json", "model.safetensors"):
        (folder / file).write_text(hub.weights)
    return folder


@pytest.mark.parametrize("task", ["adverbs", "modality", "chinese"])
def test_each_shipped_task_has_both_tiers(command, task):
    default, accurate = command("models", "list", "--task", task, "--format", "json").rows
    assert (default["tier"], default["active"]) == ("default", True)
    assert (accurate["tier"], accurate["active"]) == ("accurate", False)
    assert default["accuracy"] and accurate["accuracy"]
    assert command("models", "show", "accurate", "--task", task, "--format", "json").rows == [
        accurate
    ]
    model = accurate_model(task)
    assert model.encoder in encoder_files.public_encoders()
    assert len(model.tuning.fingerprint) == 16


def test_a_users_task_has_no_accurate_model(own_task):
    with pytest.raises(NotFoundError, match="se has no accurate model"):
        own_task.annotate("Vendem-se casas.", task="se", model="accurate")
    with pytest.raises(NotFoundError, match="se has no accurate model"):
        own_task.fetch_encoder("se")


def test_without_consent_nothing_is_downloaded_or_done(hub, command, lexicon, text, tmp_path):
    for arguments in (
        ("annotate", text, *ACCURATE, "--jobs", 2, "-o", tmp_path / "hits.tsv"),
        ("evaluate", "--held-out", *ACCURATE),
        ("corpus", "add", "mine", text, *ACCURATE),
        ("models", "activate", "accurate", "--task", "modality"),
    ):
        result = command(*arguments, code=2, stdin="y\n")
        assert "lexmente models fetch --task modality" in result.stderr and not result.stdout
    with pytest.raises(InputError, match=r"fetch_encoder\('modality'\)"):
        lexicon.annotate_many([], task="modality", model="accurate")
    assert not (hub.downloads or lexicon.corpora() or (tmp_path / "hits.tsv").exists())
    assert registry.tier_of(lexicon.find_model(task="modality")) == "default"


def test_a_terminal_is_asked_once(hub, command, text, monkeypatch):
    monkeypatch.setattr(options, "_at_a_terminal", lambda: True)
    asked = command("annotate", text, *ACCURATE, stdin="n\n", code=2).stderr.split("[y/N]")[0]
    assert all(fact in asked for fact in (NAME, "1,125 MB", "MIT", str(hub.folder)))
    assert not hub.downloads
    assert command("annotate", text, *ACCURATE, stdin="y\n").stderr.count("[y/N]") == 1
    again = command("annotate", text, *ACCURATE, "--format", "json")
    assert (again.rows[0]["model"], again.stderr) == (accurate_model().about["id"], "")
    assert hub.downloads == encoder_files.public_encoders()[NAME].files


@pytest.mark.parametrize("way", ["command", "python", "option", "variable"])
def test_each_way_to_consent(hub, command, lexicon, text, monkeypatch, way):
    if way == "command":
        assert command("models", "fetch", "--task", "modality").stdout == f"{hub.folder / NAME}\n"
    elif way == "python":
        assert lexicon.fetch_encoder("modality") == hub.folder / NAME
    elif way == "variable":
        monkeypatch.setenv(DOWNLOAD_VARIABLE, "1")
    command("annotate", text, *ACCURATE, *["--download"] * (way == "option"))
    assert "model.safetensors" in hub.downloads


def test_a_stopped_download_does_not_count_as_there(hub, lexicon):
    hub.hf_hub_download(NAME, "config.json", "", False)
    with pytest.raises(InputError, match="not on this machine"):
        lexicon.annotator("modality", "accurate")


def test_a_failed_download_names_its_cause(hub, command, monkeypatch):
    def fail(*arguments, **settings):
        raise OSError("No space left on device")

    monkeypatch.setattr(hub, "hf_hub_download", fail)
    assert f"cannot download {NAME}: No space" in command("models", "fetch", code=2).stderr


def test_a_damaged_download_is_refused_until_fetched_again(hub, command):
    right, hub.weights = hub.weights, "damaged"
    assert "fetch --force" in command("models", "fetch", "--task", "modality", code=2).stderr
    hub.weights = right
    command("models", "fetch", "--task", "modality", "--force")


def test_a_folder_takes_the_place_of_a_download(hub, command, lexicon, text, own_copy, monkeypatch):
    command("annotate", text, *ACCURATE, "--encoder-folder", own_copy)
    command("annotate", text, *ACCURATE, code=2)  # the option lasts for one command
    monkeypatch.setenv(FOLDER_VARIABLE, str(own_copy.parent))
    assert lexicon.fetch_encoder("modality", force=True) == own_copy
    assert not hub.downloads


def test_a_wrong_folder_is_refused(hub, command, text, own_copy, tmp_path):
    (own_copy / "model.safetensors").write_text("another")
    for folder, cause in ((own_copy, "another encoder's"), (tmp_path, "has no config.json")):
        result = command("annotate", text, *ACCURATE, "--encoder-folder", folder, code=2)
        assert cause in result.stderr and NAME in result.stderr and not result.stdout


def test_the_missing_extra_is_named_before_any_question(hub, lexicon, monkeypatch):
    monkeypatch.setattr(encoder_files, "find_spec", lambda name: None)
    lexicon.consent = pytest.fail
    with pytest.raises(MissingExtraError, match=r"lexmente\[encoder\]"):
        lexicon.annotator("modality", "accurate")


def test_a_corpus_takes_a_tier_for_its_own_tasks(hub, lexicon, text, write):
    lexicon.fetch_encoder("modality")
    default, accurate = ({"modality": record.id} for record in lexicon.models("modality"))
    assert lexicon.add_corpus("mine", text, task="modality", model="accurate")["models"] == accurate
    assert lexicon.add_corpus("mine", write("more.txt", "Deve chover."))["models"] == accurate
    assert lexicon.relabel_corpus("mine", model="default")["models"] == default
    assert lexicon.relabel_corpus("mine", model="accurate")["models"] == accurate


def test_the_active_tier_outlives_a_release(hub, command, db, tmp_path):
    command("models", "activate", "accurate", "--task", "modality", "--download")
    release = shutil.copytree(
        data_path("lexicon"), tmp_path / "next", ignore=shutil.ignore_patterns("portuguese")
    )
    model = accurate_model()
    renamed = replace(model, about={**model.about, "id": "modality-00000000"})
    (release / "modality/accurate.npz").write_bytes(renamed.to_bytes())
    database = Database(db, shipped_data(release))
    assert registry.find_model(database, None, "modality").id == "modality-00000000"
    assert registry.tier_of(registry.find_model(database, None, "adverbs")) == "default"
    assert len(registry.list_models(database, "modality")) == 2


def test_the_encoder_recipe_goes_on_from_the_accurate_model(hub, lexicon, db, write):
    (hit,) = lexicon.annotate(TEXT, task="modality")
    label = min({"deontic_permission", "epistemic_possibility"} - {hit.label})
    rows = f"text\tlemma\tlabel\n{TEXT}\tpoder\t{label}\n"
    lexicon.import_instances(write("mine.tsv", rows), task="modality")
    record = lexicon.train("modality", recipe="encoder", activate=True)
    assert 0 < len(hub.encoded) < 300 < record.instances

    shutil.rmtree(hub.folder)  # a user's own model downloads it again, unasked
    annotator = lexmente.open(db).annotator("modality")
    assert annotator.model.tuning == accurate_model().tuning
    assert next(annotator.annotate_texts([TEXT]))[0].label == label
    assert hub.downloads.count("model.safetensors") == 2
