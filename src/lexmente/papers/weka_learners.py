"""scikit-learn's nearest equivalents of nine Weka learners, for tables of integer codes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from lexmente.papers.feature_selection import Codes, select_features

_BINS = (1, 2, 3, 5)  # upper ends, for a number treated as a category


@dataclass(frozen=True, slots=True)
class FeatureTable:
    """Rows of category codes; the columns in `numeric` hold counts instead."""

    codes: Codes
    numeric: tuple[int, ...]

    def binned(self) -> Codes:
        codes = self.codes.copy()
        for column in self.numeric:
            codes[:, column] = np.digitize(codes[:, column], _BINS, right=True)
        return codes

    def spread(self, columns: list[int], *, binned: bool) -> Any:
        """One column for each category of each chosen feature; a number is scaled to 0..1."""
        codes = self.binned() if binned else self.codes
        return np.hstack(
            [
                codes[:, [c]] / max(codes[:, c].max(), 1)
                if c in self.numeric and not binned
                else codes[:, [c]] == np.arange(codes[:, c].max() + 1)
                for c in columns
            ]
        ).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Equivalent:
    """A stand-in for a Weka learner, and how the table is prepared for it."""

    description: str
    make: Callable[[int], Any]  # from the number of categories
    takes_codes: bool = False
    binned: bool = False
    selects: bool = False


def _tree(categories: int) -> Any:
    return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=0)


LEARNERS = {
    "NB": Equivalent("CategoricalNB", lambda n: CategoricalNB(min_categories=n), takes_codes=True),
    "BN": Equivalent(
        "CategoricalNB, alpha 0.5, binned (BayesNet's default network)",
        lambda n: CategoricalNB(alpha=0.5, min_categories=n),
        takes_codes=True,
        binned=True,
    ),
    "J48": Equivalent("DecisionTreeClassifier, entropy", _tree),
    "LT": Equivalent(
        "AdaBoostClassifier, 10 rounds of depth 2",
        lambda n: AdaBoostClassifier(
            DecisionTreeClassifier(max_depth=2), n_estimators=10, random_state=0
        ),
    ),
    "KStar": Equivalent(
        "KNeighborsClassifier, 5 neighbours by distance",
        lambda n: KNeighborsClassifier(5, weights="distance"),
    ),
    "IBk": Equivalent("KNeighborsClassifier, 1 neighbour", lambda n: KNeighborsClassifier(1)),
    "ASC": Equivalent("feature selection, then DecisionTreeClassifier", _tree, selects=True),
    "FC": Equivalent("binning, then DecisionTreeClassifier", _tree, binned=True),
    "SMO": Equivalent("SVC, linear", lambda n: SVC(kernel="linear")),
}


def predict(
    name: str, table: FeatureTable, labels: Codes, trains: Any, tested: Any, select: bool
) -> list[int]:
    """Train on the rows numbered in `trains`, and label those in `tested`.

    With `select`, features are first selected on the training rows alone.
    """
    learner, known = LEARNERS[name], labels[trains]
    if len(set(known.tolist())) == 1:
        return [known[0]] * len(tested)
    columns = list(range(table.codes.shape[1]))
    if select or learner.selects:
        columns = select_features(table.binned()[trains], known)
    if learner.takes_codes:
        rows = (table.binned() if learner.binned else table.codes)[:, columns]
    else:
        rows = table.spread(columns, binned=learner.binned)
    fitted = learner.make(rows.max(axis=0).astype(int) + 1).fit(rows[trains], known)
    return list(fitted.predict(rows[tested]))
