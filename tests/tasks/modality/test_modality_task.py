import pickle
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmente.formats.shipped import data_path
from lexmente.portuguese.analysis import analyse
from lexmente.store.triggers import read_triggers
from lexmente.workflows.components import component_scores
from lexmente.workflows.labelling.labelled_files import read_labelled
from lexmente.workflows.shipped_data.loading import written_instances


@pytest.fixture
def hits(shipped):
    return lambda text, **options: shipped.annotate(text, task="modality", **options)


@pytest.mark.parametrize(
    ("text", "lemma", "label"),
    [
        ("A frente fria pode trazer granizo à região.", "poder", "epistemic_possibility"),
        ("Pela lei, os menores não podem comprar bebida.", "poder", "deontic_permission"),
        ("Os candidatos devem apresentar o diploma original.", "dever", "deontic_obligation"),
        ("A inflação deve cair no próximo trimestre.", "dever", "epistemic_possibility"),
        ("O sobrinho sabe tocar sanfona.", "saber", "internal_capacity"),
        ("Espero que a tia melhore.", "esperar", "volition"),
        ("É preciso secar a lenha.", "preciso", "deontic_obligation"),
        ("Eu preciso de um casaco.", "precisar", "internal_necessity"),
        ("Tiveram mesmo de acampar.", "ter de", "deontic_obligation"),
        ("Ela duvida de que chova.", "duvidar", "epistemic_doubt"),
        ("E provavel que chova.", "provável", "epistemic_possibility"),
        ("Tentá-lo-ei amanhã.", "tentar", "effort"),
    ],
)
def test_values(hits, text, lemma, label):
    assert [(hit.lemma, hit.label) for hit in hits(text)] == [(lemma, label)]


@pytest.mark.parametrize(
    "text",
    [
        "O partido chegou ao poder em maio.",
        "O vizinho deve dinheiro ao banco.",
        "A menina esperava o ônibus na esquina.",
        "O que a casa tem de melhor é o quintal.",
        "Os pais criam galinhas.",
        "A feira fechou devido ao vento.",
        "Fez um relato preciso do caso.",
        "O meu desejo cumpriu-se.",
    ],
)
def test_uses_that_are_not_modal(hits, text):
    assert hits(text) == []


def test_a_rejected_use_has_no_components(hits):
    (hit,) = hits("O partido chegou ao poder.", rejected=True)
    assert (hit.label, hit.polarity, hit.target) == ("none", None, None)


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("Ela não se pode queixar.", "neg"),
        ("Ninguém sabe nadar.", "neg"),
        ("Nenhum dos alunos conseguiu entrar.", "neg"),
        ("Saiu sem conseguir dormir.", "neg"),
        ("Não vai poder viajar.", "neg"),
        ("É impossível dormir.", "neg"),
        ("Não é impossível dormir.", "pos"),
        ("Pode não chover.", "pos"),
        ("Não choveu, mas pode nevar.", "pos"),
        ("Não só pode como vai nevar.", "pos"),
    ],
)
def test_polarity_is_the_triggers_own(hits, text, polarity):
    assert hits(text)[0].polarity == polarity


@pytest.mark.parametrize(
    ("text", "target", "source"),
    [
        ("A ponte pode cair, disse o perito.", "A ponte … cair", None),
        ("O guia quer subir a serra e acampar.", "subir a serra e acampar", "O guia"),
        ("Queremos que a rua seja calçada.", "que a rua seja calçada", "Queremos"),
        ("A prefeita, que viajou, tenta vender o terreno.", "vender o terreno", "A prefeita"),
        ("O homem que quer comprar a casa chegou.", "comprar a casa", "O homem"),
        ("O rapaz correu e tentou saltar o muro.", "saltar o muro", "O rapaz"),
        ('"O rio vai baixar", acredita o pescador.', "O rio vai baixar", "o pescador"),
        ("A venda foi autorizada pelo juiz.", "A venda", "pelo juiz"),
        ("A obra parou, como exige a lei.", "A obra parou", "a lei"),
        ("O barco talvez volte hoje.", "O barco … volte hoje", None),
        ("Há a possibilidade de faltar água.", "faltar água", None),
        ("A menina sabe o que o pai comprou.", "o que o pai comprou", "A menina"),
        ("O juiz quer ouvir a testemunha porque falta uma prova.", "ouvir a testemunha", "O juiz"),
        ("A lei permite ao aluno repetir o exame.", "ao aluno repetir o exame", "A lei"),
        ("O aluno deve, em todo caso, repetir o exame.", "O aluno … repetir o exame", None),
    ],
)
def test_target_and_source(hits, text, target, source):
    (hit,) = hits(text)
    assert (hit.target, hit.source) == (target, source)


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("O dono da padaria, Rui Lima, espera vender mais.", "O dono da padaria"),
        ("Ao tentar abrir o portão, o porteiro caiu.", "o porteiro"),
        ("O porteiro, ao tentar abrir o portão, caiu.", "O porteiro"),
        ('"Vai chover", disse o guia, tentando acalmar o grupo.', "o guia"),
        ("Os bancos, diz o perito, querem vender a casa.", "Os bancos"),
        ("O Banco Central (BC) do país quer baixar os juros.", "O Banco Central (BC) do país"),
        ("Chegaram pais e alunos que querem falar.", "pais e alunos"),
        ('O guia disse que "não conseguiu dormir".', "O guia"),
        ("O réu não tem a intenção de fugir.", "O réu"),
        ("Compre o que quiser.", "quiser"),
    ],
)
def test_a_source_after_its_verb_or_far_from_it(hits, text, source):
    assert hits(text)[0].source == source


