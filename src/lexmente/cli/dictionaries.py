"""`dictionary` and `compare`."""

from typing import Any

import click

from lexmente.cli.options import (
    Output,
    chart_options,
    encoding_option,
    kind_option,
    note,
    open_lexicon,
    published_option,
    readable_file,
    row_options,
)
from lexmente.formats.charts import CHART_FORMATS
from lexmente.workflows.entries import compare as comparing

_UNMATCHED_SHOWN = 30


@click.group()
def dictionary() -> None:
    """Record which entries another dictionary has."""


@dictionary.command()
@click.argument("name")
@click.argument("file", type=readable_file)
@click.option("--edition", help="The dictionary's edition or version.")
@click.option(
    "--input",
    "reader",
    metavar="list|hunspell|dictd|lmf|lift",
    help="How to read FILE; a list is text, CSV, TSV, XLSX or JSON.  [default: detected]",
)
@click.option("--column", help="The column of headwords in a table.")
@click.option("--replace", is_flag=True, help="Replace your dictionary of the same name.")
@encoding_option
def add(name: str, file: str, **options: Any) -> None:
    """Check every entry against the headwords in FILE, and store the result under NAME."""
    added = open_lexicon().add_dictionary(name, file, **options)
    note(
        "{name}: {headwords} headwords; of our entries, {present} are present, {absent} absent "
        "and {unchecked} unchecked.".format_map(added)
    )
    if strangers := added["unmatched"]:
        shown = ", ".join(map(repr, strangers[:_UNMATCHED_SHOWN]))
        more = ", ..." * (len(strangers) > _UNMATCHED_SHOWN)
        note(f"Headwords that match no entry ({len(strangers)}): {shown}{more}")


@dictionary.command("list")
@row_options
def list_(output: Output) -> None:
    """List the dictionaries, with their editions and coverage."""
    from lexmente.store.dictionaries import list_dictionaries

    output.write(list_dictionaries(open_lexicon().database))


@dictionary.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove one of your dictionaries."""
    from lexmente.workflows.entries.dictionaries import remove_dictionary

    remove_dictionary(open_lexicon().database, name)
    note(f"Removed {name}")


@click.command()
@click.argument("dictionaries", nargs=-1)
@click.option(
    "--by", type=click.Choice(comparing.GROUPINGS), help="How to group the rows.  [default: entry]"
)
@click.option("--gaps", is_flag=True, help="List only entries that a dictionary lacks.")
@click.option("--corpus", "corpora", multiple=True, help="Take frequencies from this corpus.")
@kind_option
@published_option
@chart_options
def compare(
    dictionaries: tuple[str, ...], by: str | None, gaps: bool, output: Output, **scope: Any
) -> None:
    """Compare DICTIONARIES (all, if none is named), as a table or as an SVG, PNG or PDF chart.

    Shares are of the entries that were checked in all of them.
    """
    is_chart = output.asked in CHART_FORMATS
    by = by or ("label" if is_chart else "entry")
    compared = comparing.Comparison(open_lexicon(), dictionaries, **scope)
    if is_chart:
        compared.draw(by, output.chart_file(), output.asked)
    else:
        output.write(compared.rows(by, gaps=gaps))
    note(compared.summary(by))
    if gaps and by in comparing.WITH_SHARES:
        note("--gaps changes no share: a table counts the gaps, and --by entry lists them.")
