"""Remake the networks and the models that read them. Each stage keeps its result in a folder.

python -m training.senses.train --sources DATA --work FOLDER all
"""

import pickle
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

import torch

from lexmente.api import Lexicon
from lexmente.domain.grouping import grouped
from lexmente.formats.files import replacing
from lexmente.workflows.models.learning import extra_labels_of
from lexmente.workflows.models.located import locate
from training.senses.grammar import Grammar
from training.senses.lessons import Names, Use
from training.senses.teacher import Teacher, TeacherPlan
from training.senses.texts import OLD, UNLABELLED
from training.senses.uses import Labelled, labelled, running_uses
from training.senses.vocabulary import KnownWords, known_words

Kept = TypeVar("Kept")
ENCODERS = {
    "adverbs": "FacebookAI/xlm-roberta-base",
    "modality": "FacebookAI/xlm-roberta-base",
    "chinese": "google-bert/bert-base-chinese",
}
_MOST_USES = {"adverbs": 600, "modality": 3000}  # of a word in a corpus
_PAPERS_VERBS = 100  # labelled uses; the networks know the modal verbs that have as many


@dataclass(eq=False)
class Stages:
    sources: Path
    work: Path

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.work / "lexicon.db")

    @cache
    def labelled(self, task: str) -> Labelled:
        return self._kept(
            f"labelled-{task}", lambda: labelled(self.lexicon.task(task), self.sources)
        )

    @cache
    def extra_labels(self, task: str) -> dict[str, list[str]]:
        return extra_labels_of(self.labelled(task).training)

    def uses_of(self, name: str, items) -> list[Use]:
        task, extra = self.lexicon.task(name), self.extra_labels(name)
        return [Use.labelled(task, item, extra) for item in items if item.candidate]

    @cache
    def labelled_uses(self, name: str) -> list[Use]:
        task = self.lexicon.task(name)
        uses = self.uses_of(name, [*self.labelled(name).training, *locate(task, task.lessons())])
        return [use for use in uses if use.label in use.labels]

    @cache
    def running(self, name: str) -> list:
        def draw() -> list:
            task, chance = self.lexicon.task(name), random.Random(0)
            corpora = [corpus for corpus in UNLABELLED if corpus not in OLD]
            found = running_uses(task, self.sources, corpora, self.labelled(name))
            by_word = grouped(((corpus, one.lemma), (text, one)) for corpus, text, one in found)
            known = {lemma for lemma, n in counts.items() if n >= _PAPERS_VERBS}
            return [
                use
                for (_, lemma), uses in by_word.items()
                if name == "adverbs" or lemma in known
                for use in chance.sample(uses, min(len(uses), _MOST_USES[name]))
            ]

        from collections import Counter

        counts = Counter(item.instance.lemma for item in self.labelled(name).training)
        return self._kept(f"running-{name}", draw)

    @cache
    def running_uses(self, name: str) -> list[Use]:
        task, extra = self.lexicon.task(name), self.extra_labels(name)
        return [Use.of(task, text, found, extra) for text, found in self.running(name)]

    @cached_property
    def words(self) -> KnownWords:
        return self._kept("words", lambda: known_words(self.sources))

    @cached_property
    def grammar(self) -> Grammar:
        return self._kept(
            "grammar",
            lambda: Grammar.of([u for name in _MOST_USES for u in self.running_uses(name)]),
        )

    def _kept(self, name: str, make: Callable[[], Kept]) -> Kept:
        path = self.work / f"{name}.pickle"
        if not path.exists():
            with replacing(path) as draft:
                draft.write_bytes(pickle.dumps(make()))
        return pickle.loads(path.read_bytes())
