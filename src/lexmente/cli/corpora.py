"""`corpus`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from lexmente.cli.options import (
    counted,
    encoding_option,
    file_or_folder,
    jobs_option,
    model_option,
    note,
    open_lexicon,
    readable_file,
    row_options,
)
from lexmente.cli.selections import field_pairs
from lexmente.formats.rows import write_rows
from lexmente.workflows.reading import INPUTS

_COLUMNS = ("name", "documents", "words", "unfinished", "targets", "labelled", "models")
_STEPS = 1000

_task_option = click.option(
    "--task", help="What to label.  [default: the corpus's tasks, or adverbs]"
)


@click.group()
def corpus() -> None:
    """Store and annotate your own text."""


@corpus.command()
@click.argument("name")
@click.argument("paths", nargs=-1, required=True, type=file_or_folder)
@_task_option
@click.option("--metadata", type=readable_file, help="A table with a column file, document or id.")
@click.option(
    "--set",
    "fields",
    multiple=True,
    metavar="FIELD=VALUE",
    callback=field_pairs,
    help="Metadata for every document.",
)
@click.option(
    "--input",
    "kind",
    type=click.Choice(INPUTS, case_sensitive=False),
    help="[default: by extension and content]",
)
@click.option("--text-column", default="text", show_default=True, help="In a table or JSONL.")
@encoding_option
@click.option("--metadata-encoding", help="Of the --metadata table.  [default: as --encoding]")
@click.option("--replace", is_flag=True, help="Drop the earlier text of files that have changed.")
@jobs_option
def add(name: str, paths: tuple[str, ...], fields: list[tuple[str, str]], **options: Any) -> None:
    """Store the files and folders at PATHS under NAME, and label them.

    A document is never stored twice. If the command is stopped, run it again to go on.
    """
    if len(dict(fields)) < len(set(fields)):
        raise click.UsageError("--set gives a field one value; give each field once")
    with _progress_bars() as progress:
        done = open_lexicon().add_corpus(
            name, paths, fields=dict(fields), progress=progress, **options
        )
    note(f"Added {done['added']} of {counted(done['read'], 'document')} read.")
    for key, kind in (
        ("passed_over", "Files passed over for their extension (--input reads any)"),
        ("copies", "Documents skipped, as the corpus has their text and metadata"),
        ("undescribed", "Documents that the metadata table lacks"),
    ):
        if done[key]:
            note(f"{kind}: {len(done[key])}, such as {done[key][0]}")
    _note_totals(done)


@corpus.command()
@click.argument("name")
@_task_option
@model_option
@jobs_option
def relabel(name: str, **options: Any) -> None:
    """Label a stored corpus afresh, or for a further task. People's labels stay as they are."""
    with _progress_bars() as progress:
        done = open_lexicon().relabel_corpus(name, progress=progress, **options)
    _note_totals(done)


@corpus.command("list")
@row_options
def list_(format_name: str | None, output: str | None) -> None:
    """List the stored corpora."""
    write_rows(open_lexicon().corpora(), format_name, output, _COLUMNS)


@corpus.command()
@click.argument("name")
@row_options
def documents(name: str, format_name: str | None, output: str | None) -> None:
    """List a corpus's documents, with their word totals and metadata."""
    write_rows(open_lexicon().documents(name), format_name, output, ("document", "words"))


@corpus.command()
@click.argument("name")
@click.option("--document", help="Only this document, or the records of this file.")
@click.option("--with-labels", is_flag=True, help="Also drop the labels that people gave in it.")
def remove(name: str, **options: Any) -> None:
    """Remove a stored corpus."""
    open_lexicon().remove_corpus(name, **options)
    note(f"Removed {options['document'] or name}")


def _note_totals(row: dict[str, Any]) -> None:
    totals = ", ".join(counted(row[f"{noun}s"], noun) for noun in ("document", "word", "target"))
    note(f"{row['name']}: {totals}, {counted(row['labelled'], 'labelled instance')}.")


@contextmanager
def _progress_bars() -> Iterator[Any]:
    """One bar a stage; where that is no terminal, a line for each tenth."""
    bars: dict[str, Any] = {}
    with ExitStack() as stack:

        def progress(stage: str, share: float) -> None:
            if stage not in bars:
                stack.close()
                bar = click.progressbar(length=_STEPS, label=stage, file=sys.stderr)
                bars[stage] = stack.enter_context(bar)
            steps, before = int(share * _STEPS), bars[stage].pos
            bars[stage].update(steps - before)
            bars[stage].pos = steps
            if (
                not sys.stderr.isatty()
                and share < 1
                and 10 * steps // _STEPS > 10 * before // _STEPS
            ):
                note(f"  {share:.0%}")

        yield progress
