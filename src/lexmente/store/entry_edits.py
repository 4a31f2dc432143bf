"""Read and change entries, senses and judgments for the user who edits them."""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import (
    Table,
    delete,
    func,
    insert,
    literal_column,
    select,
    update,
)

from lexmente.store import schema
from lexmente.store.database import Database, Rows, Transaction
from lexmente.store.entries import CLASS_FROM


def editable_senses(database: Database) -> Rows:
    """The senses, each with its entry's fields, who gave its class, and its judgments as JSON."""
    classes = select(schema.senses, literal_column(CLASS_FROM).label("class_from")).subquery()
    sense, entry, judgment = classes.c, schema.entries.c, schema.word_judgments.c
    by_test = func.json_group_object(judgment.test_id, judgment.judgment)
    judged = select(by_test).where(judgment.sense_id == sense.id).label("judged")
    return database.query(
        select(classes, *entry["lemma", "adjective", "reduced"], judged)
        .join_from(classes, schema.entries)
        .order_by(entry.folded, entry.id, sense.position, sense.id)
    )


def swap_imported(transaction: Transaction, stamp: str, cells: Mapping[str, str]) -> dict[str, str]:
    """Remember the edited cells of an exported row, and return those that it had last time."""
    table = schema.imported_edits
    earlier = transaction.scalar(select(table.c.cells).filter_by(stamp=stamp))
    replace = insert(table).prefix_with("OR REPLACE")
    transaction.execute(replace.values(stamp=stamp, cells=json.dumps(cells)))
    return dict(json.loads(earlier or "{}"))


class EditableRows:
    """The rows of one table. Whatever is added or changed gets the provenance `user`."""

    def __init__(self, transaction: Transaction, name: str) -> None:
        self._run = transaction.execute
        self._table: Table = schema.metadata.tables[name]

    def where(self, **values: Any) -> list[Any]:
        return list(self._run(select(self._table).filter_by(**values)))

    def one(self, **values: Any) -> Any:
        """The first row with these values, or None."""
        return next(iter(self.where(**values)), None)

    def add(self, **values: Any) -> None:
        self._run(insert(self._table).values(values | {"provenance": "user"}))

    def change(self, key: str, **values: Any) -> None:
        self._run(update(self._table).filter_by(id=key).values(**values, provenance="user"))

    def remove(self, **values: Any) -> None:
        self._run(delete(self._table).filter_by(**values))
