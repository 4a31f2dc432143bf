"""Notice when another program changes what an open lexicon holds in memory."""

from functools import partial

from sqlalchemy import (
    select,
)

from lexmente.store import schema
from lexmente.store.database import Database, execute

_USERS_TABLES = (
    *("entries", "senses", "spellings", "dictionaries", "coverage", "triggers"),
    *("schemes", "labels", "label_mappings", "tasks"),
)
_QUERIES = (
    select(schema.meta),
    select(schema.task_targets),
    select(schema.former_labels),
    select(schema.models.c.id).where(schema.models.c.active),
    *(select(schema.metadata.tables[name]).filter_by(provenance="user") for name in _USERS_TABLES),
)


class LexiconWatch:
    """New text and annotations do not count as changes. One thread at a time may use it."""

    def __init__(self, database: Database) -> None:
        self._connection = database.connect()
        self._version = self._state = 0
        self.changed()

    def changed(self) -> bool:
        """Whether anything changed since the last call. It is quick if nothing was written."""
        run = partial(execute, self._connection)
        (version,) = run("PRAGMA data_version").fetchone()
        if version == self._version:
            return False
        before = self._state
        self._version, self._state = version, hash(tuple(tuple(run(sql)) for sql in _QUERIES))
        return self._state != before

    def close(self) -> None:
        self._connection.close()
