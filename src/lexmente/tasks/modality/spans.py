"""Turn the words of a component into stretches of the text."""

from itertools import pairwise

from lexmente.domain.analysed import AnalysedSentence
from lexmente.tasks.modality.phrases import Words
from lexmente.tasks.modality.words import word_set


def with_marks(sentence: AnalysedSentence, places: Words) -> Words:
    """Words, with the punctuation between two of them, and the other half of a pair of marks."""
    tokens, enclosing, marked = sentence.tokens, word_set("enclosing"), set(places)
    for last, following in pairwise(sorted(places)):
        if following > last + 1 and all(one.tag == "PUNCT" for one in tokens[last + 1 : following]):
            marked.update(range(last + 1, following))
    for first, last in _runs(sorted(marked)):
        if sum(one.form in enclosing for one in tokens[first:last]) % 2:
            marked.update(
                [one for one in (last + 1, first - 1) if tokens[one].form in enclosing][:1]
            )
    return sorted(marked)


def apart(sentence: AnalysedSentence, places: Words, others: Words) -> Words:
    """Words without `others`, nor those that are written as one with them, as in pode-se."""
    taken = {sentence.starts[place] for place in others}
    return [place for place in places if sentence.starts[place] not in taken]


def stretches(sentence: AnalysedSentence, places: Words) -> list[tuple[int, int]]:
    return [(sentence.starts[first], sentence.ends[last]) for first, last in _runs(places)]


def _runs(places: Words) -> list[tuple[int, int]]:
    """The first and the last of each row of words that has no gap."""
    gaps = [place for pair in pairwise(places) if pair[1] > pair[0] + 1 for place in pair]
    edges = [*places[:1], *gaps, *places[-1:]]
    return list(zip(edges[::2], edges[1::2], strict=True))
