"""Make a statement of the adverb's clause, out of the phrases that the tree gives it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.clause import Clause, Part, Role
from lexmente.workflows.entries.paraphrase.grammar import WORDS, habit
from lexmente.workflows.entries.paraphrase.groups import Group, verb_group
from lexmente.workflows.entries.paraphrase.locating import own_clause
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.subjects import (
    SOMEONE,
    THAT,
    Nominal,
    antecedent,
    borrowed,
    controller,
    nominal,
    possessed,
    pronoun,
    shared_subject,
)
from lexmente.workflows.entries.paraphrase.trimming import (
    Brevity,
    Trimmer,
    is_noun_phrase,
    is_set_off,
    is_sound,
)
from lexmente.workflows.entries.paraphrase.verbs import THIRD_SINGULAR, can_be, clitics_of
from lexmente.workflows.entries.paraphrase.writing import (
    HERE,
    LATER,
    contracted,
    filled,
    joined,
    written,
)

_SHORT_ENOUGH = 16  # words
_MOSTLY_TRANSITIVE = 0.4  # of a verb's uses
_CORE = ("nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp")
_OF_THE_CLAUSE = ("nsubj", "csubj", "cop", "aux", "mark", "cc", "expl", "advcl", "parataxis")


def build_clause(parse: Parse, position: Position) -> Clause:
    """The adverb's clause, shortened until it is easy to judge or can lose no more."""
    group = verb_group(parse, own_clause(parse, position), position)
    for brevity in Brevity:
        clause = _Builder(parse, position, group, brevity).clause()
        if len(clause.sentence().split()) <= _SHORT_ENOUGH:
            break
    return clause


