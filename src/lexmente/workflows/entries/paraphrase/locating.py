"""Find the adverb's own clause, first undoing what hides it: clefts, coordination, apposition."""

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.attaching import check_attachment
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, VERBAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.trimming import is_noun_phrase, is_set_off

_CLEFT_VERBS = ("é", "são", "foi", "foram", "era", "eram", "será", "seria")
_OF_PHRASES = ("MF", "MQ", "PC", "PS")  # the classes that may open an added phrase
_LONGEST_FOCUS = 12  # words
_DESCRIBING = ("amod", "acl", "advcl", "appos")


def own_clause(parse: Parse, position: Position) -> int:
    """The verb or predicate of the adverb's clause, or the adjective that makes a small one."""
    _undo_cleft(parse, position)
    check_attachment(parse, position)
    node = parse.head(position.top)
    while node != ROOT:
        if not _is_clefted_clause(parse, node, position):
            stand_alone(parse, node, position)
            if (
                parse.is_clause(node)
                or _is_small_clause(parse, node)
                or _renames(parse, node, position)
            ):
                return node
        node = parse.head(node)
    raise DeclinedError(Reason.NO_CLAUSE)


def _is_small_clause(parse: Parse, node: int) -> bool:
    """Whether a word says something of a noun with no verb: uma lei claramente injusta."""
    is_fronted = parse.relation(node) == "xcomp" and is_set_off(parse, node)
    is_caption = parse.head(node) == ROOT and parse.is_participle(node)  # Publicado em 1873
    describes = (
        parse.relation(node) in _DESCRIBING or is_fronted or is_caption
    ) and not parse.dependents(node, "case")
    return describes and (
        parse.is_participle(node)
        or (parse.upos(node) == "ADJ" and not parse.dependents(node, "det"))
    )


def _renames(parse: Parse, node: int, position: Position) -> bool:
    """Whether the adverb opens an apposition that is a predicate: a vila, atualmente cidade."""
    is_apposition = parse.relation(node) == "appos" and is_noun_phrase(parse, node)
    return (
        is_apposition
        and parse.phrase(node)[0] == position.top
        and position.label not in _OF_PHRASES
    )


def _is_clefted_clause(parse: Parse, node: int, position: Position) -> bool:
    """Whether the adverb bears on a whole adverbial clause: principalmente quando chove."""
    following = parse.after(position.with_pauses[-1])
    return (
        parse.form(following) != "que"
        and parse.relation(node) not in ("xcomp", "ccomp", "csubj")
        and parse.head(position.top) == node
        and following < node
        and parse.head(following) == node
        and (
            parse.relation(following) == "mark"
            or (parse.upos(node) == "VERB" and parse.relation(following) == "case")
            or parse.form(following) == "quando"
        )
    )


def _undo_cleft(parse: Parse, position: Position) -> None:
    """Turn é por isso que saio into saio por isso, and drop the é que of ele é que sabe."""
    stretch = parse.stretch(position.top)
    for copula in stretch:
        if parse.form(copula) not in _CLEFT_VERBS or parse.is_dropped(copula):
            continue
        later = range(copula + 1, stretch.stop)
        que = next((one for one in later if parse.form(one) == "que" or parse.is_finite(one)), None)
        if que is None or parse.form(que) != "que":
            continue
        focus = [
            one
            for one in range(copula + 1, que)
            if one not in position.places and not parse.is_mark(one)
        ]
        verb = next((one for one in range(que + 1, stretch.stop) if parse.is_finite(one)), None)
        if verb is None or not _is_cleft(parse, copula, focus, position):
            continue
        if parse.relation(verb) in ("cop", "aux"):
            verb = parse.head(verb)
        if verb > que:
            _hoist(parse, copula, que, verb, focus, position)


def _is_cleft(parse: Parse, copula: int, focus: list[int], position: Position) -> bool:
    before = parse.before(copula)
    if not focus:  # but in o problema é que, the verb is a true one
        is_expletive = parse.upos(copula) != "VERB" and not parse.dependents(copula, "ccomp")
        is_question = parse.form(before) in WORDS["subordinators"]
        return is_question or is_expletive or copula + 1 in position.places
    opens = (
        parse.is_pause(before)
        or before in position.places
        or parse.upos(before) in ("CCONJ", "SCONJ")
    )
    if not opens or parse.is_quality(focus[0]) or parse.form(focus[-1]) == "de":
        return False
    has_verb = any(parse.upos(one) == "VERB" and not parse.is_participle(one) for one in focus)
    if len(focus) > _LONGEST_FOCUS or (
        has_verb and parse.form(focus[0]) not in ("por", "para", "a")
    ):
        return False
    if parse.feat(focus[-1], "VerbForm") == "Inf" and parse.form(focus[0]) in ("de", "a"):
        return False  # é de notar que
    is_pointed = parse.feat(focus[0], "PronType") in ("Dem", "Prs") and parse.form(focus[0]) != "o"
    is_marked = parse.form(focus[0]) in WORDS["cleft_words"] or parse.upos(focus[0]) in (
        "ADP",
        "SCONJ",
    )
    return is_marked or is_pointed or parse.upos(copula) == "SCONJ"


