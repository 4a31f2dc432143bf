"""Load a task's model, and migrate it if the task's features have changed since its training."""

from contextlib import suppress

from lexmente.domain.errors import DatabaseError
from lexmente.formats.notices import notify
from lexmente.store import registry
from lexmente.store.database import Database
from lexmente.tasks.base import Task
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.models.encoders import Consent, granted, prepare_encoder
from lexmente.workflows.models.weights import read_model


def load_annotator(
    database: Database,
    task: Task,
    model_id: str | None = None,
    *,
    save: bool = True,
    consent: Consent | None = None,
) -> Annotator:
    """The task with a model of the registry, by default the active one if it has one.

    A migrated model stays in memory if the database cannot be written, or `save` is false.
    The shipped accurate model needs `consent` to download its encoder. A user's own model does
    not, as they chose its recipe.
    """
    if model_id is None and not any(r.active for r in registry.list_models(database, task.name)):
        return Annotator(task, None)
    record = registry.find_model(database, model_id, task.name)
    model_id = record.id
    stored = registry.stored_weights(database, model_id)
    model = read_model(task, record, stored)
    prepare_encoder(model, granted if stored else consent)
    if stored and model.features_version < task.features_version:
        from lexmente.workflows.models.training import migrated

        notify(f"Refitting the model {model_id} to this release's features.")
        model = migrated(database, task, model)
        with suppress(DatabaseError):
            if save and not registry.replace_weights(database, model_id, stored, model.to_bytes()):
                return load_annotator(database, task, model_id)  # another process was first
    return Annotator(task, model)
