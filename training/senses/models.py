"""Remake a task's shipped models on top of the reader, from our labels. This needs no PyTorch.

python -m training.senses.models --sources DATA --task adverbs
"""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from scipy import optimize

from lexmente.api import Lexicon
from lexmente.formats.files import replacing
from lexmente.learning.fitting import Example, best_temperature
from lexmente.learning.metrics import score
from lexmente.learning.model import Basis, Model, probabilities
from lexmente.tasks.base import Task
from lexmente.workflows.annotating import Annotator, allowed_labels
from lexmente.workflows.asking import Asker
from lexmente.workflows.models.learning import Learner
from lexmente.workflows.models.located import LocatedInstance, outcomes_of
from lexmente.workflows.models.training import HELD_OUT, described
from lexmente.workflows.shipped_data.loading import ACCURATE_FILE, MODEL_FILE
from lexmente.workflows.shipped_data.models import shipped_model
from training.senses.uses import Labelled, labelled

LEXICON = Path(__file__).parents[2] / "lexicon"
# The confidence from which the reader's answer stands, and from which the default model's does.
READER_SURE = {"adverbs": 0.78, "modality": 0.82}
DEFAULT_SURE = {"adverbs": 0.95, "modality": 0.95, "chinese": 0.99}
_FITTED_BELOW = 0.97  # a confidence; the uses below a lower one are too few to set two weights
_SMALLEST_WEIGHT = 0.015  # a feature with none larger is dropped


def default_model(task: Task, ours: Labelled) -> Model:
    """A model of the cues, on top of the reader if that serves the task."""
    cues = replace(Learner(task, "scratch").fit(ours.training), about={"recipe": "default"})
    if task.name in READER_SURE:
        return _blended(task, cues, Basis("network", 1, READER_SURE[task.name]), ours.development)
    examples = _examples(Asker(task, cues), ours.development)
    scores = cues.scores([example.question for example in examples])
    return replace(cues, temperature=best_temperature(cues.labels, scores, examples))


def accurate_model(task: Task, ours: Labelled, teacher: Model) -> Model:
    """A model that reads a tuned encoder, on top of the shipped default."""
    default = shipped_model(task)
    teacher = replace(
        teacher,
        extra_labels=default.extra_labels,
        seen=np.union1d(default.seen, teacher.seen),
        lexicon_confidence=default.lexicon_confidence,
        features_version=default.features_version,
    )
    return _blended(task, teacher, Basis("shipped", 1, DEFAULT_SURE[task.name]), ours.development)


def ship(task: Task, model: Model, ours: Labelled, file: str) -> None:
    """Write the model, with its id and its scores on the test split."""
    model = Model.from_bytes(model.to_bytes())
    scores = score(outcomes_of(Annotator(task, model), ours.test)) | {"comparison": None}
    metrics = {"scores": {HELD_OUT: scores}, "compared_with": None, "changed_labels": None}
    model = described(model, task, ours.training, 0, metrics | {"unlearned": []})
    with replacing(LEXICON / task.name / file) as draft:
        draft.write_bytes(model.to_bytes())
    click.echo(f"{task.name}/{file}: {scores['accuracy']} on {scores['n']}")


def _blended(task: Task, own: Model, basis: Basis, development: Sequence[LocatedInstance]) -> Model:
    """A model that was trained alone, on top of a basis.

    The two get the weights that make the development labels likeliest where the basis is unsure.
    """
    wider = replace(basis, sure=max(basis.sure, _FITTED_BELOW))
    examples = _examples(Asker(task, replace(own, basis=wider)), development)
    questions = [example.question for example in examples]
    theirs = np.array([question.prior for question in questions])
    ours = replace(own, basis=None).scores(questions)
    allowed = own.allowed_mask([question.labels for question in questions])
    right = [own.labels.index(example.label) for example in examples]

    def surprise(weights: np.ndarray) -> float:
        found = probabilities(weights[0] * theirs + weights[1] * ours, allowed)
        return -np.log(found[range(len(right)), right] + 1e-3).mean()

    best = optimize.minimize(surprise, [0.5, 0.5], method="Nelder-Mead", bounds=[(0.2, 2)] * 2)
    weight, factor = (round(float(one), 2) for one in best.x)
    basis = replace(basis, weight=weight, alone=round(1 / factor, 2))
    senses = own.senses and _scaled(own.senses, factor, basis)
    return replace(_scaled(own, factor, basis), senses=senses)


def _examples(asker: Asker, items: Sequence[LocatedInstance]) -> list[Example]:
    """An example for each item that has a choice, and that the asker's model reads."""
    choices = {
        item: allowed
        for item in items
        if item.candidate
        if len(allowed := allowed_labels(item.candidate, asker.model.extra_labels)) > 1
        if item.instance.label in allowed
    }
    labels = [item.instance.label for item in choices]
    read = asker.read([item.in_sentence for item in choices], list(choices.values()))
    return [Example(question, labels[place]) for place, question in read.items()]


def _scaled(model: Model, factor: float, basis: Basis) -> Model:
    weights, vectors = (model.weights * factor).astype(np.float32), model.vector_weights
    useful = np.flatnonzero(np.abs(weights).max(axis=1) >= _SMALLEST_WEIGHT)
    return replace(
        model,
        features=[model.features[row] for row in useful],
        weights=weights[useful],
        vector_weights=None if vectors is None else (vectors * factor).astype(np.float32),
        basis=basis,
    )


@click.command()
@click.option("--sources", required=True, type=Path, help="The corpora; see docs/data.md.")
@click.option("--task", "name", default="adverbs")
@click.option("--accurate", is_flag=True, help="Then fit the accurate model to the new default.")
def main(sources: Path, name: str, accurate: bool) -> None:
    """Remake the task's default model. Its accurate one needs the `encoder` extra."""
    with tempfile.TemporaryDirectory() as folder:
        task = Lexicon(Path(folder, "fresh.db")).task(name)
        ours = labelled(task, sources)
        ship(task, default_model(task, ours), ours, MODEL_FILE)
        if accurate:
            earlier = shipped_model(task, ACCURATE_FILE)
            ship(task, accurate_model(task, ours, earlier), ours, ACCURATE_FILE)


if __name__ == "__main__":
    main()
