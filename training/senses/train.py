"""Remake the reader and the tasks' models. Each slow stage keeps its result in the work folder.

python -m training.senses.train --sources DATA --work FOLDER all
"""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import click
import torch
from torch import Tensor

from lexmente.formats.files import replacing
from lexmente.learning.model import Basis, Model
from lexmente.portuguese import reader
from lexmente.workflows.models.learning import Learner
from lexmente.workflows.shipped_data.models import shipped_model
from lexmente.workflows.shipped_data.loading import ACCURATE_FILE, MODEL_FILE
from training.checkpoints import kept
from training.senses import models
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

LEXICON = Path(__file__).parents[2] / "lexicon"
ENCODERS = {
    "adverbs": "FacebookAI/xlm-roberta-base",
    "modality": "FacebookAI/xlm-roberta-base",
    "chinese": "google-bert/bert-base-chinese",
}
