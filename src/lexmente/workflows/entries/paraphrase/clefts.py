"""Undo a cleft sentence: é por isso que saio becomes saio por isso."""

from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import Parse


def undo_clefts(parse: Parse, position: Position) -> None:
    """Give the verb after que the whole sentence. The é que of ele é que sabe is dropped too.

    Treebanks disagree on clefts, so they are found by their words.
    """
    stretch = parse.stretch(position.top)
    for copula in stretch:
        if parse.form(copula) not in WORDS["cleft_verbs"] or parse.is_dropped(copula):
            continue
        later = range(copula + 1, stretch.stop)
        que = next((one for one in later if parse.form(one) == "que"), stretch.stop)
        verb = next((one for one in later if parse.is_finite(one)), copula)
        if parse.relation(verb) in ("cop", "aux") and verb > que:
            verb = parse.head(verb)
        between = [one for one in range(copula + 1, que) if not parse.is_mark(one)]
        focus = [one for one in between if one not in position.places]
        if verb > que and _is_cleft(parse, copula, focus, position):
            _hoist(parse, [copula, que], verb, focus, position)


def _is_cleft(parse: Parse, copula: int, focus: list[int], position: Position) -> bool:
    before = parse.before(copula)
    if not focus:  # but in o problema é que, the verb is a true one
        is_expletive = parse.upos(copula) != "VERB" and not parse.dependents(copula, "ccomp")
        is_question = parse.form(before) in WORDS["subordinators"]
        return is_question or is_expletive or copula + 1 in position.places
    first, last = focus[0], focus[-1]
    opens = parse.is_break(before) or parse.upos(before) == "SCONJ" or before in position.places
    if not opens or parse.is_quality(first):
        return False
    has_verb = any(parse.upos(one) == "VERB" and not parse.is_participle(one) for one in focus)
    if parse.form(last) == "de" or (has_verb and parse.form(first) not in ("por", "para")):
        return False  # é de notar que
    is_pointed = parse.feat(first, "PronType") in ("Dem", "Prs") and parse.form(first) != "o"
    is_marked = parse.form(first) in WORDS["cleft_words"] or parse.upos(first) in ("ADP", "SCONJ")
    return is_marked or is_pointed or parse.upos(copula) == "SCONJ"


def _hoist(parse: Parse, frame: list[int], verb: int, focus: list[int], position: Position) -> None:
    """Hang everything on the verb, and drop the frame of ser and que."""
    if len(focus) > 1 and parse.form(focus[-1]) == "o":  # foi isso o que fiz
        frame.append(focus.pop())
    top = parse.top(range(frame[0], verb + 1))
    if parse.is_mark(top):
        return
    if top != verb:
        parse.attach(verb, top)
        parse.attach(top, verb, "dep")
    for place in (*frame, *focus):
        for one in parse.dependents(place):
            if one not in focus and one != verb:
                parse.attach(one, verb)
    parse.drop(frame)
    if focus:
        top = _attach_focus(parse, verb, focus)
        if position.places.stop == focus[0]:
            parse.attach(position.top, top, "advmod")


def _attach_focus(parse: Parse, verb: int, focus: list[int]) -> int:
    """Make the clefted words one phrase of the verb, and give the word at its top."""
    tops = [one for one in focus if parse.head(one) not in focus]
    top = next((one for one in tops if parse.upos(one) not in ("ADP", "DET", "SCONJ")), tops[-1])
    for one in tops:
        parse.attach(one, top, "case" if parse.upos(one) == "ADP" else None)
    lacks_subject = not set(parse.dependents(verb, "nsubj")) - set(focus)
    agrees = parse.feat(parse.first_verb(verb), "Person") == (parse.feat(top, "Person") or "3")
    role = "nsubj" if lacks_subject and agrees else "obj"
    parse.attach(top, verb, role if parse.is_noun_phrase(top) else "obl:cleft")
    return top
