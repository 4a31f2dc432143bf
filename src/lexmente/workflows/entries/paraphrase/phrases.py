"""The phrases of the adverb's clause, each trimmed, checked and written out."""

from collections.abc import Sequence
from dataclasses import replace

from lexmente.workflows.entries.paraphrase.adverbial import Position
from lexmente.workflows.entries.paraphrase.clause import Part, Role
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.groups import Group
from lexmente.workflows.entries.paraphrase.nominals import THAT, Nominal, nominal
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, STOPS, VERBAL, Parse
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.soundness import is_sound
from lexmente.workflows.entries.paraphrase.subjects import predicate_gender
from lexmente.workflows.entries.paraphrase.trimming import Brevity, Trimmer
from lexmente.workflows.entries.paraphrase.verbs import is_third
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
_ABSTRACT_ENDINGS = ("ção", "são", "mento", "ncia", "dade")
_LONGEST_CLAUSE = 12  # words


class Phrases:
    """A phrase is known by the word at its top. One that cannot be written is declined."""

    def __init__(self, parse: Parse, position: Position, group: Group, brevity: Brevity) -> None:
        self.parse, self.position, self.group = parse, position, group
        adverb, modified = position.top, parse.head(position.top)
        self._path = {adverb, *parse.ancestors(adverb)}
        self.trimmer = Trimmer(parse, brevity, self._path, position.places)
        self.stand_ins = {adverb: HERE}
        is_graded = parse.is_quality(modified) or parse.upos(modified) == "ADV"
        is_next = all(parse.upos(one) == "ADV" for one in range(position.places.stop, modified))
        if is_graded and adverb < modified and is_next:
            self.stand_ins[modified] = "{} " + LATER

    def tops(self) -> list[int]:
        """The clause's phrases from left to right, apart from its verbs."""
        parse, group = self.parse, self.group
        stretch = parse.stretch(self.position.top)
        tops = {one for head in group.heads for one in parse.dependents(head) if one in stretch}
        tops = {one for one in tops if not self._is_in_predicate(one)} - {*group.used, *group.heads}
        return sorted(tops if group.predicate is None else {*tops, group.predicate})

    def holds_adverb(self, top: int) -> bool:
        return top in self._path

    def kept(self, top: int, without: Sequence[int] = ()) -> list[int]:
        """A phrase's words, with the adverb if it stands among them, and no opening conjunction."""
        parse, adverb = self.parse, self.position.top
        links = [one for one in parse.dependents(top, "cc") if one < top]
        links = [one for one in links if parse.form(one) != "nem"]
        places = set(self.trimmer.kept(top, [*without, *links]))
        if min(places) < adverb < max(places) and not self.position.is_detached:
            places.add(adverb)
        return sorted(places - (self.group.used - {top}))

    def part(self, top: int) -> tuple[Part, list[int]]:
        """A complement or an adjunct, and the words that it stands for."""
        parse, places = self.parse, self.kept(top)
        if self.is_unwieldy(top):
            if parse.lemma(parse.head(top)) in WORDS["auxiliaries"] - {"querer", "ter"}:
                raise DeclinedError(Reason.UNSURE)
            opener = parse.form(places[0])
            if opener in WORDS["complement_marks"] and parse.upos(places[0]) != "DET":
                return Part(contracted(opener, THAT.text), Role.OBLIQUE), parse.phrase(top)
            return Part(THAT.text, Role.OBJECT, THAT), parse.phrase(top)
        for inner in parse.dependents(top, "ccomp"):
            if parse.phrase(inner)[0] == top + 1 and self.is_unwieldy(inner):  # cumpre dizer isso
                verbs = self._text([one for one in places if one <= top])
                return Part(joined(verbs, self.part(inner)[0].text), Role.CLAUSE), parse.phrase(top)
        return self._with_role(top, places), places

    def noun_part(self, top: int, places: Sequence[int], text: str) -> Part:
        """An object. The tree cannot be trusted to say whose a prepositional phrase after it is."""
        adjunct = written(self.parse, loose) if (loose := self._loose_end(top, places)) else ""
        is_loose = text.endswith(adjunct) and HERE not in text and self.group.main.lemma != "haver"
        return Part(text, Role.OBJECT, nominal(self.parse, top, text), adjunct * is_loose)

    def subject(self, top: int) -> tuple[Nominal, list[int]]:
        """The subject and its words."""
        parse, group = self.parse, self.group
        if parse.upos(top) not in (*NOMINAL, "DET") and not parse.dependents(top, "det"):
            raise DeclinedError(Reason.UNSURE)
        places = self._without_preposition(top, self.kept(top))  # apesar de o Rui sair
        subject = nominal(parse, top, self._text(places))
        if not is_third(subject.person) or parse.form(top).startswith("você"):
            subject = replace(subject, gender=predicate_gender(parse, group) or "Masc")
        return subject, places

    def predicate(self) -> tuple[Part, list[int]]:
        """The phrase after a copula, and its words."""
        parse, top = self.parse, self.group.predicate
        assert top is not None
        if parse.form(top) in WORDS["subordinators"] or top in self.group.used:
            raise DeclinedError(Reason.UNSURE)
        own = [one for one in parse.dependents(top) if self._is_in_predicate(one)]
        own = [one for one in own if not self.is_of_the_noun(one)]
        places = self.kept(top, [one for one in parse.dependents(top) if one not in own])
        role = Role.OBLIQUE if parse.dependents(top, "case") else Role.OBJECT
        return Part(
            self._text(places), role if parse.upos(top) in NOMINAL else Role.QUALITY
        ), places

    def is_unwieldy(self, top: int) -> bool:
        """Whether a phrase is a completing clause so long or broken that isso should replace it."""
        parse, places = self.parse, self.kept(top)
        first, last = places[0], places[-1]
        is_finite = parse.has_tense(top) or parse.form(first) == "que"
        completes = parse.relation(top) in ("ccomp", "obj", "xcomp", "csubj")
        if top in self._path or not (is_finite and completes and parse.is_clause(top)):
            return False
        has_opener = any(parse.form(one) in WORDS["subordinators"] for one in places[:3])
        if parse.has_tense(top) and not has_opener and not parse.is_pause(first - 1):
            return False  # most likely a noun or an adjective that was taken for a verb
        if len(places) > _LONGEST_CLAUSE or parse.form(first) == "quem":
            return len(places) > _LONGEST_CLAUSE
        is_broken = len(places) < last + 1 - first or not is_sound(parse, places)
        is_cut = parse.upos(last) in VERBAL and parse.form(last + 1) not in ("", *STOPS)
        return is_broken or is_cut

    def is_of_the_noun(self, top: int) -> bool:
        """Whether a phrase after a small clause's adjective more likely goes with its noun."""
        parse, adjective = self.parse, self.group.top
        if parse.is_clause(adjective) or not parse.is_quality(adjective) or top in self._path:
            return False
        if parse.relation(top) == "conj":
            return not parse.is_quality(top)
        is_superlative = parse.form(self.position.places.start) in ("mais", "menos")
        return parse.preposition(top) == "de" and (is_superlative or parse.upos(adjective) == "ADJ")

    def _with_role(self, top: int, places: Sequence[int]) -> Part:
        parse, text = self.parse, self._text(places)
        relation, preposition = parse.relation(top), parse.preposition(top)
        if preposition == "por" and self.group.is_passive and not parse.is_clause(top):
            agent = nominal(parse, top, filled(self._text(self._without_preposition(top, places))))
            is_marked = top in parse.dependents(parse.head(top), "obl:agent")
            is_bare = not parse.dependents(top, "det")  # por falta de quórum
            is_cause = is_bare or self.group.main.lemma in WORDS["with_por"]
            if agent.can_act or (is_marked and not is_cause):
                return Part(text, Role.AGENT, None if parse.dependents(top, "conj") else agent)
        is_year = parse.upos(top) == "NUM" and preposition in ("em", "entre", "a")
        is_since = parse.form(places[0]) in ("há", "desde")
        if relation != "obj" and (is_year or is_since or parse.lemma(top) in WORDS["dates"]):
            return Part(text, Role.DATE)
        if parse.is_clause(top):
            return Part(text, Role.OBLIQUE if relation == "advcl" else Role.CLAUSE)
        if parse.is_quality(top) and not parse.dependents(top, "case", "det"):
            return Part(text, Role.QUALITY)
        if parse.is_noun_phrase(top):
            return self.noun_part(top, places, text)
        is_place = parse.upos(top) == "ADV" and parse.dependents(top, "obl")  # debaixo da mesa
        is_oblique = preposition or is_place or parse.form(top) in WORDS["cleft_words"]
        return Part(text, Role.OBLIQUE if is_oblique else Role.OTHER)

    def _loose_end(self, top: int, places: Sequence[int]) -> list[int]:
        """An object's words from the first preposition that more often opens a verb's phrase."""
        parse, may_govern = self.parse, False
        for place in (one for one in places if one >= top):
            form, following = parse.form(place), parse.upos(place + 1)
            if parse.is_clause(place) or parse.form(place + 2) in WORDS["relatives"] - {"que"}:
                break
            noun = parse.lemma(place - 1)
            may_govern |= noun.endswith(_ABSTRACT_ENDINGS) or noun in WORDS["governing_nouns"]
            is_purpose = form == "para" and following in (*VERBAL, "SCONJ")
            is_place = form in ("com", "em", "por") and following == "DET"
            is_other = form in ("a", "até", "para", "sem") or is_place
            follows_noun = parse.upos(place - 1) in ("NOUN", "PROPN", "ADJ") and place > top
            if follows_noun and (is_purpose or (is_other and not may_govern)):
                return [one for one in places if one >= place]
        return []

    def _is_in_predicate(self, place: int) -> bool:
        parse, predicate = self.parse, self.group.predicate
        relation = parse.relation(place)
        if predicate is None or parse.head(place) != predicate:
            return False
        if relation in (*_OF_THE_CLAUSE, "parataxis"):
            return False
        if place == self.position.top and (self.position.is_detached or place > predicate):
            return False
        copula = max(self.group.used, default=-1)
        return (place > copula) == (predicate > copula)

    def _without_preposition(self, top: int, places: Sequence[int]) -> list[int]:
        own = self.parse.dependents(top, "case", "mark")
        return [one for one in places if one not in own or one > top]

    def _text(self, places: Sequence[int]) -> str:
        parse, adverb = self.parse, self.position
        words = [one for one in places if one != adverb.top]
        if not words or not is_sound(parse, words):
            raise DeclinedError(Reason.UNSURE)
        opener = max((one for one in words if one < adverb.top), default=-1)
        is_taken_over = parse.upos(opener) == "ADP" and opener + 1 < adverb.with_pauses.start
        if is_taken_over and adverb.top in places and words[-1] > adverb.top:
            # The adverb's phrase took this preposition from another, and now precedes it.
            earlier = written(parse, [one for one in words if one < opener])
            later = written(parse, [one for one in words if one > opener], self.stand_ins)
            return joined(earlier, HERE, contracted(parse.form(opener), later))
        return written(parse, places, self.stand_ins)
