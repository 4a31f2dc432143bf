"""The options that choose a part of the stored corpora."""

from collections import defaultdict
from typing import Any

import click

from lexmente.cli.options import Command, kind_option, task_option


def field_pairs(
    context: click.Context, parameter: click.Parameter, given: tuple[str, ...]
) -> list[tuple[str, str]]:
    if bad := [pair for pair in given if "=" not in pair[1:]]:
        raise click.BadParameter(f"{bad[0]!r} is not FIELD=VALUE, as in genre=news")
    return [(name, value) for name, _, value in (pair.partition("=") for pair in given)]


def _values_by_field(*arguments: Any) -> dict[str, list[str]]:
    values = defaultdict(list)
    for name, value in field_pairs(*arguments):
        values[name.strip().lower()].append(value)
    return dict(values)


word_argument = click.argument("word", default="")
distinct_option = click.option("--distinct", is_flag=True, help="Count a repeated sentence once.")
literal_option = click.option(
    "--literal", is_flag=True, help="Match WORD as it is written, target or not."
)


def selection_options(command: Command) -> Command:
    """The filters of `Selection` that every command over the stored corpora has."""
    label = click.option(
        "--label", "--class", multiple=True, help="Only this label, or group of labels; repeatable."
    )
    sense = click.option(
        "--sense", multiple=True, help="Only this sense, such as gratuitamente.2; repeatable."
    )
    labelled_by = click.option(
        "--labelled-by",
        metavar="users|model|standoff",
        help="Whose labels to use: the model's with users' corrections, the model's alone, or "
        "also our stand-off labels.  [default: users]",
    )
    corpora = click.option(
        "--corpus", "corpora", multiple=True, help="Only this corpus; repeatable."
    )
    where = click.option(
        "--where",
        multiple=True,
        metavar="FIELD=VALUE",
        callback=_values_by_field,
        help="Only documents with this metadata, such as genre=news or year=1880..1899.",
    )
    return task_option(label(sense(kind_option(corpora(where(labelled_by(command)))))))
