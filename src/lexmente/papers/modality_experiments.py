"""Run the experiments of Mendes et al. (2016). Only the method is theirs, not the corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

import numpy as np

from lexmente.domain.errors import InputError
from lexmente.domain.instances import WRITTEN, Instance, sentence_key
from lexmente.formats.files import StrPath
from lexmente.learning.model import Floats
from lexmente.papers import svm_trials as trials
from lexmente.papers.feature_selection import Codes
from lexmente.papers.modality_features import Tree, paper_features
from lexmente.papers.run_rows import Row, figure_row, note_on, real_first
from lexmente.papers.trees import installed_parser, parse_trees, read_trees
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.store.instances import labelled_instances
from lexmente.store.printed import Cell, figures_of
from lexmente.store.runs import Run, replace_runs
from lexmente.workflows.labelling.labelled_files import read_labelled
from lexmente.workflows.workspace import Workspace

PAPER = "modality"
BASELINE, WORDS, ALL = "baseline", "bag of words", "all"
_SETS = ("trigger", "path", "context")  # of attributes
COMBINATIONS = (WORDS, *_SETS, *map("+".join, combinations(_SETS, 2)), ALL)
_F1_TABLE = "6"
_TABLES = {"5": "precision", "recall": "recall", _F1_TABLE: "F1"}  # it prints none for recall
_CURVE = (10, 20, 40, 80, 160)  # training sentences
_MOST_FOR_CURVE = 200
_RANKED = 10  # attributes listed by information gain

Printed = Mapping[Cell, float]


@dataclass(frozen=True, slots=True)
class _Sample:
    """Some instances of one verb, with the attributes of each, by set."""

    verb: str
    instances: Sequence[Instance]
    features: Sequence[Mapping[str, Counter[str]]]

    def first(self, size: int) -> "_Sample":
        return _Sample(self.verb, self.instances[:size], self.features[:size])

    def labels(self) -> tuple[list[str], Codes]:
        names, codes = np.unique([i.label for i in self.instances], return_inverse=True)
        return names.tolist(), codes

    def matrix(self, combination: str) -> tuple[Floats, list[str]]:
        """The counts of the attributes in some sets, and the name of each column."""
        sets = _SETS if combination == ALL else combination.split("+")
        return trials.count_matrix(
            [
                {k: n for name in sets for k, n in each.get(name, {}).items()}
                for each in self.features
            ]
        )


def run_experiments(
    workspace: Workspace,
    path: StrPath | None = None,
    *,
    trees: Sequence[StrPath] = (),
    parser: str | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
) -> list[Row]:
    """On the labelled file at `path`, or else on the stored instances, whose runs are then stored.

    With `trees`, only the sentences of those CoNLL-U files are used. Otherwise spaCy's `parser`
    makes the trees, by default the usual one if it is installed; with none, there are no paths.
    """
    if trees and parser:
        raise InputError("--trees and --parser exclude each other; give one")
    printed = figures_of(workspace.database, PAPER)
    sizes: Counter[str] = Counter()
    for (table, verb, _), count in printed.items():
        sizes[verb] += int(count) * (table == "3")
    if path is None:
        instances = labelled_instances(workspace.database, "modality")
    else:
        labelled = read_labelled(workspace.task("modality"), path, encoding)
        instances = [row.instance for row in labelled]
    instances = [i for i in instances if ("3", i.lemma, i.label) in printed]
    samples = _samples(instances, sizes, trees, parser, seed)
    if not samples:
        raise InputError(
            f"no verb has {trials.FOLDS} instances of the paper's values"
            + " in the sentences of --trees" * bool(trees)
            + "; import more, or attach ours by adding the public corpora"
        )
    rows: list[Row] = []
    runs: list[Run] = []
    scored: list[Instance] = []
    for sample in samples:
        as_in_paper = sample.first(sizes[sample.verb])
        rows += _counts(as_in_paper, printed)
        scores, made = _compare(as_in_paper, printed, seed)
        rows += [*scores, *_ranking(as_in_paper), *_curve(sample, seed)]
        runs += made
        scored += as_in_paper.instances
    if path is None:
        replace_runs(workspace.database, PAPER, runs)
    order = ("3", *_TABLES, "information gain", "learning curve")
    return sorted(
        [*rows, *_means(rows, note_on(scored))], key=lambda row: order.index(row["table"])
    )


def _samples(
    instances: list[Instance],
    sizes: Mapping[str, int],
    paths: Sequence[StrPath],
    parser: str | None,
    seed: int,
) -> list[_Sample]:
    """Real sentences come before written ones, and none is drawn twice for a verb."""
    trees = read_trees(paths, {instance.text for instance in instances})
    drawn: defaultdict[str, dict[int, Instance]] = defaultdict(dict)
    for instance in real_first(instances, seed):
        own = drawn[instance.lemma]
        if len(own) < max(sizes[instance.lemma], _MOST_FOR_CURVE) and (
            not paths or instance.text in trees
        ):
            own.setdefault(sentence_key(instance.text), instance)
    if not paths:
        texts = list({i.text: None for own in drawn.values() for i in own.values()})
        if parser := parser or installed_parser():
            trees = parse_trees(parser, texts)
        else:
            trees = dict(zip(texts, map(Tree, load_pipeline().analyse(texts)), strict=True))
    return [
        _Sample(
            verb, [*own.values()], [paper_features(trees[i.text], i.start) for i in own.values()]
        )
        for verb, own in sorted(drawn.items())
        if len(own) >= trials.FOLDS
    ]


def _counts(sample: _Sample, printed: Printed) -> Iterator[Row]:
    for (table, verb, label), count in printed.items():
        if (table, verb) == ("3", sample.verb):
            ours = [instance for instance in sample.instances if instance.label == label]
            written = sum(instance.corpus == WRITTEN for instance in ours)
            note = f"sentences, {written} of them model-written"
            yield figure_row((table, verb, label), len(ours), note, int(count))


def _compare(sample: _Sample, printed: Printed, seed: int) -> tuple[list[Row], list[Run]]:
    """Each combination's scores, tested against the bag of words on the same folds."""
    labels, verb = sample.labels()[1], sample.verb
    splits = list(trials.splits(labels, seed))
    scores: dict[str, Floats] = {}
    rows: list[Row] = []
    runs: list[Run] = []
    for column in (BASELINE, *COMBINATIONS):
        if "path" in sample.features[0] or not ("path" in column or column == ALL):
            matrix = None if column == BASELINE else sample.matrix(column)[0]
            folds = [(split[1], trials.predict(matrix, labels, split)) for split in splits]
            scores[column] = np.array([trials.weighted_scores(labels[t], p) for t, p in folds])
            published = printed.get((_F1_TABLE, verb, column))
            runs += _runs(sample, column, folds, published, seed)
        for place, (table, measure) in enumerate(_TABLES.items()):
            score, note = None, "needs trees: give --trees, or install spaCy and its parser"
            if column in scores:
                ours, note = scores[column][:, place], measure
                if column not in (BASELINE, WORDS):
                    note += _verdict(ours, scores[WORDS][:, place])
                score, note = float(ours.mean()), f"{note}; {note_on(sample.instances)}"
            cell = table, verb, column
            rows.append(figure_row(cell, score, note, printed.get(cell)))
    return rows, runs


