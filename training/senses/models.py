"""Put the shipped models together from the networks, the cues and the tuned encoders."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import optimize

from lexmente.domain.instances import NONE
from lexmente.learning.metrics import score
from lexmente.learning.model import Basis, Model, probabilities
from lexmente.tasks.base import Task
from lexmente.workflows.annotating import Annotator, allowed_labels
from lexmente.workflows.asking import TRAITS, Asker
from lexmente.workflows.models.located import LocatedInstance, outcomes_of
from lexmente.workflows.models.training import HELD_OUT, described
from training.senses.teacher import Teacher
from training.senses.uses import Labelled

_SMALLEST_WEIGHT = 0.015  # a feature with none larger is dropped


def blended(task: Task, own: Model, basis: Basis, development: Sequence[LocatedInstance]) -> Model:
    """A model that was trained alone, on top of a basis.

    The two get the weights that make the development labels likeliest, where the basis is unsure.
    """
    items, allowed = zip(*_choices(own, development), strict=True)
    candidates = [item.in_sentence for item in items]
    asker = Asker(task, replace(own, basis=replace(basis, sure=max(basis.sure, 0.97))))
    prior = asker.prior(candidates, allowed)
    read = asker.places_read(candidates, allowed, prior)
    allowed, prior = [allowed[at] for at in read], prior[read]
    scores = own.scores(asker.questions([candidates[at] for at in read], allowed, prior))
    mask, right = (
        own.allowed_mask(allowed),
        [own.labels.index(items[at].instance.label) for at in read],
    )

    def surprise(weights: np.ndarray) -> float:
        found = probabilities(weights[0] * prior + weights[1] * scores, mask)
        return -np.log(found[range(len(right)), right] + 1e-3).mean()

    weights = optimize.minimize(surprise, [0.5, 0.5], method="Nelder-Mead", bounds=[(0.2, 2)] * 2).x
    basis = replace(basis, weight=round(float(weights[0]), 2))
    senses = own.senses and _scaled(own.senses, weights[1], basis)
    return replace(_scaled(own, weights[1], basis), senses=senses)


def from_teacher(teacher: Teacher, encoder: str, default: Model) -> Model:
    """The teacher as a model that reads its encoder's vector, and otherwise like the default."""
    names = teacher.names
    whole = Model(
        tuple(names.columns),
        [f"{TRAITS}: {trait}" for trait in names.traits],
        teacher.leanings.real.weight.detach().numpy(),
        teacher.vector_weights(),
    )

    def in_place_of(model: Model) -> Model:
        own = whole.with_labels(model.labels)
        return replace(
            model,
            features=own.features,
            weights=own.weights,
            vector_weights=own.vector_weights,
            encoder=encoder,
            tuning=teacher.tuning(),
            basis=None,
            temperature=1.0,
            about={"recipe": "encoder"},
            senses=model.senses and in_place_of(model.senses),
        )

    return in_place_of(default)


def finished(task: Task, model: Model, ours: Labelled) -> Model:
    """The model with its id and its scores on the test split."""
    model = Model.from_bytes(model.to_bytes())
    scores = score(outcomes_of(Annotator(task, model), ours.test)) | {"comparison": None}
    metrics = {"scores": {HELD_OUT: scores}, "compared_with": None, "changed_labels": None}
    return described(model, task, ours.training, 0, metrics | {"unlearned": []})


def _choices(model: Model, items: Sequence[LocatedInstance]):
    for item in items:
        allowed = allowed_labels(item.candidate, model.extra_labels) if item.candidate else (NONE,)
        if len(allowed) > 1 and item.instance.label in allowed:
            yield item, allowed


def _scaled(model: Model, factor: float, basis: Basis) -> Model:
    weights = (model.weights * factor).astype(np.float32)
    useful = np.flatnonzero(np.abs(weights).max(axis=1) >= _SMALLEST_WEIGHT)
    vectors = model.vector_weights
    return replace(
        model,
        features=[model.features[row] for row in useful],
        weights=weights[useful],
        vector_weights=None if vectors is None else (vectors * factor).astype(np.float32),
        basis=basis,
        temperature=1.0,
    )
