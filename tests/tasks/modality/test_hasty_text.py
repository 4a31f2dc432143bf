import pytest

from lexmente.portuguese.spelling import fold


def annotations(lexicon, text):
    hits = lexicon.annotate(text, task="modality")
    return [(h.start, h.end, h.lemma, h.label, h.components.attributes, spans(h)) for h in hits]


def spans(hit):
    return [fold(words or "") for words in (hit.target, hit.source)]


@pytest.mark.parametrize(
    "text",
    [
        "você não pode fazer isso",
        "é necessário sair",
        "não é possível entrar",
        "é preciso ter calma",
        "será necessário esperar",
        "está proibido fumar",
        "são obrigatórios os capacetes",
        "ninguém pode entrar",
        "os alunos deverão entregar o trabalho",
        "poderíamos não sair amanhã",
        "ele só consegue fazê-lo à noite",
        "ela esforçou-se por vencer",
        "não dá para fazer",
        "sem dúvida ele já chegou",
    ],
)
def test_text_without_accents_gets_the_annotations_of_text_with_them(shipped, text):
    assert annotations(shipped, fold(text)) == annotations(shipped, text) != []


@pytest.mark.parametrize(
    ("text", "form", "polarity", "target"),
    [
        ("vc nao pode fazer isso", "pode", "neg", "vc … fazer isso"),
        ("ngm consegue dormir hj", "consegue", "neg", "dormir hj"),
        ("ñ consigo dormir", "consigo", "neg", "dormir"),
        ("tem q sair agr", "tem q", "pos", "sair agr"),
        ("naum eh preciso q vc venha", "preciso", "neg", "q vc venha"),
        ("naum sei se ele n eh daqui", "sei", "neg", "se ele n eh daqui"),
    ],
)
def test_abbreviations_are_read_and_spans_keep_them(shipped, text, form, polarity, target):
    (hit,) = shipped.annotate(text, task="modality")
    assert (text[hit.start : hit.end], hit.polarity, hit.target) == (form, polarity, target)


def test_the_conjunction_is_no_copula(shipped):
    assert annotations(shipped, "um texto claro e preciso") == []


@pytest.mark.parametrize(
    ("text", "form", "polarity"),
    [
        ("nãooo pode sair", "pode", "neg"),
        ("nao podeeee sair", "podeeee", "neg"),
        ("Eu querooo sair", "querooo", "pos"),
        ("Ha duas opcoes das quais gostaria de falar na votacao.", "gostaria", "pos"),
        ("Para termos resultados rapidos e necessario que todos ajudem.", "necessario", "pos"),
    ],
)
def test_stretched_letters_and_missing_accents_hide_no_trigger(shipped, text, form, polarity):
    (hit,) = shipped.annotate(text, task="modality")
    assert (text[hit.start : hit.end], hit.polarity) == (form, polarity)
