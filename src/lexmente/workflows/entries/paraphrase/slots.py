"""What the templates of `tests.tsv` can ask for."""

from functools import cached_property
from string import Formatter

from lexmente.portuguese.morphology import agree, analyse_nominal
from lexmente.workflows.entries.paraphrase.adverbial import Adverbial
from lexmente.workflows.entries.paraphrase.clause import Clause, Role
from lexmente.workflows.entries.paraphrase.grammar import AMOUNTS, INDICATIVE_ADJECTIVES, WORDS
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.verbs import THIRD_SINGULAR
from lexmente.workflows.entries.paraphrase.writing import capitalised, filled, joined


class Slots:
    """Each public property is a slot, and raises `DeclinedError` if it cannot be filled.

    `clause` is the adverb's clause, or the reason why there is none. `paraphrase` is the sense's.
    """

    def __init__(
        self, lemma: str, adverbial: Adverbial, clause: Clause | Reason, paraphrase: str | None
    ) -> None:
        self.lemma = lemma
        self._adverbial = adverbial
        self._built = clause
        self._paraphrase = paraphrase or ""

    def fill(self, template: str) -> str:
        """A test's sentence. A slot whose name has a capital opens with one."""
        names = [name for _, name, _, _ in Formatter().parse(template) if name]
        if any(name.endswith("adjective") for name in names):
            self._adjectives()  # what the word lacks is the first thing to say
        texts = {name: getattr(self, name.lower()) for name in names}
        return template.format_map(
            {name: text if name.islower() else capitalised(text) for name, text in texts.items()}
        )

    @property
    def _clause(self) -> Clause:
        if isinstance(self._built, Reason):
            raise DeclinedError(self._built)
        return self._built

    @cached_property
    def _bare(self) -> Clause:
        return self._clause.without_adverb()

    @cached_property
    def _affirmed(self) -> Clause:
        """The clause, without its negation if that goes with the adverb."""
        return self._clause.affirmed() or self._clause

    @property
    def _not(self) -> str:
        """The negation that goes with the adverb, whether it stood before it or before the verb."""
        return "não" * (self._adverbial.is_negated or self._affirmed is not self._clause)

    @property
    def _plain_adverb(self) -> str:
        return self._adverbial.affirmative

    def _adjectives(self) -> list[str]:
        adjectives = [member.adjective or "" for member in self._adverbial.members]
        if not all(adjectives):
            raise DeclinedError(Reason.NO_ADJECTIVE)
        return adjectives

    @cached_property
    def adverb(self) -> str:
        """The adverb with its own modifiers."""
        return joined("não" * self._adverbial.is_negated, self._plain_adverb)

    @property
    def answer(self) -> str:
        return joined(self._not, self._plain_adverb)

    @property
    def adjective(self) -> str:
        return self._adverbial.around(self._adjectives())

    @cached_property
    def sentence(self) -> str:
        return self._clause.sentence(self.adverb)

    @cached_property
    def clause(self) -> str:
        return self._bare.sentence()

    @cached_property
    def subordinate(self) -> str:
        """The clause after que, which draws pronouns before the verb."""
        return self._bare.sentence(is_subordinate=True)

    @cached_property
    def affirmed(self) -> str:
        """The subordinate clause, for a test that takes the negation away with the adverb."""
        return self._affirmed.without_adverb().sentence(is_subordinate=True)

    @cached_property
    def asked(self) -> str:
        """The same after a question word."""
        return self._affirmed.asked().sentence(is_subordinate=True)

    @property
    def question(self) -> str:
        return self._affirmed.without_adverb().sentence()

    @property
    def negated(self) -> str:
        return self._bare.negated().sentence()

    @property
    def it_is(self) -> str:
        return joined("não" * self._adverbial.is_negated, "é")

    @property
    def that_clause(self) -> str:
        asserts = self._adjectives()[-1] in INDICATIVE_ADJECTIVES and not self._adverbial.is_negated
        return self.subordinate if asserts else self._bare.subjunctive()

    @property
    def cleft(self) -> str:
        return joined(self._not, self._clause.copula(), self._plain_adverb)

    @property
    def cleft_phrase(self) -> str:
        if self._adverbial.complement:  # which is itself the phrase that follows
            return self.cleft
        part, _ = self._affirmed.focus()
        person = (
            part.nominal.person if part.nominal and part.role is not Role.AGENT else THIRD_SINGULAR
        )
        return joined(self._not, self._clause.copula(person), filled(part.text, self._plain_adverb))

    @property
    def remainder(self) -> str:
        if self._adverbial.complement:
            return self.affirmed
        return self._affirmed.focus()[1].sentence(is_subordinate=True)

    @property
    def with_manner(self) -> str:
        phrase = joined("não" * self._adverbial.is_negated, "de modo", self.adjective)
        return self._clause.with_phrase(phrase)

    @property
    def with_noun(self) -> str:
        preposition, _, noun = self._paraphrase.partition(" ")
        is_manner = noun.partition(" ")[0] in WORDS["no_related_noun"]
        has_noun = noun and noun.split()[-1] not in WORDS["no_nouns"]
        if preposition not in WORDS["noun_prepositions"] or is_manner or not has_noun:
            raise DeclinedError(Reason.NO_NOUN)
        clause, adverbial = self._clause, self._adverbial
        if len(adverbial.members) > 1 or adverbial.complement:
            raise DeclinedError(Reason.MODIFIED)
        if adverbial.degree:
            genders = [
                one.feats
                for one in analyse_nominal(noun)
                if one.upos == "NOUN" and "Sing" in one.feats
            ]
            is_graded = adverbial.degree in AMOUNTS
            if not (is_graded and preposition == "com" and genders and " " not in noun):
                raise DeclinedError(Reason.MODIFIED)
            noun = joined(AMOUNTS[adverbial.degree]["Fem" in genders[0]], noun)
        return clause.with_phrase(joined("não" * adverbial.is_negated, preposition, noun))

    @cached_property
    def _active(self) -> Clause:
        return self._affirmed.active()

    @property
    def subject_is(self) -> str:
        assert self._active.subject is not None
        return joined(self._active.subject.text, self._active.being(is_negated=bool(self._not)))

    @cached_property
    def subject_adjective(self) -> str:
        subject = self._active.subject
        assert subject is not None
        number = "Plur" if subject.is_plural else "Sing"
        forms = [agree(adjective, subject.gender, number) for adjective in self._adjectives()]
        return self._adverbial.around(forms)

    @property
    def action(self) -> str:
        """The predicate after ao, which leaves pronouns after the verb."""
        return self._active.infinitive(is_proclitic=False)

    @property
    def deed(self) -> str:
        """The predicate after em, which draws them before it."""
        return self._active.infinitive(is_proclitic=True)

    @property
    def imperative(self) -> str:
        return self._clause.order().sentence(self.adverb)

    @property
    def exclaimed(self) -> str:
        if self._clause.is_negative:
            raise DeclinedError(Reason.NEGATIVE)
        return self._clause.integrated().sentence(self.adverb, is_subordinate=True)

    @property
    def before_verb(self) -> str:
        return self._clause.before_verb().sentence(self.adverb)

    @property
    def after_verb(self) -> str:
        return self._clause.after_verb().sentence(self.adverb)
