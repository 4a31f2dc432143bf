"""What commands share: their options, their output and their messages."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import click

from lexmente.domain.adverb_kinds import KIND_NAMES
from lexmente.domain.errors import InputError
from lexmente.formats.files import (
    STANDARD_STREAM,
    Guard,
    extension,
    guarded_by,
    require_replaceable,
)
from lexmente.formats.rows import FORMATS, NESTED_FORMATS, Row, pick_format, write_rows
from lexmente.formats.terminal import escape_controls

if TYPE_CHECKING:
    from lexmente.api import Lexicon

_SECONDS_BETWEEN_NOTES = 10
_CONSENT = "lexmente.consent"  # the key, in click's context, of what answers for a download
Command = TypeVar("Command", bound=Callable[..., Any])


def number_option(
    *names: str, default: int, least: int, most: int | None = None, help: str
) -> Callable[[Command], Command]:
    numbers = click.IntRange(least, most)
    return click.option(*names, default=default, show_default=True, type=numbers, help=help)


readable_file = click.Path(exists=True, dir_okay=False, allow_dash=True)
file_or_folder = click.Path(exists=True, allow_dash=True)
folder_to_write = click.Path(file_okay=False, path_type=Path)
encoding_option = click.option(
    "--encoding", default="utf-8", show_default=True, help="Encoding of the input."
)
task_option = click.option(
    "--task", default="adverbs", show_default=True, help="A task that `lexmente tasks list` shows."
)
kind_option = click.option(
    "--kind",
    multiple=True,
    type=click.Choice(KIND_NAMES, case_sensitive=False),
    help="Only adverbs of this kind; repeatable.  [default: mente and multiword]",
)
scheme_option = click.option(
    "--scheme", metavar="ID", help="The scheme of the labels.  [default: the task's own]"
)
seed_option = number_option(
    "--seed",
    default=0,
    least=0,
    most=2**32 - 1,
    help="The same seed gives the same random choices.",
)
published_option = click.option(
    "--published", is_flag=True, help="Use only the data of Fernandes (2011), with its errata."
)
jobs_option = number_option("--jobs", default=1, least=1, most=256, help="Processes to use.")
OUTPUT_HELP = "Write to this file; its extension picks the format."


def model_option(command: Command) -> Command:
    """`--model`, with the options that say where the accurate model's encoder comes from."""
    text = "A model's id, or a shipped one: default or accurate.  [default: the task's active one]"
    return click.option("--model", metavar="ID", help=text)(encoder_options(command))


def encoder_options(command: Command) -> Command:
    """`--download` and `--encoder-folder`. Only a command with these asks before a download."""
    download = click.option(
        "--download",
        is_flag=True,
        expose_value=False,
        callback=_choose_consent,
        help="Download the accurate model's encoder without asking, if it is missing.",
    )
    return download(encoder_folder_option(command))


def encoder_folder_option(command: Command) -> Command:
    return click.option(
        "--encoder-folder",
        type=click.Path(exists=True, file_okay=False),
        expose_value=False,
        callback=_name_encoder_folder,
        help="Read the accurate model's encoder from this folder.",
    )(command)


def _choose_consent(context: click.Context, _: click.Parameter, download: bool) -> None:
    context.meta[_CONSENT] = lambda question: download or _ask(question)


def _ask(question: str) -> bool:
    """The user's answer at a terminal; without one, no."""
    return _at_a_terminal() and click.confirm(escape_controls(question), err=True)


def _at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _name_encoder_folder(context: click.Context, _: click.Parameter, folder: str | None) -> None:
    if folder is not None:
        from lexmente.learning.encoder_files import FOLDER_VARIABLE

        context.find_root().with_resource(_variable_set(FOLDER_VARIABLE, folder))


@contextmanager
def _variable_set(name: str, value: str) -> Iterator[None]:
    before, os.environ[name] = os.environ.get(name), value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before


class Output(NamedTuple):
    """The values of `--format` and `--output`."""

    format_name: str | None
    path: str | None

    @property
    def asked(self) -> str:
        """The format or else the extension, unchecked, for commands that write more than rows."""
        return self.format_name or extension(self.path or "")

    @property
    def row_format(self) -> str:
        return pick_format(self.format_name, self.path)

    @property
    def is_nested(self) -> bool:
        return self.row_format in NESTED_FORMATS

    @property
    def is_screen(self) -> bool:
        return self.path is None and self.row_format == "table"

    def chart_file(self) -> str:
        if self.path is None:
            raise click.UsageError("a chart needs a file; name one with --output")
        return self.path

    def write(
        self, rows: Iterable[Row], columns: Sequence[str] = (), default: str = "table"
    ) -> None:
        write_rows(rows, self.format_name, self.path, columns, default)

    def add_tables(self, *tables: Sequence[Row] | None) -> None:
        """Print further tables, on a screen only, since a file holds one."""
        for rows in filter(None, tables if self.is_screen else ()):
            click.echo()
            write_rows(rows)


