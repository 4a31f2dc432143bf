"""Every reading of a verb form: undo each ending that fits, and check the infinitive's model."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from lexmente.domain.grouping import grouped
from lexmente.portuguese.morphology import clitics
from lexmente.portuguese.morphology.letters import MAX_LETTERS
from lexmente.portuguese.morphology.paradigms import (
    Cell,
    features,
    is_in_use,
    listed_participles,
    model_cells,
    model_name,
    models,
    tenses,
)
from lexmente.portuguese.morphology.records import Analysis
from lexmente.portuguese.morphology.rules import unprefixed, word_table
from lexmente.portuguese.spelling import normalise

# A stem with a vowel and no accent, outside a hyphenated prefix.
_INFINITIVE = re.compile(r"(?:\w+-)*(?=.*[aeiouy].*.r$)[a-zçü]+(?:(?<!ç)[ei]|a|po)r")
# The rank of a verb outside our lists, by class: new verbs end in -ar.
_GUESS_RANKS = {"ar": 4, "er": 8, "ir": 8, "or": 8}


def analyse_verb(form: str) -> list[Analysis]:
    """Every reading of a verb form, likeliest first, listed verbs before guesses.

    Pronouns may be attached (fá-lo-ei) or already cut off (fazê). `upos` is always VERB:
    only context tells an auxiliary.
    """
    return _analyses(form, is_infinitive)


def analyse_listed_verb(form: str) -> list[Analysis]:
    """What `analyse_verb` gives without the guesses, which take most of its time."""
    return [one for one in _analyses(form, word_table("verbs").__contains__) if one.known]


def _analyses(form: str, is_verb: Callable[[str], bool]) -> list[Analysis]:
    word = normalise(form)
    if len(word) > MAX_LETTERS:
        return []
    hosts, pronouns, inside = clitics.detach(word.replace("ü", "u"))
    readings = [reading for host in hosts for reading in _readings(host, is_verb)]
    if inside:
        readings = [
            one for one in readings if ("Ind" in one[3] and "Fut" in one[3]) or "Cnd" in one[3]
        ]
    elif pronouns:
        readings = [one for one in readings if "Part" not in one[3]]
    elif word.endswith(("á", "ê", "í", "ô", "mo")) and all(guess for guess, *_ in readings):
        readings += [one for host in clitics.restored(word) for one in _readings(host, is_verb)]
    readings.sort()
    found = (Analysis(verb, "VERB", feats, not guess) for guess, _, verb, feats in readings)
    return list(dict.fromkeys(found))


def is_infinitive(word: str) -> bool:
    """Whether the word is a listed verb, or is spelt like one that has a model."""
    return word in word_table("verbs") or bool(_INFINITIVE.fullmatch(word) and model_name(word))


def _readings(word: str, is_verb: Callable[[str], bool]) -> Iterator[tuple[bool, int, str, str]]:
    """Whether it is a guess, its rarity, its lemma and its features, for each reading."""
    ranks = word_table("verbs")
    for verb, cell in _cells(word, is_verb):
        feats, rarity = _features_and_rarity(cell.tense, cell.place)
        if verb in ranks:
            yield False, int(ranks[verb]) + rarity, verb, feats
        else:
            yield True, _guess_rank(verb) + rarity, verb, feats


def _guess_rank(verb: str) -> int:
    """Lower for a short infinitive, whose ending explains more: tuitar beats tuitandar."""
    derived = verb.endswith("ecer") or any(base in word_table("verbs") for base in unprefixed(verb))
    return 3 * len(verb) + (0 if derived else _GUESS_RANKS[verb[-2:]])


def _cells(word: str, is_verb: Callable[[str], bool]) -> Iterator[tuple[str, Cell]]:
    endings = _infinitive_endings()
    candidates = {
        word[:cut] + ending
        for cut in range(len(word) + 1)
        for ending in endings.get(word[cut:], ())
    }
    for verb in filter(is_verb, candidates):
        name = model_name(verb)
        stem = verb.removesuffix(models()[name].ending)
        if word.startswith(stem):
            for cell in _cells_by_ending(name).get(word[len(stem) :], ()):
                if is_in_use(verb, cell):
                    yield verb, cell
    yield from _participles().get(word, ())


@cache
def _features_and_rarity(tense: str, place: int) -> tuple[str, int]:
    return features(tense, place), int(tenses()[tense]["rarity"].split()[place])


@cache
def _infinitive_endings() -> dict[str, set[str]]:
    """For each ending of a form, the endings of the infinitives that may give it."""
    found: dict[str, set[str]] = {}
    for ending, own in models().values():
        for option in set(" ".join(own.values()).replace("/", " ").split()) - {"-"}:
            found.setdefault(option.partition("@")[0], set()).add(ending)
    return found


@cache
def _cells_by_ending(name: str) -> dict[str, list[Cell]]:
    return grouped((cell.form, cell) for cell in model_cells(name))


@cache
def _participles() -> dict[str, list[tuple[str, Cell]]]:
    verbs = word_table("participles")
    return grouped((cell.form, (verb, cell)) for verb in verbs for cell in listed_participles(verb))
