"""Run the experiments of Mendes et al. (2016). Only the method is theirs, not the corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from lexmente.domain.errors import InputError
from lexmente.domain.instances import WRITTEN, Instance, sentence_key
from lexmente.domain.trees import Tree
from lexmente.domain.words import Word
from lexmente.formats.files import StrPath
from lexmente.learning.model import Floats
from lexmente.papers import svm_trials as trials
from lexmente.papers.feature_selection import Codes
from lexmente.papers.modality_features import paper_features
from lexmente.papers.run_rows import Row, figure_row, note_on, real_first
from lexmente.papers.shallow_scores import read_treebank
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
_TABLES = {"5": "precision", "recall": "recall", _F1_TABLE: "F1"}  # the paper has no recall table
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
        vectorizer = DictVectorizer(sparse=False)
        matrix = vectorizer.fit_transform(
            {k: n for name in sets for k, n in each[name].items()} for each in self.features
        )
        return matrix, vectorizer.feature_names_


def run_experiments(
    workspace: Workspace,
    path: StrPath | None = None,
    *,
    trees: Sequence[StrPath] = (),
    seed: int = 0,
    encoding: str = "utf-8",
) -> list[Row]:
    """Run on the labelled file at `path`, or else on the stored instances and store the runs.

    With `trees`, only the sentences of those CoNLL-U files are used. Otherwise all are parsed.
    """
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
    samples = _samples(instances, sizes, trees, seed)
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
        scores, made = _compare(as_in_paper, printed, seed)
        rows += [*_counts(as_in_paper, printed), *_score_rows(as_in_paper, scores, printed)]
        rows += [*_ranking(as_in_paper), *_curve(sample, seed)]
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
    seed: int,
) -> list[_Sample]:
    """Real sentences come before written ones, and none is drawn twice for a verb."""
    wanted = {instance.text for instance in instances}
    trees: dict[str, tuple[Sequence[Word], Tree]] = {
        one.text: (one.words, one.tree)
        for path in paths
        for one in read_treebank(path)
        if one.tree and one.text in wanted
    }
    drawn: defaultdict[str, dict[int, Instance]] = defaultdict(dict)
    for instance in real_first(instances, seed):
        own = drawn[instance.lemma]
        if len(own) < max(sizes[instance.lemma], _MOST_FOR_CURVE) and (
            not paths or instance.text in trees
        ):
            own.setdefault(sentence_key(instance.text), instance)
    if not paths:
        texts = list({i.text: None for own in drawn.values() for i in own.values()})
        trees.update(zip(texts, load_pipeline().parse(texts), strict=True))
    return [
        _Sample(
            verb, [*own.values()], [paper_features(*trees[i.text], i.start) for i in own.values()]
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


def _compare(sample: _Sample, printed: Printed, seed: int) -> tuple[dict[str, Floats], list[Run]]:
    """Each combination's scores on the same folds, and a run for each repeat of the folds."""
    names, labels = sample.labels()
    splits = list(trials.splits(labels, seed))
    title, scores, runs = f"Table {_F1_TABLE}: {sample.verb}", {}, []
    for column in (BASELINE, *COMBINATIONS):
        matrix = None if column == BASELINE else sample.matrix(column)[0]
        predicted, scores[column] = trials.run(matrix, labels, splits)
        how = "commonest value" if column == BASELINE else "linear SVM"
        published = printed.get((_F1_TABLE, sample.verb, column))
        for folds in np.split(np.arange(len(splits)), trials.REPEATS):
            predictions = [
                (sample.instances[row].id or 0, fold, sample.instances[row].label, names[label])
                for fold, at in enumerate(folds)
                for row, label in zip(splits[at][1], predicted[at], strict=True)
            ]
            f1 = fmean(scores[column][folds, 2])
            runs.append(Run(title, column, how, seed, published, predictions, f1))
    return scores, runs


def _score_rows(sample: _Sample, scores: Mapping[str, Floats], printed: Printed) -> Iterator[Row]:
    """Each combination's mean scores, tested against those of the bag of words."""
    for column in (BASELINE, *COMBINATIONS):
        for place, (table, measure) in enumerate(_TABLES.items()):
            ours, note = scores[column][:, place], measure
            if column not in (BASELINE, WORDS):
                note += _verdict(ours, scores[WORDS][:, place])
            cell = table, sample.verb, column
            yield figure_row(
                cell, float(ours.mean()), f"{note}; {note_on(sample.instances)}", printed.get(cell)
            )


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
            shortened = [(trains[:size], tested) for trains, tested in splits]
            _, scores = trials.run(matrix, labels, shortened)
            cell = "learning curve", sample.verb, f"{size} sentences"
            yield figure_row(cell, fmean(scores[:, 2]), "F1")
