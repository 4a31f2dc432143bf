"""Find the entities of a text: at each token, the longest match of any rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexmente.domain.words import Word
from lexmente.portuguese.entities import dates, times
from lexmente.portuguese.entities.addresses import address
from lexmente.portuguese.entities.measures import amount_range, joined_number, measure
from lexmente.portuguese.entities.name_classes import NAME_LABELS
from lexmente.portuguese.entities.names import name
from lexmente.portuguese.entities.numbers import HALF, number
from lexmente.portuguese.entities.tables import CARDINALS, CURRENCY_SIGNS, MONTHS, ORDINALS, STREETS
from lexmente.portuguese.entities.tokens import Mention, Tokens
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.portuguese.sentences import split_sentences

LABELS = (*NAME_LABELS, "NUMBER", "DATE", "TIME", "ADDRESS", "MEASURE")
# Of two matches of one length the earlier rule wins: 1994 is a year, and 14h a time.
_VALUE_RULES = (address, dates.date, times.time, measure, number, joined_number, amount_range)
# The tokens, other than digits, that can start a number, date, time, address or measure.
_VALUE_OPENERS = {
    *(*CARDINALS, *ORDINALS, *MONTHS, *CURRENCY_SIGNS, *STREETS),
    *(*HALF, *times.NAMED_TIMES, *dates.SPANS, "mil", "cep", "-", "−"),
    *(month + "." for month in MONTHS),
    *(sign[:-1] for sign in CURRENCY_SIGNS if sign[1:].endswith("$")),  # R, of R $
}


class Entity(NamedTuple):
    """`text[start:end] == form`. `value` is canonical; for a name, it is the name on one line."""

    start: int
    end: int
    form: str
    label: str
    value: str


def find_entities(text: str) -> list[Entity]:
    """The entities of a text, in order. They never overlap, nest or cross a sentence's end."""
    spans = split_sentences(text)
    sentences = [text[start:end] for start, end in spans]
    analysed = zip(spans, sentences, load_pipeline().stream(sentences), strict=True)
    return [
        entity
        for (start, _), sentence, words in analysed
        for entity in entities_in(sentence, list(map(Word._make, words)), start)
    ]


def entities_in(sentence: str, words: Sequence[Word], offset: int = 0) -> list[Entity]:
    """The entities of a sentence that the pipeline has analysed; `offset` is where it starts."""
    tokens = Tokens(sentence, words)
    found = []
    for at, (after, label, value) in _matches(tokens):
        start, end = tokens.words[at].start, tokens.words[after - 1].end
        found.append(Entity(offset + start, offset + end, sentence[start:end], label, value))
    return found


def _matches(tokens: Tokens) -> Iterator[tuple[int, Mention]]:
    previous = Mention(0, "", "")
    for at, (form, key) in enumerate(zip(tokens.forms, tokens.keys, strict=True)):
        may_be_value = key in _VALUE_OPENERS or key[:1].isdigit() or key[-1:].isdigit()
        if at < previous.end or (form == key and not may_be_value):
            continue
        matches = [rule(tokens, at) for rule in _VALUE_RULES] if may_be_value else []
        if form != key or key in STREETS:
            matches.append(name(tokens, at, previous))
        if best := max(filter(None, matches), key=lambda match: match.end, default=None):
            previous = best
            yield at, best


def iob_tags(sentence: str, words: Sequence[Word]) -> list[tuple[str, str]]:
    """Each written token of an analysed sentence, with B-label, I-label or O."""
    tokens = Tokens(sentence, words)
    tags = ["O"] * tokens.count
    for at, (end, label, _) in _matches(tokens):
        tags[at:end] = [f"B-{label}"] + [f"I-{label}"] * (end - at - 1)
    return list(zip(tokens.forms, tags, strict=False))
