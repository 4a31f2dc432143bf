"""A clause's subject: its own, or the one that it takes from the words around it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.grammar import WORDS, habit
from lexmente.workflows.entries.paraphrase.groups import Group
from lexmente.workflows.entries.paraphrase.nominals import (
    PERSONS,
    SOMEONE,
    THAT,
    Nominal,
    antecedent,
    borrowed,
    nominal,
    pronoun,
)
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.relatives import is_complementiser, relative_in
from lexmente.workflows.entries.paraphrase.valency import takes_object
from lexmente.workflows.entries.paraphrase.verbs import (
    FIRST_PLURAL,
    THIRD_PLURAL,
    THIRD_SINGULAR,
    can_be,
    clitics_of,
    is_third,
    person_of,
)

_MOSTLY_REFLEXIVE = 0.1  # of a verb's uses: below it, se with no subject means 'one'


def adopt_subject(parse: Parse, group: Group, position: Position) -> None:
    """Take the noun phrase just before a finite verb that has no subject."""
    if not group.is_finite or any(parse.dependents(head, "nsubj", "csubj") for head in group.heads):
        return
    end = before_verbs(parse, group, position)
    if parse.upos(end) not in (*NOMINAL, "ADJ") or parse.form(end) in WORDS["relatives"]:
        return
    own = {group.top, *parse.ancestors(group.top)}
    for top in (end, *parse.ancestors(end)):
        if top > end or top in own or parse.is_clause(top):
            return
        phrase = parse.phrase(top)
        before = parse.before(phrase[0])
        is_capitalised = parse.upos(phrase[0]) == "DET" and parse.word(phrase[0]).form.istitle()
        opens = parse.is_pause(before) or parse.is_conjunction(before) or is_capitalised
        if parse.is_noun_phrase(top) and (opens or parse.form(before) in WORDS["subordinators"]):
            if parse.head(top) != ROOT and parse.head(top) not in group.heads:
                parse.attach(top, group.top, "dep")  # it is the subject if the verb agrees
            return


def own_subject(parse: Parse, group: Group, tops: Sequence[int]) -> int | None:
    """The phrase of a clause that is its subject. The parser's choice is checked."""
    nouns = [
        one
        for one in tops
        if one != group.predicate
        and not is_complementiser(parse, group, one)
        and parse.form(one) not in ("se", "onde")
        and (not parse.preposition(one) or (parse.relation(one) == "nsubj" and not group.is_finite))
    ]
    relatives = [one for one in nouns if relative_in(parse, group, one) == one]
    marked = [one for one in nouns if parse.relation(one) == "nsubj" and one not in relatives]
    early = [one for one in marked if one < group.start]
    if not early and group.is_finite and not marked:
        early = [
            one for one in nouns if one not in relatives and _looks_like_subject(parse, group, one)
        ]
    early = [one for one in early if parse.upos(one) != "VERB"] or early
    if early:
        agreeing = [one for one in early if _agrees(group, nominal(parse, one, ""))] or early
        return agreeing[0] if parse.dependents(agreeing[-1], "cc") else agreeing[-1]
    if relatives and group.may_be_third and group.main.lemma != "haver":
        has_object = any(parse.relation(one) == "obj" and one not in relatives for one in tops)
        is_intransitive = (
            group.agreeing is not None
            or group.main.lemma in ("ser", "estar")
            or "se" in group.pronouns
            or not takes_object(group.main.lemma)
        )
        is_free = parse.relation(relatives[0]) != "obj" or has_object or is_intransitive
        if parse.relation(relatives[0]) == "nsubj" or (is_free and not marked):
            return relatives[0]
    if not marked and "se" in group.pronouns and group.main.lemma not in WORDS["becoming"]:
        marked = [one for one in nouns if _is_passive_subject(parse, group, one)]
    return marked[0] if marked else None


def _is_passive_subject(parse: Parse, group: Group, top: int) -> bool:
    """Whether the seeming object of a verb with se is its subject: vende-se a casa."""
    if parse.relation(top) != "obj" or top < group.start or parse.upos(top) != "NOUN":
        return False
    may_share = parse.relation(group.top) in ("conj", "advcl")  # the subject of another clause
    return not group.is_finite or (not may_share and _agrees(group, nominal(parse, top, "")))


def _looks_like_subject(parse: Parse, group: Group, top: int) -> bool:
    """Whether a noun phrase stands before the verb and agrees with it, whatever the parser says."""
    if top > group.start or not parse.is_noun_phrase(top) or parse.is_clause(top):
        return False
    following = parse.phrase(top)[-1] + 1
    if parse.is_pause(following) and not parse.is_pause(following + 2):
        return False
    is_time = parse.lemma(top) in WORDS["dates"] | WORDS["times"]
    return not is_time and _agrees(group, nominal(parse, top, ""))


