"""Lines of the stored corpora around a word, in the order of the text."""

import json
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, fields
from itertools import chain, islice
from typing import Any, NamedTuple

from lexmente.domain.errors import InputError
from lexmente.domain.instances import Instance
from lexmente.portuguese.cleaning import clean
from lexmente.store.database import Database
from lexmente.store.instances import labelled_instances
from lexmente.workflows.labelling.components import suggested_components
from lexmente.workflows.schemes.conversion import Converter
from lexmente.workflows.workbench.selections import Scope, Selection
from lexmente.workflows.workbench.where import metadata_fields
from lexmente.workflows.workspace import Workspace

LONGEST_PAGE = 1000  # lines
COUNTED_AHEAD = 2000  # lines that a page counts from its start, so that it stays quick
_CURSOR = re.compile(r"([0-9]{1,15})-([0-9]{1,15})-([0-9]{1,15})")


class Place(NamedTuple):
    sentence: int
    start: int
    end: int
    instance: int | None
    lemma: str | None = None
    label: str | None = None
    text: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    """`text[start:end]` in its sentence; `offset` is where that starts in its document.

    The fields from `id` on are None for a word that is no target. `method` says where the label
    comes from: `user`, `model-labelled` or `disputed`, or else the prediction's method, which
    alone has a `confidence`. `kind` is the adverb's, or says what else was sought.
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
class Page:
    """`first` numbers the first line, from 1. Unless `exact`, there are more than `total` lines.

    `next` is the `after` of the next page, or None on the last.
    """

    lines: list[Line]
    first: int
    total: int
    exact: bool
    next: str | None


def concordance_page(
    lexicon: Workspace, selection: Selection, *, after: str | None = None, size: int = 50
) -> Page:
    """A late page costs no more than the first, and text added meanwhile shifts no line."""
    if not 1 <= size <= LONGEST_PAGE:
        raise InputError(f"a page has 1 to {LONGEST_PAGE} lines; choose such a size")
    cursor = _CURSOR.fullmatch(after or "0-0-0")
    if cursor is None:
        raise InputError(f"{after!r} marks no page; start again from the first")
    seen, sentence, start = map(int, cursor.groups())
    scope = Scope(lexicon, selection)
    scope.require_whole()
    with closing(places(scope, (sentence, start))) as found:
        ahead = list(islice(found, COUNTED_AHEAD + 1))
    following = None
    if len(ahead) > size:
        following = f"{seen + size}-{ahead[size].sentence}-{ahead[size].start}"
    total = seen + min(len(ahead), COUNTED_AHEAD)
    return Page(
        lines_at(scope, ahead[:size]), seen + 1, total, len(ahead) <= COUNTED_AHEAD, following
    )


def first_lines(scope: Scope, most: int) -> list[Line]:
    """Quicker than a page, as it counts nothing."""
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


def places(scope: Scope, first: tuple[int, int] = (0, 0)) -> Generator[Place, None, None]:
    """Each occurrence, from a sentence and an offset in it onwards."""
    sentence, start = map(scope.bind, first)
    if not scope.literal:
        sql = f"""SELECT i.sentence_id, i.start, i."end", i.id, i.lemma, p.label, s.text
            FROM {scope.instances} WHERE (i.sentence_id, i.start) >= ({sentence}, {start})
            AND {scope.within("i.sentence_id")}
            AND {scope.targets()} AND {scope.sentences()} ORDER BY i.sentence_id, i.start"""
        found_places = map(Place._make, scope.rows(sql))
        yield from _converted(scope, found_places) if scope.selection.scheme else found_places
        return
    if indexed := scope.written.full_text_query:
        sql = f"""SELECT s.id, s.text FROM sentences_fts f CROSS JOIN sentences s ON s.id = f.rowid
            WHERE f.sentences_fts MATCH {scope.bind(indexed)} AND f.rowid >= {sentence}
            AND {scope.within("f.rowid", may_list=False)}
            AND {scope.sentences()} ORDER BY f.rowid"""
    else:
        sql = f"""SELECT s.id, s.text FROM sentences s WHERE s.id >= {sentence}
            AND {scope.within("s.id")} AND ({_holds_a_piece(scope)})
            AND {scope.sentences()} ORDER BY s.id"""
    for key, text in scope.rows(sql):
        cleaned = clean(text)
        for found in scope.written.pattern.finditer(cleaned.text):
            span = cleaned.span(*found.span())
            if (key, span[0]) >= first:
                yield Place(key, *span, None, text=text)


def lines_at(scope: Scope, chosen: list[Place]) -> list[Line]:
    rows = scope.database.query(
        f"""SELECT c.name AS corpus, d.name AS document, d.metadata, s.start AS offset, s.text,
            json_extract(j.value, '$[1]') AS start, json_extract(j.value, '$[2]') AS "end",
            i.id, i.lemma, p.label, p.method,
            iif(p.method IN ('user', 'disputed', 'model-labelled'), NULL, p.confidence)
                AS confidence
        FROM json_each(?) j CROSS JOIN sentences s ON s.id = json_extract(j.value, '$[0]')
        JOIN documents d ON d.id = s.document_id JOIN corpora c ON c.id = d.corpus_id
        LEFT JOIN instances i ON i.id = json_extract(j.value, '$[3]')
        LEFT JOIN {scope.labels_table} p ON p.instance_id = i.id ORDER BY j.key""",
        json.dumps([place[:4] for place in chosen]),
    )
    if scope.selection.scheme:
        rows = [row | {"label": place.label} for row, place in zip(rows, chosen, strict=True)]
    for row in rows:
        row.update(metadata=json.loads(row["metadata"]), kind=scope.kind_of(row["lemma"]))
    return [Line(**row) for row in rows]


def _converted(scope: Scope, found: Iterator[Place]) -> Iterator[Place]:
    """With labels in the selection's scheme, by the stored components or else the task's own."""
    converter = Converter(scope.database, scope.task, target=scope.selection.scheme)
    settled = labelled_instances(scope.database, scope.task.name)
    stored = {i.id: i.components for i in settled if i.provenance in scope.provenances}
    while some := list(islice(found, LONGEST_PAGE)):
        uses = [Instance(p.text, p.start, p.end, p.lemma or "", p.label or "") for p in some]
        for place, use, ours in zip(
            some, uses, suggested_components(scope.task, uses), strict=True
        ):
            label, _ = converter.annotation(
                use.label, use.lemma, stored.get(place.instance) or ours
            )
            yield place._replace(label=label or f"({use.label})")


def _holds_a_piece(scope: Scope) -> str:
    """A quick sieve for sentences. SQLite knows the cases of no accented letter, so those part."""
    longest = (
        max(re.split(r"[\s\x00À-ÿ]", " ".join(pieces)), key=len)
        for pieces in scope.written.alternatives
    )
    text = "lower(coalesce(s.cleaned, s.text))"
    return " OR ".join(f"instr({text}, {scope.bind(piece)})" for piece in longest)
