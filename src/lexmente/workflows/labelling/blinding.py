"""The lexicon as someone who labels blind may see it.

Until they finish a batch, its items show no label but their own: not a colleague's, not a shipped
one and not the model's. The same goes for those words in copies of the items' sentences.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from lexmente.domain.errors import LexmenteError
from lexmente.domain.grouping import grouped
from lexmente.portuguese.counted_words import words_of
from lexmente.portuguese.spelling import fold
from lexmente.store.blind_database import BlindDatabase, Item
from lexmente.tasks.base import InSentence, Task
from lexmente.workflows.annotating import Annotator, Verdict
from lexmente.workflows.workspace import Workspace

# Two sentences count as one if the longer has this share of the shorter one's words.
_SHARED_WORDS = 0.8
_FEWEST_WORDS = 3


class HiddenError(LexmenteError):
    """The answer would give away a label that is hidden, or would be wrong without it."""


class BlindWorkspace(Workspace):
    """A read-only workspace that hides the labels of `items`, but for those that `person` gave."""

    database: BlindDatabase

    def __init__(self, whole: Workspace, items: Sequence[Item], person: str | None) -> None:
        vars(self).update(vars(whole), index=whole.index)
        self.database = BlindDatabase(whole.database, items, person)
        self._whole, self._items = whole, items

    def task(self, name: str) -> Task:
        return self._whole.task(name)

    def annotator(
        self, task: str = "adverbs", model: str | None = None, scheme: str | None = None
    ) -> Annotator:
        whole = self._whole.annotator(task, model, scheme)
        parts = {field.name: getattr(whole, field.name) for field in fields(whole)}
        return _BlindAnnotator(
            **parts, items=[i for i in self._items if i["task"] == whole.task.name]
        )


@dataclass(frozen=True)
class _BlindAnnotator(Annotator):
    """Refuses a text that holds an item's sentence, even with a few words changed."""

    items: Sequence[Item] = ()

    def answer(self, candidates: Sequence[InSentence], *args: Any, **options: Any) -> list[Verdict]:
        lemmas = {candidate.lemma for _, candidate in candidates}
        hidden = grouped(
            (i["lemma"], _words(i["text"])) for i in self.items if i["lemma"] in lemmas
        )
        for sentence, candidate in candidates:
            if candidate.lemma in hidden and _is_among(_words(sentence), hidden[candidate.lemma]):
                raise HiddenError(
                    f"“{sentence[:80]}” is, or is very like, a sentence that is being labelled "
                    "blind; take it out of the text, or wait until its batch is finished"
                )
        return super().answer(candidates, *args, **options)


def _words(sentence: str) -> set[str]:
    return {word for word in words_of(fold(sentence)) if not word.isdigit()}


def _is_among(words: set[str], sentences: Sequence[set[str]]) -> bool:
    for other in sentences:
        shorter = min(len(words), len(other))
        if words == other or len(words & other) >= max(_SHARED_WORDS * shorter, _FEWEST_WORDS):
            return True
    return False
