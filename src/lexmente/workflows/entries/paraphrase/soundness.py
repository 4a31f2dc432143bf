"""Check by their tags alone that some words can be a phrase, or can end a clause."""

from collections.abc import Sequence
from itertools import pairwise

from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import VERBAL, Parse

_DANGLING = ("ADP", "CCONJ", "SCONJ")
_CLASHES = (("ADP", "ADP"), ("ADP", "CCONJ"), ("CCONJ", "CCONJ"))


def is_sound(parse: Parse, places: Sequence[int]) -> bool:
    """Whether words can be one phrase: nothing dangles, and each finite verb has its opener."""
    first, last = places[0], places[-1]
    is_article = parse.upos(last) == "DET" and parse.feat(last, "PronType") == "Art"
    is_joined_on = parse.upos(first) == "CCONJ" and parse.form(first) != "nem"
    is_negation = parse.form(last) == "não" and parse.form(last - 1) not in ("que", "ou")
    if is_article or is_joined_on or is_negation or parse.upos(last) in _DANGLING:
        return False
    seams = [(one, other) for one, other in pairwise(places) if other > parse.after(one)]
    if any((parse.upos(one), parse.upos(other)) in _CLASHES for one, other in seams):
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


def is_cut_short(parse: Parse, last: int) -> bool:
    """Whether a phrase ends in a verb or a light noun that lost the words which completed it."""
    following = parse.after(last)
    if parse.lemma(last) in WORDS["light_nouns"]:
        return parse.form(following) in ("de", "que", "como", "em")
    if parse.upos(last) not in VERBAL or parse.is_participle(last):
        return False
    return not (parse.is_break(following) or parse.is_finite(following))


def ends_well(parse: Parse, last: int) -> bool:
    """Whether a clause can stop at a word, to judge by the one that followed it."""
    following = parse.after(last)
    if parse.form(last) in ("o", "a", "os", "as") and parse.upos(last - 1) != "VERB":
        return False
    if parse.upos(last) == "NOUN" and parse.feat(following, "VerbForm") == "Inf":
        return False
    is_bare = parse.upos(following) in ("NOUN", "PROPN", "NUM") and not parse.is_dropped(following)
    return not is_bare or parse.word(following).form.istitle()
