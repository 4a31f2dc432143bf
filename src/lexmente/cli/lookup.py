"""`lookup`, `search` and `tests`."""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from lexmente.cli.options import (
    OUTPUT_HELP,
    Output,
    encoding_option,
    kind_option,
    note,
    open_lexicon,
    published_option,
    row_options,
)
from lexmente.formats.files import STANDARD_STREAM, open_text
from lexmente.formats.rows import FORMATS
from lexmente.workflows.entries.entry_rows import flattened, found_row, lookup_row

_SUGGESTIONS = 5


@click.command()
@click.argument("words", nargs=-1, required=True)
@published_option
@encoding_option
@row_options
def lookup(words: tuple[str, ...], published: bool, encoding: str, output: Output) -> None:
    """Look WORDS up, in any letter case or spelling; - reads one a line from standard input.

    Exits with 1 if one is not found.
    """
    lexicon = open_lexicon(published=published)
    missing, usages = [], {}

    def rows() -> Iterator[dict[str, Any]]:
        for word in _queries(words, encoding):
            row = lookup_row(lexicon, word)
            if row["lemma"] is None:
                missing.append(word)
            usages.update({sense["id"]: sense for sense in row["senses"] if "rules" in sense})
            yield row

    _write(rows(), output)
    if output.is_screen:
        for usage in usages.values():
            click.echo(f"\n{usage['label']}: {usage['gloss']} {usage['english']}")
            for kind in ("example", "rule"):
                for text in usage[kind + "s"]:
                    click.echo(f"  {kind}: {text}")
    if missing:
        raise SystemExit(1)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", default="")
@click.option("--label", help="Only entries of this class, or group of classes such as PA.")
@click.option(
    "--in",
    "present_in",
    multiple=True,
    metavar="DICTIONARY",
    help="Only entries that this dictionary has.",
)
@click.option(
    "--missing-from",
    multiple=True,
    metavar="DICTIONARY",
    help="Only entries known to be absent from this dictionary.",
)
@kind_option
@published_option
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="How to write rows.  [default: table]",
)
@click.option("--output", metavar="FILE", help=OUTPUT_HELP)
def search(
    text: str, published: bool, format_name: str | None, output: str | None, **filters: Any
) -> None:
    """List the entries whose lemma, gloss, translation or paraphrase holds TEXT, best first.

    -osamente asks for an ending and provavel* for a beginning. With no filter, lists all.
    If none matches, names the nearest and exits with 1.
    """
    # No -o here: it would swallow the start of an ending such as -osamente.
    if text.startswith("--"):
        raise click.NoSuchOption(text)
    lexicon = open_lexicon(published=published)
    found = lexicon.search(text, **filters)
    _write((found_row(text, entry) for entry in found), Output(format_name, output))
    if not found:
        if near := lexicon.search(text, near=True, **filters)[:_SUGGESTIONS]:
            note("Nothing matches; try " + ", ".join(entry.lemma for entry in near))
        raise SystemExit(1)


@click.command()
@click.argument("word")
@click.argument("text", metavar="[SENTENCE]", required=False)
@click.option("--all", "every", is_flag=True, help="Write out every test, as files always do.")
@click.option("--sentence", metavar="TEXT", help="Settle the class of WORD in this sentence.")
@click.option("--ask", is_flag=True, help="Ask the questions one by one, if this is a terminal.")
@click.option(
    "--answer",
    "answers",
    multiple=True,
    metavar="TEST=ANSWER",
    help="Answer a question with yes, no or unsure, as in cleft=no; repeatable.",
)
@click.option("--all-classes", is_flag=True, help="Choose among all classes, not only the word's.")
@row_options
def tests(
    word: str,
    text: str | None,
    every: bool,
    sentence: str | None,
    ask: bool,
    answers: tuple[str, ...],
    all_classes: bool,
    output: Output,
) -> None:
    """Show the tests that tell WORD's senses apart, on their examples or on SENTENCE.

    With --sentence, plan the fewest questions that settle its class there. Exits with 1 if the
    answers contradict each other.
    """
    from lexmente.cli.contrasts import show_contrast
    from lexmente.cli.questions import decide
    from lexmente.workflows.entries.contrasting import Contrast
    from lexmente.workflows.entries.deciding import Inquiry

    if text is not None and sentence is not None:
        raise click.UsageError("there are two sentences; give SENTENCE or --sentence")
    is_answering = ask or answers or all_classes
    if every and is_answering:
        raise click.UsageError("--all asks nothing; drop it, or --ask, --answer and --all-classes")
    given = text if sentence is None else sentence
    if is_answering or (sentence is not None and not every):
        if given is None:
            raise click.UsageError("the questions are about a sentence; give one with --sentence")
        inquiry = Inquiry(open_lexicon(), word, given, all_classes=all_classes)
        if decide(inquiry, answers, output, ask=ask).status == "contradictory":
            raise SystemExit(1)
        return
    contrast = Contrast(open_lexicon(), word, given)
    if output.is_screen:
        show_contrast(contrast, given, every=every)
        return
    rows = contrast.records()
    if not output.is_nested:
        rows = [row | {key: " ".join(row[key]) for key in ("if_yes", "if_no")} for row in rows]
    output.write(rows)


def _queries(words: Iterable[str], encoding: str) -> Iterator[str]:
    for word in words:
        if word == STANDARD_STREAM:
            with open_text(word, encoding) as stream:
                yield from filter(None, map(str.strip, stream))
        else:
            yield word


def _write(rows: Iterable[dict[str, Any]], output: Output) -> None:
    if not output.is_nested:
        brief = output.row_format == "table"
        rows = (flattened(row, brief=brief) for row in rows)
    output.write(rows, ("query", "lemma"))
