"""Check by their tags alone that some words can be a phrase, or can end a clause."""

from collections.abc import Sequence
from itertools import pairwise

from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import Parse

_DANGLING = ("ADP", "CCONJ", "SCONJ")


def is_sound(parse: Parse, places: Sequence[int]) -> bool:
    """Whether words can be one phrase: nothing dangles, and each finite verb has its opener."""
    if parse.upos(places[-1]) in _DANGLING:
        return False
    seams = [(one, other) for one, other in pairwise(places) if other > parse.after(one)]
    if any(parse.upos(one) == parse.upos(other) == "ADP" for one, other in seams):
        return False
    may_have_verb = must_have_verb = 0  # of the subordinate clauses that are open
    for place in places:
        if parse.form(place) in WORDS["subordinators"]:
            may_have_verb += 1
            must_have_verb += _needs_finite_verb(parse, place)
        elif parse.is_finite(place) and parse.form(place) != "há":
            if not may_have_verb:
                return False
            may_have_verb, must_have_verb = may_have_verb - 1, max(must_have_verb - 1, 0)
    return not must_have_verb


def _needs_finite_verb(parse: Parse, place: int) -> bool:
    """Whether a word opens a finite clause, as que does except in do que, ter que and que sim."""
    if parse.form(place) == "se":
        return parse.upos(place) == "SCONJ" and parse.upos(place + 1) in ("DET", "NOUN", "PROPN")
    if parse.form(place) not in WORDS["relatives"] or parse.lemma(place - 1) in ("ter", "haver"):
        return False
    if parse.form(place + 1) in ("sim", "não") and parse.is_pause(place + 2):
        return False
    is_compared = not WORDS["comparing"].isdisjoint(map(parse.form, range(place - 5, place)))
    return not is_compared or parse.upos(place - 1) in ("ADP", "SCONJ")


def ends_well(parse: Parse, last: int) -> bool:
    """Whether a clause can stop at a word, to judge by the one that followed it."""
    following = parse.after(last)
    if parse.form(last) in ("o", "a", "os", "as") and parse.upos(last - 1) != "VERB":
        return False
    is_bare = parse.upos(following) in ("NOUN", "PROPN", "NUM") and not parse.is_dropped(following)
    return not is_bare or parse.word(following).form.istitle()
