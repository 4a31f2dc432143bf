"""Decide whether the hyphen at a line's end is the word's own or the typesetter's."""

import json
import re
from functools import cache

from lexmente.formats.shipped import data_path, portuguese_table, read_toml

_VOWELS = "aeiouáéíóúâêôãõà"
_VERB_WITH_PRONOUN = re.compile(
    r"""(?: (?:[áêíôi]|mo)-l[oa]s? | (?:m|ão|õe)-n[oa]s? | [aeiouáê]-[oa]s?
          | [aeiouáéêrmz]-(?:[mts]e|[nv]os) | -lh[eoa]s? )$""",
    re.VERBOSE,
)
_NEGATIONS = ("in", "im", "des")  # prefixes that are never words
_SHORTEST_WORD = 3  # letters; nearly every shorter syllable is also a word or an abbreviation


def is_known(word: str) -> bool:
    """Whether the tagger met a word in the text that it learnt from."""
    return word.lower() in _vocabulary()


def keeps_hyphen(before: str, after: str) -> bool:
    """True for disse-lhe and segunda-feira, and false for in-felizmente.

    The commoner words are looked up. A rare compound is told by its parts, so it can be missed.
    """
    *earlier, left = before.split("-")
    right, *later = after.split("-")
    if not (left[-1:].isalpha() and right[:1].isalpha()):
        return True  # COVID-19
    if right[0].isupper() and not (left.isupper() and right.isupper()):
        return True  # Grã-Bretanha
    left, right = left.lower(), right.lower()
    pronouns, endings = _clitics()
    if right in pronouns and later and later[0].lower() in endings:
        return True  # dar-te-ei
    if earlier and left in pronouns and right in endings:
        return True
    joined = is_known(left + right)
    if earlier and left in ("de", "do", "da") and not joined:
        return True  # pé-de-meia
    if is_known(f"{before}-{after}") or is_known(f"{left}-{right}"):
        return not joined or not (left in _parts("prefix") or len(left) < _SHORTEST_WORD)
    if joined or is_known(left + after):
        return False
    if right in pronouns:
        return bool(_VERB_WITH_PRONOUN.search(f"{left}-{right}")) and (
            len(left) > 4 or is_known(left) or right[0] == "l"
        )
    return _is_compound(left, right)


def are_two_words(before: str, after: str) -> bool:
    """Whether two strings make sense apart and not together."""
    if before.lower() in _parts("prefix") or after.lower() in _parts("suffix"):
        return False
    return is_known(before) and is_known(after) and not is_known(before + after)


def is_suspended(before: str, after: str) -> bool:
    """Whether the hyphen leaves a prefix waiting for a later word, as in pré- e pós-operatório."""
    prefix = before.lower()
    is_prefix = prefix in _parts("prefix") or prefix in _parts("hyphenated prefix")
    return is_prefix and after in ("e", "ou")


def is_split_by_space(before: str, after: str) -> bool:
    """Whether `before- after` is one word whose line break became a space, and not a dash."""
    left, right = before.rpartition("-")[2].lower(), after.partition("-")[0].lower()
    if right.endswith("mente") and (right == "mente" or left in _parts("prefix")):
        return left.isalpha()
    return len(left) > 1 and len(left + right) > 5 and is_known(left + right)


def is_surely_split(before: str, after: str) -> bool:
    """`is_split_by_space`, but only for a known word, its adverb, or a word with in- or des-."""
    whole = before.rpartition("-")[2] + after.partition("-")[0]
    is_attested = is_known(whole) or is_known(whole.removesuffix("mente"))
    return is_split_by_space(before, after) and (is_attested or before.lower() in _NEGATIONS)


def _is_compound(left: str, right: str) -> bool:
    """Whether a word that is unknown both with its hyphen and without looks like a compound."""
    if left in _parts("prefix"):  # by the agreement of 1990: anti-herói, anti-inflação, antiaéreo
        return right[0] == "h" or (right[0] == left[-1] and left not in ("co", "re", "pre"))
    if right in _parts("suffix") or not is_known(left):
        return False
    if left[-1] not in _VOWELS and right[0] in _VOWELS + "h":
        return True  # no syllable ends there: mal-educado
    if left in _parts("hyphenated prefix"):
        return is_known(right)
    if right.endswith("mente"):
        return len(left) > 5 and left.endswith("o") and is_known(right)  # político-socialmente
    return min(len(left), len(right)) >= _SHORTEST_WORD and is_known(right)


@cache
def _vocabulary() -> frozenset[str]:
    """The tagger's words, read without its arrays, which take far longer to load."""
    path = data_path("lexicon", "portuguese", "tagger", "model.json")
    return frozenset(json.loads(path.read_bytes())["vocabulary"])


@cache
def _parts(kind: str) -> frozenset[str]:
    return frozenset(row["form"] for row in portuguese_table("word-parts") if row["kind"] == kind)


@cache
def _clitics() -> tuple[frozenset[str], frozenset[str]]:
    clitics = read_toml(data_path("lexicon", "portuguese", "clitics.toml"))
    return frozenset(clitics["pronouns"]), frozenset(clitics["endings"])
