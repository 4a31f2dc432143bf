"""`train`, `evaluate` and `models`."""

from typing import Any

import click

from lexmente.cli.options import (
    Output,
    ProgressNotes,
    counted,
    encoder_folder_option,
    encoder_options,
    encoding_option,
    file_or_folder,
    model_option,
    note,
    open_lexicon,
    row_options,
    seed_option,
    task_option,
)
from lexmente.domain.errors import NotFoundError
from lexmente.domain.models import VECTORS, ModelRecord
from lexmente.formats.charts import chart_kind, draw_confusion
from lexmente.formats.files import require_replaceable
from lexmente.formats.rows import one_line
from lexmente.workflows.models.model_rows import HEADLINE, model_rows, score_tables

_MOST_NAMED = 20  # unlearned labels
_RECIPES = "default|scratch|logistic|encoder|..."  # a task may bring more
_whose_option = click.option(
    "--task", help="The model's task; an id needs none.  [default: adverbs]"
)


@click.command()
@task_option
@click.option("--recipe", default="default", metavar=_RECIPES, help="The learning method.")
@click.option("--encoder", metavar="NAME", help="The encoder recipe's Hugging Face model.")
@click.option("--activate", is_flag=True, help="Use the new model from now on.")
@encoder_options
@seed_option
@row_options
def train(task: str, output: Output, **options: Any) -> None:
    """Train a model on the stored instances, and say how well it does.

    A task's first model becomes active. A later one is compared with the active one.
    """
    from lexmente.workflows.models.training import unlearned_labels

    lexicon = open_lexicon()
    record = lexicon.train(task, progress=ProgressNotes(), **options)
    write_models([record], output)
    metrics = record.metrics
    if not lexicon.task(task).definition.shipped:
        _note_accuracy(record)
    if metrics["compared_with"]:
        _note_comparison(record)
    elif record.active:
        note(f"{record.id} is the task's first model, so it is now active.")
    if metrics["not_found"]:
        note(f"{metrics['not_found']} instances mark no candidate, and did not train.")
    if metrics["released"]:
        note(
            f"{metrics['released']} of your labels are on sentences of our test split. They "
            "trained, and those sentences are no longer scored as test split."
        )
    if metrics["reserved"]:
        note(f"{metrics['reserved']} of your labels did not train: your test split reserves them.")
    _name_unlearned(unlearned_labels(lexicon.database, record))
    if record.active:
        note(f"To label a stored corpus with it: lexmente corpus relabel NAME --task {task}")
    else:
        note(f"To use it: lexmente models activate {record.id}")


def _note_accuracy(record: ModelRecord) -> None:
    for method, scores in record.metrics["scores"].items():
        (low, high), baseline = scores["interval"], scores["baseline"]
        note(
            f"Accuracy {scores['accuracy']:.3f} on {counted(scores['n'], 'instance')} ({method}; "
            f"95% interval {low:.2f} to {high:.2f}). Each word's commonest label: {baseline:.3f}."
        )
        if low <= baseline:
            note("That is not clearly better than the baseline; label more instances.")


def _note_comparison(record: ModelRecord) -> None:
    metrics = record.metrics
    for method, scores in metrics["scores"].items():
        if compared := scores["comparison"]:
            note(
                f"On {compared['n']} real instances ({method}): new {compared['accuracy']:.3f}, "
                f"{metrics['compared_with']} {compared['active_accuracy']:.3f}."
            )
    if not any(scores["comparison"] for scores in metrics["scores"].values()):
        note("No stored real sentence is new to both models, so accuracy cannot be compared.")
    checked = metrics.get("checked_labels", record.instances)
    note(
        f"It differs from {metrics['compared_with']} on {metrics['changed_labels']} of "
        f"{'the' if checked == record.instances else 'a sample of'} {checked} training instances."
    )


def _name_unlearned(rows: list[dict[str, Any]]) -> None:
    if rows:
        note(f"The model did not learn {len(rows)} of your labels:")
    for row in rows[:_MOST_NAMED]:
        line = "  instance {id}, {lemma}: labelled {label}, predicted {predicted}: {text}"
        note(one_line(line.format_map(row)))
    if rows[_MOST_NAMED:]:
        note("  The model's page on the site lists them all, and so does --format json.")


