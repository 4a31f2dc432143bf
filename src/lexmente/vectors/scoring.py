"""Score vectors on analogies and rated pairs. As in gensim, letter case is ignored."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from lexmente.domain.errors import unknown_name
from lexmente.formats.word_tests import Analogies, RatedPairs
from lexmente.learning.metrics import share
from lexmente.vectors.recipes import RESTRICTION
from lexmente.vectors.space import Space

COUNTS = ("covered", "correct", "restricted_covered", "restricted_correct")
HALVES = ("odd", "even")
_SYNTACTIC = "gram"  # how such a section's name starts, since Mikolov et al. (2013)
_BATCH = 2048  # questions that share one table of cosines
_STEP = 32  # questions summed at a time


def half_of(analogies: Analogies, half: str | None) -> Analogies:
    """The odd or the even questions of each section; with no half, all."""
    if half is None:
        return analogies
    if half not in HALVES:
        raise unknown_name("half", half, HALVES)
    first = HALVES.index(half)
    return Analogies({name: asked[first::2] for name, asked in analogies.sections.items()})


def score_analogies(
    space: Space, analogies: Analogies, restriction: int = RESTRICTION
) -> list[dict[str, Any]]:
    """A row for each section, then `semantic`, `syntactic` and `total`.

    The `restricted_` columns know only the `restriction` commonest words, in question and answer.
    """
    rows = []
    sums: dict[str, Counter[str]] = {name: Counter() for name in ("semantic", "syntactic", "total")}
    for name, questions in analogies.sections.items():
        counts = Counter(count_answers(space, questions, restriction))
        counts["questions"] = len(questions)
        rows.append(_row(name, counts))
        for group in ("syntactic" if name.startswith(_SYNTACTIC) else "semantic", "total"):
            sums[group].update(counts)
    return rows + [_row(name, counts) for name, counts in sums.items()]


def count_answers(
    space: Space, questions: Sequence[Sequence[str]], restriction: int = RESTRICTION
) -> dict[str, int]:
    counts = (*answer(space, questions, None), *answer(space, questions, restriction))
    return dict(zip(COUNTS, counts, strict=True))


def answer(space: Space, questions: Sequence[Sequence[str]], limit: int | None) -> tuple[int, int]:
    """How many questions have all four words among the first `limit`, and how many are right."""
    limit = min(limit or len(space.words), len(space.words))
    found = ([space.find_caseless(word) for word in question] for question in questions)
    covered = np.array([q for q in found if all(row is not None and row < limit for row in q)])
    correct = 0
    for start in range(0, len(covered), _BATCH):
        batch = covered[start : start + _BATCH]
        for guess, expected in zip(_guesses(space, batch[:, :3], limit), batch[:, 3], strict=True):
            correct += guess >= 0 and space.words[guess].upper() == space.words[expected].upper()
    return len(covered), correct


def _guesses(space: Space, asked: np.ndarray, limit: int) -> list[int]:
    """For rows a, b and c, the other word nearest to b - a + c; -1 if there is none.

    That cosine is a sum of three, and questions share few words, so each word meets the
    vocabulary once instead of each question.
    """
    words, places = np.unique(asked, return_inverse=True)
    a, b, c = places.reshape(-1, 3).T
    cases = (space.caseless_rows[space.words[row].upper()] for row in words)
    owner, own_row = np.array([(n, row) for n, rows in enumerate(cases) for row in rows]).T
    best, guesses = np.full(len(asked), -np.inf, np.float32), np.full(len(asked), -1)
    offset = 0
    for added in space.cosines(words.tolist(), limit):
        taken = -added
        here = (own_row >= offset) & (own_row < offset + added.shape[1])
        for table in (added, taken):  # a question's own words are no answer
            table[owner[here], own_row[here] - offset] = -np.inf
        for start in range(0, len(asked), _STEP):
            part = slice(start, start + _STEP)
            sums = added[b[part]]
            sums += taken[a[part]]
            sums += added[c[part]]
            columns = sums.argmax(axis=1)
            highest = sums[np.arange(len(sums)), columns]
            np.copyto(guesses[part], columns + offset, where=highest > best[part])
            np.maximum(best[part], highest, out=best[part])
        offset += added.shape[1]
    return list(guesses.tolist())


def score_pairs(space: Space, rated: RatedPairs) -> dict[str, Any]:
    """How cosines correlate with the ratings, over the pairs whose words both have a vector."""
    from scipy.stats import pearsonr, spearmanr

    ratings, cosines = [], []
    for first, second, rating in rated.pairs:
        one, other = space.find_caseless(first), space.find_caseless(second)
        if one is not None and other is not None:
            ratings.append(rating)
            cosines.append(space.cosine(one, other))
    varied = len(set(ratings)) > 1 and len(set(cosines)) > 1
    row: dict[str, Any] = {"pairs": len(rated.pairs), "covered": len(ratings)}
    row["coverage"] = share(len(ratings), len(rated.pairs))
    for name, measure in (("spearman", spearmanr), ("pearson", pearsonr)):
        row[name] = round(float(measure(ratings, cosines).statistic), 4) if varied else None
    return row


def _row(section: str, counts: Counter[str]) -> dict[str, Any]:
    row: dict[str, Any] = {"section": section, "questions": counts["questions"]}
    for prefix in ("", "restricted_"):
        covered, correct = counts[f"{prefix}covered"], counts[f"{prefix}correct"]
        row |= {
            f"{prefix}covered": covered,
            f"{prefix}coverage": share(covered, counts["questions"]),
            f"{prefix}correct": correct,
            f"{prefix}accuracy": share(correct, covered),
        }
    return row
