"""The `reproduce` commands."""

from itertools import chain, islice
from pathlib import Path
from typing import Any, cast

import click

from lexmente.cli.options import (
    Output,
    ProgressNotes,
    encoding_option,
    file_or_folder,
    folder_to_write,
    note,
    open_lexicon,
    readable_file,
    row_options,
    seed_option,
)
from lexmente.cli.vectors import training_options, vector_length
from lexmente.domain.errors import InputError
from lexmente.vectors.recipes import VectorRecipe


@click.group()
def reproduce() -> None:
    """Print a paper's tables beside ours."""


@reproduce.command(short_help="The tables and experiments of Fernandes (2011).")
@click.option(
    "--part",
    type=click.Choice(["tables", "experiments"]),
    help="Only the descriptive tables, or only the learning experiments.",
)
@seed_option
@row_options
def adverbs(part: str | None, seed: int, output: Output) -> None:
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
    output.write(rows)


@reproduce.command(short_help="The experiments of Mendes et al. (2016).")
@click.argument("file", required=False, type=file_or_folder)
@click.option(
    "--trees",
    multiple=True,
    type=readable_file,
    help="A CoNLL-U file with trees to use in place of ours; only its sentences are then used.",
)
@seed_option
@encoding_option
@row_options
def modality(file: str | None, output: Output, **options: Any) -> None:
    """The experiments of Mendes et al. (2016), on the labelled FILE or the stored instances."""
    from lexmente.papers.modality_experiments import run_experiments

    note(
        "The paper names no learner, so ours is a linear SVM. Its corpus is not used here, so "
        "these are not the same test. Stored instances are model-labelled unless you labelled them."
    )
    output.write(run_experiments(open_lexicon(), file, **options))


@reproduce.command(short_help="The experiments of Zan et al. (2010).")
@click.option("--part", type=click.Choice(["table", "sweeps"]), help="Only Table 2, or the sweeps.")
@click.option(
    "--plots", metavar="FOLDER", type=folder_to_write, help="Draw Figures 1 to 4 here, as SVG."
)
@seed_option
@row_options
def chinese(part: str | None, plots: Path | None, seed: int, output: Output) -> None:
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
    output.write(rows)
    if plots:
        draw_figures(rows, plots)


@reproduce.command(short_help="The figures of Barreto et al. (2006).")
@click.argument("treebanks", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Measure everything anew on this folder of corpora.",
)
@row_options
def shallow(treebanks: tuple[Path, ...], data: Path | None, output: Output) -> None:
    """The TagShare paper's figures beside ours: as recorded, or measured on CoNLL-U TREEBANKS."""
    from lexmente.papers import shallow_report as report

    rows = list(report.measure_treebanks(treebanks)) if treebanks else []
    rows += report.measure_folder(data) if data else []
    output.write(rows or report.recorded(), report.COLUMNS)
    note(report.CAVEAT if rows else f"{report.CAVEAT} {report.RECORDED}")


@reproduce.command(short_help="The five experiments of Rodrigues et al. (2016).")
@click.option("--analogies", required=True, type=readable_file, help="The file of analogies.")
@click.option("--until", default=5, type=click.IntRange(1, 5), help="The last experiment to run.")
@click.option(
    "--dimensions",
    multiple=True,
    type=vector_length,
    help="A vector length to try.  [default: 100 to 600]",
)
@click.option("--plots", type=folder_to_write, help="A folder for the charts.")
@training_options
def vectors(
    analogies: str,
    until: int,
    dimensions: tuple[int, ...],
    plots: Path | None,
    output: Output,
    **options: Any,
) -> None:
    """The five experiments of Rodrigues et al. (2016), on FILES and stored corpora.

    Every finished run is kept, so the same command resumes where it stopped.
    """
    from lexmente.formats.word_tests import Analogies, read_test_set
    from lexmente.papers.vector_experiments import DIMENSIONS, VectorExperiments, draw_experiment
    from lexmente.vectors.training import require_gensim
    from lexmente.workflows.embeddings.vector_text import tokenized
    from lexmente.workflows.embeddings.vectors import every_core

    questions = read_test_set(analogies)
    if not isinstance(questions, Analogies):
        raise InputError(f"{analogies}: holds rated pairs; give a file of analogies")
    require_gensim()
    database = open_lexicon().database
    database.require_writable()
    vanilla = VectorRecipe(**{key: n for key in ("epochs", "min_count") if (n := options.pop(key))})
    seed, jobs, progress = options.pop("seed"), options.pop("jobs") or every_core(), ProgressNotes()
    sizes, tables = sorted(set(dimensions)) or DIMENSIONS, []
    with tokenized(database, jobs=jobs, progress=progress, **options) as corpus:
        runs = VectorExperiments(database, corpus, questions, vanilla, sizes, seed, jobs, progress)
        for rows in islice(runs.rows(), until):
            tables.append(rows)
            if plots:
                plots.mkdir(parents=True, exist_ok=True)
                draw_experiment(rows, plots)
        output.write(chain(*tables))
        note(
            f"Trained {runs.trained} new models on up to {corpus.size:,} tokens. The paper's 52.8% "
            "and 37.7% took about a billion: compare trends, not scores."
        )
