"""Check the word that the parser hung the adverb on against the adverb's neighbours.

Parsers often misplace an adverb, and then all its tests would be of the wrong clause.
"""

from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, Parse

_MANNER = ("MS", "MV")


def check_attachment(parse: Parse, position: Position) -> None:
    """Move the adverb where the first rule that applies says, and then off a noun if need be."""
    adverb = position.top
    for rule in (_reported, _next_adjective, _next_phrase, _previous_verb, _clause_around):
        better = rule(parse, position, parse.head(adverb))
        if better is not None and not parse.is_dropped(better):
            parse.attach(adverb, better)
            break
    _lift_from_noun(parse, position)
    _lift_next_phrase(parse, position)


def _reported(parse: Parse, position: Position, head: int) -> int | None:
    """Before a speaker's aside, it is part of what is said: felizmente, disse ela, o Rui ficou."""
    is_aside = head == position.with_pauses.stop and parse.lemma(head) in WORDS["reporting"]
    if not (position.is_detached and is_aside):
        return None
    said = [one for one in parse.dependents(head, "ccomp", "parataxis") if one > head]
    return next((one for one in said if parse.is_pause(parse.phrase(one)[0] - 1)), None)


def _next_adjective(parse: Parse, position: Position, head: int) -> int | None:
    """After a noun or a conjunction, it goes with the next adjective: lei bem feita."""
    before, after = _neighbours(parse, position)
    after += parse.form(after) in WORDS["degrees"]
    is_between = parse.upos(before) in ("NOUN", "ADJ") and parse.relation(after) in ("amod", "acl")
    is_between |= parse.upos(before) == "CCONJ" and parse.relation(after) == "conj"
    is_graded = position.label == "MQ" and parse.upos(after) == "ADJ"
    if (
        head != after
        and parse.is_quality(after)
        and parse.head(after) < after
        and (is_between or is_graded)
    ):
        return after
    return None


def _next_phrase(parse: Parse, position: Position, head: int) -> int | None:
    """After a pause or a preposition, it opens a phrase: come fruta, principalmente maçãs."""
    before, after = _neighbours(parse, position)
    is_inside = parse.upos(position.with_pauses.start - 1) in ("ADP", "SCONJ")
    is_joined = position.is_detached and parse.upos(before - 1) == "CCONJ"
    opens = is_joined or (parse.is_break(before) and not parse.is_break(after))
    if head > position.top or not (opens or is_inside):
        return None
    top = parse.after(position.with_pauses[-1])
    if top not in parse.places:
        return None
    while parse.head(top) > top:
        top = parse.head(top)
    return top


def _previous_verb(parse: Parse, position: Position, head: int) -> int | None:
    """A manner adverb goes with the verb just before it: quem age bem vence."""
    before, after = _neighbours(parse, position)
    while parse.upos(before) == "PRON" and parse.word(before - 1).start == parse.word(before).start:
        before -= 1  # a pronoun joined to its verb
    ends_subject = parse.relation(before) == "csubj" and head == after
    is_manner = (position.label in _MANNER or ends_subject) and parse.upos(before) == "VERB"
    is_elsewhere = parse.is_clause(head) and head != _clause_of(parse, before)
    is_auxiliary = parse.lemma(before) in WORDS["auxiliaries"] and not parse.has_tense(head)
    is_inside = head < before and parse.upos(before) == "VERB" and not parse.is_break(after)
    return before if (is_manner or is_inside) and is_elsewhere and not is_auxiliary else None


def _clause_around(parse: Parse, position: Position, head: int) -> int | None:
    """It cannot be parted from its head by the word that the head itself depends on."""
    is_parted = False
    while position.top < parse.head(head) < head:  # provavelmente os testes que se usam falham
        head, is_parted = parse.head(head), True
    return head if is_parted and _clause_of(parse, head) is not None else None


def _lift_from_noun(parse: Parse, position: Position) -> None:
    """Give the verb an adverb that hangs on a noun which it cannot bear on."""
    adverb = position.top
    head = parse.head(adverb)
    is_outside = head < adverb or (parse.relation(head) == "nsubj" and position.label != "MQ")
    is_misplaced = position.label in _MANNER or (is_outside and position.label != "MF")
    is_on_adverb = parse.upos(head) == "ADV" and position.label not in ("MF", "MQ")
    if not parse.is_clause(head) and (
        is_on_adverb or (parse.upos(head) in NOMINAL and is_misplaced)
    ):
        verbs = (
            one for one in parse.ancestors(head) if parse.is_clause(one) or parse.is_participle(one)
        )
        parse.attach(adverb, next(verbs, head))


def _lift_next_phrase(parse: Parse, position: Position) -> None:
    """A verb's adverb cannot stand inside another phrase, so the one after it is the verb's too."""
    verb, (_, after) = parse.head(position.top), _neighbours(parse, position)
    phrase = parse.head(after)
    is_split = phrase > after and verb < parse.head(phrase) < position.top
    if is_split and parse.upos(after) == "ADP" and parse.is_clause(verb):
        parse.attach(phrase, verb, "obl")


def _neighbours(parse: Parse, position: Position) -> tuple[int, int]:
    return parse.before(position.places.start), parse.after(position.places[-1])


def _clause_of(parse: Parse, place: int) -> int | None:
    """The head of the smallest clause that a word is in."""
    for one in (place, *parse.ancestors(place)):
        if (parse.is_clause(one) or parse.is_participle(one)) and parse.relation(one) not in (
            "cop",
            "aux",
        ):
            return one
    return None
