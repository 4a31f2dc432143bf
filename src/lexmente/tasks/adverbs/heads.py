"""Name the word that each adverb modifies: by a treebank's tree, or else as the reader points."""

import re
from collections.abc import Sequence

from lexmente.domain.memo import Memo
from lexmente.domain.trees import ROOT
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.portuguese.reader import Impression, load_reader
from lexmente.portuguese.respelling import respell
from lexmente.tasks.adverbs.surroundings import Surroundings, parsed_surroundings
from lexmente.tasks.finder import InSentence
from lexmente.tasks.impressions import as_read

# The reader cuts words at these marks: porta-voz, d'água, 1.500,00 and R$.
_JOINED = re.compile(r"(?:[-'’]\w+|(?<=\d)[.,]\d+|\$)*")
_JOINED_BACKWARDS = re.compile(r"(?:(?<=-)\w+|(?<=\w)-\w+|(?<=\d)[.,]\d+|(?<=\$)[A-Z]{1,3})*")
_MARKS = frozenset("-'’.,$")
_LONGEST_WORD = 60


def head_lemmas(candidates: Sequence[InSentence], read: Sequence[Impression]) -> list[str | None]:
    """None for an adverb that stands alone. A name or a number is given as it is written."""
    given = iter(parsed_surroundings([one for one in candidates if one[1].given]))
    return [
        _by_tree(text, next(given)) if found.given else _pointed(as_read(text, found)[0], one)
        for (text, found), one in zip(candidates, read, strict=True)
    ]


def _by_tree(text: str, around: Surroundings) -> str | None:
    sentence, head = around.sentence, around.modifier.head
    if head == ROOT:
        return None
    token, written = sentence.tokens[head], text[sentence.starts[head] : sentence.ends[head]]
    is_first = sentence.tokens[head - 1].role == "edge"
    is_kept = token.form == "0" or _is_name(written, token.tag, is_first)
    return clean(written).text if is_kept else token.lemma


def _pointed(text: str, impression: Impression) -> str | None:
    _, start, end, tag = impression
    if start == end:
        return None
    if text[end : end + 1] in _MARKS:
        end = _JOINED.match(text, end).end()  # type: ignore[union-attr]
    if text[start] in _MARKS or text[start - 1 : start] in _MARKS:
        backwards = text[max(start - _LONGEST_WORD, 0) : start + 1][::-1]
        start -= _JOINED_BACKWARDS.match(backwards, 1).end() - 1  # type: ignore[union-attr]
    return _lemmas[text[start:end], tag, start < 2]


def _lemma(key: tuple[str, int, bool]) -> str | None:
    written, tag, is_first = key
    upos, feats, lemma = load_reader().tags[tag]
    if not any(map(str.isalnum, written)) and written not in ("%", "$"):
        return None
    if written[0].isdigit() or _is_name(written, upos, is_first):
        return written
    return lemma or load_pipeline().lemma(respell(written.lower()).text, upos, feats)


def _is_name(written: str, upos: str, is_first: bool) -> bool:
    return upos == "PROPN" or (upos == "NOUN" and written.istitle() and not is_first)


_lemmas = Memo(_lemma, limit=50_000)
