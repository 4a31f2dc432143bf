"""`schemes` and `triggers`."""

import click

from lexmente.cli.options import (
    Output,
    encoding_option,
    note,
    open_lexicon,
    readable_file,
    row_options,
)
from lexmente.store import labels
from lexmente.workflows.schemes import storing as scheme_work
from lexmente.workflows.schemes import triggers as trigger_work


@click.group()
def schemes() -> None:
    """Manage sets of labels, and convert between them."""


@schemes.command("list")
@row_options
def list_schemes(output: Output) -> None:
    """List the schemes."""
    output.write(labels.list_schemes(open_lexicon().database))


@schemes.command()
@click.argument("scheme")
@click.option("--mappings", is_flag=True, help="Show its mappings to and from other schemes.")
@row_options
def show(scheme: str, mappings: bool, output: Output) -> None:
    """Show a scheme's labels, with definitions, examples and published frequencies."""
    read = scheme_work.scheme_mappings if mappings else scheme_work.scheme_labels
    output.write(read(open_lexicon().database, scheme))


@schemes.command("add")
@click.argument("file", type=readable_file)
@encoding_option
def add_scheme(file: str, encoding: str) -> None:
    """Store the scheme in a TOML FILE, or replace yours of the same id."""
    note(f"Stored the scheme {open_lexicon().add_scheme(file, encoding=encoding)}")


@schemes.command("remove")
@click.argument("scheme")
def remove_scheme(scheme: str) -> None:
    """Remove a scheme of yours, with its mappings."""
    scheme_work.remove_scheme(open_lexicon().database, scheme)
    note(f"Removed {scheme}")


@schemes.command()
@click.argument("file", type=readable_file)
@click.option("--scheme", "--to", "target", required=True, help="The scheme to convert to.")
@click.option("--from", "source", help="The file's scheme.  [default: the task's own]")
@encoding_option
@row_options
def convert(file: str, target: str, source: str | None, encoding: str, output: Output) -> None:
    """Convert the labels of any table or JSONL FILE that has a label column."""
    rows = scheme_work.convert_file(open_lexicon().database, file, target, source, encoding)
    output.write(rows, default="tsv")


@click.group()
def triggers() -> None:
    """Manage the words that may express modality."""


@triggers.command("list")
@click.option("--label", help="Only triggers that can take this label, or one of this group.")
@row_options
def list_triggers(label: str | None, output: Output) -> None:
    """List the triggers, in the columns that `triggers add` reads."""
    rows = trigger_work.list_triggers(open_lexicon().database, label)
    output.write(rows, trigger_work.COLUMNS)


@triggers.command("add")
@click.argument("file", type=readable_file)
@encoding_option
def add_triggers(file: str, encoding: str) -> None:
    """Store the triggers in FILE, all or none. It needs the columns lemma, upos and labels."""
    note(f"Stored {open_lexicon().add_triggers(file, encoding=encoding)} new or changed triggers.")


@triggers.command("remove")
@click.argument("lemma")
def remove_trigger(lemma: str) -> None:
    """Remove a trigger of yours, or your change to a shipped one."""
    trigger_work.remove_trigger(open_lexicon().database, lemma)
    note(f"Removed {lemma}")
