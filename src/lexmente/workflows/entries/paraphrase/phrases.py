"""The phrases of the adverb's clause, each trimmed, checked and written out."""

from collections.abc import Sequence
from itertools import count

from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.clause import Part, Role
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.groups import Group
from lexmente.workflows.entries.paraphrase.nominals import THAT, nominal
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, VERBAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.strays import before_verbs
from lexmente.workflows.entries.paraphrase.trimming import (
    Brevity,
    Trimmer,
    ends_well,
    is_noun_phrase,
    is_set_off,
    is_sound,
    without_heading,
)
from lexmente.workflows.entries.paraphrase.writing import (
    HERE,
    LATER,
    contracted,
    filled,
    joined,
    written,
)

# The dependents of a predicate that belong to its clause, and not to its own phrase.
_OF_THE_CLAUSE = ("nsubj", "csubj", "cop", "aux", "mark", "cc", "expl", "advcl", "obl", "ccomp")


_LONGEST_RUN = 10  # words
_LONGEST_CLAUSE = 9  # words


class Phrases:
    """A phrase is known by the word at its top."""

    def __init__(self, parse: Parse, position: Position, group: Group, brevity: Brevity) -> None:
        self._parse, self._position, self._group = parse, position, group
        adverb = position.top
        self._path = {adverb, *parse.ancestors(adverb)}
        self._trimmer = Trimmer(parse, brevity, self._path, position.places)
        self.is_bare = brevity == Brevity.BARE
        self.stays, self.runs_on = self._trimmer.stays, self._trimmer.runs_on
        self._stand_ins = {adverb: HERE}
        modified = parse.head(adverb)
        is_graded = parse.is_quality(modified) or parse.upos(modified) == "ADV"
        is_next = all(parse.upos(one) == "ADV" for one in range(position.places.stop, modified))
        if is_graded and adverb < modified and is_next:
            self._stand_ins[modified] = "{} " + LATER

    def tops(self) -> list[int]:
        """The clause's phrases from left to right, apart from its verbs."""
        parse, group = self._parse, self._group
        stretch = parse.stretch(self._position.top)
        if group.heads[-1] not in stretch:
            raise DeclinedError(Reason.NO_CLAUSE)
        tops = {one for head in group.heads for one in parse.dependents(head) if one in stretch}
        tops = {one for one in tops if not self._is_in_predicate(one)} - {*group.used, *group.heads}
        return sorted(tops if group.predicate is None else {*tops, group.predicate})

    def holds_adverb(self, top: int) -> bool:
        return top in self._path

    def is_of_the_noun(self, top: int) -> bool:
        """Whether a phrase after a small clause's adjective more likely goes with its noun."""
        parse, adjective = self._parse, self._group.top
        if parse.is_clause(adjective) or not parse.is_quality(adjective) or top in self._path:
            return False
        if parse.relation(top) == "conj":
            return not parse.is_quality(top)
        is_superlative = parse.form(self._position.places.start) in ("mais", "menos")
        return parse.preposition(top) == "de" and (is_superlative or parse.upos(adjective) == "ADJ")

    def is_focus(self, top: int) -> bool:
        """Whether an adjunct follows the adverb so closely that the adverb may bear on it."""
        parse = self._parse
        is_next = parse.phrase(top)[0] == parse.after(self._position.places[-1])
        is_clause = parse.relation(top) == "advcl" and self._position.label == "MF"
        return (
            is_next and (parse.relation(top) == "obl" or is_clause) and not is_set_off(parse, top)
        )

    def kept(self, top: int) -> list[int]:
        """A phrase's words, without a conjunction that opens it."""
        parse = self._parse
        links = [
            one for one in parse.dependents(top, "cc") if one < top and parse.form(one) != "nem"
        ]
        left_out = {*links, *self._group.used}
        return self._around_adverb([one for one in self._trimmer.kept(top) if one not in left_out])

    def is_unwieldy(self, top: int) -> bool:
        """Whether a phrase is a completing clause so long or broken that isso should replace it."""
        parse, places = self._parse, self.kept(top)
        is_finite = parse.has_tense(top) or parse.form(places[0]) == "que"
        relations = ("ccomp", "obj", "xcomp", "csubj") if is_finite else ("csubj",)
        if top in self._path or parse.relation(top) not in relations or not parse.is_clause(top):
            return False
        has_opener = any(parse.form(one) in WORDS["subordinators"] for one in places[:3])
        if parse.has_tense(top) and not has_opener and not parse.is_pause(places[0] - 1):
            return False
        if parse.form(places[0]) == "quem" and len(places) <= _LONGEST_CLAUSE:
            return False
        is_broken = len(places) < places[-1] + 1 - places[0] or not is_sound(parse, places)
        is_cut = parse.upos(places[-1]) in VERBAL and parse.form(places[-1] + 1) not in (
            "",
            ".",
            "?",
            "!",
        )
        return (
            is_broken or is_cut or len(places) > _LONGEST_CLAUSE or not ends_well(parse, places[-1])
        )

    def part(self, top: int) -> tuple[Part, list[int]]:
        """A phrase after the verb, and its words."""
        parse, places = self._parse, self.kept(top)
        relation, preposition = parse.relation(top), parse.preposition(top)
        if self.is_unwieldy(top):
            if (
                parse.upos(places[0]) in ("ADP", "SCONJ")
                and parse.form(places[0]) in WORDS["complement_marks"]
            ):
                return Part(
                    contracted(parse.form(places[0]), THAT.text), Role.OBLIQUE
                ), parse.phrase(top)
            return Part(THAT.text, Role.OBJECT, THAT), parse.phrase(top)
        inner = [
            one for one in parse.dependents(top, "ccomp") if one in places and self.is_unwieldy(one)
        ]
        if inner and parse.phrase(inner[0])[0] == top + 1:  # cumpre esclarecer isso
            text = joined(
                self._text([one for one in places if one <= top]), self.part(inner[0])[0].text
            )
            return Part(text, Role.CLAUSE), parse.phrase(top)
        text = self._text(places)
        if preposition == "por" and self._group.is_passive and not parse.is_clause(top):
            agent = nominal(parse, top, filled(self._text(self._without_preposition(top, places))))
            is_agent = top in parse.dependents(parse.head(top), "obl:agent") or agent.can_act
            if is_agent:
                return Part(
                    text, Role.AGENT, None if parse.dependents(top, "conj") else agent
                ), places
        if relation != "obj" and self._is_date(top, places):
            return Part(text, Role.DATE), places
        if parse.is_clause(top):
            return Part(text, Role.OBLIQUE if relation == "advcl" else Role.CLAUSE), places
        if is_noun_phrase(parse, top):
            return Part(
                text, Role.OBJECT, nominal(parse, top, text) if relation == "obj" else None
            ), places
        is_oblique = preposition or parse.form(top) in WORDS["cleft_words"]
        return Part(text, Role.OBLIQUE if is_oblique else Role.OTHER), places

    def subject(self, top: int) -> tuple[str, list[int]]:
        """The subject's text and words, with any opening word that the parser hung elsewhere."""
        parse = self._parse
        if parse.upos(top) not in (*NOMINAL, "DET") and not parse.dependents(top, "det"):
            raise DeclinedError(Reason.UNSURE)
        places = self._without_preposition(top, self.kept(top))  # apesar de o Rui sair
        while top < self._group.start and self._opens_subject(places[0] - 1):
            places.insert(0, places[0] - 1)
        gap = range(places[-1] + 1, before_verbs(parse, self._group, self._position) + 1)
        is_plain = all(parse.upos(one) in ("ADJ", "ADV", "NOUN", "PROPN", "VERB") for one in gap)
        if (
            0 < len(gap) <= 2
            and is_plain
            and parse.upos(gap[-1]) != "ADV"
            and not parse.is_finite(gap[-1])
        ):
            places += gap
        return self._text(without_heading(parse, places)), places

    def predicate(self) -> tuple[Part, list[int]]:
        """The phrase after a copula, and its words."""
        parse, top = self._parse, self._group.predicate
        assert top is not None
        if parse.form(top) in WORDS["subordinators"]:
            raise DeclinedError(Reason.UNSURE)
        outside = [
            one
            for one in parse.dependents(top)
            if not self._is_in_predicate(one) or self.is_of_the_noun(one)
        ]
        places = [one for one in self._trimmer.kept(top, outside) if one not in self._group.used]
        places = self._around_adverb(places)
        text = self._text(places)
        if parse.upos(top) not in NOMINAL:
            return Part(text), places
        is_oblique = parse.upos(places[0]) == "ADP" or parse.dependents(top, "case")
        return Part(text, Role.OBLIQUE if is_oblique else Role.OBJECT), places

    def run_after(self, start: int) -> list[Part] | None:
        """The words from a place to the end of the clause, if they are few and plainly its own.

        Such a run needs no tree, so it stands in where the tree would break it up.
        """
        parse, adverb = self._parse, self._position.with_pauses
        end = next(one for one in count(start) if parse.is_pause(one) and one not in adverb)
        words = [one for one in range(start, end) if one not in adverb and not parse.is_mark(one)]
        is_plain = not any(parse.upos(one) == "CCONJ" or parse.is_dropped(one) for one in words)
        if not (words and is_plain and len(words) <= _LONGEST_RUN and is_sound(parse, words)):
            return None
        if self._position.top >= end or (
            parse.form(end) == "," and parse.upos(words[-1]) in VERBAL
        ):
            return None
        sides = (
            [one for one in words if one < adverb.start],
            [one for one in words if one > adverb.start],
        )
        before, after = (
            [Part(written(parse, side, self._stand_ins), self._role_of(side))] if side else []
            for side in sides
        )
        return [*before, *[Part(HERE)] * (self._position.top >= start), *after]

    def _role_of(self, words: Sequence[int]) -> Role:
        parse = self._parse
        if parse.form(words[0]) in WORDS["subordinators"] or parse.upos(words[0]) in VERBAL:
            return Role.CLAUSE
        if any(parse.upos(one) in VERBAL for one in words) or parse.upos(words[0]) in (
            "ADJ",
            "ADV",
        ):
            return Role.OTHER
        return Role.OBLIQUE if parse.upos(words[0]) == "ADP" else Role.OBJECT

    def _around_adverb(self, places: list[int]) -> list[int]:
        """A phrase's words with the adverb, if it stands among them but hangs on the verb."""
        adverb = self._position.top
        is_among = places and places[0] < adverb < places[-1] and adverb not in self._group.used
        return sorted({*places, adverb}) if is_among else places

    def _is_in_predicate(self, place: int) -> bool:
        parse, predicate = self._parse, self._group.predicate
        if (
            parse.relation(place) == "acl"
            and parse.is_quality(parse.head(place))
            and parse.has_tense(place)
        ):
            return False
        if parse.head(place) != predicate or parse.relation(place) in _OF_THE_CLAUSE:
            return False
        assert predicate is not None
        if place == self._position.top and (self._position.is_detached or place > predicate):
            return False
        copula = max(self._group.used, default=-1)
        return (place > copula) == (predicate > copula) and parse.relation(place) != "parataxis"

    def _opens_subject(self, place: int) -> bool:
        parse = self._parse
        if place in self._position.places or parse.is_dropped(place):
            return False
        is_free = parse.is_pause(place - 1) or parse.is_conjunction(place - 1)
        return is_free and (parse.upos(place) == "DET" or parse.form(place) in WORDS["focusing"])

    def _without_preposition(self, top: int, places: Sequence[int]) -> list[int]:
        own = self._parse.dependents(top, "case", "mark")
        return [one for one in places if one not in own or one > top]

    def _is_date(self, top: int, places: Sequence[int]) -> bool:
        parse = self._parse
        is_year = parse.upos(top) == "NUM" and parse.preposition(top) in (
            "em",
            "desde",
            "entre",
            "a",
        )
        return (
            is_year
            or parse.lemma(top) in WORDS["dates"]
            or parse.form(places[0]) in ("há", "desde")
        )

    def _text(self, places: Sequence[int]) -> str:
        words = [one for one in places if one != self._position.top]
        if not words or not is_sound(self._parse, words):
            raise DeclinedError(Reason.UNSURE)
        parse, adverb = self._parse, self._position
        opener = max((one for one in words if one < adverb.top), default=-1)
        is_taken_over = parse.upos(opener) == "ADP" and opener + 1 < adverb.with_pauses.start
        if is_taken_over and adverb.top in places and words[-1] > adverb.top:
            # The adverb's phrase took this preposition from another, and now precedes it.
            earlier = written(parse, [one for one in words if one < opener])
            later = written(parse, [one for one in words if one > opener], self._stand_ins)
            return joined(earlier, HERE, contracted(parse.form(opener), later))
        return written(parse, places, self._stand_ins)
