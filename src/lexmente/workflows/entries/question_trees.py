"""Choose the test to ask next, so that a class is reached with the least effort on average."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexmente.workflows.entries.judgments import ParaphraseTest, Profile


class _Split(NamedTuple):
    """The profiles that pass a test and that fail it, as sets of bits."""

    test: ParaphraseTest
    passing: int
    failing: int


class QuestionTree:
    """The cheapest decision tree over some profiles, found by trying every test at every node.

    Each open profile is taken as equally likely. One whose judgment is doubtful or missing stays
    open after either answer, and is taken to give each as often. So no answer ever rules out the
    profile that it was true of, and the order of the questions owes nothing to a model.
    """

    def __init__(self, profiles: Sequence[Profile], tests: Iterable[ParaphraseTest]) -> None:
        self._bits = {profile: 1 << place for place, profile in enumerate(profiles)}
        self._of_class = {
            label: self._set(profile for profile in profiles if profile.label == label)
            for label in {profile.label for profile in profiles}
        }
        self._splits = [
            _Split(test, self._judged(test.id, "yes"), self._judged(test.id, "no"))
            for test in tests
        ]
        self._solved: dict[int, tuple[float, ParaphraseTest | None]] = {}

    def next_test(self, profiles: Iterable[Profile]) -> ParaphraseTest | None:
        """None if these profiles are of one class, or if no test parts two of their classes."""
        return self._solve(self._set(profiles))[1]

    def _set(self, profiles: Iterable[Profile]) -> int:
        return sum(self._bits[profile] for profile in profiles)

    def _judged(self, test: str, judgment: str) -> int:
        return self._set(p for p in self._bits if p.judgments.get(test) == judgment)

    def _solve(self, left: int) -> tuple[float, ParaphraseTest | None]:
        """The mean cost of settling the profiles that are `left`, and the test to start with."""
        if left not in self._solved:
            classes = {label: bits for label, bits in self._of_class.items() if bits & left}
            options = []
            for test, passing, failing in self._splits:
                yes, no = left & passing, left & failing
                if yes and no and all((yes | no) & ~bits for bits in classes.values()):
                    chance = (1 + (yes.bit_count() - no.bit_count()) / left.bit_count()) / 2
                    after_yes, after_no = self._solve(left & ~no)[0], self._solve(left & ~yes)[0]
                    cost = test.cost(classes) + chance * after_yes + (1 - chance) * after_no
                    options.append((round(cost, 9), test))  # so that the earlier test wins a tie
            self._solved[left] = min(options, key=lambda option: option[0], default=(0.0, None))
        return self._solved[left]
