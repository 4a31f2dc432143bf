"""The registry of trained models. `annotate` reads it, so reading needs only `sqlite3`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.models import VECTORS, ModelRecord
from lexmente.store.database import Database, Transaction

DEFAULT, ACCURATE = TIERS = ("default", "accurate")  # the names of a task's shipped models


def tier_of(record: ModelRecord) -> str | None:
    """Which of its task's shipped models this is; None for a user's."""
    return None if record.provenance == "user" else _tier(record.recipe)


def _tier(recipe: str) -> str:
    return ACCURATE if recipe == "encoder" else DEFAULT


def list_models(database: Database, task: str | None = None) -> list[ModelRecord]:
    rows = database.query(
        "SELECT * FROM models WHERE task = coalesce(?, task) ORDER BY rowid", task
    )
    for row in rows:
        row.update(active=bool(row["active"]), metrics=json.loads(row["metrics"]))
    return [ModelRecord(**row) for row in rows]


def find_model(database: Database, model_id: str | None, task: str | None = None) -> ModelRecord:
    """The model with that id, the task's shipped model of that tier, or else its active one."""
    for record in list_models(database, task):
        if record.id == model_id or (model_id is None and record.active):
            return record
    if model_id in TIERS:
        task = task or "adverbs"
        for record in list_models(database, task):
            if tier_of(record) == model_id:
                return record
        recipe = " --recipe encoder" * (model_id == ACCURATE)
        raise NotFoundError(
            f"{task} has no {model_id} model, as only the shipped tasks come with one; train "
            f"your own with `lexmente train --task {task}{recipe}`"
        )
    if model_id is None:
        raise NotFoundError(f"{task} has no model yet; run `lexmente train --task {task}`")
    which = f"{task} model" if task else "model"
    raise NotFoundError(f"no {which} {model_id!r}; see `lexmente models list`")


def stored_weights(database: Database, model_id: str) -> bytes | None:
    """A model's weights, or None for a shipped model, whose weights are in the package."""
    sql = "SELECT arrays FROM model_weights WHERE model_id = ?"
    return next(iter(database.column(sql, model_id)), None)


def replace_weights(database: Database, model_id: str, old: bytes, new: bytes) -> bool:
    """Returns false, and changes nothing, if the stored weights are no longer `old`."""
    from lexmente.store.schema import model_weights

    unchanged = model_weights.update().filter_by(model_id=model_id, arrays=old)
    with database.writing() as transaction:
        return bool(transaction.execute(unchanged.values(arrays=new)).rowcount)


def register(database: Database, about: Mapping[str, Any], weights: bytes, activate: bool) -> None:
    """Add a model, unless it is there already. A task's first model becomes active."""
    with database.writing() as transaction:
        add_model(transaction, about, weights)
        make_active(transaction, about["task"], about["id"], take_over=activate)


def activate_model(database: Database, model_id: str) -> None:
    """`model_id` is an id, and not a tier."""
    with database.writing() as transaction:
        task = find_model(database, model_id).task
        if task == VECTORS:
            raise InputError(f"{model_id} are word vectors, never active; choose them with --name")
        make_active(transaction, task, model_id, take_over=True)


def remove_model(database: Database, model_id: str) -> None:
    """An active model can go only if it is its task's last, which leaves the task with none."""
    with database.writing() as transaction:
        record = find_model(database, model_id)
        if record.provenance != "user":
            raise InputError(f"{model_id} ships with lexmente and stays; activate another instead")
        if record.active and len(list_models(database, record.task)) > 1:
            raise InputError(f"{model_id} is active; activate another model first")
        delete_models(transaction, id=model_id)


def delete_models(transaction: Transaction, **values: str) -> None:
    """Delete the rows of `models` that have these values."""
    from lexmente.store.schema import models

    transaction.execute(models.delete().filter_by(**values))


def put_shipped_models(
    transaction: Transaction, task: str, shipped: Sequence[Mapping[str, Any]]
) -> None:
    """Replace the task's shipped models. A user's model stays active, and so does a tier."""
    from lexmente.store.schema import models

    recipes = models.select().with_only_columns(models.c.recipe)
    active = transaction.scalar(recipes.filter_by(task=task, provenance="derived", active=True))
    delete_models(transaction, task=task, provenance="derived")
    for about in shipped:
        add_row(transaction, about, "derived")
    ids = {_tier(about["recipe"]): about["id"] for about in shipped}
    make_active(transaction, task, ids.get(_tier(active or ""), ids[DEFAULT]), take_over=False)


def add_model(transaction: Transaction, about: Mapping[str, Any], weights: bytes) -> bool:
    """Like `add_row`, for a user's model with its weights."""
    from lexmente.store.schema import model_weights

    if added := add_row(transaction, about, "user"):
        transaction.execute(model_weights.insert().values(model_id=about["id"], arrays=weights))
    return added


def add_row(transaction: Transaction, about: Mapping[str, Any], provenance: str) -> bool:
    """Add a row to `models`, unless its id is taken. Returns whether it was added."""
    from sqlalchemy.dialects.sqlite import insert

    from lexmente.store.schema import models

    row = {key: about[key] for key in ("id", "task", "recipe", "seed", "fingerprint", "instances")}
    row |= {"metrics": json.dumps(about["metrics"]), "provenance": provenance}
    return bool(transaction.execute(insert(models).values(row).on_conflict_do_nothing()).rowcount)


def make_active(transaction: Transaction, task: str, model_id: str, *, take_over: bool) -> None:
    """Activate a model. Without `take_over`, do so only if its task has no active one."""
    from lexmente.store.schema import models

    if take_over or not transaction.scalar(models.select().filter_by(task=task, active=True)):
        transaction.execute(models.update().filter_by(task=task).values(active=False))
        transaction.execute(models.update().filter_by(id=model_id).values(active=True))
