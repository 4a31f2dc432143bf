"""What an annotation holds beside its label: attributes, and spans that may have gaps."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

Span = tuple[tuple[int, int], ...]  # the start and end of each stretch, in order
GAP = " … "
POLARITY, POSITIVE, NEGATIVE = "polarity", "pos", "neg"
SENSE = "sense"  # the attribute that tells apart a word's senses of one class
ORIGINAL = "original"  # scheme:label:polarity, for a label that came in another scheme
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Components:
    """`spans` are by role, and count characters within the sentence."""

    attributes: Mapping[str, str] = field(default_factory=dict, hash=False)
    spans: Mapping[str, Span] = field(default_factory=dict, hash=False)

    def __bool__(self) -> bool:
        return bool(self.attributes or self.spans)

    def with_sense(self, sense: str | None) -> "Components":
        return Components({**self.attributes, SENSE: sense}, self.spans) if sense else self

    def words(self, role: str, sentence: str) -> str | None:
        """The text of a role's span, with each gap shown."""
        return span_text(self.spans.get(role, ()), sentence) or None


NO_COMPONENTS = Components()


def span_of(stretches: Iterable[tuple[int, int]], text: str) -> Span:
    """Stretches in order, trimmed, and joined where they overlap or only white space parts them."""
    joined: list[tuple[int, int]] = []
    for start, end in sorted(stretches):
        words = text[start:end]
        start, end = end - len(words.lstrip()), start + len(words.rstrip())
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)


def span_text(span: Span, text: str) -> str:
    return GAP.join([text[start:end] for start, end in span])


def word_starts(span: Span, text: str) -> set[int]:
    """Where each word of the span starts, for counting the words that two spans share."""
    return {word.start() for start, end in span for word in _WORD.finditer(text, start, end)}
