"""Make a statement of the adverb's clause, out of the phrases that the tree gives it."""

from collections.abc import Sequence
from dataclasses import replace

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.clause import Clause, Part, Role
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.groups import Group, verb_group
from lexmente.workflows.entries.paraphrase.locating import own_clause
from lexmente.workflows.entries.paraphrase.nominals import THAT, Nominal, nominal
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, Parse
from lexmente.workflows.entries.paraphrase.phrases import Phrases
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.relatives import (
    is_complementiser,
    referent,
    relative_in,
)
from lexmente.workflows.entries.paraphrase.strays import (
    adopt_complements,
    adopt_pronoun,
    adopt_subject,
    before_verbs,
    check_lead,
)
from lexmente.workflows.entries.paraphrase.subjects import (
    agrees,
    own_subject,
    predicate_gender,
    understood_subject,
)
from lexmente.workflows.entries.paraphrase.trimming import (
    Brevity,
    ends_well,
    is_cut_short,
    is_set_off,
    is_sound,
)
from lexmente.workflows.entries.paraphrase.valency import completed, takes_object
from lexmente.workflows.entries.paraphrase.verbs import (
    CLITICS,
    THIRD_PLURAL,
    can_be,
    clitics_of,
    is_third,
)
from lexmente.workflows.entries.paraphrase.writing import (
    HERE,
    LATER,
    contracted,
    filled,
    joined,
    written,
)

_SHORT_ENOUGH = 14  # words
_LONGEST_GAP = 3  # words
_CORE = ("nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp")


def build_clause(parse: Parse, position: Position) -> Clause:
    """The adverb's clause, shortened until it is easy to judge or can lose no more."""
    group = verb_group(parse, own_clause(parse, position), position)
    if parse.is_clause(group.top):
        adopt_pronoun(parse, group)
        adopt_complements(parse, group, position)
        adopt_subject(parse, group, position)
    built = None
    for brevity in Brevity:
        try:
            built = _Builder(parse, position, group, brevity).clause()
        except DeclinedError:
            if built is None and brevity == max(Brevity):
                raise
        if built and len(built.sentence().split()) <= _SHORT_ENOUGH:
            break
    assert built is not None
    return built


