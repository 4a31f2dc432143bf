"""Which accents a word typed without any would have had.

`training/train_accents.py` makes the two tables from corpora. Most such words are no word at all
(nao), and have one answer. For the others (e, esta), a logistic regression reads the neighbours.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from lexmente.formats.shipped import kinds_of_words, portuguese_table
from lexmente.portuguese.spelling import fold

TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\d+|\S")
ENDING_SIZES = (6, 5, 4, 3)
NOUN_OR_VERB = "*"  # names the weights that pairs such as dúvida and duvida share
_COPULA_BONUS = 1.0  # added to the log odds of é, in e necessario; twice in e necessario que
EDGE = "."  # stands for what lies beyond either end of the text


class Accents(NamedTuple):
    """Three tables that map letters without accents to the same with them.

    `sure` holds what is no word as typed, `doubtful` what is one, and `endings` serves the rest.
    """

    sure: Mapping[str, str]
    doubtful: Mapping[str, str]
    endings: Mapping[str, str]

    def by_ending(self, word: str) -> str | None:
        for size in ENDING_SIZES:
            if len(word) > size and (ending := self.endings.get(word[-size:])):
                return word[:-size] + ending
        return None


@cache
def load_accents() -> Accents:
    tables: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for row in portuguese_table("respelling/accents"):
        forms = row["forms"]
        tables[row["table"]].update(zip(fold(forms).split(), forms.split(), strict=True))
    return Accents(**tables)


def log_odds(word: str, before: Sequence[str], after: Sequence[str]) -> float:
    """The log odds that a doubtful word has its accent, between these folded tokens."""
    weights, own_bias = _weights(word), 0.0
    if NOUN_OR_VERB in weights:
        weights, own_bias = _weights(NOUN_OR_VERB), weights[NOUN_OR_VERB]
    if word == "e" and _is_before_predicate(before, after):
        own_bias += _COPULA_BONUS * (2 if "que" in after[:2] else 1)
    return own_bias + sum([weights.get(cue, 0.0) for cue in cues(before, after)])


def _is_before_predicate(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether a word such as necessario follows, other than as in é justo e necessário."""
    predicates, openers = _copula_cues("predicate"), _copula_cues("opens adjectives")
    return not predicates.isdisjoint(after[:1]) and openers.isdisjoint(before[-3:])


@cache
def _copula_cues(kind: str) -> frozenset[str]:
    cues = kinds_of_words("respelling/copula-cues")
    return frozenset(fold(form) for form in cues if cues[form] == kind)


def cues(before: Sequence[str], after: Sequence[str]) -> list[str]:
    """What the model sees of the tokens on each side, which are folded and in reading order."""
    second_last, last = (EDGE, EDGE, *before)[-2:]
    first, second, third = (*after, EDGE, EDGE, EDGE)[:3]
    return [
        "always",
        f"-1={last}",
        f"-2={second_last}",
        f"+1={first}",
        f"+2={second}",
        f"+3={third}",
        f"-2-1={second_last}_{last}",
        f"-1+1={last}_{first}",
        f"+1+2={first}_{second}",
        f"-1end={last[-2:]}",
        f"+1end={first[-3:]}",
        f"+1letter={first[-1:]}",
        f"+2end={second[-2:]}",
        f"+1+2letter={first}_{second[-1:]}",
        f"ends={last[-2:]}_{first[-2:]}",
    ]


@cache
def _weights(word: str) -> dict[str, float]:
    """The weight of each cue for one word. A row is parsed only when its word turns up."""
    fields = _weight_rows()[word].split()
    return dict(zip(fields[::2], map(float, fields[1::2]), strict=True))


@cache
def _weight_rows() -> dict[str, str]:
    return {row["word"]: row["weights"] for row in portuguese_table("respelling/accent-weights")}
