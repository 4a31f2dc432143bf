"""Score a model on labelled sentences, or cross-validate a recipe."""

from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.progress import Progress, quietly
from lexmente.formats.files import StrPath
from lexmente.learning.metrics import accuracy, score
from lexmente.store.registry import DEFAULT, find_model, tier_of
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.components import component_scores
from lexmente.workflows.labelling.labelled_files import read_labelled
from lexmente.workflows.models.learning import Learner
from lexmente.workflows.models.located import LocatedInstance, locate, outcomes_of, unseen_by
from lexmente.workflows.models.training import CROSS_VALIDATION, HELD_OUT, stored_items
from lexmente.workflows.workspace import Workspace


def evaluate(
    workspace: Workspace,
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
    annotator = workspace.annotator(task, model)
    if path is not None:
        rows = read_labelled(annotator.task, path, encoding)
        items = locate(annotator.task, (row.instance for row in rows if row.instance.label))
        return _score_model(annotator, items, str(path), progress)
    items, test_items, released, _ = stored_items(workspace.database, annotator.task)
    if held_out:
        report = _score_model(annotator, test_items, HELD_OUT, progress)
        if released:
            left = f"Left out: the sentences of {released} of your labels, which train instead."
            report["note"] = " ".join(filter(None, (report["note"], left)))
        return report

    encoder = None
    if recipe is None and annotator.model:
        record = find_model(workspace.database, annotator.model_id)
        if tier_of(record) != DEFAULT:  # that one is what the default recipe starts from
            recipe, encoder = record.recipe, annotator.model.encoder
    recipe, note = recipe or "default", None
    learner = Learner(annotator.task, recipe, encoder, progress)
    if learner.base and not learner.scorable(items):
        recipe, learner = "scratch", Learner(annotator.task, "scratch", progress=progress)
        note = "The shipped weights saw the stored sentences, so each fold starts from zero."
    scored = learner.scorable(items) or items
    if not all(item.real for item in scored):
        note = (
            "Scored on model-written sentences, from zero weights; import real ones to know more."
        )
    outcomes, _ = learner.cross_validate(items, scored, seed)
    about = {"method": CROSS_VALIDATION, "model": None, "recipe": recipe, "seen": 0, "note": note}
    return score(outcomes) | about


def _score_model(
    annotator: Annotator, items: list[LocatedInstance], method: str, progress: Progress
) -> dict[str, Any]:
    model = annotator.trained_model
    if not items:
        raise InputError(f"{method}: no labelled instance to score; see `lexmente instances`")
    outcomes = dict(zip(items, outcomes_of(annotator, items, progress), strict=True))
    unseen = [outcomes[item] for item in unseen_by(model, items)]
    seen, note = len(items) - len(unseen), None
    if seen:
        note = (
            f"The model trained on the sentences of {seen} of these instances, which flatters it."
        )
        if unseen:
            note += f" On the others its accuracy is {accuracy(unseen):.4f}."
    return score(list(outcomes.values())) | {
        "method": method,
        "model": model.about["id"],
        "recipe": model.about["recipe"],
        "components": component_scores(annotator.task, [item.instance for item in items]),
        "seen": seen,
        "note": note,
    }
