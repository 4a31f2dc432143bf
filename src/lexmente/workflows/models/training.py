"""Train a model on the stored instances, measure it, and put it in the registry."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lexmente.domain.instances import NONE, text_hash
from lexmente.domain.models import ModelRecord
from lexmente.domain.progress import Progress, quietly
from lexmente.learning.metrics import Outcome, accuracy, score
from lexmente.learning.model import Model
from lexmente.store import registry
from lexmente.store.instances import labelled_instances
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.models.learning import FOLDS, Item, Learner, locate, outcomes_of, unseen_by

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

CROSS_VALIDATION = f"{FOLDS}-fold cross-validation"
HELD_OUT = "test split"
FEWEST_TO_SCORE = 10


def stored_items(lexicon: "Lexicon", task: str) -> tuple[list[Item], list[Item]]:
    """Those that train, and those of the test split. No sentence is in both."""
    items = locate(lexicon.task(task), labelled_instances(lexicon.database, task))
    held_out = [item for item in items if item.instance.split == "test"]
    reserved = {item.key for item in held_out}
    return [item for item in items if item.key not in reserved], held_out


def train(
    lexicon: "Lexicon",
    task: str = "adverbs",
    *,
    recipe: str = "default",
    encoder: str | None = None,
    seed: int = 0,
    activate: bool = False,
    progress: Progress = quietly,
) -> ModelRecord:
    lexicon.database.require_writable()
    model = train_model(lexicon, task, recipe, encoder, seed, progress)
    registry.register(lexicon.database, model.about, model.to_bytes(), activate)
    return registry.find_model(lexicon.database, model.about["id"])


def train_model(
    lexicon: "Lexicon",
    task: str,
    recipe: str,
    encoder: str | None = None,
    seed: int = 0,
    progress: Progress = quietly,
) -> Model:
    """Its metrics are on real sentences that neither it nor its starting weights saw."""
    learner = Learner(lexicon.task(task), recipe, encoder, progress)
    active = lexicon.annotator(task)
    items, held_out = stored_items(lexicon, task)
    model = learner.fit(items)

    scores = {}
    scored = unseen_by(learner.base, (item for item in items if item.real))
    if len(scored) >= FEWEST_TO_SCORE:
        outcomes, temperature = learner.cross_validate(items, scored, seed)
        model = replace(model, temperature=temperature or model.temperature)
        scores[CROSS_VALIDATION] = _beside_active(scored, outcomes, active)
    if held_out := unseen_by(model, held_out):
        scores[HELD_OUT] = _beside_active(held_out, learner.outcomes(model, held_out), active)

    pairs = zip(learner.outcomes(model, items), outcomes_of(active, items, progress), strict=True)
    labelled = sorted((i.key, i.instance.start, i.instance.end, i.instance.label) for i in items)
    about = {
        "id": f"{task}-{hashlib.sha256(model.to_bytes()).hexdigest()[:8]}",
        "task": task,
        "scheme": active.task.scheme,
        "recipe": recipe,
        "seed": seed,
        "fingerprint": text_hash(repr(labelled)),
        "instances": len(items),
        "metrics": {
            "scores": scores,
            "compared_with": active.model.about["id"],
            "changed_labels": sum(new.predicted != old.predicted for new, old in pairs),
            "not_found": sum(not item.candidate and item.instance.label != NONE for item in items),
        },
    }
    return replace(model, about=about)


def _beside_active(
    items: Sequence[Item], outcomes: Sequence[Outcome], active: Annotator
) -> dict[str, Any]:
    """The scores, and both models' accuracy on the items that the active one never saw."""
    outcome_of = dict(zip(items, outcomes, strict=True))
    comparison = None
    if fair := unseen_by(active.model, items):
        comparison = {
            "n": len(fair),
            "accuracy": round(accuracy([outcome_of[item] for item in fair]), 4),
            "active_accuracy": round(accuracy(outcomes_of(active, fair)), 4),
        }
    return score(outcomes) | {"comparison": comparison}
