"""Read the definitions of tasks. This needs only `sqlite3`."""

from lexmente.domain.errors import unknown_name
from lexmente.domain.instances import NONE
from lexmente.domain.tasks import TaskDefinition
from lexmente.store.database import Database
from lexmente.store.labels import label_rows


def task_names(database: Database) -> list[str]:
    """The shipped tasks come first, with `adverbs` at their head."""
    sql = "SELECT name FROM tasks ORDER BY provenance = 'user', name"
    return [row["name"] for row in database.query(sql)]


def read_definition(database: Database, name: str) -> TaskDefinition:
    for task in database.query("SELECT * FROM tasks WHERE name = ?", name):
        labels = label_rows(database, task["scheme"])
        targets = database.query("SELECT * FROM task_targets WHERE task = ? ORDER BY rowid", name)
        former = database.query("SELECT * FROM former_labels WHERE scheme = ?", task["scheme"])
        return TaskDefinition(
            name,
            task["language"],
            task["scheme"],
            tuple(row["code"] for row in labels if not row["is_group"] and row["code"] != NONE),
            tuple(row["lemma"] for row in targets),
            shipped=task["provenance"] != "user",
            former_labels=tuple((row["code"], row["label"]) for row in former),
        )
    raise unknown_name("task", name, task_names(database))
