"""Score the shallow pipeline on a treebank."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.words import Sentence, Word, parse_feats, tokens_of
from lexmente.formats import conllu
from lexmente.formats.files import StrPath, open_text
from lexmente.learning.metrics import Score
from lexmente.portuguese.pipeline import Pipeline
from lexmente.portuguese.sentences import split_sentences
from lexmente.portuguese.tokens import Tokenizer

_ENDS_IN_STOP = re.compile(r"""[.!?…][»”"')]*$""")
_INFLECTION = ("Mood", "Tense", "Person", "Number", "VerbForm")


def read_treebank(path: StrPath) -> list[Sentence]:
    with open_text(path) as lines:
        sentences: list[Sentence] = list(conllu.read_sentences(lines, str(path)))
    if not sentences:
        raise InputError(f"{path}: holds no sentence; give a treebank in CoNLL-U")
    return sentences


def score_treebank(pipeline: Pipeline, treebank: Sequence[Sentence]) -> dict[str, Score]:
    """Each measure's score. Tags, features and lemmas are of the treebank's own words."""
    from_text = pipeline.analyse([sentence.text for sentence in treebank])
    retagged = pipeline.retag([(sentence.text, sentence.words) for sentence in treebank])
    gold = [sentence.words for sentence in treebank]
    pairs = [
        pair for words in zip(gold, retagged, strict=True) for pair in zip(*words, strict=True)
    ]
    nominals = [pair for pair in pairs if pair[0].upos in ("NOUN", "ADJ")]
    verbs = [pair for pair in pairs if pair[0].upos in ("VERB", "AUX")]
    return {
        "sentences": _sentence_score([sentence.text for sentence in treebank]),
        "words": Score.between(_placed(gold, "form"), _placed(from_text, "form")),
        "ambiguous": Score.of(_ambiguous_outcomes(treebank, from_text)),
        "tags": Score.of(wanted.upos == got.upos for wanted, got in pairs),
        "tags_from_text": Score.between(_placed(gold, "upos"), _placed(from_text, "upos")),
        "nominal_features": Score.of(_agree(*pair, ("Gender", "Number")) for pair in nominals),
        "nominal_lemmas": Score.of(wanted.lemma == got.lemma for wanted, got in nominals),
        "verbal_features": Score.of(_agree(*pair, _INFLECTION) for pair in verbs),
        "verbal_lemmas": Score.of(wanted.lemma == got.lemma for wanted, got in verbs),
        "lemmas": Score.of(wanted.lemma == got.lemma for wanted, got in pairs),
    }


def _sentence_score(texts: Sequence[str]) -> Score:
    """Split again the sentences that end in a stop, joined by single spaces."""
    stopped = [text for text in texts if _ENDS_IN_STOP.search(text)]
    ends = {end - 1 for end in accumulate(len(text) + 1 for text in stopped)}
    return Score.between(ends, {end for _, end in split_sentences(" ".join(stopped))})


def _placed(sentences: Sequence[Sequence[Word]], field: str) -> set[Any]:
    return {
        (number, word.start, word.end, place, getattr(word, field).lower())
        for number, words in enumerate(sentences)
        for token in tokens_of(words)
        for place, word in enumerate(token)
    }


def _ambiguous_outcomes(
    treebank: Sequence[Sentence], predicted: Sequence[Sequence[Word]]
) -> Iterator[bool]:
    """For each string that may or may not be a contraction, whether we split it as they do."""
    ambiguous = Tokenizer().ambiguous
    for sentence, words in zip(treebank, predicted, strict=True):
        ours = Counter(word.start for word in words)
        for token in tokens_of(sentence.words):
            if sentence.text[token[0].start : token[0].end].lower() in ambiguous:
                yield ours[token[0].start] == len(token)


def _agree(wanted: Word, got: Word, names: Sequence[str]) -> bool:
    """Whether we give every one of these features that the treebank gives."""
    theirs, ours = parse_feats(wanted.feats), parse_feats(got.feats)
    return all(ours.get(name) == theirs[name] for name in names if name in theirs)
