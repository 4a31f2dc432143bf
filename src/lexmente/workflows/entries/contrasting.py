"""Set an entry's senses side by side, under the tests that tell them apart."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

from lexmente.workflows.entries.judgments import (
    Judgments,
    ParaphraseTest,
    Profile,
    defining_tests,
    tells_apart,
)
from lexmente.workflows.entries.paraphrasing import written_tests
from lexmente.workflows.workspace import Workspace

_NEAREST_CLASSES = 3


@dataclass(frozen=True, slots=True)
class Cell:
    """One sense under one test. Where there is no `sentence`, `declined` says why."""

    judgment: str | None
    basis: str | None
    sentence: str | None
    declined: str | None


@dataclass(frozen=True, slots=True)
class Row:
    """A test with a cell for each sense, and the word's classes or groups that it `defines`.

    For a word of one class, it may also set the word off from some of the nearest classes.
    """

    test: ParaphraseTest
    cells: tuple[Cell, ...]
    tells_apart: bool
    defines: tuple[str, ...]
    sets_off: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Likeness:
    """Two senses, numbered from 1, that share a class or that no test tells apart.

    `unsure` are the tests on which they differ only in that one is doubtful or not judged.
    """

    first: int
    second: int
    shared_class: str | None
    is_parted: bool
    unsure: tuple[str, ...]


class Contrast:
    """A word's tests, written out on each sense's example or on `sentence`, and sorted by use.

    `sufficient` are a few tests that part every two senses that can be parted, and `further` are
    the others that part some. A word of one class has `characteristic` tests, which define that
    class and set it off from the nearest, except from those that are `inseparable` from it.
    An unlisted word has one column, for the class that we guess.
    """

    def __init__(self, workspace: Workspace, word: str, sentence: str | None = None) -> None:
        self._judgments = workspace.remembered(Judgments, partial(Judgments, workspace.database))
        self._tests, self.labels = self._judgments.tests, self._judgments.labels
        write = partial(written_tests, workspace, word, sentence)
        entry = workspace.lookup(word)
        if entry and entry.lemma in workspace.index.by_lemma:
            self.lemma = entry.lemma
            self.columns = self._judgments.of_senses(workspace.database, entry)
            # Parsing is the slow part of an entry's page. A new judgment makes a new key.
            judged = tuple((*c.judgments.items(), *c.bases.values()) for c in self.columns)
            key = Contrast, entry.id, judged
            self._written = workspace.remembered(key, write) if sentence is None else write()
        else:
            self._written = write()  # it refuses whatever is no Portuguese adverb
            if guess := workspace.guess(word):
                self.lemma, self.columns = guess.form, [self._judgments.classes[guess.label]]
        self.is_listed = entry is not None
        self._classes = list(dict.fromkeys(column.label for column in self.columns))
        self._cells = self._cells_by_test()
        self._telling = [test for test in self._tests if tells_apart(test, self.columns)]

        sets_off = {} if self._classes[1:] else self._tests_against_nearest()
        self.inseparable = [label for label, test in sets_off.items() if test is None]
        self._defined = self._defining()
        rows = self._rows(sets_off)
        sufficient = self._sufficient()
        further = sorted(self._telling, key=self._cost)
        characteristic = [] if self._classes[1:] else [*self._defined, *sets_off.values()]
        self.every = list(rows.values())
        self.sufficient = [rows[test] for test in sufficient]
        self.further = [rows[test] for test in further if test not in sufficient]
        self.characteristic = [rows[test] for test in dict.fromkeys(characteristic) if test]

    def records(self) -> list[dict[str, Any]]:
        """One a sense and test, as programs get them."""
        return [
            {key: copy(value) for key, value in row.items()}
            | {"tells_apart": row["test"] in self._telling}
            for row in self._written
        ]

    @property
    def likenesses(self) -> list[Likeness]:
        found = []
        for (first, one), (second, other) in combinations(enumerate(self.columns, 1), 2):
            is_parted = any(one.differs(other, test) for test in self._telling)
            shared = one.label if one.label == other.label else None
            unsure = (t for t in self._tests if one.judgments.get(t) != other.judgments.get(t))
            if shared or not is_parted:
                found.append(
                    Likeness(first, second, shared, is_parted, () if is_parted else tuple(unsure))
                )
        return found

    def _cost(self, test: str, labels: Sequence[str] = ()) -> float:
        """A test is the less use for each sense on whose example it could not be written."""
        declined = sum(cell.sentence is None for cell in self._cells[test])
        return self._tests[test].cost(labels or self._classes) + declined

    def _cells_by_test(self) -> dict[str, tuple[Cell, ...]]:
        by_sense = {(row["sense"], row["test"]): row for row in self._written}
        by_test = {row["test"]: row for row in self._written}  # a user's sentence is written once

        def cell(column: Profile, test: str) -> Cell:
            written = by_sense.get((column.sense and column.sense.id, test), by_test[test])
            judged = column.judgments.get(test), column.bases.get(test)
            return Cell(*judged, written["sentence"], written["declined"])

        return {test: tuple(cell(column, test) for column in self.columns) for test in self._tests}

    def _rows(self, sets_off: dict[str, str | None]) -> dict[str, Row]:
        return {
            name: Row(
                test,
                self._cells[name],
                name in self._telling,
                tuple(self._defined.get(name, ())),
                tuple(label for label, parting in sets_off.items() if parting == name),
            )
            for name, test in self._tests.items()
        }

    def _defining(self) -> dict[str, list[str]]:
        """The word's classes by the tests that define them, and a single class's group too."""
        defined: dict[str, list[str]] = {}
        for label in self._classes:
            for row in defining_tests(label):
                defined.setdefault(row["test"], []).append(label)
        if not self._classes[1:]:
            group = self._judgments.widest_group(self._classes[0])
            for row in defining_tests(group):
                if any(c.judgments.get(row["test"]) == row["judgment"] for c in self.columns):
                    defined.setdefault(row["test"], []).append(group)
        return defined

    def _sufficient(self) -> list[str]:
        """A defining test for each sense, then whichever tests part the most pairs still left."""
        chosen: list[str] = []
        for place, column in enumerate(self.columns):
            others = [other for other in self.columns if other.label != column.label]
            defining = (row["test"] for row in defining_tests(column.label))
            own = (test for test in defining if self._cells[test][place].sentence)
            chosen += [t for t in own if any(column.differs(other, t) for other in others)][:1]
        pairs = list(combinations(self.columns, 2))
        while True:
            pairs = [pair for pair in pairs if not any(tells_apart(test, pair) for test in chosen)]
            parted = {t: sum(tells_apart(t, pair) for pair in pairs) for t in self._telling}
            if not any(parted.values()):
                return list(dict.fromkeys(chosen))
            chosen.append(max(parted, key=lambda test: parted[test] / self._cost(test)))

    def _tests_against_nearest(self) -> dict[str, str | None]:
        """The classes most like the word's only one, each with the best test against it."""
        others = [c for c in self._judgments.classes.values() if c.label not in self._classes]
        return {
            other.label: min(
                self._tests_against(other),
                key=partial(self._cost, labels=[other.label]),
                default=None,
            )
            for other in sorted(others, key=self._distance)[:_NEAREST_CLASSES]
        }

    def _distance(self, other: Profile) -> tuple[bool, int]:
        """Classes on the same side of P and M are the nearer, and then those that differ less."""
        group_of = self._judgments.widest_group
        return group_of(other.label) != group_of(self._classes[0]), len(self._tests_against(other))

    def _tests_against(self, other: Profile) -> list[str]:
        return [t for t in self._tests if all(column.differs(other, t) for column in self.columns)]
