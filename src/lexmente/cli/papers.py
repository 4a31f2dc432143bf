"""`reproduce adverbs`, `modality` and `chinese`."""

from pathlib import Path
from typing import Any, cast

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
from lexmente.domain.errors import InputError
from lexmente.formats.rows import write_rows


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
    from lexmente.papers.thesis_tables import descriptive_tables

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


@click.command(short_help="The experiments of Mendes et al. (2016).")
@click.argument("file", required=False, type=file_or_folder)
@click.option(
    "--trees",
    multiple=True,
    type=readable_file,
    help="A CoNLL-U file with dependency trees; only its sentences are then used.",
)
@click.option(
    "--parser", metavar="MODEL", help="A spaCy parser.  [default: pt_core_news_md, if installed]"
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


@click.command(short_help="The experiments of Zan et al. (2010).")
@click.option("--part", type=click.Choice(["table", "sweeps"]), help="Only Table 2, or the sweeps.")
@click.option(
    "--plots",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Draw Figures 1 to 4 here, as SVG.",
)
@seed_option
@row_options
def chinese(
    part: str | None, plots: Path | None, seed: int, format_name: str | None, output: str | None
) -> None:
    """Table 2 and the sweeps of Zan et al. (2010), beside its printed figures."""
    from lexmente.papers.chinese_experiments import ChineseExperiments, draw_figures
    from lexmente.store.instances import labelled_instances
    from lexmente.store.runs import replace_runs
    from lexmente.tasks.chinese.task import ChineseTask

    if plots and part == "table":
        raise InputError("the plots show the sweeps; drop --plots or --part table")
    if plots:
        plots.mkdir(parents=True, exist_ok=True)
    lexicon = open_lexicon()
    database, task = lexicon.database, cast(ChineseTask, lexicon.task("chinese"))
    experiments = ChineseExperiments(task, labelled_instances(database, task.name), seed)
    note(
        "Running on the stored instances, which are model-labelled unless you labelled them. "
        "The paper's were never published, so these are not the same test."
    )
    rows: list[dict[str, Any]] = []
    if part != "sweeps":
        rows, runs = experiments.table()
        replace_runs(database, task.name, runs)
    if part != "table":
        rows += experiments.sweeps()
    write_rows(rows, format_name, output)
    if plots:
        draw_figures(rows, plots)
