"""`concordance`, `collocates`, `stats` and `candidates`."""

from functools import partial
from itertools import chain, islice
from typing import Any

import click

from lexmente.cli.options import (
    Output,
    chart_options,
    number_option,
    open_lexicon,
    row_options,
    scheme_option,
)
from lexmente.cli.selections import (
    distinct_option,
    literal_option,
    selection_options,
    word_argument,
)
from lexmente.domain.errors import NotFoundError
from lexmente.formats.cells import shown_width
from lexmente.formats.charts import CHART_FORMATS
from lexmente.workflows.workbench.concordance import Line, line_row, line_table

_CONTEXT = 45  # columns shown on each side, in a table
_NOTHING = "nothing of the kind is in the stored corpora; see `lexmente corpus list`"
_top_option = partial(number_option, "--top", least=0, most=10**9)
_window_option = partial(number_option, default=3, least=0, most=50)


@click.command()
@word_argument
@selection_options
@distinct_option
@literal_option
@scheme_option
@_top_option(default=0, help="Lines to show; 0 for all.")
@row_options
def concordance(word: str, top: int, output: Output, **filters: Any) -> None:
    """Show the lines of the stored corpora with WORD, or with any target.

    WORD is a target in any of its forms, or else any word or phrase as it is written.
    """
    lexicon = open_lexicon()
    found = islice(lexicon.concordance(word, **filters), top or None)
    first = list(islice(found, 1))
    lines = chain(first, found)
    if output.row_format == "table":
        has_senses = lexicon.task(filters["task"]).has_senses
        output.write((_aligned(line, has_senses) for line in lines), ("left", "form", "right"))
    elif output.is_nested:
        output.write(map(line_row, lines))
    else:
        output.write(*line_table(lexicon.database, lines))
    if not first:
        raise NotFoundError(_NOTHING)


def _aligned(line: Line, has_senses: bool) -> dict[str, Any]:
    left, form, right = (" ".join(part.split()) for part in (line.left, line.form, line.right))
    left = _opening(left[::-1])[::-1]
    padding = " " * (_CONTEXT - shown_width(left))
    cut = {"left": padding + left, "form": form, "right": _opening(right)}
    labels = {"label": line.label} | ({"sense": line.sense} if has_senses else {})
    return cut | labels | {"corpus": line.corpus, "document": line.document}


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
@_window_option("--left", help="How many words before WORD count as near.")
@_window_option("--right", help="How many words after WORD count as near.")
@click.option(
    "--at-least", default=3, show_default=True, help="Skip words seen fewer times near WORD."
)
@click.option(
    "--sort",
    default="log_dice",
    metavar="log_dice|log_likelihood|mutual_information|together",
    help="The order of the rows.  [default: log_dice]",
)
@_top_option(default=50, help="Rows to show; 0 for all.")
@row_options
def collocates(word: str, output: Output, **options: Any) -> None:
    """List the words that occur near WORD, or near the targets of a label or sense."""
    _write_table(open_lexicon().collocates(word, **options), output)


@click.command()
@word_argument
@click.option(
    "--by",
    multiple=True,
    help="Group by corpus, document, sense or a metadata field; repeatable.  [default: corpus]",
)
@click.option(
    "--per",
    metavar="label|sense|lemma|total",
    help="What a row counts.  [default: label; with WORD, lemma; with --sense, sense]",
)
@selection_options
@distinct_option
@literal_option
@scheme_option
@click.option(
    "--sort",
    default="tokens",
    metavar="tokens|keyness",
    help="The order of the rows in a group.  [default: tokens]",
)
@_top_option(default=0, help="Rows to show for each group; 0 for all.")
@chart_options
def stats(word: str, top: int, output: Output, **options: Any) -> None:
    """List or chart frequencies per million words, with intervals, dispersion and keyness."""
    from lexmente.workflows.workbench.frequency_charts import draw_frequencies

    if output.asked in CHART_FORMATS:
        path = output.chart_file()
        draw_frequencies(open_lexicon().stats(word, **options), path, output.asked, top)
    else:
        _write_table(open_lexicon().stats(word, top=top, **options), output)


@click.command()
@click.option(
    "--missing-from", multiple=True, metavar="DICTIONARY", help="Only words this dictionary lacks."
)
@click.option("--unchecked", is_flag=True, help="Add entries not yet checked in that dictionary.")
@selection_options
@distinct_option
@number_option("--examples", default=2, least=0, most=20, help="Example sentences for each word.")
@_top_option(default=50, help="Rows to show; 0 for all.")
@row_options
def candidates(output: Output, **options: Any) -> None:
    """Rank the words of the stored corpora that deserve a dictionary entry, with examples."""
    from lexmente.workflows.workbench.candidates import with_example_columns

    table = open_lexicon().candidates(**options)
    if not output.is_nested:
        table = with_example_columns(table, options["examples"])
    _write_table(table, output)


def _write_table(table: Any, output: Output) -> None:
    from lexmente.workflows.workbench.frequencies import records

    output.write(records(table), list(table.columns))
    if table.empty:
        raise NotFoundError(_NOTHING)
