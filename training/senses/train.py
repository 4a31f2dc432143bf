"""Remake the reader and the tasks' models. Each slow stage keeps its result in the work folder.

python -m training.senses.train --sources DATA --work FOLDER
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click
import torch
from torch import Tensor

from lexmente.domain.memo import Memo
from lexmente.portuguese import reader
from lexmente.workflows.shipped_data.loading import ACCURATE_FILE, MODEL_FILE
from lexmente.workflows.shipped_data.models import shipped_model
from training.checkpoints import kept
from training.senses import models, teaching
from training.senses.lessons import Names, Use
from training.senses.material import READ, Material
from training.senses.student import (
    CLOSE,
    GLANCE,
    Course,
    Shipped,
    Student,
    StudentPlan,
    save_reader,
    student_scores,
    train_student,
)
from training.senses.teacher import Teacher, TeacherPlan

ENCODERS = {
    "adverbs": "FacebookAI/xlm-roberta-base",
    "modality": "FacebookAI/xlm-roberta-base",
    "chinese": "google-bert/bert-base-chinese",
}
_TAUGHT = {"adverbs": 24_000, "modality": 18_000}  # running uses that each teacher answers
_FIRST_STEPS, _CLOSE_STEPS, _GLANCE_STEPS = 3500, 8000, 6000
_LATER_RATE = 0.7


@dataclass
class Stages:
    material: Material

    def __post_init__(self) -> None:
        self.teachers = Memo(self._teacher)

    @cached_property
    def uses(self) -> tuple[list[Use], list[Use]]:
        """The labelled uses, and those followed by the running ones."""
        labelled, running = self.material.for_reader()
        return labelled, labelled + running

    @cached_property
    def names(self) -> Names:
        return Names.of(self.uses[1])

    def reader(self, folder: Path) -> None:
        """The close network learns grammar, and then from the teachers. It teaches the glance."""
        labelled, uses = self.uses
        course = self._course(CLOSE)
        shares = teaching.first_shares(len(labelled), len(uses) - len(labelled))
        close = self._student(CLOSE)
        self._trained("first", close, lambda: train_student(close, course, shares, _FIRST_STEPS))
        first = student_scores(close, course)
        doubts = course.lessons.doubts(first)
        taught = [self._taught(task, doubts) for task in READ]
        shares = teaching.with_answers(course, labelled, first, taught)
        plan = course, shares, _CLOSE_STEPS, _LATER_RATE
        self._trained("close", close, lambda: train_student(close, *plan))

        glance, short = self._student(GLANCE), self._course(GLANCE)
        its_shares = teaching.from_close(short, uses, student_scores(close, course))
        train_student(glance, short, its_shares, _GLANCE_STEPS)
        students = {reader.GLANCE: glance, reader.CLOSE: close}
        shipped = {name: Shipped(one, course.lessons) for name, one in students.items()}
        save_reader(folder, shipped, self.material.words, self.material.grammar)

    def models(self, name: str) -> None:
        task, ours = self.material.lexicon.task(name), self.material.labelled[name]
        models.ship(task, models.default_model(task, ours), ours, MODEL_FILE)
        tuned = self.teachers[name].in_place_of(shipped_model(task))
        models.ship(task, models.accurate_model(task, ours, tuned), ours, ACCURATE_FILE)

    def _teacher(self, task: str) -> Teacher:
        uses = [use for use in self.material.labelled_uses[task] if use.is_doubtful]
        teacher = Teacher(ENCODERS[task], Names.of(uses), TeacherPlan())

        def tune() -> dict[str, Tensor]:
            teacher.learn(uses)
            return teacher.learned()

        teacher.load_state_dict(kept(self._path(f"teacher-{task}"), tune), strict=False)
        return teacher

    def _taught(self, task: str, doubts: Tensor) -> tuple[Tensor, Tensor]:
        """The places of a task's hardest running uses, and its teacher's scores for them."""

        def ask() -> tuple[Tensor, Tensor]:
            own = set(map(id, self.material.running_uses[task]))
            places = [at for at, use in enumerate(self.uses[1]) if id(use) in own]
            uses = [self.uses[1][at] for at in places]
            hard = teaching.hardest(uses, doubts[places].tolist(), _TAUGHT[task])
            asked = [uses[at] for at in hard]
            scores = teaching.teachers_scores(self.teachers[task], asked, self.names)
            return torch.tensor(places)[hard], scores

        return kept(self._path(f"taught-{task}"), ask)

    def _student(self, plan: StudentPlan) -> Student:
        torch.manual_seed(0)
        return Student(plan, self.material.words, self.names, len(self.material.grammar.tags))

    def _course(self, plan: StudentPlan) -> Course:
        material = self.material
        return Course(self.uses[1], self.names, material.words, material.grammar, plan.reach)

    def _trained(self, stage: str, student: Student, train: Callable[[], None]) -> None:
        def weights() -> dict[str, Tensor]:
            train()
            return student.state_dict()

        student.load_state_dict(kept(self._path(stage), weights))

    def _path(self, stage: str) -> Path:
        return self.material.work / f"{stage}.pickle"


@click.command()
@click.option("--sources", required=True, type=Path, help="The corpora; see docs/data.md.")
@click.option("--work", required=True, type=Path, help="A folder of your own for checkpoints.")
def train(sources: Path, work: Path) -> None:
    """Remake the reader, and each task's default and accurate model."""
    work.mkdir(parents=True, exist_ok=True)
    stages = Stages(Material(sources, work))
    stages.reader(models.LEXICON / "portuguese" / "reader")
    for task in ENCODERS:
        stages.models(task)


if __name__ == "__main__":
    train()
