"""The `corpus` commands."""

from typing import Any

import click

from lexmente.cli.options import (
    Output,
    ProgressNotes,
    counted,
    encoding_option,
    file_or_folder,
    input_option,
    jobs_option,
    model_option,
    note,
    open_lexicon,
    readable_file,
    row_options,
)
from lexmente.cli.selections import field_pairs

_COLUMNS = ("name", "documents", "words", "unfinished", "targets", "labelled", "models")

_task_option = click.option(
    "--task", help="The task to label for.  [default: the corpus's tasks, or adverbs]"
)


@click.group()
def corpus() -> None:
    """Store and annotate your own text."""


@corpus.command()
@click.argument("name")
@click.argument("paths", nargs=-1, required=True, type=file_or_folder)
@_task_option
@model_option
@click.option(
    "--metadata", type=readable_file, help="A metadata table, keyed by file, document or id."
)
@click.option(
    "--set",
    "fields",
    multiple=True,
    metavar="FIELD=VALUE",
    callback=field_pairs,
    help="Metadata for every document.",
)
@input_option("kind")
@click.option(
    "--text-column", default="text", show_default=True, help="The column or key with the text."
)
@encoding_option
@click.option("--metadata-encoding", help="Encoding of --metadata.  [default: --encoding]")
@click.option("--replace", is_flag=True, help="Drop the earlier text of files that have changed.")
@jobs_option
def add(name: str, paths: tuple[str, ...], fields: list[tuple[str, str]], **options: Any) -> None:
    """Store the files and folders at PATHS under NAME, and label them.

    A document is never stored twice. If the command is stopped, run it again to go on.
    """
    if len(dict(fields)) < len(set(fields)):
        raise click.UsageError("--set gives a field one value; give each field once")
    done = open_lexicon().add_corpus(
        name, paths, fields=dict(fields), progress=ProgressNotes(), **options
    )
    note(f"Added {done['added']} of {counted(done['read'], 'document')} read.")
    for key, kind in (
        ("passed_over", "Files passed over for their extension (--input reads any)"),
        ("copies", "Documents skipped, as the corpus has their text and metadata"),
        ("undescribed", "Documents that the metadata table lacks"),
    ):
        if done[key]:
            note(f"{kind}: {len(done[key])}, such as {done[key][0]}")
    if done["changed_trees"]:
        note(f"Stored sentences whose trees changed: {done['changed_trees']:,}")
    _note_totals(done)


@corpus.command()
@click.argument("name")
@_task_option
@model_option
@jobs_option
def relabel(name: str, **options: Any) -> None:
    """Label a stored corpus afresh, or for a further task. People's labels stay as they are."""
    _note_totals(open_lexicon().relabel_corpus(name, progress=ProgressNotes(), **options))


@corpus.command("list")
@row_options
def list_(output: Output) -> None:
    """List the stored corpora."""
    output.write(open_lexicon().corpora(), _COLUMNS)


@corpus.command()
@click.argument("name")
@row_options
def documents(name: str, output: Output) -> None:
    """List a corpus's documents, with their word totals and metadata."""
    output.write(open_lexicon().documents(name), ("document", "words"))


@corpus.command()
@click.argument("name")
@click.option("--document", help="Only this document, or the records of this file.")
@click.option("--with-labels", is_flag=True, help="Also drop the labels that people gave in it.")
def remove(name: str, **options: Any) -> None:
    """Remove a stored corpus."""
    models = open_lexicon().remove_corpus(name, **options)
    note(f"Removed {options['document'] or name}")
    if models:
        note(
            "These models may have trained on the text, and keep some of its words: "
            f"{', '.join(models)}. Train or activate another, then run `lexmente models remove ID`."
        )


def _note_totals(row: dict[str, Any]) -> None:
    totals = ", ".join(counted(row[f"{noun}s"], noun) for noun in ("document", "word", "target"))
    note(f"{row['name']}: {totals}, {counted(row['labelled'], 'labelled instance')}.")
    for task in (task for task, model in row["models"].items() if not model):
        note(f"No model has labelled the targets of {task}. After `train`, run `corpus relabel`.")
