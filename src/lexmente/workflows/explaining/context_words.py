"""The words around a target, each named by what it is to the target: `hidden subject=governo`."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.trees import ROOT
from lexmente.domain.words import Sentence
from lexmente.portuguese import analysis as portuguese
from lexmente.portuguese.modifiers import head_of
from lexmente.portuguese.roles import VERBS
from lexmente.tasks.base import InSentence
from lexmente.tasks.occurrences import Occurrence

_REACH = 17  # words on each side; the network reads no further
_SHORTEST_STEM = 4
_NON_FINITE = ("infinitive", "participle", "gerund")


class ContextWord(NamedTuple):
    """A stretch of the sentence. It is empty at an edge that the target touches."""

    start: int
    end: int
    feature: str


def context_words(
    language: str, candidates: Sequence[InSentence], heads: Sequence[str | None]
) -> list[list[ContextWord]]:
    """Each candidate's words, the most closely related first. `heads` are those of the hits."""
    sentences = {(text, id(found.given)): found.given or text for text, found in candidates}
    analysed = dict(zip(sentences, _analyse(language, list(sentences.values())), strict=True))
    words = []
    for (text, found), head in zip(candidates, heads, strict=True):
        sentence = analysed[text, id(found.given)]
        target = Occurrence(sentence, sentence.places(found.start, found.end))
        words.append(_words(text, target, head) if target.places else [])
    return words


def _analyse(language: str, sentences: Sequence[str | Sentence]) -> Iterator[AnalysedSentence]:
    if language == "zh":
        from lexmente.chinese import analysis as chinese

        return chinese.analyse(one if isinstance(one, str) else one.text for one in sentences)
    return portuguese.analyse(sentences)


def _words(text: str, target: Occurrence, head: str | None) -> list[ContextWord]:
    sentence, places = target
    starts, ends = sentence.starts, sentence.ends
    related = _relations(target, head) if sentence.tree.heads else {}
    around = [
        *range(max(places.start - _REACH, 0), places.start),
        *range(places.stop, min(places.stop + _REACH, len(starts))),
    ]
    around.sort(key=lambda at: (at not in related, max(places.start - at, at - places[-1])))
    names: dict[tuple[int, int], str] = {}  # the words of a contraction share one span
    if places.start == 0:
        names[0, 0] = "start"
    if places.stop == len(starts):
        names[len(text), len(text)] = "end"
    for at in around:
        first = bisect_left(starts, starts[at])
        name = related.get(at) or f"{_position(target, first)}={_tag(sentence, first)},"
        names.setdefault((starts[at], ends[at]), name + text[starts[at] : ends[at]])
    return [ContextWord(*span, f"hidden {name}") for span, name in names.items()]


def _tag(sentence: AnalysedSentence, place: int) -> str:
    token = sentence.tokens[place]
    if not any(map(str.isalnum, token.form)):
        return "PUNCT"
    if not sentence.tree.heads:  # Chinese has tags of its own
        return ""
    return token.role if token.role in _NON_FINITE else token.tag


def _position(target: Occurrence, place: int) -> str:
    starts, places = target.sentence.starts, target.places
    if place < places.start:
        return "previous" if starts[place] == starts[places.start - 1] else "earlier"
    return "next" if place == places.stop else "later"


def _relations(target: Occurrence, head: str | None) -> dict[int, str]:
    """By place, how the name of each related word starts. A closer relation replaces a looser."""
    sentence, own, clause = target.sentence, target.top, target.clause()
    tokens, tree = sentence.tokens, sentence.tree
    is_verb = tokens[own].role in (*VERBS, "participle")
    is_helper = tree.relation(own) in ("aux", "cop")
    names = {clause.verb: "verb="}
    if tree.relation(clause.object) == "obj":
        names[clause.object] = "object="
    if is_verb:
        taken = [tree.heads[own]] if is_helper else tree.dependents(own, "xcomp", "ccomp", "obj")
        for place in taken[:1]:
            inside = [] if place == ROOT else tree.phrase(place)
            for at in inside:
                if at > target.places.stop and (tag := _tag(sentence, at)) != "PUNCT":
                    names[at] = f"in complement={tag},"
            names[place] = f"complement={_tag(sentence, place)},"
    names[clause.subject] = "own subject=" if is_verb else "subject="
    modified = _modified(target, head)
    for place in {own, modified} - {ROOT}:
        names |= dict.fromkeys(tree.dependents(place, "aux", "cop"), "helper=")
        names |= {at: "negation=" for at in tree.dependents(place) if tokens[at].role == "not"}
    names[modified] = f"modified={_tag(sentence, modified)},"
    return names


def _modified(target: Occurrence, head: str | None) -> int:
    """The place of the hit's own `head`, which the parser may not agree with."""
    sentence, places = target
    if head is None:
        return ROOT
    parsed, name = head_of(sentence.tree, places), head.lower()
    named = [at for at, word in enumerate(sentence.tokens) if name in (word.lemma, word.form)]
    if not named:  # the tagger took a participle for an adjective, or the other way round
        stem = name[: max(len(name) - 2, _SHORTEST_STEM)]
        named = [at for at, word in enumerate(sentence.tokens) if word.form.startswith(stem)]
    return min(named, key=lambda at: (at != parsed, abs(at - places.start)), default=ROOT)
