"""Our WN-LMF and OntoLex, as other people's tools read them."""

from dataclasses import replace

import pytest
import rdflib
from wn import lmf
from wn.validate import validate

from lexmente.domain.release import ABOUT
from lexmente.formats.lmf import write_lmf
from lexmente.formats.ontolex import write_ontolex
from lexmente.store.labels import label_rows

LEMON = "http://www.w3.org/ns/lemon/"
ONTOLEX, VARTRANS = (rdflib.Namespace(f"{LEMON}{name}#") for name in ("ontolex", "vartrans"))


def as_wordnet(entries, tmp_path):
    write_lmf(entries, ABOUT, tmp_path / "lexicon.xml")
    (lexicon,) = lmf.load(tmp_path / "lexicon.xml", progress_handler=None)["lexicons"]
    report = validate(lexicon, progress_handler=None)
    assert {code: check["items"] for code, check in report.items() if check["items"]} == {}
    return lexicon


def test_the_whole_lexicon_is_a_valid_wordnet(shipped, tmp_path):
    lexicon = as_wordnet(shipped.index.entries, tmp_path)
    senses = {entry["lemma"]["writtenForm"]: entry["senses"] for entry in lexicon["entries"]}
    definitions = {synset["id"]: synset["definitions"] for synset in lexicon["synsets"]}
    for entry in shipped.index.entries:
        for ours, read in zip(entry.senses, senses[entry.lemma], strict=True):
            assert [each["text"] for each in definitions[read["synset"]]] == [ours.gloss]
            assert read["meta"]["subject"] == ours.label and ours.english in read["meta"]["note"]
    assert senses["em vão"][0]["synset"] == senses["baldadamente"][0]["synset"]


@pytest.mark.parametrize("gloss", ["o mesmo", "o  mesmo\x1b", None, " ", "\ufffe"])
def test_users_senses_keep_it_valid(shipped, tmp_path, gloss):
    entries = [
        replace(entry, senses=tuple(replace(s, gloss=gloss, example=" ") for s in entry.senses))
        for entry in map(shipped.lookup, ("francamente", "realmente"))
    ]
    read = as_wordnet(entries, tmp_path)["entries"]
    assert [len(entry["senses"]) for entry in read] == [len(entry.senses) for entry in entries]


@pytest.fixture
def graph(shipped, tmp_path):
    entries = map(shipped.lookup, ("francamente", "em vão", "baldadamente"))
    write_ontolex(entries, label_rows(shipped.database, "adverbs"), ABOUT, tmp_path / "l.ttl")
    return rdflib.Graph().parse(tmp_path / "l.ttl")


def test_ontolex_uses_only_the_ontologys_terms(graph):
    terms = {str(term).removeprefix(LEMON) for triple in graph for term in triple if LEMON in term}
    assert terms == {
        *("lime#Lexicon", "lime#entry", "lime#language", "vartrans#translation"),
        *("ontolex#LexicalEntry", "ontolex#Word", "ontolex#MultiWordExpression", "ontolex#Form"),
        *("ontolex#LexicalSense", "ontolex#canonicalForm", "ontolex#writtenRep", "ontolex#sense"),
    }


def test_translations_are_senses_of_english_entries(graph):
    written = ONTOLEX.canonicalForm / ONTOLEX.writtenRep
    path = ~written / ONTOLEX.sense / VARTRANS.translation / ~ONTOLEX.sense / written
    found = set(graph.objects(rdflib.Literal("francamente", "pt"), path))
    assert found >= {rdflib.Literal("frankly", "en"), rdflib.Literal("honestly", "en")}
    assert len(set(graph.subjects(written, rdflib.Literal("in vain", "en")))) == 1
    for sense in graph.subjects(rdflib.RDF.type, ONTOLEX.LexicalSense):
        assert len(list(graph.subjects(ONTOLEX.sense, sense))) == 1
        assert {text.language for text in graph.objects(sense, rdflib.SKOS.definition)} <= {"pt"}
