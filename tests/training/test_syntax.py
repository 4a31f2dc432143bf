"""The networks that PyTorch trains must give the same answers once they are exported."""

import gzip
import importlib
from dataclasses import replace
from pathlib import Path

import pytest

from lexmente.domain.words import Sentence
from lexmente.formats import conllu
from lexmente.portuguese.pipeline import Pipeline, load_pipeline

pytest.importorskip("torch")
pytest.importorskip("onnx")

TEXTS = [
    f"{subject} {verb} calmamente {thing}."
    for subject in ("O gato", "A menina do campo", "Ela")
    for verb in ("viu", "nos deu", "comprou")
    for thing in ("um livro", "as flores")
]


def test_remade_networks_have_learned_their_treebank(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    train = importlib.import_module("training.syntax.train")
    parsed = load_pipeline().parse(TEXTS)
    treebank = "".join(
        conllu.format_sentence(Sentence(text, words, ["_"] * len(words), tree=tree), "1")
        for text, (words, tree) in zip(TEXTS, parsed, strict=True)
    )
    for name in train.SOURCES:
        content = treebank if ".conllu" in name else "\n".join(TEXTS)
        content = "gato\tgato+N+M+SG\n" if "morphobr" in name else content
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress(content.encode()))
    (tmp_path / "labelled").mkdir()
    (tmp_path / "labelled/tweets.conllu").write_text(treebank, encoding="utf-8")
    small = replace(
        train.parsing.PLAN, width=48, memory=32, layers=2, steps=200, batch=100, rate=0.02
    )
    tagger = train.TaggerPlan(width=32, passes=40, batch=20, rate=0.02)
    train.Stages(tmp_path, tmp_path, tmp_path / "made", tagger, small).students()

    assert Pipeline(tmp_path / "made").parse(TEXTS) == parsed
