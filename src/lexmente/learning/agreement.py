"""Agreement on labels and spans. A corrected figure is None where chance explains everything."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from lexmente.learning.metrics import Score


def cohen_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """The agreement of two annotators, given their pair of labels for each instance."""
    first, second = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    expected = sum(first[label] * second[label] for label in first) / len(pairs) ** 2
    return _corrected(sum(a == b for a, b in pairs) / len(pairs), expected)


def observed_agreement(units: Collection[Collection[str]]) -> float:
    """The mean share of agreeing pairs. A unit is the two or more labels of one instance."""
    return sum(_agreeing_share(unit) for unit in units) / len(units)


def fleiss_kappa(units: Collection[Collection[str]]) -> float | None:
    """Returns None if the units differ in their number of labels."""
    if len({len(unit) for unit in units}) > 1:
        return None
    counts = Counter(label for unit in units for label in unit)
    expected = sum(count**2 for count in counts.values()) / counts.total() ** 2
    return _corrected(observed_agreement(units), expected)


def krippendorff_alpha(units: Collection[Collection[str]]) -> float | None:
    pooled = [label for unit in units for label in unit]
    observed = sum(_agreeing_share(unit) * len(unit) for unit in units) / len(pooled)
    return _corrected(observed, _agreeing_share(pooled))


def overlap_f1(units: Iterable[Sequence[set[int]]]) -> float | None:
    """How far the spans of each unit overlap, pair by pair. A span is the set of its words."""
    scores = [Score.between(*pair) for unit in units for pair in combinations(unit, 2)]
    return Score(*map(sum, zip(*scores, strict=True))).f1 if any(map(any, scores)) else None


def _agreeing_share(labels: Iterable[str]) -> float:
    counts = Counter(labels)
    total = counts.total()
    return sum(count * (count - 1) for count in counts.values()) / (total * (total - 1))


def _corrected(observed: float, expected: float) -> float | None:
    return None if expected == 1 else (observed - expected) / (1 - expected)
