import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmente.portuguese.sentences import (
    MAX_SENTENCE_LENGTH,
    sentences_at,
    split_paragraphs,
    split_sentences,
)


def sentences(text, **options):
    return [text[start:end] for start, end in split_sentences(text, **options)]


@pytest.mark.parametrize(
    "expected",
    [
        ["O Dr. Matos chegou.", "Trouxe o art. 5.º e a pág. 12."],
        ["Li J. R. Teles.", "Gostei."],
        ["Tomou vitamina C.", "Depois saiu."],
        ["Comprou pão, leite, etc.", "Pagou tudo."],
        ["Esperou... e desistiu.", "Pois...", "Ninguém veio!"],
        ["«Vens?», perguntou.", "«Vou.»", "E foi."],
        ["— Vens? — perguntou ela.", "— Vou."],
        ["1. O prazo acaba no dia 3.", "2. A multa é certa."],
        ["A Vale Verde Ltda. Comércio fechou.", "Era de 1990.", "20 pessoas saíram."],
        ["O SR. MATOS SAIU.", "NINGUÉM O VIU."],
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("gap", [" ", "\xa0 ", "\n", "\r\n"])
def test_stops(expected, form, gap):
    expected = [unicodedata.normalize(form, sentence) for sentence in expected]
    assert sentences(gap.join(expected)) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("A obra acabou em maio.|Depois choveu.", "Quem ligou?|Ninguém.", "Que bom!|Maria veio."),
        *("Foi em 2020.|O resto veio.", "Esperou...|Nada.", "Disse «sim».|E saiu.", "Vi.|É ele."),
        *("Saiu cedo.|Dr. Matos ficou.", "Saiu da ONU.|Depois voltou.", "Chegou.|«Olá», disse."),
        *(
            "Trouxe pão etc.|Depois saiu.",
            "ACABOU EM MAIO.|DEPOIS CHOVEU.",
            "Acabou.|Com isso saiu.",
        ),
        *("Saiu.¹ |Voltou.[2][3] |Ficou.", "Disse «sim.»|Depois saiu."),
        *(
            "O Dr.Matos e V.Exa. moram em S.Paulo.",
            "Li J.R.Teles e o art.II.",
            "Veio dos E.U.A hoje.",
        ),
        *("Usa ASP.NET e Yahoo!Mail.", "Ver https://a.pt/b.Depois?Id=3 e ana.Silva@b.pt já."),
        *("Abra relatório.PDF já.", "Mora na av.Brasil.", "Falou de\n\frepente."),
    ],
)
def test_stops_with_no_space_or_with_a_footnote_mark(text):
    assert sentences(text.replace("|", "")) == [part.strip() for part in text.split("|")]


@pytest.mark.parametrize("width", range(12, 70, 7))
@pytest.mark.parametrize("case", [str, str.upper])
def test_wrapped_prose_is_one_sentence(width, case):
    text = case("Ontem o ministro Rui Matos falou calmamente com a Ana e o Dr. Teles em Braga.")
    assert len(sentences(textwrap.fill(text, width))) == 1


def test_headings_turns_and_items_end_at_the_line_break():
    expected = ["PARTE I", "CAPÍTULO II", "Chuva no norte", "O rio subiu e ela disse:", "— Fujam"]
    expected += ["a) já;", "b) depois."]
    assert sentences("\n".join(expected)) == expected


def test_blank_lines_always_end_and_single_breaks_on_request():
    assert sentences("falou de\r\n \r\nnada") == ["falou de", "nada"]
    assert sentences("falou de\r\nnada") == ["falou de\r\nnada"]
    assert sentences("falou de\r\nnada", lines=True) == ["falou de", "nada"]
    assert sentences("") == sentences(" \n ") == []


def test_paragraphs():
    assert split_paragraphs("Sim. Não.\n— Talvez.") == [[(0, 4), (5, 9)], [(10, 19)]]


@pytest.mark.parametrize("unit", ["palavra ", "x", "1. ", "Dr. ", ".", "a\n"])
def test_endless_runs_are_cut(unit):
    text = unit * 12000
    spans = split_sentences(text)
    assert max(end - start for start, end in spans) <= MAX_SENTENCE_LENGTH
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
    assert sentences_at(text, [start for start, _ in spans]) == spans


PIECES = (
    'O|casa|Rui|de|Dr.|art.|etc.|J.|1.|II.|a)|.|...|?|»|«|"|(|)|—|,|:|ONU|Parte|I|\xad|é|palavra.'
    "|Depois|in-|¹|[1]|12"
)
SPACES = [" ", " ", " ", "", "\n", "\r\n", "\n\n", "\t ", " \n", "\n\f"]
texts = st.lists(
    st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from(SPACES)).map("".join), max_size=90
).map("".join)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(texts | st.text(max_size=30), st.booleans())
def test_decisions_are_local(text, lines):
    spans = split_sentences(text, lines=lines)
    assert "".join("".join(sentences(text, lines=lines)).split()) == "".join(text.split())
    for index, (start, end) in enumerate(spans):
        assert text[start:end] == text[start:end].strip()
        for position in (start, (start + end) // 2, end - 1):
            if not text[position].isspace():
                assert sentences_at(text, [position], lines=lines) == [(start, end)]
        rest = split_sentences(text[start:], lines=lines)
        assert [(a + start, b + start) for a, b in rest] == spans[index:]
        assert split_sentences(text[:start], lines=lines) == spans[:index]


@pytest.mark.parametrize(
    "text",
    [
        'Disse "sim".|Depois saiu.',
        "Parabéns!|Voltou logo.",
        "Olá a tod@s.|Vamos sair.",
        "Yahoo!Mail",
    ],
)
def test_a_missing_space_after_a_quotation_a_greeting_or_a_neutral_ending(text):
    whole = text.replace("|", "")
    assert [whole[start:end] for start, end in split_sentences(whole)] == text.split("|")
