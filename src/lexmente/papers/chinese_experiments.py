"""Run the experiments of Zan et al. (2010). Only the method is theirs, not the usages."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import mean, mode
from typing import NamedTuple

from lexmente.domain.instances import NONE, WRITTEN, Instance, sentence_key
from lexmente.formats.charts import draw_lines
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.learning.fitting import Example
from lexmente.learning.folds import split_folds
from lexmente.learning.model import Question
from lexmente.papers.run_rows import Row, figure_row, note_on
from lexmente.store.runs import Prediction, Run
from lexmente.tasks.base import Candidate
from lexmente.tasks.chinese.context import TextAround
from lexmente.tasks.chinese.methods import LEARNERS, fit_by_word
from lexmente.tasks.chinese.task import ChineseTask
from lexmente.tasks.chinese.templates import DESCRIPTIONS, SCOPE, TEMPLATES, Describe, window

FOLDS = 4
WINDOWS = range(2, 8)
AVERAGE = "average"
BASELINE = "commonest"
_FEWEST_REAL = 40  # uses of a word; with fewer, the written ones join them
_NOT_IN_SWEEPS = "先后"  # the paper's figures average the other six
_SWEEPS = [*((name, t) for name in ("crf", "maxent") for t in TEMPLATES), ("svm", "T1")]
_IMPLEMENTATIONS = {
    BASELINE: "the commonest usage of the training folds",
    "rules": "the usage dictionary's rules",
    "crf": "CRFsuite, T1, window 2",
    "maxent": "maximum entropy, T1, window 2",
    "svm": "linear SVM on mutual information, window 2",
    "combined": "maximum entropy, T3, window 2, and the rule that holds",
}


class _Use(NamedTuple):
    instance: Instance
    candidate: Candidate
    context: TextAround
    fold: int


class ChineseExperiments:
    """Cross-validates the paper's learners on each of its adverbs in turn."""

    def __init__(self, task: ChineseTask, instances: Sequence[Instance], seed: int) -> None:
        self._labels, self._seed = (*task.labels, NONE), seed
        rows = read_tsv(data_path("lexicon", task.name, "printed.tsv"))
        self._printed = {row["word"]: row for row in rows}
        entries = {entry.lemma: entry for entry in task.entries}
        self._uses = {
            word: _uses(word, entries[word].labels, instances, seed)
            for word in self._printed
            if word != AVERAGE
        }

    def table(self) -> tuple[list[Row], list[Run]]:
        """Table 2, with a baseline and the combination, and the run behind each figure."""
        rows, runs = [], []
        for name, how in _IMPLEMENTATIONS.items():
            scores = []
            for word, uses in self._uses.items():
                predictions = self._predict(name, DESCRIPTIONS.get(name), uses)
                printed = self._figure(word, name)
                runs.append(Run(f"Table 2: {word}", name, how, self._seed, printed, predictions))
                scores.append(runs[-1].accuracy)
                note = note_on(use.instance for use in uses)
                rows.append(figure_row(("2", word, name), scores[-1], note, printed))
            if printed := self._figure(AVERAGE, name):
                printed_rows = mean(self._figure(word, name) or 0 for word in self._uses)
                how += f"; the printed rows average {printed_rows:.3f}"
            rows.append(figure_row(("2", AVERAGE, name), mean(scores), how, printed))
        return rows, runs

    def sweeps(self) -> Iterator[Row]:
        """Each template and window, for each word and averaged as in the paper's figures."""
        for name, template in _SWEEPS:
            for size in WINDOWS:
                column, scores = _column(name, template, size), {}
                for word, uses in self._uses.items():
                    predictions = self._predict(name, partial(window, template, size), uses)
                    scores[word] = mean(label == answer for _, _, label, answer in predictions)
                    yield figure_row(("sweep", word, column), scores[word], None)
                del scores[_NOT_IN_SWEEPS]
                note = f"without {_NOT_IN_SWEEPS}"
                yield figure_row(("sweep", AVERAGE, column), mean(scores.values()), note)

    def _figure(self, word: str, name: str) -> float | None:
        return float(self._printed[word][name]) if name in self._printed[word] else None

    def _predict(self, name: str, describe: Describe | None, uses: list[_Use]) -> list[Prediction]:
        """Cross-validate one learner; without `describe`, the baseline."""
        examples = []
        for instance, candidate, context, _ in uses:
            features = {SCOPE: describe(candidate, context)} if describe else {}
            examples.append(Example(Question(features, candidate.labels), instance.label))
        predictions = []
        for fold in range(FOLDS):
            taught = [e for e, use in zip(examples, uses, strict=True) if use.fold != fold]
            held = [at for at, use in enumerate(uses) if use.fold == fold]
            if describe:
                model = fit_by_word(LEARNERS[name], self._labels, taught)
                answers = [pick[0] for pick in model.answer([examples[at].question for at in held])]
            else:
                answers = [mode(e.label for e in taught)] * len(held)
            predictions += [
                (uses[at].instance.id or 0, fold, examples[at].label, answer)
                for at, answer in zip(held, answers, strict=True)
            ]
        return predictions


def draw_figures(rows: Sequence[Row], folder: Path) -> None:
    """The paper's four figures, from the rows of the sweeps."""
    scores = {(row["row"], row["column"]): row["computed"] for row in rows}
    on_words = [sweep for sweep in _SWEEPS if sweep[1] == "T1"]
    figures = (
        ("Average of six adverbs, T1", AVERAGE, on_words),
        ("Average of six adverbs, T1 to T3", AVERAGE, [s for s in _SWEEPS if s[0] != "svm"]),
        ("jiu, T1", "就", on_words),
        ("bian, T1", "便", on_words),
    )
    for number, (title, word, sweeps) in enumerate(figures, start=1):
        series = {
            " ".join(sweep): [scores[word, _column(*sweep, size)] for size in WINDOWS]
            for sweep in sweeps
        }
        draw_lines(folder / f"figure-{number}.svg", WINDOWS, series, title, "window", "accuracy")


def _uses(
    word: str, labels: tuple[str, ...], instances: Sequence[Instance], seed: int
) -> list[_Use]:
    """The word's uses outside the test split. Those of one sentence share a fold."""
    reserved = {sentence_key(i.text) for i in instances if i.split == "test"}
    own = {(sentence_key(i.text), i.start): i for i in instances if i.label in labels}
    own = {place: i for place, i in own.items() if place[0] not in reserved}
    real = {place: i for place, i in own.items() if i.corpus != WRITTEN}
    chosen = real if len(real) >= _FEWEST_REAL else own
    splits = split_folds(sorted({key for key, _ in chosen}), FOLDS, random.Random(seed))
    folds = {key: fold for fold, (_, tested) in enumerate(splits) for key in tested}
    uses = []
    for (key, _), instance in chosen.items():
        candidate = Candidate(instance.start, instance.end, instance.end, word, "word", labels)
        uses.append(_Use(instance, candidate, TextAround.of(instance.text, candidate), folds[key]))
    return uses


def _column(name: str, template: str, size: int) -> str:
    return f"{name} {template} n={size}"
