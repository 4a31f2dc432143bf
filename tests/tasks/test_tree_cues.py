"""The general cues of Portuguese read the target's clause from the tree."""

import pytest
from treebanks import conllu_of

from lexmente.domain.tasks import TaskDefinition
from lexmente.formats.conllu import read_sentences
from lexmente.tasks.base import Task

RELATIVE = """Gente/gente/NOUN/7/nsubj que/que/PRON/3/nsubj chegou/chegar/VERB/1/acl:relcl
    cedo/cedo/ADV/3/advmod ainda/ainda/ADV/7/advmod não/não/ADV/7/advmod quer/querer/VERB/0/root
    ver/ver/VERB/7/xcomp filmes/filme/NOUN/8/obj de/de/ADP/11/case guerra/guerra/NOUN/9/nmod"""
COPULA = """Ele/ele/PRON/2/nsubj disse/dizer/VERB/0/root que/que/SCONJ/7/mark
    Rui/Rui/PROPN/7/nsubj é/ser/AUX/7/cop muito/muito/ADV/7/advmod alto/alto/ADJ/2/ccomp"""


def cues(target, words):
    (given,) = read_sentences(conllu_of(words).splitlines(), "a")
    task = Task(TaskDefinition("own", "pt", "own", ("a", "b"), (target,)))
    (found,) = task.find(given.text)
    found.given = given
    return set(task.cues([(given.text, found)])[0])


@pytest.mark.parametrize(
    ("target", "words", "expected"),
    [
        ("ainda", RELATIVE, {"verb=querer", "subject=noun", "object=filme", "relation=advmod"}),
        ("cedo", RELATIVE, {"verb=chegar", "object=|", "head's relation=acl"}),
        ("ver", RELATIVE, {"verb stands=own", "subject=noun", "head=querer", "dependent=obj"}),
        ("filme", RELATIVE, {"verb=ver", "dependent=nmod de", "object=|"}),
        ("de guerra", RELATIVE, {"relation=nmod", "head=filme"}),
        ("muito", COPULA, {"head=alto", "verb=ser", "subject=name"}),
        ("ser", COPULA, {"relation=cop", "verb stands=own", "subject=name"}),
        ("dizer", COPULA, {"relation=root", "head=|", "dependent=ccomp que", "object=alto"}),
        ("ainda", "Ainda/ainda/ADV/2/advmod bem/bem/ADV/0/root", {"verb stands=none"}),
        ("alto", COPULA.replace("ser/AUX", "e/CCONJ"), {"verb=e", "subject=name"}),  # mistagged
        ("ser", "É/ser/AUX/0/cop", {"verb=ser", "subject=edge"}),
    ],
)
def test_the_cues_follow_the_tree(target, words, expected):
    assert expected <= cues(target, words)
