"""`sentences`, `tokenize` and `tag`, and the commands that train and score the tagger."""

from pathlib import Path

import click

from lexmente.cli.options import (
    ProgressNotes,
    files_argument,
    jobs_option,
    note,
    output_option,
    row_options,
    text_options,
)
from lexmente.formats.files import extension
from lexmente.formats.rows import FORMATS, ROW_NAMES, write_rows
from lexmente.workflows import tagging

_folder = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@files_argument
@text_options
@row_options
def sentences(
    files: tuple[str, ...],
    input_kind: str | None,
    encoding: str,
    format_name: str | None,
    output: str | None,
) -> None:
    """Split text into paragraphs and sentences: one row a sentence."""
    rows = tagging.sentence_rows(tagging.read_units(files, input_kind, encoding))
    write_rows(rows, format_name, output, tagging.SENTENCE_COLUMNS)


@click.command()
@files_argument
@text_options
@jobs_option
@row_options
def tokenize(
    files: tuple[str, ...],
    input_kind: str | None,
    encoding: str,
    jobs: int,
    format_name: str | None,
    output: str | None,
) -> None:
    """Split text into words, expanding contractions and clitics: one row a word."""
    rows = tagging.word_rows(
        tagging.read_units(files, input_kind, encoding), tagging.TOKEN_COLUMNS, jobs
    )
    write_rows(rows, format_name, output, tagging.TOKEN_COLUMNS)


@click.command()
@files_argument
@text_options
@jobs_option
@click.option(
    "--format",
    "format_name",
    type=click.Choice([*tagging.TAGGED_FORMATS, *FORMATS], case_sensitive=False),
    help="After conllu and lx, the formats have one row a word.  [default: conllu]",
)
@click.option("--xpos", is_flag=True, help="Put the LX tags in the XPOS column of CoNLL-U.")
@output_option
def tag(
    files: tuple[str, ...],
    input_kind: str | None,
    encoding: str,
    jobs: int,
    format_name: str | None,
    xpos: bool,
    output: str | None,
) -> None:
    """Give each word its lemma, tags and features. CoNLL-U input keeps its tokens."""
    named = format_name or extension(output or "")
    units = tagging.read_units(files, input_kind, encoding)
    if named in ROW_NAMES:
        write_rows(tagging.word_rows(units, jobs=jobs), format_name, output, tagging.WORD_COLUMNS)
    else:
        tagging.write_tagged(units, "lx" if named == "lx" else "conllu", output, jobs, xpos=xpos)


@click.command("train-tagger")
@click.argument("data", type=_folder)
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write; the shipped weights are in lexicon/portuguese/tagger.",
)
def train_tagger(data: Path, output: Path) -> None:
    """Remake the tagger's weights from the corpora under DATA (about ten minutes)."""
    from lexmente.papers.shallow_training import remake_tagger

    remake_tagger(data, output, ProgressNotes())
    note(f"Wrote the tagger to {output}")


@click.command("shallow", short_help="The figures of Barreto et al. (2006).")
@click.argument("treebanks", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--data", type=_folder, help="Measure everything anew on this folder of corpora.")
@row_options
def reproduce_shallow(
    treebanks: tuple[Path, ...], data: Path | None, format_name: str | None, output: str | None
) -> None:
    """The TagShare paper's figures beside ours: as recorded, or measured on CoNLL-U TREEBANKS."""
    from lexmente.papers import shallow_report as report

    rows = list(report.measure_treebanks(treebanks)) if treebanks else []
    rows += report.measure_folder(data) if data else []
    write_rows(rows or report.recorded(), format_name, output, report.COLUMNS)
    note(report.CAVEAT if rows else f"{report.CAVEAT} {report.RECORDED}")
