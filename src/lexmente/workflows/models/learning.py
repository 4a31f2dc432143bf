"""Fit and cross-validate a recipe on labelled instances; no database."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexmente.domain.errors import InputError, unknown_name
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import NONE, WRITTEN, Instance, sentence_key
from lexmente.domain.progress import Progress, quietly
from lexmente.learning.encoder import DEFAULT_ENCODER, load_encoder
from lexmente.learning.fitting import Example, best_temperature, fit_constrained
from lexmente.learning.folds import split_folds
from lexmente.learning.metrics import Outcome
from lexmente.learning.model import ExtraLabels, Features, Floats, Model, Question
from lexmente.learning.recipes import RECIPES
from lexmente.tasks.base import Candidate, Task
from lexmente.workflows.annotating import Annotator, allowed_labels
from lexmente.workflows.models.weights import read_model

FOLDS = 5
_FEWEST_TO_SCORE = 10  # for a shipped task; a user's task is scored on whatever it has
_FEWEST_TO_CALIBRATE = 300  # for a shipped task, whose temperature is already near right
_EXAMPLE_WEIGHT = 0.25  # for a dictionary's examples, which overstate the rare senses
# The weight of our instances that the shipped weights already learned from, lest they count twice.
_LEARNED = 0.05


@dataclass(slots=True, eq=False)
class LocatedInstance:
    """An instance, the candidate that the task finds there if any, and its `sentence_key`."""

    instance: Instance
    candidate: Candidate | None
    key: int
    features: Features | None = None
    vector: Floats | None = None

    @property
    def real(self) -> bool:
        """Whether its sentence is someone's real text, and not one that we wrote."""
        return self.instance.corpus != WRITTEN

    @property
    def by_user(self) -> bool:
        return self.instance.provenance == "user"


def locate(task: Task, instances: Iterable[Instance]) -> list[LocatedInstance]:
    items = []
    for instance in instances:
        span = (instance.start, instance.end)
        candidate = next((c for c in task.find(instance.text) if (c.start, c.end) == span), None)
        items.append(LocatedInstance(instance, candidate, sentence_key(instance.text)))
    if not task.definition.shipped:  # what its rules reject is no target, whatever a model says
        found = {item: (item.instance.text, item.candidate) for item in items if item.candidate}
        answers = Annotator(task, None).answer([*found.values()])
        for item, answer in zip(found, answers, strict=True):
            if answer.label == NONE:
                item.candidate = None
    return items


def unseen_by(model: Model | None, items: Iterable[LocatedInstance]) -> list[LocatedInstance]:
    seen = set(model.seen.tolist()) if model else set()
    return [item for item in items if item.key not in seen]


def outcomes_of(
    annotator: Annotator, items: Sequence[LocatedInstance], progress: Progress = quietly
) -> list[Outcome]:
    """As in `annotate`, a target that the task does not find counts as labelled `none`."""
    found = [(item.instance.text, item.candidate) for item in items if item.candidate]
    answers = iter(annotator.answer(found, progress=progress))
    return [
        _outcome(item, *(next(answers)[:2] if item.candidate else (NONE, 1.0))) for item in items
    ]


def _outcome(item: LocatedInstance, label: str | None, confidence: float | None) -> Outcome:
    instance = item.instance
    return Outcome(instance.lemma, instance.label, label or NONE, confidence or 0.0, instance.also)


def _as_stored(weights: Floats) -> Floats:
    """Rounded as in a model's file, so that a new model answers as it will once it is loaded."""
    return weights.astype(np.float16).astype(np.float32)


