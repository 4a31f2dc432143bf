"""Read a model's weights as they are stored, in the database or in the package."""

from lexmente.domain.errors import DatabaseError
from lexmente.domain.models import ModelRecord
from lexmente.learning.model import Model
from lexmente.store.registry import ACCURATE, tier_of
from lexmente.tasks.base import Task
from lexmente.workflows.shipped_data.loading import ACCURATE_FILE, MODEL_FILE
from lexmente.workflows.shipped_data.models import shipped_model


def read_model(task: Task, record: ModelRecord, stored: bytes | None) -> Model:
    """The model in `stored`, or else the shipped one. It may read older features than the task."""
    if stored is None:
        return shipped_model(task, ACCURATE_FILE if tier_of(record) == ACCURATE else MODEL_FILE)
    model = Model.from_bytes(stored)
    if model.features_version > task.features_version:
        raise DatabaseError(
            f"model {model.about['id']} is from a newer release; upgrade lexmente, or activate "
            "another model"
        )
    return model
