"""`instances`."""

from typing import Any

import click

from lexmente.cli.options import (
    counted,
    encoding_option,
    file_or_folder,
    note,
    open_lexicon,
    output_option,
    scheme_option,
    task_option,
)
from lexmente.cli.team import force_option, team
from lexmente.formats.rows import FORMATS


@click.group(commands=dict(team.commands))
def instances() -> None:
    """Labelled sentences, and labelling them as a team."""


@instances.command("import")
@click.argument("file", type=file_or_folder)
@task_option
@scheme_option
@click.option("--annotator", help="Who labelled the rows that name nobody.")
@encoding_option
@force_option
def import_(file: str, **options: Any) -> None:
    """Store the labelled sentences in FILE, all or none.

    A table needs the columns text, label, and lemma or start. FILE may also be brat's .ann,
    MMAX2's .mmax, or a folder of those.
    """
    done = open_lexicon().import_instances(file, **options)
    note(
        f"Read {counted(done.rows, 'labelled row')}: "
        f"{counted(done.new_instances, 'new instance')}, {counted(done.new_labels, 'new label')}."
    )
    if done.outdated:
        note(
            f"Kept {counted(done.outdated, 'correction')} made since this sheet was imported; "
            "--force returns to what the sheet says."
        )


@instances.command()
@task_option
@scheme_option
@click.option("--corpus", help="Only those of this corpus or imported file.")
@click.option("--batch", help="Only the labels that users gave in this batch.")
@click.option("--annotator", multiple=True, help="This person's own answers instead. Repeatable.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice((*FORMATS, "brat", "mmax2"), case_sensitive=False),
    help="[default: tsv]",
)
@output_option
def export(output: str | None, format_name: str | None, **options: Any) -> None:
    """Write the instances whose annotation is settled, or the answers of an --annotator.

    brat and mmax2 are several files: give --output a folder, or a name ending in .ann or .mmax.
    """
    open_lexicon().export_instances(output or "-", format_name, **options)