def _agrees(group: Group, subject: Nominal) -> bool:
    verb = group.verb
    is_possible = group.may_be_third or verb.person == FIRST_PLURAL
    return can_be(verb, subject.person) or (subject.may_vary and is_possible)


def agreeing_person(group: Group, subject: Nominal) -> int:
    """The person that the verb takes with a subject. A clash shows that the tree is wrong."""
    if not group.is_finite:
        is_several = " e " in subject.text and is_third(subject.person)
        return THIRD_PLURAL if is_several and subject.may_vary else subject.person
    if can_be(group.verb, subject.person):
        return subject.person
    is_copula = group.verb.lemma == "ser" and not group.is_passive  # o problema são os preços
    if _agrees(group, subject) or (is_copula and group.verb.person == THIRD_PLURAL):
        return group.verb.person
    raise DeclinedError(Reason.UNSURE)


def predicate_gender(parse: Parse, group: Group) -> str:
    """The gender that an adjective or a passive participle shows, if it shows one."""
    word = group.agreeing
    if word is None or not parse.is_quality(word):
        return ""
    form = parse.form(word).removesuffix("s")
    if form.endswith("a") and (parse.is_participle(word) or parse.lemma(word).endswith("o")):
        return "Fem"
    return "Masc" if form.endswith("o") else ""


def understood_subject(parse: Parse, group: Group) -> Nominal | None:
    """The subject of a clause that has none of its own, or None if its verb is impersonal."""
    person, gender = group.verb.person, predicate_gender(parse, group)
    if any(parse.dependents(head, "csubj") for head in group.heads):
        return None
    if not is_third(person):
        shared = _shared(parse, group) if group.may_be_third else None
        return shared or pronoun(person, gender or "Masc")
    if group.is_order:
        return _addressee(person)
    if not group.is_finite:
        return _subject_of_untensed(parse, group)
    is_duty = group.verb.lemma == "haver" and any("que" in one.lead.split() for one in group.links)
    if group.main.lemma == "haver" or is_duty or _has_clause_for_subject(parse, group):
        return None
    is_impersonal = group.main.lemma in WORDS["impersonal"] or (
        "se" in group.pronouns and habit(group.main.lemma, "reflexive") < _MOSTLY_REFLEXIVE
    )
    is_subordinate = parse.relation(group.top) in ("advcl", "ccomp")
    if not (is_impersonal and is_subordinate) and (shared := _shared(parse, group)):
        return shared
    if is_impersonal:
        return None
    if group.main.lemma == "ser" and person == THIRD_SINGULAR and gender != "Fem":
        return replace(THAT, is_spoken=False)
    return pronoun(person, gender or "Masc")


def _addressee(person: int) -> Nominal:
    return Nominal("vocês" if person == THIRD_PLURAL else "você", person, can_act=True)


def _has_clause_for_subject(parse: Parse, group: Group) -> bool:
    """Whether the clause is like parece que chove, or is the subjectless trata-se de."""
    has_clause = any(parse.dependents(head, "ccomp") for head in group.heads)
    is_reported = any(parse.preposition(one) == "que" for one in parse.dependents(group.heads[-1]))
    is_matter = "se" in group.pronouns and (group.main.lemma == "tratar" or is_reported)
    last = group.heads[-1]
    later = [one for one in parse.phrase(last) if one > last]
    judges_action = any(
        parse.upos(one - 1) == "ADJ" and parse.feat(one, "VerbForm") == "Inf" for one in later[:5]
    )  # torna-se fácil sair
    return (
        is_matter
        or judges_action
        or (has_clause and group.main.lemma in ("ser", "parecer", "ficar"))
    )


def _shared(parse: Parse, group: Group) -> Nominal | None:
    """The subject of the clause that this one is joined to, if it agrees."""
    found = _earlier_subject(parse, group.top)
    relation, governor = parse.relation(group.top), parse.head(group.top)
    is_added = relation == "parataxis" and governor < group.top
    is_reported = relation == "ccomp" and group.main.lemma != "ser"
    if found is None and (relation == "advcl" or is_added or is_reported):
        found = next(iter(parse.dependents(governor, "nsubj")), None)
    if found is None:
        return None
    try:
        subject = borrowed(parse, found)
    except DeclinedError:
        return None
    fits = can_be(group.verb, subject.person) or (
        subject.may_vary and group.verb.person == THIRD_PLURAL
    )
    return subject if fits and predicate_gender(parse, group) in ("", subject.gender) else None


def _earlier_subject(parse: Parse, clause: int) -> int | None:
    """The subject of the nearest earlier clause of a coordination that has one."""
    while parse.relation(clause) == "conj":
        first = parse.head(clause)
        earlier = [one for one in parse.dependents(first, "conj") if one < clause]
        for one in (*reversed(earlier), first):
            if subjects := parse.dependents(one, "nsubj"):
                return subjects[0]
        clause = first
    return None


