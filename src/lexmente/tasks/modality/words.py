"""The task's lists of words, and tokens that know their classes of meaning."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from lexmente.domain.analysed import Token
from lexmente.domain.memo import Memo
from lexmente.domain.words import Reading
from lexmente.formats.shipped import data_path, read_toml
from lexmente.portuguese.analysis import make_token

TABLES = read_toml(data_path("lexicon", "modality", "word-classes.toml"))


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(TABLES["grammar"][name].split())


@cache
def _classes() -> Mapping[tuple[str, str], tuple[str, ...]]:
    found: defaultdict[tuple[str, str], tuple[str, ...]] = defaultdict(tuple)
    for table, roles in TABLES["roles"].items():
        for name, lemmas in TABLES[table].items():
            for lemma in lemmas.split():
                for role in roles:
                    found[lemma, role] += (name,)
    return found


def _classed(reading: Reading) -> Token:
    token = make_token(reading)
    if token.tag == "SCONJ" and token.form in word_set("preposition"):  # as before an infinitive
        token.role = "preposition"
    elif token.tag == "SYM":
        token.role = "noun"
    token.classes = _classes().get((token.lemma, token.role), ())
    return token


classed_token = Memo(_classed, limit=150_000).__getitem__
