"""Score a model on labelled sentences, or cross-validate a recipe."""

from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.progress import Progress, quietly
from lexmente.formats.files import StrPath
from lexmente.learning.metrics import accuracy, score
from lexmente.store.registry import find_model
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.labelling.components import component_scores
from lexmente.workflows.labelling.labelled_files import read_labelled
from lexmente.workflows.models.learning import (
    Learner,
    LocatedInstance,
    locate,
    outcomes_of,
    unseen_by,
)
from lexmente.workflows.models.training import (
    CROSS_VALIDATION,
    FEWEST_TO_SCORE,
    HELD_OUT,
    stored_items,
)
from lexmente.workflows.workspace import Workspace


def evaluate(
    lexicon: Workspace,
    path: StrPath | None = None,
    *,
    task: str = "adverbs",
    model: str | None = None,
    held_out: bool = False,
    recipe: str | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    progress: Progress = quietly,
) -> dict[str, Any]:
    """The figures of `learning.metrics.score`, with the method and a note on its limits.

    A model is scored on the file at `path`, or with `held_out` on the stored test split.
    Otherwise `recipe`, by default the model's own, is cross-validated on the stored instances.
    """
    if (path is not None) + held_out + (recipe is not None) > 1:
        raise InputError("a file, --held-out and --recipe exclude each other; give one")
    annotator = lexicon.annotator(task, model)
    if path is not None:
        rows = read_labelled(annotator.task, path, encoding)
        items = locate(annotator.task, (row.instance for row in rows if row.instance.label))
        return _score_model(annotator, items, str(path), progress)
    items, test_items, released, _ = stored_items(lexicon, task)
    if held_out:
        report = _score_model(annotator, test_items, HELD_OUT, progress)
        if released:
            left = f"Left out: the sentences of {released} of your labels, which train instead."
            report["note"] = " ".join(filter(None, (report["note"], left)))
        return report

    encoder = annotator.trained_model.encoder if recipe is None else None
    if recipe is None:  # the shipped model is what the default recipe starts from
        record = find_model(lexicon.database, annotator.trained_model.about["id"])
        recipe = record.recipe if record.provenance == "user" else "default"
    learner = Learner(annotator.task, recipe, encoder, progress)
    scored = unseen_by(learner.base, (item for item in items if item.real))
    note = None
    if len(scored) < FEWEST_TO_SCORE and learner.base is not None:
        recipe, learner = "scratch", Learner(annotator.task, "scratch", progress=progress)
        scored = [item for item in items if item.real]
        note = "The shipped weights saw the stored sentences, so each fold starts from zero."
    if len(scored) < FEWEST_TO_SCORE:
        scored = items
        note = (
            "Scored on model-written sentences, from zero weights; import real ones to know more."
        )
    outcomes, _ = learner.cross_validate(items, scored, seed)
    about = {"method": CROSS_VALIDATION, "model": None, "recipe": recipe, "seen": 0, "note": note}
    return score(outcomes) | about


def _score_model(
    annotator: Annotator, items: list[LocatedInstance], method: str, progress: Progress
) -> dict[str, Any]:
    if not items:
        raise InputError(f"{method}: no labelled instance to score; see `lexmente instances`")
    outcomes = dict(zip(items, outcomes_of(annotator, items, progress), strict=True))
    unseen = [outcomes[item] for item in unseen_by(annotator.trained_model, items)]
    seen, note = len(items) - len(unseen), None
    if seen:
        note = (
            f"The model trained on the sentences of {seen} of these instances, which flatters it."
        )
        if unseen:
            note += f" On the others its accuracy is {accuracy(unseen):.4f}."
    about = annotator.trained_model.about
    return score(list(outcomes.values())) | {
        "method": method,
        "model": about["id"],
        "recipe": about["recipe"],
        "components": component_scores(annotator.task, [item.instance for item in items]),
        "seen": seen,
        "note": note,
    }
