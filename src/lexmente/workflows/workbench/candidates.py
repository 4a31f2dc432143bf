"""Rank the words of the stored corpora by how much they deserve a dictionary entry."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import pandas as pd

from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.lexicon import Entry
from lexmente.lookup.unlisted import SUFFIX
from lexmente.portuguese.spelling import reform_key
from lexmente.workflows.workbench.examples import best_examples
from lexmente.workflows.workbench.frequencies import count, records, sentence_frame, use_frame
from lexmente.workflows.workbench.selections import Scope, Selection
from lexmente.workflows.workbench.slips import slips
from lexmente.workflows.workspace import Workspace

_MANNER_TEST = "manner"
_DISTANCES = {"yes": 0.0, "doubtful": 0.5, "no": 1.0}
_ATTESTED_SHARE, _ATTESTED_USES = 0.1, 3  # of a label, to pass for a sense of a word with no entry
_COUNTS = ("tokens", "per_million", "contexts", "documents")


@dataclass(frozen=True, slots=True)
class Word:
    """A lemma of the corpora. `figures` are its row of `stats`, and `labels` count its uses."""

    lemma: str
    entry: Entry | None
    figures: Mapping[str, Any]
    labels: Counter[str]

    @property
    def senses(self) -> int:
        if self.entry:
            return len(self.entry.senses)
        enough = max(_ATTESTED_USES, _ATTESTED_SHARE * self.labels.total())
        return max(1, sum(uses >= enough for uses in self.labels.values()))


Values = Sequence[float | None]


def _frequency(scope: Scope, words: Sequence[Word]) -> Values:
    """By contexts, not tokens, so that a formula counts once."""
    logs = [math.log1p(word.figures["contexts"]) for word in words]
    most = max(logs)
    return [log / most for log in logs]


def _dispersion(scope: Scope, words: Sequence[Word]) -> Values:
    return [word.figures["dispersion"] for word in words]


def _polysemy(scope: Scope, words: Sequence[Word]) -> Values:
    return [1 - 1 / word.senses for word in words]


def _distance(scope: Scope, words: Sequence[Word]) -> Values:
    """The share of uses that 'de modo Adj' cannot stand for; an undecided one counts half."""
    judged = dict(
        scope.rows(
            f"""SELECT sense_id, judgment FROM sense_judgments WHERE test_id = '{_MANNER_TEST}'
            UNION ALL
            SELECT label, judgment FROM class_judgments WHERE test_id = '{_MANNER_TEST}'"""
        )
    )

    def distance(word: Word) -> float:
        senses = [word.entry and word.entry.sense_with(label) for label in word.labels]
        keys = [s.id if s else label for s, label in zip(senses, word.labels, strict=True)]
        distances = [_DISTANCES[judged.get(key, "doubtful")] for key in keys]
        return fmean(distances, list(word.labels.values()))

    applies = _has_entries(scope)
    return [distance(word) if applies and " " not in word.lemma else None for word in words]


def _drift(scope: Scope, words: Sequence[Word]) -> Values:
    """How far the adverb's word vector lies from its adjective's, as a rank among adverbs."""
    drift = dict(scope.rows("SELECT entry_id, drift FROM entry_vectors"))
    return [drift.get(word.entry.id) if word.entry else None for word in words]


# Each gives every word a value from 0 to 1, or None where it has nothing to say.
SIGNALS: dict[str, Callable[[Scope, Sequence[Word]], Values]] = {
    "frequency": _frequency,
    "dispersion": _dispersion,
    "polysemy": _polysemy,
    "distance": _distance,
    "drift": _drift,
}


def candidates(
    lexicon: Workspace,
    selection: Selection,
    missing_from: Sequence[str] = (),
    *,
    unchecked: bool = False,
    top: int | None = 50,
    examples: int = 2,
) -> pd.DataFrame:
    """The best words that every dictionary of `missing_from` lacks. `score` is their mean signal.

    A shipped dictionary was checked only for some of our entries. The others come in with
    `unchecked`; words outside the lexicon always do, as `unchecked`. A likely typing error scores
    0, and `slip_for` says what was meant.
    """
    scope = Scope(lexicon, selection)
    if scope.word:
        raise InputError("candidates are ranked among all words; drop the word")
    status_of = _status_reader(scope, missing_from)
    text = sentence_frame(scope)
    uses = use_frame(lexicon, scope, text)
    labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for lemma, label in zip(uses["lemma"], uses["label"], strict=True):
        labels[lemma][label] += 1
    entries = lexicon.index.by_lemma if _has_entries(scope) else {}
    words = [
        Word(row["lemma"], entries.get(row["lemma"]), row, labels[row["lemma"]])
        for row in records(count(text, uses, "lemma"))
    ]
    signals = {name: signal(scope, words) for name, signal in SIGNALS.items() if words}
    unlisted = [word.lemma for word in words if entries and not word.entry]
    meant = slips(lexicon.index, scope.database, unlisted)
    rows: list[dict[str, Any]] = []
    for place, word in enumerate(words):
        status = status_of(word)
        if status == "present" or (status == "unchecked" and word.entry and not unchecked):
            continue
        values = {name: found[place] for name, found in signals.items()}
        score = 0.0 if word.lemma in meant else fmean(v for v in values.values() if v is not None)
        rows.append(
            {"lemma": word.lemma, "score": round(score, 3), "status": status}
            | {
                "in_lexicon": bool(word.entry) if entries else None,
                "slip_for": meant.get(word.lemma),
            }
            | {"labels": dict(word.labels.most_common()), "senses": word.senses}
            | {name: word.figures[name] for name in _COUNTS}
            | {name: value and round(value, 2) for name, value in values.items()}
        )
    rows = sorted(rows, key=lambda row: (-row["score"], row["lemma"]))[: top or None]
    chosen = best_examples(scope, uses[uses["lemma"].isin([r["lemma"] for r in rows])], examples)
    columns = ["lemma", "score", "status", "in_lexicon", "slip_for", "labels", "senses"]
    labelled_by = scope.labelled_by()
    for row in rows:
        row.update(kind=scope.kind_of(row["lemma"]), labelled_by=labelled_by)
        row.update(examples=chosen[row["lemma"]])
    last = ("kind", "labelled_by", "examples")
    return pd.DataFrame(rows, columns=[*columns, *_COUNTS, *SIGNALS, *last])


def with_example_columns(table: pd.DataFrame, examples: int) -> pd.DataFrame:
    """For a spreadsheet: a column for each example, and one for its citation."""
    flat = table.drop(columns="examples")
    for place in range(examples):
        for column, key in (("example", "text"), ("citation", "citation")):
            cells = [found[place][key] if found[place:] else None for found in table["examples"]]
            flat[f"{column}_{place + 1}"] = cells
    return flat


def _has_entries(scope: Scope) -> bool:
    """Whether the lexicon's entries are this task's words."""
    return bool(
        scope.database.query("SELECT 1 FROM senses WHERE scheme = ? LIMIT 1", scope.task.scheme)
    )


def _status_reader(scope: Scope, names: Sequence[str]) -> Callable[[Word], str | None]:
    """A word is present if one of the dictionaries has it, and absent if all lack it."""
    stored = {
        row["name"]: row
        for row in scope.database.query(
            """SELECT name, provenance = 'user' AS own FROM dictionaries
            ORDER BY rowid"""
        )
    }
    chosen = spelt_as_known("dictionary", [names] if isinstance(names, str) else names, stored)
    headwords = {}
    for name in chosen:
        if stored[name]["own"]:
            sql = "SELECT json_group_array(form) AS forms FROM headwords WHERE dictionary = ?"
            forms = json.loads(scope.database.query(sql, name)[0]["forms"])
            headwords[name] = {*forms, *(reform_key(f) for f in forms if f.endswith(SUFFIX))}
        elif not _has_entries(scope):
            raise InputError(
                f"{name} was checked only for adverbs; add a list with `lexmente dictionary add`"
            )

    def status_in(name: str, word: Word) -> str:
        if word.entry:
            return word.entry.dictionaries[name]
        if name not in headwords:
            return "unchecked"
        return (
            "absent"
            if headwords[name].isdisjoint((word.lemma, reform_key(word.lemma)))
            else "present"
        )

    def status(word: Word) -> str | None:
        found = {status_in(name, word) for name in chosen}
        return next((each for each in ("present", "unchecked", "absent") if each in found), None)

    return status
