"""Train a model on the stored instances and measure it, or refit an older one."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lexmente.domain.instances import NONE, text_hash
from lexmente.domain.models import ModelRecord
from lexmente.domain.progress import Progress, quietly
from lexmente.learning.metrics import Outcome, accuracy, score
from lexmente.learning.model import Model
from lexmente.store import registry
from lexmente.store.database import Database
from lexmente.store.instances import labelled_instances
from lexmente.store.splits import shipped_test_ids
from lexmente.tasks.base import Task
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.models.learning import FOLDS, Learner
from lexmente.workflows.models.located import (
    LocatedInstance,
    few_enough_to_encode,
    locate,
    outcomes_of,
    unseen_by,
)

CROSS_VALIDATION = f"{FOLDS}-fold cross-validation"
HELD_OUT = "test split"


class StoredItems(NamedTuple):
    """No sentence is both in `training` and in `held_out`.

    A user's own test split is always kept apart. A user's label in the shipped test split trains
    instead, and its sentence leaves the split; `released` counts those labels. `reserved` counts
    the users' labels that their own split keeps from training.
    """

    training: list[LocatedInstance]
    held_out: list[LocatedInstance]
    released: int
    reserved: int


def stored_items(database: Database, task: Task) -> StoredItems:
    items = locate(task, labelled_instances(database, task.name))
    shipped = shipped_test_ids(database, task.name)
    tests = [item for item in items if item.instance.split == "test"]
    in_a_split = {item.key for item in tests}
    in_users_split = {item.key for item in tests if item.instance.id not in shipped}
    users = [item for item in items if item.by_user]
    released = {item for item in users if item.key in in_a_split and item.key not in in_users_split}
    released_sentences = {item.key for item in released}
    return StoredItems(
        [item for item in items if item.key not in in_a_split or item in released],
        [item for item in tests if item.key not in released_sentences],
        len(released),
        sum(item.key in in_users_split for item in users),
    )


def train(
    database: Database,
    active: Annotator,
    *,
    recipe: str = "default",
    encoder: str | None = None,
    seed: int = 0,
    activate: bool = False,
    progress: Progress = quietly,
) -> ModelRecord:
    """Train and register a model for the task of `active`, and compare it with the active one."""
    database.require_writable()
    model = train_model(database, active, recipe, encoder, seed, progress)
    registry.register(database, model.about, model.to_bytes(), activate)
    # The registry may have had these weights already, with the metrics of that earlier training.
    record = registry.find_model(database, model.about["id"])
    return replace(record, metrics=model.about["metrics"])


def unlearned_labels(database: Database, record: ModelRecord) -> list[dict[str, Any]]:
    """The users' labels that the model does not give to their own sentences.

    Its metrics hold only ids, so that no text outlives its corpus there.
    """
    predicted = {row["id"]: row["predicted"] for row in record.metrics.get("unlearned", ())}
    return [
        {name: getattr(instance, name) for name in ("id", "lemma", "label", "text", "start", "end")}
        | {"predicted": predicted[instance.id]}
        for instance in (labelled_instances(database, record.task) if predicted else ())
        if instance.id in predicted
    ]


def train_model(
    database: Database,
    active: Annotator,
    recipe: str,
    encoder: str | None = None,
    seed: int = 0,
    progress: Progress = quietly,
) -> Model:
    """Train a model and score it on real sentences that neither it nor its base weights saw."""
    task = active.task
    learner = Learner(task, recipe, encoder, progress)
    items, held_out, released, reserved = stored_items(database, task)
    model = learner.fit(items)

    scores = {}
    if scored := learner.scorable(items):
        outcomes, temperature = learner.cross_validate(items, scored, seed)
        model = replace(model, temperature=temperature or model.temperature)
        scores[CROSS_VALIDATION] = _beside_active(scored, outcomes, active)
    if held_out := unseen_by(model, held_out):
        scores[HELD_OUT] = _beside_active(held_out, learner.outcomes(model, held_out), active)

    is_slow = model.tuning or (active.model and active.model.tuning)
    checked = few_enough_to_encode(learner.base or model, items) if is_slow else items
    learned = learner.outcomes(model, checked)
    pairs = zip(learned, outcomes_of(active, checked, progress), strict=True)
    changed = sum(
        (new.predicted, new.predicted_sense) != (old.predicted, old.predicted_sense)
        for new, old in pairs
    )
    metrics = {
        "scores": scores,
        "compared_with": active.model_id,
        "changed_labels": changed if active.model else None,
        "checked_labels": len(checked),
        "released": released,
        "reserved": reserved,
        "unlearned": [
            {
                "id": item.instance.id,
                "predicted": one.predicted_sense if one.right else one.predicted,
            }
            for item, one in zip(checked, learned, strict=True)
            if item.by_user and not one.right_sense
        ],
    }
    return described(model, task, items, seed, metrics)


def described(
    model: Model, task: Task, items: Sequence[LocatedInstance], seed: int, metrics: dict[str, Any]
) -> Model:
    """The model with its id, and what the registry says of it. It has learned from `items`."""
    not_found = sum(not item.candidate and item.instance.label != NONE for item in items)
    about = {
        "id": f"{task.name}-{hashlib.sha256(model.to_bytes()).hexdigest()[:8]}",
        "task": task.name,
        "scheme": task.scheme,
        "recipe": model.about["recipe"],
        "seed": seed,
        "fingerprint": _fingerprint(items),
        "instances": len(items),
        "metrics": metrics | {"not_found": not_found},
    }
    return replace(model, about=about)


def migrated(database: Database, task: Task, stale: Model) -> Model:
    """A model that reads the task's present features, in place of one that reads older ones.

    It is trained afresh if all that it learned from is still stored. Otherwise it goes on from
    its own weights, which are all that is left of the missing instances.
    """
    learner = Learner(task, stale.about["recipe"], stale.encoder)
    seen = set(stale.seen.tolist())
    items = [item for item in stored_items(database, task).training if item.key in seen]
    if (
        len(items) < stale.about["instances"]
        or not np.isin(stale.seen, learner.sentences_seen(items)).all()
        or len({item.instance.label for item in items if item.candidate}) < 2
    ):
        return learner.adapt(stale, items)
    model, temperature = learner.fit(items), None
    if scored := learner.scorable(items):
        _, temperature = learner.cross_validate(items, scored, stale.about["seed"])
    return replace(model, temperature=temperature or model.temperature, about=stale.about)


def _fingerprint(items: Sequence[LocatedInstance]) -> str:
    labelled = sorted(
        (i.key, i.instance.start, i.instance.end, i.instance.sense or i.instance.label)
        for i in items
    )
    return text_hash(repr(labelled))


def _beside_active(
    items: Sequence[LocatedInstance], outcomes: Sequence[Outcome], active: Annotator
) -> dict[str, Any]:
    """The scores, and both models' accuracy on the items that the active one never saw."""
    outcome_of = dict(zip(items, outcomes, strict=True))
    comparison = None
    if active.model and (fair := unseen_by(active.model, items)):
        comparison = {
            "n": len(fair),
            "fingerprint": _fingerprint(fair),
            "accuracy": round(accuracy([outcome_of[item] for item in fair]), 4),
            "active_accuracy": round(accuracy(outcomes_of(active, fair)), 4),
        }
    return score(outcomes) | {"comparison": comparison}
