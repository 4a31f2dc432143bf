import pytest

from lexmente.portuguese.spelling import fold


def labels(lexicon, text):
    return [(hit.start, hit.end, hit.lemma, hit.label) for hit in lexicon.annotate(text)]


@pytest.mark.parametrize(
    "text",
    [
        "às vezes chove",
        "ele anda à toa",
        "saímos ontem à noite",
        "fique à vontade",
        "cumpriu tudo à risca",
        "à primeira vista parece fácil",
        "isto é, não veio",
        "além disso, choveu",
        "falou clara porém sucintamente",
        "ele não é realmente bom",
    ],
)
def test_text_without_accents_gets_the_labels_of_text_with_them(shipped, text):
    assert labels(shipped, fold(text)) == labels(shipped, text) != []


@pytest.mark.parametrize(
    "text", ["A tarde estava fria.", "a vontade do povo", "levantou a mao", "isto e aquilo"]
)
def test_an_article_and_its_noun_are_no_adverb(shipped, text):
    assert labels(shipped, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Ela correu a vista pelos jornais.",
        "Em vários casos, a PE poderá mesmo encabeçar a lista.",
        "E d'isto é que ninguem me tira.",
        "Foram tantas as vezes que caiu.",
    ],
)
def test_words_that_only_look_like_a_phrase_are_none(shipped, text):
    assert labels(shipped, text) == []
