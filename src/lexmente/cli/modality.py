"""`reproduce modality`."""

from typing import Any

import click

from lexmente.cli.options import (
    encoding_option,
    file_or_folder,
    note,
    open_lexicon,
    readable_file,
    row_options,
    seed_option,
)
from lexmente.formats.rows import write_rows


@click.command(short_help="The experiments of Mendes et al. (2016).")
@click.argument("file", required=False, type=file_or_folder)
@click.option(
    "--trees",
    multiple=True,
    type=readable_file,
    help="A CoNLL-U file with dependency trees; only its sentences are then used.",
)
@click.option(
    "--parser", metavar="MODEL", help="spaCy's.  [default: pt_core_news_md, if installed]"
)
@seed_option
@encoding_option
@row_options
def modality(file: str | None, format_name: str | None, output: str | None, **options: Any) -> None:
    """The experiments of Mendes et al. (2016), on the labelled FILE or the stored instances."""
    from lexmente.papers.modality_experiments import run_experiments

    note(
        "The paper names no learner, so ours is a linear SVM. Its corpus is not used here, so "
        "these are not the same test. Stored instances are model-labelled unless you labelled them."
    )
    write_rows(run_experiments(open_lexicon(), file, **options), format_name, output)
