"""Score the shallow pipeline and the parser on a treebank."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.trees import ROOT, Tree
from lexmente.domain.words import Sentence, Word, parse_feats, tokens_of
from lexmente.formats import conllu
from lexmente.formats.files import StrPath, open_text
from lexmente.learning.metrics import Score
from lexmente.portuguese.pipeline import Pipeline
from lexmente.portuguese.sentences import split_sentences
from lexmente.portuguese.spelling import fold
from lexmente.portuguese.tokens import Tokenizer

_ENDS_IN_STOP = re.compile(r"""[.!?…][»”"')]*$""")
_INFLECTION = ("Mood", "Tense", "Person", "Number", "VerbForm")

_Parsed = Sequence[tuple[Sequence[Word], Tree]]


def read_treebank(path: StrPath) -> Iterator[Sentence]:
    with open_text(path) as lines:
        sentences = conllu.read_sentences(lines, str(path), check_trees=True)
        if (first := next(sentences, None)) is None:
            raise InputError(f"{path}: holds no sentence; give a treebank in CoNLL-U")
        yield first
        yield from sentences


def score_treebank(pipeline: Pipeline, treebank: Sequence[Sentence]) -> dict[str, Score]:
    """Each measure's score, on the treebank's own words unless it is from text."""
    parsed = pipeline.parse([sentence.text for sentence in treebank])
    reparsed = pipeline.reparse([(sentence.text, sentence.words) for sentence in treebank])
    gold, from_text = [sentence.words for sentence in treebank], [words for words, _ in parsed]
    pairs = _word_pairs(treebank, reparsed)
    nominals = [pair for pair in pairs if pair[0].upos in ("NOUN", "ADJ")]
    verbs = [pair for pair in pairs if pair[0].upos in ("VERB", "AUX")]
    scores = {
        "sentences": _sentence_score([sentence.text for sentence in treebank]),
        "words": Score.between(_placed(gold, "form"), _placed(from_text, "form")),
        "ambiguous": Score.of(_ambiguous_outcomes(treebank, from_text)),
        "tags": _tag_score(pairs),
        "tags_from_text": Score.between(_placed(gold, "upos"), _placed(from_text, "upos")),
        "nominal_features": Score.of(_agree(*pair, ("Gender", "Number")) for pair in nominals),
        "nominal_lemmas": Score.of(wanted.lemma == got.lemma for wanted, got in nominals),
        "verbal_features": Score.of(_agree(*pair, _INFLECTION) for pair in verbs),
        "verbal_lemmas": Score.of(wanted.lemma == got.lemma for wanted, got in verbs),
        "lemmas": Score.of(wanted.lemma == got.lemma for wanted, got in pairs),
        "uas": _attachment_score(treebank, reparsed, labelled=False),
        "las": _attachment_score(treebank, reparsed),
        "las_from_text": _attachment_score(treebank, parsed),
    }
    for name, change in (("small", str.lower), ("unaccented", fold)):
        changed = [_rewritten(sentence, change) for sentence in treebank]
        reparsed = pipeline.reparse([(sentence.text, sentence.words) for sentence in changed])
        scores[f"tags_{name}"] = _tag_score(_word_pairs(changed, reparsed))
        scores[f"las_{name}"] = _attachment_score(changed, reparsed)
    return scores


def _word_pairs(treebank: Sequence[Sentence], parsed: _Parsed) -> list[tuple[Word, Word]]:
    """Each of the treebank's words with our reading of it."""
    return [
        pair
        for sentence, (words, _) in zip(treebank, parsed, strict=True)
        for pair in zip(sentence.words, words, strict=True)
    ]


def _tag_score(pairs: Sequence[tuple[Word, Word]]) -> Score:
    return Score.of(wanted.upos == got.upos for wanted, got in pairs)


def _attachment_score(
    treebank: Sequence[Sentence], parsed: _Parsed, *, labelled: bool = True
) -> Score:
    """LAS or UAS over the sentences that have a tree, with punctuation and without subtypes.

    A word is known by its place in the text, so one that we split otherwise is an error.
    """
    theirs: set[Any] = set()
    ours: set[Any] = set()
    for number, (sentence, (words, tree)) in enumerate(zip(treebank, parsed, strict=True)):
        if sentence.tree:
            theirs.update((number, *arc) for arc in _arcs(sentence.words, sentence.tree, labelled))
            ours.update((number, *arc) for arc in _arcs(words, tree, labelled))
    return Score.between(theirs, ours)


def _arcs(words: Sequence[Word], tree: Tree, labelled: bool) -> Iterator[tuple[Any, ...]]:
    """Each word's place in the text with its head's and, if `labelled`, with its relation."""
    places = _text_places(words)
    for word, head in enumerate(tree.heads):
        yield places[word], None if head == ROOT else places[head], labelled and tree.relation(word)


def _text_places(words: Sequence[Word]) -> list[tuple[int, int, int]]:
    """Each word's span, and its number among the words that share that span."""
    return [
        (w.start, w.end, number) for token in tokens_of(words) for number, w in enumerate(token)
    ]


def _rewritten(sentence: Sentence, change: Callable[[str], str]) -> Sentence:
    """The sentence with the same words, tags and tree, in another spelling."""
    text, words = "", list[Word]()
    for token in tokens_of(sentence.words):
        start, written = len(text), sentence.text[token[0].start : token[0].end]
        text += change(written) or written
        words += (
            word._replace(form=change(word.form) or word.form, start=start, end=len(text))
            for word in token
        )
        text += " "
    return Sentence(text, words, sentence.tags, tree=sentence.tree)


def _sentence_score(texts: Sequence[str]) -> Score:
    """Split again the sentences that end in a stop, joined by single spaces."""
    stopped = [text for text in texts if _ENDS_IN_STOP.search(text)]
    ends = {end - 1 for end in accumulate(len(text) + 1 for text in stopped)}
    return Score.between(ends, {end for _, end in split_sentences(" ".join(stopped))})


def _placed(sentences: Sequence[Sequence[Word]], field: str) -> set[Any]:
    return {
        (number, place, getattr(word, field).lower())
        for number, words in enumerate(sentences)
        for place, word in zip(_text_places(words), words, strict=True)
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
