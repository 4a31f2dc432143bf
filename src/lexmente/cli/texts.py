"""The commands that read text files and store nothing."""

from collections.abc import Iterable, Iterator
from functools import wraps
from typing import Any, NamedTuple, cast

import click

from lexmente.cli.options import (
    Command,
    Output,
    encoding_option,
    format_options,
    input_option,
    jobs_option,
    kind_option,
    model_option,
    note,
    open_lexicon,
    readable_file,
    row_options,
    scheme_option,
    task_option,
)
from lexmente.domain.errors import InputError
from lexmente.formats.files import open_output
from lexmente.formats.rows import FORMATS, ROW_NAMES
from lexmente.workflows import tagging
from lexmente.workflows.reading import read_files

_xpos_option = click.option(
    "--xpos", is_flag=True, help="Put the LX tags in the XPOS column of CoNLL-U."
)


class Source(NamedTuple):
    """The arguments of `read_files` and `read_units`."""

    paths: tuple[str, ...]
    kind: str | None
    encoding: str


def _source_options(command: Command) -> Command:
    """FILES, `--input` and `--encoding`, which the command receives together as `source`."""

    @click.argument("files", nargs=-1, required=True, type=readable_file)
    @input_option("input_kind")
    @encoding_option
    @wraps(command)
    def bundled(
        files: tuple[str, ...], input_kind: str | None, encoding: str, **options: Any
    ) -> None:
        command(source=Source(files, input_kind, encoding), **options)

    return cast(Command, bundled)


@click.command()
@_source_options
@task_option
@model_option
@scheme_option
@kind_option
@click.option("--all", "rejected", is_flag=True, help="Add rejected candidates, labelled none.")
@click.option("--explain", is_flag=True, help="Say why: runner-up, cues, nearest sentences.")
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, not on --jobs.")
@format_options(*FORMATS, "conllu", help="How to write the hits.  [default: table]")
def annotate(
    source: Source,
    kind: tuple[str, ...],
    rejected: bool,
    explain: bool,
    jobs: int,
    scheduler: str | None,
    output: Output,
    **chosen: Any,
) -> None:
    """Find and label the targets in FILES: one row each, or CoNLL-U with the class in MISC."""
    lexicon = open_lexicon()
    annotator = lexicon.annotator(**chosen).of_kind(kind)
    workers = scheduler or jobs
    is_conllu = output.asked == "conllu"
    if explain:
        from lexmente.workflows.explaining.explainer import explaining

        nested = not is_conllu and (output.is_nested or output.is_screen)
        annotator = explaining(annotator, lexicon.database, nested=nested)
    if is_conllu:
        if annotator.task.language != "pt":
            raise InputError("CoNLL-U is written for Portuguese only; use --format jsonl")
        from lexmente.workflows.annotated_conllu import write_annotated

        write_annotated(annotator, tagging.read_units(*source), output.path, rejected, workers)
    elif explain and output.is_screen:
        from lexmente.cli.explanations import print_explained

        print_explained(annotator.rows(read_files(*source), rejected, workers))
    else:
        output.write(annotator.rows(read_files(*source), rejected, workers), annotator.columns())


@click.command()
@_source_options
@format_options(*FORMATS, "iob", help="iob prints every token with its tag.  [default: table]")
@jobs_option
def entities(source: Source, output: Output, jobs: int) -> None:
    """Find names, numbers, dates, times, addresses and measures."""
    from lexmente.workflows.entities import COLUMNS, entity_rows, iob_text

    passages = read_files(*source)
    if output.asked == "iob":
        with open_output(output.path) as stream:
            stream.writelines(iob_text(passages, jobs))
    else:
        output.write(entity_rows(passages, jobs), COLUMNS)


@click.command()
@_source_options
@row_options
def sentences(source: Source, output: Output) -> None:
    """Split text into paragraphs and sentences: one row a sentence."""
    output.write(tagging.sentence_rows(tagging.read_units(*source)), tagging.SENTENCE_COLUMNS)


@click.command()
@_source_options
@jobs_option
@row_options
def tokenize(source: Source, jobs: int, output: Output) -> None:
    """Split text into words, expanding contractions and clitics: one row a word."""
    rows = tagging.word_rows(tagging.read_units(*source), tagging.TOKEN_COLUMNS, jobs)
    output.write(rows, tagging.TOKEN_COLUMNS)


@click.command()
@_source_options
@jobs_option
@format_options(
    *tagging.TAGGED_FORMATS,
    *FORMATS,
    help="Formats other than conllu and lx have one row a word.  [default: conllu]",
)
@_xpos_option
def tag(source: Source, jobs: int, xpos: bool, output: Output) -> None:
    """Give each word its lemma, tags and features. CoNLL-U input keeps its tokens."""
    units = tagging.read_units(*source)
    if output.asked in ROW_NAMES:
        output.write(tagging.word_rows(units, jobs=jobs), tagging.WORD_COLUMNS)
    else:
        layout = "lx" if output.asked == "lx" else "conllu"
        tagging.write_tagged(units, layout, output.path, jobs, xpos=xpos)


@click.command()
@_source_options
@jobs_option
@format_options(
    "conllu", *FORMATS, help="Formats other than conllu have one row a word.  [default: conllu]"
)
@_xpos_option
@click.option("--reparse", is_flag=True, help="Replace the trees that CoNLL-U input already has.")
def parse(source: Source, jobs: int, xpos: bool, reparse: bool, output: Output) -> None:
    """Tag each word, and give it its head and relation. A treebank keeps its own trees."""
    from lexmente.workflows import parsing

    units = tagging.read_units(*source, check_trees=not reparse)
    units = units if reparse else _noting_trees(units)
    if output.asked in ROW_NAMES:
        output.write(parsing.parsed_rows(units, jobs, reparse=reparse), parsing.COLUMNS)
    else:
        parsing.write_parsed(units, output.path, jobs, xpos=xpos, reparse=reparse)


def _noting_trees(units: Iterable[tagging.Unit]) -> Iterator[tagging.Unit]:
    """The units, and then a note of how many had a tree, so that none passes for the parser's."""
    kept = 0
    for unit in units:
        kept += bool(unit.record and unit.record.tree)
        yield unit
    if kept:
        note(f"Sentences that keep their own trees: {kept:,}. Add --reparse to replace them.")
