"""Read the labelled uses that an explanation may show. `annotate` loads this: it is plain SQL."""

import json

from lexmente.domain.components import Components
from lexmente.domain.instances import Instance
from lexmente.store.database import Database

_USES = """SELECT text, start, "end", lemma, label, corpus, provenance, attributes
    FROM labelled_instances WHERE task = ? AND split = 'train' {} ORDER BY id"""


def training_uses(database: Database, task: str, lemma: str | None = None) -> list[Instance]:
    """The settled instances of a word, or of all words, without those kept for testing."""
    if lemma is None:
        rows = database.query(_USES.format(""), task)
    else:
        rows = database.query(_USES.format("AND lemma = ?"), task, lemma)
    return [
        Instance(components=Components(json.loads(row.pop("attributes")), {}), **row)
        for row in rows
    ]
