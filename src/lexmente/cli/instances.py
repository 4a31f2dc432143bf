"""The `instances` commands."""

from dataclasses import asdict
from typing import Any

import click

from lexmente.cli.options import (
    Output,
    counted,
    encoding_option,
    file_or_folder,
    format_options,
    note,
    number_option,
    open_lexicon,
    readable_file,
    row_options,
    scheme_option,
    seed_option,
)
from lexmente.cli.selections import selection_options, word_argument
from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.names import checked_name
from lexmente.formats.rows import FORMATS
from lexmente.store.batches import remove_batch
from lexmente.workflows.labelling import answers, team_sheets
from lexmente.workflows.labelling.disputes import TABLES
from lexmente.workflows.labelling.sampling import STRATEGIES

_batch_option = click.option("--batch", help="Only this batch.  [default: the whole task]")
_task_option = click.option(
    "--task", help="The task.  [default: the batch's or sheet's, else adverbs]"
)
_sheet_owner_option = click.option("--annotator", help="Put this name in the sheet.")
_annotator_option = click.option("--annotator", required=True, help="Your name.")
_force_option = click.option(
    "--force", is_flag=True, help="Store every row, even over a later correction."
)


@click.group()
def instances() -> None:
    """Import and export labelled sentences, and label them as a team."""


@instances.command("import")
@click.argument("file", type=file_or_folder)
@_task_option
@scheme_option
@click.option("--annotator", help="Who labelled the rows that name nobody.")
@encoding_option
@_force_option
def import_(file: str, **options: Any) -> None:
    """Store the labelled sentences in FILE, all or none.

    A table needs the columns text, label or sense, and lemma or start. FILE may also be
    brat's .ann, MMAX2's .mmax, or a folder of those.
    """
    done = open_lexicon().import_instances(file, **options)
    note(
        f"Read {counted(done.rows, 'labelled row')}: "
        f"{counted(done.new_instances, 'new instance')}, {counted(done.new_labels, 'new label')}."
    )
    if done.replaced:
        note(
            f"Replaced {counted(done.replaced, 'earlier answer')} of `user`; if these are two "
            "people's files, import each with --annotator."
        )
    if done.outdated:
        note(
            f"Kept {counted(done.outdated, 'correction')} made since those rows were imported; "
            "--force returns to what the sheet says."
        )


@instances.command()
@_task_option
@scheme_option
@click.option("--corpus", help="Only instances of this corpus or imported file.")
@click.option("--batch", help="Only the labels that users gave in this batch.")
@click.option("--annotator", multiple=True, help="Write this person's own answers. Repeatable.")
@format_options(*FORMATS, "brat", "mmax2", help="How to write the instances.  [default: tsv]")
def export(output: Output, **options: Any) -> None:
    """Write the instances whose annotation is settled, or the answers of an --annotator.

    brat and mmax2 are several files: give --output a folder, or a name ending in .ann or .mmax.
    """
    open_lexicon().export_instances(output.path or "-", output.format_name, **options)


@instances.command()
@word_argument
@number_option("--size", "-n", default=100, least=1, help="How many to draw.")
@click.option("--name", help="A name for the batch.  [default: made from the other options]")
@click.option(
    "--strategy",
    default="random",
    show_default=True,
    type=click.Choice(STRATEGIES),
    help="How to choose the instances.",
)
@click.option("--by", help="Stratify by label, sense, lemma, corpus or a field.  [default: label]")
@seed_option
@selection_options
@_sheet_owner_option
@row_options
def sample(word: str, annotator: str | None, output: Output, **options: Any) -> None:
    """Draw uses of WORD, or of any target, keep them as a batch, and write its blind sheet."""
    annotator = None if annotator is None else checked_name("an annotator", annotator)
    lexicon = open_lexicon()
    batch = lexicon.sample(word, **options)
    output.write(lexicon.sheet(batch.name, annotator), default="tsv")
    size = options["size"]
    short = f", all that there are of the {size} asked for" if batch.size < size else ""
    note(f"The batch {batch.name} has {counted(batch.size, 'instance')}{short}.")


