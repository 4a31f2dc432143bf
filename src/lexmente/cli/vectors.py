"""`vectors` and `reproduce vectors`."""

from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from lexmente.cli.models import write_models
from lexmente.cli.options import (
    Command,
    ProgressNotes,
    encoding_option,
    note,
    open_lexicon,
    readable_file,
    row_options,
    seed_option,
    text_options,
)
from lexmente.domain.errors import InputError
from lexmente.formats.rows import write_rows
from lexmente.vectors.recipes import RECIPES, RESTRICTION, VectorRecipe

_SHAPE = ("words", "dimensions")
_dimensions = click.IntRange(1, 2000)
_name_option = click.option("--name", required=True, help="The name of the vectors.")
_replace_option = click.option("--replace", is_flag=True, help="Replace vectors of that name.")
_binary_option = click.option(
    "--binary/--text", default=None, help="The file's format.  [default: binary for .bin]"
)


def _training_options(command: Command) -> Command:
    for option in (
        click.argument("files", nargs=-1, type=readable_file),
        click.option(
            "--corpus", "corpora", multiple=True, metavar="NAME", help="Use a stored corpus."
        ),
        click.option("--epochs", type=click.IntRange(1, 1000), help="Passes over the text."),
        click.option("--min-count", type=click.IntRange(1), help="Skip words rarer than this."),
        click.option("--jobs", type=click.IntRange(1, 256), help="Cores to use.  [default: all]"),
        seed_option,
        text_options,
        row_options,
    ):
        command = option(command)
    return command


@click.group()
def vectors() -> None:
    """Train, score and query word vectors. `models` lists and removes them."""


@vectors.command()
@_name_option
@click.option("--recipe", default="default", metavar="|".join(RECIPES), help="How to train.")
@click.option("--dimensions", type=_dimensions, help="The length of a vector.")
@click.option("--window", type=click.IntRange(1, 100), help="Words of context on each side.")
@click.option("--negative", type=click.IntRange(1, 100), help="Negative samples for each word.")
@_replace_option
@_training_options
def train(
    input_kind: str | None, format_name: str | None, output: str | None, **options: Any
) -> None:
    """Train vectors on FILES and stored corpora. A setting overrules the recipe's."""
    record = open_lexicon().vectors.train(kind=input_kind, progress=ProgressNotes(), **options)
    write_models([record], format_name, output, *_SHAPE)


@vectors.command("import")
@click.argument("path", metavar="FILE", type=readable_file)
@_name_option
@_binary_option
@_replace_option
@encoding_option
@row_options
def import_(format_name: str | None, output: str | None, **options: Any) -> None:
    """Register the vectors in a word2vec file."""
    write_models([open_lexicon().vectors.import_file(**options)], format_name, output, *_SHAPE)


@vectors.command()
@_name_option
@_binary_option
@click.option("--output", "-o", "path", required=True, metavar="FILE", help="Write here.")
def export(**options: Any) -> None:
    """Write vectors as a word2vec file."""
    open_lexicon().vectors.export(**options)


@vectors.command()
@click.argument("path", metavar="FILE", type=readable_file)
@_name_option
@click.option(
    "--restriction",
    default=RESTRICTION,
    show_default=True,
    type=click.IntRange(1),
    help="How many of the commonest words the restricted columns use.",
)
@click.option("--half", metavar="odd|even", help="Score only every other question.")
@encoding_option
@row_options
def evaluate(format_name: str | None, output: str | None, **options: Any) -> None:
    """Score vectors on the analogies, or the rated pairs of words, in FILE."""
    write_rows(open_lexicon().vectors.evaluate(**options), format_name, output)


@vectors.command()
@click.argument("word")
@_name_option
@click.option(
    "--top", default=10, show_default=True, type=click.IntRange(1), help="How many to list."
)
@row_options
def similar(format_name: str | None, output: str | None, **options: Any) -> None:
    """The words nearest to WORD, by cosine."""
    near = open_lexicon().vectors.similar(**options)
    rows = ({"word": word, "similarity": round(cosine, 4)} for word, cosine in near)
    write_rows(rows, format_name, output, ("word", "similarity"))


@click.command(short_help="The five experiments of Rodrigues et al. (2016).")
@click.option("--analogies", required=True, type=readable_file, help="The file of analogies.")
@click.option("--until", default=5, type=click.IntRange(1, 5), help="The last experiment to run.")
@click.option(
    "--dimensions", multiple=True, type=_dimensions, help="A size to try.  [default: 100 to 600]"
)
@click.option(
    "--plots", type=click.Path(file_okay=False, path_type=Path), help="A folder for the charts."
)
@_training_options
def reproduce(
    analogies: str,
    until: int,
    dimensions: tuple[int, ...],
    plots: Path | None,
    input_kind: str | None,
    format_name: str | None,
    output: str | None,
    **options: Any,
) -> None:
    """The five experiments of Rodrigues et al. (2016), on FILES and stored corpora.

    Every finished run is kept, so the same command resumes where it stopped.
    """
    from lexmente.formats.word_tests import Analogies, read_test_set
    from lexmente.papers.vector_experiments import (
        DIMENSIONS,
        VectorExperiments,
        draw_experiment,
    )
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
    with tokenized(database, kind=input_kind, jobs=jobs, progress=progress, **options) as corpus:
        runs = VectorExperiments(database, corpus, questions, vanilla, sizes, seed, jobs, progress)
        for rows in islice(runs.rows(), until):
            tables.append(rows)
            if plots:
                plots.mkdir(parents=True, exist_ok=True)
                draw_experiment(rows, plots)
        write_rows(chain(*tables), format_name, output)
        note(
            f"Trained {runs.trained} new models on up to {corpus.size:,} tokens. The paper's 52.8% "
            "and 37.7% took about a billion: compare trends, not scores."
        )
