"""Sentences as people often type them: in small letters, in capitals, or without accents."""

import random
from collections.abc import Callable
from dataclasses import replace

from lexmente.domain.trees import Tree
from lexmente.domain.words import Sentence

_WITHOUT_ACCENTS = str.maketrans("áàâãéêíóôõúüçÁÀÂÃÉÊÍÓÔÕÚÜÇ", "aaaaeeiooouucAAAAEEIOOOUUC")


def _unaccented(text: str) -> str:
    return text.translate(_WITHOUT_ACCENTS)


def plainly_typed(text: str) -> str:
    return _unaccented(text.lower())


_CHANGES: dict[Callable[[str], str], int] = {  # each with how often it is made
    str.lower: 6,
    _unaccented: 3,
    plainly_typed: 6,
    str.upper: 2,
    lambda text: _unaccented(text.upper()): 1,
}


def rough_spelling(chance: random.Random) -> Callable[[str], str]:
    return chance.choices(list(_CHANGES), list(_CHANGES.values()))[0]


def roughened(sentence: Sentence, chance: random.Random) -> Sentence:
    """The sentence in a spelling drawn at random, with the labels of the original."""
    change = rough_spelling(chance)
    text = change(sentence.text)
    if len(text) != len(sentence.text):
        return sentence
    words = [word._replace(form=change(word.form)) for word in sentence.words]
    rough = replace(sentence, text=text, words=words)
    for place in reversed(range(1, len(words))):
        start, end = words[place][4:]
        # Without its accent, à is read as the preposition alone.
        is_lost = start == words[place - 1].start and text[start:end].lower() in ("a", "as")
        if is_lost and not sentence.tree.dependents(place):
            rough = _without(rough, place)
    return rough


def _without(sentence: Sentence, place: int) -> Sentence:
    words, tags, heads, relations = (
        [*column[:place], *column[place + 1 :]]
        for column in (sentence.words, sentence.tags, sentence.tree.heads, sentence.tree.relations)
    )
    tree = Tree([head - (head > place) for head in heads], relations)
    return Sentence(sentence.text, words, tags, tree=tree)
