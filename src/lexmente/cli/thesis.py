"""`reproduce adverbs`."""

import click

from lexmente.cli.options import note, open_lexicon, row_options, seed_option
from lexmente.formats.rows import write_rows
from lexmente.papers.thesis_tables import descriptive_tables


@click.command(short_help="The tables and experiments of Fernandes (2011).")
@click.option(
    "--part",
    type=click.Choice(["tables", "experiments"]),
    help="Only the descriptive tables, or only the learning experiments.",
)
@seed_option
@row_options
def adverbs(part: str | None, seed: int, format_name: str | None, output: str | None) -> None:
    """The tables and experiments of Fernandes (2011), beside its printed figures."""
    lexicon = open_lexicon()
    rows = [] if part == "experiments" else descriptive_tables(lexicon.database)
    if part != "tables":
        from lexmente.papers.thesis_experiments import run_experiments

        note(
            "Running chapter 5 on the stored instances, which are model-labelled unless you "
            "labelled them. The thesis's were never published, so these are not the same test."
        )
        rows += run_experiments(lexicon, seed)
    write_rows(rows, format_name, output)
