"""This task's recipes: its default, and the paper's methods."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from lexmente.domain.instances import NONE
from lexmente.learning.fitting import Example, fit_constrained
from lexmente.learning.model import Model, Question
from lexmente.learning.recipes import Recipe
from lexmente.tasks.chinese.methods import LEARNERS, Learn, fit_by_word
from lexmente.tasks.chinese.templates import SCOPE


def own_recipes() -> dict[str, Recipe]:
    scratch = Recipe(_fit_tied, written_weight=0.3)  # they outnumber the real ones
    return {"default": replace(scratch, from_shipped=True), "scratch": scratch} | {
        name: Recipe(partial(_fit_method, learn)) for name, learn in LEARNERS.items()
    }


def _twin(label: str) -> str:
    return label.replace("bian_", "jiu_")


def _fit_tied(labels: tuple[str, ...], examples: Sequence[Example], base: Model | None) -> Model:
    """便 is a rarer, bookish 就, so each of its usages shares the weights of 就's."""
    tied = [
        replace(
            example,
            question=replace(example.question, labels=tuple(map(_twin, example.question.labels))),
            label=_twin(example.label),
        )
        for example in examples
    ]
    model = fit_constrained(labels, tied, base)
    return replace(model, weights=model.weights[:, [labels.index(_twin(x)) for x in labels]])


def _fit_method(
    learn: Learn, labels: tuple[str, ...], examples: Sequence[Example], base: Model | None
) -> Model:
    """The paper starts from words known to be adverbs; here the default's features find them."""
    finding, choosing = [], []
    for example in examples:
        own = {scope: cues for scope, cues in example.question.features.items() if scope != SCOPE}
        cues = Question(own, (labels[0], NONE))
        if example.label == NONE:
            finding.append(replace(example, question=cues))
        else:
            finding.append(replace(example, question=cues, label=labels[0]))
            choosing.append(example)
    finder, chooser = fit_constrained(labels, finding, None), fit_by_word(learn, labels, choosing)
    weights = np.vstack([finder.weights, chooser.weights])
    return Model(labels, [*finder.features, *chooser.features], weights)