class _Builder:
    """Takes the clause's phrases from left to right, and puts each in its field or drops it."""

    def __init__(self, parse: Parse, position: Position, group: Group, brevity: Brevity) -> None:
        self._parse, self._position, self._group = parse, position, group
        self._phrases = Phrases(parse, position, group, brevity)
        self._opening = ""
        self._subject: Nominal | None = None
        self._preverbal: list[str] = []
        self._parts: list[Part] = []
        self._moved: list[Part] = []  # phrases from before the verb, which go last
        self._has_failed = self._is_complete = False
        self._end = max(group.used, default=group.start)  # the last word taken so far

    def clause(self) -> Clause:
        parse, group = self._parse, self._group
        tops = self._phrases.tops()
        subject = own_subject(parse, group, tops)
        for top in tops:
            if top == subject:
                self._add_subject(top)
            elif top == self._position.top:
                self._add_adverb(subject)
            elif top <= group.start and top != group.predicate:
                self._add_early(top, subject)
            else:
                try:
                    self._add_late(top)
                except DeclinedError:
                    self._has_failed = True
        self._check_against_run(subject)
        if subject is None and self._subject is None:
            is_relative = group.is_finite and parse.relation(group.top) == "acl"
            if (
                is_relative
                and not (self._moved or parse.preposition(group.top))
                and is_third(group.verb.person)
            ):
                raise DeclinedError(Reason.UNSURE)  # its pronoun was not found
            if group.is_finite and group.may_be_third:
                check_lead(parse, group, self._position)
            self._subject = understood_subject(parse, group)
        parts = [*self._parts, *self._moved]
        if not self._is_complete:
            parts = completed(parse, group, self._position, parts, self._end)
        if [part.text for part in parts[:2]] == [HERE, THAT.text]:
            parts[:2] = parts[1::-1]
        verb = group.verb
        late = (part.nominal for part in parts if part.role is Role.SUBJECT)
        if agreeing := self._subject or next(late, None):
            verb = verb.changed(person=self._person_with(agreeing))
        clause = Clause(
            self._opening,
            self._subject and replace(self._subject, person=verb.person),
            tuple(self._preverbal),
            verb,
            group.links,
            tuple(parts),
            is_detached=self._position.is_detached,
            is_passive=group.is_passive,
            is_proclitic=self._is_proclitic(),
        )
        if any(filled(part.text).partition(" ")[0] in WORDS["negative_words"] for part in parts):
            clause = clause if group.predicate is not None else clause.negated()  # sem ver nada
        if clause.adverb_count > 1:
            raise DeclinedError(Reason.UNSURE)
        return clause if clause.adverb_count else clause.after_verb()

    def _check_against_run(self, subject: int | None) -> None:
        """Take the words after the verb as they stand, if the phrases were not just their start."""
        parse, group = self._parse, self._group
        is_sure = not self._has_failed and (not self._parts or ends_well(parse, self._end))
        if parse.is_clause(group.top) and (subject is None or subject < group.start):
            start = max(group.used - {self._position.top}) + 1
            run = self._phrases.run_after(start)
            taken = joined(*(part.text for part in self._parts)).replace(f" {LATER}", "")
            whole = joined(*(part.text for part in run or ())).replace(f" {LATER}", "")
            is_start = f"{whole} ".startswith(f"{taken} ") and bool(self._said())
            is_moved = HERE in taken and self._position.top < start
            if run and not (is_sure and is_start) and not is_moved:
                self._parts, self._is_complete = run, True
                return
        if not is_sure and (self._has_failed or parse.is_clause(group.top)):
            raise DeclinedError(Reason.UNSURE)

    def _take(self, part: Part, places: Sequence[int]) -> None:
        self._parts.append(part)
        self._end = max(self._end, places[-1])

    def _person_with(self, subject: Nominal) -> int:
        """The person that the verb takes with a subject."""
        group = self._group
        if not group.is_finite:
            is_several = subject.may_vary and " e " in subject.text
            return THIRD_PLURAL if is_several and is_third(subject.person) else subject.person
        if can_be(group.verb, subject.person):
            return subject.person
        is_copula = group.verb.lemma == "ser" and not group.is_passive  # o problema são os preços
        if agrees(group, subject) or (is_copula and group.verb.person == THIRD_PLURAL):
            return group.verb.person
        if HERE in subject.text and group.agreeing is None:
            return subject.person  # it took the place of the phrase that the verb agreed with
        raise DeclinedError(Reason.UNSURE)

    def _add_subject(self, top: int) -> None:
        parse, group = self._parse, self._group
        if relative_in(parse, group, top) is not None:
            self._subject = referent(
                parse, group, top, group.verb.person if group.is_finite else None
            )
            return
        text, places = self._phrases.subject(top)
        subject = nominal(parse, top, text)
        if not is_third(subject.person) or parse.form(top).startswith("você"):
            subject = replace(subject, gender=predicate_gender(parse, group) or "Masc")
        is_named = parse.upos(top) in ("PROPN", "PRON")
        is_speaker = group.main.lemma in WORDS["reporting"] and subject.can_act
        is_inverted = top < group.heads[-1] or is_named or is_speaker or not group.is_finite
        stays = HERE in text or parse.form(top) in WORDS["negative_words"] or not is_inverted
        if top < group.start or not stays:
            self._subject = subject
            self._end = max(self._end, places[-1])
        else:
            can_open = is_named or parse.upos(places[0]) in ("DET", "NUM")
            bare = replace(subject, text=filled(text))
            self._take(Part(text, Role.SUBJECT, bare if can_open else None), places)

    def _add_adverb(self, subject: int | None) -> None:
        adverb, group = self._position.top, self._group
        if any(HERE in part.text for part in (*self._parts, self._subject or THAT)):
            return
        if adverb > group.start:
            self._take(Part(HERE), self._position.with_pauses)
        elif not group.is_finite and not self._position.is_detached:
            self._parts.insert(0, Part(HERE))
        elif (subject is not None and subject < adverb) or self._preverbal:
            self._preverbal.append(HERE)
        else:
            self._opening = HERE

    def _add_early(self, top: int, subject: int | None) -> None:
        """Keep what the clause needs of a phrase before the verb. An adjunct there is dropped."""
        parse, group = self._parse, self._group
        form, relation = parse.form(top), parse.relation(top)
        precedes_subject = subject is not None and top < subject < group.start
        if relative_in(parse, group, top) is not None:
            self._add_relative(top)
        elif self._phrases.holds_adverb(top):
            self._moved.append(self._phrases.part(top)[0])
        elif parse.form(top + (form == "não") - 1) == "não" and parse.form(
            top + (form == "não")
        ) in ("só", "apenas"):
            return  # não só saiu, como também correu
        elif form in WORDS["negations"] or (form, relation) == ("sem", "mark"):
            is_aside = is_set_off(parse, top) and form == "não" and parse.is_pause(top - 1)
            if not is_aside and not (precedes_subject and form in ("nem", "não")):
                self._preverbal += [
                    parse.form(one) for one in parse.dependents(top, "advmod") if one == top - 1
                ]
                self._preverbal.append("não" if form in ("nem", "sem") else form)
        elif (parse.form(top - 1), form) == ("nem", "sempre"):
            self._preverbal = ["nem sempre"]
        elif form in WORDS["preverbal"]:
            is_alone = (
                len(parse.phrase(top)) == 1 and before_verbs(parse, group, self._position) < top
            )
            if is_alone and not precedes_subject and not is_set_off(parse, top):
                self._preverbal.append(form)
        elif relation == "csubj" and not parse.has_tense(top):
            self._subject = Nominal(self._phrases.part(top)[0].text)
        elif relation == "csubj":
            if parse.form(parse.phrase(top)[0]) not in ("quem", "o"):
                raise DeclinedError(Reason.UNSURE)
            text = self._phrases.part(top)[0].text
            self._subject = Nominal(text, can_act=text.startswith("quem"))
        elif relation in ("obj", "iobj") or top in parse.dependents(group.top, "obl:cleft"):
            is_word = is_complementiser(parse, group, top) or form in (*CLITICS, "como")
            if not is_word and not is_set_off(parse, top):
                self._moved.append(self._phrases.part(top)[0])

    def _add_relative(self, top: int) -> None:
        parse, group = self._parse, self._group
        preposition = parse.preposition(top) or "em" * (parse.form(top) == "onde")
        if not preposition and parse.upos(top - 1) == "ADP":
            preposition = parse.form(top - 1)
        try:
            noun = referent(parse, group, top)
        except DeclinedError:
            if preposition == "em" or self._has_object():  # the clause can do without it
                return
            raise
        if preposition:
            self._moved.append(Part(contracted(preposition, noun.text), Role.OBLIQUE))
        elif not self._has_object() and group.agreeing is None and takes_object(group.main.lemma):
            if parse.upos(top) == "SCONJ" and group.main.lemma in WORDS["involuntary"]:
                return
            self._moved.insert(0, Part(noun.text, Role.OBJECT, noun))

    def _has_object(self) -> bool:
        """Whether a noun phrase or a clause after the verb is its object."""
        parse, last = self._parse, self._group.heads[-1]
        later = [one for one in parse.dependents(last, "obj", "ccomp") if one > last]
        return any(
            parse.preposition(one) in ("", "que") and one not in self._group.used for one in later
        )

    def _add_late(self, top: int) -> None:
        """Keep a phrase after the verb if it runs on from what was kept, or holds the adverb."""
        parse, phrases = self._parse, self._phrases
        if top == self._group.predicate or phrases.holds_adverb(top):
            self._take(
                *(phrases.predicate() if top == self._group.predicate else phrases.part(top))
            )
            return
        relation = parse.relation(top)
        is_focus = phrases.is_focus(top)
        is_relative = relation == "acl" and parse.has_tense(top)
        if (
            relation in ("cc", "mark", "conj", "case")
            or is_relative
            or not (is_focus or phrases.stays(top))
        ):
            return
        places = phrases.kept(top)
        gap = range(self._end + 1, places[0])
        if relation in _CORE:
            is_parted = any(
                parse.upos(one) == "CCONJ" and not parse.is_dropped(one) for one in gap[-3:]
            )
            has_object = any(part.role is Role.OBJECT for part in self._parts)
            is_bare = parse.upos(top) in NOMINAL and not parse.dependents(top, "case", "cop")
            is_second = has_object and (
                phrases.is_unwieldy(top) or (relation != "xcomp" and is_bare)
            )
            is_aside = (
                parse.is_pause(places[0] - 1) and places[0] - 1 > self._end and bool(self._said())
            )
            if relation == "csubj" and phrases.is_unwieldy(top) and self._subject is None:
                self._subject = THAT
            elif not (is_parted or is_second or is_aside):
                self._fill(gap)
                self._take(*phrases.part(top))
        elif (
            phrases.runs_on(gap) and is_sound(parse, places) and not is_cut_short(parse, places[-1])
        ):
            is_extra = phrases.is_bare and len(self._said()) > 1 and self._position.top < top
            is_small = not parse.is_clause(self._group.top)  # whose later phrases may be the noun's
            if is_small and (len(self._said()) > 1 or phrases.is_of_the_noun(top)):
                return
            if is_focus or not is_extra:
                self._take(*phrases.part(top))

    def _fill(self, gap: range) -> None:
        """Keep the few words between a verb and its complement, whatever they were taken for."""
        parse = self._parse
        is_plain = not any(parse.is_mark(one) or parse.is_dropped(one) for one in gap)
        if is_plain and 1 < len(gap) <= _LONGEST_GAP and parse.upos(gap[0]) == "ADP":
            self._take(Part(written(parse, gap), Role.OBLIQUE), gap)

    def _said(self) -> list[Part]:
        return [part for part in (*self._parts, *self._moved) if part.text != HERE]

    def _is_proclitic(self) -> bool:
        """Whether pronouns preceded the verb of a main clause with nothing to draw them there."""
        parse, group = self._parse, self._group
        is_main = parse.head(group.top) == ROOT and group.is_finite
        is_drawn = set(self._preverbal) - {HERE}
        return (
            is_main
            and not is_drawn
            and any(one < group.start for one in clitics_of(parse, group.start))
        )
