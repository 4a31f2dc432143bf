"""The entry point: finds a command, runs it, and turns errors into a message and an exit code."""

import gc
import io
import os
import signal
import sys
from importlib import import_module

import click

from lexmente.cli.options import guard_outputs
from lexmente.domain.errors import LexmenteError, NotFoundError
from lexmente.formats.terminal import escape_controls

# The commands of each module under `lexmente.cli`, which is imported only when one of them runs.
_COMMANDS = {
    "corpora": ("corpus",),
    "dictionaries": ("compare", "dictionary"),
    "instances": ("instances",),
    "lexicon": ("backup", "check", "entries", "export"),
    "lookup": ("lookup", "search", "tests"),
    "models": ("evaluate", "models", "train"),
    "morphology": ("analyse", "conjugate", "derive", "inflect"),
    "papers": ("reproduce",),
    "schemes": ("schemes", "triggers"),
    "serve": ("serve",),
    "tasks": ("tasks",),
    "texts": ("annotate", "entities", "parse", "sentences", "tag", "tokenize"),
    "vectors": ("vectors",),
    "workbench": ("candidates", "collocates", "concordance", "stats"),
}
_MODULES = {name: module for module, names in _COMMANDS.items() for name in names}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"lexmente.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _refuse_repeated_options(self, ctx, list(args))
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()  # so that a full disk is reported here, and not at exit
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            raise  # click ends quietly
        except (LexmenteError, OSError) as error:
            click.echo(escape_controls(f"Error: {error}"), err=True)
            ctx.exit(1 if isinstance(error, NotFoundError) else 2)


def _refuse_repeated_options(command: click.Command, ctx: click.Context, args: list[str]) -> None:
    """Refuse a repeated option that takes one value, as click would keep only the last."""
    try:
        _, rest, given = command.make_parser(ctx).parse_args(args)
    except click.UsageError:
        return  # click says what is wrong, when it parses them itself
    for option in given if ctx.parent else ():  # a later --db may overrule one in a shell's alias
        takes_one = isinstance(option, click.Option) and not (option.multiple or option.is_flag)
        if takes_one and given.count(option) > 1:
            raise click.UsageError(f"{option.opts[0]} takes one value; give it once", ctx)
    if isinstance(command, click.Group) and rest and (inner := command.get_command(ctx, rest[0])):
        settings = inner.context_settings
        _refuse_repeated_options(inner, click.Context(inner, ctx, rest[0], **settings), rest[1:])


@click.group(cls=LazyGroup)
@click.option(
    "--db",
    metavar="PATH",
    help="The database.  [default: $LEXMENTE_DB, else one in your data folder]",
)
@click.version_option(package_name="lexmente")
@click.pass_context
def cli(context: click.Context, db: str | None) -> None:
    """Portuguese -mente adverbs: look them up, compare dictionaries, label text and retrain."""
    context.obj = db
    guard_outputs(context)


def main() -> None:
    # Our matrices are small: threads only slow numpy's start and fight with --jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    for name in ("SIGTERM", "SIGHUP"):  # unwind as for Ctrl-C, so that drafts are removed
        if (stop := getattr(signal, name, None)) and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(50_000)  # words make no cycles, and searching them for any is slow
    try:
        cli(prog_name="lexmente")
    finally:
        gc.freeze()  # spares the exit from taking the caches apart
