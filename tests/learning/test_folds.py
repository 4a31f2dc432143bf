from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from lexmente.learning.folds import split_folds


@given(st.text("abc", min_size=1, max_size=40), st.integers(2, 10), st.integers(0, 99))
def test_each_unit_is_tested_once_and_labels_are_spread_evenly(labels, folds, seed):
    units = list(range(len(labels)))
    splits = list(split_folds(units, folds, Random(seed), labels.__getitem__))
    assert sorted(unit for _, tested in splits for unit in tested) == units
    assert all(tested and sorted(trains + tested) == units for trains, tested in splits)
    counts = [Counter(labels[unit] for unit in tested) for _, tested in splits]
    for label in labels:
        assert max(own[label] for own in counts) - min(own[label] for own in counts) <= 1
