"""Train the shipped tagger: several slow networks label plain text, and a fast one learns from it.

Only the main treebank teaches our tags. A treebank with other conventions trains separate outputs
of the teachers, which share their other weights, and is then relabelled like any plain text.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexmente.domain.progress import Progress
from lexmente.domain.words import Sentence
from lexmente.portuguese.lemmas import learn_exceptions
from lexmente.portuguese.tagger.examples import Labels, Line, PieceTable
from lexmente.portuguese.tagger.features import profile_row, spelling_features
from lexmente.portuguese.tagger.fitting import Examples, Inputs, NetworkSettings, Trainer, softmax
from lexmente.portuguese.tagger.model import TaggerModel, feature_rows, numbered
from lexmente.portuguese.tagger.network import Floats, Ints
from lexmente.portuguese.tagger.profiles import choose_vocabulary, describe_words, word_counts


@dataclass(frozen=True)
class Corpora:
    treebank: Sequence[Sentence]  # follows our conventions
    other_treebank: Sequence[Sentence]
    texts: Sequence[Sequence[str]]  # the sentences of each corpus in today's spelling
    old_text: Sequence[str]
    classes: Mapping[str, set[str]]  # what a dictionary says that each form can be


@dataclass(frozen=True)
class Plan:
    teacher: NetworkSettings
    student: NetworkSettings
    teachers: int
    teacher_passes: int
    student_passes: int
    sentences_a_text: int  # how much of each plain text the teachers label
    student_features: int
    seed: int = 0


def train(corpora: Corpora, plan: Plan, progress: Progress) -> TaggerModel:
    step, stages = "Training the tagger", plan.teachers + 2
    progress(step, 0, stages)
    course, teachers = Course(corpora, plan), []
    for number in range(plan.teachers):
        teachers.append(course.train_teacher(seed=plan.seed + number))
        progress(step, len(teachers), stages)
    examples = course.label(teachers)
    progress(step, stages - 1, stages)
    model = course.train_student(examples)
    progress(step, stages, stages)
    return model


class Course:
    """The training material as numbers, and the steps that train the networks on it."""

    def __init__(self, corpora: Corpora, plan: Plan) -> None:
        self.plan = plan
        self._random = np.random.default_rng(plan.seed)
        chance = random.Random(plan.seed)
        self.table = table = PieceTable()
        self._gold = [table.labelled(sentence, ours=True) for sentence in corpora.treebank]
        others = [table.labelled(sentence, ours=False) for sentence in corpora.other_treebank]
        written = [*corpora.texts, corpora.old_text]
        texts = [[line for line in map(table.unlabelled, text) if line] for text in written]
        short = [sentence for text in written for sentence in text if len(sentence) < 200]
        substituted = list(table.substituted(short, chance))
        plain = [
            line
            for text in texts
            for line in chance.sample(text, min(len(text), plan.sentences_a_text))
        ]
        recent = _pieces(chain(self._gold, others, *texts[:-1]))
        everything = np.concatenate([recent, _pieces(texts[-1])])
        words = choose_vocabulary(table.pieces, recent, everything, corpora.classes)
        self.vocabulary = numbered(words)
        self._profiles = describe_words(self.vocabulary, table.pieces, everything, corpora.classes)
        self.labels = Labels(self._gold)
        parts = [self._gold, substituted, others, plain]
        self._examples = self.labels.examples(list(chain(*parts)))
        ends = np.cumsum([*map(len, parts)])
        groups = np.split(np.arange(ends[-1]), ends[:-1])
        self._ours, self._substituted, self._others, self._plain = groups

    def train_teacher(self, seed: int) -> Trainer:
        labelled = np.concatenate([self._ours, self._others])
        _, inputs = self._inputs(self._examples.select(labelled).pieces, most=100_000)
        teacher = Trainer(self.plan.teacher, inputs, seed)
        shares = [(self._ours, 1), (self._substituted, 0.3), (self._others, 0.4)]
        passes = [self._draw(shares) for _ in range(self.plan.teacher_passes)]
        teacher.fit(self._examples, passes)
        return teacher

    def label(self, teachers: Sequence[Trainer]) -> Examples:
        """The examples, with the teachers' mean opinion wherever there was no label of ours."""
        examples, penalty = self._examples, self.labels.penalty()
        tags = len(penalty)
        upos, feats = [], []
        for scores in zip(
            *(teacher.scores(examples.pieces, examples.lengths) for teacher in teachers),
            strict=True,
        ):
            upos.append(np.mean([softmax(one[:, :tags]) for one in scores], axis=0))
            bundles = np.mean(scores, axis=0)[:, tags:-tags]
            feats.append((bundles + penalty[upos[-1].argmax(axis=1)]).argmax(axis=1))
        opinions, bundle_numbers = np.concatenate(upos), np.concatenate(feats)
        weighed = _weigh_by_other_tags(opinions, examples.other)
        bundle_numbers[weighed.argmax(axis=1) != opinions.argmax(axis=1)] = -1
        known = examples.upos.sum(axis=1) > 0
        agreed = (examples.feats < 0) & (examples.upos.argmax(axis=1) == weighed.argmax(axis=1))
        return replace(
            examples,
            upos=np.where(known[:, None], examples.upos, weighed),
            feats=np.where(known & ~agreed, examples.feats, bundle_numbers),
            other=np.full_like(examples.other, -1),
        )

    def train_student(self, examples: Examples) -> TaggerModel:
        shares = [(self._ours, 1), (self._substituted, 1), (self._others, 1), (self._plain, 0.45)]
        # Text in capitals or all in small letters takes the labels of its original.
        for change, share in ((str.upper, 0.06), (str.lower, 0.02)):
            copies = examples.select(self._draw([(part, share) for part, _ in shares[:4]]))
            first = len(examples.lengths)
            examples += replace(copies, pieces=self.table.recased(copies.pieces, change))
            shares.append((np.arange(first, len(examples.lengths)), 0.4))
        passes = [self._draw(shares) for _ in range(self.plan.student_passes)]
        seen = examples.select(np.concatenate(passes[:3])).pieces
        features, inputs = self._inputs(seen, self.plan.student_features)
        student = Trainer(self.plan.student, inputs, self.plan.seed)
        student.fit(examples, passes)
        gold = (item for line in self._gold for item in line if item.lemma)
        rows = ((self.table.pieces[i.piece], i.upos, i.feats, i.lemma) for i in gold)
        spellings = feature_rows(list(map(spelling_features, self.vocabulary)), features)
        return TaggerModel(
            features=features,
            vocabulary=self.vocabulary,
            upos=self.labels.upos,
            feats=self.labels.feats,
            distances=self.plan.student.distances,
            lemmas=learn_exceptions(rows, self.vocabulary),
            provenance={"plan": asdict(self.plan)},
            arrays=_export(student)
            | {"spellings": spellings.astype(np.min_scalar_type(len(features)))},
        )

    def _draw(self, shares: Sequence[tuple[Ints, float]]) -> Ints:
        """A random share of each group of sentences."""
        return np.concatenate([part[self._random.random(len(part)) < n] for part, n in shares])

    def _inputs(self, seen: Ints, most: int) -> tuple[dict[str, int], Inputs]:
        pieces = self.table.pieces
        names, features = self.table.features(np.bincount(seen, minlength=len(pieces)), most)
        counts = word_counts(pieces, seen)
        uses = np.array([counts[piece.key] for piece in pieces], np.float32)
        hiding = ((uses < 300) * (0.05 + 2 / (3 + uses))).astype(np.float32)
        rows = np.array([profile_row(piece.key, self.vocabulary) for piece in pieces])
        return names, Inputs(features, hiding, rows, self._profiles, self.labels.penalty())


