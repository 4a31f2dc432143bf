"""Find the forms of the triggers, without tagging."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from lexmente.domain.instances import NONE
from lexmente.domain.triggers import INFINITIVE, Trigger
from lexmente.portuguese.morphology.inflector import plain_forms
from lexmente.portuguese.morphology.paradigms import simple_forms
from lexmente.portuguese.morphology.verb_analyser import analyse_listed_verb
from lexmente.portuguese.scanning import Scanner, ScanText
from lexmente.portuguese.spelling import fold
from lexmente.tasks.finder import Candidate, Finder
from lexmente.tasks.modality.words import TABLES, word_set

_SHORT = 3  # letters; without its accent such a word is often another: é and e
_NEAR = 60  # bytes on each side in which a condition is looked for
_WORD = re.compile(r"\w+(?:-\w+)*|[.,]")
_CONTRACTED = TABLES["contracted"]


class _Reading(NamedTuple):
    """A trigger that a word may begin, its other words, and any forms that it must come `after`."""

    trigger: Trigger
    rest: list[str]
    after: frozenset[str]
    takes: list[list[str]]


class TriggerFinder(Finder):
    """A candidate's kind is its trigger's part of speech. Attached pronouns are not part of it."""

    def __init__(self, triggers: Sequence[Trigger]) -> None:
        readings = defaultdict(list)
        unaccented = []
        # A participle that follows none of these is an adjective.
        supporting = _verb_forms(word_set("supporting"))
        # The more a trigger asks for, the earlier it is tried: é preciso before eu preciso.
        for trigger in sorted(triggers, key=lambda t: (-len(t.lemma.split()), t.upos == "VERB")):
            first, *rest = trigger.lemma.split()
            takes = [phrase.split() for phrase in trigger.takes]
            usual = _Reading(trigger, rest, _verb_forms(trigger.follows), takes)
            compound = usual._replace(after=supporting)
            for form, is_participle in dict.fromkeys(_forms(first, trigger.upos)):
                readings[form].append(compound if is_participle else usual)
                if trigger.upos != "VERB" and len(form) > _SHORT and fold(form) != form:
                    unaccented.append((fold(form), usual))
        for form, reading in unaccented:  # last: duvida is a verb before it is a mistyped noun
            readings[form].append(reading)
        self.scanner = Scanner(readings)

    def read(
        self, scanned: ScanText, start: int, end: int, readings: list[_Reading]
    ) -> Candidate | None:
        data = scanned.data
        if data[start - 1 : start] == b"-" and data[start - 2 : start - 1].isalpha():
            return None
        for reading in readings:
            trigger = reading.trigger
            if not _is_noun(trigger, data, start, end) and (
                stop := _end_of(reading, data, start, end)
            ):
                return Candidate(start, stop, stop, trigger.lemma, trigger.upos, trigger.labels)
        return None


def _forms(word: str, upos: str) -> Iterator[tuple[str, bool]]:
    """Each form, with whether it is a participle; verbs also as a pronoun changes them."""
    if upos == "VERB":
        for cell in simple_forms(word):
            yield cell.form, cell.tense == "participle"
            if cell.form.endswith("mos"):
                yield cell.form[:-1], False  # arriscamo-nos
        yield word[:-2] + {"ar": "á", "er": "ê", "ir": "i"}.get(word[-2:], "ô"), False
    elif upos == "ADV":
        yield word, False
    else:
        yield from ((form, False) for form, _ in plain_forms(word, upos))


@cache
def _verb_forms(verbs: Iterable[str]) -> frozenset[str]:
    return frozenset(cell.form for verb in verbs for cell in simple_forms(verb))


def _is_noun(trigger: Trigger, data: bytes, start: int, end: int) -> bool:
    """Whether a verb form is a noun (o meu desejo). If it allows `none`, the model decides."""
    if trigger.upos != "VERB" or NONE in trigger.labels:
        return False
    before = data[max(0, start - _NEAR) : start].decode("latin-1").rsplit(None, 1)[-1:]
    determined = not word_set("determiner").isdisjoint(before)
    return determined and data[start:end].decode("latin-1") in word_set("also_noun")


def _end_of(reading: _Reading, data: bytes, start: int, end: int) -> int | None:
    """Where the trigger ends, if the words around the one at `start` meet its conditions."""
    if reading.after:
        before = data[max(0, start - _NEAR) : start].decode("latin-1").split()[:-5:-1]
        if not _holds(reading.after, before):
            return None
    if not (reading.rest or reading.takes):
        return end
    near = data[start : start + _NEAR].decode("latin-1")
    words = _WORD.findall(near)[1:]
    if reading.rest:
        size = _matched(reading.rest, words, exact=reading.trigger.upos == "ADV")
        if not size:
            return None
        end, words = start + list(_WORD.finditer(near))[size].end(), words[size:]
    if reading.takes and not any(_matched(phrase, words) for phrase in reading.takes):
        return None
    return end


def _holds(forms: frozenset[str], before: Sequence[str]) -> bool:
    """Whether one of `forms` comes just before, with at most adverbs and pronouns between."""
    for word in before:
        if word.lstrip(".,-").partition("-")[0] in forms:
            return True
        if not _is_filler(word):
            break
    return False


def _matched(phrase: Sequence[str], words: Sequence[str], exact: bool = False) -> int:
    """How many of `words` it takes to match `phrase`, with adverbs and pronouns between; or 0."""
    wanted = 0
    for count, word in enumerate(words, start=1):
        part = phrase[wanted]
        if word in (part, fold(part)) or (
            _is_infinitive(word) if part == INFINITIVE else word in _CONTRACTED.get(part, ())
        ):
            wanted += 1
            if wanted == len(phrase):
                return count
        elif exact or not _is_filler(word):
            break
    return 0


def _is_filler(word: str) -> bool:
    return word.endswith("mente") or word in word_set("filler")


@lru_cache(maxsize=50_000)
def _is_infinitive(word: str) -> bool:
    if not word.endswith(("r", "rem", "rmos")) and "-" not in word:
        return False
    return any("VerbForm=Inf" in one.feats for one in analyse_listed_verb(word))
