import gzip
from pathlib import Path

import pytest

from lexmente.papers.morphology_scores import morphobr_scores, treebank_scores

TREEBANK = Path(__file__).parents[3] / "shared/corpora/treebanks/bosque-dev.conllu.gz"


def test_a_form_that_we_do_not_generate_is_a_miss(tmp_path):
    words = [("fez", "fazer", "VERB"), ("fazeu", "fazer", "VERB"), ("pães", "pão", "NOUN")]
    lines = ["\t".join([str(n), *word, *"______"]) for n, word in enumerate(words, start=1)]
    (tmp_path / "a.conllu").write_text("\n".join(lines) + "\n\n", encoding="utf-8")
    verbs, nominals, *_ = treebank_scores(tmp_path / "a.conllu").values()
    assert (verbs.f1, nominals.f1) == (0.5, 1)


def test_reference_lists(tmp_path):
    lists = {
        "verbs": "falo\tfalar+V+PRS+1+SG\nfalu\tfalar+V+PRF+3+SG\n",
        "nouns": "pão\tpão+N+M+SG\n",
        "adjectives": "rápido\trápido+A+M+SG\n",
        "adverbs": "rapidamente\trapidamente+ADV\n",
    }
    for name, text in lists.items():
        (tmp_path / f"morphobr-{name}.tsv.gz").write_bytes(gzip.compress(text.encode()))
    shares = {name: score.f1 for name, score in morphobr_scores(tmp_path).items()}
    assert shares["conjugate: recall of forms"] == shares["inflect NOUN: precision"] == 0.5
    assert shares["adjective restored from its adverb"] == 1


@pytest.mark.skipif(not TREEBANK.exists(), reason="needs the Bosque treebank")
def test_coverage_of_a_treebank():
    verbs, nominals, *_ = treebank_scores(TREEBANK).values()
    assert verbs.f1 >= 0.99 and nominals.f1 >= 0.98
