"""Split data into folds for cross-validation."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, TypeVar

from numpy.random import Generator

Unit = TypeVar("Unit")


def split_folds(
    units: Iterable[Unit],
    folds: int,
    chance: Random | Generator,
    label_of: Callable[[Unit], Any] | None = None,
) -> Iterator[tuple[list[Unit], list[Unit]]]:
    """For each fold, the units that train and those that are tested.

    With `label_of`, the folds are stratified. scikit-learn's splitters refuse samples as small
    as a user's first, where there may be fewer units of every label than folds.
    """
    dealt = list(units)
    chance.shuffle(dealt)
    if label_of:
        dealt.sort(key=label_of)
    for fold in range(min(folds, len(dealt))):
        yield [unit for at, unit in enumerate(dealt) if at % folds != fold], dealt[fold::folds]
