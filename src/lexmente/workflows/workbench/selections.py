"""Choose a part of the stored corpora. Lines, counts and samples all start from here."""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from lexmente.domain.errors import InputError, NotFoundError, spelt_as_known, unknown_name
from lexmente.domain.instances import NONE
from lexmente.formats.rows import one_line
from lexmente.formats.sheets import column_name
from lexmente.portuguese.spelling import normalise
from lexmente.store.database import Database
from lexmente.store.labels import labels_under

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

LONGEST_QUERY = 200  # characters
LONGEST_NAME = 100
# Every document has these, beside its metadata.
OWN_FIELDS = {"corpus": "(SELECT name FROM corpora WHERE id = d.corpus_id)", "document": "d.name"}
TARGETS = """instances i CROSS JOIN current_labels p ON p.instance_id = i.id
    CROSS JOIN sentences s ON s.id = i.sentence_id"""
_MOST_VALUES = 400
_MANY_DOCUMENTS = 20_000
_LITTLE_TEXT = 500_000  # words
_RANGE = re.compile(r"(\d{1,9})\.\.(\d{1,9})")


@dataclass(frozen=True, slots=True)
class Selection:
    """Every filter must pass; one left empty passes everything.

    `word` is a target of the task in any of its forms, or else any word or phrase as it is
    written; `literal` asks for the latter. `label` may be a group. `where` gives the allowed
    values of metadata fields, where `1880..1899` is a range. `distinct` keeps only the first
    copy of a repeated sentence. `scheme` is the one that lines and counts show their labels in.
    """

    word: str = ""
    label: str | None = None
    corpora: Sequence[str] = ()
    where: Mapping[str, str | int | Sequence[str | int]] = field(default_factory=dict)
    task: str = "adverbs"
    distinct: bool = False
    literal: bool = False
    scheme: str | None = None

    @classmethod
    def take(cls, options: dict[str, Any], word: str = "") -> "Selection":
        """Take the filters out of some keyword arguments, and leave the rest."""
        names = [each.name for each in fields(cls) if each.name in options]
        filters = {name: options.pop(name) for name in names}
        return cls(filters.pop("word", word), **filters)