@instances.command()
@click.argument("batch")
@_sheet_owner_option
@row_options
def sheet(batch: str, annotator: str | None, output: Output) -> None:
    """Write a blind sheet of BATCH. Fill in its labels, then give it to `instances import`."""
    output.write(open_lexicon().sheet(batch, annotator), default="tsv")


@instances.command()
@row_options
def batches(output: Output) -> None:
    """List the batches, and how many instances each annotator has done."""
    rows = map(asdict, open_lexicon().batches())
    output.write(rows, ("name", "task", "size", "done", "design"))


@instances.command("remove-batch")
@click.argument("batch")
def remove(batch: str) -> None:
    """Forget a batch. The labels given in it stay."""
    remove_batch(open_lexicon().database, batch)
    note(f"Removed {batch}")


@instances.command()
@click.argument("instance", metavar="ID", type=int)
@click.argument("label")
@_annotator_option
@click.option("--adjudicate", is_flag=True, help="Settle the instance with this label.")
@click.option("--accept", metavar="NAME", help="With --adjudicate: take this person's components.")
@click.option(
    "--set",
    "cells",
    metavar="COLUMN=CELL",
    multiple=True,
    help="A component, as in a sheet: polarity=neg. Repeatable.",
)
def label(instance: int, label: str, annotator: str, cells: tuple[str, ...], **how: Any) -> None:
    """Give one instance a label, or an adverb its sense, such as gratuitamente.2."""
    components: dict[str, Any] = {}
    for column, equals, cell in (each.partition("=") for each in cells):
        if not equals or column in (*components, *how, "instance", "label", "annotator", "self"):
            raise InputError(f"--set {column}: name each component once, as in polarity=neg")
        components[column] = cell
    open_lexicon().label(instance, label, annotator, **how, **components)


@instances.command()
@_annotator_option
@click.option("--batch", help="Only in this batch.")
@click.option("--task", help="Only in this task.")
@click.option("--adjudication", is_flag=True, help="Withdraw your last adjudication instead.")
def undo(**options: Any) -> None:
    """Withdraw your last label. It stays in the history."""
    undone = answers.undo_label(open_lexicon().database, **options)
    if undone is None:
        raise NotFoundError(f"{options['annotator']} has nothing to undo there")
    item = undone.item
    note(f"Withdrew the label of instance {item.id}: {undone.label} for {item.lemma} ({item.task})")


@instances.command()
@_batch_option
@_task_option
@click.option(
    "--table",
    type=click.Choice(("summary", *TABLES)),
    help="Only this table.  [default: all on a screen or in JSON, else the summary]",
)
@row_options
def agreement(table: str | None, output: Output, **scope: Any) -> None:
    """Compare the annotators, before adjudication: by label, by sense and by component."""
    report = open_lexicon().agreement(**scope)
    if not report["n"]:
        raise NotFoundError("no instance has labels from two annotators; import their sheets first")
    tables = {name: report[name] for name in TABLES}
    summary = {name: value for name, value in report.items() if name not in tables}
    if table is None:
        output.write([report if output.is_nested else summary])
        output.add_tables(*tables.values())
    else:
        output.write(tables.get(table, [summary]), TABLES.get(table, ()))


@instances.command()
@_batch_option
@_task_option
@row_options
def disagreements(output: Output, **scope: Any) -> None:
    """Write the disputed instances. Fill in their labels, then give the file to `adjudicate`."""
    rows = open_lexicon().disagreements(**scope)
    columns = () if rows else team_sheets.DISPUTE_COLUMNS
    output.write(rows, columns, default="tsv")
    note(f"{counted(len(rows), 'instance')} to adjudicate.")


@instances.command()
@click.argument("file", type=readable_file)
@_annotator_option
@_task_option
@encoding_option
@_force_option
def adjudicate(file: str, **options: Any) -> None:
    """Settle the instances that have a label in FILE, a sheet from `instances disagreements`."""
    note(f"Settled {counted(open_lexicon().adjudicate(file, **options), 'instance')}.")
