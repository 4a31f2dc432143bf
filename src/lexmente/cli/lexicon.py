"""`entries`, `export`, `backup` and `check`."""

from dataclasses import asdict

import click

from lexmente.cli.options import (
    Output,
    counted,
    encoding_option,
    note,
    open_lexicon,
    published_option,
    readable_file,
    row_options,
)
from lexmente.domain.errors import InputError
from lexmente.store.database import database_path
from lexmente.workflows.checks import CHECKS, run_checks
from lexmente.workflows.entries import exporting


@click.group()
def entries() -> None:
    """Edit the lexicon in a spreadsheet."""


@entries.command("export")
@row_options
def export_entries(output: Output) -> None:
    """Write one row a sense, to edit and import again."""
    from lexmente.workflows.entries.editing import export_entries

    output.write(export_entries(open_lexicon().database), default="tsv")


@entries.command("import")
@click.argument("file", type=readable_file)
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@encoding_option
@row_options
def import_entries(file: str, dry_run: bool, encoding: str, output: Output) -> None:
    """Apply the edits in FILE, all or none, and list them."""
    changes = open_lexicon().import_entries(file, encoding=encoding, dry_run=dry_run)
    columns = ("lemma", "sense", "field", "old", "new")
    output.write(map(asdict, changes), columns)
    note(f"{'Would make' if dry_run else 'Made'} {counted(len(changes), 'change')}.")


@click.command()
@click.argument("kind", type=click.Choice([*exporting.EXPORTERS, "arff"], case_sensitive=False))
@click.option(
    "--output", "-o", required=True, metavar="PATH", help="The file to write; for cldf, a folder."
)
@click.option(
    "--include",
    type=click.Choice(exporting.PRIVATE_PARTS),
    help="Add your edits of the lexicon, or all your data.  [default: nothing of yours]",
)
@published_option
def export(kind: str, output: str, include: str | None, published: bool) -> None:
    """Write the whole resource as CLDF, OntoLex, WN-LMF, ARFF or a SQLite snapshot."""
    exporters = exporting.EXPORTERS
    if kind == "arff":
        from lexmente.papers.thesis_experiments import export_arff

        exporters = {kind: export_arff}
    exporting.export(open_lexicon(published=published), kind, output, include, exporters)
    note(f"Wrote {output}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@click.pass_obj
def backup(db: str | None, file: str) -> None:
    """Copy the whole database to FILE, safely even while others write. Open it with --db."""
    if not (path := database_path(db)).exists():  # opening would build one, with none of the work
        raise InputError(f"{path}: no database to back up; name yours with --db")
    open_lexicon().backup(file)
    note(f"Wrote {file}")


@click.command()
@row_options
def check(output: Output) -> None:
    """Check the lexicon and the database, listing every problem. Exits with 1 if there is one."""
    problems = run_checks(open_lexicon())
    if problems or output.format_name or output.path:
        output.write(map(asdict, problems), ("check", "subject", "message"))
    note(f"{len(CHECKS)} checks found {counted(len(problems), 'problem')}.")
    if problems:
        raise SystemExit(1)