def _verdict(ours: Floats, words: Floats) -> str:
    chance = trials.paired_p(ours, words)
    verdict = "better than" if ours.mean() > words.mean() else "worse than"
    verdict = verdict if chance < 0.05 else "not significantly different from"
    return f"; {verdict} {WORDS}, p={chance:.3f}"


def _means(rows: Sequence[Row], sentences: str) -> Iterator[Row]:
    """Each column's mean over the verbs that were run, ours and the paper's."""
    for (table, measure), column in product(_TABLES.items(), (BASELINE, *COMBINATIONS)):
        own = [row for row in rows if (row["table"], row["column"]) == (table, column)]
        means = {
            key: None if own[0][key] is None else round(fmean(row[key] for row in own), 3)
            for key in ("printed", "computed")
        }
        note = f"{measure}; over {len(own)} of the verbs; {sentences}"
        yield figure_row((table, "mean", column), None, note) | means


def _runs(
    sample: _Sample,
    column: str,
    folds: list[tuple[Codes, Codes]],
    published: float | None,
    seed: int,
) -> Iterator[Run]:
    """A run for each repeat of the folds, with its F1 beside the paper's."""
    names, labels = sample.labels()
    experiment = f"Table {_F1_TABLE}: {sample.verb}"
    how = "commonest value" if column == BASELINE else "linear SVM"
    for repeat in range(trials.REPEATS):
        own = folds[repeat * trials.FOLDS :][: trials.FOLDS]
        predictions = [
            (sample.instances[row].id or 0, fold, sample.instances[row].label, names[label])
            for fold, pair in enumerate(own)
            for row, label in zip(*pair, strict=True)
        ]
        f1 = fmean(trials.weighted_scores(labels[rows], predicted)[2] for rows, predicted in own)
        yield Run(experiment, column, how, seed, published, predictions, f1)


def _ranking(sample: _Sample) -> list[Row]:
    matrix, names = sample.matrix(ALL)
    gains = zip(trials.information_gains(matrix, sample.labels()[1]), names, strict=True)
    best = sorted(gains, key=lambda pair: (-round(pair[0], 9), pair[1]))[:_RANKED]
    return [
        figure_row(("information gain", sample.verb, name), gain, "bits") for gain, name in best
    ]


def _curve(sample: _Sample, seed: int) -> Iterator[Row]:
    """F1 on the same folds, as more of each one's training sentences are used."""
    labels, matrix = sample.labels()[1], sample.matrix(ALL)[0]
    splits = list(trials.splits(labels, seed))
    for size in _CURVE:
        if size <= min(len(trains) for trains, _ in splits):
            f1 = [
                trials.weighted_scores(
                    labels[tested], trials.predict(matrix, labels, (trains[:size], tested))
                )[2]
                for trains, tested in splits
            ]
            yield figure_row(("learning curve", sample.verb, f"{size} sentences"), fmean(f1), "F1")
