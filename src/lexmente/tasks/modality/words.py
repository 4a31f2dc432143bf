"""Give each word its classes and a shape: one letter, so that patterns can read a sentence.

V finite verb   I infinitive   G gerund      P participle   A adjective   B adverb   n negator
N noun          M name         R pronoun     c clitic       D determiner  9 number   x other
p preposition   q que          r relative or question word  s other subordinator     & coordinator
and the marks , - ( ) " . of which the last stands for any that ends a clause.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from lexmente.domain.analysed import Token
from lexmente.domain.memo import Memo
from lexmente.domain.words import Reading, parse_feats
from lexmente.formats.shipped import data_path, read_toml
from lexmente.portuguese.analysis import make_token

TABLES = read_toml(data_path("lexicon", "modality", "word-classes.toml"))
_SHAPES: dict[str, dict[str, str]] = TABLES["shapes"]
_BY_MARK = {mark: shape for shape, marks in _SHAPES["marks"].items() for mark in marks}


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(TABLES["grammar"][name].split())


@cache
def _classes() -> Mapping[tuple[str, str], tuple[str, ...]]:
    found: defaultdict[tuple[str, str], tuple[str, ...]] = defaultdict(tuple)
    for table, shapes in _SHAPES["classes"].items():
        for name, lemmas in TABLES[table].items():
            for lemma in lemmas.split():
                for shape in shapes:
                    found[lemma, shape] += (name,)
    return found


def _shaped(reading: Reading) -> Token:
    token = make_token(reading)
    token.shape = _shape(token.form, token.tag, reading[3])
    token.classes = _classes().get((token.lemma, token.shape), ())
    return token


shaped_token = Memo(_shaped, limit=150_000).__getitem__


def _shape(form: str, tag: str, feats: str) -> str:
    if tag == "PUNCT":
        return _BY_MARK.get(form[0], "x")
    if tag in ("VERB", "AUX"):
        return _SHAPES["verb_forms"].get(parse_feats(feats).get("VerbForm", ""), "V")
    if form in word_set("negator"):
        return "n"
    if form == "que":
        return "r" if tag == "PRON" else "q"
    if tag == "PRON" and form in word_set("clitic") and "PronType=Dem" not in feats:
        return "c"
    if tag in ("ADP", "SCONJ") and form in word_set("preposition"):
        return "p"
    if tag != "ADP" and form in word_set("relative"):
        return "r"
    return "s" if form == "quando" else _SHAPES["tags"].get(tag, "x")
