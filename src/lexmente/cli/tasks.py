"""`tasks`."""

import click

from lexmente.cli.options import (
    Output,
    encoding_option,
    note,
    open_lexicon,
    output_option,
    readable_file,
    row_options,
)

_LABEL_COLUMNS = ("code", "parent", "was", "annotations", "definition")


@click.group()
def tasks() -> None:
    """Define words of your own to find and label, for use with --task."""


@tasks.command()
@click.argument("file", type=readable_file)
@encoding_option
@row_options
def add(file: str, encoding: str, output: Output) -> None:
    """Store or update the task that a TOML FILE defines, or merge a colleague's export."""
    lexicon = open_lexicon()
    name = lexicon.add_task(file, encoding=encoding)
    output.write([row for row in lexicon.tasks() if row["name"] == name])


@tasks.command("list")
@row_options
def list_tasks(output: Output) -> None:
    """List the shipped tasks and yours."""
    output.write(open_lexicon().tasks())


@tasks.command()
@click.argument("task")
@row_options
def show(task: str, output: Output) -> None:
    """Show a task's labels and how often users gave each; in JSON, its whole definition."""
    shown = open_lexicon().show_task(task)
    if output.is_nested:
        output.write([shown])
    else:
        note(f"{task} ({shown['language']}): {', '.join(shown['targets']) or 'shipped targets'}")
        rows = [{key: label.get(key) for key in _LABEL_COLUMNS} for label in shown["labels"]]
        output.write(rows)


@tasks.command("rename-label")
@click.argument("task")
@click.argument("old")
@click.argument("new")
def rename_label(task: str, old: str, new: str) -> None:
    """Rename a label wherever it is stored, or merge it into NEW if that exists."""
    open_lexicon().rename_label(task, old, new)
    note(f"{old} is now {new}")


@tasks.command()
@click.argument("task")
@output_option
def export(task: str, output: str | None) -> None:
    """Write a task of yours, its labelled sentences and its model as one file, for `tasks add`."""
    open_lexicon().export_task(task, output or "-")


@tasks.command()
@click.argument("task")
@click.option("--with-labels", is_flag=True, help="Also drop the labels that users gave.")
def remove(task: str, with_labels: bool) -> None:
    """Remove a task of yours, with its instances, batches, schemes and models."""
    open_lexicon().remove_task(task, with_labels=with_labels)
    note(f"Removed {task}")
