"""`conjugate`, `inflect`, `analyse` and `derive`: one word at a time, without context."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import click

from lexmente.cli.options import encoding_option, row_options
from lexmente.domain.errors import InputError, NotFoundError
from lexmente.formats.files import STANDARD_STREAM, open_text
from lexmente.formats.rows import write_rows
from lexmente.portuguese import morphology
from lexmente.portuguese.morphology.conjugator import VARIETIES, split_infinitive
from lexmente.portuguese.morphology.inflector import WORD_CLASSES
from lexmente.portuguese.morphology.letters import checked_word
from lexmente.portuguese.morphology.nominal_analyser import checked_singular
from lexmente.portuguese.morphology.nominals import is_listed

Rows = list[dict[str, Any]]
_EPILOG = "In place of a word, - reads words from standard input."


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
        return [form._asdict() for form in forms]

    words = _checked(verbs, encoding, split_infinitive)
    write_rows(_each(words, rows), format_name, output, morphology.VerbForm._fields)


@click.command(epilog=_EPILOG)
@click.argument("lemmas", nargs=-1, required=True)
@click.option(
    "--upos",
    type=click.Choice(WORD_CLASSES, case_sensitive=False),
    help="The word class.  [default: each that the lemma may have]",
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
        return [form._asdict() for form in morphology.inflect(lemma, upos)]

    words = _checked(lemmas, encoding, checked_singular)
    write_rows(_each(words, rows), format_name, output, morphology.Inflection._fields)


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
        readings = morphology.analyse_nominal(word) + morphology.analyse_verb(word)
        listed = [reading for reading in readings if reading.known]
        guessed = [reading for reading in readings if not reading.known]
        shown = listed + guessed if guesses or not listed else listed
        return [{"form": word, **reading._asdict()} for reading in shown]

    columns = ("form", *morphology.Analysis._fields)
    write_rows(_each(_checked(words, encoding, checked_word), rows), format_name, output, columns)


@click.command(epilog=_EPILOG)
@click.argument("words", nargs=-1, required=True)
@encoding_option
@row_options
def derive(
    words: tuple[str, ...], encoding: str, format_name: str | None, output: str | None
) -> None:
    """Print the -mente adverb of each adjective, and the adjective of each adverb."""
    underived = []

    def rows(word: str) -> Rows:
        normal = checked_word(word)
        if normal.endswith("mente") and not is_listed(normal, "ADJ"):
            pairs = [(adjective, normal) for adjective in morphology.adjectives_from(normal)]
        else:
            pairs = [(normal, morphology.adverb_from(normal))]
        if not pairs:
            underived.append(word)
        return [{"query": word, "adjective": base, "adverb": adverb} for base, adverb in pairs]

    columns = ("query", "adjective", "adverb")
    write_rows(
        _each(_checked(words, encoding, checked_singular), rows), format_name, output, columns
    )
    if underived:
        raise NotFoundError(f"no adjective gives {', '.join(underived[:10])}")


def _checked(arguments: Sequence[str], encoding: str, check: Callable[[str], object]) -> list[str]:
    """The words given, all checked before any row is written."""
    words = []
    for argument in arguments:
        if argument != STANDARD_STREAM:
            check(argument)
            words.append(argument)
            continue
        with open_text(argument, encoding) as stream:
            for number, line in enumerate(stream, start=1):
                try:
                    for word in line.split():
                        check(word)
                        words.append(word)
                except InputError as error:
                    raise InputError(f"standard input, line {number}: {error}") from None
    return words


def _each(words: list[str], rows: Callable[[str], Rows]) -> Iterator[dict[str, Any]]:
    return (row for word in words for row in rows(word))