def _hoist(
    parse: Parse, copula: int, que: int, verb: int, focus: list[int], position: Position
) -> None:
    """Make the verb after que the head of the whole cleft sentence."""
    frame = [copula, que]
    if len(focus) > 1 and parse.form(focus[-1]) == "o":  # foi isso o que fiz
        frame.append(focus.pop())
    top = parse.top(range(copula, verb + 1))
    if parse.is_mark(top):
        return
    if top != verb:
        parse.attach(verb, top)
        parse.attach(top, verb, "dep")
    for place in (*frame, *focus):
        for one in parse.dependents(place):
            if one not in focus and one != verb:
                parse.attach(one, verb)
    if focus:
        tops = [one for one in focus if parse.head(one) not in focus]
        main = next(
            (one for one in tops if parse.upos(one) not in ("ADP", "DET", "SCONJ")), tops[-1]
        )
        for one in tops:
            parse.attach(one, main, "case" if parse.upos(one) == "ADP" else None)
        lacks_subject = not set(parse.dependents(verb, "nsubj")) - {*frame, *focus}
        is_third = parse.feat(parse.first_verb(verb), "Person") == (
            parse.feat(main, "Person") or "3"
        )
        role = "nsubj" if lacks_subject and is_third else "obj"
        parse.attach(main, verb, role if is_noun_phrase(parse, main) else "obl:cleft")
        if position.places.stop == focus[0]:
            parse.attach(position.top, main, "advmod")
    parse.drop(frame)


def stand_alone(parse: Parse, node: int, position: Position) -> None:
    """Put a conjunct or an apposition in the place of the phrase that it is joined to."""
    first = parse.head(node)
    if first == ROOT:
        return
    if parse.relation(node) == "conj":
        _promote_conjunct(parse, node, first)
        if parse.head(node) != first:
            stand_alone(parse, node, position)
    elif (
        parse.upos(node) in NOMINAL
        and not parse.is_clause(node)
        and not _renames(parse, node, position)
    ):
        opens = [one for one in parse.phrase(node) if parse.upos(one) != "CCONJ"][:1] == [
            position.top
        ]
        before = parse.before(position.places.start)
        follows = parse.is_pause(before) or parse.upos(before) == "CCONJ"
        if (
            opens
            and first < node
            and follows
            and position.label != "MQ"
            and parse.relation(node) != "nsubj"
        ):
            if position.label == "PC" and parse.is_pause(before) and not position.gives_example:
                raise DeclinedError(Reason.NO_CLAUSE)  # it joins two phrases, as isto é does
            _promote_apposition(parse, node, first)


def _promote_conjunct(parse: Parse, node: int, first: int) -> None:
    parse.drop(one for one in parse.dependents(node, "cc") if parse.form(one) != "nem")
    if parse.has_tense(node):
        return
    is_verb = parse.upos(first) in VERBAL and not parse.is_participle(first)
    if is_verb and parse.feat(first, "VerbForm") != parse.feat(parse.first_verb(node), "VerbForm"):
        if parse.is_clause(node):
            parse.attach(node, first, "advcl")
        elif parse.is_quality(node):
            parse.attach(node, first, "acl")
        elif parse.preposition(node):
            parse.attach(node, first, "obl")
        else:
            raise DeclinedError(Reason.UNSURE)
        return
    if parse.is_clause(node) and not parse.is_participle(node) and parse.upos(first) not in VERBAL:
        parse.attach(node, first, "advcl")
        return
    if parse.is_quality(node) and parse.upos(first) in NOMINAL and not parse.is_clause(first):
        raise DeclinedError(Reason.UNSURE)
    if parse.dependents(node, "nsubj") and not parse.is_clause(node):
        raise DeclinedError(Reason.NO_CLAUSE)
    _take_place(parse, node, first)


def _take_place(parse: Parse, node: int, first: int) -> None:
    """Replace a phrase by another, which takes over its subject, auxiliaries and preposition."""
    for relations in (("nsubj", "csubj"), ("cop", "aux"), ("case", "mark"), ("expl",)):
        if not parse.dependents(node, *relations):
            for one in parse.dependents(first, *relations):
                if one < first and (relations != ("expl",) or parse.upos(first) not in VERBAL):
                    parse.attach(one, node)
    for one in parse.dependents(first, "advmod"):
        if (
            parse.form(one) in WORDS["negations"]
            and parse.form(one + 1) != "só"
            and one < parse.first_verb(node) < first
        ):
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
        while parse.relation(anchors[-1]) in ("nmod", "conj", "amod", "appos"):
            anchors.append(parse.head(anchors[-1]))
    nouns = [one for one in anchors if parse.upos(one) in NOMINAL and parse.relation(one) != "conj"]
    matching = [one for one in nouns if not own or parse.preposition(one) == own]
    if not own:  # a part is most often singled out from a plural
        matching.sort(key=lambda one: parse.feat(one, "Number") != "Plur")
    if matching:
        for member in parse.dependents(matching[0], "conj"):
            if member > node:
                parse.attach(member, node)
        _take_place(parse, node, matching[0])
    elif own not in ("", "de") and parse.upos(first) not in VERBAL:
        clause = next((one for one in parse.ancestors(node) if parse.is_clause(one)), None)
        if clause is not None:
            parse.attach(node, clause, "obl")
