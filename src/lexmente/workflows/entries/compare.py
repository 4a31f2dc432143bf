"""Compare dictionaries by the entries that they have."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from lexmente.domain.adverb_kinds import Kinds, chosen_kinds, kind_of_entry
from lexmente.domain.errors import InputError, spelt_as_known, unknown_name
from lexmente.domain.grouping import grouped
from lexmente.domain.lexicon import THESIS_CORPUS, Entry
from lexmente.formats.files import StrPath
from lexmente.learning.metrics import share
from lexmente.store.entries import read_entries, read_statuses
from lexmente.workflows.workspace import Workspace

Rows = list[dict[str, Any]]

GROUPINGS = ("entry", "label", "frequency", "dictionary", "overlap")
WITH_SHARES = ("label", "frequency", "dictionary")  # the groupings that can be charted
# The thesis's bands, each with its lowest count.
BANDS = {"over 100": 101, "51-100": 51, "21-50": 21, "16-20": 16, "11-15": 11, "1-10": 1, "0": 0}


def band_of(tokens: int) -> str:
    return next(name for name, lowest in BANDS.items() if tokens >= lowest)


class Comparison:
    """Compares some dictionaries, by default all, on the entries of some kinds.

    Every share is of the same entries: those that were checked in all the dictionaries. One that
    has checked none of the entries gets no share, and does not narrow the others'.

    Frequency adds up `corpora`. By default these are the ones in which every entry was counted,
    which leaves out the thesis's unless it is the only one.
    """

    def __init__(
        self,
        workspace: Workspace,
        dictionaries: Sequence[str] = (),
        *,
        corpora: Sequence[str] = (),
        kind: Kinds | None = None,
        published: bool = False,
    ) -> None:
        self.published = published or workspace.published
        entries = (
            _thesis_entries(workspace, dictionaries) if self.published else workspace.index.entries
        )
        known = list(entries[0].dictionaries)
        self.names = spelt_as_known("dictionary", dictionaries, known) or known
        counted = sorted({corpus for entry in entries for corpus in entry.frequencies})
        summed = spelt_as_known("corpus", corpora, counted)
        self.corpora = summed or [name for name in counted if name != THESIS_CORPUS] or counted
        kinds = chosen_kinds(kind)
        self.entries = [entry for entry in entries if kind_of_entry(entry.kind) in kinds]
        if not self.entries:
            raise InputError("the thesis has only -mente adverbs; choose that kind")
        self.checking = [
            name
            for name in self.names
            if any(entry.dictionaries[name] != "unchecked" for entry in self.entries)
        ]
        self.checked = self._checked(self.entries)

    def rows(self, by: str = "entry", *, gaps: bool = False) -> Rows:
        """Return a row for each entry, or the sums of a grouping.

        A gap is an entry that one of the dictionaries lacks. With `gaps`, only those are listed,
        and a table of shares counts them in a further column: they never change a share.
        """
        if by not in GROUPINGS:
            raise unknown_name("grouping", by, GROUPINGS)
        if by in WITH_SHARES:
            return [
                {by: group} | self._coverage(entries, name, gaps=gaps)
                for group, entries in self._groups(by).items()
                for name in self.names
            ]
        listed = self._gaps(self.entries) if gaps else self.entries
        if by == "overlap":
            return self._overlap(listed)
        return [
            {"lemma": entry.lemma, "kind": kind_of_entry(entry.kind)}
            | {"labels": " ".join(entry.labels), "frequency": self._tokens([entry])}
            | {name: entry.dictionaries[name] for name in self.names}
            for entry in listed
        ]

    def summary(self, by: str) -> str:
        """What the rows count, in words."""
        whose = "the thesis's" if self.published else "our"
        said = f"{whose} {len(self.entries):,} entries ({_kinds(self.entries)})"
        if by not in WITH_SHARES:
            said = f"Compared on {said}."
        elif self.checked:
            said = (
                f"Of {said}, shares count the {len(self.checked):,} ({_kinds(self.checked)}) "
                f"that were checked in {', '.join(self.checking)}."
            )
        else:
            said = f"None of {said} was checked in {', '.join(self.names)}."
        return f"{said} Tokens are those of {', '.join(self.corpora)}."

    def draw(self, by: str, path: StrPath, chart_format: str | None = None) -> None:
        """Chart the shares, each with the number of entries that it is of."""
        from lexmente.formats.charts import draw_bars

        if by not in WITH_SHARES:
            raise InputError("a chart needs sums; group by label, frequency or dictionary")
        rows = [row for row in self.rows(by) if row["checked"]]
        if not rows:
            raise InputError(f"{self.summary(by)} There is nothing to draw; choose others")
        groups = list(dict.fromkeys(f"{row[by]} (n={row['checked']:,})" for row in rows))
        series = grouped((row["dictionary"], row["coverage"]) for row in rows)
        if by == "dictionary":
            shares = {"entries": "coverage", "weighted by tokens": "token_coverage"}
            series = {name: [row[column] for row in rows] for name, column in shares.items()}
        title = (
            f"Coverage by {by}\n{len(self.checked):,} entries ({_kinds(self.checked)}) "
            "checked in every dictionary shown"
        )
        draw_bars(path, groups, series, title, "share of the n entries", chart_format)

    def _tokens(self, entries: Iterable[Entry]) -> int:
        return sum(entry.frequencies.get(name, 0) for entry in entries for name in self.corpora)

    def _checked(self, entries: Iterable[Entry]) -> list[Entry]:
        names = self.checking or self.names
        return [e for e in entries if all(e.dictionaries[name] != "unchecked" for name in names)]

    def _gaps(self, entries: Iterable[Entry]) -> list[Entry]:
        return [e for e in entries if any(e.dictionaries[name] == "absent" for name in self.names)]

    def _groups(self, by: str) -> dict[str, list[Entry]]:
        if by == "label":
            labels = grouped((label, entry) for entry in self.entries for label in entry.labels)
            return dict(sorted(labels.items()))
        if by == "frequency":
            bands = grouped((band_of(self._tokens([entry])), entry) for entry in self.entries)
            return {band: bands[band] for band in BANDS if band in bands}
        return {"": self.entries}

    def _coverage(self, entries: list[Entry], name: str, *, gaps: bool) -> dict[str, Any]:
        checked = self._checked(entries) if name in self.checking else []
        present = [entry for entry in checked if entry.dictionaries[name] == "present"]
        return {
            "dictionary": name,
            "kinds": _kinds(checked),
            "entries": len(entries),
            "checked": len(checked),
            "present": len(present),
            "absent": len(checked) - len(present),
            "unchecked": len(entries) - len(checked),
            "coverage": share(len(present), len(checked)),
            "tokens": self._tokens(checked),
            "token_coverage": share(self._tokens(present), self._tokens(checked)),
        } | ({"gaps": len(self._gaps(checked))} if gaps else {})

    def _overlap(self, entries: list[Entry]) -> Rows:
        groups = grouped((tuple(e.dictionaries[name] for name in self.names), e) for e in entries)
        return [
            dict(zip(self.names, statuses, strict=True))
            | {"kinds": _kinds(found), "entries": len(found), "tokens": self._tokens(found)}
            for statuses, found in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0]))
        ]


def _thesis_entries(workspace: Workspace, dictionaries: Sequence[str]) -> Sequence[Entry]:
    """The thesis's entries, with its own dictionaries' coverage, or with that of those named."""
    with workspace.database.reading() as connection:
        entries = read_entries(connection, published=True)
        if not dictionaries:
            return entries
        statuses = read_statuses(connection)
    return [replace(entry, dictionaries=statuses[entry.id]) for entry in entries]


def _kinds(entries: Iterable[Entry]) -> str:
    return ", ".join(sorted({kind_of_entry(entry.kind) for entry in entries}))
