"""The word lists that the rewriting needs."""

from functools import cache

from lexmente.formats.shipped import data_path, portuguese_table, read_toml, read_tsv

_TABLES = read_toml(data_path("lexicon", "adverbs", "test-grammar.toml"))
WORDS = {name: frozenset(words.split()) for name, words in _TABLES["words"].items()}
COMPLEMENTS = {adverb: words.split() for adverb, words in _TABLES["complements"].items()}
AMOUNTS = {degree: words.split() for degree, words in _TABLES["amounts"].items()}
NEGATIVES: dict[str, str] = _TABLES["negatives"]
PREPOSITIONS: dict[str, str] = _TABLES["prepositions"]
TENSES: dict[str, str] = _TABLES["tenses"]
STAND_INS: dict[str, str] = _TABLES["stand_ins"]
INDICATIVE_ADJECTIVES = frozenset(
    row["adjective"]
    for row in read_tsv(data_path("lexicon", "adverbs", "indicative-adjectives.tsv"))
)


def habit(verb: str, name: str) -> float:
    """The share of a verb's uses that are `passive`, `reflexive` or have an `object`."""
    row = _habits().get(verb)
    return int(row[name]) / int(row["uses"]) if row else 0.0


@cache
def _habits() -> dict[str, dict[str, str]]:
    return {row["lemma"]: row for row in portuguese_table("verb-habits")}
