"""The clause around a trigger: its verb group, negation, subject and complement.

These are rules over word shapes, not a parse.
"""

import re
from dataclasses import dataclass

from lexmente.domain.analysed import AnalysedSentence, Token
from lexmente.tasks.modality.subjects import (
    NOUN_PHRASE,
    PHRASE,
    REACH,
    Phrase,
    speaker_after,
    subject_of,
    verb_group,
)
from lexmente.tasks.modality.words import word_set

_ASIDE = re.compile(r",[^,.]{1,14},|-[^-.]{1,14}-|\([^).]{1,20}\)")
_LIST_GOES_ON = re.compile(r"(?:,[DNMA9PI][DNMA9Ppc]{0,7}){1,9}&[^V]{2}")
_KINDS = {"I": "infinitive", "q": "clause", "r": "question", "s": "question", "A": "adjective"}
_KINDS |= {"P": "adjective", "G": "gerund", "V": "verb", **dict.fromkeys("DNMR9", "noun")}


@dataclass(slots=True)
class Clause:
    """A trigger's clause. Each number is the place of a word in the sentence.

    The trigger is words `first` to `last`. `verb` is the word that carries its tense and person,
    and `opens` is where that verb's group starts. `link` is the preposition before the complement.
    """

    tagged: AnalysedSentence
    first: int
    last: int
    verb: int
    opens: int
    negated: bool
    subject: Phrase | None
    link: str
    kind: str
    complement: Phrase

    @classmethod
    def of(cls, tagged: AnalysedSentence, first: int, last: int, frame: str) -> "Clause":
        shapes = tagged.shapes
        verb, opens, negated = verb_group(tagged, first)
        start = last + 1
        while shapes[start] == "c" and tagged.starts[start] == tagged.starts[last]:
            start += 1
        start = _skip_asides(shapes, start)
        if subject := _subject_after(tagged, verb, opens, start, frame):
            start = _skip_asides(shapes, subject.stop)
        else:
            subject = subject_of(tagged, verb, opens, borrows=frame != "auxiliary")
        link = ""
        if shapes[start] == "p" and tagged.tokens[start].form != "sem":
            link, start = tagged.tokens[start].form, start + 1
        head = skip(shapes, start, 'cnB"')
        word = tagged.tokens[head].form
        kind = "clause" if word == "que" else _KINDS.get(shapes[head], "none")
        if kind == "noun":
            head = Phrase.of(shapes, head, head + 5).head
        stop = start if kind == "none" else clause_end(tagged, start)
        negated = negated or _is_denied(tagged, subject, opens)
        complement = Phrase(start, stop, head)
        return cls(tagged, first, last, verb, opens, negated, subject, link, kind, complement)

    def token(self, place: int) -> Token:
        """The word at a place, or the edge beyond either end."""
        tokens = self.tagged.tokens
        return tokens[place] if 0 <= place < len(tokens) else tokens[-1]

    @property
    def has_se(self) -> bool:
        """Whether se is in the trigger's verb group, or just after it."""
        return any(word.form == "se" for word in self.tagged.tokens[self.opens : self.last + 2])


def clause_end(tagged: AnalysedSentence, start: int, awaited: bool = False) -> int:
    """Where the phrase at `start` stops: at a pause, or at a verb of the clause above it.

    `awaited` says that its own finite verb is still to come.
    """
    shapes, tokens = tagged.shapes, tagged.tokens
    place, joint = start, None
    limit = min(start + REACH, len(shapes) - 1)
    while place < limit:
        shape = shapes[place]
        if shape in "qrs":
            if tokens[place].form in word_set("ends_complement") and place > start:
                break
            awaited, joint = awaited or shapes[place + 1] != "I", None
        elif shape == "V":
            if not awaited and (joint is None or tokens[place].tense[:3] != "Sub"):
                place = place if joint is None else joint
                break
            awaited, joint = False, None
        elif shape == "&":
            if tokens[place].form not in ("e", "ou"):
                break
            joint = place
        elif shape in "(-,":
            aside = _ASIDE.match(shapes, place)
            if aside and (shape == "(" or awaited or shapes[aside.end()] in "I"):
                place = aside.end() - 1
            elif shape != "," or not (awaited or _LIST_GOES_ON.match(shapes, place)):
                break
        elif shape in ".)":
            break
        place += 1
    while place > start + 1 and shapes[place - 1] in '&,-"cnpqs(':
        if shapes[place - 1] == "c" and tagged.ends[place - 1] == tagged.ends[place - 2]:
            break
        place -= 1
    return place


def _is_denied(tagged: AnalysedSentence, subject: Phrase | None, opens: int) -> bool:
    """Whether a subject such as ninguém negates it, or sem que, or a fronted de modo nenhum."""
    start = subject.start if subject and subject.stop >= opens - 1 else opens
    before, by_verb = (
        [token.form for token in tagged.tokens[max(place - 2, 0) : place]]
        for place in (start, opens)
    )
    return (
        not word_set("nobody").isdisjoint([tagged.tokens[start].form, *by_verb])
        or before == ["sem", "que"]
        or (start < opens and "nem" in before)
    )


def _subject_after(
    tagged: AnalysedSentence, verb: int, opens: int, start: int, frame: str
) -> Phrase | None:
    """A subject that follows its verb: pode o juiz decidir, or considera o autor."""
    if frame == "attitude":
        return speaker_after(tagged, verb, opens, start)
    shapes = tagged.shapes
    found = NOUN_PHRASE.match(shapes, start) if frame == "auxiliary" else None
    if found and shapes[_skip_asides(shapes, found.end())] == "I":
        return Phrase.of(shapes, start, found.end())
    return None


def _skip_asides(shapes: str, place: int) -> int:
    """The place after any adverbs and an insertion between commas, if a complement follows that."""
    after = skip(shapes, place, "B")
    aside = _ASIDE.match(shapes, after)
    if aside and shapes[skip(shapes, aside.end(), "cnB")] in "Iq":
        return aside.end()
    inserted = re.match(rf"p{PHRASE}(?=c?I)", shapes[after : after + 8])  # deve por isso sair
    return after + inserted.end() if inserted else after


def skip(shapes: str, place: int, skipped: str) -> int:
    while shapes[place] in skipped:
        place += 1
    return place
