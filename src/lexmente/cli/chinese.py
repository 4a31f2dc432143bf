"""`reproduce chinese`."""

from pathlib import Path
from typing import Any, cast

import click

from lexmente.cli.options import note, open_lexicon, row_options, seed_option
from lexmente.domain.errors import InputError
from lexmente.formats.rows import write_rows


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
    from lexmente.papers.chinese_experiments import Experiments, draw_figures
    from lexmente.store.instances import labelled_instances
    from lexmente.store.runs import replace_runs
    from lexmente.tasks.chinese.task import ChineseTask

    if plots and part == "table":
        raise InputError("the plots show the sweeps; drop --plots or --part table")
    if plots:
        plots.mkdir(parents=True, exist_ok=True)
    lexicon = open_lexicon()
    database, task = lexicon.database, cast(ChineseTask, lexicon.task("chinese"))
    experiments = Experiments(task, labelled_instances(database, task.name), seed)
    note(
        "Running on the stored instances, which are model-labelled unless you labelled them. "
        "The paper's were never published, so these are not the same test."
    )
    rows: list[dict[str, Any]] = []
    if part != "sweeps":
        rows, runs = experiments.table()
        if database.writable:
            replace_runs(database, task.name, runs)
    if part != "table":
        rows += experiments.sweeps()
    write_rows(rows, format_name, output)
    if plots:
        draw_figures(rows, plots)
