"""What a user's task finds, before it has a model."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmente.domain.tasks import TaskDefinition
from lexmente.portuguese.scanning import Scanner
from lexmente.tasks.base import Task
from lexmente.workflows.annotating import Annotator


def task_for(targets, language="pt"):
    return Task(TaskDefinition("own", language, "own", ("a", "b"), tuple(targets.split(","))))


def hits(task, text):
    return next(Annotator(task, None).annotate_texts([text]))


def marked(task, text):
    for hit in reversed(hits(task, text)):
        text = f"{text[: hit.start]}[{hit.form}]{text[hit.end :]}"
    return text


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        ("se", "Vende-[se] a casa, e far-[se]-á a obra na sé. [SE] chover, lava-\n[se] tudo."),
        ("fazer", "Vou [fazê]-lo. [Fá]-lo-ei. [FIZERAM] tudo. Eles [fi-\nzeram] o bolo."),
        ("fazer", "eles nao [farao] isso"),
        ("passar", "O passo foi longo. Eu [passo] por aqui. Passos Coelho falou ontem."),
        ("passar", "Governo [Passa] a Cobrar Imposto"),
        ("ser", "ele [e] muito bom e nao sabe"),
        ("de", "Saiu [do] café [dela], [de] manhã."),
        ("jogo", "Eu jogo bem. O [jogo] acabou, como todos os [jogos]."),
        ("bom", "São [boas] ideias, e [bons] livros."),
        ("país", "Os [países] ricos ajudam os pais."),
        ("seu", "A [sua] casa e os [seus] livros."),
        ("nadar", "Não quer nada, mas [nadou] ontem."),
        ("guardar", "O guarda [guardou] o guarda-sol."),
        ("guarda-chuva", "Comprou dois [guarda-chuvas]."),
        ("dar conta", "Ele [deu-se conta] disso. Não [dão  conta]. Deu contas. Deu, conta ele."),
        ("apesar de,apesar", "[Apesar do] frio, saiu."),
        ("lembrar-se", "[Lembro]-me disso. Ele se [lembrou]. Isso lembra a infância."),
        ("olha,lhe,do", "[Olha], disse-[lhe] [do] caso e da olhada."),
        ("vc,tá", "[vc] sabe que [tá] bom, e você também"),
        ("finalmente", "Veja https://site.pt/finalmente, [finalmente]."),
    ],
)
def test_portuguese(targets, expected):
    assert marked(task_for(targets), expected.replace("[", "").replace("]", "")) == expected


def test_a_form_of_two_targets_gets_the_lemma_that_it_has_there():
    found = hits(task_for("ir,ser"), "Ele foi para casa. Ele foi professor.")
    assert [hit.lemma for hit in found] == ["ir", "ser"]


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        ("会", "社会上的会议他[会]来。"),
        ("已经", "他[已經]走了，我[已\n经]来了。"),
        ("還", "他[还]没来，她[還]在。"),
        ("都,不得不", "我们[都]在首都，[不得不]走。"),
    ],
)
def test_chinese(targets, expected):
    assert marked(task_for(targets, "zh"), expected.replace("[", "").replace("]", "")) == expected


def test_chinese_that_comes_in_words_keeps_them():
    task = task_for("会", "zh")
    assert len(task.find_tagged("社会", [(0, 1, "n"), (1, 2, "v")])) == 1
    assert task.find_tagged("他会", [(0, 2, "n")]) == []


def test_a_task_that_has_worked_still_pickles():
    task, text = task_for("dar conta,se"), "Ele deu conta de que se vende."
    assert hits(task, text) == hits(pickle.loads(pickle.dumps(task)), text) != []


_WORDS = st.lists(st.text("abcé", min_size=1, max_size=3), max_size=12)


@given(_WORDS, _WORDS, st.sampled_from([" ", ", ", "/", ". "]))
def test_the_scanner_finds_exactly_the_listed_words(forms, words, gap):
    scanner = Scanner({form: form for form in forms})
    scanned = scanner.prepare(gap.join(words))
    listed = [word for word in scanned.cleaned.text.split(gap) if word in forms]
    assert [form for _, _, form in scanner.forms_in(scanned)] == listed
