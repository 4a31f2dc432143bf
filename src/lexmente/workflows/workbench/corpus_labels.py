"""Label a stored corpus's sentences for a task. Annotations are never touched."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from lexmente.domain.instances import NONE, text_hash
from lexmente.store.database import Database, driver_of
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.parallel import ordered_map
from lexmente.workflows.reading import Passage
from lexmente.workflows.workspace import Workspace

_SENTENCES_AT_A_TIME = 2000
_AFTER = """FROM sentences s CROSS JOIN documents d ON d.id = s.document_id
    WHERE d.corpus_id = ? AND s.id > ?"""

Prediction = tuple[
    int, int, int, str, str | None, float | None, str
]  # sentence, start, end, lemma, and answer


class _Labelled(NamedTuple):
    sentences: list[int]
    predictions: list[Prediction]


def label_corpus(
    lexicon: Workspace,
    corpus: int,
    annotator: Annotator,
    jobs: int,
    progress: Callable[[float], None],
) -> None:
    """Go on from the last sentence labelled. Work by another model or lexicon is redone."""
    database = lexicon.database
    state = {"corpus": corpus, "task": annotator.task.name, "model": annotator.model_id or ""}
    state["lexicon"] = _lexicon_fingerprint(lexicon, annotator.task.name)
    with database.writing() as connection:
        run = driver_of(connection).execute
        run(
            """INSERT INTO corpus_tasks VALUES (:corpus, :task, :model, 0, :lexicon)
            ON CONFLICT (corpus_id, task) DO UPDATE SET model = :model, lexicon = :lexicon,
            last_sentence = iif(model = :model AND lexicon = :lexicon, last_sentence, 0)""",
            state,
        )
        (last,) = run(
            "SELECT last_sentence FROM corpus_tasks WHERE corpus_id = :corpus AND task = :task",
            state,
        ).fetchone()
    done, total = 0, database.query(f"SELECT count(*) AS n {_AFTER}", corpus, last)[0]["n"]
    for labelled in ordered_map(partial(_label, annotator), _chunks(database, corpus, last), jobs):
        with database.writing() as connection:
            driver = driver_of(connection)
            claimed = driver.execute(
                """UPDATE corpus_tasks SET last_sentence = :new WHERE corpus_id = :corpus
                AND task = :task AND model = :model
                AND last_sentence >= :last AND last_sentence < :new""",
                state | {"last": last, "new": labelled.sentences[-1]},
            )
            if claimed.rowcount:  # else a run beside us got there first, or the corpus is gone
                _store(driver, labelled, state | {"scheme": annotator.task.scheme})
        last, done = labelled.sentences[-1], done + len(labelled.sentences)
        progress(done / max(done, total))
    progress(1)


def _lexicon_fingerprint(lexicon: Workspace, task: str) -> str:
    """It changes with the words that the task finds, and with the labels that they may take."""
    triggers = "SELECT * FROM triggers WHERE ? = 'modality' ORDER BY lemma"
    senses = """SELECT DISTINCT entry_id, label FROM senses WHERE scheme = ? AND NOT withdrawn
        ORDER BY entry_id, label"""
    query, scheme = lexicon.database.query, lexicon.task(task).scheme
    return text_hash(json.dumps([query(senses, scheme), query(triggers, task)]))


def _chunks(database: Database, corpus: int, last: int) -> Iterator[list[dict[str, Any]]]:
    sql = f"SELECT s.id, s.text {_AFTER} ORDER BY s.id LIMIT {_SENTENCES_AT_A_TIME}"
    while rows := database.query(sql, corpus, last):
        yield rows
        last = rows[-1]["id"]


def _label(annotator: Annotator, rows: list[dict[str, Any]]) -> _Labelled:
    passages = [Passage(row["text"], layout="sentence") for row in rows]
    predictions = [
        (row["id"], hit.start, hit.end, hit.lemma, hit.label, hit.confidence, hit.method)
        for row, hits in zip(rows, annotator.annotate(passages, rejected=True), strict=True)
        for hit in hits
    ]
    return _Labelled([row["id"] for row in rows], predictions)


def _store(driver: sqlite3.Connection, labelled: _Labelled, state: dict[str, Any]) -> None:
    """Instances keep their ids. One that is no longer found stays only if someone is using it."""
    stored = {
        (sentence, start, end): key
        for key, sentence, start, end in driver.execute(
            """SELECT i.id, i.sentence_id, i.start, i."end" FROM json_each(?) j
            CROSS JOIN instances i ON i.sentence_id = j.value WHERE i.task = ?""",
            (json.dumps(labelled.sentences), state["task"]),
        )
    }
    answers = {}
    for sentence, start, end, lemma, *answer in labelled.predictions:
        if key := stored.get((sentence, start, end)):
            driver.execute(
                "UPDATE instances SET lemma = ?1 WHERE id = ?2 AND lemma != ?1", (lemma, key)
            )
        else:
            key = stored[sentence, start, end] = driver.execute(
                """INSERT INTO instances (sentence_id, task, start, "end", lemma, split)
                VALUES (?, ?, ?, ?, ?, 'train')""",
                (sentence, state["task"], start, end, lemma),
            ).lastrowid
        answers[key] = answer
    for key in set(stored.values()) - answers.keys():
        dropped = driver.execute(
            """DELETE FROM instances WHERE id = ?1 AND NOT EXISTS (
                SELECT 1 FROM annotations WHERE instance_id = ?1 AND provenance = 'user'
                UNION ALL SELECT 1 FROM batch_instances WHERE instance_id = ?1
                UNION ALL SELECT 1 FROM run_predictions WHERE instance_id = ?1)""",
            (key,),
        )
        if not dropped.rowcount:
            answers[key] = [NONE, 1.0, "lexicon"]
    driver.executemany(
        """REPLACE INTO predictions (instance_id, model, scheme, label, confidence, method)
        VALUES (?, ?, ?, ?, ?, ?)""",
        [
            (key, state["model"] or None, state["scheme"], *answer)
            for key, answer in answers.items()
        ],
    )
