"""Heads that make no tree are refused where they would be written out or scored."""

import pytest
from treebanks import conllu_of

from lexmente.domain.errors import InputError
from lexmente.formats.conllu import read_sentences


def sentence(heads, relations="dep dep dep"):
    links = zip(("Ele", "saiu", "calmamente"), heads.split(), relations.split(), strict=True)
    return conllu_of(" ".join(f"{form}/_/_/{head}/{name}" for form, head, name in links))


def read(text, **options):
    return list(read_sentences(text.splitlines(), "a.conllu", **options))


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (sentence("2 0 0"), "line 7: words 2 and 3 both have the HEAD 0"),
        (sentence("2 0 4"), "line 7: the HEAD '4' is no word's ID"),
        (sentence("-1 0 2"), "line 5: the HEAD '-1' is no word's ID"),
        (sentence("2 3 2"), "line [67]: the heads of word [23] lead round in a circle"),
        (sentence("0 3 3"), "line 7: the heads of word 3 lead round in a circle"),
        (sentence("2 0 _"), "line 7: word 3 lacks its HEAD"),
        (sentence("2 0 2", "_ root advmod"), "line 5: word 1 lacks its DEPREL"),
    ],
)
def test_the_line_and_the_cause_are_named(broken, message):
    text = sentence("2 0 2") + broken
    assert [one.tree is None for one in read(text)] == [False, True]
    with pytest.raises(InputError, match=f"a.conllu, {message}"):
        read(text, check_trees=True)


@pytest.mark.parametrize("text", [sentence("_ _ _"), sentence("0 0 0", "_ _ _")])
def test_an_unfilled_column_says_that_there_is_no_tree(text):
    assert read(text, check_trees=True)[0].tree is None


def test_only_commands_that_write_or_score_the_tree_refuse(command, write):
    path = write("a.conllu", sentence("2 0 0"))
    for words in ("parse", "reproduce shallow"):
        assert "a.conllu, line 3: words 2 and 3" in command(*words.split(), path, code=2).stderr
    for words in ("tag", "tokenize", "sentences", "entities", "annotate", "corpus add a"):
        command(*words.split(), path)
    assert read(command("parse", "--reparse", path).stdout)[0].tree.heads == [1, -1, 1]
