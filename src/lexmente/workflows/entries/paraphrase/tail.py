"""What a statement keeps of the words after its verb."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from lexmente.portuguese.morphology.clitics import ACCUSATIVES
from lexmente.workflows.entries.paraphrase.clause import Part, Role
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.nominals import THAT, Nominal
from lexmente.workflows.entries.paraphrase.parse import NOMINAL, VERBAL
from lexmente.workflows.entries.paraphrase.phrases import Phrases
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.soundness import ends_well, is_sound
from lexmente.workflows.entries.paraphrase.trimming import Brevity
from lexmente.workflows.entries.paraphrase.writing import HERE, LATER, filled, joined, written

_CORE = ("nsubj", "csubj", "obj", "iobj", "ccomp", "xcomp")
_LONGEST_RUN = 10  # words


class Tail:
    """Keeps the verb's complements, and the adjuncts that run on from them.

    `moved` are the phrases that will follow these. `end` is the place of the last word taken.
    `subject` is one that followed the verb and is to precede it.
    """

    def __init__(self, phrases: Phrases, moved: Sequence[Part]) -> None:
        self._phrases, self._parse, self._group = phrases, phrases.parse, phrases.group
        self._position = phrases.position
        self._moved = moved
        self._has_failed = False
        self.parts: list[Part] = []
        self.subject: Nominal | None = None
        self.end = max(self._group.used, default=self._group.start)
        self.is_verbatim = False

    def add_subject(self, top: int) -> None:
        """A name, a pronoun or a speaker goes first: disse o Rui. Faltam recursos stays so."""
        parse, group = self._parse, self._group
        subject, places = self._phrases.subject(top)
        is_named = parse.upos(top) in ("PROPN", "PRON")
        is_speaker = group.main.lemma in WORDS["reporting"] and subject.can_act
        is_inverted = top < group.heads[-1] or is_named or is_speaker or not group.is_finite
        is_fixed = HERE in subject.text or parse.form(top) in WORDS["negative_words"]
        if is_inverted and not is_fixed:
            self.subject, self.end = subject, max(self.end, places[-1])
        else:
            can_open = is_named or parse.upos(places[0]) in ("DET", "NUM")
            bare = replace(subject, text=filled(subject.text)) if can_open else None
            self._take(Part(subject.text, Role.SUBJECT, bare), places)

    def add_adverb(self) -> None:
        self._take(Part(HERE), self._position.with_pauses)

    def add(self, top: int) -> None:
        phrases = self._phrases
        try:
            if top == self._group.predicate:
                self._take(*phrases.predicate())
            elif phrases.holds_adverb(top):
                self._take(*phrases.part(top))
            elif self._parse.relation(top) in _CORE:
                self._add_complement(top)
            elif self._adjunct_stays(top):
                self._take(*phrases.part(top))
        except DeclinedError:
            self._has_failed = True

    def close(self, *, may_be_verbatim: bool) -> None:
        """Check the phrases against the words after the verb, and prefer those if they differ."""
        parse, group = self._parse, self._group
        if parse.is_clause(group.top):
            self._has_failed |= bool(self.parts) and not ends_well(parse, self.end)
            start = max(group.used - {self._position.top}) + 1
            taken, run = _text_of(self.parts), self._run_from(start)
            is_moved = HERE in taken and self._position.top < start
            ends_in_object = bool(self.parts) and self.parts[-1].role is Role.OBJECT
            is_listed = taken.startswith(_text_of(run).rstrip() + ",")
            goes_on = is_listed or (ends_in_object and taken.startswith(_text_of(run)))
            agrees = bool(self._said()) and (_text_of(run).startswith(taken) or goes_on)
            if run and may_be_verbatim and not is_moved and (self._has_failed or not agrees):
                self.parts, self.is_verbatim, self._has_failed = run, True, False
        if self._has_failed:
            raise DeclinedError(Reason.UNSURE)

    def _take(self, part: Part, places: Sequence[int]) -> None:
        self.parts.append(part)
        self.end = max(self.end, places[-1])

    def _said(self) -> list[Part]:
        return [part for part in (*self.parts, *self._moved) if part.text != HERE]

    def _add_complement(self, top: int) -> None:
        """Keep a complement, unless its place shows that it is some other verb's."""
        parse, phrases = self._parse, self._phrases
        relation, start = parse.relation(top), phrases.kept(top)[0]
        if relation == "csubj" and phrases.is_unwieldy(top):
            self.subject = THAT
            return
        has_pause = any(parse.is_pause(one) for one in range(self.end + 1, start))
        is_taken = relation == "nsubj" or not self._group.pronouns.isdisjoint(ACCUSATIVES)
        is_later = bool(self._said()) and parse.is_pause(start - 1) and relation != "csubj"
        has_object = any(one.role is Role.OBJECT for one in self.parts)
        is_awaited = relation == "obj" and parse.is_noun_phrase(top) and not has_object
        is_aside = has_pause and (is_taken or (is_later and not is_awaited))
        is_second = phrases.is_unwieldy(top) and has_object
        if not (is_aside or is_second):
            self._take(*phrases.part(top))

    def _adjunct_stays(self, top: int) -> bool:
        parse, phrases = self._parse, self._phrases
        if parse.relation(top) in ("cc", "mark", "conj", "case"):
            return False
        places = phrases.kept(top)
        if not phrases.trimmer.stays(top) or phrases.is_of_the_noun(top):
            return False
        runs_on = phrases.trimmer.runs_on(range(self.end + 1, places[0]))
        if not (runs_on and is_sound(parse, places)):
            return False
        if len(self._said()) <= 1:
            return True
        is_extra = phrases.trimmer.brevity == Brevity.BARE and self._position.top < top
        return parse.is_clause(self._group.top) and not is_extra

    def _run_from(self, start: int) -> list[Part]:
        """The words from a place to the next pause, if they are few and plainly of this clause."""
        parse, adverb = self._parse, self._position.with_pauses
        end = next(one for one in count(start) if self._ends_run(one))
        words = [one for one in range(start, end) if one not in adverb and not parse.is_mark(one)]
        if not words or len(words) > _LONGEST_RUN or self._position.top >= end:
            return []
        is_plain = not any(parse.upos(one) == "CCONJ" or parse.is_dropped(one) for one in words)
        may_go_on = parse.form(end) == "," and parse.upos(words[-1]) in VERBAL
        if may_go_on or not is_plain or not is_sound(parse, words):
            return []
        before = self._verbatim([one for one in words if one < adverb.start])
        after = self._verbatim([one for one in words if one > adverb.start])
        return [*before, Part(HERE), *after] if self._position.top >= start else [*before, *after]

    def _ends_run(self, place: int) -> bool:
        is_pause = self._parse.is_pause(place) and place not in self._position.with_pauses
        return is_pause or self._opens_adverbial(place)

    def _opens_adverbial(self, place: int) -> bool:
        """Whether a word opens an adverbial clause, other than one that the adverb singles out."""
        is_focus = self._position.label == "MF" and place == self._position.places.stop
        return self._parse.form(place) in WORDS["adverbial_openers"] and not is_focus

    def _verbatim(self, words: Sequence[int]) -> list[Part]:
        if not words:
            return []
        parse, first = self._parse, self._parse.upos(words[0])
        text = written(parse, words, self._phrases.stand_ins)
        has_verb = any(parse.is_clause(one) for one in words) and parse.form(words[0]) != "tudo"
        if first in (*NOMINAL, "DET") and not has_verb:
            noun = next((one for one in words if parse.upos(one) in NOMINAL), words[0])
            return [self._phrases.noun_part(noun, words, text)]
        role = Role.OBLIQUE if first == "ADP" and not has_verb else Role.OTHER
        return [Part(text, role)]


def _text_of(parts: Sequence[Part]) -> str:
    return joined(*(part.text.replace(LATER, "") for part in parts)) + " "
