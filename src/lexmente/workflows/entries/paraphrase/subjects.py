"""A clause's subject: its own, or the one that it takes from the words around it."""

from dataclasses import dataclass, replace

from lexmente.domain.trees import ROOT
from lexmente.portuguese.morphology.nominals import is_listed, noun_kind
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.trimming import Brevity, Trimmer, is_sound
from lexmente.workflows.entries.paraphrase.verbs import (
    THIRD_PLURAL,
    THIRD_SINGULAR,
    clitics_of,
    person_of,
)
from lexmente.workflows.entries.paraphrase.writing import contracted, joined, written

_PRONOUNS = ("eu", "tu", "ele", "nós", "vós", "eles")
_PERSONS = {"eu": 0, "me": 0, "tu": 1, "te": 1, "nós": 3, "nos": 3, "vós": 4, "vos": 4}
_PEOPLE = ("ele", "ela", "eles", "elas", "você", "vocês", "alguém", "ninguém", "todos", "ambos")
_ARTICLES = {("Masc", False): "o", ("Fem", False): "a", ("Masc", True): "os", ("Fem", True): "as"}
_LONGEST_BORROWED = 9  # words


@dataclass(frozen=True, slots=True)
class Nominal:
    """A noun phrase. One that is not `is_spoken` is a pronoun that the clause leaves out.

    `may_be_plural` says that a singular head may take a plural verb, as a maioria dos alunos does.
    """

    text: str
    person: int = THIRD_SINGULAR
    gender: str = "Masc"
    can_act: bool = False
    is_spoken: bool = True
    may_vary: bool = False

    @property
    def is_plural(self) -> bool:
        return self.person > THIRD_SINGULAR


SOMEONE = Nominal("alguém", can_act=True)
THAT = Nominal("isso")


def pronoun(person: int, gender: str = "Masc", *, is_spoken: bool = False) -> Nominal:
    text = _PRONOUNS[person]
    if gender == "Fem":
        text = text.replace("ele", "ela")
    return Nominal(text, person, gender, can_act=True, is_spoken=is_spoken)


def nominal(parse: Parse, head: int, text: str) -> Nominal:
    """What agreement needs to know of the phrase that a word heads."""
    form = parse.form(head)
    if form in _PERSONS and parse.upos(head) == "PRON":  # these do not show their gender
        return Nominal(text, _PERSONS[form], can_act=True)
    members = [one for one in parse.dependents(head, "conj") if not parse.is_clause(one)]
    is_feminine = all(_feature(parse, one, "Gender") == "Fem" for one in (head, *members))
    is_plural = _feature(parse, head, "Number") == "Plur" or form == "vocês"
    is_name = parse.upos(head) == "PROPN" and not parse.dependents(head, "det")
    is_amount = parse.lemma(head) in WORDS["partitives"] or parse.upos(head) in ("NUM", "SYM")
    return Nominal(
        text,
        THIRD_PLURAL if is_plural else THIRD_SINGULAR,
        "Fem" if is_feminine and not form.startswith("você") else "Masc",
        _can_act(parse, head),
        may_vary=bool(members) or is_amount or is_name,
    )


def _feature(parse: Parse, head: int, name: str) -> str:
    """A noun's gender or number, which its determiner shows best."""
    words = (*parse.dependents(head, "det"), head)
    return next(filter(None, (parse.feat(one, name) for one in words)), "")


def _can_act(parse: Parse, head: int) -> bool:
    lemma = parse.lemma(head)
    if parse.form(head) in _PEOPLE or lemma in WORDS["agents"]:
        return True
    if parse.upos(head) == "PROPN":
        return (
            not is_listed(lemma, "NOUN")
            or noun_kind(lemma) in "vc"
            or not parse.dependents(head, "det")
        )
    if parse.upos(head) != "NOUN" or lemma in WORDS["things"]:
        return False
    return noun_kind(lemma) in "vc" or lemma.endswith(("deira", "ista"))


def borrowed(parse: Parse, head: int, *, is_known: bool = False, without: int = ROOT) -> Nominal:
    """A noun phrase from outside the clause, shortened and without its preposition.

    One that `is_known`, as an antecedent is, takes the definite article.
    """
    if parse.form(head) in WORDS["relatives"]:
        clause = next((one for one in parse.ancestors(head) if parse.is_clause(one)), head)
        return antecedent(parse, clause)
    if parse.upos(head) not in (*NOMINAL, "ADJ", "DET") or parse.is_dropped(head):
        raise DeclinedError(Reason.UNSURE)
    if parse.upos(head) == "PRON" and parse.form(head) in ("o", "aquilo", "algo", "tudo", "isto"):
        return THAT
    places = _short_phrase(parse, head, is_known, without)
    found = nominal(parse, head, written(parse, places))
    if (
        parse.upos(head) in ("PRON", "DET")
        and len(places) == 1
        and is_known
        and parse.form(head) not in (*_PEOPLE, *_PERSONS)
    ):
        return pronoun(found.person, found.gender, is_spoken=True)
    if is_known and parse.upos(head) == "NOUN":
        places = [
            one for one in places if one >= head or parse.form(one) not in WORDS["indefinites"]
        ]
        has_determiner = any(
            parse.feat(one, "PronType") in ("Art", "Dem") for one in places if one < head
        )
        article = "" if has_determiner else _ARTICLES[found.gender, found.is_plural]
        found = replace(found, text=joined(article, written(parse, places)))
    return found


