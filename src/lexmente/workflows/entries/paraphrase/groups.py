"""Find the verbs that make one clause, and give the first a tense that can stand alone."""

from dataclasses import dataclass, replace

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.clause import Link
from lexmente.workflows.entries.paraphrase.grammar import WORDS, habit
from lexmente.workflows.entries.paraphrase.locating import stand_alone
from lexmente.workflows.entries.paraphrase.parse import VERBAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.verbs import (
    PAST,
    Verb,
    clitics_of,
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
_UNTENSED = ("infinitive", "gerund", "participle")
_LINKING_WORDS = ("a", "de", "que", "por")
_OFTEN_PASSIVE = 0.025  # of a verb's uses: above it, its participle names an event and not a state


@dataclass(frozen=True, slots=True)
class Group:
    """The verbs of a clause. `heads` are the words that its phrases depend on, from the top down.

    `predicate` is the noun or adjective after a copula. A small clause has no `places` of verbs.
    `used` holds the places of all the words that `verb` and `links` stand for.
    """

    heads: list[int]
    places: list[int]
    predicate: int | None
    verb: Verb
    links: tuple[Link, ...]
    used: frozenset[int]
    is_finite: bool
    is_passive: bool

    @property
    def top(self) -> int:
        return self.heads[0]

    @property
    def main(self) -> Verb:
        return self.links[-1].verb if self.links else self.verb


def verb_group(parse: Parse, head: int, position: Position) -> Group:
    heads = _chain(parse, head, position)
    last = heads[-1]
    places = sorted(one for head in heads for one in (head, *parse.dependents(head, "cop", "aux")))
    being = max((one for one in places if one != last), default=None)
    is_participle = parse.is_participle(last) and parse.upos(last) == "VERB"
    if being is None and not parse.is_clause(last):
        return _small_clause(parse, last)
    is_passive = is_participle and being is not None and parse.lemma(being) == "ser"
    is_perfect = is_participle and being is not None and parse.lemma(being) in ("ter", "haver")
    is_verb = (
        is_passive
        or is_perfect
        or (
            parse.upos(last) in VERBAL
            and not parse.is_participle(last)
            and not parse.dependents(last, "cop")
        )
    )
    if not is_verb:
        places.remove(last)
    used = set(places)
    links = [
        _link(parse, place, earlier, position, used)
        for earlier, place in zip([None, *places], places, strict=False)
    ]
    if any(link.verb.tense not in _UNTENSED for link in links[1:]):
        raise DeclinedError(Reason.UNSURE)
    is_finite = links[0].verb.tense not in _UNTENSED
    verb, rest = _indicative(links, _is_past(parse, heads[0]))
    return Group(
        heads, places, None if is_verb else last, verb, rest, frozenset(used), is_finite, is_passive
    )


def _chain(parse: Parse, head: int, position: Position) -> list[int]:
    """The head with the auxiliaries above it and the verbs that it is an auxiliary of."""
    heads = [head]
    while (above := parse.head(heads[0])) != ROOT and _is_auxiliary_of(parse, above, heads[0]):
        heads.insert(0, above)
        stand_alone(parse, above, position)
    while below := [
        one for one in parse.dependents(heads[-1]) if _is_auxiliary_of(parse, heads[-1], one)
    ]:
        heads.append(below[0])
    return heads


def _is_auxiliary_of(parse: Parse, verb: int, other: int) -> bool:
    """Whether two verbs make one group, as those of deve sair and está a sair do."""
    if (
        parse.lemma(verb) not in WORDS["auxiliaries"]
        or parse.upos(verb) not in VERBAL
        or other < verb
    ):
        return False
    if (
        not parse.is_clause(other)
        or parse.has_tense(other)
        or parse.dependents(verb, "obj")
        and other not in parse.dependents(verb, "obj")
    ):
        return False
    opener = parse.preposition(other)
    if parse.lemma(verb) == "ser" or (parse.lemma(verb) == "deixar" and opener != "de"):
        return False
    is_next = (
        parse.relation(other) in ("ccomp", "obj", "advcl") and parse.phrase(other)[0] == verb + 1
    )
    return opener in ("", *_LINKING_WORDS) and (parse.relation(other) == "xcomp" or is_next)


def _link(
    parse: Parse, place: int, earlier: int | None, position: Position, used: set[int]
) -> Link:
    """A verb with its pronouns, and the words that lead to it from the verb before."""
    pronouns = [one for one in clitics_of(parse, place) if one not in used]
    used.update(pronouns)
    lead = []
    for one in range(place if earlier is None else earlier + 1, place):
        is_link = (
            parse.form(one) in _LINKING_WORDS
            and parse.relation(one) in ("mark", "fixed", "case")
            and parse.head(one) >= place
        )
        is_adverb = parse.form(one) in WORDS["preverbal"] and not parse.is_pause(one - 1)
        if one == position.top or (
            (is_link or is_adverb)
            and one not in position.places
            and not parse.is_dropped(one)
            and one not in used
        ):
            lead.append(HERE if one == position.top else parse.form(one))
            used.add(one)
    verb = read_verb(parse, place).with_pronouns(pronouns_at(parse, pronouns))
    if earlier is not None and verb.tense == "future subjunctive":  # spelt as the infinitive is
        verb = replace(verb, tense="infinitive")
    return Link(joined(*lead), verb, is_proclitic=bool(pronouns) and pronouns[0] < place)


def _indicative(links: list[Link], is_past: bool) -> tuple[Verb, tuple[Link, ...]]:
    first, *rest = links
    verb = first.verb
    is_perfect = verb.lemma in ("ter", "haver") and rest and rest[0].verb.tense == "participle"
    if is_perfect and verb.tense in (*_UNTENSED, "present subjunctive", "future subjunctive"):
        participle, *rest = rest  # tenha saído and ter saído both become saiu
        pronouns = verb.pronouns + participle.verb.pronouns
        return Verb(participle.verb.lemma, "preterite", verb.person, pronouns), tuple(rest)
    if verb.tense in _UNTENSED:
        is_state = verb.lemma in WORDS["involuntary"] and not (verb.lemma == "ser" and rest)
        past = "imperfect" if is_state else "preterite"
        return Verb(verb.lemma, past if is_past else "present", verb.person, verb.pronouns), tuple(
            rest
        )
    return verb.changed(_INDICATIVES.get(verb.tense)), tuple(rest)


def _is_past(parse: Parse, head: int) -> bool:
    """Whether the nearest finite verb above a clause is in a past tense."""
    verb = next(
        (parse.first_verb(one) for one in parse.ancestors(head) if parse.has_tense(one)), None
    )
    if verb is None:
        return False
    try:
        return read_verb(parse, verb).tense in PAST
    except DeclinedError:
        return False


def _small_clause(parse: Parse, head: int) -> Group:
    """A copula for an adjective or a participle that describes a noun."""
    tense = "imperfect" if _is_past(parse, head) else "present"
    lemma, form = parse.lemma(head), parse.form(head)
    is_state = form.rstrip("s")[:-1] + "o" in WORDS["states"] or lemma in WORDS["states"]
    if parse.upos(head) == "VERB" and not is_state:
        if parse.dependents(head, "obl:agent") or habit(lemma, "passive") > _OFTEN_PASSIVE:
            link = Link("", read_verb(parse, head))
            return Group(
                [head],
                [head],
                None,
                Verb("ser", "preterite"),
                (link,),
                frozenset({head}),
                False,
                True,
            )
        is_state = True
    verb = Verb("estar" if is_state or parse.relation(head) == "advcl" else "ser", tense)
    return Group([head], [], head, verb, (), frozenset(), False, False)
