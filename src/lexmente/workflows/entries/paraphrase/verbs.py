"""A clause's verbs and their clitic pronouns, in whatever form a test asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from lexmente.domain.words import parse_feats
from lexmente.portuguese.morphology import analyse_verb, clitics
from lexmente.portuguese.morphology.paradigms import simple_forms
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.writing import joined

THIRD_SINGULAR, FIRST_PLURAL, THIRD_PLURAL = 2, 3, 5
"""Persons count from 0, as in a grammar's table: eu, tu, ele, nós, vós, eles."""

PAST = ("preterite", "imperfect", "pluperfect")
UNTENSED = ("infinitive", "gerund", "participle")
_TENSES = {
    ("Ind", "Pres"): "present",
    ("Ind", "Imp"): "imperfect",
    ("Ind", "Past"): "preterite",
    ("Ind", "Pqp"): "pluperfect",
    ("Ind", "Fut"): "future",
    ("Cnd", ""): "conditional",
    ("Sub", "Pres"): "present subjunctive",
    ("Sub", "Imp"): "imperfect subjunctive",
    ("Sub", "Fut"): "future subjunctive",
    ("Imp", ""): "imperative",
    ("Inf", ""): "infinitive",
    ("Ger", ""): "gerund",
    ("Part", ""): "participle",
}
_PLAIN_CLITICS = {"lo": "o", "la": "a", "los": "os", "las": "as", "no": "o", "na": "a", "nas": "as"}
_FUSED_CLITICS = [stem + ending for stem in ("m", "t", "lh") for ending in clitics.ACCUSATIVES]
CLITICS = frozenset({*clitics.PRONOUNS, *_PLAIN_CLITICS, *_FUSED_CLITICS})


@dataclass(frozen=True, slots=True)
class Verb:
    """One verb form. `tense` is also `infinitive`, `gerund` or `participle`.

    `spelling` is the form as it was written, kept so long as nothing else changes.
    """

    lemma: str
    tense: str
    person: int = THIRD_SINGULAR
    pronouns: tuple[str, ...] = ()
    spelling: str = ""

    def changed(self, tense: str | None = None, person: int | None = None) -> "Verb":
        tense, person = tense or self.tense, self.person if person is None else person
        if (tense, person) == (self.tense, self.person):
            return self
        return Verb(self.lemma, tense, person, self.pronouns)

    @property
    def form(self) -> str:
        is_invariable = self.tense in UNTENSED
        form = self.spelling or _forms(self.lemma).get(
            (self.tense, 0 if is_invariable else self.person)
        )
        if not form:
            raise DeclinedError(Reason.UNKNOWN_VERB)
        return form

    def written(self, *, is_proclitic: bool) -> str:
        """The form with its pronouns: o fez, fê-lo or fá-lo-ei."""
        if is_proclitic or not self.pronouns:
            separator = "-" if self.pronouns[:1] in (("no",), ("vo",)) else " "  # no-lo, se lhe
            return joined(separator.join(self.pronouns), self.form)
        first, *others = self.pronouns
        if self.tense in ("future", "conditional"):
            stem, _, ending = clitics.insert(self.form, first).rpartition("-")
            return "-".join((stem, *others, ending))
        return "-".join((clitics.attach(self.form, first), *others))

    def subjunctive(self) -> str:
        """The form after é provável que. A simple past becomes tenha and a participle."""
        if self.tense in ("preterite", "pluperfect"):
            tense = "present subjunctive" if self.tense == "preterite" else "imperfect subjunctive"
            auxiliary = Verb("ter", tense, self.person, self.pronouns)
            return joined(auxiliary.written(is_proclitic=True), Verb(self.lemma, "participle").form)
        is_past = self.tense in ("imperfect", "conditional")
        changed = self.changed("imperfect subjunctive" if is_past else "present subjunctive")
        return changed.written(is_proclitic=True)

    def with_pronouns(self, pronouns: Sequence[str]) -> "Verb":
        return replace(self, pronouns=tuple(pronouns))


@dataclass(frozen=True, slots=True)
class Link:
    """A verb after the first, with the words that lead to it: the de sair of tem de sair."""

    lead: str
    verb: Verb
    is_proclitic: bool = False

    @property
    def text(self) -> str:
        return joined(self.lead, self.verb.written(is_proclitic=self.is_proclitic))


