"""The Chinese task: which usage of its dictionary entry does an adverb have here, if any?"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from lexmente.domain.instances import NONE, WRITTEN, Instance
from lexmente.domain.lexicon import Entry, Usage
from lexmente.domain.tasks import TaskDefinition
from lexmente.learning.model import Features
from lexmente.tasks.base import Candidate, InSentence, Task
from lexmente.tasks.chinese.context import TextAround
from lexmente.tasks.chinese.cues import features
from lexmente.tasks.chinese.finder import UsageFinder
from lexmente.tasks.chinese.templates import DESCRIPTIONS, SCOPE

if TYPE_CHECKING:
    from lexmente.learning.recipes import Recipe


class ChineseTask(Task):
    def __init__(self, definition: TaskDefinition, entries: tuple[Entry, ...]) -> None:
        super().__init__(definition)
        self.entries = entries
        self._english = {s.label: s.english for entry in self.entries for s in entry.senses}
        self.finder = UsageFinder(self.entries)

    def choices(self, lemma: str) -> tuple[str, ...]:
        """Each usage belongs to one word."""
        own = [s.label for entry in self.entries if entry.lemma == lemma for s in entry.senses]
        return (*(own or self.labels), NONE)

    def describe(self, candidates: Sequence[InSentence]) -> list[Features]:
        return [features(found.lemma, TextAround.of(text, found)) for text, found in candidates]

    def describe_for(self, recipe: str, candidates: Sequence[InSentence]) -> list[Features]:
        described = self.describe(candidates)
        if recipe not in DESCRIPTIONS:
            return described
        return [
            {**own, SCOPE: DESCRIPTIONS[recipe](found, TextAround.of(text, found))}
            for own, (text, found) in zip(described, candidates, strict=True)
        ]

    def recipes(self) -> "Mapping[str, Recipe]":
        from lexmente.tasks.chinese.methods import own_recipes

        return own_recipes()

    def details(self, candidate: Candidate, label: str, sense: str | None) -> Mapping[str, Any]:
        return {"english": self._english.get(label)}

    def lessons(self) -> list[Instance]:
        """The dictionary's examples, each as an instance of its usage."""
        return [
            Instance(text, found.start, found.end, entry.lemma, s.label, None, WRITTEN, "derived")
            for entry in self.entries
            for s in entry.senses
            if isinstance(s, Usage)
            for text in s.examples
            for found in self.find(text)
            if found.lemma == entry.lemma
        ]
