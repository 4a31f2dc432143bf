"""Fit and cross-validate a recipe on labelled instances; no database."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexmente.domain.errors import InputError, unknown_name
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import NONE
from lexmente.domain.progress import Progress, quietly
from lexmente.learning.encoder import DEFAULT_ENCODER
from lexmente.learning.fitting import Example, best_temperature, fit_constrained
from lexmente.learning.folds import split_folds
from lexmente.learning.metrics import Outcome
from lexmente.learning.model import Basis, ExtraLabels, Floats, Model, probabilities
from lexmente.learning.recipes import RECIPES, Fit
from lexmente.tasks.base import Task
from lexmente.workflows.annotating import Annotator, allowed_labels
from lexmente.workflows.asking import Asker
from lexmente.workflows.models.encoders import granted, prepare_encoder
from lexmente.workflows.models.located import (
    MOST_ENCODED_AGAIN,
    LocatedInstance,
    few_enough_to_encode,
    locate,
    outcomes_of,
    unseen_by,
)
from lexmente.workflows.shipped_data.loading import ACCURATE_FILE
from lexmente.workflows.shipped_data.models import shipped_model

FOLDS = 5
_FEWEST_TO_SCORE = 10  # for a shipped task; a user's task is scored on whatever it has
_FEWEST_TO_CALIBRATE = 300  # for a shipped task, whose temperature is already near right
_EXAMPLE_WEIGHT = 0.25  # for a dictionary's examples, which overstate the rare senses
# The weight of our instances that the shipped weights already learned from, lest they count twice.
_LEARNED = 0.05
_KNOWN = 0.9  # a new label teaches nothing if the model's basis gives it this probability
_NEVER_SURE = 2.0  # above any confidence


class _Choice(NamedTuple):
    """The labels or senses that an item has to choose from, and the right one."""

    allowed: tuple[str, ...]
    answer: str


_Choices = Mapping[LocatedInstance, _Choice]


def extra_labels_of(
    items: Sequence[LocatedInstance], base: Model | None = None
) -> dict[str, list[str]]:
    """By word, the labels that its entry lacks and a user gave once, or we gave twice."""
    votes: Counter[tuple[str, str]] = Counter()
    for item in items:
        if item.candidate and item.instance.label not in item.candidate.labels:
            votes[item.candidate.lemma, item.instance.label] += 1 + item.by_user
    pairs = {pair for pair, count in votes.items() if count > 1}
    for lemma, labels in base.extra_labels.items() if base else ():
        pairs.update((lemma, label) for label in labels)
    return grouped(sorted(pairs))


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
        from_shipped = self._recipe.from_shipped and task.definition.shipped
        self.base = shipped_model(task) if from_shipped else None
        self._encoder = None
        if self._recipe.uses_encoder:
            accurate = shipped_model(task, ACCURATE_FILE) if from_shipped else None
            self._encoder = encoder or (accurate and accurate.encoder) or DEFAULT_ENCODER
            if accurate and accurate.encoder == self._encoder:
                prepare_encoder(accurate, granted)  # naming the recipe is consent
                self.base = accurate
            elif Path(self._encoder).is_dir():
                self._encoder = str(Path(self._encoder).resolve())
        self._lessons = [item for item in locate(task, task.lessons()) if item.candidate]
        self._lessons += [
            LocatedInstance(item.instance, candidate, item.key)
            for item in self._lessons
            if item.candidate and (candidate := task.as_unlisted(item.candidate))
        ]

    def fit(self, items: Sequence[LocatedInstance], labels: tuple[str, ...] = ()) -> Model:
        """A model that chooses among `labels`, by default those that `items` can teach."""
        labels = labels or self._labels(items)
        extra_labels, base, fit = extra_labels_of(items, self.base), self.base, self._recipe.fit
        choices = _label_choices([*items, *self._lessons], extra_labels, labels)
        return replace(
            self._fitted(fit, base, labels, choices),
            senses=self._fitted_senses(fit, base and base.senses, items),
            extra_labels=extra_labels,
            seen=self.sentences_seen(items),
            lexicon_confidence=self._lexicon_confidence(items, extra_labels),
            features_version=self._task.features_version,
            predicts_none=NONE in labels,
        )

    def adapt(self, model: Model, items: Sequence[LocatedInstance]) -> Model:
        """Go on training `model` from its own weights, on today's features of `items`."""
        labels = model.labels if model.predicts_none else model.labels[:-1]
        choices = _label_choices([*items, *self._lessons], model.extra_labels, labels)
        fitted = self._fitted(fit_constrained, model, labels, choices)
        # The accurate model's senses read tuned vectors, which an older model does not have.
        base = self.base and (shipped_model(self._task) if self.base.tuning else self.base)
        senses = model.senses or (base and base.senses)
        return replace(
            model,
            features=fitted.features,
            weights=fitted.weights,
            vector_weights=fitted.vector_weights,
            basis=fitted.basis,
            senses=self._fitted_senses(fit_constrained, senses, items),
            seen=np.union1d(model.seen, self.sentences_seen(items)),
            features_version=self._task.features_version,
        )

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
        return outcomes_of(Annotator(self._task, model), items, self._progress)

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
        folds: list[tuple[Model, list[LocatedInstance]]] = []
        answered: list[Example] = []
        scores = []
        self._progress("Cross-validating", 0, len(splits))
        for done, held_keys in enumerate((set(tested) for _, tested in splits), start=1):
            held = [item for item in scored if item.key in held_keys]
            model = self.fit([item for item in items if item.key not in held_keys], labels)
            folds.append((model, held))
            choices = _label_choices(held, model.extra_labels, labels)
            if examples := self._examples(Asker(self._task, model), choices):
                scores.append(model.scores([example.question for example in examples]))
                answered += examples
            self._progress("Cross-validating", done, len(splits))
        temperature, shipped = None, self._task.definition.shipped
        if len(answered) >= (_FEWEST_TO_CALIBRATE if shipped else 1):
            temperature = best_temperature(model.labels, np.vstack(scores), answered)
        outcomes: dict[LocatedInstance, Outcome] = {}
        for model, held in folds:  # report the confidence that the final model will have
            calibrated = replace(model, temperature=temperature or model.temperature)
            outcomes.update(zip(held, self.outcomes(calibrated, held), strict=True))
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

    def _fitted_senses(
        self, fit: Fit, base: Model | None, items: Sequence[LocatedInstance]
    ) -> Model | None:
        """A model of the senses that share a label, for the words that have any labelled so."""
        choices = {
            item: _Choice(senses, sense)
            for item in (*items, *self._lessons)
            if item.candidate and item.candidate.listed and (sense := item.instance.sense)
            if sense in (senses := self._task.senses(item.candidate.lemma, item.instance.label))
            if len(senses) > 1
        }
        known = {sense for choice in choices.values() for sense in choice.allowed}
        if not (known := known.union(base.labels[:-1] if base else ())):
            return None
        return self._fitted(fit, base, tuple(sorted(known)), choices, by_sense=True)

    def _fitted(
        self,
        fit: Fit,
        base: Model | None,
        labels: tuple[str, ...],
        choices: _Choices,
        by_sense: bool = False,
    ) -> Model:
        model = Model.blank(labels, encoder=self._encoder, about={"recipe": self._name})
        if base:
            base = base.with_labels(model.labels)
            model = replace(base, encoder=self._encoder, about=model.about, senses=None)
        if base and base.basis:
            if self._encoder and not base.encoder:  # a new encoder has every word to learn
                basis = replace(base.basis, sure=_NEVER_SURE)
            else:
                basis = self._taught(Asker(self._task, model, by_sense), base.basis, choices)
            if basis.sure != _NEVER_SURE:
                choices = _of_words(choices, set(basis.taught))
            base, model = replace(base, basis=basis), replace(model, basis=basis)
        asker, learned = Asker(self._task, model, by_sense, self._progress), _LEARNED
        if base and base.tuning and (kept := few_enough_to_encode(base, list(choices))):
            # A sample of what it has learned weighs as much as the whole would.
            learned *= 1 + (len(choices) - len(kept)) / MOST_ENCODED_AGAIN
            choices = {item: choices[item] for item in kept}
        if examples := self._examples(asker, choices, learned):
            fitted = fit(model.labels, examples, base)
            model = replace(model, features=fitted.features, weights=_as_stored(fitted.weights))
            model = replace(model, vector_weights=fitted.vector_weights, basis=fitted.basis)
        return model

    def _taught(self, asker: Asker, basis: Basis, choices: _Choices) -> Basis:
        """The basis, no longer trusted with a word for which it doubts a new label."""
        unseen = set(unseen_by(self.base, choices))
        if not (new := [item for item in choices if item.by_user or item in unseen]):
            return basis
        candidates, allowed = [i.in_sentence for i in new], [choices[i].allowed for i in new]
        found = probabilities(asker.prior(candidates, allowed), asker.model.allowed_mask(allowed))
        answers = [asker.model.labels.index(choices[item].answer) for item in new]
        is_known = found[range(len(new)), answers] >= max(basis.sure, _KNOWN)
        pairs = zip(candidates, is_known, strict=True)
        words = {one.lemma for (_, one), known in pairs if not (known and one.listed)}
        return replace(basis, taught=sorted(words.union(basis.taught)))

    def _examples(
        self, asker: Asker, choices: _Choices, learned: float = _LEARNED
    ) -> list[Example]:
        """An example for each item that the model reads. Ours weigh `learned` if they are old."""
        items, new = list(choices), set(unseen_by(self.base, choices))
        read = asker.read([i.in_sentence for i in items], [c.allowed for c in choices.values()])
        examples = []
        for place, question in read.items():
            item = items[place]
            weight = self._weight(item, 1 if item in new else learned)
            examples.append(Example(question, choices[item].answer, weight, item.by_user))
        return examples

    def _weight(self, item: LocatedInstance, novelty: float) -> float:
        if item.by_user:
            return 1.0
        is_example = item.instance.provenance == "derived"
        ours = _EXAMPLE_WEIGHT if is_example else self._recipe.written_weight
        return (1.0 if item.real else ours) * novelty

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


def _of_words(choices: _Choices, words: set[str]) -> _Choices:
    """The choices of some words, without the examples that only stand in for unlisted ones."""
    return {
        item: choice
        for item, choice in choices.items()
        if (found := item.in_sentence[1]).lemma in words
        if found.listed or item.instance.provenance != "derived"
    }


def _label_choices(
    items: Sequence[LocatedInstance], extra_labels: ExtraLabels, labels: tuple[str, ...]
) -> _Choices:
    """The items that have a choice, and whose label is in it when it is cut down to `labels`."""
    return {
        item: _Choice(known, item.instance.label)
        for item in items
        if item.candidate and len(allowed := allowed_labels(item.candidate, extra_labels)) > 1
        if item.instance.label in (known := tuple(filter(labels.__contains__, allowed)))
    }
