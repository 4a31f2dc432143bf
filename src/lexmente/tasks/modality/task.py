"""The modality task: the trigger lexicon constrains each word, and its clause picks the value."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.components import NO_COMPONENTS, POSITIVE, Components
from lexmente.domain.instances import NONE
from lexmente.domain.tasks import TaskDefinition
from lexmente.domain.triggers import Trigger
from lexmente.lookup.index import Index
from lexmente.portuguese.analysis import analyse
from lexmente.tasks.base import Candidate, InSentence, Task
from lexmente.tasks.finder import analysed_once
from lexmente.tasks.modality.clause import Clause
from lexmente.tasks.modality.components import components_of
from lexmente.tasks.modality.cues import clause_cues
from lexmente.tasks.modality.finder import TriggerFinder
from lexmente.tasks.modality.words import classed_token


class ModalityTask(Task):
    features_version = 4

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

    def cues(self, candidates: Sequence[InSentence]) -> list[list[str]]:
        return [clause_cues(clause, trigger.frame) for clause, trigger in self._clauses(candidates)]

    def components(
        self, candidates: Sequence[InSentence], labels: Sequence[str]
    ) -> list[Components]:
        labelled = list(zip(candidates, labels, strict=True))
        clauses = iter(self._clauses([one for one, label in labelled if label != NONE]))
        return [
            NO_COMPONENTS if label == NONE else components_of(text, *next(clauses), label)
            for (text, _), label in labelled
        ]

    def details(self, candidate: Candidate, label: str, sense: str | None) -> Mapping[str, Any]:
        return {"sense": self._senses.get(candidate.lemma)}

    def _clauses(self, candidates: Sequence[InSentence]) -> list[tuple[Clause, Trigger]]:
        return analysed_once(candidates, partial(analyse, read=classed_token), self._clause)

    def _clause(
        self, text: str, candidate: Candidate, sentence: AnalysedSentence
    ) -> tuple[Clause, Trigger]:
        """A word that a user marked and the lexicon lacks is taken for a plain verb."""
        lemma = candidate.lemma
        trigger = self._triggers.get(lemma) or Trigger(lemma, "VERB", (), "attitude", POSITIVE)
        places = sentence.places(candidate.start, candidate.end)
        first, last = places.start, places.stop - 1
        if sentence.starts[last] == sentence.starts[first]:  # the verb, without its pronouns
            last = first
        return Clause.of(sentence, first, last, trigger.frame), trigger
