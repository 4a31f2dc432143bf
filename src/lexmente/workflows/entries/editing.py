"""Edit the lexicon in a spreadsheet: one row a sense."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from sqlalchemy import Connection, Table, delete, func, insert, select, update

from lexmente.domain.errors import BadRowsError, InputError, spelt_as_known
from lexmente.domain.instances import NONE, text_hash
from lexmente.domain.lexicon import JUDGMENTS, VARIETIES
from lexmente.formats.files import StrPath
from lexmente.formats.rows import cell_text
from lexmente.formats.sheets import column_name, table_rows
from lexmente.lookup.index import LONGEST_WORD, Index
from lexmente.lookup.unlisted import SUFFIX
from lexmente.portuguese.spelling import fold, normalise
from lexmente.store import schema
from lexmente.store.database import Database, driver_of
from lexmente.store.entries import read_entries
from lexmente.store.labels import scheme_labels
from lexmente.store.shipped import reindex_lexicon
from lexmente.workflows.entries.dictionaries import refresh_coverage
from lexmente.workflows.installing.shipped_rows import SCHEME

ENTRY_FIELDS = ("adjective", "reduced", "variety")
SENSE_FIELDS = ("label", "gloss", "english", "paraphrase", "example", "withdrawn")
_REQUIRED = ("lemma", "label")
_FIXED_COLUMNS = ("sense", "lemma", "provenance", "stamp")
_WORDS = re.compile(r"[^\W\d_]+([ '’-][^\W\d_]+)*")
Cells = dict[str, str]


@dataclass(frozen=True, slots=True)
class Change:
    lemma: str
    sense: str | None
    field: str
    old: str
    new: str


def export_entries(database: Database) -> list[Cells]:
    """Rows for `import_entries`. A test's cell holds only what was judged for the word."""
    tests = [row["id"] for row in database.query("SELECT id FROM tests ORDER BY position")]
    found = database.query(
        """SELECT s.*, e.lemma, e.adjective, e.reduced, e.variety,
            (SELECT json_group_object(test_id, judgment) FROM word_judgments
            WHERE sense_id = s.id) AS judged
        FROM senses s JOIN entries e ON e.id = s.entry_id ORDER BY e.folded, e.id, s.position"""
    )
    rows = []
    for sense in found:
        judged = json.loads(sense["judged"])
        row = {"sense": sense["id"], "lemma": sense["lemma"]}
        row |= {field: _shown(sense[field]) for field in (*SENSE_FIELDS, *ENTRY_FIELDS)}
        row |= {_test_column(test): judged.get(test, "") for test in tests}
        rows.append(row | {"provenance": sense["provenance"], "stamp": _stamp(row)})
    return rows


def import_entries(
    database: Database, path: StrPath, encoding: str = "utf-8", *, dry_run: bool = False
) -> list[Change]:
    """Apply a sheet's changes, all or none. Rows and columns that it lacks stay as they are."""
    changes: list[Change] = []
    problems: list[tuple[int, str]] = []
    rows = list(table_rows(path, _REQUIRED, encoding, problems))
    columns = dict.fromkeys(column for _, cells in rows for column in cells)
    with database.writing() as connection:
        editor = _Editor(connection)
        known = (*_FIXED_COLUMNS, *ENTRY_FIELDS, *SENSE_FIELDS, *editor.tests)
        try:
            spelt_as_known("column", columns, known)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        for line, cells in rows:
            row = dict.fromkeys(_REQUIRED, "")
            row |= {name: normalize("NFC", _typed(cell).strip()) for name, cell in cells.items()}
            # What is untouched since its export must not undo later changes.
            marks = row.get("stamp", "").split("-")
            if marks[0] == _row_mark(row):
                continue
            for field in ENTRY_FIELDS:
                if field in row and _cell_mark(row, field) in marks:
                    del row[field]
            try:
                changes += editor.apply(row)
            except InputError as error:
                problems.append((line, str(error)))
        if problems:
            raise BadRowsError(str(path), problems)
        if dry_run:
            connection.rollback()
        elif changes:
            refresh_coverage(connection)
            reindex_lexicon(connection)
    return changes


def _test_column(test: str) -> str:
    return column_name(f"test {test}")


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else "yes" if value else ""


def _typed(value: Any) -> str:
    """A JSON value as it would be typed in a cell."""
    return _shown(value) if isinstance(value, bool) else cell_text(value)


def _stamp(row: Mapping[str, str]) -> str:
    """Marks the row, and each cell that it shares with the entry's other rows."""
    return "-".join([_row_mark(row), *(_cell_mark(row, field) for field in ENTRY_FIELDS)])


def _cell_mark(row: Mapping[str, str], field: str) -> str:
    return text_hash(json.dumps([row["lemma"], field, row[field]]))[:6]


def _row_mark(row: Mapping[str, str]) -> str:
    filled = sorted((k, v) for k, v in row.items() if v and k not in ("provenance", "stamp"))
    return "x" + text_hash(json.dumps(filled))  # the letter stops it being read as a number


