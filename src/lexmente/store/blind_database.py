"""The database as someone who labels blind may read it.

Every request of such a person runs these queries, so they are plain SQL.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any

from lexmente.domain.grouping import grouped
from lexmente.store.batches import LABELS_MEMBER
from lexmente.store.database import Database

HIDDEN = "hidden"  # the label and the method of an item whose prediction is withheld
_LABELS_MEMBER = str(LABELS_MEMBER.compile(compile_kwargs={"literal_binds": True}))
_IS_HIDDEN = "instance_id IN hidden_instances"
_MASKED_PREDICTION = {"label": f"'{HIDDEN}'", "method": f"'{HIDDEN}'"}
_MASKED_PREDICTION |= {"confidence": "NULL", "sense": "NULL"}
_MASKED_DESIGN = """json_object('strategy', json_extract(design, '$.strategy'),
    'seed', json_extract(design, '$.seed'), 'size', json_extract(design, '$.size'))"""
_HOLDS_HIDDEN = f"id IN (SELECT batch_id FROM batch_instances WHERE {_IS_HIDDEN})"

Item = dict[str, Any]  # task, lemma, text and copy_key: enough to find it in another database


def unfinished_items(database: Database, annotators: Sequence[str]) -> list[Item]:
    """All the items of each batch that one of these people has not finished."""
    sql = f"""SELECT i.task, i.lemma, s.copy_key, s.text FROM batch_instances b
        JOIN instances i ON i.id = b.instance_id JOIN sentences s ON s.id = i.sentence_id
        WHERE b.batch_id IN (SELECT m.batch_id FROM batch_instances m, json_each(?) person
            WHERE NOT EXISTS (SELECT 1 FROM annotations a
                WHERE {_LABELS_MEMBER} AND a.annotator = person.value))"""
    return database.query(sql, json.dumps(annotators))


class BlindDatabase(Database):
    """A read-only database in which `items` have no labels but those that `person` gave.

    Temporary views take the place of the tables that tell of labels, and every stored view is made
    again over those. So no query needs to know about blindness, and only `main.` reads past it.

    `instances` are the ids of the items and their copies, `tasks` their tasks, and `unfinished`
    names the batches that hold any of them.
    """

    def __init__(self, database: Database, items: Sequence[Item], person: str | None) -> None:
        vars(self).update(vars(database), writable=False)
        found = database.query(
            """SELECT i.id, i.task FROM json_each(?) item
            CROSS JOIN sentences s ON s.copy_key = json_extract(item.value, '$[2]')
            CROSS JOIN instances i ON i.sentence_id = s.id
            WHERE i.task = json_extract(item.value, '$[0]')
            AND +i.lemma = json_extract(item.value, '$[1]')""",
            json.dumps([(item["task"], item["lemma"], item["copy_key"]) for item in items]),
        )
        self.instances = {row["id"] for row in found}
        self.tasks = {row["task"] for row in found}
        self._views = list(_stand_ins(database, person)) + [
            view.replace("CREATE VIEW", "CREATE TEMP VIEW", 1)
            for view in database.column("SELECT sql FROM sqlite_master WHERE type = 'view'")
        ]
        sql = f"SELECT name FROM batches WHERE {_HOLDS_HIDDEN} ORDER BY id"
        self.unfinished = self.column(sql)

    def connect(self) -> sqlite3.Connection:
        connection = super().connect()
        connection.execute("PRAGMA temp_store = MEMORY")
        connection.execute("CREATE TEMP TABLE hidden_instances (id INTEGER PRIMARY KEY)")
        fill = "INSERT INTO hidden_instances SELECT value FROM json_each(?)"
        connection.execute(fill, [json.dumps(list(self.instances))])
        for statement in self._views:
            connection.execute(statement)
        return connection

    def hides_part_of_run(self, run: int) -> bool:
        sql = f"SELECT 1 FROM main.run_predictions WHERE run_id = ? AND {_IS_HIDDEN}"
        return bool(self.query(sql, run))


def _stand_ins(database: Database, person: str | None) -> Iterator[str]:
    """The statements that make a view in place of each table that tells of labels.

    A table that has rows about instances or annotations loses those of the hidden ones, unless it
    is named here, so one that a later release adds is hidden too.
    """
    sql = """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND t.sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY c.cid"""
    for table, names in grouped(database.stream(sql)).items():
        shown, kept = "*", "true"
        if table == "predictions":  # the row stays, so that the line is still there to read
            shown = _masked(names, _IS_HIDDEN, _MASKED_PREDICTION)
        elif table == "batches":  # a batch may have been drawn from one label
            shown = _masked(names, _HOLDS_HIDDEN, {"design": _MASKED_DESIGN})
        elif table == "annotations":
            kept = f"NOT {_IS_HIDDEN} OR provenance = 'user' AND annotator = {_quoted(person)}"
        elif "annotation_id" in names:
            kept = "EXISTS (SELECT 1 FROM annotations a WHERE a.id = t.annotation_id)"
        elif "instance_id" in names and table != "batch_instances":
            kept = f"NOT {_IS_HIDDEN}"
        else:
            continue
        yield f'CREATE TEMP VIEW "{table}" AS SELECT {shown} FROM main."{table}" t WHERE {kept}'


def _masked(columns: Sequence[str], condition: str, masks: dict[str, str]) -> str:
    return ", ".join(
        f'iif({condition}, {masks[name]}, "{name}") AS "{name}"' if name in masks else f'"{name}"'
        for name in columns
    )


def _quoted(text: str | None) -> str:
    """The text as a SQL literal, since a view can take no parameter."""
    return "NULL" if text is None else "'{}'".format(text.replace("'", "''"))
