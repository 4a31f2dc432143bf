"""Read the definitions of tasks.

`annotate` loads this module, so it is plain SQL and does not import SQLAlchemy.
"""

from lexmente.domain.errors import unknown_name
from lexmente.domain.instances import NONE
from lexmente.domain.tasks import TaskDefinition
from lexmente.store.database import Database
from lexmente.store.labels import WORD_LABELS


def task_names(database: Database) -> list[str]:
    """The shipped tasks come first, with `adverbs` at their head."""
    return database.column("SELECT name FROM tasks ORDER BY provenance = 'user', name")


def read_definition(database: Database, name: str) -> TaskDefinition:
    if not (task := database.first("SELECT * FROM tasks WHERE name = ?", name)):
        raise unknown_name("task", name, task_names(database))
    scheme = task["scheme"]
    former = database.stream("SELECT code, label FROM former_labels WHERE scheme = ?", scheme)
    return TaskDefinition(
        name,
        task["language"],
        scheme,
        tuple(code for code in database.column(WORD_LABELS, scheme) if code != NONE),
        tuple(
            database.column("SELECT lemma FROM task_targets WHERE task = ? ORDER BY rowid", name)
        ),
        shipped=task["provenance"] != "user",
        former_labels=tuple(former),
    )
