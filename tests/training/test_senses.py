"""A reader that PyTorch trains must give the same answers once it is exported."""

import importlib
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from lexmente.portuguese.reader import CLOSE, GLANCE, Reader
from lexmente.portuguese.windows import FIRST_WORD, Vocabulary, Words

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

LESSONS = [
    (f"{subject} {text}", label, head)
    for subject in ("O plano", "O motor novo", "Ele")
    for text, label, head in (
        ("funciona perfeitamente.", "MV", "funciona"),
        ("é perfeitamente normal.", "MQ", "normal"),
    )
]


@pytest.fixture
def training(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    importlib.import_module("training.senses.train")
    names = ("grammar", "lessons", "student", "vocabulary")
    return SimpleNamespace(**{n: importlib.import_module(f"training.senses.{n}") for n in names})


def known_words(training):
    words = Words(" ".join(text for text, _, _ in LESSONS))
    keys = np.unique(words.keys(words.starts, words.ends))
    profiles = np.random.default_rng(0).normal(size=(FIRST_WORD + len(keys), 8)).astype(np.float32)
    profiles[:FIRST_WORD] = 0
    vocabulary = Vocabulary(keys, FIRST_WORD + np.arange(len(keys)))
    return training.vocabulary.KnownWords(vocabulary, profiles, np.arange(len(profiles)))


def test_a_remade_reader_has_learned_its_labels_and_heads(shipped, training, tmp_path):
    task, student, words = shipped.task("adverbs"), training.student, known_words(training)
    uses = [
        replace(training.lessons.Use.of(task, text, *task.find(text), {}), label=label)
        for text, label, _ in LESSONS
    ]
    names, grammar = training.lessons.Names.of(uses), training.grammar.Grammar.of(uses)
    names.traits.append("kind=unlisted")
    plan = student.StudentPlan(
        reach=4, width=16, memory=8, layers=2, hidden=24, dropout=0, batch=16
    )
    course = student.Course(uses, names, words, grammar, plan.reach)
    torch.manual_seed(0)
    network = student.Student(plan, words, names, len(grammar.tags))
    student.train_student(network, course, torch.ones(len(uses)), steps=250, rate=3)
    trained = student.student_scores(network, course).numpy()
    exported = student.Shipped(network, course.lessons)
    student.save_reader(tmp_path, {GLANCE: exported, CLOSE: exported}, words, grammar)

    reader = Reader(tmp_path)
    read = reader.read([use.span for use in uses], [use.traits for use in uses])
    assert np.allclose([one.scores for one in read], trained / student._TEMPERATURE, atol=0.3)
    for (text, label, head), one in zip(LESSONS, read, strict=True):
        assert max(("MQ", "MV"), key=lambda name: one.scores[reader.columns[name]]) == label
        assert text[one.head_start : one.head_end] == head
