"""Ask the reader about candidates, once for each."""

from collections.abc import Callable, Sequence

from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.reader import Impression, Traits, load_reader
from lexmente.portuguese.windows import Span
from lexmente.tasks.finder import Candidate, InSentence


def impressions(
    candidates: Sequence[InSentence], traits: Callable[[Candidate], Traits], *, for_heads: bool
) -> list[Impression]:
    """Each candidate keeps its own. Its offsets count in the text of `as_read`."""
    if new := [(text, found) for text, found in candidates if found.impression is None]:
        spans = [as_read(text, found) for text, found in new]
        read = load_reader().read(spans, [traits(one) for _, one in new], for_heads=for_heads)
        for (_, found), impression in zip(new, read, strict=True):
            found.impression = impression
    return [found.impression for _, found in candidates]


def as_read(sentence: str, candidate: Candidate) -> Span:
    """The sentence without stray characters, and the candidate's span in it."""
    if candidate.in_clean_text or not (cleaned := clean(sentence)).steps:
        return sentence, candidate.start, candidate.end
    return cleaned.text, *cleaned.new_span(candidate.start, candidate.end)
