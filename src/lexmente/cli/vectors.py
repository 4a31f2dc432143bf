"""The `vectors` commands."""

from typing import Any

import click

from lexmente.cli.models import write_models
from lexmente.cli.options import (
    Command,
    Output,
    ProgressNotes,
    encoding_option,
    input_option,
    number_option,
    open_lexicon,
    readable_file,
    row_options,
    seed_option,
)
from lexmente.vectors.recipes import RECIPES, RESTRICTION

_SHAPE = ("words", "dimensions")
vector_length = click.IntRange(1, 2000)
_name_option = click.option("--name", required=True, help="The name of the vectors.")
_replace_option = click.option("--replace", is_flag=True, help="Replace vectors of that name.")
_binary_option = click.option(
    "--binary/--text", default=None, help="The file's format.  [default: binary for .bin]"
)


def training_options(command: Command) -> Command:
    for option in (
        click.argument("files", nargs=-1, type=readable_file),
        click.option(
            "--corpus", "corpora", multiple=True, metavar="NAME", help="Use a stored corpus."
        ),
        click.option("--epochs", type=click.IntRange(1, 1000), help="Passes over the text."),
        click.option("--min-count", type=click.IntRange(1), help="Skip words rarer than this."),
        click.option("--jobs", type=click.IntRange(1, 256), help="Cores to use.  [default: all]"),
        seed_option,
        encoding_option,
        input_option("kind"),
        row_options,
    ):
        command = option(command)
    return command


@click.group()
def vectors() -> None:
    """Train, score and query word vectors. `models` lists and removes them."""


@vectors.command()
@_name_option
@click.option(
    "--recipe", default="default", metavar="|".join(RECIPES), help="The preset training settings."
)
@click.option("--dimensions", type=vector_length, help="The length of a vector.")
@click.option("--window", type=click.IntRange(1, 100), help="Words of context on each side.")
@click.option("--negative", type=click.IntRange(1, 100), help="Negative samples for each word.")
@_replace_option
@training_options
def train(output: Output, **options: Any) -> None:
    """Train vectors on FILES and stored corpora. An option overrules the recipe's value."""
    record = open_lexicon().vectors.train(progress=ProgressNotes(), **options)
    write_models([record], output, *_SHAPE)


@vectors.command("import")
@click.argument("path", metavar="FILE", type=readable_file)
@_name_option
@_binary_option
@_replace_option
@encoding_option
@row_options
def import_(output: Output, **options: Any) -> None:
    """Register the vectors in a word2vec file."""
    write_models([open_lexicon().vectors.import_file(**options)], output, *_SHAPE)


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
@number_option(
    "--restriction",
    default=RESTRICTION,
    least=1,
    help="How many of the commonest words the restricted columns use.",
)
@click.option("--half", metavar="odd|even", help="Score only every other question.")
@encoding_option
@row_options
def evaluate(output: Output, **options: Any) -> None:
    """Score vectors on the analogies, or the rated pairs of words, in FILE."""
    output.write(open_lexicon().vectors.evaluate(**options))


@vectors.command()
@click.argument("word")
@_name_option
@number_option("--top", default=10, least=1, help="How many to list.")
@row_options
def similar(output: Output, **options: Any) -> None:
    """List the words nearest to WORD, by cosine."""
    near = open_lexicon().vectors.similar(**options)
    rows = ({"word": word, "similarity": round(cosine, 4)} for word, cosine in near)
    output.write(rows, ("word", "similarity"))
