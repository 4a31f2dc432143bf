"""Find the verbs that make one clause, and give the first a tense that can stand alone."""

from collections.abc import Collection
from dataclasses import dataclass

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.grammar import WORDS, habit
from lexmente.workflows.entries.paraphrase.locating import stand_alone
from lexmente.workflows.entries.paraphrase.parse import VERBAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.trimming import is_set_off
from lexmente.workflows.entries.paraphrase.verbs import (
    PAST,
    THIRD_SINGULAR,
    UNTENSED,
    Link,
    Verb,
    can_be,
    clitics_of,
    is_third,
    pronouns_at,
    read_verb,
)
from lexmente.workflows.entries.paraphrase.writing import HERE, joined

_INDICATIVES = {
    "present subjunctive": "present",
    "future subjunctive": "present",
    "imperfect subjunctive": "imperfect",
    "imperative": "present",
}
_LINKING_WORDS = ("a", "de", "que", "por")
_OF_QUALITIES = ("MQ", "MP", "PAa")  # the classes that make a participle an adjective
_OFTEN_PASSIVE = 0.025  # of a verb's uses: above it, its participle names an event and not a state


@dataclass(frozen=True, slots=True)
class Group:
    """The verbs of a clause, as a statement has them.

    `heads` are the words that its phrases depend on, from the top down. `start` is the place of
    its first verb, and `used` has the places of all the words that `verb` and `links` stand for.
    `predicate` is the noun or adjective after a copula.
    """

    heads: list[int]
    start: int
    verb: Verb
    links: tuple[Link, ...] = ()
    used: frozenset[int] = frozenset()
    predicate: int | None = None
    is_finite: bool = False
    is_passive: bool = False
    is_order: bool = False

    @property
    def top(self) -> int:
        return self.heads[0]

    @property
    def main(self) -> Verb:
        return self.links[-1].verb if self.links else self.verb

    @property
    def may_be_third(self) -> bool:
        """Whether the verb can have a noun for its subject. Falava may be tagged as eu's."""
        return is_third(self.verb.person) or (self.is_finite and can_be(self.verb, THIRD_SINGULAR))

    @property
    def pronouns(self) -> set[str]:
        return {*self.verb.pronouns, *(one for link in self.links for one in link.verb.pronouns)}

    @property
    def agreeing(self) -> int | None:
        """The predicate or the passive participle, which agrees with the subject."""
        return self.heads[-1] if self.is_passive else self.predicate


def verb_group(parse: Parse, head: int, position: Position) -> Group:
    """The group of the clause that a word heads."""
    if not parse.is_clause(head):
        return _small_clause(parse, head, position)
    heads = _chain(parse, head, position)
    last = heads[-1]
    places = sorted(one for head in heads for one in (head, *parse.dependents(head, "cop", "aux")))
    auxiliary = parse.lemma(max((one for one in places if one != last), default=-1))
    is_participle = parse.is_participle(last) and parse.upos(last) == "VERB"
    is_verb = parse.upos(last) in VERBAL and not parse.dependents(last, "cop")
    is_predicate = auxiliary not in ("ser", "ter", "haver") if is_participle else not is_verb
    is_graded = position.label in _OF_QUALITIES and position.places.stop == last
    is_graded |= parse.form(last - 1) in ("mais", "menos", "muito", "pouco", "tão")
    if is_participle and is_graded and parse.feat(places[0], "Tense") in ("Pres", "Imp"):
        is_predicate |= auxiliary == "ser" and not _has_agent(parse, last)  # são muito parecidos
    if is_predicate:
        places.remove(last)
    used = set(places)
    links = [
        _link(parse, range(earlier + 1, place), position, used)
        for earlier, place in zip([places[0] - 1, *places], places, strict=False)
    ]
    if any(link.verb.tense not in UNTENSED for link in links[1:]):
        raise DeclinedError(Reason.UNSURE)
    tense = links[0].verb.tense
    verb, rest = _indicative(
        links, position.tense or ("preterite" if _is_past(parse, heads[0]) else "present")
    )
    is_main = parse.head(parse.first_conjunct(heads[0])) == ROOT
    is_wish = any(parse.form(one) in WORDS["wishes"] for one in range(places[0]))
    return Group(
        heads,
        places[0],
        verb,
        rest,
        frozenset(used),
        last if is_predicate else None,
        is_finite=tense not in UNTENSED,
        is_passive=is_participle and auxiliary == "ser" and not is_predicate,
        is_order=tense in ("present subjunctive", "imperative")
        and is_main
        and not is_wish
        and (not rest or verb.lemma in WORDS["intending"]),
    )


def _chain(parse: Parse, head: int, position: Position) -> list[int]:
    """The head with the auxiliaries above it and the verbs that it is an auxiliary of."""
    heads = [head]
    while (above := parse.head(heads[0])) != ROOT and _is_auxiliary_of(
        parse, above, heads[0], WORDS["intending"]
    ):
        heads.insert(0, above)
        stand_alone(parse, above, position)
    for last in heads:
        if last == heads[-1]:
            heads += [one for one in parse.dependents(last) if _is_auxiliary_of(parse, last, one)][
                :1
            ]
    return heads


