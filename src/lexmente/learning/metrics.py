"""Score predictions against labels."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexmente.domain.grouping import grouped

_CALIBRATION_BINS = 10
_Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Outcome:
    """A prediction for one use of `word`. `also` is a second label that counts as right.

    `sense` is the one that the labeller named, if any. It `is_twin` if the word has another sense
    with the same label.
    """

    word: str
    label: str
    predicted: str
    confidence: float
    also: str | None = None
    sense: str | None = None
    predicted_sense: str | None = None
    is_twin: bool = False

    @property
    def right(self) -> bool:
        return self.predicted in (self.label, self.also)

    @property
    def right_sense(self) -> bool:
        """Whether the label is right, and so is the sense if one was named."""
        if self.predicted != self.label:  # a second label names no sense
            return self.right
        return self.sense in (None, self.predicted_sense)


class Score(NamedTuple):
    """Precision, recall and F1: of the `found` items, `right` are among the `labelled` ones."""

    right: int
    found: int
    labelled: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Score":
        """With one answer for each item, the three measures are all the accuracy."""
        counts = Counter(outcomes)
        return cls(counts[True], counts.total(), counts.total())

    @classmethod
    def between(cls, labelled: Set[Any], found: Set[Any]) -> "Score":
        return cls(len(labelled & found), len(found), len(labelled))

    @property
    def precision(self) -> float:
        return self.right / self.found if self.right else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.labelled if self.right else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.labelled) if self.right else 0.0


def label_scores(labels: Sequence[Any], predicted: Sequence[Any]) -> dict[Any, Score]:
    """The score of each label that occurs in `labels`, in sorted order."""
    given, found = Counter(labels), Counter(predicted)
    right = Counter(one for one, other in zip(labels, predicted, strict=True) if one == other)
    return {label: Score(right[label], found[label], given[label]) for label in sorted(given)}


def share(part: int, whole: int) -> float | None:
    """The proportion to four decimal places, or None if `whole` is zero."""
    return round(part / whole, 4) if whole else None


def accuracy(outcomes: Sequence[Outcome]) -> float:
    return sum(outcome.right for outcome in outcomes) / len(outcomes)


def wilson_interval(proportion: float, count: int) -> tuple[float, float]:
    """The 95% interval of a proportion."""
    spread = _Z_95**2 / count
    margin = _Z_95 * math.sqrt(proportion * (1 - proportion) / count + spread / (4 * count))
    middle = proportion + spread / 2
    return (middle - margin) / (1 + spread), (middle + margin) / (1 + spread)


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    """The expected gap between confidence and accuracy, over ten equal bins of confidence."""
    gaps: defaultdict[int, float] = defaultdict(float)
    for outcome in outcomes:
        place = min(int(outcome.confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)
        gaps[place] += outcome.confidence - outcome.right
    return sum(map(abs, gaps.values())) / len(outcomes)


def sense_scores(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """Accuracy by sense on `all` outcomes and on those that name `twins`; none without senses.

    `baseline` gives each word the one sense that is right most often among these.
    """
    if not any(outcome.sense or outcome.predicted_sense for outcome in outcomes):
        return []
    rows = []
    for name, some in (("all", outcomes), ("twins", [one for one in outcomes if one.is_twin])):
        if some:
            right = sum(outcome.right_sense for outcome in some) / len(some)
            by_word = grouped((outcome.word, outcome) for outcome in some)
            rows.append(
                {"instances": name, "n": len(some), "accuracy": round(right, 4)}
                | {"interval": [round(end, 4) for end in wilson_interval(right, len(some))]}
                | {"baseline": share(sum(map(_commonest_sense, by_word.values())), len(some))}
            )
    return rows


def _commonest_sense(uses: Sequence[Outcome]) -> int:
    """How many uses of a word one sense is right for. A label alone suits any of its senses."""
    counts = Counter((use.label, use.sense if use.is_twin else None) for use in uses)
    return max(n + (counts[label, None] if twin else 0) for (label, twin), n in counts.items())


def score(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Every figure of an evaluation. `baseline` gives each word its commonest label among these."""
    labels = [outcome.predicted if outcome.right else outcome.label for outcome in outcomes]
    predicted = [outcome.predicted for outcome in outcomes]
    confusion = grouped(sorted(zip(labels, predicted, strict=True)))
    by_word = grouped((outcome.word, outcome) for outcome in outcomes)
    commonest = {
        word: max(Counter(outcome.label for outcome in uses).values())
        for word, uses in by_word.items()
    }
    by_label = [
        {"label": label, "n": own.labelled, "precision": share(own.right, own.found)}
        | {"recall": round(own.recall, 4), "f1": round(own.f1, 4)}
        for label, own in label_scores(labels, predicted).items()
    ]
    return {
        "n": len(outcomes),
        "accuracy": round(accuracy(outcomes), 4),
        "interval": [round(end, 4) for end in wilson_interval(accuracy(outcomes), len(outcomes))],
        "macro_f1": round(sum(row["f1"] for row in by_label) / len(by_label), 4),
        "baseline": round(sum(commonest.values()) / len(outcomes), 4),
        "calibration_error": round(calibration_error(outcomes), 4),
        "senses": sense_scores(outcomes),
        "labels": by_label,
        "words": [
            {"word": word, "n": len(uses), "accuracy": round(accuracy(uses), 4)}
            | {"baseline": round(commonest[word] / len(uses), 4)}
            for word, uses in sorted(by_word.items(), key=lambda item: (-len(item[1]), item[0]))
        ],
        "confusion": {label: dict(Counter(row)) for label, row in confusion.items()},
    }
