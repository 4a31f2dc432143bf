"""Notice when another program changes what an open lexicon holds in memory."""

from lexmente.store.database import Database

_USERS_TABLES = (
    *("entries", "senses", "spellings", "dictionaries", "coverage", "triggers"),
    *("schemes", "labels", "label_mappings", "tasks"),
)
_QUERIES = (
    "SELECT * FROM meta",
    "SELECT * FROM task_targets",
    "SELECT * FROM former_labels",
    "SELECT id FROM models WHERE active",
    *(f"SELECT * FROM {table} WHERE provenance = 'user'" for table in _USERS_TABLES),
)


class LexiconWatch:
    """New text and annotations do not count as changes. One thread at a time may use it."""

    def __init__(self, database: Database) -> None:
        self._connection = database.connect()
        self._version = self._state = 0
        self.changed()

    def changed(self) -> bool:
        """Whether anything changed since the last call. It is quick if nothing was written."""
        run = self._connection.execute
        (version,) = run("PRAGMA data_version").fetchone()
        if version == self._version:
            return False
        before = self._state
        self._version, self._state = version, hash(tuple(tuple(run(sql)) for sql in _QUERIES))
        return self._state != before

    def close(self) -> None:
        self._connection.close()
