"""A target in its analysed sentence, and what the tree says of its clause."""

from typing import NamedTuple

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.trees import ROOT
from lexmente.portuguese.roles import VERBS

_SHARING_A_SUBJECT = ("xcomp", "conj")  # quer sair; entrou e saiu


class ClauseParts(NamedTuple):
    """Places in a sentence. A part that the clause lacks is `ROOT`, whose token is the edge."""

    verb: int = ROOT
    subject: int = ROOT
    object: int = ROOT


class Occurrence(NamedTuple):
    """The places of a target's words. Its methods need a sentence with a tree."""

    sentence: AnalysedSentence
    places: range

    @property
    def top(self) -> int:
        """The word that stands for the target in the tree."""
        return self.sentence.tree.top(self.places)

    def dependents(self, place: int) -> list[int]:
        """A word's dependents, without punctuation and the target's own words."""
        tree = self.sentence.tree
        found = tree.dependents(place)
        return [at for at in found if at not in self.places and tree.relation(at) != "punct"]

    def function(self, place: int) -> str:
        """A word's relation, with the word that introduces its phrase: `obl em`, `ccomp que`."""
        tokens, tree = self.sentence.tokens, self.sentence.tree
        introducers = tree.dependents(place, "case", "mark")[:1]
        return " ".join([tree.relation(place), *(tokens[at].lemma for at in introducers)])

    def clause(self) -> ClauseParts:
        """The smallest clause that holds the target."""
        tree, verb = self.sentence.tree, self.top
        while verb != ROOT and not self._is_verb(verb):
            if copulas := tree.dependents(verb, "cop"):
                verb = copulas[0]
                break
            verb = tree.heads[verb]
        if verb == ROOT:
            return ClauseParts()
        # The arguments of a copula or an auxiliary depend on its head.
        is_helper = tree.relation(verb) in ("cop", "aux") and tree.heads[verb] != ROOT
        predicate = tree.heads[verb] if is_helper else verb
        return ClauseParts(verb, self._subject(predicate), self._object(predicate))

    def _is_verb(self, place: int) -> bool:
        role = self.sentence.tokens[place].role
        return role in VERBS or role == "participle"

    def _argument(self, place: int, *relations: str) -> int:
        found = self.sentence.tree.dependents(place, *relations)
        return next((at for at in found if at not in self.places), ROOT)

    def _subject(self, predicate: int) -> int:
        """Its own subject, or else that of the verb which it continues."""
        tree = self.sentence.tree
        while (subject := self._argument(predicate, "nsubj", "csubj")) == ROOT:
            if tree.relation(predicate) not in _SHARING_A_SUBJECT or tree.heads[predicate] == ROOT:
                break
            predicate = tree.heads[predicate]
        return subject

    def _object(self, predicate: int) -> int:
        """Its own object, or else that of the verb which completes it: pode ver o mar."""
        while (found := self._argument(predicate, "obj", "ccomp")) == ROOT:
            if (predicate := self._argument(predicate, "xcomp")) == ROOT:
                break
        return found
