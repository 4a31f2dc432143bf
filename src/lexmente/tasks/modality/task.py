"""The modality task: the trigger lexicon constrains each word, and its clause picks the value."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.components import NO_COMPONENTS, POSITIVE, Components
from lexmente.domain.instances import NONE
from lexmente.domain.tasks import TaskDefinition
from lexmente.domain.triggers import Trigger
from lexmente.learning.model import Features
from lexmente.lookup.index import Index
from lexmente.portuguese.analysis import analyse
from lexmente.tasks.base import Candidate, InSentence, Task
from lexmente.tasks.finder import analysed_once
from lexmente.tasks.modality.clause import Clause
from lexmente.tasks.modality.components import components_of
from lexmente.tasks.modality.cues import clause_cues
from lexmente.tasks.modality.finder import TriggerFinder
from lexmente.tasks.modality.words import shaped_token


class ModalityTask(Task):
    features_version = 2

    def __init__(
        self, definition: TaskDefinition, triggers: Sequence[Trigger], index: Index
    ) -> None:
        super().__init__(definition)
        self._triggers = {trigger.lemma: trigger for trigger in triggers}
        self._senses = {
            lemma: (entry.sense_with("PAm") or entry.sense_with("PAa") or entry.senses[0]).id
            for lemma, trigger in self._triggers.items()
            if trigger.upos == "ADV" and (entry := index.by_lemma.get(lemma)) and entry.senses
        }

    @cached_property
    def finder(self) -> TriggerFinder:
        return TriggerFinder(list(self._triggers.values()))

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
        """A word that a user marked and the lexicon lacks is taken for a plain verb."""
        return self._triggers.get(candidate.lemma) or Trigger(
            candidate.lemma, "VERB", (), "attitude", POSITIVE
        )

    def _clauses(self, candidates: Sequence[InSentence]) -> list[Clause]:
        return analysed_once(candidates, partial(analyse, read=shaped_token), self._clause)

    def _clause(self, text: str, candidate: Candidate, sentence: AnalysedSentence) -> Clause:
        places = sentence.places(candidate.start, candidate.end)
        first, last = places.start, places.stop - 1
        if sentence.starts[last] == sentence.starts[first]:  # the verb, without its pronouns
            last = first
        return Clause.of(sentence, first, last, self._trigger(candidate).frame)
