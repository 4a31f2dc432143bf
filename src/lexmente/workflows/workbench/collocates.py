"""The words that stand near a word or label more often than chance would have it."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, islice
from operator import attrgetter

import numpy as np
import pandas as pd

from lexmente.chinese import segmenting
from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.selections import Selection
from lexmente.learning import corpus_measures as measures
from lexmente.portuguese.counted_words import words_of
from lexmente.store.subcorpora import cleaned_sentences
from lexmente.workflows.workbench.concordance import places
from lexmente.workflows.workbench.selections import Scope, check_top
from lexmente.workflows.workspace import Workspace

ORDERS = ("log_dice", "log_likelihood", "mutual_information", "together")
Splitter = Callable[[str], list[str]]


def collocates(
    workspace: Workspace,
    selection: Selection,
    *,
    left: int = 3,
    right: int = 3,
    at_least: int = 3,
    sort: str = "log_dice",
    top: int | None = 50,
) -> pd.DataFrame:
    """Word forms within `left` and `right` words, in the sentence, `at_least` so many times.

    A word near two occurrences counts once. Chance is judged by all the selected text.
    """
    (sort,) = spelt_as_known("order", [sort], ORDERS)
    check_top(top)
    if min(left, right) < 0 or not left + right:
        raise InputError("the window is empty; give it a word or more on the left or right")
    scope = Scope(workspace, selection, counting=True)
    scope.require_countable()
    split = segmenting.words if scope.task.language == "zh" else words_of
    occurrences, before, after = _neighbour_counts(scope, split, left, right)
    near = before + after
    totals = _word_counts(scope, split) if near else near
    words = sorted(word for word, times in near.items() if times >= at_least)
    together = np.array([near[word] for word in words], dtype=float)
    # A word that an occurrence cuts, as se cuts diz-se, may be seen only in the window.
    total = np.maximum(together, [totals[word] for word in words])
    window, whole = np.float64(near.total()), max(totals.total(), near.total())
    sizes = np.full(len(words), window)
    table = pd.DataFrame(
        {
            "collocate": words,
            "together": together.astype(int),
            "left": [before[word] for word in words],
            "right": [after[word] for word in words],
            "total": total.astype(int),
            "log_dice": measures.log_dice(together, occurrences, total),
            "log_likelihood": measures.log_likelihood(
                together, sizes, total - together, whole - sizes
            ),
            "mutual_information": np.log2(together * whole / (window * total)),
        }
    )
    table = table.sort_values([sort, "collocate"], ascending=[False, True], ignore_index=True)
    table = table.head(top or len(table)).round(2)
    return table.assign(kind=scope.kind_of(), **scope.credits())


def _neighbour_counts(
    scope: Scope, split: Splitter, left: int, right: int
) -> tuple[int, Counter[str], Counter[str]]:
    occurrences, before, after = 0, Counter[str](), Counter[str]()
    for _, in_sentence in groupby(places(scope), attrgetter("sentence")):
        found = list(in_sentence)
        occurrences += len(found)
        text = found[0].text
        starts = [0, *(place.end for place in found)]
        ends = [*(place.start for place in found), len(text)]
        for number, (start, end) in enumerate(zip(starts, ends, strict=True)):
            between = split(text[start:end])
            taken = right if number else 0
            after.update(between[:taken])
            if number < len(found):
                before.update(between[max(taken, len(between) - left) :])
    return occurrences, before, after


def _word_counts(scope: Scope, split: Splitter) -> Counter[str]:
    """Counting what stands between spaces first leaves few pieces to split further."""
    pieces, counts = Counter[str](), Counter[str]()
    rows = cleaned_sentences(scope.part)
    while texts := [text for (text,) in islice(rows, 5000)]:
        pieces.update(" ".join(texts).split())
    for piece, times in pieces.items():
        for word in split(piece):
            counts[word] += times
    return counts
