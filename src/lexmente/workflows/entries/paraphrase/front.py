"""What a statement keeps of the words before its verb."""

from lexmente.workflows.entries.paraphrase.clause import Part, Role
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.nominals import Nominal
from lexmente.workflows.entries.paraphrase.phrases import Phrases
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.relatives import is_complementiser, referent, relative_in
from lexmente.workflows.entries.paraphrase.subjects import before_verbs
from lexmente.workflows.entries.paraphrase.trimming import is_set_off
from lexmente.workflows.entries.paraphrase.valency import takes_object
from lexmente.workflows.entries.paraphrase.verbs import CLITICS
from lexmente.workflows.entries.paraphrase.writing import HERE, contracted


class Front:
    """Keeps the subject, the negation and the adverb. Conjunctions and adjuncts are dropped.

    `moved` holds what the clause needs but has after the verb, such as a relative's antecedent.
    """

    def __init__(self, phrases: Phrases, subject: int | None) -> None:
        self._phrases, self._parse, self._group = phrases, phrases.parse, phrases.group
        self._subject_at = subject
        self.opening = ""
        self.subject: Nominal | None = None
        self.preverbal: list[str] = []
        self.moved: list[Part] = []

    def add_subject(self, top: int) -> None:
        parse, group = self._parse, self._group
        if relative_in(parse, group, top) is None:
            self.subject, _ = self._phrases.subject(top)
        else:
            person = group.verb.person if group.is_finite else None
            self.subject = referent(parse, group, top, person)

    def add_adverb(self) -> None:
        if self.subject or self.preverbal:
            self.preverbal.append(HERE)
        else:
            self.opening = HERE

    def add(self, top: int) -> None:
        parse, group = self._parse, self._group
        form, relation = parse.form(top), parse.relation(top)
        if relative_in(parse, group, top) is not None:
            self._add_relative(top)
        elif self._phrases.holds_adverb(top):
            self.moved.append(self._phrases.part(top)[0])
        elif form in (("sem", "nem") if relation == "mark" else WORDS["preverbal"]):
            self._add_particle(top)
        elif relation == "csubj":
            self._add_clausal_subject(top)
        elif relation in ("obj", "iobj") or top in parse.dependents(group.top, "obl:cleft"):
            is_mistaken = is_complementiser(parse, group, top) or form in (*CLITICS, "como")
            if not is_mistaken and not is_set_off(parse, top):
                self.moved.append(self._phrases.part(top)[0])

    def _add_particle(self, top: int) -> None:
        """Keep a negation, or a short adverb such as já, if it belongs to the verb."""
        parse, form = self._parse, self._parse.form(top)
        pairs = {(parse.form(top - 1), form), (form, parse.form(top + 1))}
        if pairs & {("não", "só"), ("não", "apenas")}:  # these negate nothing
            return
        if ("nem", "sempre") in pairs:
            self.preverbal = ["nem sempre"]
        elif form in WORDS["negations"] or form == "sem":
            is_answer = form == "não" and parse.is_pause(top - 1) and is_set_off(parse, top)
            is_on_subject = top < (self._subject_at or 0) < self._group.start
            if not is_answer and not (is_on_subject and form in ("nem", "não")):
                if top - 1 in parse.dependents(top, "advmod"):  # ainda não
                    self.preverbal.append(parse.form(top - 1))
                self.preverbal.append("não" if form in ("nem", "sem") else form)
        elif top > before_verbs(parse, self._group, self._phrases.position):
            is_alone = not parse.dependents(top) and not is_set_off(parse, top)
            self.preverbal += [form] * is_alone

    def _add_clausal_subject(self, top: int) -> None:
        """Keep an infinitive or a free relative: quem espera alcança."""
        parse = self._parse
        opener = parse.form(parse.phrase(top)[0])
        if parse.has_tense(top) and opener not in ("quem", "o"):
            raise DeclinedError(Reason.UNSURE)
        self.subject = Nominal(self._phrases.part(top)[0].text, can_act=opener == "quem")

    def _add_relative(self, top: int) -> None:
        parse, group = self._parse, self._group
        preposition = parse.preposition(top) or "em" * (parse.form(top) == "onde")
        try:
            noun = referent(parse, group, top)
        except DeclinedError:
            if preposition in ("em", "por") or self._has_object():  # it can do without
                return
            raise
        lemma = group.main.lemma
        is_doubtful = parse.upos(top) == "SCONJ" and lemma in WORDS["involuntary"]
        needs_object = group.agreeing is None and takes_object(lemma) and not self._has_object()
        if preposition:
            self.moved.append(Part(contracted(preposition, noun.text), Role.OBLIQUE))
        elif needs_object and not is_doubtful:
            self.moved.append(Part(noun.text, Role.OBJECT, noun))

    def _has_object(self) -> bool:
        """Whether a noun phrase or a clause after the verb is its object."""
        parse, last = self._parse, self._group.heads[-1]
        later = {one for one in parse.dependents(last, "obj", "ccomp") if one > last}
        return any(parse.preposition(one) in ("", "que") for one in later - self._group.used)
