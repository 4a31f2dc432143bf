"""From labelled instances to a model and to outcomes; no database."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from lexmente.domain.errors import InputError, unknown_name
from lexmente.domain.instances import NONE, WRITTEN, Instance, sentence_key
from lexmente.domain.progress import Progress, quietly
from lexmente.learning.encoder import DEFAULT_ENCODER, load_encoder
from lexmente.learning.fitting import Example, best_temperature
from lexmente.learning.metrics import Outcome
from lexmente.learning.model import ExtraLabels, Features, Floats, Model, Question
from lexmente.learning.recipes import RECIPES
from lexmente.tasks.base import Candidate, Task
from lexmente.workflows.annotating import Annotator, allowed_labels, shipped_model

FOLDS = 5
_FEWEST_TO_CALIBRATE = 300
_EXAMPLE_WEIGHT = 0.25  # one example a sense overstates the rare senses
# For our instances that the starting weights learned from: counting them twice would tilt those.
_LEARNED = 0.05


@dataclass(slots=True, eq=False)
class LocatedInstance:
    """An instance with what the task finds at its place, if anything."""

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
        self.base = (
            shipped_model(task.name)
            if self._recipe.from_shipped and task.definition.shipped
            else None
        )
        self._lessons = [item for item in locate(task, task.lessons()) if item.candidate]
        self._lessons += [
            LocatedInstance(item.instance, candidate, item.key)
            for item in self._lessons
            if item.candidate and (candidate := task.as_unlisted(item.candidate))
        ]

    def fit(self, items: Sequence[LocatedInstance]) -> Model:
        extra_labels = self._extra_labels(items)
        taught = [*items, *self._lessons]
        new = set(unseen_by(self.base, taught))
        examples = [
            Example(
                question,
                item.instance.label,
                self._weight(item, item in new),
                item.by_user,
            )
            for item, question in self._questions(taught, extra_labels).items()
            if item.instance.label in question.labels
        ]
        if not examples:
            raise InputError("no stored instance has a choice of labels; import some first")
        model = self._recipe.fit((*self._task.labels, NONE), examples, self.base)
        keys = np.array([item.key for item in taught], np.int64)
        return replace(
            model,
            weights=model.weights.astype(np.float16).astype(np.float32),  # as it will be stored
            encoder=self._encoder,
            about={"recipe": self._name},
            extra_labels=extra_labels,
            seen=np.union1d(keys, self.base.seen) if self.base else np.unique(keys),
            temperature=self.base.temperature if self.base else 1.0,
            lexicon_confidence=self._lexicon_confidence(items, extra_labels),
        )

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
        keys = sorted({item.key for item in scored})
        random.Random(seed).shuffle(keys)
        outcomes: dict[LocatedInstance, Outcome] = {}
        scores, answered = [], []
        for fold in range(folds := min(FOLDS, len(keys))):
            self._progress("Cross-validating", fold, folds)
            held_keys = set(keys[fold::FOLDS])
            held = [item for item in scored if item.key in held_keys]
            model = self.fit([item for item in items if item.key not in held_keys])
            outcomes.update(zip(held, self.outcomes(model, held), strict=True))
            if questions := self._questions(held, model.extra_labels):
                scores.append(model.scores(list(questions.values())))
                answered += [Example(q, item.instance.label) for item, q in questions.items()]
        temperature = None
        if len(answered) >= _FEWEST_TO_CALIBRATE:
            temperature = best_temperature(model.labels, np.vstack(scores), answered)
        return [outcomes[item] for item in scored], temperature

    def _weight(self, item: LocatedInstance, is_new: bool) -> float:
        if item.by_user:
            return 1.0
        is_example = item.instance.provenance == "derived"
        ours = _EXAMPLE_WEIGHT if is_example else self._recipe.written_weight
        return (1.0 if item.real else ours) * (1 if is_new else _LEARNED)

    def _questions(
        self, items: Sequence[LocatedInstance], extra_labels: ExtraLabels
    ) -> dict[LocatedInstance, Question]:
        """For the items that have a choice of labels."""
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
        """A label outside the lexicon is believed from a user at once, from us if it recurs."""
        votes: Counter[tuple[str, str]] = Counter()
        for item in items:
            if item.candidate and item.instance.label not in item.candidate.labels:
                votes[item.candidate.lemma, item.instance.label] += 1 + item.by_user
        extra: defaultdict[str, set[str]] = defaultdict(set)
        for lemma, labels in self.base.extra_labels.items() if self.base else ():
            extra[lemma].update(labels)
        for (lemma, label), count in votes.items():
            if count > 1:
                extra[lemma].add(label)
        return {lemma: sorted(labels) for lemma, labels in sorted(extra.items())}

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
