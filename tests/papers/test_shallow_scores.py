import pytest
from treebanks import conllu_of

from lexmente.formats.conllu import read_sentences
from lexmente.papers.shallow_scores import score_treebank
from lexmente.portuguese.pipeline import load_pipeline

RIGHT = "O/o/DET/2/det médico/médico/NOUN/3/nsubj:pass saiu/sair/VERB/0/root ././PUNCT/3/punct"


def scores(*sentences):
    treebank = list(read_sentences("".join(map(conllu_of, sentences)).splitlines(), "a"))
    return score_treebank(load_pipeline(), treebank)


@pytest.mark.parametrize(
    ("sentence", "uas", "las"),
    [
        (RIGHT, 4, 4),
        (RIGHT.replace("det", "amod"), 4, 3),
        (RIGHT.replace("3/punct", "2/punct"), 3, 3),
    ],
)
def test_attachment_counts_punctuation_and_ignores_subtypes(sentence, uas, las):
    found = scores(sentence, "Choveu/chover/VERB/_/_")
    assert found["uas"] == (uas, 4, 4)
    for measure in ("las", "las_from_text", "las_small", "las_unaccented"):
        assert found[measure] == (las, 4, 4)
    assert found["tags_unaccented"].labelled == 5  # a sentence without a tree still has tags


def test_from_raw_text_a_word_that_is_split_otherwise_counts_against_us():
    found = scores("Ele/ele/PRON/2/nsubj veio/vir/VERB/0/root do/de/ADP/4/case bar/bar/NOUN/2/obl")
    assert found["las_from_text"] == (4, 5, 4)
    assert found["las"].found == 4