class _Builder:
    def __init__(self, parse: Parse, position: Position, group: Group, brevity: Brevity) -> None:
        self._parse, self._position, self._group = parse, position, group
        adverb = position.top
        self._path = {adverb, *parse.ancestors(adverb)}
        self._trimmer = Trimmer(parse, brevity, self._path)
        self._verb_at = group.places[0] if group.places else group.top
        self._stand_ins = {adverb: HERE}
        modified = parse.head(adverb)
        is_graded = parse.is_quality(modified) or parse.upos(modified) == "ADV"
        if is_graded and adverb < modified and not position.is_detached:
            self._stand_ins[modified] = "{} " + LATER
        self._opening = ""
        self._subject: Nominal | None = None
        self._preverbal: list[str] = []
        self._parts: list[Part] = []
        self._moved: list[Part] = []  # phrases from before the verb, which go last

    def clause(self) -> Clause:
        parse, group = self._parse, self._group
        tops = self._phrase_tops()
        subject = self._subject_top(tops)
        for top in tops:
            if top == subject:
                self._add_subject(top)
            elif top == self._position.top:
                self._add_adverb(subject)
            elif top == group.predicate:
                self._add_predicate(top, tops)
            elif top < self._verb_at:
                self._add_early(top)
            else:
                self._add_late(top)
        if subject is None:
            self._subject = self._understood_subject()
        parts = self._completed([*self._parts, *self._moved])
        verb = group.verb
        if agreeing := self._subject or next(
            (p.nominal for p in parts if p.role is Role.SUBJECT), None
        ):
            verb = verb.changed(person=self._agreed(agreeing))
        if self._subject:
            self._subject = replace(self._subject, person=verb.person)
        if self._is_negated_from_outside(parts):
            self._preverbal.append("não")
        clause = Clause(
            self._opening, self._subject, tuple(self._preverbal), verb, group.links, tuple(parts),
            self._position.is_detached, group.is_passive, self._is_proclitic(subject),
        )  # fmt: skip
        placed = clause.sentence("\0").count("\0")
        if placed > 1:
            raise DeclinedError(Reason.UNSURE)
        return clause if placed else clause.after_verb()

    def _phrase_tops(self) -> list[int]:
        """The word at the top of each phrase of the clause, from left to right."""
        parse, group = self._parse, self._group
        stretch = parse.stretch(self._position.top)
        if self._verb_at not in stretch:
            raise DeclinedError(Reason.NO_CLAUSE)
        tops = [one for head in group.heads for one in parse.dependents(head)]
        if group.predicate is not None:
            tops = [one for one in tops if not self._is_in_predicate(one)]
        tops = [
            one
            for one in tops
            if one not in group.used and one not in group.heads and one in stretch
        ]
        return sorted(tops + [group.predicate] * (group.predicate is not None))  # type: ignore[list-item]

    def _is_in_predicate(self, place: int) -> bool:
        parse, group, predicate = self._parse, self._group, self._group.predicate
        assert predicate is not None
        if parse.head(place) != predicate or parse.relation(place) in _OF_THE_CLAUSE:
            return False
        if parse.relation(place) in ("obl", "ccomp") or (
            place == self._position.top and self._is_loose(predicate)
        ):
            return False
        copula = group.places[-1] if group.places else -1
        return (place > copula) == (predicate > copula)

    def _is_loose(self, predicate: int) -> bool:
        """Whether the adverb stands outside the words of the predicate."""
        adverb = self._position.top
        return self._position.is_detached and adverb < predicate or adverb > predicate

    def _subject_top(self, tops: Sequence[int]) -> int | None:
        """The phrase that is the subject: the parser's, if the verb agrees with it."""
        parse, group = self._parse, self._group
        subjects = [
            one for one in tops if parse.relation(one) == "nsubj" and one != group.predicate
        ]
        subjects = [
            one
            for one in subjects
            if not parse.preposition(one) or group.verb.tense and not group.is_finite
        ]
        relatives = [
            one
            for one in tops
            if self._relative_in(one) == one
            and not parse.preposition(one)
            and parse.form(one) != "onde"
            and one < self._verb_at
        ]
        early = [one for one in subjects if one < self._verb_at and one not in relatives]
        if early:
            if len(early) > 1 and group.is_finite:
                early = [one for one in early if self._agrees(nominal(parse, one, ""))] or early
            return early[-1]
        if relatives and relatives[0] in subjects and group.verb.person % 3 == THIRD_SINGULAR:
            return relatives[0]
        late = [one for one in subjects if one not in relatives]
        has_object = any(parse.relation(one) == "obj" and one not in relatives for one in tops)
        is_subject = has_object or group.predicate is not None or group.is_passive
        if not late and relatives and is_subject and group.verb.person % 3 == THIRD_SINGULAR:
            return relatives[0]
        return late[0] if late else None

    def _agrees(self, subject: Nominal) -> bool:
        verb = self._group.verb
        is_third = verb.person % 3 == THIRD_SINGULAR
        return can_be(verb, subject.person) or (subject.may_vary and (is_third or verb.person == 3))

    def _agreed(self, subject: Nominal) -> int:
        """The person that the verb takes with a subject."""
        group = self._group
        if not group.is_finite or can_be(group.verb, subject.person):
            return subject.person
        if (
            self._agrees(subject)
            or group.verb.lemma == "ser"
            and not group.is_passive
            and group.verb.person == 5
        ):
            return group.verb.person
        if HERE in subject.text and group.predicate is None and not group.is_passive:
            return subject.person  # it took the place of the phrase that the verb agreed with
        raise DeclinedError(Reason.UNSURE)

    def _relative_in(self, top: int) -> int | None:
        """The relative or interrogative pronoun that opens a phrase before the verb."""
        parse = self._parse
        if top > self._verb_at or parse.is_clause(top) or self._is_conjunction(top):
            return None
        words = [one for one in parse.phrase(top) if parse.upos(one) != "ADP"][:2]
        own = [one for one in words if one == top or (parse.head(one) == top and one < top)]
        return next((one for one in own if parse.form(one) in WORDS["relatives"]), None)

    def _is_conjunction(self, place: int) -> bool:
        parse = self._parse
        if parse.form(place) != "que":
            return False
        is_relative = (
            parse.relation(self._group.top) == "acl"
            and not parse.preposition(self._group.top) == "de"
        )
        if parse.relation(place) == "mark":
            return not is_relative or parse.upos(place) != "PRON"
        return parse.upos(place) == "SCONJ" and not is_relative

    def _referent(self, top: int, relative: int, person: int | None) -> Nominal:
        """What a phrase with a relative or interrogative pronoun stands for."""
        parse, clause = self._parse, self._group.top
        form = parse.form(relative)
        if form.startswith("cuj"):
            noun = written(
                parse, [one for one in self._kept(top) if one > relative], self._stand_ins
            )
            return nominal(parse, top, possessed(parse, noun, top, antecedent(parse, clause)))
        if relative != top:
            raise DeclinedError(Reason.UNSURE)
        if form == "que" and parse.form(relative - 1) == "o":
            return THAT
        while parse.relation(clause) == "conj":
            clause = parse.head(clause)
        if parse.relation(clause) != "acl" and form in ("quem", "que"):
            if form == "que" and parse.form(relative - 1) and parse.upos(relative - 1) != "ADP":
                raise DeclinedError(Reason.UNSURE)
            return SOMEONE if form == "quem" else THAT
        return antecedent(parse, clause, person)

    def _add_subject(self, top: int) -> None:
        parse, group = self._parse, self._group
        if (relative := self._relative_in(top)) is not None:
            self._subject = self._referent(
                top, relative, group.verb.person if group.is_finite else None
            )
            return
        places = self._kept(top)
        if parse.preposition(top):  # the de of apesar de o Rui sair
            places = [
                one
                for one in places
                if parse.head(one) != top or parse.relation(one) not in ("case", "mark")
            ]
        if parse.upos(top) not in (*NOMINAL, "ADJ", "DET") and not parse.dependents(top, "det"):
            raise DeclinedError(Reason.UNSURE)
        subject = nominal(parse, top, self._text(places, is_core=True))
        if subject.person % 3 != THIRD_SINGULAR or parse.form(top).startswith("você"):
            subject = replace(subject, gender=self._predicate_gender())
        is_named = (
            parse.upos(top) in ("PROPN", "PRON") and parse.form(top) not in WORDS["negative_words"]
        )
        is_speaker = group.main.lemma in WORDS["reporting"] and subject.can_act
        is_inside = (
            bool(group.places)
            and top < group.places[-1]
            or group.predicate is not None
            and top < group.predicate
        )
        if top < self._verb_at or (
            (is_named or is_speaker or is_inside or not group.is_finite)
            and HERE not in subject.text
        ):
            self._subject = subject
        else:
            can_open = (
                is_named or parse.upos(places[0]) in ("DET", "NUM") or parse.upos(top) == "PROPN"
            )
            self._parts.append(
                Part(
                    subject.text,
                    Role.SUBJECT,
                    replace(subject, text=filled(subject.text)) if can_open else None,
                )
            )

    def _add_adverb(self, subject: int | None) -> None:
        adverb = self._position.top
        if adverb > self._verb_at:
            self._parts.append(Part(HERE))
        elif not self._group.is_finite and not self._position.is_detached:
            self._parts.insert(0, Part(HERE))
        elif subject is not None and subject < adverb or self._preverbal:
            self._preverbal.append(HERE)
        else:
            self._opening = HERE

    def _add_predicate(self, top: int, tops: Sequence[int]) -> None:
        parse = self._parse
        own = [
            one
            for one in parse.dependents(top)
            if self._is_in_predicate(one) and one not in self._group.used
        ]
        stretch = parse.stretch(top)
        places = sorted(
            [
                top,
                *(
                    place
                    for one in own
                    if one in stretch and self._trimmer.stays(one)
                    for place in self._kept(one)
                ),
            ]
        )
        if parse.form(top) in WORDS["subordinators"]:
            if parse.relation(top) != "acl":
                raise DeclinedError(Reason.UNSURE)
        text = self._text(places, is_core=True)
        is_phrase = parse.upos(top) in NOMINAL and parse.preposition(top)
        is_noun = parse.upos(top) in NOMINAL and not is_phrase
        self._parts.append(
            Part(text, Role.OBLIQUE if is_phrase else Role.OBJECT if is_noun else Role.OTHER)
        )

    def _add_early(self, top: int) -> None:
        """Keep what the clause needs of a phrase before the verb. An adjunct there is dropped."""
        parse = self._parse
        form, relation = parse.form(top), parse.relation(top)
        if (relative := self._relative_in(top)) is not None:
            self._add_relative(top, relative)
        elif top in self._path:
            self._moved.append(self._part(top))
        elif (
            form in WORDS["preverbal"]
            and len(parse.phrase(top)) == 1
            and not is_set_off(parse, top)
        ):
            is_near = not any(
                parse.relation(one) == "nsubj" and top < one < self._verb_at for one in parse.places
            )
            if is_near or form in WORDS["negations"]:
                self._preverbal.append("não" if form == "nem" else form)
        elif form == "sem" and relation == "mark":
            self._preverbal.append("não")
        elif (
            relation in ("obj", "iobj", "xcomp")
            and not self._is_conjunction(top)
            and not is_set_off(parse, top)
            and form != "se"
        ):
            self._moved.append(self._part(top))
        elif relation == "csubj" and not parse.has_tense(top):
            self._subject = Nominal(self._text(self._kept(top), is_core=True))
        elif (
            top in parse.dependents(parse.head(top), "obl:cleft")
            and self._position.top < self._verb_at
        ):
            self._moved.append(self._part(top))

    def _add_relative(self, top: int, relative: int) -> None:
        parse = self._parse
        preposition = parse.preposition(top) or "em" * (parse.form(relative) == "onde")
        if not preposition and parse.upos(relative - 1) == "ADP":
            preposition = parse.form(relative - 1)
        try:
            referent = self._referent(top, relative, None)
        except DeclinedError:
            if preposition == "em":  # a place or a time, which the clause can do without
                return
            raise
        if preposition:
            self._moved.append(Part(contracted(preposition, referent.text), Role.OBLIQUE))
        elif not any(
            parse.dependents(head, "obj")[-1:] > [self._verb_at] for head in self._group.heads
        ):
            self._moved.insert(0, Part(referent.text, Role.OBJECT, referent))

    def _add_late(self, top: int) -> None:
        parse, position = self._parse, self._position
        if parse.relation(top) in ("cc", "mark", "conj") and top not in self._path:
            return
        is_next = parse.phrase(top)[0] == parse.after(position.places[-1])
        is_focus = (
            is_next
            and parse.relation(top) in ("obl", "advcl")
            and not parse.has_tense(top)
            and not is_set_off(parse, top)
        )
        if not is_focus and not self._trimmer.stays(top):
            return
        is_needed = parse.relation(top) in _CORE or top in self._path
        said = [part for part in self._parts if part.text != HERE]
        if (
            not is_needed
            and not is_focus
            and self._trimmer.brevity == Brevity.BARE
            and len(said) > 1
            and position.top < top
        ):
            return
        if is_needed or is_sound(parse, self._kept(top)):
            self._parts.append(self._part(top))

    def _part(self, top: int) -> Part:
        parse = self._parse
        places = self._kept(top)
        text = self._text(places, is_core=True)
        relation = parse.relation(top)
        if top in parse.dependents(parse.head(top), "obl:agent"):
            own = [one for one in places if parse.relation(one) != "case" or parse.head(one) != top]
            is_simple = not parse.dependents(top, "conj")
            agent = nominal(parse, top, filled(written(parse, own, self._stand_ins)))
            return Part(text, Role.AGENT, agent if is_simple else None)
        is_year = parse.upos(top) == "NUM" and parse.preposition(top) in (
            "em",
            "desde",
            "entre",
            "até",
        )
        if relation != "obj" and (
            is_year or parse.lemma(top) in WORDS["dates"] or parse.form(places[0]) == "há"
        ):
            return Part(text, Role.DATE)
        if parse.is_clause(top):
            return Part(text, Role.OBLIQUE if relation == "advcl" else Role.OTHER)
        if is_noun_phrase(parse, top):
            return Part(text, Role.OBJECT, nominal(parse, top, text) if relation == "obj" else None)
        is_oblique = parse.preposition(top) or parse.form(top) in WORDS["cleft_words"]
        return Part(text, Role.OBLIQUE if is_oblique else Role.OTHER)

    def _kept(self, top: int) -> list[int]:
        parse = self._parse
        links = [one for one in parse.dependents(top, "cc") if one < top]
        return [
            one
            for one in self._trimmer.kept(top)
            if one not in links and one not in self._group.used
        ]

    def _text(self, places: Sequence[int], *, is_core: bool) -> str:
        words = [one for one in places if one != self._position.top]
        if not words or not is_sound(self._parse, words):
            raise DeclinedError(Reason.UNSURE)
        return written(self._parse, places, self._stand_ins)

    def _understood_subject(self) -> Nominal | None:
        """The subject of a clause that has none of its own, or None if its verb is impersonal."""
        parse, group = self._parse, self._group
        if self._subject or any(parse.dependents(head, "csubj") for head in group.heads):
            return self._subject
        person = group.verb.person
        if not group.is_finite and person % 3 == THIRD_SINGULAR:
            return self._controller()
        if (shared := shared_subject(parse, group.top)) is not None and group.main.lemma != "haver":
            subject = borrowed(parse, shared)
            if self._agrees(subject):
                return subject
        if person % 3 != THIRD_SINGULAR:
            return pronoun(person, self._predicate_gender())
        verbs = (group.verb, *(link.verb for link in group.links))
        if (
            group.main.lemma in WORDS["impersonal"]
            or any("se" in verb.pronouns for verb in verbs)
            and habit(group.main.lemma, "reflexive") < 0.3
        ):
            return None
        if group.main.lemma == "tratar" or (
            group.main.lemma in ("ser", "parecer", "ficar")
            and any(parse.dependents(head, "ccomp") for head in group.heads)
        ):
            return None
        gender = self._predicate_gender()
        if (
            group.main.lemma == "ser"
            and person == THIRD_SINGULAR
            and (gender == "Masc" or parse.upos(group.heads[-1]) == "NOUN")
        ):
            return replace(THAT, is_spoken=False)
        return pronoun(person, gender)

    def _controller(self) -> Nominal | None:
        parse, group = self._parse, self._group
        last = group.heads[-1]
        is_small = not parse.is_clause(group.top)
        number = (
            parse.feat(last, "Number")
            if parse.is_quality(last) and (group.is_passive or group.predicate is not None)
            else ""
        )
        if (
            is_small
            and parse.relation(group.top) != "advcl"
            and not parse.is_clause(parse.head(group.top))
            or is_small
            and parse.upos(parse.head(group.top)) in NOMINAL
        ):
            subject: Nominal | None = antecedent(
                parse,
                group.top,
                5 if number == "Plur" else THIRD_SINGULAR,
                parse.feat(last, "Gender") if parse.form(last).rstrip("s")[-1:] in "oa" else "",
            )
        elif group.main.lemma in WORDS["impersonal"]:
            return None
        else:
            if is_small:
                parse.attach(group.top, parse.head(group.top), "advcl")
            subject = controller(parse, group.top)
        if subject is None and not number and group.predicate is None:
            return SOMEONE if group.verb.person == THIRD_SINGULAR else pronoun(group.verb.person)
        if subject is None or (number and subject.is_plural != (number == "Plur")):
            raise DeclinedError(Reason.UNSURE)
        gender = self._predicate_gender()
        if (
            number
            and subject.gender != gender
            and parse.form(last).rstrip("s").endswith(("o", "da"))
        ):
            if subject.is_spoken and subject.person % 3 == THIRD_SINGULAR:
                raise DeclinedError(Reason.UNSURE)
            return pronoun(subject.person, gender)
        return subject

    def _predicate_gender(self) -> str:
        """The gender that an adjective or a passive participle gives the subject."""
        last = self._group.heads[-1]
        agrees = self._parse.is_quality(last) and (
            self._group.is_passive or self._group.predicate is not None
        )
        return (self._parse.feat(last, "Gender") if agrees else "") or "Masc"

    def _completed(self, parts: list[Part]) -> list[Part]:
        """The phrases after the verb, with isso for reported words that were left out."""
        parse, group = self._parse, self._group
        lemma, last = group.main.lemma, group.heads[-1]
        has_pronoun = {"o", "a", "os", "as", "se"} & {*group.verb.pronouns, *group.main.pronouns}
        said = [part for part in parts if part.text != HERE and part.role is not Role.SUBJECT]
        if group.is_passive or group.predicate is not None or has_pronoun:
            return parts
        has_object = any(part.role is Role.OBJECT for part in said) or any(
            one > last and one in parse.stretch(last)
            for one in parse.dependents(last, "ccomp", "xcomp", "obj")
        )
        is_cut = (
            any(parse.form(one) == ":" for one in parse.places[last:])
            or parse.dependents(last, "ccomp", "parataxis")
            or parse.relation(group.top) in ("parataxis", "advcl")
        )
        if lemma in WORDS["reporting"] and not has_object and (is_cut or lemma == "dizer"):
            return [Part("isso", Role.OBJECT), *parts]
        is_whole = all(
            one in parse.stretch(last)
            and (one <= max(last, self._position.places[-1]) or parse.is_mark(one))
            for one in parse.places[:-1]
        )
        if (
            not said
            and not is_whole
            and not group.verb.pronouns
            and (
                habit(lemma, "object") > _MOSTLY_TRANSITIVE
                or lemma in ("ser", "estar", "poder", "dever")
            )
            and not any(part.role is Role.SUBJECT for part in parts)
        ):
            raise DeclinedError(Reason.UNSURE)
        return parts

    def _is_negated_from_outside(self, parts: Sequence[Part]) -> bool:
        """Whether a nada or a nenhum after the verb has lost the negation that it needs."""
        subject = self._subject.text.lower().split()[:1] if self._subject else []
        if not (WORDS["negations"] | WORDS["negative_words"]).isdisjoint(
            [*self._preverbal, *subject]
        ):
            return False
        return any(filled(part.text).partition(" ")[0] in WORDS["negative_words"] for part in parts)

    def _is_proclitic(self, subject: int | None) -> bool:
        """Whether pronouns preceded the verb of a main clause with nothing to draw them there."""
        parse, group = self._parse, self._group
        pronouns = clitics_of(parse, self._verb_at) if group.places else []
        is_main = parse.head(group.top) == ROOT and group.is_finite
        is_drawn = set(self._preverbal) - {HERE}
        return is_main and bool(pronouns) and pronouns[0] < self._verb_at and not is_drawn