def output_option(command: Command) -> Command:
    """`--output`, checked before the command does or stores anything."""

    @wraps(command)
    def checked(*arguments: Any, **options: Any) -> Any:
        if options["output"] not in (None, STANDARD_STREAM):
            require_replaceable(options["output"], or_folder=True)
        return command(*arguments, **options)

    option = click.option("--output", "-o", metavar="FILE", help=OUTPUT_HELP)
    return cast(Command, option(checked))


def format_options(
    *formats: str, help: str, case_sensitive: bool = False
) -> Callable[[Command], Command]:
    """`--format` and `--output`, which the command receives together as `output: Output`."""

    def decorate(command: Command) -> Command:
        @click.option(
            "--format", "format_name", type=click.Choice(formats, case_sensitive), help=help
        )
        @output_option
        @wraps(command)
        def bundled(format_name: str | None, output: str | None, **options: Any) -> None:
            command(output=Output(format_name, output), **options)

        return cast(Command, bundled)

    return decorate


def row_options(command: Command) -> Command:
    """`format_options` for a command that writes only rows, which allows stricter early checks."""

    @format_options(*FORMATS, help="How to write the rows.  [default: table]")
    @wraps(command)
    def checked(output: Output, **options: Any) -> None:
        chosen = output.row_format
        if output.path is not None and output.path != STANDARD_STREAM:
            require_replaceable(output.path)
        elif chosen in ("xlsx", "parquet"):
            raise InputError(f"{chosen} needs a file; name one with --output")
        command(output=output, **options)

    return cast(Command, checked)


def chart_options(command: Command) -> Command:
    from lexmente.formats.charts import CHART_FORMATS

    text = "How to write the rows, or draw their chart.  [default: table]"
    return format_options(*FORMATS, *CHART_FORMATS, help=text, case_sensitive=True)(command)


def input_option(name: str) -> Callable[[Command], Command]:
    """`--input`, which the command receives under `name`."""
    from lexmente.workflows.reading import INPUTS

    text = "How to read the files.  [default: by extension and content]"
    return click.option("--input", name, type=click.Choice(INPUTS, case_sensitive=False), help=text)


def note(message: str) -> None:
    """Print a message on standard error."""
    click.echo(escape_controls(message), err=True)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


class ProgressNotes:
    """A `Progress` that draws a bar on a terminal, and elsewhere prints a line now and then."""

    def __init__(self) -> None:
        self._step, self._shown = "", 0.0
        self._bar: Any = None
        click.get_current_context().call_on_close(self._close_bar)

    def __call__(self, step: str, done: int, total: int | None) -> None:
        is_new, self._step = step != self._step, step
        if sys.stderr.isatty():
            if is_new or self._bar is None:
                from tqdm import tqdm

                self._close_bar()
                layout = "{l_bar}{bar}| {elapsed}<{remaining}" if total else "{desc}: {n:,}"
                self._bar = tqdm(desc=step, total=total, leave=False, bar_format=layout)
            self._bar.update(done - self._bar.n)
            if total and done >= total:
                self._close_bar()
        elif is_new or time.monotonic() > self._shown + _SECONDS_BETWEEN_NOTES:
            self._shown = time.monotonic()
            note(f"{step}: {done / total:.0%}" if total else f"{step}: {done:,}")

    def _close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def guard_outputs(context: click.Context) -> None:
    """Until the command ends, every file that it writes passes the guard first."""
    context.with_resource(guarded_by(_CommandGuard()))


class _CommandGuard:
    """Makes the guard on first use, which spares a command that only prints from importing it."""

    @cached_property
    def _guard(self) -> Guard:
        from lexmente.store.database import database_path
        from lexmente.workflows.outputs import OutputGuard

        context = click.get_current_context()
        inputs: list[str] = []
        for parameter in context.command.params:
            given = context.params.get(parameter.name or "")
            if given and isinstance(parameter.type, click.Path) and parameter.type.exists:
                inputs += given if isinstance(given, tuple) else [given]
        return OutputGuard(database_path(context.find_root().obj), cache(open_lexicon), inputs)

    def check(self, path: Path, new_database: Path | None = None) -> None:
        self._guard.check(path, new_database)

    def record(self, path: Path) -> None:
        self._guard.record(path)


def open_lexicon(*, published: bool = False) -> "Lexicon":
    """The database that `--db` names."""
    from lexmente.api import Lexicon

    context = click.get_current_context()
    lexicon = Lexicon(context.find_root().obj, published=published)
    lexicon.consent = context.meta.get(_CONSENT)
    return lexicon
