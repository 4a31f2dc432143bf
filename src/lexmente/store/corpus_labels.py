"""Store a corpus's targets with their predictions, and how far its labelling has come.

`concordance` loads this module and `put_predictions` runs for every target, so it is plain SQL.
"""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexmente.domain.instances import NONE
from lexmente.domain.tasks import TaskDefinition
from lexmente.store.database import Database, Transaction, driver_of

_AFTER = """FROM sentences s CROSS JOIN documents d ON d.id = s.document_id
    WHERE d.corpus_id = ? AND s.id > ?"""


class Prediction(NamedTuple):
    sentence: int
    start: int
    end: int
    lemma: str
    label: str | None
    confidence: float | None
    method: str
    sense: str | None = None


def start_labelling(
    transaction: Transaction, corpus: int, task: str, model: str, fingerprint: str, *, afresh: bool
) -> None:
    """Resume a corpus's labelling. It restarts if `afresh`, or for a new model or fingerprint."""
    transaction.exec_driver_sql(
        """INSERT INTO corpus_tasks VALUES (?1, ?2, ?3, 0, ?4) ON CONFLICT (corpus_id, task)
        DO UPDATE SET model = ?3, lexicon = ?4,
        last_sentence = iif(model = ?3 AND lexicon = ?4 AND NOT ?5, last_sentence, 0)""",
        (corpus, task, model, fingerprint, afresh),
    )


def work_left(database: Database, corpus: int, task: str) -> tuple[int, int]:
    """The id of the last sentence that is labelled, and how many follow it."""
    sql = "SELECT last_sentence FROM corpus_tasks WHERE corpus_id = ? AND task = ?"
    last = max(database.column(sql, corpus, task), default=0)
    (left,) = database.column(f"SELECT count(*) {_AFTER}", corpus, last)
    return last, left


def sentences_after(
    database: Database, corpus: int, last: int, size: int
) -> Iterator[dict[int, str]]:
    """The texts of the sentences after the id `last`, by id, `size` at a time."""
    sql = f"SELECT s.id, s.text {_AFTER} ORDER BY s.id LIMIT ?"
    while texts := dict(database.stream(sql, corpus, last, size)):
        yield texts
        last = max(texts)


def advance(
    transaction: Transaction, corpus: int, task: str, model: str, last: int, reached: int
) -> bool:
    """Note the last sentence labelled; False if another run was first, or the corpus is gone."""
    sql = """UPDATE corpus_tasks SET last_sentence = ?5 WHERE corpus_id = ?1 AND task = ?2
        AND model = ?3 AND last_sentence >= ?4 AND last_sentence < ?5"""
    return bool(transaction.exec_driver_sql(sql, (corpus, task, model, last, reached)).rowcount)


def label_again_from(transaction: Transaction, corpus: int, sentence: int) -> None:
    """Make the corpus unfinished for all its tasks, from this sentence on."""
    sql = "UPDATE corpus_tasks SET last_sentence = min(last_sentence, ?) WHERE corpus_id = ?"
    transaction.exec_driver_sql(sql, (sentence - 1, corpus))


def put_predictions(
    transaction: Transaction,
    task: TaskDefinition,
    model: str | None,
    sentences: Sequence[int],
    predictions: Sequence[Prediction],
) -> None:
    """Instances keep their ids. One that is no longer found stays only if someone is using it."""
    driver = driver_of(transaction)
    run = driver.execute
    stored = {
        (sentence, start, end): key
        for key, sentence, start, end in run(
            """SELECT i.id, i.sentence_id, i.start, i."end" FROM json_each(?) j
            CROSS JOIN instances i ON i.sentence_id = j.value WHERE i.task = ?""",
            (json.dumps(sentences), task.name),
        )
    }
    answers = {}
    for sentence, start, end, lemma, *answer in predictions:
        if key := stored.get((sentence, start, end)):
            run("UPDATE instances SET lemma = ?1 WHERE id = ?2 AND lemma != ?1", (lemma, key))
        else:
            key = stored[sentence, start, end] = run(
                """INSERT INTO instances (sentence_id, task, start, "end", lemma, split)
                VALUES (?, ?, ?, ?, ?, 'train')""",
                (sentence, task.name, start, end, lemma),
            ).lastrowid
        answers[key] = answer
    for key in set(stored.values()) - answers.keys():
        run(
            """DELETE FROM instances WHERE id = ?1 AND NOT EXISTS (
                SELECT 1 FROM annotations WHERE instance_id = ?1 AND provenance = 'user'
                UNION ALL SELECT 1 FROM batch_instances WHERE instance_id = ?1
                UNION ALL SELECT 1 FROM run_predictions WHERE instance_id = ?1)""",
            (key,),
        )
        for (lemma,) in run("SELECT lemma FROM instances WHERE id = ?", (key,)).fetchall():
            if task.shipped or lemma in task.targets:
                answers[key] = [NONE, 1.0, "lexicon", None]
            else:  # the task has dropped the word, so it keeps its labels but is not counted
                run("DELETE FROM predictions WHERE instance_id = ?", (key,))
    driver.executemany(
        """REPLACE INTO predictions (instance_id, model, scheme, label, confidence, method, sense)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        [(key, model, task.scheme, *answer) for key, answer in answers.items()],
    )


def lexicon_state(database: Database, task: TaskDefinition) -> str:
    """The senses and triggers that say which labels the task's words may take, as text."""
    senses = """SELECT DISTINCT entry_id, label FROM senses WHERE scheme = ? AND NOT withdrawn
        ORDER BY entry_id, label"""
    triggers = "SELECT * FROM triggers WHERE ? = 'modality' ORDER BY lemma"
    return json.dumps([database.query(senses, task.scheme), database.query(triggers, task.name)])