def _short_phrase(parse: Parse, head: int, is_known: bool, without: int) -> list[int]:
    own = (
        "det",
        "amod",
        "flat",
        "nummod",
        "compound",
        "appos",
        "nmod",
        *(() if is_known else ("conj",)),
    )
    trimmer, parts = Trimmer(parse, Brevity.BARE), [[head]]
    copula = max(parse.dependents(head, "cop"), default=-1)
    for one in parse.dependents(head, *own):
        if without in parse.phrase(one) and parse.head(without) == head:
            continue
        part = [
            place
            for place in trimmer.kept(one)
            if without == ROOT or place not in parse.phrase(without)
        ]
        is_needed = one < head or parse.relation(one) in ("flat", "conj")
        fits = sum(map(len, parts)) + len(part) <= _LONGEST_BORROWED
        if (
            trimmer.stays(one)
            and is_sound(parse, part)
            or parse.relation(one) in ("det", "conj")
            and trimmer.stays(one)
        ):
            if (is_needed or fits) and not one < copula < head:
                parts.append(part)
    return sorted(one for part in parts for one in part)


def antecedent(parse: Parse, clause: int, person: int | None = None, gender: str = "") -> Nominal:
    """The noun that a relative clause or an adjective describes.

    If it must agree with a verb's `person` and does not, a noun that governs it is tried.
    """
    while parse.relation(clause) == "conj":
        clause = parse.head(clause)
    noun = parse.head(clause)
    if (
        noun == ROOT
        or parse.upos(noun) not in (*NOMINAL, "DET", "ADJ")
        or parse.relation(clause) not in ("acl", "amod", "appos")
    ):
        raise DeclinedError(Reason.UNSURE)
    while True:
        found = borrowed(parse, noun, is_known=True, without=clause)
        if person is None or (
            found.is_plural == (person > THIRD_SINGULAR) and gender in ("", found.gender)
        ):
            return found
        if person > THIRD_SINGULAR and parse.dependents(noun, "conj"):
            return replace(borrowed(parse, noun, without=clause), person=THIRD_PLURAL)
        if parse.relation(noun) not in ("nmod", "appos", "conj"):
            raise DeclinedError(Reason.UNSURE)
        noun = parse.head(noun)


def possessed(parse: Parse, noun: str, head: int, owner: Nominal) -> str:
    """A phrase that cujo opened, with its owner put back: o filho do juiz."""
    found = nominal(parse, head, noun)
    return joined(_ARTICLES[found.gender, found.is_plural], noun, contracted("de", owner.text))


def shared_subject(parse: Parse, clause: int) -> int | None:
    """The subject of the nearest earlier clause of a coordination that has one."""
    while parse.relation(clause) == "conj":
        first = parse.head(clause)
        earlier = [one for one in parse.dependents(first, "conj") if one < clause]
        for one in (*reversed(earlier), first):
            if subjects := parse.dependents(one, "nsubj"):
                return subjects[0]
        clause = first
    return None


def controller(parse: Parse, clause: int) -> Nominal | None:
    """The understood subject of an infinitive, a gerund or a participle, if the sentence gives it."""
    governor, relation = parse.head(clause), parse.relation(clause)
    if governor == ROOT or relation == "csubj":
        return None
    if relation == "acl":
        if not parse.preposition(clause):
            return antecedent(parse, clause)
        if parse.relation(governor) != "obj" or parse.lemma(parse.head(governor)) != "ter":
            return None
        governor = parse.head(governor)  # tem o dever de agir
    elif parse.lemma(governor) in WORDS["object_control"] and parse.preposition(clause) != "para":
        return _object_of(parse, governor, clause)
    while not parse.is_clause(governor) and parse.head(governor) != ROOT:
        if parse.relation(governor) in ("amod", "acl"):
            return antecedent(parse, governor)
        governor = parse.head(governor)
    return _subject_of(parse, governor)


def _object_of(parse: Parse, verb: int, clause: int) -> Nominal | None:
    for one in clitics_of(parse, verb):
        form = parse.form(one)
        if form == "se":
            return _subject_of(parse, verb)
        person = _PERSONS.get(form, person_of("3", parse.feat(one, "Number")))
        return pronoun(person, parse.feat(one, "Gender") or "Masc", is_spoken=True)
    if parse.dependents(verb, "aux:pass"):
        return _subject_of(parse, verb)
    objects = [one for one in parse.dependents(verb, "obj", "iobj") if verb < one < clause]
    return borrowed(parse, objects[0]) if objects else None


def _subject_of(parse: Parse, clause: int) -> Nominal | None:
    subjects = parse.dependents(clause, "nsubj")
    subject = subjects[0] if subjects else shared_subject(parse, clause)
    verb = parse.first_verb(clause)
    person = person_of(parse.feat(verb, "Person"), parse.feat(verb, "Number"))
    if subject is not None and (subjects or person % 3 == THIRD_SINGULAR):
        found = borrowed(parse, subject)
        return replace(found, person=person) if found.may_vary and parse.is_finite(verb) else found
    if not parse.is_finite(verb):
        return controller(parse, clause)
    is_impersonal = (
        parse.dependents(clause, "csubj")
        or parse.lemma(verb) in WORDS["impersonal"] | {"ser"}
        or "se" in map(parse.form, clitics_of(parse, verb))
    )
    return None if is_impersonal and person % 3 == THIRD_SINGULAR else pronoun(person)