def test_focus_and_the_targets_polarity(hits):
    (hit,) = hits("O barco só pode não ter saído.")
    assert hit.components.words("focus", hit.sentence) == "só"
    assert hit.components.attributes == {"polarity": "pos", "target_polarity": "neg"}


def test_case_wrapping_and_decomposed_accents_change_nothing(hits):
    text = "O governo não poderá cortar a verba, e é provável que recue."
    expected = [(hit.lemma, hit.label, hit.polarity) for hit in hits(text)]
    assert len(expected) == 2
    for variant in (text.upper(), text.replace(" ", "\n", 4), unicodedata.normalize("NFD", text)):
        found = hits(variant)
        assert [(hit.lemma, hit.label, hit.polarity) for hit in found] == expected
        assert all(variant[hit.start : hit.end] == hit.form for hit in found)


WORDS = 'pode quer tem de que é preciso talvez não se o a e , . " ( ) - sair casa Rui pelo obrigado'


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join))
def test_any_order_of_words_gives_spans_inside_the_sentence(shipped, text):
    for hit in shipped.annotate(text, task="modality"):
        for span in hit.components.spans.values():
            assert all(0 <= start < end <= len(hit.sentence) for start, end in span)


def test_every_written_instance_is_found_and_every_trigger_has_one(shipped):
    task, written = shipped.task("modality"), written_instances(data_path("lexicon", "modality"))
    assert len(written) >= 3000
    for i in written:
        found = [
            c for c in task.find(i.text) if (c.start, c.end, c.lemma) == (i.start, i.end, i.lemma)
        ]
        assert found and i.label in found[0].labels, i.text
    assert {i.lemma for i in written} == {t.lemma for t in read_triggers(shipped.database)}


def test_a_modal_adverb_names_its_sense(hits, shipped):
    (hit,) = hits("Provavelmente choveu.")
    assert hit.sense == shipped.lookup("provavelmente").sense_with("PAm").id


def test_the_annotator_can_go_to_another_process(shipped):
    copy = pickle.loads(pickle.dumps(shipped.annotator("modality", scheme="bp")))
    assert next(copy.annotate_texts(["Quero sair."]))[0].label == "dynamic_volition"


def test_scores_count_words(shipped, write):
    task = shipped.task("modality")
    rows = "text\tlemma\tlabel\tpolarity\ttarget\n"
    rows += "O guia quer subir a serra.\tquerer\tvolition\tneg\tsubir\n"
    (row,) = read_labelled(task, write("one.tsv", rows))
    polarity, target = component_scores(task, [row.instance])
    assert (polarity["accuracy"], target["precision"], target["recall"]) == (0, 0.3333, 1)


def test_accuracy_and_polarity_on_real_sentences(shipped, shared: Path):
    report = shipped.evaluate(shared / "labelled" / "modality.tsv", task="modality")
    assert report["seen"] == 0
    assert report["accuracy"] > 0.83
    assert report["components"][0]["accuracy"] > 0.97


def test_the_manuals_first_table_is_the_real_output(hits):
    docs = Path(__file__).parents[3] / "docs"
    found = hits((docs / "examples" / "modality.txt").read_text("utf-8"))
    assert len(found) == 3
    for hit in found:
        cells = " | ".join((hit.form, hit.label, hit.polarity, hit.target, hit.source or ""))
        assert f"| {cells.strip()} |" in (docs / "modality.md").read_text("utf-8")


def test_a_sentence_is_parsed_once_and_only_for_a_trigger(shipped, monkeypatch):
    parsed = []

    def noting(sentences, read):
        parsed.extend(sentences)
        return analyse(sentences, read)

    monkeypatch.setattr("lexmente.tasks.modality.task.analyse", noting)
    task, texts = shipped.task("modality"), ["Ela quer sair e pode ficar.", "Tomou o poder."]
    candidates = [(text, found) for text in texts for found in task.find(text)]
    task.cues(candidates[1:2])
    found = task.components(candidates, ["volition", "deontic_permission", "none"])
    assert [one.words("target", texts[0]) is None for one in found] == [False, False, True]
    assert parsed == texts[:1]
