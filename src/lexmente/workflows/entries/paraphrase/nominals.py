"""Noun phrases as agreement sees them, and those that a clause borrows from outside it."""

import re
from dataclasses import dataclass, replace

from lexmente.domain.trees import ROOT
from lexmente.portuguese.morphology.nominals import is_listed, noun_kind
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.soundness import is_sound
from lexmente.workflows.entries.paraphrase.trimming import Brevity, Trimmer
from lexmente.workflows.entries.paraphrase.verbs import THIRD_PLURAL, THIRD_SINGULAR
from lexmente.workflows.entries.paraphrase.writing import joined, written

PERSONS = {"eu": 0, "me": 0, "tu": 1, "te": 1, "nós": 3, "nos": 3, "vós": 4, "vos": 4}
_PRONOUNS = ("eu", "tu", "ele", "nós", "vós", "eles")
_IN_A_NOUN_PHRASE = ("det", "amod", "flat", "nummod", "compound", "appos", "nmod")
_OF_PEOPLE = ("v", "c")  # the kinds of noun that have two genders
_FEMININE_ENDING = re.compile(r"(?:(?<=eir)|(?<=ári)|(?<=ólog)|(?<=ógraf))a$")  # engenheira
_LONGEST_BORROWED = 9  # words


@dataclass(frozen=True, slots=True)
class Nominal:
    """A noun phrase. One that is not `is_spoken` is a pronoun that the clause leaves out.

    `may_vary` says that its head need not show its number: a maioria dos alunos, o Rui e a Ana.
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

    @property
    def article(self) -> str:
        return ("a" if self.gender == "Fem" else "o") + "s" * self.is_plural


SOMEONE = Nominal("alguém", can_act=True)
THAT = Nominal("isso")


def pronoun(person: int, gender: str = "Masc", *, is_spoken: bool = False) -> Nominal:
    text = _PRONOUNS[person].replace("ele", "ela" if gender == "Fem" else "ele")
    return Nominal(text, person, gender, can_act=True, is_spoken=is_spoken)


def nominal(parse: Parse, head: int, text: str) -> Nominal:
    """What agreement needs to know of the phrase that a word heads."""
    form = parse.form(head)
    members = [one for one in parse.dependents(head, "conj") if not parse.is_clause(one)]
    if form in PERSONS and parse.upos(head) == "PRON":  # these do not show their gender
        return Nominal(text, PERSONS[form], can_act=True, may_vary=bool(members))
    is_feminine = all(_feature(parse, one, "Gender") == "Fem" for one in (head, *members))
    is_dona = form in ("d", "d.") and parse.form(head + 1).endswith("a")  # and not Dom
    is_feminine |= (is_dona or form in WORDS["feminine_titles"]) and not members
    is_plural = _feature(parse, head, "Number") == "Plur" or form in WORDS["plurals"]
    is_name = parse.upos(head) == "PROPN" and not parse.dependents(head, "det")
    is_name = is_name and (is_plural or form.endswith("s") or len(parse.phrase(head)) > 1)
    is_amount = parse.lemma(head) in WORDS["partitives"] or parse.upos(head) in ("NUM", "SYM")
    return Nominal(
        text,
        THIRD_PLURAL if is_plural else THIRD_SINGULAR,
        "Fem" if is_feminine and not form.startswith("você") else "Masc",
        _can_act(parse, head),
        may_vary=bool(members) or is_amount or is_name or " e " in text,
    )


def _feature(parse: Parse, head: int, name: str) -> str:
    """A noun's gender or number, which its determiner shows best."""
    words = (*(one for one in parse.dependents(head, "det") if one < head), head)
    return next(filter(None, (parse.feat(one, name) for one in words)), "")


def _can_act(parse: Parse, head: int) -> bool:
    lemma, upos = parse.lemma(head), parse.upos(head)
    if parse.form(head) in WORDS["people"] or lemma in WORDS["agents"]:
        return True
    if upos == "PROPN" and not (is_listed(lemma, "NOUN") and parse.dependents(head, "det")):
        return True
    if lemma in WORDS["partitives"] or parse.form(head) in WORDS["plurals"]:  # dezenas de alunos
        return any(_can_act(parse, one) for one in parse.dependents(head, "nmod"))
    if upos not in ("NOUN", "PROPN") or lemma in WORDS["things"] or lemma.endswith("icida"):
        return False
    masculine = lemma[:-1] if lemma.endswith("ora") else _FEMININE_ENDING.sub("o", lemma)
    return noun_kind(masculine) in _OF_PEOPLE or lemma.endswith(("adeira", "ista", "ísta"))