class Scope:
    """A selection checked against the database, as SQL conditions that share `parameters`.

    They name documents `d`, sentences `s`, instances `i` and current labels `p`.
    """

    def __init__(self, lexicon: "Lexicon", selection: Selection, *, counting: bool = False) -> None:
        if len(selection.word) > LONGEST_QUERY:
            raise InputError(f"the word is longer than {LONGEST_QUERY} characters; shorten it")
        self.database, self.selection = lexicon.database, selection
        self.task = lexicon.task(selection.task)
        self.parameters: dict[str, Any] = {"task": self.task.name}
        self.word = normalise(selection.word)
        if selection.literal and (selection.label or not self.word):
            raise InputError("a literal search needs a word and has no label; drop one of them")
        self.lemma = None if selection.literal else self._lemma(lexicon)
        self.literal = bool(self.word) and self.lemma is None
        self.corpora = self._corpora(counting)
        self._labels = self._labels_under(selection.label) if selection.label else set()
        self._filters = [self._filter(name, values) for name, values in selection.where.items()]

    def rows(self, sql: str) -> Iterator[Any]:
        with self.database.reading() as connection:
            yield from connection.execute(sql, self.parameters)

    def bind(self, value: Any) -> str:
        """The placeholder for one more parameter."""
        name = f"p{len(self.parameters)}"
        self.parameters[name] = value
        return f":{name}"

    def field(self, name: str) -> str:
        """A document's value of a field, as text; empty where it has none."""
        name = self._field_name(name)
        if name in OWN_FIELDS:
            return OWN_FIELDS[name]
        path = f'$."{name}"'
        return f"coalesce(json_extract(d.metadata, {self.bind(path)}), '')"

    def documents(self) -> str:
        return self._chosen("d.id")

    def require_whole(self) -> None:
        """Counts need some text, and all of it labelled."""
        if not self.corpora:
            raise NotFoundError(
                f"no corpus is labelled for {self.task.name}; run `lexmente corpus add` or "
                f"`corpus relabel`, with --task {self.task.name}"
            )
        waiting = f"{self.documents()} AND {unfinished(':task')}"
        for (name,) in self.rows(f"SELECT {self.field('corpus')} FROM documents d WHERE {waiting}"):
            raise InputError(
                f"{name} is unfinished; wait for its `corpus add` or `corpus relabel`, "
                "run that again, or choose others with --corpus"
            )

    def sentences(self, *, distinct: bool = True) -> str:
        """Without `distinct`, repeats pass whatever the selection says."""
        chosen = self._chosen("+s.document_id")
        if not (distinct and self.selection.distinct):
            return chosen
        return f"""{chosen} AND (SELECT 1 FROM sentences e
            WHERE e.copy_key = s.copy_key AND e.id < s.id AND {self._chosen("+e.document_id")}
            ORDER BY e.id DESC LIMIT 1) IS NULL"""

    def within(self, sentence: str, *, may_list: bool = True) -> str:
        """A condition on a sentence's id that `sentences` implies, and that an index can use.

        It is the stretch of ids that the chosen documents lie in or, for little text, their list.
        """
        if not (self._filters or self.selection.corpora):
            return "true"
        chosen = f"FROM documents d WHERE {self.documents()}"
        ((documents, words, first, last),) = self.rows(
            f"""SELECT count(*), total(words),
                min((SELECT min(id) FROM sentences WHERE document_id = d.id)),
                max((SELECT max(id) FROM sentences WHERE document_id = d.id))
            FROM (SELECT id, words {chosen} LIMIT {_MANY_DOCUMENTS}) d"""
        )
        if documents == _MANY_DOCUMENTS:
            return "true"
        if may_list and words < _LITTLE_TEXT:
            listed = f"SELECT id FROM sentences WHERE document_id IN (SELECT id {chosen})"
            return f"{sentence} IN ({listed})"
        return f"{sentence} BETWEEN {first or 0} AND {last or 0}"

    def targets(self, *, rejected: bool = False) -> str:
        """Without a label, the candidates labelled `none` pass only with `rejected`."""
        conditions = ["i.task = :task"]
        if self.word:
            conditions.append(f"i.lemma = {self.bind(self.lemma or self.word)}")
        if self._labels:
            labelled = f"label IN ({', '.join(map(self.bind, sorted(self._labels)))})"
            if not self.word:  # a quick sieve, before each instance's label is worked out
                conditions.append(
                    f"""+i.id IN (SELECT instance_id FROM predictions WHERE {labelled}
                    UNION ALL SELECT instance_id FROM annotations WHERE {labelled})"""
                )
            conditions.append(f"p.{labelled}")
        elif not rejected:
            conditions.append(f"p.label != '{NONE}'")
        return " AND ".join(conditions)

    def _labels_under(self, label: str) -> set[str]:
        if label.strip().lower() == NONE:
            return {NONE}
        return labels_under(self.database, self.task.scheme, label)

    def _lemma(self, lexicon: "Lexicon") -> str | None:
        """The lemma of the stored targets that the word is a form of."""
        if not self.word:
            return None
        match = lexicon.match(self.word)
        whole = (c for c in self.task.find(self.word) if c.end - c.start == len(self.word))
        lemmas = [self.word, *(c.lemma for c in whole), *([match.entry.lemma] if match else [])]
        for lemma in lemmas:
            if self.database.query(
                """SELECT 1 FROM instances i CROSS JOIN current_labels p ON p.instance_id = i.id
                WHERE i.lemma = ? AND i.task = ? AND p.label != ? LIMIT 1""",
                lemma,
                self.task.name,
                NONE,
            ):
                return lemma
        return self.word if self.selection.label else None

    def _corpora(self, counting: bool) -> list[int]:
        """Text that is not labelled for the task must not swell the totals of its counts.

        A literal search shows lines of any text, but counts such text only if it is named, or if
        there is no other.
        """
        stored = stored_corpora(self.database)
        named = self.selection.corpora
        if named and not stored:
            raise NotFoundError("no corpus is stored; add one with `lexmente corpus add`")
        names = spelt_as_known("corpus", [named] if isinstance(named, str) else named, stored)
        usable = {name: key for name, (key, tasks) in stored.items() if self.task.name in tasks}
        if self.literal and (names or not usable or not counting):
            usable = {name: key for name, (key, _) in stored.items()}
        for name in names:
            if name not in usable:
                raise InputError(
                    f"{name} is not labelled for {self.task.name}; run "
                    f"`lexmente corpus relabel {name} --task {self.task.name}`"
                )
        return [usable[name] for name in names or usable]

    def _chosen(self, document: str) -> str:
        """The condition on a document's id. It reads no list of them all, which may be long."""
        keys = ", ".join(map(str, self.corpora))
        owner = f"(SELECT corpus_id FROM documents WHERE id = {document}) IN ({keys})"
        return " AND ".join([*(f"{document} IN ({ids})" for ids in self._filters), owner])

    def _field_name(self, given: str) -> str:
        name = one_line(column_name(given))
        used = "SELECT 1 FROM document_fields WHERE name = ? LIMIT 1"
        if name not in OWN_FIELDS and not self.database.query(used, name):
            raise unknown_name("field", name, [*OWN_FIELDS, *metadata_fields(self.database)])
        return name

    def _filter(self, name: str, values: str | int | Sequence[str | int]) -> str:
        """A query for the ids of the documents that have one of the values."""
        name = self._field_name(name)
        value = OWN_FIELDS.get(name, "value")
        key, table = "d.id", "documents d WHERE true"
        if name not in OWN_FIELDS:
            key, table = "document_id", f"document_fields WHERE name = {self.bind(name)}"
        source = f"SELECT {key} FROM {table}"
        queries = []
        for given in map(_as_stored, [values] if isinstance(values, str | int) else values):
            if ends := _RANGE.fullmatch(given):
                number = f"{value} GLOB '[0-9]*' AND CAST({value} AS INT)"  # s.d. is not 0
                queries.append(f"{source} AND {number} BETWEEN {ends[1]} AND {ends[2]}")
            elif given:
                spellings = {given}
                if not given.isascii():  # SQLite knows no other letters' cases
                    stored = self.rows(f"SELECT DISTINCT {value} FROM {table}")
                    spellings |= {text for (text,) in stored if text.lower() == given.lower()}
                listed = ", ".join(map(self.bind, spellings))
                queries.append(f"{source} AND {value} COLLATE NOCASE IN ({listed})")
            else:
                queries.append(f"SELECT id FROM documents WHERE id NOT IN ({source})")
        if not 0 < len(queries) <= _MOST_VALUES:
            raise InputError(
                f"the field {name} has {len(queries)} values; give 1 to {_MOST_VALUES}"
            )
        return " UNION ALL ".join(queries)


