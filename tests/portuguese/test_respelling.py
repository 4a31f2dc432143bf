import unicodedata

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from lexmente.portuguese.respelling import means_phrase, respell


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("vc nao pode fazer isso", "você não pode fazer isso"),
        ("e necessario sair", "é necessário sair"),
        ("E preciso ter calma e paciencia", "É preciso ter calma e paciência"),
        ("VC NAO PODE", "VOCÊ NÃO PODE"),
        ("Você sabe que nao e possivel.", "Você sabe que não é possível."),
        ("esta casa nao esta pronta", "esta casa não está pronta"),
        ("acho q vc tb n vai pq eh tarde", "acho que você também não vai porque é tarde"),
        ("ñ consigo faze-lo", "não consigo fazê-lo"),
        ("naooo QUEROOO issso, muuuitooo menos", "não QUERO isso, muito menos"),
        ("a desmaterializacao do voto", "a desmaterialização do voto"),
        ("Não veio.\ne preciso esperar", "Não veio.\né preciso esperar"),
    ],
)
def test_hasty_text_gets_its_standard_spelling(typed, standard):
    assert respell(typed).text == standard


@pytest.mark.parametrize(
    "text",
    [
        "Um texto claro e preciso.",
        "O passo útil e necessário.",
        "Ela pratica desporto e duvida de tudo.",
        "A Ana duvida de que chova.",
        "A equipa Force India não venceu.",
        "O valor de n pode ser alto.",
        "Se x < 2, n pode ser par.",
        "A lei n. 5 trata da TB e ocupa 2 tb.",
        "Escreva a nao@exemplo.pt, a @voce ou em site.pt/nao-pode.",
        "Ele ja-\nmais voltou.",
        "Luís XIII viu www e a nota AAA, kkkk.",
        unicodedata.normalize("NFD", "Não é possível, e só ele sabe."),
    ],
)
def test_edited_text_is_left_as_written(text):
    assert respell(text).text == text


@pytest.mark.parametrize(
    ("text", "phrase", "meant"),
    [
        ("saimos ontem [a noite]", "à noite", True),
        ("fique [a vontade]", "à vontade", True),
        ("cumpriu tudo [a risca]", "à risca", True),
        ("chove [em media] dez dias", "em média", True),
        ("[isto e], nao veio", "isto é", True),
        ("[a noite] foi longa", "à noite", False),
        ("respeitou [a vontade] do povo", "à vontade", False),
        ("bata [as claras] em neve", "às claras", False),
        ("Não dormiu, e passou [a noite] lá.", "à noite", False),
    ],
)
def test_context_tells_a_phrase_from_its_unaccented_twin(text, phrase, meant):
    start, end = text.index("["), text.index("]") - 1
    assert means_phrase(text.replace("[", "").replace("]", ""), start, end, phrase) is meant


WORDS = ["vc", "n", "naum", "eh", "oq", "nao", "e", "NAO", "İ", "😀", "pode", "sair", "é", ","]


@seed(0)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", "\n", "  "]))))
def test_each_word_is_found_again_in_either_text(pieces):
    text, start = "".join(word + space for word, space in pieces), 0
    respelt = respell(text)
    rebuilt = ""
    for word, space in pieces:
        span = start, start + len(word)
        new_start, new_end = respelt.new_span(*span)
        assert respelt.span(new_start, new_end) == span
        rebuilt += respelt.text[new_start:new_end] + space
        start += len(word + space)
    assert rebuilt == respelt.text
