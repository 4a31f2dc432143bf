"""Read a model's weights as they are stored, in the database or in the package."""

from functools import cache

from lexmente.domain.errors import DatabaseError
from lexmente.domain.models import ModelRecord
from lexmente.formats.shipped import data_path
from lexmente.learning.model import Model
from lexmente.tasks.base import Task
from lexmente.workflows.shipped_data.loading import ACCURATE_FILE, MODEL_FILE


def read_model(task: Task, record: ModelRecord, stored: bytes | None) -> Model:
    """The model in `stored`, or else the shipped one. It may read older features than the task."""
    if stored is None:
        return shipped_model(task, ACCURATE_FILE if record.recipe == "encoder" else MODEL_FILE)
    model = Model.from_bytes(stored)
    if model.features_version > task.features_version:
        raise DatabaseError(
            f"model {model.about['id']} is from a newer release; upgrade lexmente, or activate "
            "another model"
        )
    return model


def shipped_model(task: Task, file: str = MODEL_FILE) -> Model:
    return _shipped(task.name, file)


@cache
def _shipped(task: str, file: str) -> Model:
    return Model.from_bytes(data_path("lexicon", task, file).read_bytes())