def _subject_of_untensed(parse: Parse, group: Group) -> Nominal | None:
    """Who an infinitive, a gerund or a small clause speaks of. An unnamed doer is alguém."""
    word, gender = group.agreeing, predicate_gender(parse, group)
    number = parse.feat(word, "Number") if word is not None and parse.is_quality(word) else ""
    if group.main.lemma in WORDS["impersonal"]:
        return None
    person = THIRD_PLURAL if number == "Plur" else group.verb.person
    subject = None
    with suppress(DeclinedError):  # a pronoun can stand for a noun that is not found
        if not parse.is_clause(group.top) and parse.upos(parse.head(group.top)) in NOMINAL:
            return antecedent(parse, group.top, person if number else None, gender)
        subject = _controller(parse, group.top)
    shows_number = number or person == THIRD_PLURAL
    if subject and not (shows_number and subject.is_plural != (person == THIRD_PLURAL)):
        if gender in ("", subject.gender):
            return subject
        person = subject.person
    elif word is None and person != THIRD_PLURAL:
        return pronoun(FIRST_PLURAL) if "nos" in group.pronouns else SOMEONE
    is_neuter = person == THIRD_SINGULAR and gender != "Fem"
    return THAT if is_neuter else pronoun(person, gender or "Masc")


def _controller(parse: Parse, clause: int) -> Nominal | None:
    """The phrase of a higher clause that gives an untensed one its subject, if there is one."""
    governor, relation = parse.head(clause), parse.relation(clause)
    if governor == ROOT or relation == "csubj":
        return None
    if relation == "acl" and parse.upos(governor) in NOMINAL:
        if not parse.preposition(clause):
            return antecedent(parse, clause)
        if parse.relation(governor) != "obj" or parse.lemma(parse.head(governor)) != "ter":
            return None
        governor = parse.head(governor)  # tem o dever de agir
    elif parse.lemma(governor) in WORDS["object_control"] and relation != "advcl":
        return _object_of(parse, governor, clause)
    return _subject_of(parse, governor)


def _object_of(parse: Parse, verb: int, clause: int) -> Nominal | None:
    pronouns = clitics_of(parse, verb)
    if parse.dependents(verb, "aux:pass") or "se" in map(parse.form, pronouns):
        return _subject_of(parse, verb)
    for one in pronouns:
        person = PERSONS.get(parse.form(one), person_of("3", parse.feat(one, "Number")))
        gender = parse.feat(one, "Gender") if is_third(person) else ""
        return pronoun(person, gender or "Masc", is_spoken=True)
    objects = [one for one in parse.dependents(verb, "obj", "iobj") if verb < one < clause]
    return borrowed(parse, objects[0]) if objects else None


def _subject_of(parse: Parse, clause: int) -> Nominal | None:
    verb = parse.first_verb(clause)
    person = person_of(parse.feat(verb, "Person"), parse.feat(verb, "Number"))
    subjects = [one for one in parse.dependents(clause, "nsubj") if parse.form(one) != "se"]
    subject = subjects[0] if subjects else _earlier_subject(parse, clause)
    if subject is not None and (subjects or is_third(person)):
        found = borrowed(parse, subject)
        return replace(found, person=person) if found.may_vary and parse.is_finite(verb) else found
    if not parse.is_finite(verb):
        return _controller(parse, clause)
    if (
        parse.feat(verb, "Mood") in ("Sub", "Imp")
        and parse.head(clause) == ROOT
        and is_third(person)
    ):
        return _addressee(person)
    is_impersonal = (
        parse.dependents(clause, "csubj")
        or parse.lemma(verb) in WORDS["impersonal"] | {"ser"}
        or "se" in map(parse.form, clitics_of(parse, verb))
    )
    return None if is_impersonal and is_third(person) else pronoun(person)


def check_lead(parse: Parse, group: Group, position: Position) -> None:
    """Decline a verb with no subject if words that are not its own run up to it."""
    end = before_verbs(parse, group, position)
    is_opener = (
        parse.is_pause(end)
        or parse.is_conjunction(end)
        or parse.form(end) in WORDS["subordinators"]
    )
    if not (
        is_opener
        or (end + 1 in position.with_pauses and position.is_detached)
        or parse.upos(end) == "ADV"
        or group.top in parse.ancestors(end)
    ):
        raise DeclinedError(Reason.UNSURE)


def before_verbs(parse: Parse, group: Group, position: Position) -> int:
    """The last word before the verbs and the adverbs that precede them."""
    end = parse.before(group.start)
    while end >= 0 and (
        end in group.used or end in position.with_pauses or parse.form(end) in WORDS["preverbal"]
    ):
        end = parse.before(end)
    return end
