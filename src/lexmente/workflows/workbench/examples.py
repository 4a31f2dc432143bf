"""Choose corpus sentences that a dictionary could quote, each with its citation."""

from collections import defaultdict
from itertools import chain, zip_longest
from typing import Any

import pandas as pd

from lexmente.portuguese.counted_words import words_of
from lexmente.portuguese.spelling import normalise
from lexmente.workflows.workbench.concordance import Line, Place, lines_at
from lexmente.workflows.workbench.selections import Scope

_BEST_LENGTH = 15  # words
_READ = 30  # sentences of each lemma and sense, the nearest to that length
_CITED_FIELDS = ("author", "title", "year")
_ENDINGS = tuple(".!?。！？")
_PLAIN_MARKS = frozenset(" ,.!?-，。！？、")


def best_examples(scope: Scope, uses: pd.DataFrame, most: int) -> dict[str, list[dict[str, Any]]]:
    """Up to `most` examples for each lemma of a `use_frame`, from its senses in turn."""
    ranked = uses.assign(gap=(uses["words"] - _BEST_LENGTH).abs()).sort_values("gap", kind="stable")
    ranked = ranked.drop_duplicates(["lemma", "copy"]).drop_duplicates("context")
    read = ranked.groupby(["lemma", "sense"]).head(_READ if most else 0)
    spans = read[["sentence", "start", "end", "instance"]].to_numpy(dtype=int).tolist()
    by_lemma: defaultdict[str, dict[str, list[Line]]] = defaultdict(dict)
    for lemma, sense in uses.value_counts(["lemma", "sense"]).index:  # the commonest sense first
        by_lemma[lemma][sense] = []
    sense_of = dict(zip(read["instance"], read["sense"], strict=True))
    for line in sorted(lines_at(scope, [Place(*span) for span in spans]), key=_faults):
        by_lemma[line.lemma or ""][sense_of[line.id]].append(line)
    return {
        lemma: [_cited(line) for line in chain(*zip_longest(*senses.values())) if line][:most]
        for lemma, senses in by_lemma.items()
    }


def _faults(line: Line) -> float:
    """A penalty, lowest for a whole, plain sentence with the word in full and a sure label."""
    text = " ".join(line.text.split())
    odd = sum(not letter.isalpha() and letter not in _PLAIN_MARKS for letter in text)
    capitals = sum(letter.isupper() for letter in text[1:])
    doubt = 0.5 if line.method == "disputed" else 1 - (line.confidence or 1)
    return (
        2 * (not text[0].isalpha() or text[0].islower())
        + 2 * (not text.endswith(_ENDINGS))
        + (normalise(line.form) != line.lemma)
        + min(odd / 2, 3)
        + min(capitals / 4, 3)
        + abs(len(words_of(text)) - _BEST_LENGTH) / 10
        + 4 * doubt
    )


def _cited(line: Line) -> dict[str, Any]:
    described = [line.metadata[field] for field in _CITED_FIELDS if field in line.metadata]
    place = f"{line.corpus}, {line.document}, character {line.offset + line.start}"
    return {
        "text": line.text,
        "start": line.start,
        "end": line.end,
        "label": line.label,
        "sense": line.sense,
        "citation": "; ".join(filter(None, [", ".join(described), place])),
        "id": line.id,
    }
