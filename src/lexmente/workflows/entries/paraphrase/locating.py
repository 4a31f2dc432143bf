"""Find the adverb's own clause, and take its phrase out of any coordination or apposition."""

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.attaching import check_attachment
from lexmente.workflows.entries.paraphrase.clefts import undo_clefts
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, VERBAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.trimming import is_set_off

_DESCRIBING = ("amod", "acl", "advcl", "appos")


def own_clause(parse: Parse, position: Position) -> int:
    """The verb or predicate of the adverb's clause, or the word that makes a small clause."""
    undo_clefts(parse, position)
    check_attachment(parse, position)
    node = parse.head(position.top)
    second = position.with_pauses.stop + 1
    if position.label == "MF" and parse.form(second) == "quem" and parse.head(second) == node:
        raise DeclinedError(Reason.UNSURE)  # it is outside this clause: sobretudo para quem estuda
    while node != ROOT:
        if not (_is_outside(parse, node, position) or _completes_adjective(parse, node)):
            stand_alone(parse, node, position)
            is_small = _describes(parse, node) and not _frames_predicate(parse, node, position)
            if is_small or parse.is_clause(node):
                return node
        node = parse.head(node)
    raise DeclinedError(Reason.NO_CLAUSE)


def _completes_adjective(parse: Parse, node: int) -> bool:
    """Whether an infinitive has its sense only with the adjective before it: fácil de ler."""
    is_infinitive = parse.preposition(node) == "de" and parse.is_clause(node)
    return is_infinitive and parse.lemma(parse.head(node)) in WORDS["tough"]


def _describes(parse: Parse, node: int) -> bool:
    """Whether a word says something of a noun with no verb: uma lei claramente injusta."""
    is_adjective = parse.upos(node) == "ADJ" and not parse.dependents(node, "det")
    if not (is_adjective or parse.is_participle(node)) or parse.dependents(node, "case"):
        return False
    if parse.head(node) == ROOT:
        return parse.is_participle(node)  # Publicado originalmente em 1873
    is_fronted = parse.relation(node) == "xcomp" and is_set_off(parse, node)
    return is_fronted or parse.relation(node) in _DESCRIBING


def _frames_predicate(parse: Parse, node: int, position: Position) -> bool:
    """Whether a viewpoint holds of the whole clause: o Peru é um país culturalmente rico."""
    has_copula = bool(parse.dependents(parse.head(node), "cop"))
    return position.label == "MP" and parse.relation(node) == "amod" and has_copula


def _is_outside(parse: Parse, node: int, position: Position) -> bool:
    """Whether the adverb bears on a whole adverbial clause: principalmente quando chove."""
    opener = parse.after(position.with_pauses[-1])
    if opener >= node or parse.head(opener) != node or parse.head(position.top) != node:
        return False
    is_completive = parse.relation(node) in ("xcomp", "ccomp", "csubj", "conj")
    if is_completive or parse.form(opener) == "que" or parse.is_dropped(opener):
        return False
    openers = ("mark", "case") if parse.upos(node) == "VERB" else ("mark",)
    return parse.relation(opener) in openers or parse.form(opener) == "quando"


def stand_alone(parse: Parse, node: int, position: Position) -> None:
    """Put a conjunct or an apposition in the place of the phrase that it is joined to."""
    first = parse.head(node)
    if first == ROOT:
        return
    if parse.relation(node) == "conj":
        _promote_conjunct(parse, node, first)
        if parse.head(node) != first:
            stand_alone(parse, node, position)
    elif first < node and _is_singled_out(parse, node, position):
        follows_pause = parse.is_pause(parse.before(position.places.start))
        if position.label == "PC" and follows_pause and not position.gives_example:
            raise DeclinedError(Reason.NO_CLAUSE)  # it joins two phrases, as isto é does
        _promote_apposition(parse, node, first)


def _is_singled_out(parse: Parse, node: int, position: Position) -> bool:
    """Whether the adverb opens a noun's phrase after a break: fruta, principalmente maçãs."""
    if parse.upos(node) not in NOMINAL or parse.is_clause(node) or parse.relation(node) == "nsubj":
        return False
    if position.label == "MQ":
        return False
    words = [one for one in parse.phrase(node) if parse.upos(one) != "CCONJ"]
    return words[0] == position.top and parse.is_break(parse.before(position.places.start))


def _promote_conjunct(parse: Parse, node: int, first: int) -> None:
    parse.drop(one for one in parse.dependents(node, "cc") if parse.form(one) != "nem")
    if parse.has_tense(node):
        return
    is_verb = parse.upos(first) in VERBAL and not parse.is_participle(first)
    if is_verb and parse.feat(first, "VerbForm") != parse.feat(parse.first_verb(node), "VerbForm"):
        parse.attach(node, first, "acl" if parse.is_quality(node) else "advcl")
        return
    if parse.is_quality(node) and parse.upos(first) in NOMINAL and not parse.is_clause(first):
        raise DeclinedError(Reason.UNSURE)
    _take_place(parse, node, first)


def _take_place(parse: Parse, node: int, first: int) -> None:
    """Replace a phrase by another, which takes over its subject, auxiliaries and preposition."""
    for relations in (("nsubj", "csubj"), ("cop", "aux"), ("case", "mark"), ("expl",)):
        if not parse.dependents(node, *relations):
            for one in parse.dependents(first, *relations):
                if one < first and (relations != ("expl",) or parse.upos(first) not in VERBAL):
                    parse.attach(one, node)
    parse.replace(first, node)


def _promote_apposition(parse: Parse, node: int, first: int) -> None:
    """Turn come fruta, principalmente maçãs into come principalmente maçãs."""
    own = parse.preposition(node)
    parse.drop(parse.dependents(node, "cc"))
    if parse.upos(first) in VERBAL:
        earlier = [one for one in parse.dependents(first, "obj", "obl") if one < node]
        anchors = [one for one in reversed(earlier) if one > first]
    else:
        anchors = [*(one for one in parse.dependents(first, "nmod") if own and one < node), first]
    nouns = [one for one in anchors if parse.upos(one) in NOMINAL and parse.relation(one) != "conj"]
    matching = [one for one in nouns if not own or parse.preposition(one) == own]
    if matching:
        _take_place(parse, node, matching[0])
    elif own not in ("", "de"):
        clauses = (one for one in parse.ancestors(node) if parse.is_clause(one))
        parse.attach(node, next(clauses, first), "obl")
