"""The lexicon as someone who labels blind may see it.

Until they finish a batch, its items show no label but their own: not a colleague's, not a shipped
one and not the model's. The same goes for those words in copies of the items' sentences.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from lexmente.domain.errors import LexmenteError
from lexmente.portuguese.counted_words import words_of
from lexmente.portuguese.spelling import fold
from lexmente.store.database import Database
from lexmente.tasks.base import InSentence, Task
from lexmente.workflows.annotating import Annotator, Answer
from lexmente.workflows.workspace import Workspace

HIDDEN = "hidden"  # the label and the method of an item whose prediction is withheld
# Two sentences count as one if the longer has this share of the shorter one's words.
_SHARED_WORDS = 0.8
_FEWEST_WORDS = 3
_IS_HIDDEN = "instance_id IN hidden_instances"
_MASKED_PREDICTION = {"label": f"'{HIDDEN}'", "method": f"'{HIDDEN}'", "confidence": "NULL"}
_MASKED_DESIGN = """json_object('strategy', json_extract(design, '$.strategy'),
    'seed', json_extract(design, '$.seed'), 'size', json_extract(design, '$.size'))"""


class HiddenError(LexmenteError):
    """The answer would give away a label that is hidden, or would be wrong without it."""


class UnfinishedItem(NamedTuple):
    """An item, described so that it can be found in another database or in pasted text."""

    task: str
    lemma: str
    copy_key: int
    text: str


def unfinished_items(database: Database, annotators: Sequence[str]) -> list[UnfinishedItem]:
    """All the items of each batch that one of these people has not finished."""
    sql = """SELECT i.task, i.lemma, s.copy_key, s.text FROM batch_instances m
        JOIN instances i ON i.id = m.instance_id JOIN sentences s ON s.id = i.sentence_id
        WHERE m.batch_id IN (SELECT b.batch_id FROM batch_instances b, json_each(?) person
            WHERE NOT EXISTS (SELECT 1 FROM annotations a
                WHERE a.instance_id = b.instance_id AND a.annotator = person.value
                AND a.provenance = 'user' AND NOT a.withdrawn AND NOT a.adjudicates))"""
    with database.reading() as connection:
        return list(map(UnfinishedItem._make, connection.execute(sql, [json.dumps(annotators)])))


class BlindLexicon(Workspace):
    """A read-only lexicon that hides the labels of `items`, but for those that `person` gave.

    `instances` are the ids of the items and their copies in this database, `unfinished` names
    the batches that hold any of them, and `tasks` names their tasks.
    """

    def __init__(
        self, lexicon: Workspace, items: Sequence[UnfinishedItem], person: str | None
    ) -> None:
        vars(self).update(vars(lexicon), index=lexicon.index)
        self._whole, self._items = lexicon, items
        found = lexicon.database.query(
            """SELECT i.id, i.task FROM json_each(?) item
            CROSS JOIN sentences s ON s.copy_key = json_extract(item.value, '$[2]')
            CROSS JOIN instances i ON i.sentence_id = s.id
            WHERE i.task = json_extract(item.value, '$[0]')
            AND +i.lemma = json_extract(item.value, '$[1]')""",
            json.dumps([item[:3] for item in items]),
        )
        self.instances = {row["id"] for row in found}
        self.tasks = {row["task"] for row in found}
        self.database = _BlindDatabase(lexicon.database, self.instances, person)
        holding = f"SELECT batch_id FROM batch_instances WHERE {_IS_HIDDEN}"
        named = self.database.query(f"SELECT name FROM batches WHERE id IN ({holding}) ORDER BY id")
        self.unfinished = [row["name"] for row in named]

    def task(self, name: str) -> Task:
        return self._whole.task(name)

    def annotator(
        self, task: str = "adverbs", model: str | None = None, scheme: str | None = None
    ) -> Annotator:
        whole = self._whole.annotator(task, model, scheme)
        parts = {field.name: getattr(whole, field.name) for field in fields(whole)}
        return _BlindAnnotator(**parts, items=[i for i in self._items if i.task == whole.task.name])


@dataclass(frozen=True)
class _BlindAnnotator(Annotator):
    """It refuses a text that holds an item's sentence, even with a few words changed."""

    items: Sequence[UnfinishedItem] = ()

    def answer(self, candidates: Sequence[InSentence], *args: Any, **options: Any) -> list[Answer]:
        lemmas, hidden = {candidate.lemma for _, candidate in candidates}, defaultdict(list)
        for item in self.items:
            if item.lemma in lemmas:
                hidden[item.lemma].append(_words(item.text))
        for sentence, candidate in candidates:
            if candidate.lemma in hidden and _is_among(_words(sentence), hidden[candidate.lemma]):
                raise HiddenError(
                    f"“{sentence[:80]}” is, or is very like, a sentence that is being labelled "
                    "blind; take it out of the text, or wait until its batch is finished"
                )
        return super().answer(candidates, *args, **options)


