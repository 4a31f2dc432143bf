import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.counted_words import words_of
from lexmente.portuguese.sentences import split_sentences
from lexmente.workflows.tagging import tag_text

LINE_ENDS = [
    *("-\n", "- \n", "-\r\n", "-\r", "-\t\n    ", "-\n\f", "-\f", "-\n\n\f", "-\n\n", "-\u2028"),
    *("\u2010\n", "\u2011 \r\n", "-\n\n12\n\n\f", "-\n\f13\n"),
]


@pytest.mark.parametrize("line_end", [*LINE_ENDS, "\xad", "\xad\n", "¬\n", "\u200b", "- "])
@pytest.mark.parametrize("word", ["in|felizmente", "im|pacientemente", "rapida|mente", "polí|tica"])
def test_a_broken_word_is_one_word_in_one_sentence(word, line_end):
    text, whole = f"Disse {word.replace('|', line_end)} isso.", word.replace("|", "")
    cleaned = clean(text)
    assert cleaned.text == f"Disse {whole} isso."
    assert cleaned.span(6, 6 + len(whole)) == (6, len(text) - 6)
    assert words_of(text) == ["disse", whole, "isso"]
    assert split_sentences(text) == split_sentences(text, lines=True) == [(0, len(text))]
    (sentence,) = tag_text(text)
    assert (sentence.words[1].form, sentence.words[1].end) == (whole, len(text) - 6)


@pytest.mark.parametrize(
    "word",
    [
        *("disse-|lhe", "segunda-|feira", "fazê-|lo", "far-|se-á", "dir-te-|ia", "guarda-|chuva"),
        *("Grã-|Bretanha", "COVID-|19", "ex-|namorada", "mal-|educado", "anti-|herói"),
        *("esbugalharam-|se", "tão-|somente", "couve-|flor", "SEGUNDA-|FEIRA", "pé-de-|meia"),
        *("dis|se", "deta|lhe", "pode|mos", "pe|lo", "se|gunda-feira", "guarda-chu|va"),
        *("com|passivamente", "des|caridosamente", "IN|FELIZMENTE", "anti|constitucionalmente"),
    ],
)
def test_a_word_keeps_only_its_own_hyphen(word):
    assert clean(word.replace("-|", "|").replace("|", "-\n")).text == word.replace("|", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("disse-\n-lhe", "disse-lhe"),
        ("ﬁnalmente eﬁ caz e aﬂito", "finalmente eficaz e aflito"),
        ("rapidamente¹, só²,³ de novo⁴", "rapidamente, só de novo"),
        ("po-\nde¹ e eu²", "pode e eu"),
        ("Saiu.[1][23] Voltou[nota 2], lentamente12.", "Saiu. Voltou, lentamente."),
        ("n˜ao é poss´ıvel for¸cosamente", "não é possível forçosamente"),
        ("forc\u0327o\u200dsamente\ufeff", "forçosamente"),
        ("muito\u200bdepressa", "muito depressa"),
    ],
)
def test_what_is_mended(text, expected):
    assert clean(text).text == expected


@pytest.mark.parametrize(
    "text",
    [
        *("12 m², 3 km² e 10³", "x[1] como em [12]", "d´água", "pré-\ne pós-guerra", "PETR4"),
        *("sim- mas não", "ele -\ndisse", "👩\u200d🔬", "你好。", "cliente1@exemplo.pt", ""),
    ],
)
def test_what_is_left_alone(text):
    assert clean(text).text == text


PIECES = [*"ac\u0327\u0301-\n\f \xad\u200bﬁ¹.˜\u2010\u212b가", "in", "mente", "[1]", "\u1100\u1161"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(max_size=20))
def test_spans_keep_their_order_and_stay_inside_the_original(text):
    cleaned = clean(text)
    spans = [cleaned.span(at, at + 1) for at in range(len(cleaned.text))]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert unicodedata.is_normalized("NFC", cleaned.text)
    for letter, (start, end) in zip(cleaned.text, spans, strict=True):
        assert letter != "m" or "m" in text[start:end]


def test_an_address_and_a_neutral_form_count_as_one_word():
    text = "Tod@s veem https://site.pt/a-b?c=1 e ana@exemplo.pt."
    assert words_of(text) == ["tod@s", "veem", "https://site.pt/a-b?c=1", "e", "ana@exemplo.pt"]


INTERRUPTIONS = [
    *("-\n\fRevista de Letras 12\n", "-\n\n- 12 -\n\f\n", "-\n\n12\n\n", "-\n12\n", " -\n", "–\n"),
    *("-\r\n[7]\r\n\fContos. Parte Segunda\r\n\r\n", "-\n\nPágina 3 de 9\n\n"),
]


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
@pytest.mark.parametrize("word", ["im|pacientemente", "des|caridosamente", "rapida|mente"])
def test_a_word_is_joined_across_a_running_head_or_a_dash(word, interruption):
    text, whole = f"Disse {word.replace('|', interruption)} isso.", word.replace("|", "")
    assert clean(text).text == f"Disse {whole} isso."
    assert clean(text).span(6, 6 + len(whole)) == (6, len(text) - 6)
    assert split_sentences(text) == [(0, len(text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a Grã-\n\fBretanha em 1940\ncaiu", "a Grã-Bretanha em 1940\ncaiu"),
        ("o ex-\nPresidente de 1990\nrecentemente", "o ex-Presidente de 1990\nrecentemente"),
        ("a covid-\n19\nmatou", "a covid-19\nmatou"),
        ("queria ir -\nrapidamente", "queria ir -\nrapidamente"),
    ],
)
def test_no_line_is_taken_for_a_running_head_unless_a_word_results(text, expected):
    assert clean(text).text == expected
