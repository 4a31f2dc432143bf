"""The adverb with the words that move with it: não muito clara nem sucintamente."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from lexmente.domain.trees import ROOT
from lexmente.workflows.entries.paraphrase.grammar import COMPLEMENTS, TENSES, WORDS
from lexmente.workflows.entries.paraphrase.nominals import borrowed
from lexmente.workflows.entries.paraphrase.parse import Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.soundness import is_sound
from lexmente.workflows.entries.paraphrase.trimming import Brevity, Trimmer
from lexmente.workflows.entries.paraphrase.writing import contracted, joined, written

_LONGEST_COMPLEMENT = 16  # words
_LEADING = ("case", "mark", "det", "amod", "nummod", "fixed", "cop", "aux", "advmod", "nsubj")


@dataclass(frozen=True, slots=True)
class Member:
    """An adverb of a series, or the only one. `link` is what joins it to the one before."""

    form: str
    adjective: str | None
    link: str = ""


@dataclass(frozen=True, slots=True)
class Adverbial:
    """The whole phrase: its negation, its degree words, its adverbs and their complement."""

    members: Sequence[Member]
    is_negated: bool = False
    degree: str = ""
    complement: str = ""

    @property
    def affirmative(self) -> str:
        """The phrase without its negation."""
        return self.around([member.form for member in self.members])

    def around(self, forms: Sequence[str]) -> str:
        """The same with another word for each adverb: muito claro e sucinto."""
        series = (f"{one.link} {form}" for one, form in zip(self.members, forms, strict=True))
        return joined(self.degree, *series, self.complement)


@dataclass(frozen=True, slots=True)
class Position:
    """Where the phrase stood. In the tree, its `top` word stands for it all.

    `label` is its likely class, which settles only what the words leave open. `tense` is
    the one that it calls for, if any.
    """

    places: range
    top: int
    is_detached: bool
    label: str | None
    gives_example: bool
    tense: str | None

    @property
    def with_pauses(self) -> range:
        """Its places, and those of the commas that set it off."""
        return range(self.places.start - self.is_detached, self.places.stop + self.is_detached)


def take_adverbial(
    parse: Parse, offset: int, series: Adverbial, label: str | None
) -> tuple[Adverbial, Position]:
    """Find the phrase of the adverb at an offset, and make it one word with no dependents."""
    adverb = next((one for one in parse.places if parse.word(one).end > offset), None)
    if adverb is None:
        raise DeclinedError(Reason.UNSURE)
    form = series.members[-1].form
    if (
        parse.form(adverb - 1) == "ou"
        and parse.is_pause(adverb - 2)
        and parse.word(adverb + 1).form.istitle()
    ):
        raise DeclinedError(Reason.NO_CLAUSE)  # it gives another name: Rui, ou simplesmente Ruca
    start = _start_of_degree(parse, adverb)
    if form.split()[-1] in WORDS["measured"]:
        start = _start_of_duration(parse, start)
    degree = [parse.form(one) for one in range(start, adverb)]
    complement, end = _complement(parse, adverb, degree, form)
    is_negated = parse.form(start - 1) == "não" and not parse.is_finite(end)
    places = range(start - is_negated, end)
    top = _collapse(parse, places)
    partner = places.start - 2  # apenas e somente
    is_paired = parse.form(partner) in WORDS["focusing"] or parse.form(partner).endswith("mente")
    if is_paired and parse.form(partner + 1) in ("e", ",") and not parse.dependents(partner):
        parse.drop([partner])
    before, after = parse.before(places.start), parse.after(places[-1])
    opens = parse.is_pause(before) or parse.is_conjunction(before)
    is_heading = not parse.form(before) and parse.form(after) == "que"  # felizmente que saiu
    is_detached = is_heading or (opens and parse.is_pause(after))
    if parse.form(before) in ("e", "ou") and parse.form(after) != "," and is_detached:
        is_detached = False  # pela internet ou presencialmente
        _replace_adjunct(parse, top, before)
    elif (
        parse.form(before) == "até"
        and parse.form(before - 1) in ("e", "ou")
        and parse.is_pause(after)
    ):
        _replace_adjunct(parse, top, before - 1)
    adverbial = replace(
        series, is_negated=is_negated, degree=" ".join(degree), complement=complement
    )
    return adverbial, Position(places, top, is_detached, label, "exemplo" in form, TENSES.get(form))


def _replace_adjunct(parse: Parse, adverb: int, link: int) -> None:
    """Put the adverb in the place of the adjunct that a conjunction joins it to."""
    if parse.head(adverb) > adverb or parse.upos(parse.head(adverb)) == "NOUN":
        last = link - 1 - parse.is_pause(link - 1)
        verbs = (one for one in (last, *parse.ancestors(last)) if parse.is_clause(one))
        parse.attach(adverb, next(verbs, parse.head(adverb)))
    phrases = parse.dependents(parse.head(adverb), "obj", "obl", "advmod")
    adjuncts = [one for one in phrases if parse.relation(one) != "obj" or parse.preposition(one)]
    parse.drop([*[one for one in adjuncts if one < link][-1:], *range(link, adverb)])


def _start_of_duration(parse: Parse, adverb: int) -> int:
    """The first word of dois anos mais tarde, or the adverb if no length of time precedes it."""
    if parse.lemma(adverb - 1) not in WORDS["durations"]:
        return adverb
    start = adverb - 1
    while parse.upos(start - 1) in ("NUM", "DET"):
        start -= 1
    return adverb if parse.upos(start - 1) == "ADP" else start


def _start_of_degree(parse: Parse, adverb: int) -> int:
    start = adverb
    if (parse.form(start - 2), parse.form(start - 1)) == ("um", "pouco"):
        return start - 2
    while parse.form(start - 1) in WORDS["degrees"] and parse.upos(start - 1) != "NOUN":
        start -= 1
    if parse.form(start - 1) in ("só", "apenas") and parse.upos(start - 1) == "ADV":
        return start - 1
    if start == adverb:
        return start
    if (parse.form(start - 2), parse.form(start - 1)) == ("cada", "vez"):
        return start - 2
    is_superlative = parse.form(start - 1) == "o" and parse.form(adverb + 1) == "possível"
    return start - (is_superlative or (parse.form(start - 1), parse.form(start)) == ("um", "pouco"))


def _complement(parse: Parse, adverb: int, degree: Sequence[str], lemma: str) -> tuple[str, int]:
    """The words after the adverb that stay with it, and the end of all that belongs to it."""
    following = adverb + 1
    if degree and parse.form(following) == "possível":
        return "possível", following + 1
    if (parse.form(following), parse.form(following + 1)) == ("quanto", "possível"):
        return "quanto possível", following + 2
    opener = following + 2 * ((parse.form(following), parse.form(following + 1)) == ("de", "o"))
    is_compared = not WORDS["comparatives"].isdisjoint(degree)
    if is_compared and parse.form(opener) in WORDS["comparison_openers"]:
        end = _next_pause(parse, opener)
        if parse.head(parse.top(range(adverb, end))) < adverb:
            return "", end  # the comparison is left out
    if parse.form(following) not in COMPLEMENTS.get(lemma, ()) or parse.upos(following) == "DET":
        return "", following
    noun = following + 1
    if parse.is_pause(noun):
        raise DeclinedError(Reason.UNSURE)
    while parse.relation(noun) in _LEADING and parse.head(noun) > noun:
        noun = parse.head(noun)
    if parse.form(noun) in ("qual", "quais") and parse.upos(adverb - 1) == "NOUN":
        clause = next((one for one in parse.ancestors(noun) if parse.is_clause(one)), adverb)
        parse.attach(adverb, clause, "advmod")  # o tema relativamente ao qual votei
        owner = borrowed(parse, adverb - 1, clause)
        return contracted(parse.form(following), owner.text), noun + 1
    trimmer = Trimmer(parse, Brevity.BARE)
    kept = trimmer.kept(noun)
    if len(kept) > _LONGEST_COMPLEMENT:
        kept = trimmer.kept(noun, parse.dependents(noun, "conj"))
    words = sorted({following, *(one for one in kept if one > following)})
    end = max(parse.phrase(noun)) + 1
    is_subject = parse.feat(end, "VerbForm") == "Inf"  # independentemente de o Rui sair
    if not is_subject and is_sound(parse, words) and len(words) <= _LONGEST_COMPLEMENT:
        ends = (one for one in range(words[-1] + 1, end) if parse.is_pause(one))
        return written(parse, words), next(ends, end)
    return contracted(parse.form(following), "isso"), _next_pause(parse, words[-1])


def _next_pause(parse: Parse, start: int) -> int:
    return next(one for one in count(start) if parse.is_pause(one))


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
        is_conjunct = parse.relation(one) == "conj" and not parse.is_clause(one)
        if (is_conjunct or parse.relation(one) == "cc") and one != head:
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
        if is_next and not parse.is_clause(one) if has_copula else parse.has_tense(one):
            return one
    raise DeclinedError(Reason.PREDICATE if has_copula else Reason.NO_CLAUSE)
