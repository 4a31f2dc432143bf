"""Read the stored corpora, their documents and their metadata.

`lookup` loads this module, so it is plain SQL and does not import SQLAlchemy.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lexmente.domain.instances import NONE, WRITTEN
from lexmente.store.database import Database, Rows

_ROUGHLY_TYPED = "informal"  # the file of written sentences that are misspelt on purpose

# Every document `d` has these fields, beside its metadata.
OWN_FIELDS = {"corpus": "(SELECT name FROM corpora WHERE id = d.corpus_id)", "document": "d.name"}
ADDED = "corpus_id IN (SELECT corpus_id FROM corpus_tasks)"  # by `corpus add`
# A document `d` is not wholly stored, or not wholly labelled for a task (`task` means any).
UNFINISHED = """(d.resume_at IS NOT NULL OR (SELECT max(id) FROM sentences WHERE document_id = d.id)
    > (SELECT min(last_sentence) FROM corpus_tasks WHERE corpus_id = d.corpus_id AND task = {}))"""
# A document `d` is the file named `?1`, or one of its records. The range lets an index find it.
OF_FILE = "d.name BETWEEN ?1 AND ?1 || '$' AND (d.name = ?1 OR instr(d.name, ?1 || '#') = 1)"


class StoredCorpus(NamedTuple):
    id: int
    models: dict[str, str]  # by task; empty text where the task had no model


def stored_corpora(database: Database) -> dict[str, StoredCorpus]:
    """Each corpus that `corpus add` made, by name."""
    rows = database.query(
        """SELECT c.id, c.name, json_group_object(t.task, t.model) AS models
        FROM corpora c JOIN corpus_tasks t ON t.corpus_id = c.id GROUP BY c.id ORDER BY c.name"""
    )
    return {row["name"]: StoredCorpus(row["id"], json.loads(row["models"])) for row in rows}


def list_corpora(database: Database) -> Rows:
    """Each corpus's totals. `unfinished` counts documents not yet wholly stored and labelled."""
    instances = """SELECT d.corpus_id, count(DISTINCT i.id) FROM {} l
        CROSS JOIN instances i ON i.id = l.instance_id
        CROSS JOIN sentences s ON s.id = i.sentence_id
        CROSS JOIN documents d ON d.id = s.document_id WHERE {} GROUP BY 1"""
    targets = dict(database.stream(instances.format("current_labels", f"label IS NOT '{NONE}'")))
    labelled = dict(database.stream(instances.format("annotations", "NOT withdrawn")))
    documents = f"""SELECT count(*) AS documents, coalesce(sum(words), 0) AS words,
        count(*) FILTER (WHERE {UNFINISHED.format("task")}) AS unfinished
        FROM documents d WHERE corpus_id = ?"""
    return [
        {"name": name, **database.query(documents, key)[0]}
        | {"targets": targets.get(key, 0), "labelled": labelled.get(key, 0)}
        | {"models": {task: model or None for task, model in models.items()}}
        for name, (key, models) in stored_corpora(database).items()
    ]


def corpus_documents(database: Database, corpus: int) -> list[tuple[str, int, dict[str, str]]]:
    """The name, number of words and metadata of each document."""
    sql = "SELECT name, words, metadata FROM documents WHERE corpus_id = ? ORDER BY id"
    return [(name, words, json.loads(its)) for name, words, its in database.stream(sql, corpus)]


def metadata_fields(database: Database, most: int = 50) -> dict[str, list[str]]:
    """Each metadata field with its sorted values; with none if it has more than `most`."""
    with database.reading() as connection:

        def distinct(column: str, condition: str, *parameters: str) -> Iterator[str]:
            """Asking the index for each next value skips the repeats."""
            sql = f"SELECT min({column}) FROM document_fields WHERE {condition} AND {column} > ?"
            value = ""
            while value := connection.execute(sql, (*parameters, value)).fetchone()[0]:
                yield value

        found = {}
        for name in distinct("name", "true"):
            values = list(islice(distinct("value", "name = ?", name), most + 1))
            found[name] = values if len(values) <= most else []
    return found


def field_values(database: Database, name: str) -> list[str]:
    """Every value that a stored document has for the field, sorted."""
    source = "value FROM document_fields WHERE name = :name"
    if name in OWN_FIELDS:
        source = f"{OWN_FIELDS[name]} FROM documents d WHERE {ADDED}"
    return database.column(f"SELECT DISTINCT {source} ORDER BY 1", name=name)


def occurring(database: Database, words: Sequence[str]) -> list[str]:
    """The words or phrases that occur in a stored sentence, other than our misspelt ones."""
    sql = """SELECT value FROM json_each(?) WHERE EXISTS (
        SELECT 1 FROM sentences_fts CROSS JOIN sentences s ON s.id = sentences_fts.rowid
        WHERE sentences_fts MATCH printf('"%w"', value) AND s.document_id NOT IN (
            SELECT d.id FROM documents d JOIN corpora c ON c.id = d.corpus_id
            WHERE c.name = ? AND d.name = ?))"""
    return database.column(sql, json.dumps(words), WRITTEN, _ROUGHLY_TYPED)
