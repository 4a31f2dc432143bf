"""Count words and labels in groups of documents: rates, intervals, dispersion and keyness."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lexmente.domain.components import SENSE
from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.instances import NONE, UNLABELLED
from lexmente.domain.selections import Selection
from lexmente.formats.sheets import column_name
from lexmente.learning import corpus_measures as measures
from lexmente.portuguese.counted_words import context_key
from lexmente.store.subcorpora import sentence_sizes
from lexmente.workflows.workbench.concordance import places
from lexmente.workflows.workbench.selections import BETWEEN_VALUES, Scope, check_top, sense_name
from lexmente.workflows.workbench.where import as_values
from lexmente.workflows.workspace import Workspace

UNITS = ("label", SENSE, "lemma", "total")
MOST_ROWS = 1_000_000
_FIGURES = (
    *("tokens", "words", "per_million", "low", "high"),
    *("contexts", "documents", "dispersion", "keyness", "log_ratio"),
)


def frequency_table(
    workspace: Workspace,
    selection: Selection,
    *,
    by: str | Sequence[str] = "corpus",
    per: str | None = None,
    top: int | None = None,
    sort: str = "tokens",
) -> pd.DataFrame:
    """One row for each value of the fields `by` and each label, sense or lemma, or their `total`.

    `per` is by default the sense if any is chosen, the lemma of the selection's word, or else the
    label. `sense` among `by` is another way to ask for a row per sense. Within a group, rows
    are sorted by `tokens` or `keyness`, and the `top` ones are kept. The table's `attrs` have the
    columns that it is `by`, and what it counts `per` row.
    """
    check_top(top)
    by = list(dict.fromkeys(map(column_name, [by] if isinstance(by, str) else by or ["corpus"])))
    if SENSE in by and Scope(workspace, selection, counting=True).means_senses(SENSE):
        if per and per.lower() != SENSE:
            raise InputError(f"a row counts a sense or a {per}; drop --by sense or --per")
        by, per = [name for name in by if name != SENSE] or ["corpus"], SENSE
    scope = Scope(workspace, selection, counting=True, by=by)
    usual = SENSE if scope.part.senses else "lemma" if scope.word else "label"
    (unit,) = spelt_as_known("unit", [per or usual], UNITS)
    if unit == SENSE:
        scope.require_senses()
    (sort,) = spelt_as_known("order", [sort], ("tokens", "keyness"))
    if unit == "label" and scope.literal:
        raise InputError(f"{scope.word} is no target, so it has no labels; count it per lemma")
    text = sentence_frame(scope, by)
    uses = use_frame(scope, text, with_senses=unit == SENSE)
    table = count(text, uses, unit, _asked_units(scope, unit, set(uses["label"])))
    in_order = {group: n for n, group in enumerate(sorted(set(table["group"]), key=_numerically))}
    table = table.sort_values([sort, unit], ascending=[False, True])
    table = table.sort_values("group", key=lambda groups: groups.map(in_order), kind="stable")
    if top:
        table = table.groupby("group").head(top)
    if unit == SENSE:
        table = _with_sense_columns(scope, table, uses)
    kind = table["lemma"].map(scope.kind_of) if "lemma" in table else scope.kind_of()
    table = table.assign(kind=kind, **scope.credits())
    groups = table.pop("group")
    columns = [f"input_{name}" if name in table.columns else name for name in by]
    table = table.drop(columns=["total"], errors="ignore").reset_index(drop=True)
    for place, column in enumerate(columns):
        table.insert(place, column, [group.split(BETWEEN_VALUES)[place] for group in groups])
    table.attrs.update(by=columns, per=unit)
    return table


def sentence_frame(scope: Scope, by: Sequence[str] = ()) -> pd.DataFrame:
    """The selected sentences, each with its `group` and its `part` of the group's text.

    With `distinct`, a repeated sentence stays once in each group.
    """
    scope.require_countable()
    rows = np.fromiter(sentence_sizes(scope.part), dtype=(np.int64, 4))
    text = pd.DataFrame(rows, columns=["sentence", "document", "words", "copy"])
    text["group"] = text["document"].map(scope.groups(by))
    if scope.selection.distinct:
        text = text.drop_duplicates(["group", "copy"])
    words = text.groupby("group")["words"]
    middle = (words.cumsum() - text["words"] / 2) / words.transform("sum")
    return text.assign(part=(middle * measures.PARTS).astype(int))


def use_frame(scope: Scope, text: pd.DataFrame, *, with_senses: bool = False) -> pd.DataFrame:
    """The selected occurrences in those sentences. Those in one `context` have its number.

    If it is asked for, `sense` is each one's `sense_name`.
    """
    found = places(scope, every_copy=True, with_senses=with_senses)
    rows = [
        (
            *(sentence, start, end, key, lemma or scope.word, label),
            context_key(words, start, end),
            sense_name(sense, lemma or scope.word, label) if with_senses else None,
        )
        for sentence, start, end, key, lemma, label, words, sense in found
    ]
    columns = ["sentence", "start", "end", "instance", "lemma", "label", "context", SENSE]
    uses = pd.DataFrame(rows, columns=columns).astype({"sentence": np.int64})
    uses["context"] = uses.groupby(["lemma", "context"]).ngroup()
    return uses.merge(text, on="sentence")


def count(
    text: pd.DataFrame, uses: pd.DataFrame, unit: str, asked: Iterable[str] = ()
) -> pd.DataFrame:
    """The figures of each group, for each value of `unit` that is used or `asked` for.

    Keyness compares with the other groups.
    """
    uses = uses.assign(total="")
    items = sorted({*uses[unit], *asked})
    groups = sorted(set(text["group"]))
    if len(groups) * len(items) > MOST_ROWS:
        raise InputError(
            f"{len(groups):,} groups by {len(items):,} {unit}s make over {MOST_ROWS:,} rows; "
            "choose a word, a label or a coarser field"
        )
    index = pd.MultiIndex.from_product([groups, items], names=["group", unit])
    found = uses.groupby(["group", unit]).agg(
        tokens=("part", "size"), contexts=("context", "nunique"), documents=("document", "nunique")
    )
    table = found.reindex(index, fill_value=0).reset_index()

    sizes = _by_part(
        pd.Index(groups).get_indexer(pd.Index(text["group"])), len(groups), text, "words"
    )
    sizes = sizes.repeat(len(items), axis=0)
    rows = index.get_indexer(pd.MultiIndex.from_frame(uses[["group", unit]]))
    counts = _by_part(rows, len(index), uses)
    tokens, words = counts.sum(axis=1), sizes.sum(axis=1)
    elsewhere = table.groupby(unit)["tokens"].transform("sum").to_numpy() - tokens
    compared = (tokens, words, elsewhere, text["words"].sum() - words)
    low, high = measures.count_interval(counts, sizes)
    table = table.assign(
        words=words.astype(int),
        per_million=1e6 * tokens / words,
        low=1e6 * low / words,
        high=1e6 * high / words,
        dispersion=measures.evenness(counts, sizes),
        keyness=measures.log_likelihood(*compared),
        log_ratio=measures.log_ratio(*compared),
    )
    return table[["group", unit, *_FIGURES]].round(2)


def records(table: pd.DataFrame) -> list[Any]:
    """Rows of plain values, with None for a figure that is not defined."""
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _with_sense_columns(scope: Scope, table: pd.DataFrame, uses: pd.DataFrame) -> pd.DataFrame:
    """The table with each sense's `lemma`, `label` and `english` after its id."""
    known, used = scope.known_senses, uses.drop_duplicates(SENSE).set_index(SENSE)
    lemmas = {key: lemma for key, (lemma, _) in known.items()} | used["lemma"].to_dict()
    labels = {key: sense.label for key, (_, sense) in known.items() if not scope.selection.scheme}
    english = {key: sense.english for key, (_, sense) in known.items()}
    labels |= {str(key): label for key, label in used["label"].items()}
    columns: dict[str, Mapping[Any, Any]] = {"lemma": lemmas, "label": labels, "english": english}
    for place, (name, values) in enumerate(columns.items(), start=2):
        table.insert(place, name, table[SENSE].map(values))
    return table


