"""Read a model's weights as they are stored, in the database or in the package."""

from lexmente.domain.errors import DatabaseError
from lexmente.formats.shipped import data_path
from lexmente.learning.model import Model
from lexmente.tasks.base import Task
from lexmente.workflows.shipped_data.loading import MODEL_FILE


def read_model(task: Task, stored: bytes | None = None) -> Model:
    """The model in `stored`, or else the shipped one. It may read older features than the task."""
    model = Model.from_bytes(stored or data_path("lexicon", task.name, MODEL_FILE).read_bytes())
    if model.features_version > task.features_version:
        raise DatabaseError(
            f"model {model.about['id']} is from a newer release; upgrade lexmente, or activate "
            "another model"
        )
    return model
