"""Compare dictionaries by the entries that they have."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from lexmente.domain.errors import InputError, spelt_as_known, unknown_name
from lexmente.domain.lexicon import STATUSES, THESIS_CORPUS, Entry
from lexmente.formats.files import StrPath
from lexmente.learning.metrics import share

Rows = list[dict[str, Any]]

RESERVED_NAMES = ("lemma", "labels", "frequency", "entries", "tokens")  # our own columns
GROUPINGS = ("entry", "label", "frequency", "dictionary", "overlap")
# The thesis's bands, each with its lowest count.
BANDS = {"over 100": 101, "51-100": 51, "21-50": 21, "16-20": 16, "11-15": 11, "1-10": 1, "0": 0}


def band_of(tokens: int) -> str:
    return next(name for name, lowest in BANDS.items() if tokens >= lowest)


def compare(
    entries: Sequence[Entry],
    dictionaries: Sequence[str] = (),
    by: str = "entry",
    corpora: Sequence[str] = (),
    *,
    gaps: bool = False,
) -> Rows:
    """One row an entry, or sums. With `gaps`, only entries that one of the dictionaries lacks.

    Frequency adds up `corpora`. By default these are the ones in which every entry was counted,
    which leaves out the thesis's unless it is the only one.
    """
    if by not in GROUPINGS:
        raise unknown_name("grouping", by, GROUPINGS)
    known = list(entries[0].dictionaries)
    names = spelt_as_known("dictionary", dictionaries, known) or known
    counted = sorted({corpus for entry in entries for corpus in entry.frequencies})
    summed = spelt_as_known("corpus", corpora, counted)
    summed = summed or [corpus for corpus in counted if corpus != THESIS_CORPUS] or counted
    rows: Rows = [
        {
            "lemma": entry.lemma,
            "labels": " ".join(entry.labels),
            "frequency": sum(entry.frequencies.get(corpus, 0) for corpus in summed),
            **{name: entry.dictionaries[name] for name in names},
        }
        for entry in entries
        if not gaps or any(entry.dictionaries[name] == "absent" for name in names)
    ]
    if by == "entry":
        return rows
    if by == "overlap":
        return _overlap(rows, names)
    if by == "dictionary":
        return [_coverage(rows, name) for name in names]
    if by == "label":
        groups = _grouped(rows, lambda row: row["labels"].split())
        order = sorted(groups)
    else:
        groups = _grouped(rows, lambda row: [band_of(row["frequency"])])
        order = [band for band in BANDS if band in groups]
    return [{by: group} | _coverage(groups[group], name) for group in order for name in names]


def draw_comparison(rows: Rows, by: str, path: StrPath, kind: str | None = None) -> None:
    """Chart the sums that `compare` gave."""
    from lexmente.formats.charts import draw_bars

    if by in ("entry", "overlap") or not rows:
        raise InputError("a chart needs sums; add --by label, --by frequency or --by dictionary")
    groups = list(dict.fromkeys(row[by] for row in rows))
    series: defaultdict[str, list[float | None]] = defaultdict(list)
    for row in rows:
        if by == "dictionary":
            series["entries"].append(row["coverage"])
            series["weighted by tokens"].append(row["token_coverage"])
        else:
            series[row["dictionary"]].append(row["coverage"])
    draw_bars(path, groups, series, f"Coverage by {by}", "share of the checked entries", kind)


def _grouped(rows: Rows, keys: Callable[[Mapping[str, Any]], Iterable[Any]]) -> dict[Any, Rows]:
    groups = defaultdict(list)
    for row in rows:
        for key in keys(row):
            groups[key].append(row)
    return groups


def _tokens(rows: Rows) -> int:
    return sum(row["frequency"] for row in rows)


def _coverage(rows: Rows, name: str) -> dict[str, Any]:
    """Shares are of the checked entries: an unchecked one counts neither for nor against."""
    split = {status: [row for row in rows if row[name] == status] for status in STATUSES}
    checked = split["present"] + split["absent"]
    return {
        "dictionary": name,
        "entries": len(rows),
        **{status: len(found) for status, found in split.items()},
        "coverage": share(len(split["present"]), len(checked)),
        "tokens": _tokens(rows),
        "token_coverage": share(_tokens(split["present"]), _tokens(checked)),
    }


def _overlap(rows: Rows, names: list[str]) -> Rows:
    groups = _grouped(rows, lambda row: [tuple(row[name] for name in names)])
    return [
        dict(zip(names, statuses, strict=True)) | {"entries": len(found), "tokens": _tokens(found)}
        for statuses, found in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))
    ]
