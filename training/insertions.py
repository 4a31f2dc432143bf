"""Real sentences with a target put in, or in place of a near synonym. They teach real contexts."""

from lexmente.api import Lexicon
from lexmente.domain.components import NO_COMPONENTS
from lexmente.domain.instances import WRITTEN, Instance, text_hash
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.store.instances import add_instances, add_shipped_labels
from lexmente.store.vectors import training_sentences


def add_insertions(lexicon: Lexicon, task: str) -> None:
    """Store those of the task's `insertions.tsv` as written instances. Add their corpus first."""
    path = data_path("lexicon", task, "insertions.tsv")
    if not path.exists():
        return
    stored = (training_sentences(lexicon.database, row["name"]) for row in lexicon.corpora())
    texts = {text_hash(text): text for sentences in stored for text in sentences}
    instances = []
    for row in read_tsv(path):
        text, start, word = texts[row["hash"]], int(row["start"]), row["lemma"]
        whole = text[:start] + word + text[int(row["end"]) :]
        end = start + len(word)
        instances.append(Instance(whole, start, end, word, row["label"], corpus=path.stem))
    with lexicon.database.writing() as connection:
        ids = add_instances(connection, WRITTEN, task, instances)
        labels = ((key, one.label, NO_COMPONENTS) for key, one in zip(ids, instances, strict=True))
        add_shipped_labels(connection, lexicon.task(task).scheme, labels)
