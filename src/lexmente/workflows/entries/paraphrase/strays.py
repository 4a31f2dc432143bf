"""Give a clause the phrases beside its verbs that the parser hung on some other word."""

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.groups import Group
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason


def adopt_strays(parse: Parse, group: Group, position: Position) -> None:
    """A small clause takes none: the phrases after it are often its noun's."""
    if parse.is_clause(group.top):
        _adopt_pronoun(parse, group)
        _adopt_complements(parse, group, position)
        _adopt_subject(parse, group, position)


def _adopt_complements(parse: Parse, group: Group, position: Position) -> None:
    """Take in what runs on after the verb, as far as a pause, a conjunction or another verb."""
    last, above = group.heads[-1], parse.ancestors(group.top)
    aside = _aside_at(
        parse, position.with_pauses.stop if last + 1 in position.with_pauses else last + 1
    )
    for place in range(last + 1, len(parse.words)):
        if place in position.with_pauses or (place in aside and group.agreeing is None):
            continue
        if parse.is_break(place) or place in above:
            return
        if parse.is_dropped(place) or group.top in parse.ancestors(place):
            continue
        top = place
        while parse.head(top) > top and parse.head(top) not in above:
            top = parse.head(top)
        is_completive = parse.form(place) == "que" and parse.upos(place) == "SCONJ"
        if parse.head(top) > top or top in above or (parse.is_clause(top) and not is_completive):
            return
        if parse.phrase(top)[0] < place:
            return
        has_object = group.agreeing is not None or parse.dependents(last, "obj")
        if is_completive or parse.is_noun_phrase(top):
            if has_object:
                return
            parse.attach(top, last, "ccomp" if is_completive else "obj")
        elif parse.preposition(top):
            parse.attach(top, last, "obl")


def _aside_at(parse: Parse, start: int) -> range:
    """Words between commas that part a verb from its object: fez, como sempre, o jantar."""
    if parse.form(start) == "," and parse.upos(start + 1) in ("ADP", "ADV"):
        for end in range(start + 2, len(parse.words)):
            if parse.form(end) == "," and parse.upos(end + 1) == "DET":
                return range(start, end + 1)
            if parse.is_finite(end):
                break
    return range(0)


def check_lead(parse: Parse, group: Group, position: Position) -> None:
    """Decline a verb with no subject if words that are not its own run up to it."""
    end = before_verbs(parse, group, position)
    is_opener = (
        parse.is_pause(end)
        or parse.is_conjunction(end)
        or parse.form(end) in WORDS["subordinators"]
    )
    if not (
        is_opener
        or (end + 1 in position.with_pauses and position.is_detached)
        or parse.upos(end) == "ADV"
        or group.top in parse.ancestors(end)
    ):
        raise DeclinedError(Reason.UNSURE)


def before_verbs(parse: Parse, group: Group, position: Position) -> int:
    """The last word before the verbs and the adverbs that precede them."""
    end = parse.before(group.start)
    while end >= 0 and (
        end in group.used or end in position.with_pauses or parse.form(end) in WORDS["preverbal"]
    ):
        end = parse.before(end)
    return end


def _adopt_pronoun(parse: Parse, group: Group) -> None:
    """Take the quem or o que of a free relative, which Bosque makes the clause's head."""
    clause = parse.first_conjunct(group.top)
    head = parse.head(clause)
    if parse.relation(clause) != "acl" or head == ROOT:
        return
    pronoun = head + (parse.form(head) == "o" and parse.form(head + 1) == "que")
    if parse.form(pronoun) in ("quem", "que") and group.top not in parse.ancestors(pronoun):
        parse.drop(one for one in parse.dependents(pronoun) if one != clause)
        has_subject = parse.dependents(group.top, "nsubj") or not group.may_be_third
        if pronoun == head:
            parse.attach(head, clause)
        parse.attach(pronoun, group.top, "obj" if has_subject else "nsubj")


def _adopt_subject(parse: Parse, group: Group, position: Position) -> None:
    """Take the noun phrase just before a finite verb that has no subject."""
    if not group.is_finite or any(parse.dependents(head, "nsubj", "csubj") for head in group.heads):
        return
    end = before_verbs(parse, group, position)
    if parse.upos(end) not in (*NOMINAL, "ADJ") or parse.form(end) in WORDS["relatives"]:
        return
    own = {group.top, *parse.ancestors(group.top)}
    for top in (end, *parse.ancestors(end)):
        if top > end or top in own or parse.is_clause(top):
            return
        phrase = parse.phrase(top)
        before = parse.before(phrase[0])
        is_capitalised = parse.upos(phrase[0]) == "DET" and parse.word(phrase[0]).form.istitle()
        opens = parse.is_pause(before) or parse.is_conjunction(before) or is_capitalised
        if parse.is_noun_phrase(top) and (opens or parse.form(before) in WORDS["subordinators"]):
            if parse.head(top) != ROOT and parse.head(top) not in group.heads:
                parse.attach(top, group.top, "dep")  # it is the subject if the verb agrees
            return
