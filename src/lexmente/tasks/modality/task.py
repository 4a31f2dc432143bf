"""The modality task: the trigger lexicon constrains each word, and its clause picks the value."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from lexmente.domain.components import NEGATIVE, NO_COMPONENTS, POLARITY, POSITIVE, Components
from lexmente.domain.instances import NONE
from lexmente.domain.tasks import TaskDefinition
from lexmente.domain.triggers import Trigger
from lexmente.domain.words import Word
from lexmente.learning.model import Features
from lexmente.lookup.index import Index
from lexmente.portuguese.respelling import respell
from lexmente.tasks.base import Candidate, InSentence, Task
from lexmente.tasks.modality.clause import Clause
from lexmente.tasks.modality.components import components_of
from lexmente.tasks.modality.cues import clause_cues
from lexmente.tasks.modality.finder import Finder
from lexmente.tasks.modality.words import Tagged

_POLARITIES = (POSITIVE, NEGATIVE)
_INFORMATION_UNITS = ("COM", "TOP", "PAR", "INT")  # comment, topic, parenthetical, introducer


class ModalityTask(Task):
    features_version = 2
    columns: tuple[str, ...] = (
        *(POLARITY, "target", "source", "target_polarity", "focus"),
        *("target_spans", "source_spans", "sense"),
    )
    roles: tuple[str, ...] = ("target", "source", "event_source", "focus", "target_dependent")
    attributes: Mapping[str, tuple[str, ...]] = {
        POLARITY: _POLARITIES,
        "target_polarity": _POLARITIES,
        "trigger_unit": _INFORMATION_UNITS,
        "target_unit": _INFORMATION_UNITS,
    }

    def __init__(
        self, definition: TaskDefinition, triggers: Sequence[Trigger], index: Index
    ) -> None:
        super().__init__(definition)
        self._triggers = {trigger.lemma: trigger for trigger in triggers}
        self._finder = Finder(triggers)
        self._senses = {
            lemma: (entry.sense_with("PAm") or entry.sense_with("PAa") or entry.senses[0]).id
            for lemma, trigger in self._triggers.items()
            if trigger.upos == "ADV" and (entry := index.by_lemma.get(lemma)) and entry.senses
        }

    def find(self, text: str) -> list[Candidate]:
        return self._finder.find(text)

    def describe(self, candidates: Sequence[InSentence]) -> list[Features]:
        """Each cue counts for all triggers, and for this one."""
        described: list[Features] = []
        for (_, candidate), clause in zip(candidates, self._clauses(candidates), strict=True):
            cues = clause_cues(clause, self._trigger(candidate).frame)
            described.append({"": cues, candidate.lemma: cues})
        return described

    def components(
        self, candidates: Sequence[InSentence], labels: Sequence[str]
    ) -> list[Components]:
        return [
            NO_COMPONENTS
            if label == NONE
            else components_of(sentence, clause, self._trigger(candidate), label)
            for (sentence, candidate), clause, label in zip(
                candidates, self._clauses(candidates), labels, strict=True
            )
        ]

    def details(
        self, sentence: str, candidate: Candidate, label: str, offset: int
    ) -> Mapping[str, Any]:
        return {"sense": self._senses.get(candidate.lemma)}

    def _trigger(self, candidate: Candidate) -> Trigger:
        """For a word that a user marked and the lexicon lacks, that of a plain verb."""
        return self._triggers.get(candidate.lemma) or Trigger(
            candidate.lemma, "VERB", (), "attitude", POSITIVE
        )

    def _clauses(self, candidates: Sequence[InSentence]) -> list[Clause]:
        """Each candidate keeps its clause, and a sentence is tagged once for all of its own."""
        new = [pair for pair in candidates if pair[1].analysis is None]
        sentences = list(dict.fromkeys(sentence for sentence, _ in new))
        analysed = _analysed(sentences) if new else []
        tagged = dict(zip(sentences, map(Tagged.of, analysed), strict=True))
        for sentence, candidate in new:
            words = tagged[sentence].words
            first = bisect_right(words, candidate.start, key=attrgetter("end"))
            last = bisect_left(words, candidate.end, key=attrgetter("start")) - 1
            if words[last].start == words[first].start:  # the verb, without its pronouns
                last = first
            frame = self._trigger(candidate).frame
            candidate.analysis = Clause.of(tagged[sentence], first, last, frame)
        return [candidate.analysis for _, candidate in candidates]


def _analysed(sentences: Sequence[str]) -> list[list[Word]]:
    """The words of each sentence in standard spelling, with their spans as it is written."""
    from lexmente.portuguese.pipeline import load_pipeline

    respelt = [respell(_not_shouted(sentence)) for sentence in sentences]
    analysed = load_pipeline().analyse([one.text for one in respelt])
    return [
        words
        if one.keeps_offsets
        else [Word(*word[:4], *one.original_span(word.start, word.end)) for word in words]
        for one, words in zip(respelt, analysed, strict=True)
    ]


def _not_shouted(sentence: str) -> str:
    """The tagger takes words in capitals for names."""
    lower = sentence.lower() if sentence.isupper() else sentence
    return lower if len(lower) == len(sentence) else sentence
