import pytest

from lexmente.domain.trees import ROOT, Tree

# O livro foi lido ontem .
TREE = Tree([1, 3, 3, ROOT, 3, 3], ["det", "nsubj:pass", "aux:pass", "root", "advmod", "punct"])


def test_a_relation_takes_in_its_subtypes():
    assert TREE.dependents(3, "nsubj") == TREE.dependents(3, "nsubj:pass") == [1]
    assert TREE.dependents(3, "advmod:emph") == []
    assert TREE.dependents(3) == [1, 2, 4, 5]


def test_phrases_and_their_tops():
    assert (TREE.root, TREE.phrase(1), TREE.phrase(3)) == (3, [0, 1], [0, 1, 2, 3, 4, 5])
    assert (TREE.top(range(2)), TREE.top(range(2, 5))) == (1, 3)


@pytest.mark.parametrize("heads", [[], [1, 0], [ROOT, ROOT], [ROOT, 2, 1], [ROOT, 1], [ROOT, 2]])
def test_circles_and_strays_make_no_tree(heads):
    assert TREE.is_whole()
    assert not Tree(heads, ["dep"] * len(heads)).is_whole()
