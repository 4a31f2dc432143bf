"""The adverb with the words that move with it: não muito clara nem sucintamente."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.grammar import COMPLEMENTS, WORDS
from lexmente.workflows.entries.paraphrase.parse import Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.trimming import Brevity, Trimmer, is_sound
from lexmente.workflows.entries.paraphrase.writing import joined, written

_FUNCTIONS = ("case", "mark", "det", "amod", "nummod", "fixed", "cop", "aux", "advmod", "nsubj")


@dataclass(frozen=True, slots=True)
class Member:
    """An adverb of a series, or the only one: its span in the sentence, and its words."""

    start: int
    end: int
    lemma: str
    adjective: str | None
    is_reduced: bool = False


@dataclass(frozen=True, slots=True)
class Adverbial:
    """The whole phrase. `frame` holds its other words, with `{}` for each member."""

    members: Sequence[Member]
    frame: str = "{}"
    degree: str = ""
    is_negated: bool = False

    @property
    def text(self) -> str:
        forms = [
            member.lemma.removesuffix("mente") if member.is_reduced else member.lemma
            for member in self.members
        ]
        return joined("não" * self.is_negated, self.with_members(forms))

    def with_members(self, forms: Sequence[str]) -> str:
        """The phrase, without its negation, around other words: muito claro e sucinto."""
        pieces = self.frame.split("{}")
        return "".join(piece + form for piece, form in zip(pieces, [*forms, ""], strict=True))


@dataclass(frozen=True, slots=True)
class Position:
    """Where the phrase stood. In the tree, its `top` word stands for it all."""

    places: range
    top: int
    is_detached: bool


def take_adverbial(parse: Parse, members: Sequence[Member]) -> tuple[Adverbial, Position]:
    """Find the adverb's phrase, and make it one word of the tree, with nothing below it."""
    spans = [
        [
            one
            for one in parse.places
            if member.start < parse.word(one).end and parse.word(one).start < member.end
        ]
        for member in members
    ]
    if not all(spans):
        raise DeclinedError(Reason.UNSURE)
    own = range(spans[0][0], spans[-1][-1] + 1)
    start = _start_of_degree(parse, own)
    degree = " ".join(parse.form(one) for one in range(start, own.start))
    words, end = _after(parse, own, degree, members[-1].lemma)
    stand_ins: Mapping[int, str] = {span[0]: "\0" for span in spans}
    inner = {one for span in spans for one in span[1:]}
    frame = joined(
        degree,
        *(stand_ins.get(one, parse.form(one)) for one in own if one not in inner),
        written(parse, words).replace("{}", "") if words else "",
    )
    is_negated = parse.form(start - 1) == "não"
    places = range(start - is_negated, end)
    top = _collapse(parse, places)
    before, after = parse.before(places.start), parse.after(places[-1])
    opens = (
        parse.is_pause(before)
        or parse.upos(before) in ("CCONJ", "SCONJ")
        or parse.form(before) == "que"
    )
    is_detached = opens and parse.is_pause(after)
    adverbial = Adverbial(members, frame.replace("\0", "{}"), degree, is_negated)
    return adverbial, Position(places, top, is_detached)


def _start_of_degree(parse: Parse, own: range) -> int:
    start = own.start
    while parse.form(start - 1) in WORDS["degrees"] and parse.upos(start - 1) not in (
        "NOUN",
        "PRON",
    ):
        is_its_own = start - 1 < parse.head(start - 1) < own.stop
        if not is_its_own and (len(own) > 1 or parse.form(start - 1) in ("bem", "meio", "pouco")):
            break
        start -= 1
    if start < own.start:
        if (parse.form(start - 2), parse.form(start - 1)) in (("cada", "vez"), ("um", "tanto")):
            return start - 2
        is_superlative = parse.form(start - 1) == "o" and parse.form(own.stop) in (
            "possível",
            "que",
        )
        if is_superlative or (parse.form(start - 1), parse.form(start)) == ("um", "pouco"):
            return start - 1
    return start


def _after(parse: Parse, own: range, degree: str, lemma: str) -> tuple[list[int], int]:
    """The words after the adverb that stay with it, and the end of all that belongs to it."""
    following = own.stop
    if degree and parse.form(following) == "possível":
        return [following], following + 1
    if WORDS["comparatives"].intersection(degree.split()):
        opener = following + 2 * ((parse.form(following), parse.form(following + 1)) == ("de", "o"))
        if parse.form(opener) in WORDS["comparison_openers"]:  # the comparison is left out
            pauses = (one for one in range(opener, len(parse.words) + 1) if parse.is_pause(one))
            end = next(pauses)
            if parse.head(parse.top(range(own.start, end))) < own.start:
                return [], end
    if parse.form(following) in COMPLEMENTS.get(lemma, ()) and parse.upos(following) != "DET":
        noun = following + 1
        if noun not in parse.places or parse.is_pause(noun):
            raise DeclinedError(Reason.UNSURE)
        while parse.relation(noun) in _FUNCTIONS and parse.head(noun) > noun:
            noun = parse.head(noun)
        kept = Trimmer(parse, Brevity.NO_CLAUSES).kept(noun)
        words = sorted({following, *(one for one in kept if one > following)})
        if not is_sound(parse, words):
            raise DeclinedError(Reason.UNSURE)
        return words, words[-1] + 1
    return [], following


def _collapse(parse: Parse, places: range) -> int:
    """Leave one word of the phrase in the tree, and hand its outer dependents to its head."""
    top = parse.top(places)
    outer = [one for place in places for one in parse.dependents(place) if one not in places]
    if parse.head(top) == ROOT or any(parse.relation(one) in ("cop", "nsubj") for one in outer):
        parse.attach(top, _true_predicate(parse, places, outer), "advmod")
    head = parse.head(top)
    is_second = parse.relation(top) == "conj" and parse.upos(places.start - 1) == "CCONJ"
    if is_second and not parse.is_clause(head) and parse.head(head) != ROOT:
        head = parse.head(head)  # com calma e lentamente
    parse.attach(top, head, "advmod")
    for one in outer:
        is_its_own = parse.relation(one) in ("cc", "fixed") or (
            parse.relation(one) == "conj" and not parse.is_clause(one)
        )
        if is_its_own and one != head:
            parse.drop([one])
        else:
            parse.attach(one, head)
    parse.drop(one for one in places if one != top)
    return top


def _true_predicate(parse: Parse, places: range, outer: Sequence[int]) -> int:
    """The word that heads the clause, where the parser took the adverb for its head."""
    has_copula = any(parse.relation(one) == "cop" for one in outer)
    for one in outer:
        is_next = one >= places.stop and parse.phrase(one)[0] == parse.after(places[-1])
        if has_copula and is_next and (parse.is_quality(one) or not parse.preposition(one)):
            return one
        if not has_copula and parse.has_tense(one):
            return one
    raise DeclinedError(Reason.PREDICATE if has_copula else Reason.NO_CLAUSE)
