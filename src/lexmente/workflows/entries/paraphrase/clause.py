"""A clause that stands alone, and the shapes that the tests give it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from lexmente.portuguese.morphology.clitics import REFLEXIVES
from lexmente.workflows.entries.paraphrase.grammar import NEGATIVES, WORDS
from lexmente.workflows.entries.paraphrase.nominals import Nominal
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.verbs import (
    PAST,
    THIRD_PLURAL,
    THIRD_SINGULAR,
    Link,
    Verb,
)
from lexmente.workflows.entries.paraphrase.writing import HERE, LATER, filled, joined

_NEGATIVE = re.compile(rf"^(?:{'|'.join(NEGATIVES)})\b")
_GOVERNED = re.compile(rf"\b(?:a|com|de|em|entre|para|por|[dn]?[oa]s?|uma?) {HERE}")
_BEFORE_COMPLEMENT = re.compile(rf"{LATER} (?:aos?|às?|a|com|d[aeo]s?|que) ")
_PAST_WISH = re.compile(r"\bque .*\w\w[aáeêiío]ss(?:e|em|emos)\b")  # pediu que saísse
_RANGE = re.compile(r"de (?:um )?\w+ (?:em|a|para o|para a|à) \w+$")  # de feira em feira
_NEED_NEGATION = WORDS["negative_words"] | {"nem", "qualquer", "mais", "sequer", "senão"}
_OF = re.compile(r"d(?:e|[oa]s?) ")


class Role(Enum):
    """What a phrase after the verb is."""

    SUBJECT = auto()
    OBJECT = auto()
    AGENT = auto()
    OBLIQUE = auto()  # any other prepositional phrase, or an adverbial clause
    DATE = auto()
    CLAUSE = auto()  # that completes the verb
    QUALITY = auto()  # an adjective or a participle
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Part:
    """A phrase after the verb. `nominal` is its noun phrase, if that could open a clause.

    `adjunct` is the end of its text that may be the verb's, and so stays out of a cleft.
    """

    text: str
    role: Role = Role.OTHER
    nominal: Nominal | None = None
    adjunct: str = ""


@dataclass(frozen=True, slots=True)
class Clause:
    """A statement, in the order of its fields. One of its texts has `HERE` for the adverb.

    `subject` is None if the verb has none, or if it follows as one of the `parts`. `is_proclitic`
    says that the writer put pronouns before the verb when nothing drew them there.
    """

    opening: str
    subject: Nominal | None
    preverbal: tuple[str, ...]
    verb: Verb
    links: tuple[Link, ...]
    parts: tuple[Part, ...]
    is_detached: bool = False
    is_passive: bool = False
    is_proclitic: bool = False
    is_order: bool = False
    has_sentence_adverb: bool = False

    def sentence(self, adverb: str = "", *, is_subordinate: bool = False) -> str:
        """The statement with an adverb in the place of its own, or with none."""
        here = f", {adverb}," if self.is_detached and adverb else adverb
        precedes = HERE in joined(self.opening, *self.preverbal, self._subject[:1])
        is_near = self.is_proclitic or not (self.opening and self._subject)
        draws = precedes and adverb and is_near and not self.is_detached
        verb = self.verb.written(is_proclitic=is_subordinate or bool(draws) or self._draws_pronouns)
        return filled(self._around(verb), here)

    def with_phrase(self, phrase: str) -> str:
        """The statement with a prepositional phrase for its adverb, where such a phrase can go."""
        if self.is_detached or self.opening or self._subject.startswith(HERE):
            return replace(self, is_detached=True).sentence(phrase)
        verb = self.verb.written(is_proclitic=self._draws_pronouns)
        if _BEFORE_COMPLEMENT.search(self._after_verb):  # ameaçada de extinção de modo crítico
            return filled(joined(self._around(verb), phrase))
        if LATER in self._around(verb):
            return filled(self._around(verb), later=phrase)
        if _GOVERNED.search(self._subject):
            return replace(self.without_adverb(), opening=HERE).with_phrase(phrase)
        if _GOVERNED.search(self._after_verb):  # de aproximadamente dois metros
            parts = [
                replace(part, text=joined(HERE * (HERE in part.text), filled(part.text)))
                for part in self.parts
            ]
            if parts != list(self.parts):
                return replace(self, parts=tuple(parts)).sentence(phrase)
        is_early = HERE in joined(*self.preverbal, *(link.lead for link in self.links))
        return (self.without_adverb().after_verb() if is_early else self).sentence(phrase)

    def subjunctive(self) -> str:
        """The clause after é provável que. Eu is spoken, as the verb no longer shows it."""
        clause = self.subject_first() if self.subject and self.subject.text == "eu" else self
        return filled(clause._around(self.verb.subjunctive()))

    @property
    def adverb_count(self) -> int:
        return self._around("").count(HERE)

    def without_adverb(self) -> "Clause":
        return replace(
            self,
            opening="",
            subject=self.subject and replace(self.subject, text=filled(self.subject.text)),
            preverbal=tuple(word for word in self.preverbal if word != HERE),
            links=tuple(replace(link, lead=filled(link.lead)) for link in self.links),
            parts=tuple(
                replace(part, text=filled(part.text)) for part in self.parts if part.text != HERE
            ),
            is_detached=False,
        )

    def after_verb(self) -> "Clause":
        """The clause with its adverb straight after the verb, and no pause."""
        if self.links and self.links[-1].lead == HERE:
            return replace(self, is_detached=False)
        bare = self.without_adverb()
        return replace(bare, parts=(Part(HERE), *bare.parts))

    def integrated(self) -> "Clause":
        """The clause with its adverb inside the predicate, and no pause."""
        is_inside = HERE in joined(self._subject, self._after_verb)
        return self if is_inside and not self.is_detached else self.after_verb()

    def before_verb(self) -> "Clause":
        """The clause with its adverb between the subject and the verb, and between commas."""
        bare = self.without_adverb().subject_first()
        return replace(bare, preverbal=(HERE, *bare.preverbal), is_detached=True)

    def subject_first(self) -> "Clause":
        """The clause with its subject spoken, and before the verb."""
        if self.subject:
            return replace(self, subject=replace(self.subject, is_spoken=True))
        for part in self.parts:
            if part.role is Role.SUBJECT and part.nominal:
                return replace(self, subject=part.nominal, parts=self._parts_but(part))
        raise DeclinedError(Reason.NO_SUBJECT)

    @property
    def is_negative(self) -> bool:
        words = {*joined(*self.preverbal).split(), *self._subject.lower().split()[:2]}
        return not words.isdisjoint(WORDS["negations"] | WORDS["negative_words"])

    def negated(self) -> "Clause":
        if self.is_negative:
            return self
        kept = [word for word in self.preverbal if word not in WORDS["affirmative"]]
        parts = [
            replace(part, text=_NEGATIVE.sub(lambda word: NEGATIVES[word[0]], part.text))
            for part in self.parts
        ]
        return replace(self, preverbal=(*kept, "não"), parts=tuple(parts))

    def affirmed(self) -> "Clause | None":
        """The clause without its não, if that negates the adverb: não falou claramente."""
        rest = self._after_verb
        needs_negation = _NEED_NEGATION & set(rest.split())
        if (
            self.preverbal[-1:] != ("não",)
            or HERE in self.preverbal
            or self.is_detached
            or HERE not in rest
            or needs_negation
        ):
            return None
        return replace(self, preverbal=())

    def asked(self) -> "Clause":
        """The clause after como or quando: no também or já, nor a não outside the question."""
        bare = self.without_adverb()
        kept = tuple(word for word in bare.preverbal if word not in ("também", "já"))
        if self.is_negative and "já" in bare.preverbal:  # já não says more than não
            return bare
        words = set(bare._after_verb.split())
        if self.has_sentence_adverb and kept == ("não",) and words.isdisjoint(_NEED_NEGATION):
            kept = ()
        return replace(bare, preverbal=kept)

    def copula(self, person: int = THIRD_SINGULAR) -> str:
        """Ser in the clause's time, for a cleft sentence."""
        tense = self.verb.tense.replace("pluperfect", "preterite")
        return Verb("ser", tense if tense in PAST else "present", person).form

    def focus(self) -> tuple[Part, "Clause"]:
        """The phrase that the adverb opens or is in, with the adverb, and the clause without it."""
        bare = self.without_adverb()
        if self.subject and self.subject.is_spoken and (self.opening or HERE in self.subject.text):
            text = joined(self.opening, self.subject.text)
            return Part(text, Role.SUBJECT, self.subject), replace(bare, subject=None)
        holders = [number for number, part in enumerate(self.parts) if HERE in part.text]
        later = [part for part in self.parts[holders[0] if holders else 0 :] if part.text != HERE]
        later = later or [part for part in self.parts if part.text != HERE][-1:]
        later = [part for part in later if part.text.split()[0] not in WORDS["negative_words"]]
        if not later or later[0].role in (Role.CLAUSE, Role.QUALITY, Role.OTHER):
            raise DeclinedError(Reason.NO_PHRASE)
        part, *others = later
        is_oblique = part.role is not Role.OBJECT  # then later phrases may belong with it
        loose = [
            one
            for one in others
            if one.role is Role.OBLIQUE and (is_oblique or _OF.match(one.text))
        ]
        left = Part(part.adjunct)
        kept = tuple(left if one is part else one for one in self.parts if one not in loose)
        kept = tuple(one for one in kept if one.text)
        part = replace(part, text=part.text.removesuffix(part.adjunct).rstrip())
        if loose and _RANGE.match(whole := joined(part.text, loose[0].text)):
            part = replace(part, text=whole)
        rest = replace(self, parts=kept).without_adverb()
        if rest.subject and not rest.parts and self.verb.lemma in ("ser", "estar"):
            rest = rest.subject_first()
        return (part if HERE in part.text else replace(part, text=joined(HERE, part.text))), rest

    def active(self) -> "Clause":
        """The clause with the one who acts as its spoken subject."""
        clause = self.without_adverb()
        if not self.is_passive:
            return clause.subject_first()
        agent = next((part for part in clause.parts if part.role is Role.AGENT), None)
        if agent is None or agent.nominal is None:
            raise DeclinedError(Reason.NO_AGENT)
        clause = clause.subject_first()
        assert clause.subject is not None
        if len(clause.subject.text.split()) == 1 and clause.subject.text.islower():
            raise DeclinedError(Reason.NO_AGENT)  # a pronoun would have to become a clitic
        *links, main = (Link("", clause.verb.changed(person=agent.nominal.person)), *clause.links)
        being = links.pop()
        links.append(Link(being.lead, Verb(main.verb.lemma, being.verb.tense, being.verb.person)))
        parts = (Part(clause.subject.text, Role.OBJECT), *clause._parts_but(agent))
        return Clause("", agent.nominal, clause.preverbal, links[0].verb, tuple(links[1:]), parts)

    def being(self, *, is_negated: bool = False) -> str:
        """Ser in the place of the main verb, after any auxiliaries: foi, deve ser, tinha sido."""
        verbs = [Link("", self.verb), *self.links]
        main = verbs.pop()
        tense = main.verb.tense.replace("pluperfect", "preterite")
        verbs.append(Link(main.lead, Verb("ser", tense, main.verb.person)))
        negation = "não" if is_negated else self._negation * bool(self.links)
        return joined(negation, *(joined(link.lead, link.verb.form) for link in verbs))

    def infinitive(self, *, is_proclitic: bool) -> str:
        """The predicate with its main verb alone, in the infinitive: não se demitir."""
        verb = self._main_verb().changed("personal infinitive", self.verb.person)
        negation = self._negation * (not self.links)
        written = verb.written(is_proclitic=is_proclitic or bool(negation))
        return joined(negation, written, *(part.text for part in self.parts))

    def order(self) -> "Clause":
        """The clause as an order to its subject, addressed as você or vocês."""
        main, subject = self._main_verb(), self.subject
        parts = tuple(
            part for part in self.parts if part.role is not Role.DATE or HERE in part.text
        )
        is_doable = not self.is_passive and main.lemma not in WORDS["involuntary"]
        is_doable &= not (main.lemma in ("ficar", "continuar", "sair") and self._has_quality)
        is_doable |= self.is_order
        if not (subject and subject.can_act and is_doable) or _PAST_WISH.search(self._after_verb):
            raise DeclinedError(Reason.NO_ORDER)
        own = REFLEXIVES[subject.person]
        person = THIRD_PLURAL if subject.is_plural else THIRD_SINGULAR
        pronouns = ["se" if pronoun == own else pronoun for pronoun in main.pronouns]
        verb = Verb(main.lemma, "present subjunctive", person, tuple(pronouns))
        order = Clause(
            self.opening * self.is_detached,
            None,
            ("não",) * self.is_negative,
            verb,
            (),
            parts,
            self.is_detached,
        )
        if HERE in joined(order.opening, order._after_verb):
            return order
        return replace(order, opening=HERE) if self.is_detached else order.after_verb()

    def _main_verb(self) -> Verb:
        """The last verb, with the pronouns of the whole group."""
        verbs = [self.verb, *(link.verb for link in self.links)]
        return verbs[-1].with_pronouns([pronoun for verb in verbs for pronoun in verb.pronouns])

    def _parts_but(self, left_out: Part) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part is not left_out)

    @property
    def _has_quality(self) -> bool:
        return any(part.role is Role.QUALITY for part in self.parts)

    @property
    def _negation(self) -> str:
        return joined(*(word for word in self.preverbal if word.split()[0] in WORDS["negations"]))

    @property
    def _subject(self) -> str:
        return self.subject.text if self.subject and self.subject.is_spoken else ""

    @property
    def _after_verb(self) -> str:
        phrases: Sequence[Link | Part] = (*self.links, *self.parts)
        return joined(*(phrase.text for phrase in phrases))

    @property
    def _draws_pronouns(self) -> bool:
        first = filled(self._subject).lower().partition(" ")[0]
        return bool(
            set(self.preverbal) - {HERE}
            or first in WORDS["quantifiers"] | WORDS["negative_words"]
            or (self.is_proclitic and self._subject)
        )

    def _around(self, verb: str) -> str:
        return joined(self.opening, self._subject, *self.preverbal, verb, self._after_verb)