def _pieces(lines: Iterable[Line]) -> Ints:
    return np.fromiter((item.piece for line in lines for item in line), np.intp)


def _weigh_by_other_tags(opinions: Floats, other: Ints) -> Floats:
    """Multiply each of our tags' chances by how often it goes with the word's other tag."""
    tagged = other >= 0
    together = np.ones((opinions.shape[1],) * 2, np.float32)
    np.add.at(together, other[tagged], opinions[tagged])
    weighed = opinions.copy()
    weighed[tagged] *= np.sqrt(together / together.sum(axis=0))[other[tagged]]
    shares: Floats = weighed / weighed.sum(axis=1, keepdims=True)
    return shares


def _export(student: Trainer) -> dict[str, NDArray[Any]]:
    """The arrays of `TaggerModel`, with the two large tables rounded to bytes."""
    arrays: dict[str, NDArray[Any]] = dict(student.weights)
    profiles = student.inputs.profiles @ arrays.pop("profile_in")
    profile_scale = np.abs(profiles).max(axis=0) / 127
    scale = np.abs(student.table).max() / 127
    return arrays | {
        "profiles": np.round(profiles / profile_scale).astype(np.int8),
        "profile_out": arrays["profile_out"] * profile_scale[:, None],
        "table": np.round(student.table / scale).astype(np.int8),
        "scale": np.array(scale, np.float32),
        "output": arrays["output"][:, : -len(student.inputs.feats_penalty)].copy(),
        "feats_penalty": student.inputs.feats_penalty,
    }
