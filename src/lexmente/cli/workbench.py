"""`concordance`, `collocates`, `stats` and `candidates`."""

from collections.abc import Callable
from itertools import chain, islice
from typing import Any

import click

from lexmente.cli.options import Command, open_lexicon, output_option, row_options, scheme_option
from lexmente.cli.selections import (
    distinct_option,
    literal_option,
    selection_options,
    word_argument,
)
from lexmente.domain.errors import NotFoundError
from lexmente.formats.cells import shown_width
from lexmente.formats.charts import CHART_FORMATS
from lexmente.formats.files import extension
from lexmente.formats.rows import FORMATS, NESTED_FORMATS, pick_format, write_rows
from lexmente.workflows.workbench.concordance import Line, line_row, line_table

_CONTEXT = 45  # columns shown on each side, in a table
_WINDOW = click.IntRange(0, 50)
_NOTHING = "nothing of the kind is in the stored corpora; see `lexmente corpus list`"


def _top_option(default: int, help_text: str) -> Callable[[Command], Command]:
    count = click.IntRange(0, 10**9)
    return click.option("--top", default=default, show_default=True, type=count, help=help_text)


@click.command()
@word_argument
@selection_options
@distinct_option
@literal_option
@scheme_option
@_top_option(0, "Only the first lines; 0 for all.")
@row_options
def concordance(
    word: str, top: int, format_name: str | None, output: str | None, **filters: Any
) -> None:
    """Lines of the stored corpora with WORD, or with any target.

    WORD is a target in any of its forms, or else any word or phrase as it is written.
    """
    chosen = pick_format(format_name, output)
    lexicon = open_lexicon()
    found = islice(lexicon.concordance(word, **filters), top or None)
    first = list(islice(found, 1))
    lines = chain(first, found)
    if chosen == "table":
        write_rows(map(_aligned, lines), chosen, output, ("left", "form", "right"))
    elif chosen in NESTED_FORMATS:
        write_rows(map(line_row, lines), chosen, output)
    else:
        rows, columns = line_table(lexicon.database, lines)
        write_rows(rows, chosen, output, columns)
    if not first:
        raise NotFoundError(_NOTHING)


def _aligned(line: Line) -> dict[str, Any]:
    left, form, right = (" ".join(part.split()) for part in (line.left, line.form, line.right))
    left = _opening(left[::-1])[::-1]
    padding = " " * (_CONTEXT - shown_width(left))
    cut = {"left": padding + left, "form": form, "right": _opening(right)}
    return cut | {"label": line.label, "corpus": line.corpus, "document": line.document}


def _opening(text: str) -> str:
    """The start of a text, cut to the width of one side of a concordance line."""
    text = text[:_CONTEXT]
    while shown_width(text) > _CONTEXT:
        text = text[:-1]
    return text


@click.command()
@word_argument
@selection_options
@distinct_option
@literal_option
@click.option("--left", default=3, show_default=True, type=_WINDOW, help="Words to read before.")
@click.option("--right", default=3, show_default=True, type=_WINDOW, help="Words to read after.")
@click.option("--at-least", default=3, show_default=True, help="Fewest times near WORD.")
@click.option(
    "--sort",
    default="log_dice",
    metavar="log_dice|log_likelihood|mutual_information|together",
    help="The order of the rows.  [default: log_dice]",
)
@_top_option(50, "Rows to show; 0 for all.")
@row_options
def collocates(word: str, format_name: str | None, output: str | None, **options: Any) -> None:
    """The words that keep company with WORD, or with the targets of a label."""
    _write_table(open_lexicon().collocates(word, **options), format_name, output)


@click.command()
@word_argument
@click.option(
    "--by",
    multiple=True,
    help="Group by corpus, document or a metadata field; repeatable.  [default: corpus]",
)
@click.option(
    "--per",
    metavar="label|lemma|total",
    help="What a row counts.  [default: label; with WORD, lemma]",
)
@selection_options
@distinct_option
@literal_option
@scheme_option
@click.option(
    "--sort",
    default="tokens",
    metavar="tokens|keyness",
    help="The order in a group.  [default: tokens]",
)
@_top_option(0, "Rows of each group; 0 for all.")
@click.option("--format", "format_name", type=click.Choice((*FORMATS, *CHART_FORMATS)))
@output_option
def stats(word: str, top: int, format_name: str | None, output: str | None, **options: Any) -> None:
    """Frequencies per million words, with intervals, dispersion and keyness, or their chart."""
    from lexmente.workflows.workbench.frequency_charts import draw_frequencies

    chart = format_name or extension(output or "")
    if chart in CHART_FORMATS and output is None:
        raise click.UsageError("a chart needs a file; name one with --output")
    if chart in CHART_FORMATS and output is not None:
        draw_frequencies(open_lexicon().stats(word, **options), output, chart, top)
    else:
        _write_table(open_lexicon().stats(word, top=top, **options), format_name, output)


@click.command()
@click.option(
    "--missing-from", multiple=True, metavar="DICTIONARY", help="Only words that it lacks."
)
@click.option("--unchecked", is_flag=True, help="Also entries that nobody looked up in it.")
@selection_options
@distinct_option
@click.option(
    "--examples",
    default=2,
    show_default=True,
    type=click.IntRange(0, 20),
    help="Sentences for a word.",
)
@_top_option(50, "Rows to show; 0 for all.")
@row_options
def candidates(format_name: str | None, output: str | None, **options: Any) -> None:
    """Rank the words of the stored corpora that deserve a dictionary entry, with examples."""
    from lexmente.workflows.workbench.candidates import with_example_columns

    table = open_lexicon().candidates(**options)
    if pick_format(format_name, output) not in NESTED_FORMATS:
        table = with_example_columns(table, options["examples"])
    _write_table(table, format_name, output)


def _write_table(table: Any, format_name: str | None, output: str | None) -> None:
    from lexmente.workflows.workbench.frequencies import records

    write_rows(records(table), format_name, output, list(table.columns))
    if table.empty:
        raise NotFoundError(_NOTHING)
