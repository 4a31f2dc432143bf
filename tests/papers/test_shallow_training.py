import gzip
from dataclasses import replace

import pytest

from lexmente.domain.errors import InputError
from lexmente.domain.progress import quietly
from lexmente.formats import conllu
from lexmente.papers import shallow_training as training
from lexmente.portuguese.pipeline import Pipeline
from lexmente.portuguese.tagger.fitting import NetworkSettings
from lexmente.portuguese.tagger.model import TaggerModel
from lexmente.workflows.tagging import tag_text

TEXT = "".join(
    f"{subject} {verb} {thing}.\n"
    for subject in ("O gato", "A menina", "Ela")
    for verb in ("viu", "gosta de", "nos deu")
    for thing in ("um livro", "as flores")
)


def test_a_remade_model_has_learned_its_treebank(tmp_path):
    sentences = tag_text(TEXT)
    treebank = "".join(conllu.format_sentence(sentence, "1") for sentence in sentences)
    for name in training.SOURCES:
        kinds = {"conllu": treebank, "txt": TEXT * 4, "tsv": "gato\tgato+N+M+SG\n"}
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress(kinds[name.split(".")[1]].encode()))
    small = NetworkSettings(
        width=24, distances=(1, 2), profile_width=8, dropout=0.1, rate=0.01, batch=4
    )
    plan = replace(
        training.SHIPPED_PLAN, teacher=small, student=small, teachers=2, teacher_passes=30
    )
    training.remake_tagger(tmp_path, tmp_path / "model", quietly, plan)
    pipeline = Pipeline(TaggerModel.load(tmp_path / "model"))
    assert pipeline.analyse([one.text for one in sentences]) == [one.words for one in sentences]


def test_missing_corpora_are_named(tmp_path):
    with pytest.raises(InputError, match=r"lacks corpora/treebanks/bosque-train"):
        training.remake_tagger(tmp_path, tmp_path / "model", quietly)