def borrowed(parse: Parse, head: int, described_by: int | None = None) -> Nominal:
    """A noun phrase from outside the clause, shortened and without its preposition.

    If the clause describes it, it loses that description and takes the definite article.
    """
    form, upos = parse.form(head), parse.upos(head)
    if form == "quem":
        return SOMEONE
    if form in WORDS["neuters"] or (form == "que" and parse.form(head - 1) == "o"):
        return THAT
    if form in WORDS["relatives"]:
        clause = next((one for one in parse.ancestors(head) if parse.is_clause(one)), head)
        return antecedent(parse, clause)
    if upos not in (*NOMINAL, "ADJ", "DET") or form == "se":
        raise DeclinedError(Reason.UNSURE)
    places = _short_phrase(parse, head, described_by)
    is_cut = places[-1] == head and parse.form(head + 1) == "de"
    if is_cut and parse.lemma(head) in WORDS["partitives"]:  # uma série says nothing alone
        raise DeclinedError(Reason.UNSURE)
    found = nominal(parse, head, written(parse, places))
    if described_by is None or form in WORDS["people"] or form in PERSONS:
        return found
    if upos in ("PRON", "DET") and places[-1] == head:
        return pronoun(found.person, found.gender, is_spoken=True)
    if upos in ("NOUN", "NUM") or parse.form(places[0]) in WORDS["indefinites"]:
        places = [
            one for one in places if one >= head or parse.form(one) not in WORDS["indefinites"]
        ]
        kinds = {parse.feat(one, "PronType") for one in places if one < head}
        article = "" if kinds & {"Art", "Dem"} else found.article
        found = replace(found, text=joined(article, written(parse, places)))
    return found


def _short_phrase(parse: Parse, head: int, described_by: int | None) -> list[int]:
    trimmer, places = Trimmer(parse, Brevity.BARE), [head]
    left_out = parse.phrase(described_by) if described_by is not None else []
    copula = max(parse.dependents(head, "cop"), default=-1)
    own = parse.dependents(head, *_IN_A_NOUN_PHRASE, *["conj"] * (described_by is None))
    for one in own:
        part = [place for place in trimmer.kept(one) if place not in left_out]
        if not part or not trimmer.stays(one) or one < copula < head:
            continue
        if one < head or parse.relation(one) in ("flat", "conj"):
            places += part
        elif is_sound(parse, part) and len(places + part) <= _LONGEST_BORROWED:
            places += part if part[0] == parse.after(max(places)) else []
    return sorted(places)


def antecedent(parse: Parse, clause: int, person: int | None = None, gender: str = "") -> Nominal:
    """The noun that a relative clause or an adjective describes.

    If it must agree with a `person` or a `gender` and does not, the nouns around it are tried.
    """
    clause = parse.first_conjunct(clause)
    noun = parse.head(clause)
    if noun == ROOT or parse.relation(clause) not in ("acl", "amod", "appos"):
        raise DeclinedError(Reason.UNSURE)
    inner = [one for one in parse.phrase(noun) if noun < one < clause]
    nouns = [noun, *(one for one in reversed(inner) if parse.relation(one) == "nmod")]
    while parse.relation(noun) in ("nmod", "appos", "conj", "amod"):
        nouns.append(noun := parse.head(noun))
    is_name = parse.upos(nouns[0]) == "PROPN" and not parse.dependents(nouns[0], "det")
    is_aside = parse.is_participle(clause) and parse.is_pause(parse.phrase(clause)[0] - 1)
    if is_name and is_aside and parse.preposition(nouns[0]) == "de":
        has_agent = parse.dependents(clause, "obl:agent")  # o disco de Amália, editado pela Rita
        if has_agent and not _can_act(parse, noun):
            nouns.insert(0, noun)
    for noun in nouns:
        if parse.upos(noun) != "ADJ" or parse.dependents(noun, "det"):
            found = borrowed(parse, noun, clause)
            agrees = person is None or found.is_plural == (person > THIRD_SINGULAR)
            if agrees and gender in ("", found.gender):
                return found
    if is_name and gender and person in (None, THIRD_SINGULAR):  # a name need not show its gender
        return replace(borrowed(parse, parse.head(clause), clause), gender=gender)
    raise DeclinedError(Reason.UNSURE)