def unfinished(task: str = "task") -> str:
    """SQL for a document `d` that is not wholly stored, or not labelled for `task` (any one)."""
    return f"""(d.resume_at IS NOT NULL OR (SELECT max(id) FROM sentences WHERE document_id = d.id)
        > (SELECT min(last_sentence) FROM corpus_tasks
            WHERE corpus_id = d.corpus_id AND task = {task}))"""


def stored_corpora(database: Database) -> dict[str, tuple[int, dict[str, str]]]:
    """Each corpus that `corpus add` made, by name: its id, and its model for each task."""
    rows = database.query(
        """SELECT c.id, c.name, json_group_object(t.task, t.model) AS tasks
        FROM corpora c JOIN corpus_tasks t ON t.corpus_id = c.id GROUP BY c.id ORDER BY c.name"""
    )
    return {row["name"]: (row["id"], json.loads(row["tasks"])) for row in rows}


def metadata_fields(database: Database, most: int = 50) -> dict[str, list[str]]:
    """Each metadata field with its sorted values; with none if it has more than `most`."""
    found = {}
    with database.reading() as connection:
        name = ""
        while name := _next(connection, "name FROM document_fields WHERE name > ?", name):
            values = [""]
            later = "value FROM document_fields WHERE name = ? AND value > ?"
            while len(values) <= most + 1 and (value := _next(connection, later, name, values[-1])):
                values.append(value)
            found[name] = values[1:] if len(values) <= most + 1 else []
    return found


def checked_name(kind: str, name: str) -> str:
    name = name.strip()
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(
            f"{name[:LONGEST_NAME]!r} cannot name {kind}; give 1 to {LONGEST_NAME} characters"
        )
    return name


def _next(connection: sqlite3.Connection, query: str, *parameters: str) -> str:
    """The first value in the index's order, or none. Stepping so skips the repeats."""
    row = connection.execute(f"SELECT {query} ORDER BY 1 LIMIT 1", parameters).fetchone()
    return row[0] if row else ""


def _as_stored(value: str | int) -> str:
    return unicodedata.normalize("NFC", one_line(value).strip())
