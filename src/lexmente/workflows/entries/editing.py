"""Edit the lexicon in a spreadsheet: one row a sense."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from lexmente.domain.errors import BadRowsError, InputError, spelt_as_known
from lexmente.domain.instances import NONE
from lexmente.domain.lexicon import ENTRY_FIELDS, JUDGMENTS, SENSE_FIELDS, VARIETIES
from lexmente.formats.files import StrPath
from lexmente.formats.rows import cell_text
from lexmente.formats.sheets import column_name, table_rows
from lexmente.lookup.index import LONGEST_WORD, Index
from lexmente.lookup.unlisted import SUFFIX
from lexmente.portuguese.spelling import fold, normalise
from lexmente.store.database import Database, Transaction, driver_of
from lexmente.store.entries import read_entries
from lexmente.store.entry_edits import EditableRows, editable_senses, swap_imported
from lexmente.store.entry_facts import paraphrase_tests
from lexmente.store.labels import scheme_labels
from lexmente.store.shipped import reindex_lexicon
from lexmente.workflows.coverage import refresh_coverage
from lexmente.workflows.entries import stamps
from lexmente.workflows.shipped_data.rows import SCHEME

_REQUIRED = ("lemma", "label")
_COLUMNS = ("sense", "lemma", *SENSE_FIELDS, *ENTRY_FIELDS, *stamps.UNSTAMPED_COLUMNS)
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
    tests = [row["id"] for row in paraphrase_tests(database)]
    rows = []
    for sense in editable_senses(database):
        judged = json.loads(sense["judged"])
        row = {"sense": sense["id"], "lemma": sense["lemma"]}
        row |= {field: _shown(sense[field]) for field in (*SENSE_FIELDS, *ENTRY_FIELDS)}
        row |= {_test_column(test): judged.get(test, "") for test in tests}
        credit = {"provenance": sense["class_from"], "edited": _shown(sense["edited"])}
        rows.append(row | credit | {"stamp": stamps.stamp(row)})
    return rows


def import_entries(
    database: Database, path: StrPath, encoding: str = "utf-8", *, dry_run: bool = False
) -> list[Change]:
    """Apply a sheet's changes, all or none. Rows and columns that it lacks stay as they are."""
    problems: list[tuple[int, str]] = []
    rows = [(line, _cells(row)) for line, row in table_rows(path, _REQUIRED, encoding, problems)]
    with database.writing() as connection:
        try:
            changes = _Editor(connection).apply_all(rows, problems)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if problems:
            raise BadRowsError(str(path), problems)
        if dry_run:
            connection.rollback()
        elif changes:
            refresh_coverage(connection)
            reindex_lexicon(connection)
    return changes


def has_unstored_edits(database: Database, rows: Iterable[Mapping[str, str]]) -> bool:
    """Whether importing the rows of a sheet would change something, or fail on an edited row."""
    edited = [row for row in map(_cells, rows) if not stamps.is_untouched(row)]
    if not edited or not database.writable:  # the only way to know more is to try them
        return bool(edited)
    problems: list[tuple[int, str]] = []
    with database.writing() as connection:
        try:
            return bool(_Editor(connection).apply_all([*enumerate(edited)], problems) or problems)
        except InputError:
            return True
        finally:
            connection.rollback()


def _test_column(test: str) -> str:
    return column_name(stamps.TEST_PREFIX + test)


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else "yes" if value else ""


def _cells(row: Mapping[str, Any]) -> Cells:
    """Each value as it would be typed in a cell, even if it came from JSON."""
    typed = {name: _shown(v) if isinstance(v, bool) else cell_text(v) for name, v in row.items()}
    cells = {column_name(name): normalize("NFC", text.strip()) for name, text in typed.items()}
    return dict.fromkeys(_REQUIRED, "") | cells


