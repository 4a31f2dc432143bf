"""Choose the words of a phrase that a test keeps, and check that they make a phrase."""

from collections.abc import Collection, Sequence
from enum import IntEnum

from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, VERBAL, Parse

_ASIDES = ("parataxis", "discourse", "vocative", "dislocated", "dep", "list", "orphan")
_OPTIONAL = ("obl", "nmod", "appos", "amod", "acl", "advcl", "advmod")
_LONGEST_ASIDE = 8  # words
_DANGLING = ("ADP", "CCONJ", "SCONJ")


class Brevity(IntEnum):
    """How much is left out. Asides and finite adverbial clauses always are."""

    FULL = 0
    NO_CLAUSES = 1  # that say more of a noun, or give a purpose
    BARE = 2  # nor what else describes a noun, except adjectives and phrases with de


class Trimmer:
    """Keeps the core of each phrase, and the words of `needed` wherever they are."""

    def __init__(
        self, parse: Parse, brevity: Brevity, needed: Collection[int] = (), adverb: range = range(0)
    ) -> None:
        self._parse = parse
        self.brevity = brevity
        self._needed = needed
        self._adverb = adverb

    def kept(self, top: int, without: Collection[int] = ()) -> list[int]:
        """The words that a phrase keeps. An optional part that would follow a gap is left out."""
        parse = self._parse
        places, stretch = [top], parse.stretch(top)
        for one in parse.dependents(top):
            if one in without or one not in stretch or not self.stays(one):
                continue
            part = self.kept(one)
            is_optional = parse.relation(one) in (*_OPTIONAL, "conj") and one not in self._needed
            if is_optional and one > top:
                gap = range(max(places) + 1, part[0])
                is_listed = parse.relation(one) == "conj" and self._continues_list(one)
                words = [place for place in part if parse.relation(place) != "cc" or place > one]
                is_cut = is_cut_short(parse, part[-1]) and part[-1] + 1 not in self._adverb
                if (
                    not (is_listed or self.runs_on(gap))
                    or not is_sound(parse, words)
                    or (is_cut and parse.upos(top) != "PRON")
                ):
                    continue
            elif (
                one > top
                and one not in self._needed
                and parse.is_pause(part[0] - 1)
                and max(places) > top
                and parse.form(part[0] - 1) == ","
            ):
                continue
            places += part
        return sorted(places)

    def runs_on(self, gap: range) -> bool:
        """Whether only marks, the adverb or one aside lie between two words."""
        parse = self._parse
        words = [one for one in gap if not parse.is_mark(one) and one not in self._adverb]
        return not words or (parse.is_pause(gap[0]) and parse.is_pause(gap[-1]))

    def _continues_list(self, place: int) -> bool:
        """Whether the member before a conjunct lost no more than its own descriptions."""
        parse = self._parse
        first = parse.head(place)
        previous = max([first, *(one for one in parse.dependents(first, "conj") if one < place)])
        between = range(previous, parse.phrase(place)[0] - 1)
        return not any(parse.is_pause(one) or parse.is_finite(one) for one in between)

    def stays(self, place: int) -> bool:
        """Whether a dependent stays with its head."""
        parse = self._parse
        relation = parse.relation(place)
        if place in self._needed:
            return True
        if relation in _ASIDES:
            return False
        if (
            relation == "mark"
            and parse.is_pause(place - 1)
            and place - 2 in parse.dependents(parse.head(place), "mark")
        ):
            return False
        if relation == "conj":
            return self._is_listed(place)
        if relation not in _OPTIONAL or parse.form(place) in WORDS["negations"]:
            return True
        if is_set_off(parse, place):
            return False
        if relation == "advcl":
            return self._adverbial_stays(place)
        if (
            relation == "obl"
            and place < parse.head(place)
            and parse.form(place) in WORDS["relatives"]
        ):
            return True
        return self._description_stays(place)

    def _is_listed(self, place: int) -> bool:
        """Whether a conjunct is a member of a list of phrases, and not a further clause."""
        parse = self._parse
        first = parse.head(place)
        if parse.is_clause(place) or parse.dependents(place, "nsubj"):
            return False
        if parse.upos(first) in VERBAL and not parse.is_participle(first):
            return False
        if (
            parse.dependents(place, "case")
            and not parse.preposition(first)
            and parse.upos(first) in NOMINAL
        ):
            return False
        members = [one for one in parse.dependents(first, "conj") if not parse.is_clause(one)]
        links = [link for one in members if one >= place for link in parse.dependents(one, "cc")]
        if not links:
            return not parse.is_pause(parse.before(parse.phrase(place)[0]))
        is_afterthought = parse.is_pause(parse.before(links[0])) and place == members[0]
        return parse.form(links[0]) in WORDS["list_links"] and not is_afterthought

    def _adverbial_stays(self, place: int) -> bool:
        parse = self._parse
        opener = parse.form(parse.phrase(place)[0])
        if not parse.is_clause(place):
            return True
        if place < parse.head(place):
            return False
        if parse.has_tense(place):
            return opener in ("de", "que", "como", "quanto", "a", "em", "com")
        if parse.feat(parse.first_verb(place), "VerbForm") == "Ger":
            return opener == "como" or parse.head(place) == parse.phrase(place)[0] - 1
        return opener in WORDS["complement_marks"] or self.brevity == Brevity.FULL

    def _description_stays(self, place: int) -> bool:
        parse = self._parse
        head, relation = parse.head(place), parse.relation(place)
        if parse.upos(head) not in ("NOUN", "PROPN") or place < head:
            return True
        if parse.lemma(head) in WORDS["light_nouns"] and parse.phrase(place)[0] == head + 1:
            return True
        if relation == "acl" and parse.preposition(place) not in ("de", "a", "em"):
            limit = Brevity.NO_CLAUSES if parse.is_clause(place) else Brevity.BARE
            return self.brevity < limit
        if relation == "nmod" and parse.preposition(place) not in ("de", "entre", ""):
            is_complement = parse.phrase(place)[0] == head + 1
            return self.brevity < Brevity.BARE or is_complement
        return True


