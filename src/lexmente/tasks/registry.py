"""Every task, by name. Each is imported only when it is made, to keep start-up quick."""

from collections.abc import Callable

from lexmente.domain.errors import unknown_name
from lexmente.lookup.index import Index
from lexmente.store.database import Database
from lexmente.tasks.base import Task

IndexReader = Callable[[], Index]  # a task that needs no entries is spared reading them


def _adverbs(index: IndexReader, database: Database) -> Task:
    from lexmente.tasks.adverbs.task import AdverbTask

    return AdverbTask(index())


def _modality(index: IndexReader, database: Database) -> Task:
    from lexmente.store.triggers import read_triggers
    from lexmente.tasks.modality.task import ModalityTask

    return ModalityTask(read_triggers(database), index())


def _chinese(index: IndexReader, database: Database) -> Task:
    from lexmente.tasks.chinese.task import ChineseTask

    return ChineseTask()


TASKS: dict[str, Callable[[IndexReader, Database], Task]] = {
    "adverbs": _adverbs,
    "modality": _modality,
    "chinese": _chinese,
}


def make_task(name: str, index: IndexReader, database: Database) -> Task:
    if name not in TASKS:
        raise unknown_name("task", name, TASKS)
    return TASKS[name](index, database)
