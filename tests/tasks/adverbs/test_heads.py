import pytest

from lexmente.domain.trees import ROOT, Tree
from lexmente.portuguese.modifiers import head_of, subject_of
from lexmente.portuguese.reader import Impression, load_reader
from lexmente.tasks.adverbs.heads import head_lemmas
from lexmente.tasks.finder import Candidate

FAR = "o presidente da comissão de obras públicas da câmara municipal da cidade onde eu nasci"


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        ("O Rui disse que a Ana fechou lentamente a porta.", ["fechar"]),
        ("São provas extremamente difíceis.", ["difícil"]),
        ("Ela falou clara e sucintamente.", ["falar", "falar"]),
        ("De repente, as luzes apagaram-se.", ["apagar"]),
        ("Choveu muito, principalmente em 1990.", ["1990"]),
        ("Choveu no país, principalmente em Lisboa.", ["Lisboa"]),
        (f"Infelizmente, {FAR} morreu.", ["morrer"]),
        ("ISSO E TOTALMENTE IMPOSSIVEL", ["impossível"]),
        ("Ela abriu cuidado-\nsamente a caixa.", ["abrir"]),
        ("Exatamente.", [None]),
        ("Ela vendeu-o rapidamente.", ["vender"]),
    ],
)
def test_a_hit_names_the_lemma_that_it_modifies(shipped, text, heads):
    assert [hit.head for hit in shipped.annotate(text)] == heads


@pytest.mark.parametrize(
    ("marked", "tag", "head"),
    [
        ("Falou o [porta]-voz.", "NOUN", "porta-voz"),
        ("Falou o porta[-voz].", "NOUN", "porta-voz"),
        ("Choveu na Guiné[-Bissau], dizem.", "PROPN", "Guiné-Bissau"),
        ("Veio o Sr. O'[Neill].", "PROPN", "O'Neill"),
        ("Ouviu [Dvo]řák.", "PROPN", "Dvořák"),
        ("Ela [disse]-lhe tudo.", "VERB Tense=Past", "dizer"),
        ("Vou fazê[-lo] hoje.", "VERB VerbForm=Inf", "fazer"),
        ("[Dir]-lhe-ei tudo.", "VERB Tense=Fut", "dizer"),
        ("[-Saiu] cedo.", "VERB Tense=Past", "sair"),
        ("Pensei [nisso].", "PRON", "isso"),
        ("Eu [consigo] sair.", "VERB Tense=Pres", "conseguir"),
        ("Vieram 1.[500],00.", "NUM", "1.500,00"),
        ("Chegou às [10]:30.", "NUM", "10:30"),
        ("Custa [R]$ 20.", "SYM", "R$"),
        ("Subiu 2[%].", "SYM", "%"),
        ("Saiu[,] e voltou.", "NOUN", None),
        ("Falou na [Câmara].", "NOUN", "Câmara"),
        ("— «[Provas]», disse.", "NOUN Number=Plur", "prova"),
        ("ELES [SAIRAM] CEDO", "VERB Tense=Past", "sair"),
        ("o filme e [lindooo]", "ADJ", "lindo"),
        ("nao conheco o [pais]", "NOUN Number=Sing", "país"),
        ("Não conheço os [pais].", "NOUN Number=Plur", "pai"),
    ],
)
def test_any_part_that_the_reader_points_at_gives_the_whole_words_lemma(marked, tag, head):
    upos, _, feature = tag.partition(" ")
    number = next(
        place
        for place, (own, feats, lemma) in enumerate(load_reader().tags)
        if own == upos and feature in feats and not lemma
    )
    text = marked.replace("[", "").replace("]", "")
    pointed = Impression(None, marked.index("["), marked.index("]") - 1, number)
    assert head_lemmas([(text, Candidate(0, 0, 0, "", "word", ()))], [pointed]) == [head]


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
