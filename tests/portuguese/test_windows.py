"""The words around a target, as the networks get them."""

import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexmente.portuguese.windows import BEYOND, FIRST_WORD, Vocabulary, Words, windows

TEXTS = st.text("abcéÇ1 -,.«—\n汉", max_size=40)


def cut(text):
    words = Words(text)
    return [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]


def keys(text):
    words = Words(text)
    return words.keys(words.starts, words.ends).tolist()


def vocabulary_of(text):
    order = np.argsort(known := np.array(keys(text), np.uint64))
    return Vocabulary(known[order], FIRST_WORD + order)


VOCABULARY = vocabulary_of("ele saiu de repente , e")


def test_a_hyphen_stays_with_the_next_word_and_a_mark_stands_alone():
    assert cut("Disse-lhe: «não» -- e saiu…") == [
        *("Disse", "-lhe", ":", "«", "não", "»", "-", "-", "e", "saiu", "…")
    ]


@given(TEXTS)
def test_the_words_are_those_of_a_pattern(text):
    assert cut(text) == re.findall(r"-?[abcéÇ1]+|\S", text)


def test_keys_ignore_case_figures_and_kinds_of_quotation_mark_but_not_accents():
    assert keys("NÃO 1998 « —") == keys("não 2024 “ –")
    different = "e é nao não a -a constitucional constitucionais constituicional"
    assert len(set(keys(different))) == len(different.split())


def test_a_phrase_takes_one_column_and_the_text_ends_in_padding():
    text = "Ele saiu de repente, e"
    around = windows([(text, 9, 19)], 3, VOCABULARY)
    assert (around.rows[0, 1:6] - FIRST_WORD).tolist() == [0, 1, 2, 4, 5]
    assert around.rows[0, [0, 6]].tolist() == [BEYOND, BEYOND]
    assert around.capitals[0].tolist() == [False, True, *[False] * 5]
    assert text[around.starts[0, 2] : around.ends[0, 2]] == "saiu"


def test_an_unknown_word_is_known_by_its_ending():
    _, first, own, last, _ = windows([("cantavam e dançavam", 9, 10)], 2, VOCABULARY).rows[0]
    assert BEYOND < first == last < FIRST_WORD <= own


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=4))
def test_a_window_is_the_same_whatever_is_read_with_it(sides):
    spans = [(f"{left} saiu {right}", len(left) + 1, len(left) + 5) for left, right in sides]
    together = windows(spans, 4, VOCABULARY)
    for line, span in enumerate(spans):
        alone = windows([span], 4, VOCABULARY)
        inside = alone.rows[0] != BEYOND
        assert together.rows[line].tolist() == alone.rows[0].tolist()
        assert together.starts[line][inside].tolist() == alone.starts[0][inside].tolist()