class Learner:
    """A recipe applied to a task. An item is described once, however many folds use it."""

    def __init__(
        self,
        task: Task,
        recipe: str = "default",
        encoder: str | None = None,
        progress: Progress = quietly,
    ) -> None:
        recipes = {**RECIPES, **task.recipes()}
        if recipe not in recipes:
            raise unknown_name("recipe", recipe, recipes)
        self._task, self._name, self._recipe = task, recipe, recipes[recipe]
        self._progress = progress
        if encoder is not None and not self._recipe.uses_encoder:
            raise InputError(f"the recipe {recipe!r} takes no encoder; use --recipe encoder")
        self._encoder = (encoder or DEFAULT_ENCODER) if self._recipe.uses_encoder else None
        if self._encoder and Path(self._encoder).is_dir():
            self._encoder = str(Path(self._encoder).resolve())
        from_shipped = self._recipe.from_shipped and task.definition.shipped
        self.base = read_model(task) if from_shipped else None
        self._lessons = [item for item in locate(task, task.lessons()) if item.candidate]
        self._lessons += [
            LocatedInstance(item.instance, candidate, item.key)
            for item in self._lessons
            if item.candidate and (candidate := task.as_unlisted(item.candidate))
        ]

    def fit(self, items: Sequence[LocatedInstance], labels: tuple[str, ...] = ()) -> Model:
        """A model that chooses among `labels`, by default those that `items` can teach."""
        labels = labels or self._labels(items)
        extra_labels = self._extra_labels(items)
        columns = (*(label for label in labels if label != NONE), NONE)
        model = Model(columns, [], np.zeros((0, len(columns)), np.float32))
        if examples := self._examples([*items, *self._lessons], extra_labels, labels):
            model = self._recipe.fit(columns, list(examples.values()), self.base)
        return replace(
            model,
            weights=_as_stored(model.weights),
            encoder=self._encoder,
            about={"recipe": self._name},
            extra_labels=extra_labels,
            seen=self.sentences_seen(items),
            temperature=self.base.temperature if self.base else 1.0,
            lexicon_confidence=self._lexicon_confidence(items, extra_labels),
            features_version=self._task.features_version,
            predicts_none=NONE in labels,
        )

    def adapt(self, model: Model, items: Sequence[LocatedInstance]) -> Model:
        """Go on training `model` from its own weights, on today's features of `items`."""
        labels = model.labels if model.predicts_none else model.labels[:-1]
        if examples := self._examples([*items, *self._lessons], model.extra_labels, labels):
            fitted = fit_constrained(model.labels, list(examples.values()), model)
            model = replace(model, features=fitted.features, weights=_as_stored(fitted.weights))
            model = replace(model, vector_weights=fitted.vector_weights)
        seen = np.union1d(model.seen, self.sentences_seen(items))
        return replace(model, seen=seen, features_version=self._task.features_version)

    def sentences_seen(self, items: Sequence[LocatedInstance]) -> NDArray[np.int64]:
        """The key of each sentence that a model fitted to `items` learns from, in any way."""
        keys = np.array([item.key for item in (*items, *self._lessons)], np.int64)
        return np.union1d(keys, self.base.seen) if self.base else np.unique(keys)

    def scorable(self, items: Sequence[LocatedInstance]) -> list[LocatedInstance]:
        """The real items that the starting weights never saw, if enough to cross-validate."""
        new = unseen_by(self.base, (item for item in items if item.real))
        if self._task.definition.shipped:
            return new if len(new) >= _FEWEST_TO_SCORE else []
        return new if len({item.key for item in new}) > 1 else []

    def outcomes(self, model: Model, items: Sequence[LocatedInstance]) -> list[Outcome]:
        """What `outcomes_of` gives for a model of `fit`, without describing the items again."""
        questions = self._questions(items, model.extra_labels)
        choices = model.choose(list(questions.values())) if questions else []
        chosen = dict(zip(questions, choices, strict=True))
        return [
            _outcome(item, *chosen[item][:2])
            if item in chosen
            else _outcome(
                item, item.candidate.labels[0] if item.candidate else NONE, model.lexicon_confidence
            )
            for item in items
        ]

    def cross_validate(
        self, items: Sequence[LocatedInstance], scored: Sequence[LocatedInstance], seed: int
    ) -> tuple[list[Outcome], float | None]:
        """The outcome of each `scored` item under a model that never saw its sentence.

        With them comes the temperature that suits them best, if there are enough to tell.
        """
        labels, keys = self._labels(items), sorted({item.key for item in scored})
        if len(keys) < 2:
            raise InputError("cross-validation needs at least two sentences; label more")
        splits = list(split_folds(keys, FOLDS, random.Random(seed)))
        outcomes: dict[LocatedInstance, Outcome] = {}
        answered: dict[LocatedInstance, Example] = {}
        scores = []
        self._progress("Cross-validating", 0, len(splits))
        for done, held_keys in enumerate((set(tested) for _, tested in splits), start=1):
            held = [item for item in scored if item.key in held_keys]
            model = self.fit([item for item in items if item.key not in held_keys], labels)
            outcomes.update(zip(held, self.outcomes(model, held), strict=True))
            if examples := self._examples(held, model.extra_labels, labels):
                scores.append(model.scores([example.question for example in examples.values()]))
                answered |= examples
            self._progress("Cross-validating", done, len(splits))
        temperature, shipped = None, self._task.definition.shipped
        if len(answered) >= (_FEWEST_TO_CALIBRATE if shipped else 1):
            temperature = best_temperature(model.labels, np.vstack(scores), [*answered.values()])
        if temperature and not shipped:  # report the confidence that the final model will have
            questions = [example.question for example in answered.values()]
            choices = model.choose(questions, np.vstack(scores) / temperature)
            for item, (label, confidence, _) in zip(answered, choices, strict=True):
                outcomes[item] = _outcome(item, label, confidence)
        return [outcomes[item] for item in scored], temperature

    def _labels(self, items: Sequence[LocatedInstance]) -> tuple[str, ...]:
        """All of a shipped task's labels, but of a user's task only those that `items` have."""
        labels, name = (*self._task.labels, NONE), self._task.name
        used = {item.instance.label for item in (*items, *self._lessons) if item.candidate}
        if len(used) < 2:
            has = f"only the label {min(used)}" if used else "no labelled target"
            raise InputError(
                f"{name} has {has} to learn from, and a model needs examples of two labels; add "
                f"some with `lexmente instances sample` or `instances import`, and --task {name}"
            )
        return labels if self._task.definition.shipped else tuple(filter(used.__contains__, labels))

    def _examples(
        self, items: Sequence[LocatedInstance], extra_labels: ExtraLabels, labels: tuple[str, ...]
    ) -> dict[LocatedInstance, Example]:
        """The items whose label is among their choices, when those are cut down to `labels`."""
        new, examples = set(unseen_by(self.base, items)), {}
        for item, question in self._questions(items, extra_labels).items():
            question.labels = tuple(label for label in question.labels if label in labels)
            if item.instance.label in question.labels:
                weight = self._weight(item, item in new)
                examples[item] = Example(question, item.instance.label, weight, item.by_user)
        return examples

    def _weight(self, item: LocatedInstance, is_new: bool) -> float:
        if item.by_user:
            return 1.0
        is_example = item.instance.provenance == "derived"
        ours = _EXAMPLE_WEIGHT if is_example else self._recipe.written_weight
        return (1.0 if item.real else ours) * (1 if is_new else _LEARNED)

    def _questions(
        self, items: Sequence[LocatedInstance], extra_labels: ExtraLabels
    ) -> dict[LocatedInstance, Question]:
        """A question for each item that has a choice of labels."""
        asked = {
            item: (item.candidate, labels)
            for item in items
            if item.candidate and len(labels := allowed_labels(item.candidate, extra_labels)) > 1
        }
        new = [item for item in asked if item.features is None]
        describe = partial(self._task.describe_for, self._name)
        described = describe([(item.instance.text, asked[item][0]) for item in new])
        for item, features in zip(new, described, strict=True):
            item.features = features
        if self._encoder and (new := [item for item in asked if item.vector is None]):
            words = [(item.instance.text, item.instance.start, item.instance.end) for item in new]
            vectors = load_encoder(self._encoder).vectors(words, self._progress)
            for item, vector in zip(new, vectors, strict=True):
                item.vector = vector
        return {
            item: Question(item.features or {}, labels, item.vector if self._encoder else None)
            for item, (_, labels) in asked.items()
        }

    def _extra_labels(self, items: Sequence[LocatedInstance]) -> dict[str, list[str]]:
        """By word, the labels that its entry lacks and a user gave once, or we gave twice."""
        votes: Counter[tuple[str, str]] = Counter()
        for item in items:
            if item.candidate and item.instance.label not in item.candidate.labels:
                votes[item.candidate.lemma, item.instance.label] += 1 + item.by_user
        pairs = {pair for pair, count in votes.items() if count > 1}
        for lemma, labels in self.base.extra_labels.items() if self.base else ():
            pairs.update((lemma, label) for label in labels)
        return grouped(sorted(pairs))

    def _lexicon_confidence(
        self, items: Sequence[LocatedInstance], extra_labels: ExtraLabels
    ) -> float:
        if self.base:
            return self.base.lexicon_confidence
        right = [
            labels[0] == item.instance.label
            for item in items
            if item.candidate and len(labels := allowed_labels(item.candidate, extra_labels)) == 1
        ]
        return round((sum(right) + 1) / (len(right) + 2), 3)
