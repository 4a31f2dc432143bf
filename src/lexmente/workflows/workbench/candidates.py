"""Rank the words of the stored corpora by how much they deserve a dictionary entry."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import pandas as pd

from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import UNLABELLED
from lexmente.domain.lexicon import Entry
from lexmente.domain.selections import Selection
from lexmente.lookup.unlisted import SUFFIX
from lexmente.portuguese.spelling import reform_key
from lexmente.store import candidates as store
from lexmente.workflows.workbench.examples import best_examples
from lexmente.workflows.workbench.frequencies import count, records, sentence_frame, use_frame
from lexmente.workflows.workbench.selections import Scope, check_top
from lexmente.workflows.workbench.slips import slips
from lexmente.workflows.workspace import Workspace

_DISTANCES = {"yes": 0.0, "doubtful": 0.5, "no": 1.0}
_ATTESTED_SHARE, _ATTESTED_USES = 0.1, 3  # of a label, to pass for a sense of a word with no entry
_COUNTS = ("tokens", "per_million", "contexts", "documents")
SIGNALS = ("frequency", "dispersion", "polysemy", "distance", "drift")
_COLUMNS = (
    *("lemma", "score", "status", "in_lexicon", "slip_for", "labels", "senses"),
    *(*_COUNTS, *SIGNALS, "kind", "labelled_by", "selection", "examples"),
)


@dataclass(frozen=True, slots=True)
class CorpusLemma:
    """`figures` is the lemma's row of `stats`, and `uses` counts it by label and sense."""

    lemma: str
    entry: Entry | None
    figures: Mapping[str, Any]
    uses: Counter[tuple[str, str]]

    @property
    def labels(self) -> Counter[str]:
        return Counter(label for label, _ in self.uses.elements())

    @property
    def senses(self) -> int:
        if self.entry:
            return len(self.entry.senses)
        counts = [uses for label, uses in self.labels.items() if label != UNLABELLED]
        enough = max(_ATTESTED_USES, _ATTESTED_SHARE * sum(counts))
        return max(1, sum(uses >= enough for uses in counts))

    def distance(self, judged: Mapping[str, str]) -> float:
        """The share of uses that 'de modo Adj' cannot stand for; an undecided one counts half."""
        senses = {sense.id for sense in self.entry.senses} if self.entry else set()
        keys = [sense if sense in senses else label for label, sense in self.uses]
        distances = [_DISTANCES[judged.get(key, "doubtful")] for key in keys]
        return fmean(distances, list(self.uses.values()))


def _signals(scope: Scope, words: Sequence[CorpusLemma]) -> Iterator[dict[str, float | None]]:
    """Each word's `SIGNALS`, from 0 to 1, with None for one that does not apply to it."""
    judged, drifts = store.judgments(scope.database, "manner"), store.drifts(scope.database)
    most = max((word.figures["contexts"] for word in words), default=0)
    for word in words:
        yield {
            "frequency": math.log1p(word.figures["contexts"]) / math.log1p(most),
            "dispersion": word.figures["dispersion"],
            "polysemy": None if word.labels.keys() == {UNLABELLED} else 1 - 1 / word.senses,
            "distance": word.distance(judged) if scope.kinds and " " not in word.lemma else None,
            "drift": drifts.get(word.entry.id) if word.entry else None,
        }


def candidates(
    workspace: Workspace,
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
    check_top(top)
    if unchecked and not missing_from:
        raise InputError("words are unchecked in a dictionary; name one with --missing-from")
    scope = Scope(workspace, selection)
    if scope.word:
        raise InputError("candidates are ranked among all words; drop the word")
    status_of = _status_reader(scope, missing_from)
    text = sentence_frame(scope)
    uses = use_frame(scope, text, with_senses=True)
    readings = zip(uses["label"], uses["sense"], strict=True)
    labels = grouped(zip(uses["lemma"], readings, strict=True))
    entries = workspace.index.by_lemma if scope.kinds else {}  # only adverbs have entries
    words = [
        CorpusLemma(row["lemma"], entries.get(row["lemma"]), row, Counter(labels[row["lemma"]]))
        for row in records(count(text, uses, "lemma"))
    ]
    unlisted = [word.lemma for word in words if entries and not word.entry]
    meant = slips(workspace.index, scope.database, unlisted)
    rows: list[dict[str, Any]] = []
    for word, values in zip(words, _signals(scope, words), strict=True):
        status = status_of(word)
        if status == "present" or (status == "unchecked" and word.entry and not unchecked):
            continue
        score = 0.0 if word.lemma in meant else fmean(v for v in values.values() if v is not None)
        rows.append(
            {"lemma": word.lemma, "score": round(score, 3), "status": status}
            | {"in_lexicon": bool(word.entry) if entries else None}
            | {"slip_for": meant.get(word.lemma), "kind": scope.kind_of(word.lemma)}
            | {"labels": dict(word.labels.most_common()), "senses": word.senses}
            | {name: word.figures[name] for name in _COUNTS}
            | {name: value and round(value, 2) for name, value in values.items()}
        )
    rows = sorted(rows, key=lambda row: (-row["score"], row["lemma"]))[: top or None]
    chosen = best_examples(scope, uses[uses["lemma"].isin([r["lemma"] for r in rows])], examples)
    credits = scope.credits()
    for row in rows:
        row.update(credits, examples=chosen[row["lemma"]])
    return pd.DataFrame(rows, columns=list(_COLUMNS))


def with_example_columns(table: pd.DataFrame, examples: int) -> pd.DataFrame:
    """Give each example and its citation a column of their own, for a spreadsheet."""
    flat = table.drop(columns="examples")
    for place in range(examples):
        for column, key in (("example", "text"), ("citation", "citation")):
            cells = [found[place][key] if found[place:] else None for found in table["examples"]]
            flat[f"{column}_{place + 1}"] = cells
    return flat


def _status_reader(scope: Scope, names: Sequence[str]) -> Callable[[CorpusLemma], str | None]:
    """A word is present if one of the dictionaries has it, and absent if all lack it."""
    chosen = spelt_as_known("dictionary", names, scope.workspace.index.entries[0].dictionaries)
    headwords = {name: store.headwords(scope.database, name) for name in chosen}
    for name, forms in headwords.items():
        forms |= {reform_key(form) for form in forms if form.endswith(SUFFIX)}
        if not (forms or scope.kinds):
            raise InputError(
                f"{name} was checked only for adverbs; add a list with `lexmente dictionary add`"
            )

    def status_in(name: str, word: CorpusLemma) -> str:
        if word.entry:
            return word.entry.dictionaries[name]
        if not headwords[name]:
            return "unchecked"
        return "present" if {word.lemma, reform_key(word.lemma)} & headwords[name] else "absent"

    def status(word: CorpusLemma) -> str | None:
        found = {status_in(name, word) for name in chosen}
        return next((each for each in ("present", "unchecked", "absent") if each in found), None)

    return status