def _is_auxiliary_of(parse: Parse, verb: int, other: int, also: Collection[str] = ()) -> bool:
    """Whether two verbs make one group, as those of deve sair and está a sair do.

    The verbs of `also` count as auxiliaries.
    """
    lemma, opener = parse.lemma(verb), parse.preposition(other)
    holds_object = "que" in map(parse.form, parse.dependents(verb, "obj"))  # o que tentei ler
    is_auxiliary = lemma in WORDS["auxiliaries"] or lemma in also or holds_object
    if not is_auxiliary or parse.upos(verb) not in VERBAL or other < verb:
        return False
    if not parse.is_clause(other) or parse.has_tense(other) or (lemma, opener) == ("deixar", ""):
        return False
    if any(one < other for one in parse.dependents(verb, "obj") if parse.upos(one) != "PRON"):
        return False
    if (parse.form(verb + 1), parse.form(verb + 2)) == ("a", "o"):  # ficou ao vê-lo
        return False
    is_next = parse.phrase(other)[0] == verb + 1 and parse.relation(other) != "conj"
    is_next |= (lemma, opener) == ("haver", "que")  # há, pois, que sair
    return opener in ("", *_LINKING_WORDS) and (parse.relation(other) == "xcomp" or is_next)


def _link(parse: Parse, between: range, position: Position, used: set[int]) -> Link:
    """The verb after some words, with its pronouns and those of the words that lead to it."""
    place = between.stop
    pronouns = [one for one in clitics_of(parse, place) if one not in used]
    used.update(pronouns)
    lead = []
    for one in between:
        form = parse.form(one)
        is_linking = form in _LINKING_WORDS and parse.relation(one) in ("mark", "fixed", "case")
        is_ours = is_linking and (parse.head(one) >= place or parse.head(one) == between.start - 1)
        is_adverb = parse.upos(one) == "ADV" and parse.head(one) not in between
        is_adverb = is_adverb and not (parse.is_pause(one - 1) or parse.dependents(one))
        if one == position.top and parse.head(one) not in between:
            lead.append(HERE)
        elif (is_ours or is_adverb) and not parse.is_dropped(one) and one not in used:
            lead.append(form)
        else:
            continue
        used.add(one)
    verb = read_verb(parse, place).with_pronouns(pronouns_at(parse, pronouns))
    return Link(joined(*lead), verb, is_proclitic=bool(pronouns) and pronouns[0] < place)


def _indicative(links: list[Link], tense: str) -> tuple[Verb, tuple[Link, ...]]:
    """The verbs in the indicative. The first takes `tense` if it has none."""
    first, *rest = links
    verb = first.verb
    is_perfect = verb.lemma in ("ter", "haver") and rest and rest[0].verb.tense == "participle"
    if is_perfect and verb.tense in (*UNTENSED, "present subjunctive", "future subjunctive"):
        participle, *rest = rest  # tenha saído and ter saído both become saiu
        pronouns = verb.pronouns + participle.verb.pronouns
        return Verb(participle.verb.lemma, "preterite", verb.person, pronouns), tuple(rest)
    if verb.tense in UNTENSED:
        is_state = verb.lemma in ("estar", "haver", "poder", "ser", "ter") and not rest
        return verb.changed(_of_state(tense) if is_state else tense), tuple(rest)
    return verb.changed(_INDICATIVES.get(verb.tense)), tuple(rest)


def _of_state(tense: str) -> str:
    return tense.replace("preterite", "imperfect")


def _has_agent(parse: Parse, participle: int) -> bool:
    return any(parse.preposition(one) == "por" for one in parse.dependents(participle, "obl"))


def _is_past(parse: Parse, head: int) -> bool:
    """Whether the nearest finite verb above a clause is in a past tense."""
    for one in parse.ancestors(head):
        if parse.has_tense(one):
            try:
                return read_verb(parse, parse.first_verb(one)).tense in PAST
            except DeclinedError:
                break
    return False


def _small_clause(parse: Parse, head: int, position: Position) -> Group:
    """A copula for an adjective or a participle that describes a noun."""
    masculine = parse.form(head).removesuffix("s")[:-1] + "o"
    is_state = not WORDS["states"].isdisjoint((masculine, parse.lemma(head)))
    start = min(head, position.top) if parse.head(position.top) == head else head
    is_before = position.top < head and parse.head(position.top) == head
    is_graded = is_before and position.label in _OF_QUALITIES
    if parse.upos(head) == "VERB" and not is_state:
        is_event = habit(parse.lemma(head), "passive") > _OFTEN_PASSIVE and not is_graded
        if is_event or _has_agent(parse, head):
            link = Link(HERE * is_before, read_verb(parse, head))
            used = frozenset({head, position.top} if is_before else {head})
            is_lasting = (
                is_graded or position.label == "PAh" or parse.lemma(head) in WORDS["lasting"]
            )
            tense = _of_state(position.tense or "present") if is_lasting else position.tense
            verb = Verb("ser", tense or "preterite")
            return Group([head], start, verb, (link,), used, is_passive=True)
        is_state = not is_graded or is_set_off(parse, head)
    is_passing = is_state or (parse.relation(head) in ("advcl", "xcomp") and position.label != "MP")
    tense = position.tense or ("imperfect" if _is_past(parse, head) else "present")
    return Group([head], start - 1, Verb("estar" if is_passing else "ser", tense), predicate=head)
