import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmente.domain.trees import ROOT, Tree
from lexmente.portuguese.parser.decoding import best_heads
from lexmente.portuguese.parser.model import LONGEST
from lexmente.portuguese.pipeline import load_pipeline

SENTENCES = [
    "O Rui disse que a Ana fechou a porta.",
    "Ele nos viu nos jardins.",
    "",
    "A casa que comprámos foi pintada pelo vizinho.",
    "Sim",
    "Fá-lo-ei amanhã, se puder.",
]


def links(sentence):
    ((words, tree),) = load_pipeline().parse([sentence])
    heads = [words[head].form.lower() if head != ROOT else None for head in tree.heads]
    return {(w.form.lower(), *link) for w, *link in zip(words, tree.relations, heads, strict=True)}


def test_clauses_get_their_own_subjects_and_objects():
    assert links(SENTENCES[0]) >= {
        ("disse", "root", None),
        ("rui", "nsubj", "disse"),
        ("fechou", "ccomp", "disse"),
        ("ana", "nsubj", "fechou"),
        ("porta", "obj", "fechou"),
    }
    assert links(SENTENCES[1]) >= {("nos", "obj", "viu"), ("em", "case", "jardins")}
    assert links(SENTENCES[3]) >= {
        ("casa", "nsubj:pass", "pintada"),
        ("comprámos", "acl:relcl", "casa"),
        ("vizinho", "obl:agent", "pintada"),
    }


@pytest.mark.parametrize("text", ["a solucao do joao nao e facil", "A SOLUÇÃO DO JOÃO NÃO É FÁCIL"])
def test_accents_and_letter_case_are_not_needed(text):
    ((words, tree),) = load_pipeline().parse([text])
    assert tree.relations == ["det", "nsubj", "case", "det", "nmod", "advmod", "cop", "root"]
    assert [word.upos for word in words[4:]] == ["PROPN", "ADV", "AUX", "ADJ"]


def test_a_parse_has_the_taggers_words_and_ignores_the_other_sentences():
    pipeline = load_pipeline()
    parsed = pipeline.parse(SENTENCES)
    assert [words for words, _ in parsed] == pipeline.analyse(SENTENCES)
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda text: pipeline.parse([text])[0], SENTENCES)) == parsed
    assert pipeline.reparse([(t, w) for t, (w, _) in zip(SENTENCES, parsed, strict=True)]) == parsed


@given(st.lists(st.sampled_from([*" ".join(SENTENCES).split(), ",", "(", "«", "🙂"]), min_size=1))
def test_any_words_make_a_tree(words):
    ((_, tree),) = load_pipeline().parse([" ".join(words)])
    assert tree.is_whole()
    assert [at for at, name in enumerate(tree.relations) if name == "root"] == [tree.root]


def test_a_very_long_sentence_is_one_tree():
    ((words, tree),) = load_pipeline().parse(["o gato viu o cão , " * LONGEST])
    assert len(words) == len(tree.heads) == 6 * LONGEST
    assert tree.is_whole()
    assert tree.relations.count("root") == 1


@given(st.integers(1, 12), st.integers(0, 10_000))
def test_any_scores_give_trees(length, seed):
    scores = np.random.default_rng(seed).normal(size=(3, length, length)).astype(np.float32)
    for heads in best_heads(scores).tolist():
        assert Tree([ROOT if h == at else h for at, h in enumerate(heads)], []).is_whole()


def test_a_circle_is_broken_where_that_costs_least():
    scores = np.array([[[9, 0, 0], [1, 0, 9], [8, 9, 0]]], np.float32)
    assert best_heads(scores).tolist() == [[0, 2, 0]]


def test_tagging_does_not_load_the_parser_and_parsing_reports_to_no_one():
    program = (
        "import os, sys; from lexmente.portuguese.pipeline import load_pipeline;"
        "os.environ.pop('ORT_DISABLE_TELEMETRY', None);"
        "load_pipeline().analyse(['Choveu.']); print('onnxruntime' in sys.modules);"
        "load_pipeline().parse(['Choveu.']); print('torch' in sys.modules);"
        "print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["False", "False", "1"], "")
