"""`conjugate`, `inflect`, `analyse` and `derive`: one word at a time, without context."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from typing import Any

import click

from lexmente.cli.options import Output, encoding_option, row_options
from lexmente.domain.errors import InputError, NotFoundError
from lexmente.formats.files import STANDARD_STREAM, open_text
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


def _for_each_word(
    metavar: str, columns: Sequence[str]
) -> Callable[[Callable[..., Rows]], click.Command]:
    """Make a command of a function that gives one word's rows, or raises `InputError`."""

    def command_of(rows_of: Callable[..., Rows]) -> click.Command:
        @click.command(epilog=_EPILOG)
        @click.argument("words", nargs=-1, required=True, metavar=f"{metavar}...")
        @encoding_option
        @row_options
        @wraps(rows_of)  # for its name, its help and its own options
        def command(words: Sequence[str], encoding: str, output: Output, **options: Any) -> None:
            placed = list(_words(words, encoding))
            refused = []

            def rows() -> Iterator[dict[str, Any]]:
                for place, word in placed:
                    try:
                        yield from rows_of(word, **options)
                    except InputError as error:
                        refused.append(f"{place}{error}")

            output.write(rows(), columns)
            if refused:
                raise NotFoundError("\n".join(refused))

        return command

    return command_of


@_for_each_word("VERBS", morphology.VerbForm._fields)
@click.option(
    "--variety",
    type=click.Choice(VARIETIES, case_sensitive=False),
    help="Only the current forms of Portugal or of Brazil.",
)
@click.option("--simple", is_flag=True, help="No compound tenses or negative imperative.")
@click.option("--courtesy", is_flag=True, help="Você and vocês in place of tu and vós.")
def conjugate(verb: str, variety: str | None, simple: bool, courtesy: bool) -> Rows:
    """Print every form of each verb: falar, or with a pronoun, lavar-se or fazê-lo."""
    forms = morphology.conjugate(verb, variety=variety, compound=not simple, courtesy=courtesy)
    if not forms[0].known:
        _note_guess(forms[0].lemma)
    if forms[0].defective:
        note = "is defective: the forms that it lacks are not in standard use."
        click.echo(f"{forms[0].lemma} {note}", err=True)
    return [form._asdict() for form in forms]


@_for_each_word("LEMMAS", morphology.Inflection._fields)
@click.option(
    "--upos",
    type=click.Choice(WORD_CLASSES, case_sensitive=False),
    help="The word class.  [default: those that our lists give the lemma]",
)
def inflect(lemma: str, upos: str | None) -> Rows:
    """Print the plural, feminine, diminutive and superlative of each noun or adjective."""
    forms = morphology.inflect(lemma, upos)
    if not any(form.known for form in forms):
        _note_guess(forms[0].lemma)
    return [form._asdict() for form in forms]


@_for_each_word("WORDS", ("form", *morphology.Analysis._fields))
@click.option("--all", "guesses", is_flag=True, help="Add guessed lemmas beside the listed ones.")
def analyse(word: str, guesses: bool) -> Rows:
    """Print every reading of each word as a noun, an adjective or a verb."""
    checked_word(word)
    readings = morphology.analyse_nominal(word) + morphology.analyse_verb(word)
    listed = [reading for reading in readings if reading.known]
    guessed = [reading for reading in readings if not reading.known]
    shown = listed + guessed if guesses or not listed else listed
    return [{"form": word, **reading._asdict()} for reading in shown]


@_for_each_word("WORDS", ("query", "adjective", "adverb"))
def derive(word: str) -> Rows:
    """Print the -mente adverb of each adjective, and the adjective of each adverb."""
    normal = checked_singular(word)
    if normal.endswith("mente") and not is_listed(normal, "ADJ"):
        pairs = [(adjective, normal) for adjective in morphology.adjectives_from(normal)]
    else:
        pairs = [(normal, morphology.adverb_from(normal))]
    if not pairs:
        raise InputError(f"no adjective gives {word}")
    return [{"query": word, "adjective": base, "adverb": adverb} for base, adverb in pairs]


def _words(arguments: Sequence[str], encoding: str) -> Iterator[tuple[str, str]]:
    """Yield each word with its place, for error messages."""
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
