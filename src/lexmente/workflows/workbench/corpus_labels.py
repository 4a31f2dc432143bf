"""Label a stored corpus's sentences for some tasks. Annotations are never touched."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lexmente.domain.progress import Progress
from lexmente.store import corpus_labels as store
from lexmente.store.database import Database, Transaction
from lexmente.store.sentence_trees import Packed, packed_trees, unpack
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.parallel import ordered_map
from lexmente.workflows.reading import Passage
from lexmente.workflows.workbench.labellings import fingerprint

_SENTENCES_AT_A_TIME = 2000


def start_labelling(
    database: Database,
    transaction: Transaction,
    corpus: int,
    annotators: Sequence[Annotator],
    *,
    afresh: bool = False,
) -> None:
    """From here until `finish_labelling` ends, the corpus is unfinished for these tasks."""
    for annotator in annotators:
        task, model = annotator.task, annotator.model_id or ""
        state = fingerprint(database, task)
        store.start_labelling(transaction, corpus, task.name, model, state, afresh=afresh)


def finish_labelling(
    database: Database, corpus: int, annotators: Sequence[Annotator], jobs: int, progress: Progress
) -> None:
    """Go on from the last sentence labelled for each task."""
    for annotator in annotators:
        task, model, done = annotator.task.definition, annotator.model_id, 0
        last, total = store.work_left(database, corpus, task.name)
        chunks = (
            (texts, packed_trees(database, texts))
            for texts in store.sentences_after(database, corpus, last, _SENTENCES_AT_A_TIME)
        )
        for sentences, predictions in ordered_map(
            partial(_predict, replace(annotator, with_heads=False)), chunks, jobs
        ):
            with database.writing() as transaction:
                if store.advance(transaction, corpus, task.name, model or "", last, sentences[-1]):
                    store.put_predictions(transaction, task, model, sentences, predictions)
            last, done = sentences[-1], done + len(sentences)
            progress(f"Labelling {task.name}", done, max(done, total))


def _predict(
    annotator: Annotator, chunk: tuple[dict[int, str], dict[int, Packed]]
) -> tuple[list[int], list[store.Prediction]]:
    """A chunk is some sentences' texts and trees, by id."""
    texts, trees = chunk
    # Scanning is quicker than unpacking, and most sentences have no target.
    given = {key: unpack(tree) for key, tree in trees.items() if annotator.task.find(texts[key])}
    passages = [
        Passage(text, layout="sentence", given=given.get(key)) for key, text in texts.items()
    ]
    has_senses = annotator.task.has_senses
    return list(texts), [
        store.Prediction(
            *(key, hit.start, hit.end, hit.lemma, hit.label, hit.confidence, hit.method),
            sense=hit.sense if has_senses else None,
        )
        for key, hits in zip(texts, annotator.annotate(passages, rejected=True), strict=True)
        for hit in hits
    ]
