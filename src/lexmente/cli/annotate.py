"""`annotate`."""

import click

from lexmente.cli.options import (
    files_argument,
    jobs_option,
    kind_option,
    model_option,
    open_lexicon,
    output_option,
    scheme_option,
    task_option,
    text_options,
)
from lexmente.domain.errors import InputError
from lexmente.formats.files import extension
from lexmente.formats.rows import FORMATS, write_rows
from lexmente.workflows.reading import read_files


@click.command()
@files_argument
@task_option
@model_option
@scheme_option
@kind_option
@click.option("--all", "rejected", is_flag=True, help="Add the rejected candidates, as none.")
@click.option("--explain", is_flag=True, help="Add the cues that decided each label.")
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, not on --jobs.")
@text_options
@click.option(
    "--format",
    "format_name",
    type=click.Choice((*FORMATS, "conllu"), False),
    help="How to write the hits.",
)
@output_option
def annotate(
    files: tuple[str, ...],
    task: str,
    model: str | None,
    scheme: str | None,
    kind: tuple[str, ...],
    rejected: bool,
    explain: bool,
    jobs: int,
    scheduler: str | None,
    input_kind: str | None,
    encoding: str,
    format_name: str | None,
    output: str | None,
) -> None:
    """Find and label the targets in FILES: one row each, or CoNLL-U with the class in MISC."""
    annotator = open_lexicon().annotator(task, model, scheme).of_kind(kind)
    workers = scheduler or jobs
    if (format_name or extension(output or "")) == "conllu":
        if explain:
            raise InputError("CoNLL-U has no place for cues; use --explain with another format")
        if annotator.task.language != "pt":
            raise InputError("CoNLL-U is written for Portuguese only; use --format jsonl")
        from lexmente.workflows.annotated_conllu import write_annotated
        from lexmente.workflows.tagging import read_units

        write_annotated(
            annotator, read_units(files, input_kind, encoding), output, rejected, workers
        )
        return
    rows = annotator.rows(read_files(files, input_kind, encoding), rejected, explain, workers)
    write_rows(rows, format_name, output, annotator.columns(explain))
