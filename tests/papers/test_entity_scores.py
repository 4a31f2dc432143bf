import gzip
from pathlib import Path

import pytest

from lexmente.domain.errors import InputError
from lexmente.domain.instances import text_hash
from lexmente.papers.entity_scores import entity_scores

CORPORA = Path(__file__).parents[3] / "shared/corpora"
SENTENCE = "Ana vive em Lisboa desde 1994."


def scores(folder, corpus_text):
    (folder / "text").mkdir()
    (folder / "text/news.txt.gz").write_bytes(gzip.compress(corpus_text.encode()))
    labels = ["0\t3\tPER\t", "12\t18\tORG\t", "25\t29\tDATE\t1995"]
    rows = [f"news\t{text_hash(SENTENCE)}\t{label}\n" for label in labels]
    (folder / "labels.tsv").write_text(
        "corpus\tsentence\tstart\tend\tlabel\tvalue\n" + "".join(rows)
    )
    return {name: score.f1 for name, score in entity_scores(folder, folder / "labels.tsv").items()}


def test_span_label_and_value_are_scored_apart(tmp_path):
    f1 = scores(tmp_path, SENTENCE + "\n")
    assert (f1["names: span"], f1["names: span and label"]) == (1, 0.5)
    assert (f1["values: span and label"], f1["values: span, label and value"]) == (1, 0)


def test_a_missing_sentence_is_an_error(tmp_path):
    with pytest.raises(InputError, match="lacks 1 labelled"):
        scores(tmp_path, "Outra frase.\n")


@pytest.mark.skipif(not CORPORA.exists(), reason="needs the corpora")
def test_score_on_real_sentences():
    assert entity_scores(CORPORA)["all: span and label"].f1 >= 0.8
