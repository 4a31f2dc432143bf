"""Choose the words of a phrase that a test keeps."""

from collections.abc import Collection, Sequence
from enum import IntEnum

from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import Parse
from lexmente.workflows.entries.paraphrase.soundness import is_sound

_ASIDES = ("parataxis", "discourse", "vocative", "dislocated", "dep", "list", "orphan")
_OPTIONAL = ("obl", "nmod", "appos", "amod", "acl", "advcl", "advmod")
_LONGEST_ASIDE = 8  # words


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
        """The words that a phrase keeps, apart from those of some of its dependents."""
        parse = self._parse
        places, stretch = [top], parse.stretch(top)
        for one in parse.dependents(top):
            if one in stretch and one not in without and self.stays(one):
                part = self.kept(one)
                if one < top or one in self._needed or self._can_follow(max(places), one, part):
                    places += part
        return sorted(places)

    def _can_follow(self, last: int, place: int, part: Sequence[int]) -> bool:
        """Whether a dependent's words go on from the last word kept, and are whole."""
        parse = self._parse
        head, relation = parse.head(place), parse.relation(place)
        if relation not in (*_OPTIONAL, "conj"):
            return last == head or relation == "obj" or parse.form(part[0] - 1) != ","
        is_listed = relation == "conj" and not parse.dependents(place, "case")
        if not is_listed and not self.runs_on(range(last + 1, part[0])):
            return False
        return is_sound(parse, [one for one in part if parse.relation(one) != "cc" or one >= place])

    def runs_on(self, gap: range) -> bool:
        """Whether only marks, the adverb or one aside lie between two words."""
        parse = self._parse
        words = [one for one in gap if not parse.is_mark(one) and one not in self._adverb]
        return not words or (parse.is_pause(gap[0]) and parse.is_pause(gap[-1]))

    def stays(self, place: int) -> bool:
        """Whether a dependent stays with its head."""
        parse = self._parse
        relation = parse.relation(place)
        if place in self._needed:
            return True
        if relation in _ASIDES:
            return False
        if relation == "conj":
            return self._is_listed(place)
        if relation not in _OPTIONAL or parse.form(place) in WORDS["negations"]:
            return True
        if is_set_off(parse, place):
            return False
        if relation == "advcl":
            return self._adverbial_stays(place)
        return self._description_stays(place)

    def _is_listed(self, place: int) -> bool:
        """Whether a conjunct is a member of a list of phrases, and not a further clause."""
        parse = self._parse
        first = parse.head(place)
        if parse.relation(first) == "csubj" and place == first + 2:  # ler e escrever
            return True
        if parse.is_clause(place) or parse.dependents(place, "nsubj"):
            return False
        if parse.dependents(place, "case") and parse.is_noun_phrase(first):
            return False
        members = [one for one in parse.dependents(first, "conj") if not parse.is_clause(one)]
        links = [link for one in members if one >= place for link in parse.dependents(one, "cc")]
        if not links:
            is_series = parse.relation(first) == "nsubj" and len(members) > 1
            is_series &= parse.feat(first, "Number") == "Sing"  # its verb needs the others
            return is_series or not parse.is_pause(parse.before(parse.phrase(place)[0]))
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
    """Whether a pause parts a phrase from its head, and does not just close an aside."""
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
