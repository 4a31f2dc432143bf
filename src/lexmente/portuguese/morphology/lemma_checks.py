"""Tell a lemma from another word, whose forms would be inventions: cidadãos, cidadao, mulher."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lexmente.domain.errors import InputError
from lexmente.domain.grouping import grouped
from lexmente.portuguese.morphology.compounds import opens_with_verb
from lexmente.portuguese.morphology.letters import checked_word
from lexmente.portuguese.morphology.nominal_analyser import analyse_nominal
from lexmente.portuguese.morphology.rules import word_set
from lexmente.portuguese.morphology.verb_analyser import analyse_verb, is_infinitive
from lexmente.portuguese.spelling import fold

_LISTS = {"NOUN": "nouns", "ADJ": "adjectives", "VERB": "verbs"}
_CLASS_NAMES = {"NOUN": "a noun", "ADJ": "an adjective"}
# No word ends so without an accent.
_ACCENT_MISSING = ("ao", "aos", "oes", "aes", "avel", "ivel", "encia", "ancia")


class Lemma(NamedTuple):
    lemma: str
    upos: str


class NotALemmaError(InputError):
    """The word has no paradigm of its own. `lemmas` are the listed ones that may be meant."""

    def __init__(self, message: str, lemmas: Sequence[Lemma] = ()) -> None:
        super().__init__(message)
        self.lemmas = list(lemmas)


def listed_lemmas(word: str) -> list[Lemma]:
    """The listed lemmas that have this form or, if none does, this form with other accents."""
    if found := _lemmas_of(word):
        return found
    plain = fold(word)
    found = list(_by_plain_spelling().get(plain, ()))
    for ending, accented in (("aos", "ãos"), ("oes", "ões"), ("aes", "ães"), ("eis", "éis")):
        if plain.endswith(ending):
            found += _lemmas_of(word.removesuffix(ending) + accented)
    return found or list(_by_plain_spelling().get(plain.removesuffix("s"), ()))


def names_of(lemmas: Sequence[Lemma]) -> str:
    return " or ".join(dict.fromkeys(one.lemma for one in lemmas))


def checked_singular(word: str) -> str:
    """As `checked_word`, but a listed word's plural, or its spelling with no accent, is refused."""
    normal = checked_word(word)
    if any(normal in word_set(name) for name in ("nouns", "adjectives", "plural_nouns")):
        return normal
    readings = [one for one in analyse_nominal(normal) if one.known and one.lemma != normal]
    singulars = [Lemma(one.lemma, one.upos) for one in readings if "Plur" in one.feats]
    if "-" in normal and opens_with_verb(normal.split("-")):  # saca-rolhas is a singular
        singulars = [one for one in singulars if one.lemma in word_set("nouns")]
    if singulars:
        message = f"{word!r} is a plural; give the lemma, {singulars[0].lemma}"
        raise NotALemmaError(message, list(dict.fromkeys(singulars)))
    if normal.endswith(_ACCENT_MISSING):
        meant = [one for one in listed_lemmas(normal) if one.upos != "VERB"]
        if meant:
            message = f"{word!r} lacks an accent; give the lemma, {names_of(meant)}"
            raise NotALemmaError(message, meant)
    return normal


def checked_infinitive(word: str, hosts: Sequence[str]) -> str:
    """The infinitive among the forms that a word may hold once its pronoun is taken off.

    An unlisted one is accepted unless our lists know it as something else: mulher, quiser.
    """
    for host in hosts:
        if host in word_set("verbs") or host in word_set("verb_models"):
            return host
    guess = next(filter(is_infinitive, hosts), None)
    meant = _lemmas_of(guess) if guess else listed_lemmas(checked_word(word))
    if guess and not meant:
        return guess
    verbs = [one for one in meant if one.upos == "VERB"]
    if verbs:
        problem = f"is not an infinitive; give the lemma, {names_of(verbs)}"
    elif meant:
        problem = f"is {_CLASS_NAMES[meant[0].upos]}, not an infinitive; inflect {meant[0].lemma}"
    else:
        problem = "is not an infinitive; give one such as falar, comer, partir or pôr"
    raise NotALemmaError(f"{word!r} {problem}", verbs or meant)


def _lemmas_of(form: str) -> list[Lemma]:
    readings = analyse_nominal(form) + analyse_verb(form)
    return list(dict.fromkeys(Lemma(one.lemma, one.upos) for one in readings if one.known))


@cache
def _by_plain_spelling() -> dict[str, list[Lemma]]:
    lemmas = (Lemma(word, upos) for upos in _LISTS for word in sorted(word_set(_LISTS[upos])))
    return grouped((fold(one.lemma), one) for one in lemmas)
