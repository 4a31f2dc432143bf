"""`entities`: the named entities of text files."""

import click

from lexmente.cli.options import files_argument, jobs_option, output_option, text_options
from lexmente.formats.files import extension, open_output
from lexmente.formats.rows import FORMATS, write_rows
from lexmente.workflows.reading import read_files


@click.command()
@files_argument
@text_options
@click.option(
    "--format",
    "format_name",
    type=click.Choice((*FORMATS, "iob"), case_sensitive=False),
    help="iob prints every token with its tag.  [default: table]",
)
@output_option
@jobs_option
def entities(
    files: tuple[str, ...],
    input_kind: str | None,
    encoding: str,
    format_name: str | None,
    output: str | None,
    jobs: int,
) -> None:
    """Find names, numbers, dates, times, addresses and measures."""
    from lexmente.workflows.entities import COLUMNS, entity_rows, iob_text

    passages = read_files(files, input_kind, encoding)
    if (format_name or extension(output or "")) == "iob":
        with open_output(output) as stream:
            stream.writelines(iob_text(passages, jobs))
    else:
        write_rows(entity_rows(passages, jobs), format_name, output, COLUMNS)
