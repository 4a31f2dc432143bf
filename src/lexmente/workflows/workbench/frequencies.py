"""Count words and labels in groups of documents: rates, intervals, dispersion and keyness."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.formats.sheets import column_name
from lexmente.learning import corpus_measures as measures
from lexmente.portuguese.counted_words import context_key
from lexmente.workflows.workbench.concordance import places
from lexmente.workflows.workbench.selections import Scope, Selection
from lexmente.workflows.workspace import Workspace

UNITS = ("label", "lemma", "total")
MOST_ROWS = 1_000_000
_FIGURES = (
    *("tokens", "words", "per_million", "low", "high"),
    *("contexts", "documents", "dispersion", "keyness", "log_ratio"),
)
_AND = "\t"  # joins the values of a group's fields; no stored value holds one


def frequency_table(
    lexicon: Workspace,
    selection: Selection,
    *,
    by: str | Sequence[str] = "corpus",
    per: str | None = None,
    top: int | None = None,
    sort: str = "tokens",
) -> pd.DataFrame:
    """One row for each value of the fields `by` and each label or lemma, or for their `total`.

    `per` is by default the lemma of the selection's word, or else the label. Within a group, rows
    are sorted by `tokens` or `keyness`, and the `top` ones are kept. The table's `attrs` have the
    columns that it is `by`, and what it counts `per` row.
    """
    by = list(dict.fromkeys(map(column_name, [by] if isinstance(by, str) else by or ["corpus"])))
    scope = Scope(lexicon, selection, counting=True, by=by)
    (unit,) = spelt_as_known("unit", [per or ("lemma" if scope.word else "label")], UNITS)
    (sort,) = spelt_as_known("order", [sort], ("tokens", "keyness"))
    if unit == "label" and scope.literal:
        raise InputError(f"{scope.word} is no target, so it has no labels; count it per lemma")
    text = sentence_frame(scope, by)
    table = count(text, use_frame(lexicon, scope, text, by), unit, scope.word)
    table = table.sort_values(["group", sort, unit], ascending=[True, False, True])
    if top:
        table = table.groupby("group").head(top)
    table = table.assign(
        kind=table[unit].map(scope.kind_of) if unit == "lemma" else scope.kind_of(None),
        labelled_by=scope.labelled_by(),
    )
    groups = table.pop("group")
    columns = [f"input_{name}" if name in table.columns else name for name in by]
    table = table.drop(columns=["total"], errors="ignore").reset_index(drop=True)
    for place, column in enumerate(columns):
        table.insert(place, column, [group.split(_AND)[place] for group in groups])
    table.attrs.update(by=columns, per=unit)
    return table


def sentence_frame(scope: Scope, by: Sequence[str] = ()) -> pd.DataFrame:
    """The selected sentences, each with its `group` and its `part` of the group's text.

    With `distinct`, a repeated sentence stays once in each group.
    """
    scope.require_countable()
    group = f" || {scope.bind(_AND)} || ".join(map(scope.field, by)) or "''"
    documents = f"SELECT d.id, {group} FROM documents d"
    spellings: dict[str, str] = {}  # values that differ in case are one, as in a filter
    groups = {
        key: spellings.setdefault(value.lower(), value)
        for key, value in scope.rows(f"{documents} WHERE {scope.documents()} ORDER BY d.id")
    }
    rows = scope.rows(
        f"""SELECT s.id, s.document_id, s.words, s.copy_key FROM sentences s
        WHERE {scope.sentences(distinct=False)} AND s.words > 0 ORDER BY s.id"""
    )
    text = pd.DataFrame(
        np.fromiter(rows, dtype=(np.int64, 4)), columns=["sentence", "document", "words", "copy"]
    )
    text["group"] = text["document"].map(groups)
    if scope.selection.distinct:
        text = text.drop_duplicates(["group", "copy"])
    words = text.groupby("group")["words"]
    middle = (words.cumsum() - text["words"] / 2) / words.transform("sum")
    return text.assign(part=(middle * measures.PARTS).astype(int))


def use_frame(
    lexicon: Workspace, scope: Scope, text: pd.DataFrame, by: Sequence[str] = ()
) -> pd.DataFrame:
    """The selected occurrences in those sentences. Those in one `context` have its number."""
    every_copy = Scope(lexicon, replace(scope.selection, distinct=False), counting=True, by=by)
    rows = [
        (sentence, start, end, key, lemma or scope.word, label, context_key(words, start, end))
        for sentence, start, end, key, lemma, label, words in places(every_copy)
    ]
    columns = ["sentence", "start", "end", "instance", "lemma", "label", "context"]
    uses = pd.DataFrame(rows, columns=columns).astype({"sentence": np.int64})
    uses["context"] = uses.groupby(["lemma", "context"]).ngroup()
    return uses.merge(text, on="sentence")


def count(text: pd.DataFrame, uses: pd.DataFrame, unit: str, word: str = "") -> pd.DataFrame:
    """The figures of every group and value of `unit`. Keyness compares with the other groups."""
    uses = uses.assign(total="")
    items = sorted(set(uses[unit])) or {"total": [""], "lemma": [word] * bool(word)}.get(unit, [])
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


def _by_part(
    rows: Any, height: int, frame: pd.DataFrame, weight: str | None = None
) -> measures.Array:
    cells = rows * measures.PARTS + frame["part"].to_numpy(dtype=int)
    sums = np.bincount(cells, frame[weight] if weight else None, height * measures.PARTS)
    return sums.reshape(height, measures.PARTS).astype(float)