def read_verb(parse: Parse, place: int) -> Verb:
    """The reading of a verb form that is nearest to the tagger's, without its pronouns."""
    word = parse.word(place)
    token = parse.text[word.start : word.end].lower()
    has_pronoun = parse.word(place + 1).start == word.start
    readings = analyse_verb(token if has_pronoun else word.form.lower())
    is_coined = len(word.form) > 5 and word.form[-1] not in "es"  # or is spelt in an old way
    readings = [one for one in readings if one.known] or [
        one for one in readings if is_coined and one.lemma == parse.lemma(place)
    ]
    if not readings:
        raise DeclinedError(Reason.UNKNOWN_VERB)
    if _is_statement(parse, place):  # gere is then of gerir, and not of gerar
        readings = [one for one in readings if "Mood=Ind" in one.feats] or readings
    tagged = parse_feats(word.feats).items()
    best = max(
        readings,
        key=lambda one: (
            (one.lemma == parse.lemma(place)) + len(tagged & parse_feats(one.feats).items())
        ),
    )
    feats = parse_feats(best.feats)
    tense = _TENSES[feats.get("Mood") or feats["VerbForm"], feats.get("Tense", "")]
    person = person_of(feats.get("Person", "3"), feats.get("Number", "Sing"))
    keeps_spelling = not has_pronoun and (tense != "infinitive" or person == THIRD_SINGULAR)
    return Verb(best.lemma, tense, person, spelling=word.form.lower() * keeps_spelling)


def _is_statement(parse: Parse, verb: int) -> bool:
    """Whether a finite verb follows its subject, with nothing to call for a subjunctive."""
    earlier = {parse.form(one) for one in range(verb)}
    has_subject = any(one < verb for one in parse.dependents(verb, "nsubj"))
    is_free = earlier.isdisjoint(WORDS["subordinators"] | WORDS["wishes"] | {","})
    return parse.is_finite(verb) and has_subject and is_free


def person_of(person: str, number: str) -> int:
    return int(person or "3") - 1 + 3 * (number == "Plur")


def is_third(person: int) -> bool:
    return person in (THIRD_SINGULAR, THIRD_PLURAL)


def can_be(verb: Verb, person: int) -> bool:
    """Whether a finite form also serves for another person, as falava does."""
    return person == verb.person or _forms(verb.lemma).get((verb.tense, person)) == verb.form


def clitics_of(parse: Parse, verb: int) -> list[int]:
    """The places of the pronouns joined to a verb, or standing just before it."""
    joined_on = [
        one
        for one in range(verb + 1, verb + 4)
        if parse.word(one).start == parse.word(verb).start and parse.form(one)
    ]
    place = verb - 1 - (parse.form(verb - 1) == "não")  # que o não vi
    earlier: list[int] = []
    while _is_proclitic(parse, place):
        earlier.insert(0, place)
        place -= 1
    return earlier + joined_on


def _is_proclitic(parse: Parse, place: int) -> bool:
    form = parse.form(place)
    if form not in CLITICS or parse.word(place - 1)[4:] == parse.word(place)[4:]:
        return False
    if form == "se" and parse.upos(place) == "SCONJ":
        is_pronoun = parse.relation(place) in ("nsubj", "expl")
        return is_pronoun or parse.form(place - 1) in ("não", "se", "quando", "onde")
    return parse.upos(place) == "PRON" and parse.feat(place, "PronType") != "Dem"


def pronouns_at(parse: Parse, places: Sequence[int]) -> list[str]:
    """Clitics as they are before a verb: the lo of fê-lo is o, and the nos of dão-nos may be os."""
    return [
        "os"
        if parse.form(one) == "nos"
        and parse.feat(one, "Person") == "3"
        and parse.form(one - 1).endswith(("m", "ão", "õe"))
        else _PLAIN_CLITICS.get(parse.form(one), parse.form(one))
        for one in places
    ]


@lru_cache(maxsize=2048)
def _forms(lemma: str) -> dict[tuple[str, int], str]:
    """The first current form of each tense and person."""
    cells = [cell for cell in simple_forms(lemma) if cell.usage in ("", "BR")]
    return {(cell.tense, cell.place): cell.form for cell in reversed(cells)}
