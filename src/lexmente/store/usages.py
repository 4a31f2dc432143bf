"""Read the usage dictionaries that tasks bring, such as the Chinese one.

`lookup` loads this module, so it is plain SQL and does not import SQLAlchemy.
"""

from itertools import groupby

from lexmente.domain.lexicon import Entry, Usage
from lexmente.store.database import Database


def read_usage_entries(database: Database, task: str | None = None) -> tuple[Entry, ...]:
    """The entries of one task's usage dictionary, or of every task's."""
    rows = database.query(
        """SELECT e.id, lemma, variants, task, u.*, l.definition FROM usage_entries e
        JOIN usages u ON u.entry_id = e.id JOIN labels l ON (l.scheme, l.code) = (u.scheme, u.label)
        WHERE task = coalesce(?, task) ORDER BY u.position""",
        task,
    )
    entries = []
    for _, group in groupby(rows, lambda row: row["id"]):
        usages = list(group)
        senses = tuple(
            Usage(
                id=row["label"],
                english=row["definition"],
                example=row["examples"].split("\n")[0],
                examples=tuple(row["examples"].splitlines()),
                rules=tuple(row["rules"].splitlines()),
                **{
                    key: row[key] for key in ("label", "provenance", "gloss", "paraphrase", "share")
                },
            )
            for row in usages
        )
        entries.append(
            Entry(
                kind="word",
                adjective=None,
                reduced=None,
                variety=None,
                senses=senses,
                spellings=dict.fromkeys(usages[0]["variants"].split(), "variant"),
                equivalents=(),
                frequencies={},
                dispersion={},
                dictionaries={},
                **{key: usages[0][key] for key in ("id", "lemma", "provenance", "task")},
            )
        )
    return tuple(entries)
