"""An open database with what has been read from it: the entries, the tasks and their models."""

from collections.abc import Callable, Hashable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lexmente.domain.lexicon import Entry, Guess, Match
from lexmente.domain.models import ModelRecord
from lexmente.formats.files import StrPath
from lexmente.lookup.answers import Answers
from lexmente.lookup.index import Index
from lexmente.lookup.unlisted import Unlisted
from lexmente.store import registry
from lexmente.store.database import Database
from lexmente.store.entries import read_entries
from lexmente.store.usages import read_usage_entries
from lexmente.workflows.shipped_data.loading import shipped_data

if TYPE_CHECKING:
    from lexmente.tasks.base import Task
    from lexmente.workflows.annotating import Annotator
    from lexmente.workflows.models.encoders import Consent

_MOST_REMEMBERED = 500
Made = TypeVar("Made")


class Workspace:
    """The database with its index, tasks and models, cached. Threads may share it."""

    consent: "Consent | None" = None  # asked before the accurate model's encoder is downloaded

    def __init__(self, path: StrPath | None = None, *, published: bool = False) -> None:
        self.database = Database(path, shipped_data())
        self.published = published
        self.refresh()

    def refresh(self) -> None:
        """Forget what was read, so that it is read again."""
        self._tasks: dict[str, Task] = {}
        self._annotators: dict[tuple[str, str | None], Annotator] = {}
        self._remembered: dict[Hashable, Any] = {}
        for name in ("index", "_answers", "_unlisted"):
            self.__dict__.pop(name, None)

    def remembered(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """What `make` gives, kept for a while. Blind visitors share it, so it holds no labels."""
        made: Made | None = self._remembered.get(key)
        if made is None:
            if len(self._remembered) >= _MOST_REMEMBERED:
                self._remembered.clear()
            made = self._remembered[key] = make()
        return made

    @cached_property
    def index(self) -> Index:
        usages = () if self.published else read_usage_entries(self.database)
        with self.database.reading() as connection:
            return Index(read_entries(connection, published=self.published), usages)

    @cached_property
    def _answers(self) -> Answers:
        return Answers(self.index)

    @cached_property
    def _unlisted(self) -> Unlisted:
        return Unlisted(self.index)

    def lookup(self, word: str) -> Entry | None:
        """The entry for a word in any letter case, with or without accents, old or new."""
        return self._answers.entry(word)

    def match(self, word: str) -> Match | None:
        """Like `lookup`, and says which spelling matched."""
        return self.index.match(word) or self.index.match_usage(word)

    def suggest(self, word: str) -> list[str]:
        """Lemmas near a word that is not found."""
        return [] if self.lookup(word) else self._unlisted.suggestions(word)

    def guess(self, word: str) -> Guess | None:
        """An analysis and a likely class, for a well-formed adverb that is no entry."""
        return None if self.lookup(word) else self._unlisted.guess(word)

    def task(self, name: str) -> "Task":
        if name not in self._tasks:
            from lexmente.tasks.registry import make_task

            self._tasks[name] = make_task(name, lambda: self.index, self.database)
        return self._tasks[name]

    def annotator(
        self, task: str = "adverbs", model: str | None = None, scheme: str | None = None
    ) -> "Annotator":
        """The task with one of its models, by default the active one, and in its own scheme."""
        if (task, model) not in self._annotators:
            from lexmente.workflows.models.loading import load_annotator

            self._annotators[task, model] = load_annotator(
                self.database, self.task(task), model, save=not self.published, consent=self.consent
            )
        annotator = self._annotators[task, model]
        return annotator if scheme is None else annotator.in_scheme(self.database, scheme)

    def fetch_encoder(self, task: str = "adverbs", *, force: bool = False) -> Path:
        """Download the encoder of the task's accurate model, check it, and return its folder.

        One that is already on this machine is only checked, unless `force` asks for a fresh copy.
        """
        from lexmente.workflows.models.encoders import granted, prepare_encoder
        from lexmente.workflows.models.weights import read_model

        record = registry.find_model(self.database, registry.ACCURATE, self.task(task).name)
        folder = prepare_encoder(read_model(self.task(task), record, None), granted, force=force)
        assert folder is not None  # an accurate model has a tuning
        return folder

    def find_model(self, model: str | None = None, task: str | None = None) -> ModelRecord:
        """A model by its id, or by its tier; by default the active one. Those two are of `task`."""
        return registry.find_model(
            self.database, model, self.task(task or "adverbs").name if task or not model else None
        )

    def activate(self, model: str, *, task: str | None = None) -> None:
        """Use a model from now on: one named by its id, or `task`'s `default` or `accurate`."""
        record = self.find_model(model, task)
        if registry.tier_of(record) == registry.ACCURATE:
            self.annotator(record.task, record.id)  # fail now, and not in every later command
        registry.activate_model(self.database, record.id)
        self._annotators = {}
