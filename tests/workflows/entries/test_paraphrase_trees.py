"""Wrong trees of the kinds that any parser gives are mended, or declined."""

import pytest

from lexmente.domain.trees import Tree
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.workflows.entries.paraphrase.adverbial import Adverbial, Member, take_adverbial
from lexmente.workflows.entries.paraphrase.building import build_clause
from lexmente.workflows.entries.paraphrase.parse import Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason


def statement(text, arcs):
    """The clause of calmamente, by a tree written as each word's head and relation."""
    (words,) = load_pipeline().analyse([text])
    heads, relations = zip(*(arc.split(":") for arc in arcs.split()), strict=True)
    assert len(heads) == len(words)
    parse = Parse(text, words, Tree([*map(int, heads)], relations))
    series = Adverbial([Member("calmamente", "calmo")])
    _, position = take_adverbial(parse, text.index("calmamente"), series, "MS")
    return build_clause(parse, position).sentence("calmamente")


@pytest.mark.parametrize(
    ("text", "arcs", "expected"),
    [
        pytest.param(
            "Sei que ela fechou calmamente a porta",
            "-1:root 3:mark 3:nsubj 0:ccomp 0:advmod 6:det 3:obj",
            "ela fechou calmamente a porta",
            id="adverb on the higher verb",
        ),
        pytest.param(
            "Sei que ela fechou calmamente a porta",
            "-1:root 3:mark 3:nsubj 0:ccomp 3:advmod 6:det 0:obj",
            "ela fechou calmamente a porta",
            id="object on the higher verb",
        ),
        pytest.param(
            "Sei que ela fechou a porta calmamente",
            "-1:root 3:mark 0:obj 0:ccomp 5:det 3:obj 5:advmod",
            "ela fechou a porta calmamente",
            id="subject on the higher verb, adverb on a noun",
        ),
    ],
)
def test_a_misplaced_word_is_put_back(text, arcs, expected):
    assert statement(text, arcs) == expected


def test_a_subject_that_does_not_agree_is_declined():
    with pytest.raises(DeclinedError, match=Reason.UNSURE):
        statement("Os alunos saiu calmamente", "1:det 2:nsubj -1:root 2:advmod")
