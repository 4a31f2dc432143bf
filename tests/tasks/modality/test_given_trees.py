"""Components on trees that come with the text, so that no parser has a part in the result."""

import random
from itertools import combinations

import pytest

from lexmente.domain.analysed import EDGE, AnalysedSentence
from lexmente.domain.trees import ROOT, Tree
from lexmente.domain.triggers import Trigger
from lexmente.tasks.modality.clause import Clause
from lexmente.tasks.modality.components import components_of
from lexmente.tasks.modality.cues import clause_cues
from lexmente.tasks.modality.words import classed_token
from lexmente.workflows.reading import read_files


@pytest.fixture
def first_hit(shipped, write):
    """Annotate a treebank of one sentence, whose words are written form/tag/head/relation."""

    def annotate(words):
        rows = [word.split("/") for word in words.split()]
        lines = [
            f"{number}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
            for number, (form, tag, head, relation) in enumerate(rows, start=1)
        ]
        passages = read_files([write("one.conllu", "".join(lines) + "\n")])
        return shipped.annotator("modality").annotate(list(passages))[0][0]

    return annotate


@pytest.mark.parametrize(
    ("words", "polarity", "target", "source"),
    [
        pytest.param(
            "A/DET/2/det ponte/NOUN/4/nsubj não/ADV/4/advmod pode/VERB/0/root cair/VERB/4/xcomp",
            *("neg", "A ponte … cair", None),
            id="the modal as a verb",
        ),
        pytest.param(
            "A/DET/2/det ponte/NOUN/5/nsubj não/ADV/5/advmod pode/AUX/5/aux cair/VERB/0/root "
            "e/CCONJ/7/cc resiste/VERB/5/conj",
            *("neg", "A ponte … cair", None),
            id="the modal as an auxiliary",
        ),
        pytest.param(
            "O/DET/2/det guia/NOUN/6/nsubj tem/AUX/6/aux que/CCONJ/6/mark não/ADV/6/advmod "
            "sair/VERB/0/root",
            *("pos", "O guia … não sair", None),
            id="ter que as an auxiliary",
        ),
        pytest.param(
            "O/DET/2/det réu/NOUN/4/nsubj se/PRON/4/expl:pv recusou/VERB/0/root a/ADP/6/mark "
            "falar/VERB/4/xcomp",
            *("neg", "falar", "O réu"),
            id="expl:pv",
        ),
        pytest.param(
            "Aqui/ADV/3/advmod se/PRON/3/expl:pass exige/VERB/0/root um/DET/5/det "
            "laudo/NOUN/3/nsubj:pass",
            *("pos", "um laudo", "exige"),
            id="expl:pass",
        ),
        pytest.param(
            "O/DET/2/det dólar/NOUN/3/nsubj sobe/VERB/5/ccomp:speech ,/PUNCT/3/punct "
            "acredita/VERB/0/root o/DET/7/det analista/NOUN/5/nsubj",
            *("pos", "O dólar sobe", "o analista"),
            id="ccomp:speech",
        ),
        pytest.param(
            "O/DET/2/det dólar/NOUN/3/nsubj sobe/VERB/0/root ,/PUNCT/5/punct "
            "acredita/VERB/3/parataxis o/DET/7/det analista/NOUN/5/nsubj",
            *("pos", "O dólar sobe", "o analista"),
            id="the speaker as parataxis",
        ),
        pytest.param(
            "Faz/VERB/0/root se/PRON/1/expl necessário/ADJ/1/xcomp que/SCONJ/5/mark "
            "saiam/VERB/1/ccomp",
            *("pos", "que saiam", None),
            id="a complement that hangs too high",
        ),
    ],
)
def test_each_treebanks_conventions(first_hit, words, polarity, target, source):
    hit = first_hit(words)
    assert (hit.polarity, hit.target, hit.source) == (polarity, target, source)


@pytest.mark.parametrize(("head", "source"), [(3, "o filho de Rui"), (5, "Rui")])
def test_the_given_tree_decides(first_hit, head, source):
    words = "Vi/VERB/0/root o/DET/3/det filho/NOUN/1/obj de/ADP/5/case Rui/PROPN/3/nmod "
    words += f"que/PRON/7/nsubj quer/VERB/{head}/acl:relcl sair/VERB/7/xcomp"
    assert first_hit(words).source == source


FINITE = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
READINGS = [
    *[(verb, verb, "VERB", "VerbForm=Inf") for verb in ("ter", "ser", "sair")],
    *[(form, lemma, "VERB", FINITE) for form, lemma in (("quer", "querer"), ("é", "ser"))],
    *[(mark, mark, "PUNCT", "_") for mark in ',,;"()'],
    *[(form, form, "PRON", "_") for form in ("que", "o", "se", "quem", "ninguém", "eu")],
    *[(form, form, "SCONJ", "_") for form in ("que", "de", "para", "como", "porque")],
    *[(form, form, "ADV", "_") for form in ("não", "só", "já")],
    *[(form, form, "NOUN", "Number=Sing") for form in ("guia", "vez")],
    ("Rui", "Rui", "PROPN", "_"),
    ("proibido", "proibir", "VERB", "VerbForm=Part"),
]
RELATIONS = (
    "nsubj nsubj:pass csubj obj obl obl:agent xcomp ccomp advcl acl acl:relcl amod nmod conj cc "
    "mark case aux cop det advmod appos parataxis punct fixed flat:name expl dep"
)


def random_sentence(rng, size):
    """Any words under any tree. Some share their span, as those of a contraction do."""
    readings, text, starts, ends = rng.choices(READINGS, k=size), "", [], []
    for form, *_ in readings:
        shares = bool(text) and rng.random() < 0.1
        starts.append(starts[-1] if shares else len(text))
        text += "" if shares else f"{form} "
        ends.append(len(text) - 1)
    order, heads = rng.sample(range(size), size), [ROOT] * size
    reach = rng.choice((1, 3, size))  # from a chain to a bush
    for number in range(1, size):
        heads[order[number]] = rng.choice(order[max(number - reach, 0) : number])
    relations = [rng.choice(RELATIONS.split()) if head != ROOT else "root" for head in heads]
    tokens = [*map(classed_token, readings), EDGE]
    return text, AnalysedSentence(tokens, starts, ends, Tree(heads, relations))


def test_any_tree_gives_spans_that_are_in_order_and_apart():
    rng, roles = random.Random(0), set()
    for size in [*rng.choices(range(1, 13), k=3000), *[400] * 10]:
        text, sentence = random_sentence(rng, size)
        first = rng.randrange(size)
        last = min(first + rng.choice((0, 0, 1)), size - 1)
        frame = rng.choice(("attitude", "auxiliary", "predicate", "noun", "adverb"))
        clause = Clause.of(sentence, first, last, frame)
        assert clause.sentence.tree.is_whole() and clause_cues(clause, frame)
        trigger = Trigger("querer", "VERB", (), frame, "pos")
        label = rng.choice(("volition", "deontic_obligation"))
        spans = dict(components_of(text, clause, trigger, label).spans)
        roles.update(spans)
        for span in spans.values():
            edges = [edge for stretch in span for edge in stretch]
            assert edges == sorted(set(edges)) and 0 <= edges[0] < edges[-1] <= len(text)
        stretches = [one for span in spans.values() for one in span]
        if spans.get("source") != ((sentence.starts[clause.verb], sentence.ends[clause.verb]),):
            stretches.append((sentence.starts[first], sentence.ends[last]))
        assert all(a[1] <= b[0] for a, b in combinations(sorted(stretches), 2))
    assert roles == {"target", "source", "focus"}