@click.command()
@click.argument("file", required=False, type=file_or_folder)
@task_option
@model_option
@click.option("--held-out", is_flag=True, help="Score on the stored test split.")
@click.option("--recipe", metavar=_RECIPES, help="What to cross-validate.  [default: the model's]")
@click.option(
    "--by",
    type=click.Choice(["label", "sense", "word", "confusion"]),
    help="Print only this table.",
)
@click.option("--plot", metavar="FILE", help="Draw the confusion matrix, as SVG, PNG or PDF.")
@seed_option
@encoding_option
@row_options
def evaluate(
    file: str | None, by: str | None, plot: str | None, output: Output, **options: Any
) -> None:
    """Score a model on the labelled sentences in FILE or, without one, cross-validate.

    FILE is anything that `instances import` reads.
    """
    if plot:  # refused now, and not after minutes of cross-validation
        chart_kind(plot)
        require_replaceable(plot)
    report = open_lexicon().evaluate(file, progress=ProgressNotes(), **options)
    tables = score_tables(report)
    if plot:
        draw_confusion(
            plot, report["confusion"], f"Accuracy {report['accuracy']:.3f}, n = {report['n']}"
        )
    if by == "sense" and not tables[by]:
        raise NotFoundError("these instances have labels and no senses; use --by label")
    if by:
        output.write(tables[by])
    elif output.is_nested:
        output.write([report])
    else:
        shown = (*HEADLINE, "seen", "model", "recipe", "method")
        output.write([{key: report[key] for key in shown}])
        further = (tables[name] for name in ("sense", "label", "confusion"))
        output.add_tables(*further, report.get("components"))
    if report["note"]:
        note(report["note"])


@click.group()
def models() -> None:
    """List, inspect, activate and remove models, and fetch the accurate ones' encoders."""


@models.command("list")
@click.option("--task", help="List only this task's models.")
@row_options
def list_(task: str | None, output: Output) -> None:
    """List the models. A task's accuracies are on the same instances; `show` gives the others."""
    lexicon = open_lexicon()
    records = lexicon.models(lexicon.task(task).name if task and task != VECTORS else task)
    write_models(records, output)


@models.command()
@click.argument("model_id", metavar="ID", required=False)
@_whose_option
@row_options
def show(model_id: str | None, task: str | None, output: Output) -> None:
    """Show a model, by default the active one; as JSON, with all its metrics.

    ID may be `default` or `accurate`, for a shipped model of the task.
    """
    write_models([open_lexicon().find_model(model_id, task)], output)


@models.command()
@click.argument("model_id", metavar="ID")
@_whose_option
@encoder_options
def activate(model_id: str, task: str | None) -> None:
    """Use this model for its task from now on. ID may be `default` or `accurate`."""
    lexicon = open_lexicon()
    lexicon.activate(model_id, task=task)
    note(f"Activated {lexicon.find_model(model_id, task).id}")


@models.command()
@task_option
@click.option("--force", is_flag=True, help="Download it again, as when a file is damaged.")
@encoder_folder_option
def fetch(task: str, force: bool) -> None:
    """Download the encoder that the task's accurate model needs, check it, and print its folder."""
    click.echo(open_lexicon().fetch_encoder(task, force=force))


@models.command()
@click.argument("model_id", metavar="ID")
def remove(model_id: str) -> None:
    """Remove one of your models. The active one can go only when it is its task's last."""
    open_lexicon().remove_model(model_id)
    note(f"Removed {model_id}")


def write_models(records: list[ModelRecord], output: Output, *metrics: str) -> None:
    """Write a row for each model, with the named `metrics` as further columns."""
    rows = model_rows(records, with_metrics=output.is_nested)
    for row, record in zip(rows, records, strict=True):
        row.update((name, record.metrics[name]) for name in metrics)
    output.write(rows)
