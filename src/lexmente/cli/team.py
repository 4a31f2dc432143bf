"""The `instances` commands of team annotation."""

from dataclasses import asdict
from typing import Any

import click

from lexmente.cli.options import (
    counted,
    encoding_option,
    note,
    open_lexicon,
    readable_file,
    row_options,
    seed_option,
    task_option,
)
from lexmente.cli.selections import selection_options, word_argument
from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.names import checked_name
from lexmente.formats.rows import NESTED_FORMATS, pick_format, write_rows
from lexmente.workflows.labelling import answers, team_sheets, teamwork
from lexmente.workflows.labelling.disputes import TABLES
from lexmente.workflows.labelling.sampling import STRATEGIES

team = click.Group()

_batch_option = click.option("--batch", help="Only this batch.  [default: the whole task]")
_sheet_owner_option = click.option("--annotator", help="Fill in whose sheet this is.")
_annotator_option = click.option("--annotator", required=True, help="Who you are.")
force_option = click.option(
    "--force", is_flag=True, help="Store every row, even over a later correction."
)


@team.command()
@word_argument
@click.option("--size", "-n", default=100, show_default=True, type=click.IntRange(1))
@click.option("--name", help="The batch's.  [default: made from the other options]")
@click.option("--strategy", default="random", show_default=True, type=click.Choice(STRATEGIES))
@click.option("--by", help="The strata: label, lemma, corpus or a field.  [default: label]")
@seed_option
@selection_options
@_sheet_owner_option
@row_options
def sample(
    word: str, annotator: str | None, format_name: str | None, output: str | None, **options: Any
) -> None:
    """Draw uses of WORD, or of any target, keep them as a batch, and write its blind sheet."""
    annotator = None if annotator is None else checked_name("an annotator", annotator)
    lexicon = open_lexicon()
    batch = lexicon.sample(word, **options)
    write_rows(lexicon.sheet(batch.name, annotator), format_name, output, default="tsv")
    short = f", all that there are of the {options['size']} asked for" * (
        batch.size < options["size"]
    )
    note(f"The batch {batch.name} has {counted(batch.size, 'instance')}{short}.")


@team.command()
@click.argument("batch")
@_sheet_owner_option
@row_options
def sheet(batch: str, annotator: str | None, format_name: str | None, output: str | None) -> None:
    """Write a blind sheet of BATCH. Fill in its labels, then give it to `instances import`."""
    write_rows(open_lexicon().sheet(batch, annotator), format_name, output, default="tsv")


@team.command()
@row_options
def batches(format_name: str | None, output: str | None) -> None:
    """List the batches, and how many instances each annotator has done."""
    rows = map(asdict, open_lexicon().batches())
    write_rows(rows, format_name, output, ("name", "task", "size", "done", "design"))


@team.command("remove-batch")
@click.argument("batch")
def remove_batch(batch: str) -> None:
    """Forget a batch. The labels given in it stay."""
    teamwork.remove_batch(open_lexicon().database, batch)
    note(f"Removed {batch}")


@team.command()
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
    """Give one instance a label."""
    components: dict[str, Any] = {}
    for column, equals, cell in (each.partition("=") for each in cells):
        if not equals or column in (*components, *how, "instance", "label", "annotator", "self"):
            raise InputError(f"--set {column}: name each component once, as in polarity=neg")
        components[column] = cell
    open_lexicon().label(instance, label, annotator, **how, **components)


@team.command()
@_annotator_option
@click.option("--batch", help="Only in this batch.")
@click.option("--task", help="Only in this task.")
@click.option("--adjudication", is_flag=True, help="Your last adjudication instead.")
def undo(**options: Any) -> None:
    """Withdraw your last label. It stays in the history."""
    undone = answers.undo_label(open_lexicon().database, **options)
    if undone is None:
        raise NotFoundError(f"{options['annotator']} has nothing to undo there")
    item = undone.item
    note(f"Withdrew the label of instance {item.id}: {undone.label} for {item.lemma} ({item.task})")


@team.command()
@_batch_option
@task_option
@click.option(
    "--table",
    type=click.Choice(("summary", *TABLES)),
    help="Only this one.  [default: all on a screen or in JSON, else the summary]",
)
@row_options
def agreement(
    batch: str | None, task: str, table: str | None, format_name: str | None, output: str | None
) -> None:
    """Compare the annotators, before adjudication: kappa, alpha, confusions and components."""
    report = open_lexicon().agreement(batch, task)
    if not report["n"]:
        raise NotFoundError("no instance has labels from two annotators; import their sheets first")
    chosen = pick_format(format_name, output)
    tables = {name: report[name] for name in TABLES}
    summary = {name: value for name, value in report.items() if name not in tables}
    if table is None and chosen in NESTED_FORMATS:
        summary = report
    write_rows(tables.get(table or "", [summary]), chosen, output, TABLES.get(table or "", ()))
    if table is None and chosen == "table" and output is None:
        for rows in filter(None, tables.values()):
            click.echo()
            write_rows(rows)


@team.command()
@_batch_option
@task_option
@row_options
def disagreements(
    batch: str | None, task: str, format_name: str | None, output: str | None
) -> None:
    """Write the disputed instances. Fill in their labels, then give the file to `adjudicate`."""
    rows = open_lexicon().disagreements(batch, task)
    columns = () if rows else team_sheets.DISPUTE_COLUMNS
    write_rows(rows, format_name, output, columns, default="tsv")
    note(f"{counted(len(rows), 'instance')} to adjudicate.")


@team.command()
@click.argument("file", type=readable_file)
@_annotator_option
@task_option
@encoding_option
@force_option
def adjudicate(file: str, **options: Any) -> None:
    """Settle the instances that have a label in FILE, a sheet from `instances disagreements`."""
    note(f"Settled {counted(open_lexicon().adjudicate(file, **options), 'instance')}.")
