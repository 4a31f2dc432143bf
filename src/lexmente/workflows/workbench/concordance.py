"""Lines of the stored corpora around a word, in the order of the text."""

import json
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, fields, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from lexmente.domain.errors import InputError
from lexmente.domain.instances import UNLABELLED, Instance
from lexmente.domain.selections import Selection
from lexmente.store import subcorpora
from lexmente.store.corpora import metadata_fields
from lexmente.store.database import Database
from lexmente.store.sentence_trees import stored_trees
from lexmente.workflows.components import suggested_components
from lexmente.workflows.schemes.conversion import Converter
from lexmente.workflows.workbench.selections import Scope
from lexmente.workflows.workspace import Workspace

LONGEST_PAGE = 1000  # lines
COUNTED_AHEAD = 2000  # lines that a page counts from its start, so that it stays quick
_CURSOR = re.compile(r"([0-9]{1,15})-([0-9]{1,15})-([0-9]{1,15})")


class Place(NamedTuple):
    """An occurrence of a word. Only a target has an instance, a lemma and a label."""

    sentence: int
    start: int
    end: int
    instance: int | None
    lemma: str | None = None
    label: str | None = None
    text: str = ""
    sense: str | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """`text[start:end]` in its sentence; `offset` is where that starts in its document.

    The fields from `id` on are None for a word that is no target. `method` says where the label
    comes from: `user`, `model-labelled` or `disputed`, or else the prediction's method, which
    alone has a `confidence`. An `unlabelled` target has no label. `kind` is the adverb's, or says
    what else was sought. An adverb's `sense` is the one that people named or that their class
    implies, or else the model's; `english` translates it.
    """

    corpus: str
    document: str
    metadata: dict[str, str]
    offset: int
    text: str
    start: int
    end: int
    id: int | None
    lemma: str | None
    label: str | None
    method: str | None
    confidence: float | None
    kind: str
    sense: str | None = None
    english: str | None = None

    @property
    def left(self) -> str:
        return self.text[: self.start]

    @property
    def form(self) -> str:
        return self.text[self.start : self.end]

    @property
    def right(self) -> str:
        return self.text[self.end :]


_COLUMNS = ("left", "form", "right", *(field.name for field in fields(Line)))


@dataclass(frozen=True, slots=True)
class ConcordancePage:
    """`first` numbers the first line, from 1. Unless `exact`, there are more than `total` lines.

    `next` is the `after` of the next page, or None on the last.
    """

    lines: list[Line]
    first: int
    total: int
    exact: bool
    next: str | None


def concordance_page(
    workspace: Workspace, selection: Selection, *, after: str | None = None, size: int = 50
) -> ConcordancePage:
    """A late page costs no more than the first, and text added meanwhile shifts no line."""
    if not 1 <= size <= LONGEST_PAGE:
        raise InputError(f"a page has 1 to {LONGEST_PAGE} lines; choose such a size")
    cursor = _CURSOR.fullmatch(after or "0-0-0")
    if cursor is None:
        raise InputError(f"{after!r} marks no page; start again from the first")
    seen, sentence, start = map(int, cursor.groups())
    scope = Scope(workspace, selection)
    scope.require_whole()
    with closing(places(scope, (sentence, start))) as found:
        ahead = list(islice(found, COUNTED_AHEAD + 1))
    following = None
    if len(ahead) > size:
        following = f"{seen + size}-{ahead[size].sentence}-{ahead[size].start}"
    total = seen + min(len(ahead), COUNTED_AHEAD)
    return ConcordancePage(
        lines_at(scope, ahead[:size]), seen + 1, total, len(ahead) <= COUNTED_AHEAD, following
    )


def first_lines(scope: Scope, most: int) -> list[Line]:
    """This is quicker than `concordance_page`, as it counts nothing."""
    with closing(places(scope)) as found:
        return lines_at(scope, list(islice(found, most)))


def line_row(line: Line) -> dict[str, Any]:
    return {name: getattr(line, name) for name in _COLUMNS}


def line_table(
    database: Database, lines: Iterable[Line]
) -> tuple[Iterator[dict[str, Any]], list[str]]:
    """Rows and their columns for a spreadsheet, where each metadata field has a column."""
    own = [name for name in _COLUMNS if name != "metadata"]
    fields = {f"input_{n}" if n in own else n: n for n in metadata_fields(database, most=0)}
    rows = (
        {name: getattr(line, name) for name in own}
        | {column: line.metadata.get(name) for column, name in fields.items()}
        for line in lines
    )
    return rows, [*own, *fields]


def all_lines(scope: Scope) -> Iterator[Line]:
    """The selection is checked at once, and its lines are read as they are wanted."""
    scope.require_whole()
    found = places(scope)
    pages = iter(lambda: list(islice(found, LONGEST_PAGE)), [])
    return chain.from_iterable(lines_at(scope, page) for page in pages)


def places(
    scope: Scope,
    first: tuple[int, int] = (0, 0),
    *,
    every_copy: bool = False,
    with_senses: bool = False,
) -> Generator[Place, None, None]:
    """Occurrences from `first`, a sentence id and offset. `every_copy` overrides `distinct`."""
    part = replace(scope.part, distinct=False) if every_copy else scope.part
    if not scope.literal:
        targets = map(Place._make, subcorpora.target_places(part, *first, with_senses=with_senses))
        yield from _converted(scope, targets) if scope.selection.scheme else targets
        return
    for sentence, start, end, text in scope.written.occurrences(part, first[0]):
        if (sentence, start) >= first:
            yield Place(sentence, start, end, None, text=text)


def lines_at(scope: Scope, chosen: list[Place]) -> list[Line]:
    rows = subcorpora.line_rows(scope.part, [place[:4] for place in chosen])
    for row, place in zip(rows, chosen, strict=True):
        row.update(metadata=json.loads(row["metadata"]), kind=scope.kind_of(row["lemma"]))
        if scope.selection.scheme and row["label"]:
            row["label"] = place.label
    return [Line(**row) for row in rows]


def _converted(scope: Scope, found: Iterator[Place]) -> Iterator[Place]:
    """Convert labels to the selection's scheme, by stored components or else suggested ones."""
    converter = Converter(scope.database, scope.task, target=scope.selection.scheme)
    from lexmente.store.instances import labelled_instances

    settled = labelled_instances(scope.database, scope.task.name)
    stored = {i.id: i.components for i in settled if i.provenance in scope.provenances}
    while some := list(islice(found, LONGEST_PAGE)):
        uses = [Instance(p.text, p.start, p.end, p.lemma or "", p.label or "") for p in some]
        trees = stored_trees(scope.database, (place.sentence for place in some))
        given = [trees.get(place.sentence) for place in some]
        suggested = suggested_components(scope.task, uses, given)
        for place, use, ours in zip(some, uses, suggested, strict=True):
            if use.label != UNLABELLED:
                components = stored.get(place.instance) or ours
                label, _ = converter.annotation(use.label, use.lemma, components)
                place = place._replace(label=label or f"({use.label})")
            yield place