def is_set_off(parse: Parse, place: int) -> bool:
    """Whether a pause parts a phrase from its head, and does not just close an aside between them."""
    phrase, head = parse.phrase(place), parse.head(place)
    if place < head:
        return parse.is_pause(parse.after(phrase[-1])) and parse.after(phrase[-1]) < head
    pause = parse.before(phrase[0])
    if not parse.is_pause(pause):
        return False
    if parse.form(pause) in (")", "]"):
        return False
    if parse.upos(phrase[0]) not in ("ADP", "SCONJ") or parse.has_tense(place):
        return True
    earlier = range(pause - 1, max(head, pause - _LONGEST_ASIDE - 2), -1)
    opening = next((one for one in earlier if parse.is_pause(one)), None)
    return opening is None or parse.word(opening - 1).start != parse.word(head).start


def is_sound(parse: Parse, places: Sequence[int]) -> bool:
    """Whether words can be one phrase: nothing dangles, and each finite verb has its opener."""
    first, last = places[0], places[-1]
    is_article = parse.upos(last) == "DET" and parse.feat(last, "PronType") == "Art"
    if (
        (parse.upos(first) == "CCONJ" and parse.form(first) != "nem")
        or parse.upos(last) in _DANGLING
        or is_article
    ):
        return False
    waiting = unfinished = 0  # the open subordinate clauses that may take a verb, and that must
    for place, following in zip(places, [*places[1:], None], strict=True):
        is_parted = following is not None and following > parse.after(place)
        if (
            is_parted
            and parse.upos(place) in ("ADP", "CCONJ")
            and parse.upos(following or 0) in ("ADP", "CCONJ")
            and parse.upos(place) + parse.upos(following or 0) != "CCONJADP"
        ):
            return False
        if parse.form(place) in WORDS["subordinators"]:
            waiting += 1
            unfinished += _needs_finite_verb(parse, place)
        elif parse.is_finite(place) and parse.form(place) != "há":
            if not waiting:
                return False
            waiting, unfinished = waiting - 1, max(unfinished - 1, 0)
    return not unfinished


def _needs_finite_verb(parse: Parse, place: int) -> bool:
    """Whether a word opens a finite clause, as que does except in do que and ter que."""
    if parse.form(place) not in WORDS["relatives"] or parse.lemma(place - 1) in ("ter", "haver"):
        return False
    if parse.form(place + 1) in ("sim", "não") and parse.is_pause(place + 2):
        return False
    earlier = {parse.form(one) for one in range(place - 5, place)}
    return earlier.isdisjoint(WORDS["comparing"])


def without_heading(parse: Parse, places: list[int]) -> list[int]:
    """A subject without a heading that ran into its sentence: História A vila cresceu."""
    for number, place in enumerate(places):
        if not parse.word(place).form.istitle():
            break
        if number and parse.feat(place, "PronType") == "Art" and place != places[-1]:
            return places[number:]
    return places


def is_cut_short(parse: Parse, last: int) -> bool:
    """Whether a phrase ends in a verb or a light noun that lost the words which completed it."""
    is_verb = parse.upos(last) in VERBAL and not parse.is_participle(last)
    following = parse.after(last)
    if parse.lemma(last) in WORDS["light_nouns"] and parse.form(following) in (
        "de",
        "que",
        "como",
        "em",
    ):
        return True
    is_end = (
        parse.is_pause(following) or parse.is_finite(following) or parse.upos(following) == "CCONJ"
    )
    return is_verb and not is_end


def ends_well(parse: Parse, last: int) -> bool:
    """Whether a clause can stop at a word, to judge by the one that followed it."""
    following = parse.after(last)
    if parse.form(last) in ("o", "a", "os", "as") and parse.word(last - 1).upos != "VERB":
        return False
    if parse.upos(last) == "NOUN" and parse.feat(following, "VerbForm") == "Inf":
        return False
    is_bare = parse.upos(following) in ("NOUN", "PROPN", "NUM") and not parse.is_dropped(following)
    return not is_bare or parse.word(following).form.istitle()


def is_noun_phrase(parse: Parse, place: int) -> bool:
    is_nominal = parse.upos(place) in NOMINAL or bool(parse.dependents(place, "det"))
    return is_nominal and not parse.preposition(place)
