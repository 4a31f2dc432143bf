import pytest

from lexmente.domain.trees import ROOT, Tree
from lexmente.portuguese.modifiers import head_of, subject_of

FAR = "o presidente da comissão de obras públicas da câmara municipal da cidade onde eu nasci"


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        ("O Rui disse que a Ana fechou lentamente a porta.", ["fechar"]),
        ("São provas extremamente difíceis.", ["difícil"]),
        ("Ela falou clara e sucintamente.", ["falar", "falar"]),
        ("De repente, as luzes apagaram-se.", ["apagar"]),
        ("Nasceu exatamente em 1990.", ["1990"]),
        ("Choveu no país, principalmente em Lisboa.", ["Lisboa"]),
        (f"Infelizmente, {FAR} morreu.", ["morrer"]),
        ("ISSO E TOTALMENTE IMPOSSIVEL", ["impossível"]),
        ("Ela abriu cuidado-\nsamente a caixa.", ["abrir"]),
        ("Exatamente.", [None]),
    ],
)
def test_a_hit_names_the_lemma_that_it_modifies(shipped, text, heads):
    assert [hit.head for hit in shipped.annotate(text)] == heads


def test_a_rejected_candidate_has_no_head(shipped):
    (hit,) = shipped.annotate("Vieram de todo o país.", rejected=True)
    assert (hit.label, hit.head) == ("none", None)


def test_a_treebanks_own_tree_and_lemmas_decide(command, write):
    def treebank(head):
        rows = [("Quis", "QUERER", 0), ("realmente", "_", head), ("sair", "_", 1)]
        return "".join(
            f"{number}\t{form}\t{lemma}\t_\t_\t_\t{head}\t{'dep' if head else 'root'}\t_\t_\n"
            for number, (form, lemma, head) in enumerate(rows, start=1)
        )

    path = write("a.conllu", f"{treebank(1)}\n{treebank(3)}")
    rows = command("annotate", path, "--format", "json").rows
    assert [row["head"] for row in rows] == ["querer", "sair"]


def test_heads_and_subjects_are_shared_along_the_tree():
    # Ela tentou falar claramente e devagar
    tree = Tree([1, ROOT, 1, 2, 5, 3], ["nsubj", "root", "xcomp", "advmod", "cc", "conj"])
    assert (head_of(tree, range(5, 6)), subject_of(tree, 2)) == (2, 0)
    assert (head_of(tree, range(1, 2)), subject_of(tree, ROOT)) == (ROOT, ROOT)