def _words(sentence: str) -> set[str]:
    return {word for word in words_of(fold(sentence)) if not word.isdigit()}


def _is_among(words: set[str], sentences: Sequence[set[str]]) -> bool:
    for other in sentences:
        shorter = min(len(words), len(other))
        if words == other or len(words & other) >= max(_SHARED_WORDS * shorter, _FEWEST_WORDS):
            return True
    return False


class _BlindDatabase(Database):
    """On its connections, temporary views take the place of the tables that tell of labels.

    Every stored view is made again over those, so no query needs to know about blindness. Only
    one that names `main.` reads past them.
    """

    def __init__(self, database: Database, instances: set[int], person: str | None) -> None:
        vars(self).update(vars(database), writable=False)
        self._hidden = json.dumps(list(instances))
        self._views = [
            *(
                f'CREATE TEMP VIEW "{table}" AS {query}'
                for table, query in _stand_ins(database, person)
            ),
            *(
                view["sql"].replace("CREATE VIEW", "CREATE TEMP VIEW", 1)
                for view in database.query("SELECT sql FROM sqlite_master WHERE type = 'view'")
            ),
        ]

    def connect(self) -> sqlite3.Connection:
        connection = super().connect()
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("CREATE TEMP TABLE hidden_instances (id INTEGER PRIMARY KEY)")
        fill = "INSERT INTO hidden_instances SELECT value FROM json_each(?)"
        connection.execute(fill, [self._hidden])
        for statement in self._views:
            connection.execute(statement)
        return connection


def _stand_ins(database: Database, person: str | None) -> Iterator[tuple[str, str]]:
    """Each table that tells of labels, and the query that stands in for it.

    A table that has rows about instances or annotations loses those of the hidden ones, unless it
    is named here, so one that a later release adds is hidden too.
    """
    columns = defaultdict(list)
    for row in database.query(
        """SELECT t.name AS owner, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND t.sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY c.cid"""
    ):
        columns[row["owner"]].append(row["name"])
    for table, names in columns.items():
        shown, kept = "*", "true"
        if table == "predictions":  # the row stays, so that the line is still there to read
            shown = _masked(names, _IS_HIDDEN, _MASKED_PREDICTION)
        elif table == "batches":  # a batch may have been drawn from one label
            holds = f"id IN (SELECT batch_id FROM batch_instances WHERE {_IS_HIDDEN})"
            shown = _masked(names, holds, {"design": _MASKED_DESIGN})
        elif table == "annotations":
            kept = f"NOT {_IS_HIDDEN} OR provenance = 'user' AND annotator = {_quoted(person)}"
        elif "annotation_id" in names:
            kept = "EXISTS (SELECT 1 FROM annotations a WHERE a.id = t.annotation_id)"
        elif "instance_id" in names and table != "batch_instances":
            kept = f"NOT {_IS_HIDDEN}"
        else:
            continue
        yield table, f'SELECT {shown} FROM main."{table}" t WHERE {kept}'


def _masked(columns: Sequence[str], condition: str, masks: dict[str, str]) -> str:
    return ", ".join(
        f'iif({condition}, {masks[name]}, "{name}") AS "{name}"' if name in masks else f'"{name}"'
        for name in columns
    )


def _quoted(text: str | None) -> str:
    """A view can take no parameter."""
    return "NULL" if text is None else "'{}'".format(text.replace("'", "''"))
