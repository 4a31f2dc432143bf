"""`conjugate`, `inflect`, `analyse` and `derive`: one word at a time, without context."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from lexmente.cli.options import encoding_option, row_options
from lexmente.domain.errors import InputError, NotFoundError
from lexmente.formats.files import STANDARD_STREAM, open_text
from lexmente.formats.rows import write_rows
from lexmente.portuguese import morphology
from lexmente.portuguese.morphology.conjugator import VARIETIES
from lexmente.portuguese.morphology.inflector import WORD_CLASSES
from lexmente.portuguese.morphology.lemma_checks import checked_singular, names_of
from lexmente.portuguese.morphology.letters import checked_word
from lexmente.portuguese.morphology.nominals import is_listed

Rows = list[dict[str, Any]]
_EPILOG = (
    "In place of a word, - reads words from standard input. "
    "A word that is refused is named after the others' rows, and the exit status is 1."
)


@click.command(epilog=_EPILOG)
@click.argument("verbs", nargs=-1, required=True)
@click.option(
    "--variety",
    type=click.Choice(VARIETIES, case_sensitive=False),
    help="Only the current forms of Portugal or of Brazil.",
)
@click.option("--simple", is_flag=True, help="No compound tenses or negative imperative.")
@click.option("--courtesy", is_flag=True, help="Você and vocês in place of tu and vós.")
@encoding_option
@row_options
def conjugate(
    verbs: tuple[str, ...],
    variety: str | None,
    simple: bool,
    courtesy: bool,
    encoding: str,
    format_name: str | None,
    output: str | None,
) -> None:
    """Print every form of each verb: falar, or with a pronoun, lavar-se or fazê-lo."""

    def rows(verb: str) -> Rows:
        forms = morphology.conjugate(verb, variety=variety, compound=not simple, courtesy=courtesy)
        if not forms[0].known:
            _note_guess(forms[0].lemma)
        if forms[0].defective:
            note = "is defective: the forms that it lacks are not in standard use."
            click.echo(f"{forms[0].lemma} {note}", err=True)
        return [form._asdict() for form in forms]

    _write_each(verbs, encoding, rows, morphology.VerbForm._fields, format_name, output)


@click.command(epilog=_EPILOG)
@click.argument("lemmas", nargs=-1, required=True)
@click.option(
    "--upos",
    type=click.Choice(WORD_CLASSES, case_sensitive=False),
    help="The word class.  [default: those that our lists give the lemma]",
)
@encoding_option
@row_options
def inflect(
    lemmas: tuple[str, ...],
    upos: str | None,
    encoding: str,
    format_name: str | None,
    output: str | None,
) -> None:
    """Print the plural, feminine, diminutive and superlative of each noun or adjective."""

    def rows(lemma: str) -> Rows:
        forms = morphology.inflect(lemma, upos)
        if not any(form.known for form in forms):
            _note_guess(forms[0].lemma)
        return [form._asdict() for form in forms]

    _write_each(lemmas, encoding, rows, morphology.Inflection._fields, format_name, output)


@click.command(epilog=_EPILOG)
@click.argument("words", nargs=-1, required=True)
@click.option("--all", "guesses", is_flag=True, help="Add guessed lemmas beside the listed ones.")
@encoding_option
@row_options
def analyse(
    words: tuple[str, ...],
    guesses: bool,
    encoding: str,
    format_name: str | None,
    output: str | None,
) -> None:
    """Print every reading of each word as a noun, an adjective or a verb."""

    def rows(word: str) -> Rows:
        checked_word(word)
        readings = morphology.analyse_nominal(word) + morphology.analyse_verb(word)
        listed = [reading for reading in readings if reading.known]
        guessed = [reading for reading in readings if not reading.known]
        shown = listed + guessed if guesses or not listed else listed
        return [{"form": word, **reading._asdict()} for reading in shown]

    columns = ("form", *morphology.Analysis._fields)
    _write_each(words, encoding, rows, columns, format_name, output)


@click.command(epilog=_EPILOG)
@click.argument("words", nargs=-1, required=True)
@encoding_option
@row_options
def derive(
    words: tuple[str, ...], encoding: str, format_name: str | None, output: str | None
) -> None:
    """Print the -mente adverb of each adjective, and the adjective of each adverb."""

    def rows(word: str) -> Rows:
        normal = checked_singular(word)
        if normal.endswith("mente") and not is_listed(normal, "ADJ"):
            pairs = [(adjective, normal) for adjective in morphology.adjectives_from(normal)]
        else:
            pairs = [(normal, morphology.adverb_from(normal))]
        if not pairs:
            raise InputError(f"no adjective gives {word}")
        return [{"query": word, "adjective": base, "adverb": adverb} for base, adverb in pairs]

    columns = ("query", "adjective", "adverb")
    _write_each(words, encoding, rows, columns, format_name, output)


def _write_each(
    arguments: Sequence[str],
    encoding: str,
    rows_of: Callable[[str], Rows],
    columns: Sequence[str],
    format_name: str | None,
    output: str | None,
) -> None:
    """Write the rows of each word. One that has none is reported, and the exit status is 1."""
    words = list(_words(arguments, encoding))
    refused = []

    def rows() -> Iterator[dict[str, Any]]:
        for place, word in words:
            try:
                yield from rows_of(word)
            except InputError as error:
                refused.append(f"{place}{error}")

    write_rows(rows(), format_name, output, columns)
    if refused:
        raise NotFoundError("\n".join(refused))


def _words(arguments: Sequence[str], encoding: str) -> Iterator[tuple[str, str]]:
    """Each word, after the place that a message about it should name."""
    for argument in arguments:
        if argument != STANDARD_STREAM:
            yield "", argument
            continue
        with open_text(argument, encoding) as stream:
            for number, line in enumerate(stream, start=1):
                yield from ((f"standard input, line {number}: ", word) for word in line.split())


def _note_guess(lemma: str) -> None:
    others = [one for one in morphology.listed_lemmas(lemma) if one.lemma != lemma]
    offer = f"; did you mean {names_of(others)}?" if others else "."
    click.echo(f"{lemma} is not in our lists, so its forms are guessed{offer}", err=True)
