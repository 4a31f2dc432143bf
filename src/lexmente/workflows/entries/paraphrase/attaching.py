"""Check the word that the parser hung the adverb on against the adverb's neighbours.

Parsers often misplace an adverb, and then all its tests would be of the wrong clause.
"""

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, VERBAL, Parse

_MANNER = ("MS", "MV")
_FUNCTIONS = ("cop", "aux", "case", "mark", "det", "cc")


def check_attachment(parse: Parse, position: Position) -> None:
    """Move the adverb where the first rule that applies says, and then off a noun if need be."""
    adverb = position.top
    head = parse.head(adverb)
    is_on_particle = parse.form(head) in WORDS["preverbal"] - {"bem", "mal", "muito", "pouco"}
    if (is_on_particle or parse.relation(head) in _FUNCTIONS) and parse.head(head) != ROOT:
        parse.attach(adverb, parse.head(head))
    for rule in (
        _focus,
        _next_clause,
        _next_adjective,
        _next_phrase,
        _previous_verb,
        _clause_around,
    ):
        better = rule(parse, position, parse.head(adverb))
        if better is not None and not parse.is_dropped(better):
            parse.attach(adverb, better)
            break
    _lift_from_noun(parse, position)


def _focus(parse: Parse, position: Position, head: int) -> int | None:
    """A focus adverb goes with the phrase of its clause that it opens: justamente por isso saiu."""
    _, after = _neighbours(parse, position)
    if position.label != "MF" or not parse.is_clause(head):
        return None
    phrases = parse.dependents(head, "obl", "nsubj", "obj", "advcl")
    return next(
        (
            one
            for one in phrases
            if parse.phrase(one)[0] == after
            and parse.form(one) != "se"
            and parse.feat(one, "Case") not in ("Acc", "Dat")
        ),
        None,
    )


def _next_clause(parse: Parse, position: Position, head: int) -> int | None:
    """Between two main clauses, it opens the second: não saiu, no entanto, o Rui ficou."""
    follows_verb = parse.upos(position.with_pauses.start - 1) in VERBAL
    start = position.with_pauses.stop
    is_on_aside = head in (start, start + 1) and parse.is_pause(head + 1)  # olhem, devo dizer,
    if not position.is_detached or (head > position.top and not is_on_aside) or follows_verb:
        return None
    for place in range(head + 2 if is_on_aside else start, len(parse.words)):
        if (
            parse.is_pause(place)
            or parse.is_conjunction(place)
            or parse.form(place) in WORDS["subordinators"]
        ):
            break
        if parse.is_finite(place):
            return _clause_of(parse, place)
    return None


def _next_adjective(parse: Parse, position: Position, head: int) -> int | None:
    """Between a noun and its adjective, it goes with the adjective: uma lei claramente injusta."""
    before, after = _neighbours(parse, position)
    after += parse.form(after) in WORDS["degrees"]
    is_between = parse.upos(before) in ("NOUN", "ADJ") and parse.relation(after) in ("amod", "acl")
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
    """At the end of a clause, or as a manner after its verb, it looks back: quem age bem vence."""
    before, after = _neighbours(parse, position)
    if parse.is_pause(before) or parse.is_conjunction(before):
        return None
    if head > position.top and parse.is_break(after):
        return _clause_of(parse, before)
    is_manner = position.label in _MANNER and parse.upos(before) == "VERB"
    is_elsewhere = parse.is_clause(head) and head != _clause_of(parse, before)
    is_auxiliary = parse.lemma(before) in WORDS["auxiliaries"] and not parse.has_tense(head)
    is_inside = head < before and parse.upos(before) == "VERB" and not parse.is_break(after)
    return before if (is_manner or is_inside) and is_elsewhere and not is_auxiliary else None


def _clause_around(parse: Parse, position: Position, head: int) -> int | None:
    """It cannot be parted from its head by the word that the head itself depends on."""
    is_parted = False
    is_comment = position.is_detached and (position.label or "").startswith("P")
    is_first = parse.relation(head) in ("csubj", "advcl") and parse.phrase(head)[0] == position.top
    if is_comment and is_first and head < parse.head(head):  # no entanto, dormir demais cansa
        return parse.head(head)
    while position.top < parse.head(head) < head:  # provavelmente os testes que se usam falham
        head, is_parted = parse.head(head), True
    return head if is_parted and _clause_of(parse, head) is not None else None


def _lift_from_noun(parse: Parse, position: Position) -> None:
    """Give the verb an adverb that hangs on a noun which it cannot bear on."""
    adverb, (_, after) = position.top, _neighbours(parse, position)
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
        parse.attach(adverb, head := next(verbs, head))
    if parse.upos(after) == "ADP" and parse.is_clause(head):
        phrase = parse.head(after)  # it cannot stand inside another phrase of its verb
        if phrase > after and head < parse.head(phrase) < adverb:
            parse.attach(phrase, head, "obl")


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
