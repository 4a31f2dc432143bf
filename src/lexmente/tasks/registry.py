"""Build a task from its stored definition. Each is imported only then, to keep start-up quick."""

from collections.abc import Callable

from lexmente.lookup.index import Index
from lexmente.store.database import Database
from lexmente.store.tasks import read_definition
from lexmente.store.usages import read_usage_entries
from lexmente.tasks.base import Task, shipped_settings


def make_task(name: str, index: Callable[[], Index], database: Database) -> Task:
    """`index` is called only by a task that needs the entries."""
    definition = read_definition(database, name)
    match definition.shipped and shipped_settings(name).get("extension"):
        case "AdverbTask":
            from lexmente.tasks.adverbs.task import AdverbTask

            return AdverbTask(definition, index())
        case "ModalityTask":
            from lexmente.store.triggers import read_triggers
            from lexmente.tasks.modality.task import ModalityTask

            return ModalityTask(definition, read_triggers(database), index())
        case "ChineseTask":
            from lexmente.tasks.chinese.task import ChineseTask

            return ChineseTask(definition, read_usage_entries(database, name))
    return Task(definition)
