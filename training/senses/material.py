"""All that the networks and the models learn from. What is slow to make is kept in a folder."""

import random
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from lexmente.api import Lexicon
from lexmente.domain.grouping import grouped
from lexmente.domain.memo import Memo
from lexmente.tasks.base import InSentence
from lexmente.workflows.models.learning import extra_labels_of
from lexmente.workflows.models.located import LocatedInstance, locate
from training.checkpoints import kept
from training.senses.grammar import Grammar
from training.senses.lessons import Use
from training.senses.texts import OLD, UNLABELLED
from training.senses.uses import labelled, running_uses
from training.senses.vocabulary import KnownWords, known_words

# The tasks that the reader serves, each with the most uses of a word that a corpus gives it.
READ = {"adverbs": 600, "modality": 3000}


class Material:
    """`labelled`, `labelled_uses` and `running_uses` are by task, and made on first use."""

    def __init__(self, sources: Path, work: Path) -> None:
        self.sources, self.work = sources, work
        self.lexicon = Lexicon(work / "lexicon.db")
        self.labelled = Memo(lambda task: labelled(self.lexicon.task(task), sources))
        self.labelled_uses = Memo(self._labelled_uses)
        self.running_uses = Memo(self._running_uses)
        self._extra_labels = Memo(lambda task: extra_labels_of(self.labelled[task].training))

    @cached_property
    def words(self) -> KnownWords:
        return kept(self.work / "words.pickle", lambda: known_words(self.sources))

    @cached_property
    def grammar(self) -> Grammar:
        uses = (use for task in READ for use in self.running_uses[task])
        return kept(self.work / "grammar.pickle", lambda: Grammar.of([*uses]))

    def uses_of(self, name: str, items: Iterable[LocatedInstance]) -> list[Use]:
        task, extra = self.lexicon.task(name), self._extra_labels[name]
        return [Use.labelled(task, item, extra) for item in items if item.candidate]

    def for_reader(self) -> tuple[list[Use], list[Use]]:
        """The labelled uses, and the running ones that are not among them."""
        ours = [use for task in READ for use in self.labelled_uses[task]]
        taken = {use.span for use in ours}
        return ours, [u for task in READ for u in self.running_uses[task] if u.span not in taken]

    def _labelled_uses(self, name: str) -> list[Use]:
        task = self.lexicon.task(name)
        uses = self.uses_of(name, [*self.labelled[name].training, *locate(task, task.lessons())])
        return [use for use in uses if use.label in use.labels]

    def _running_uses(self, name: str) -> list[Use]:
        """A word with one label has that one. The others have none."""
        task, extra = self.lexicon.task(name), self._extra_labels[name]
        drawn = kept(self.work / f"running-{name}.pickle", lambda: self._drawn(name))
        uses = [Use.of(task, text, found, extra) for text, found in drawn]
        for use in (use for use in uses if len(use.labels) == 1):
            use.label = use.labels[0]
        return uses

    def _drawn(self, name: str) -> list[InSentence]:
        task, ours, chance = self.lexicon.task(name), self.labelled[name], random.Random(0)
        corpora = [corpus for corpus in UNLABELLED if corpus not in OLD]
        found = running_uses(task, self.sources, corpora, ours)
        by_word = grouped(((corpus, one.lemma), (text, one)) for corpus, text, one in found)
        return [
            use
            for uses in by_word.values()
            if task.is_learned(uses[0][1])
            for use in chance.sample(uses, min(len(uses), READ[name]))
        ]
