"""Name the word that each adverb modifies: as the reader points, or else by the sentence's tree."""

import re
from collections.abc import Sequence

from lexmente.domain.memo import Memo
from lexmente.domain.trees import ROOT
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.portuguese.reader import Impression, load_reader
from lexmente.portuguese.respelling import standard_word
from lexmente.tasks.adverbs.surroundings import Surroundings, parsed_surroundings
from lexmente.tasks.finder import InSentence
from lexmente.tasks.impressions import as_read

_WORD_CHARACTER = re.compile(r"[^\W_]")
_SURELY_READ = 10  # words; a sentence of so few fits in the reader's window, with its marks
_SIGNS = ("%", "$", "€", "£")  # these stand for nouns


def head_lemmas(candidates: Sequence[InSentence], read: Sequence[Impression]) -> list[str | None]:
    """None for an adverb that stands alone. A name or a number is given as it is written."""
    pairs = list(zip(candidates, read, strict=True))
    places = [
        at for at, ((text, found), one) in enumerate(pairs) if found.given or _is_far(text, one)
    ]
    parsed = dict(zip(places, parsed_surroundings([candidates[at] for at in places]), strict=True))
    return [
        _by_tree(text, parsed[at]) if at in parsed else _pointed(as_read(text, found)[0], one)
        for at, ((text, found), one) in enumerate(pairs)
    ]


def _is_far(sentence: str, impression: Impression) -> bool:
    """Whether the reader found no head in a sentence that may go on beyond what it read."""
    return impression.head_start == impression.head_end and sentence.count(" ") > _SURELY_READ


def _by_tree(text: str, around: Surroundings) -> str | None:
    sentence, head = around.sentence, around.modifier.head
    if head == ROOT:
        return None
    token, written = sentence.tokens[head], text[sentence.starts[head] : sentence.ends[head]]
    is_first = sentence.tokens[head - 1].role == "edge"
    is_kept = token.form == "0" or _is_name(written, token.tag, is_first)
    return clean(written).text if is_kept else token.lemma


def _pointed(text: str, impression: Impression) -> str | None:
    """The reader cuts porta-voz, 1.500 and R$ in parts, and may point at any of them."""
    if impression.head_start == impression.head_end:
        return None
    start, end = load_pipeline().token_at(text, impression.head_end - 1)
    upos, feats, lemma = load_reader().tags[impression.head_tag]
    written = text[start:end]
    if written.endswith(_SIGNS):
        return written
    if not _WORD_CHARACTER.search(written):
        return None
    is_first = not _WORD_CHARACTER.search(text, 0, start)
    if written[0].isdigit() or _is_name(written, upos, is_first):
        return written
    return lemma or _lemmas[standard_word(text, start, end), upos, feats]


def _is_name(written: str, upos: str, is_first: bool) -> bool:
    return upos == "PROPN" or (upos == "NOUN" and written.istitle() and not is_first)


_lemmas: Memo[tuple[str, str, str], str] = Memo(
    lambda key: load_pipeline().lemma(*key), limit=50_000
)
