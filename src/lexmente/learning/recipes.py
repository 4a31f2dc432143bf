"""The ways to learn that every task has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lexmente.learning.fitting import Example, fit_averaged, fit_constrained, fit_logistic
from lexmente.learning.model import Model

Fit = Callable[[tuple[str, ...], Sequence[Example], Model | None], Model]


@dataclass(frozen=True, slots=True)
class Recipe:
    """`fit` takes the labels, the examples, and the shipped model if `from_shipped` is set."""

    fit: Fit
    from_shipped: bool = False
    uses_encoder: bool = False
    written_weight: float = 0.7  # of a sentence that we wrote; those overstate the rare labels


RECIPES = {
    "default": Recipe(fit_constrained, from_shipped=True),
    "scratch": Recipe(fit_constrained),
    "logistic": Recipe(fit_logistic),
    "encoder": Recipe(fit_averaged, from_shipped=True, uses_encoder=True),
}