class _Editor:
    """Applies rows within a transaction. Whatever it changes becomes the user's."""

    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute
        tests = connection.scalars(select(schema.tests.c.id))
        self.tests = {_test_column(test): test for test in tests}
        labels = [label for label in scheme_labels(connection, SCHEME) if label != NONE]
        self._choices = {"label": labels, "variety": VARIETIES, "withdrawn": ("yes", "no")}
        self._choices |= dict.fromkeys(self.tests, JUDGMENTS)
        self._entries_before = {entry.lemma: entry for entry in self._run(select(schema.entries))}
        self._index = Index(read_entries(driver_of(connection)))
        self._asked: dict[tuple[str, str], str] = {}

    def apply(self, row: Cells) -> list[Change]:
        for column, choices in self._choices.items():
            if row.get(column) or column == "label":
                (row[column],) = spelt_as_known(column, [row[column]], choices)
        if row.get("withdrawn") == "no":
            row["withdrawn"] = ""
        lemma = normalise(row["lemma"])
        changes = [] if lemma in self._entries_before else [self._add_entry(lemma)]
        entry = self._entries_before[lemma]
        changes += self._edit(schema.entries, entry, ENTRY_FIELDS, row, lemma)

        sense = self._find_sense(entry.id, row)
        if sense is not None and sense.source and sense.label != row["label"]:
            # What the thesis says stays on record, so the new class goes to a new sense.
            changes += self._edit(schema.senses, sense, ["withdrawn"], {"withdrawn": "yes"}, lemma)
            kept = {field: _shown(getattr(sense, field)) for field in SENSE_FIELDS}
            row = kept | {"withdrawn": ""} | row | {"sense": ""}
            sense = self._find_sense(entry.id, row)
        if sense is None:
            sense = self._add_sense(entry.id, row["label"])
            changes.append(Change(lemma, sense.id, "label", "", sense.label))
        changes += self._edit(schema.senses, sense, SENSE_FIELDS, row, lemma)
        return changes + list(self._judge(sense.id, row, lemma))

    def _add_entry(self, lemma: str) -> Change:
        is_adverb = lemma.endswith(SUFFIX) and lemma not in self._index.non_adverbs
        if not (is_adverb or " " in lemma) or len(lemma) > LONGEST_WORD:
            raise InputError(f"{lemma!r} is neither a -mente adverb nor a phrase; mend the lemma")
        if not _WORDS.fullmatch(lemma):
            raise InputError(f"{lemma!r} has signs or digits; write the lemma alone")
        if (match := self._index.match(lemma)) and match.via != "superlative":
            raise InputError(f"{lemma!r} is a spelling of {match.entry.lemma}; write that lemma")
        entries = schema.entries
        entry_id = lemma.replace(" ", "_")
        while self._run(select(entries).where(entries.c.id == entry_id)).first():
            entry_id += "_"
        kind = "multiword" if " " in lemma else "word"
        values = {"id": entry_id, "lemma": lemma, "folded": fold(lemma), "kind": kind}
        added = insert(entries).values(values | {"provenance": "user"}).returning(entries)
        self._entries_before[lemma] = self._run(added).one()
        return Change(lemma, None, "lemma", "", lemma)

    def _find_sense(self, entry_id: str, row: Cells) -> Any:
        """By id; else the sense of that class, and of that gloss too if the sheet has ids."""
        own = select(schema.senses).where(schema.senses.c.entry_id == entry_id)
        senses = self._run(own.order_by(schema.senses.c.position)).all()
        if row.get("sense"):
            for sense in senses:
                if sense.id == row["sense"]:
                    return sense
            raise InputError(f"{row['lemma']} has no sense {row['sense']}; empty it for a new one")
        alike = [sense for sense in senses if sense.label == row["label"]]
        if len(alike) > 1 and not row.keys() & {"sense", "gloss"}:
            ids = " or ".join(sense.id for sense in alike)
            raise InputError(f"the row could be {ids}; say which in a column named sense")
        if "sense" in row or len(alike) > 1:
            alike = [sense for sense in alike if _shown(sense.gloss) == row.get("gloss", "")]
        return alike[0] if alike else None

    def _add_sense(self, entry_id: str, label: str) -> Any:
        senses = schema.senses
        last = select(func.max(senses.c.position)).where(senses.c.entry_id == entry_id)
        position = (self._run(last).scalar() or 0) + 1
        while self._run(select(senses).where(senses.c.id == f"{entry_id}.u{position}")).first():
            position += 1
        values = {"id": f"{entry_id}.u{position}", "entry_id": entry_id, "position": position}
        values |= {"scheme": SCHEME, "label": label, "provenance": "user"}
        return self._run(insert(senses).values(values).returning(senses)).one()

    def _edit(
        self, table: Table, stored: Any, fields: Any, row: Cells, lemma: str
    ) -> Iterator[Change]:
        is_sense = table is schema.senses
        for field in fields:
            old, new = _shown(getattr(stored, field)), row.get(field)
            # A row typed in for a new sense need not repeat its entry's cells.
            if new is None or new == old or not (new or is_sense or row.get("sense")):
                continue
            if self._asked.get((stored.id, field)) == new:
                continue
            if self._asked.setdefault((stored.id, field), new) != new:
                raise InputError(f"an earlier row gives {stored.id} another {field}; keep one")
            value = bool(new) if field == "withdrawn" else new or None
            edited = update(table).where(table.c.id == stored.id)
            self._run(edited.values({field: value, "provenance": "user"}))
            yield Change(lemma, stored.id if is_sense else None, field, old, new)

    def _judge(self, sense_id: str, row: Cells, lemma: str) -> Iterator[Change]:
        table = schema.word_judgments
        own = table.c.sense_id == sense_id
        stored = {found.test_id: found for found in self._run(select(table).where(own))}
        for column, test in self.tests.items():
            old = stored[test].judgment if test in stored else ""
            new = row.get(column, old)
            if new == old or not (new or row.get("sense")):
                continue
            if not new and stored[test].provenance != "user":
                raise InputError(f"{column} is shipped and cannot be emptied; write doubtful")
            self._run(delete(table).where(own, table.c.test_id == test))
            if new:
                values = {"sense_id": sense_id, "test_id": test, "judgment": new}
                self._run(insert(table).values(values | {"provenance": "user"}))
            yield Change(lemma, sense_id, column, old, new)
