"""Store a user's task directly, with labels that a test chooses."""

from lexmente.store import schema


def add_task(lexicon, name, language, target, labels):
    """`labels` gives each code its definition."""
    own = {"scheme": name, "provenance": "user"}
    rows = {
        schema.schemes: [{"id": name, "task": name, "name": name, "provenance": "user"}],
        schema.labels: [
            own | {"code": code, "name": code, "definition": definition, "position": place}
            for place, (code, definition) in enumerate({**labels, "none": ""}.items())
        ],
        schema.tasks: [own | {"name": name, "language": language}],
        schema.task_targets: [{"task": name, "lemma": target}],
    }
    with lexicon.database.writing() as transaction:
        for table, added in rows.items():
            transaction.execute(table.insert(), added)