class _Editor:
    """Applies rows within a transaction.

    A changed row gets the provenance `user`, and its `edited` names the fields that the user wrote.
    """

    def __init__(self, connection: Transaction) -> None:
        self._entries, self._senses, self._judged, tests = (
            EditableRows(connection, name)
            for name in ("entries", "senses", "word_judgments", "tests")
        )
        self._tests = {_test_column(test.id): test.id for test in tests.where()}
        labels = [label for label in scheme_labels(connection, SCHEME) if label != NONE]
        self._choices = {"label": labels, "variety": VARIETIES, "withdrawn": ("yes", "no")}
        self._choices |= dict.fromkeys(self._tests, JUDGMENTS)
        self._entries_before = {entry.lemma: entry for entry in self._entries.where()}
        self._index = Index(read_entries(driver_of(connection)))
        self._transaction = connection
        self._asked: dict[tuple[str, str], str] = {}

    def apply_all(
        self, rows: Sequence[tuple[int, Cells]], problems: list[tuple[int, str]]
    ) -> list[Change]:
        """An unknown column raises an error, and each bad row joins `problems`."""
        columns = dict.fromkeys(column for _, row in rows for column in row)
        spelt_as_known("column", columns, (*_COLUMNS, *self._tests))
        changes = []
        for line, row in rows:
            if (news := self._news(row)) is None:
                continue
            try:
                changes += self._apply(news)
            except InputError as error:
                problems.append((line, str(error)))
        return changes

    def _news(self, row: Cells) -> Cells | None:
        """The row without what it said when it was exported or last imported; None if that is all.

        So an old sheet undoes no later change.
        """
        if stamps.is_untouched(row):
            return None
        edited = stamps.without_untouched_cells(row)
        if not (row.get("stamp") and row.get("sense")):
            return edited
        earlier = swap_imported(self._transaction, row["stamp"], edited)
        news = {column: cell for column, cell in edited.items() if earlier.get(column) != cell}
        return news | {"lemma": row["lemma"], "sense": row["sense"]} if news else None

    def _apply(self, row: Cells) -> list[Change]:
        for column, choices in self._choices.items():
            if row.get(column) or (column == "label" and column in row):
                (row[column],) = spelt_as_known(column, [row[column]], choices)
        if row.get("withdrawn") == "no":
            row["withdrawn"] = ""
        if not row.get("sense"):  # a row typed in need not repeat what it shares with its entry
            shared = (*ENTRY_FIELDS, "variety", *self._tests)
            row = {column: cell for column, cell in row.items() if cell or column not in shared}
        lemma = normalise(row["lemma"])
        changes = [] if lemma in self._entries_before else [self._add_entry(lemma)]
        entry = self._entries_before[lemma]
        changes += self._edit(self._entries, entry, ENTRY_FIELDS, row, lemma)

        sense = self._find_sense(entry.id, row)
        if sense is None:
            sense = self._add_sense(entry.id, row["label"], {"variety": entry.variety})
            changes.append(Change(lemma, sense.id, "label", "", sense.label))
        elif sense.source and row.get("label", sense.label) != sense.label:
            # What the thesis says stays on record, so the new class goes to a new sense.
            changes += self._edit(self._senses, sense, ["withdrawn"], {"withdrawn": "yes"}, lemma)
            row = self._without_shipped_judgments(sense.id, row)
            old, row = sense, row if sense.withdrawn else {"withdrawn": ""} | row
            sense = self._senses.one(replaces=old.id)
            if sense is None:
                sense = self._replace_sense(old, row["label"])
                changes.append(Change(lemma, sense.id, "label", "", sense.label))
        changes += self._edit(self._senses, sense, SENSE_FIELDS, row, lemma)
        return changes + list(self._judge(sense.id, row, lemma))

    def _add_entry(self, lemma: str) -> Change:
        is_adverb = lemma.endswith(SUFFIX) and lemma not in self._index.non_adverbs
        if not (is_adverb or " " in lemma) or len(lemma) > LONGEST_WORD:
            raise InputError(f"{lemma!r} is neither a -mente adverb nor a phrase; mend the lemma")
        if not _WORDS.fullmatch(lemma):
            raise InputError(f"{lemma!r} has signs or digits; write the lemma alone")
        if (match := self._index.match(lemma)) and match.via != "superlative":
            raise InputError(f"{lemma!r} is a spelling of {match.entry.lemma}; write that lemma")
        entry_id = lemma.replace(" ", "_")
        while self._entries.one(id=entry_id):
            entry_id += "_"
        kind = "multiword" if " " in lemma else "word"
        self._entries.add(id=entry_id, lemma=lemma, folded=fold(lemma), kind=kind, edited="lemma")
        self._entries_before[lemma] = self._entries.one(id=entry_id)
        return Change(lemma, None, "lemma", "", lemma)

    def _find_sense(self, entry_id: str, row: Cells) -> Any:
        """Find a sense by id, or else by class. If the sheet has ids, the gloss must match too."""
        senses = sorted(self._senses.where(entry_id=entry_id), key=lambda s: (s.position, s.id))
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

    def _add_sense(self, entry_id: str, label: str, inherited: Mapping[str, Any]) -> Any:
        positions = (sense.position for sense in self._senses.where(entry_id=entry_id))
        number = position = max(positions, default=0) + 1
        while self._senses.one(id=(key := f"{entry_id}.u{number}")):
            number += 1
        values = {"position": position, "edited": "label", **inherited}
        self._senses.add(id=key, entry_id=entry_id, scheme=SCHEME, label=label, **values)
        return self._senses.one(id=key)

    def _replace_sense(self, old: Any, label: str) -> Any:
        """A sense of another class, with the old one's place, wording and users' judgments."""
        kept = [field for field in SENSE_FIELDS if field not in ("label", "withdrawn")]
        inherited = {field: getattr(old, field) for field in (*kept, "position")}
        edited = ["label", *(field for field in _shown(old.edited).split() if field in kept)]
        inherited |= {"replaces": old.id, "edited": " ".join(edited)}
        new = self._add_sense(old.entry_id, label, inherited)
        for judged in self._judgments(old.id).values():
            if judged.provenance == "user":
                self._judged.add(**judged._asdict() | {"sense_id": new.id})
        return new

    def _without_shipped_judgments(self, sense_id: str, row: Cells) -> Cells:
        """Shipped judgments suit the old class, and must not pass to a new sense as the user's."""
        ours = {
            (_test_column(test), judged.judgment)
            for test, judged in self._judgments(sense_id).items()
            if judged.provenance != "user"
        }
        return {column: cell for column, cell in row.items() if (column, cell) not in ours}

    def _edit(
        self, table: EditableRows, stored: Any, fields: Sequence[str], row: Cells, lemma: str
    ) -> Iterator[Change]:
        for field in fields:
            old, new = _shown(getattr(stored, field)), row.get(field)
            if new is None or new == old or self._asked.get((stored.id, field)) == new:
                continue
            if self._asked.setdefault((stored.id, field), new) != new:
                raise InputError(f"an earlier row gives {stored.id} another {field}; keep one")
            values: dict[str, Any] = {field: bool(new) if field == "withdrawn" else new or None}
            now = table.one(id=stored.id)
            if now.provenance != "user" or now.edited is not None:  # else it is all the user's
                values["edited"] = " ".join(dict.fromkeys([*_shown(now.edited).split(), field]))
            if field == "label":
                values["share"] = None  # it counted the uses of the old class
            table.change(stored.id, **values)
            yield Change(lemma, stored.id if table is self._senses else None, field, old, new)

    def _judge(self, sense_id: str, row: Cells, lemma: str) -> Iterator[Change]:
        stored = self._judgments(sense_id)
        for column, test in self._tests.items():
            old = stored[test].judgment if test in stored else ""
            new = row.get(column, old)
            if new == old:
                continue
            if not new and stored[test].provenance != "user":
                raise InputError(f"{column} is shipped and cannot be emptied; write doubtful")
            self._judged.remove(sense_id=sense_id, test_id=test)
            if new:
                self._judged.add(sense_id=sense_id, test_id=test, judgment=new)
            yield Change(lemma, sense_id, column, old, new)

    def _judgments(self, sense_id: str) -> dict[str, Any]:
        return {row.test_id: row for row in self._judged.where(sense_id=sense_id)}
