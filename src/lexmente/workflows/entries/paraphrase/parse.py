"""A parsed sentence whose tree can be rearranged."""

from collections.abc import Iterable, Sequence

from lexmente.domain.trees import ROOT, Tree
from lexmente.domain.words import Word, parse_feats
from lexmente.workflows.entries.paraphrase.grammar import WORDS

QUOTES = frozenset("\"'«»“”‘’")
PAUSES = frozenset({",", "-", "--", "–", "—", "(", ")", "[", "]"})
STOPS = frozenset({";", ":", ".", "?", "!", "…", "..."})
_MARKS = QUOTES | PAUSES | STOPS
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
VERBAL = ("VERB", "AUX")
_NO_WORD = Word("", "", "", "_", 0, 0)


class Parse:
    """Words are known by their places. A place outside the sentence holds an empty word.

    Punctuation and dropped words are nobody's dependents.
    """

    def __init__(self, text: str, words: Sequence[Word], tree: Tree) -> None:
        self.text = text
        self.words = list(words)
        self.places = range(len(words))
        self._feats = [parse_feats(word.feats) for word in words]
        self._tree = tree
        self._dropped = {place for place in self.places if self.is_mark(place)}
        for place in self.places:  # a parser may hang words on a mark
            while self.head(place) in self._dropped and self.head(self.head(place)) != ROOT:
                self.attach(place, self.head(self.head(place)))
            if self.form(place) in WORDS["amounts"] and self.form(place + 1) == "de":
                self._head_amount(place)
            is_between = (self.upos(place - 1), self.upos(place)) == ("NOUN", "ADV")
            if is_between and self.is_quality(place + 1) and self.head(place + 1) == place - 1:
                self.attach(place, place + 1)  # os métodos hoje disponíveis

    def _head_amount(self, amount: int) -> None:
        """Make dezenas the head of dezenas de alunos, which parsers read in several ways."""
        noun = self.head(amount + 1)
        if noun > amount and self.upos(noun) in NOMINAL:
            self.attach(noun, amount, "nmod")
            for one in self.dependents(noun):
                if one < amount:
                    self.attach(one, amount)

    def word(self, place: int) -> Word:
        return self.words[place] if place in self.places else _NO_WORD

    def form(self, place: int) -> str:
        """The word in small letters."""
        return self.word(place).form.lower()

    def lemma(self, place: int) -> str:
        return self.word(place).lemma.lower()

    def upos(self, place: int) -> str:
        return self.word(place).upos

    def feat(self, place: int, name: str) -> str:
        return self._feats[place].get(name, "") if place in self.places else ""

    def is_mark(self, place: int) -> bool:
        form = self.form(place)
        is_bullet = self.upos(place) == "SYM" and self.relation(place) == "punct"
        return is_bullet or self.upos(place) == "PUNCT" or form in _MARKS

    def is_finite(self, place: int) -> bool:
        return self.upos(place) in VERBAL and self.feat(place, "VerbForm") in ("Fin", "")

    def is_participle(self, place: int) -> bool:
        return self.feat(place, "VerbForm") == "Part"

    def is_quality(self, place: int) -> bool:
        """Whether the word is an adjective or a participle."""
        return self.upos(place) == "ADJ" or self.is_participle(place)

    def is_clause(self, place: int) -> bool:
        """Whether the word is a verb other than a lone participle, or the predicate of one."""
        is_verb = self.upos(place) in VERBAL and not self.is_participle(place)
        return is_verb or bool(self.dependents(place, "cop", "aux"))

    def is_noun_phrase(self, place: int) -> bool:
        is_nominal = self.upos(place) in (*NOMINAL, "DET") or bool(self.dependents(place, "det"))
        return is_nominal and not self.preposition(place)

    def first_verb(self, clause: int) -> int:
        """The verb that bears a clause's tense, if it has any."""
        own = [clause] if self.upos(clause) in VERBAL else []
        return min(own + self.dependents(clause, "cop", "aux"), default=clause)

    def first_conjunct(self, place: int) -> int:
        while self.relation(place) == "conj":
            place = self.head(place)
        return place

    def is_conjunction(self, place: int) -> bool:
        return self.upos(place) in ("CCONJ", "SCONJ") or self.form(place) == "que"

    def has_tense(self, place: int) -> bool:
        return self.is_finite(self.first_verb(place))

    def head(self, place: int) -> int:
        return self._tree.heads[place] if place in self.places else ROOT

    def relation(self, place: int) -> str:
        return self._tree.relation(place) if place in self.places else ""

    def dependents(self, place: int, *relations: str) -> list[int]:
        found = self._tree.dependents(place, *relations) if place in self.places else []
        return [one for one in found if one not in self._dropped]

    def phrase(self, place: int) -> list[int]:
        places = [place]
        for reached in places:
            places += self.dependents(reached)
        return sorted(places)

    def ancestors(self, place: int) -> list[int]:
        return self._tree.ancestors(place) if place in self.places else []

    def top(self, places: range) -> int:
        return self._tree.top(places)

    def preposition(self, place: int) -> str:
        """The preposition or conjunction that opens a word's phrase, if there is one."""
        openers = [one for one in self.dependents(place, "case", "mark") if one < place]
        return self.form(openers[0]) if openers else ""

    def before(self, place: int) -> int:
        """The place before, passing over quotation marks."""
        place -= 1
        while self.form(place) in QUOTES:
            place -= 1
        return place

    def after(self, place: int) -> int:
        """The place after, passing over quotation marks."""
        place += 1
        while self.form(place) in QUOTES:
            place += 1
        return place

    def is_pause(self, place: int) -> bool:
        """Whether a place holds a comma, a dash or the like, or is outside the sentence."""
        form = self.form(place)
        if form == "-" and self.word(place - 1).end == self.word(place + 1).start - 1:
            return False  # 2010-2012
        return not form or form in PAUSES or form in STOPS

    def is_break(self, place: int) -> bool:
        """Whether a place holds a pause or a coordinating conjunction."""
        return self.is_pause(place) or self.upos(place) == "CCONJ"

    def stretch(self, place: int) -> range:
        """The words around a place, as far as a colon, a semicolon or the end of a sentence."""
        stops = [one for one in self.places if self.form(one) in STOPS]
        start = max((one + 1 for one in stops if one < place), default=0)
        return range(start, min((one for one in stops if one > place), default=len(self.words)))

    def is_dropped(self, place: int) -> bool:
        return place in self._dropped

    def drop(self, places: Iterable[int]) -> None:
        """Take words out of the tree, with all that still depends on them."""
        self._dropped.update(places)

    def attach(self, place: int, head: int, relation: str | None = None) -> None:
        """Give a word a new head. If that was below it, the head first takes its place."""
        heads, relations = list(self._tree.heads), list(self._tree.relations)
        if head == place:
            return
        if head != ROOT and place in self.ancestors(head):
            heads[head], relations[head] = heads[place], relations[place]
        heads[place], relations[place] = head, relation or relations[place]
        self._tree = Tree(heads, relations)

    def replace(self, old: int, new: int) -> None:
        """Give a word the head and relation of another, which leaves the tree."""
        self.attach(new, self.head(old), self._tree.relations[old])
        self.attach(old, new, "dep")
        self.drop([old])
