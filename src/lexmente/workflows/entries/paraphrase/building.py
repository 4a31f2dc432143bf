"""Make a statement of the adverb's clause, out of the phrases that the tree gives it."""

from dataclasses import replace

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.clause import Clause, Part, Role
from lexmente.workflows.entries.paraphrase.front import Front
from lexmente.workflows.entries.paraphrase.grammar import PREPOSITIONS, WORDS
from lexmente.workflows.entries.paraphrase.groups import Group, verb_group
from lexmente.workflows.entries.paraphrase.locating import own_clause
from lexmente.workflows.entries.paraphrase.nominals import THAT, Nominal
from lexmente.workflows.entries.paraphrase.parse import Parse
from lexmente.workflows.entries.paraphrase.phrases import Phrases
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.subjects import (
    adopt_subject,
    agreeing_person,
    check_lead,
    own_subject,
    understood_subject,
)
from lexmente.workflows.entries.paraphrase.tail import Tail
from lexmente.workflows.entries.paraphrase.trimming import Brevity
from lexmente.workflows.entries.paraphrase.valency import completed
from lexmente.workflows.entries.paraphrase.verbs import clitics_of, is_third
from lexmente.workflows.entries.paraphrase.writing import HERE, contracted, filled, joined

_SHORT_ENOUGH = 14  # words


def build_clause(parse: Parse, position: Position) -> Clause:
    """The adverb's clause, shortened until it is easy to judge or can lose no more."""
    group = verb_group(parse, own_clause(parse, position), position)
    if _is_speaker_of(parse, group, position):
        raise DeclinedError(Reason.NO_CLAUSE)
    adopt_subject(parse, group, position)
    built: Clause | None = None
    reason = Reason.UNSURE
    for brevity in Brevity:
        try:
            built = _statement(Phrases(parse, position, group, brevity))
        except DeclinedError as declined:
            reason = declined.reason
        if built and len(built.sentence().split()) <= _SHORT_ENOUGH:
            break
    if built is None:
        raise DeclinedError(reason)
    return built


def _is_speaker_of(parse: Parse, group: Group, position: Position) -> bool:
    """Whether the verb only reports the words that hold the adverb: só flores, disse ela."""
    is_parted = position.with_pauses.stop < group.start and parse.is_pause(
        parse.before(group.start)
    )
    has_subject = any(
        one < group.start and parse.phrase(one)[0] != position.top
        for one in parse.dependents(group.top, "nsubj")
    )
    is_inverted = (
        parse.upos(group.start + 1) in ("DET", "PROPN")
        or parse.form(group.start + 1) in WORDS["people"]
    )
    is_reporting = group.verb.lemma in WORDS["reporting"] and is_third(group.verb.person)
    return is_reporting and is_parted and is_inverted and not (has_subject or position.is_detached)


def _statement(phrases: Phrases) -> Clause:
    parse, position, group = phrases.parse, phrases.position, phrases.group
    front, tail = _take_phrases(phrases)
    objects = [part for part in front.moved if part.role is Role.OBJECT]
    start = int(bool(tail.parts) and tail.parts[0].text == HERE)
    others = [part for part in front.moved if part not in objects]
    parts = [*tail.parts[:start], *objects, *tail.parts[start:], *others]
    subject = front.subject or tail.subject
    if subject is None and not any(part.role is Role.SUBJECT for part in parts):
        if group.is_finite and group.may_be_third:
            check_lead(parse, group, position)
        subject = understood_subject(parse, group)
    if not tail.is_verbatim:
        parts = completed(parse, group, parts, tail.end)
    parts.sort(key=lambda part: part.nominal is not THAT)  # disse isso claramente ao Rui
    if subject and position.label in ("MS", "PAs"):  # these classes speak of one who acts
        subject = replace(subject, can_act=True)
    if preposition := PREPOSITIONS.get(group.main.lemma):
        governed = Part(contracted(preposition, THAT.text), Role.OBLIQUE)
        parts = [governed if part.nominal is THAT else part for part in parts]
    verb = group.verb
    if agreeing := subject or _late_subject(parts):
        verb = verb.changed(person=agreeing_person(group, agreeing))
    clause = Clause(
        front.opening,
        subject and replace(subject, person=verb.person),
        tuple(front.preverbal),
        verb,
        group.links,
        tuple(parts),
        is_detached=position.is_detached,
        is_passive=group.is_passive,
        is_order=group.is_order,
        is_proclitic=_is_proclitic(parse, group, front),
        has_sentence_adverb=(position.label or "").startswith("P"),
    )
    openers = {filled(part.text).partition(" ")[0] for part in parts}
    if openers & WORDS["negative_words"] and group.predicate is None:
        clause = clause.negated()  # its nada had a negation in a higher clause
    if clause.adverb_count > 1:
        raise DeclinedError(Reason.UNSURE)
    return clause if clause.adverb_count else clause.after_verb()


def _take_phrases(phrases: Phrases) -> tuple[Front, Tail]:
    """Go through the clause's phrases from left to right, keeping or dropping each."""
    group, adverb = phrases.group, phrases.position.top
    tops = phrases.tops()
    subject = own_subject(phrases.parse, group, tops)
    front = Front(phrases, subject)
    tail = Tail(phrases, front.moved)
    for top in tops:
        is_early = top <= group.start and top != group.predicate
        if top == subject:
            (front if is_early else tail).add_subject(top)
        elif top != adverb:
            (front if is_early else tail).add(top)
        elif HERE not in joined((front.subject or THAT).text, *(one.text for one in tail.parts)):
            has_place = is_early and (group.is_finite or phrases.position.is_detached)
            (front if has_place else tail).add_adverb()
    tail.close(may_be_verbatim=subject is None or subject < group.start)
    return front, tail


def _late_subject(parts: list[Part]) -> Nominal | None:
    return next((part.nominal for part in parts if part.role is Role.SUBJECT), None)


def _is_proclitic(parse: Parse, group: Group, front: Front) -> bool:
    """Whether pronouns preceded the verb of a main clause with nothing to draw them there."""
    if parse.head(group.top) != ROOT or not group.is_finite or set(front.preverbal) - {HERE}:
        return False
    return any(one < group.start for one in clitics_of(parse, group.start))