def _asked_units(scope: Scope, unit: str, used: set[str]) -> list[str]:
    """What has a row even with no use: the total, the word, its senses, or what was named."""
    if unit == SENSE:
        return list(scope.part.senses) or [
            key
            for key, (lemma, sense) in scope.known_senses.items()
            if lemma == scope.lemma and sense.label in (scope.part.labels or scope.task.labels)
        ]
    if unit != "label":
        return [""] if unit == "total" else [scope.lemma or scope.word] * bool(scope.word)
    if scope.selection.scheme:
        return []
    named = {label.casefold() for label in as_values(scope.selection.label or ())}
    chosen = [x for x in scope.part.labels if x in (*scope.task.labels, NONE, UNLABELLED)]
    return [label for label in chosen if label.casefold() in named or not used]


def _numerically(group: str) -> list[tuple[float, str]]:
    """A key that sorts whole numbers by size, after a missing value and before other text."""
    values = group.split(BETWEEN_VALUES)
    return [(float(v) if v.isdecimal() else np.inf if v else -1, v) for v in values]


def _by_part(
    rows: Any, height: int, frame: pd.DataFrame, weight: str | None = None
) -> measures.Array:
    """A matrix that counts the frame's records, or sums their `weight`, by row and by part."""
    cells = rows * measures.PARTS + frame["part"].to_numpy(dtype=int)
    sums = np.bincount(cells, frame[weight] if weight else None, height * measures.PARTS)
    return sums.reshape(height, measures.PARTS).astype(float)
