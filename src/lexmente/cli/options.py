"""Options that several commands share."""

import sys
import time
from collections.abc import Callable
from functools import cache, cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from lexmente.domain.adverb_kinds import KIND_NAMES
from lexmente.domain.errors import InputError
from lexmente.formats.files import STANDARD_STREAM, Guard, guarded_by, require_replaceable
from lexmente.formats.rows import FORMATS, pick_format
from lexmente.formats.terminal import escape_controls

if TYPE_CHECKING:
    from lexmente.api import Lexicon

_SECONDS_BETWEEN_NOTES = 10
Command = TypeVar("Command", bound=Callable[..., Any])

FORMAT_CHOICE = click.Choice(FORMATS, case_sensitive=False)
readable_file = click.Path(exists=True, dir_okay=False, allow_dash=True)
file_or_folder = click.Path(exists=True, allow_dash=True)
files_argument = click.argument("files", nargs=-1, required=True, type=readable_file)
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
model_option = click.option(
    "--model", metavar="ID", help="The model to use.  [default: the task's active one]"
)
scheme_option = click.option(
    "--scheme", metavar="ID", help="The scheme of the labels.  [default: the task's own]"
)
seed_option = click.option(
    "--seed",
    default=0,
    show_default=True,
    type=click.IntRange(0, 2**32 - 1),
    help="Seed of the random choices; the same seed gives the same result.",
)
published_option = click.option(
    "--published", is_flag=True, help="Only what the thesis says, errata applied."
)
jobs_option = click.option(
    "--jobs", default=1, show_default=True, type=click.IntRange(1, 256), help="Processes to use."
)


def output_option(command: Command) -> Command:
    """`--output`, checked before the command does or stores anything."""

    @wraps(command)
    def checked(*arguments: Any, **options: Any) -> Any:
        if options["output"] not in (None, STANDARD_STREAM):
            require_replaceable(options["output"], or_folder=True)
        return command(*arguments, **options)

    text = "Write here; the extension picks the format."
    return cast(Command, click.option("--output", "-o", metavar="FILE", help=text)(checked))


def row_options(command: Command) -> Command:
    """`--format` and `--output`, as `format_name` and `output`, for `formats.rows.write_rows`."""

    @wraps(command)
    def checked(*arguments: Any, **options: Any) -> Any:
        chosen = pick_format(options["format_name"], options["output"])
        if options["output"] not in (None, STANDARD_STREAM):
            require_replaceable(options["output"])
        elif chosen in ("xlsx", "parquet"):
            raise InputError(f"{chosen} needs a file; name one with --output")
        return command(*arguments, **options)

    format_option = click.option(
        "--format",
        "format_name",
        type=FORMAT_CHOICE,
        help="How to write the rows.  [default: table]",
    )
    return format_option(output_option(cast(Command, checked)))


def text_options(command: Command) -> Command:
    """`--input` and `--encoding`, as `input_kind` and `encoding`, for `workflows.reading`."""
    from lexmente.workflows.reading import INPUTS

    choice = click.Choice(INPUTS, case_sensitive=False)
    input_option = click.option(
        "--input",
        "input_kind",
        type=choice,
        help="How to read the files.  [default: by extension and content]",
    )
    return input_option(encoding_option(command))


def note(message: str) -> None:
    """Progress and messages go to standard error."""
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

    return Lexicon(click.get_current_context().find_root().obj, published=published)
