"""The weights of a task's shipped models, read from the package once."""

from functools import cache

from lexmente.formats.shipped import data_path
from lexmente.learning.model import Model
from lexmente.tasks.base import Task
from lexmente.workflows.shipped_data.loading import MODEL_FILE


def shipped_model(task: Task, file: str = MODEL_FILE) -> Model:
    return _shipped(task.name, file)


@cache
def _shipped(task: str, file: str) -> Model:
    return Model.from_bytes(data_path("lexicon", task, file).read_bytes())
