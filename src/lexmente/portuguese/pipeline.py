"""From sentences to words with lemmas, tags and features."""

import os
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise, repeat
from operator import add

import numpy as np

from lexmente.domain.errors import InputError
from lexmente.domain.grouping import batches
from lexmente.domain.words import Word, WordColumns, WordFields, tokens_of
from lexmente.formats.shipped import data_path
from lexmente.portuguese.cleaning import Cleaned, clean
from lexmente.portuguese.tagger.model import TaggerModel
from lexmente.portuguese.tokens import Tokenizer
from lexmente.portuguese.word_types import WordTypes

CACHE_LIMIT = 150_000
"""How many distinct words, or readings of words, are remembered before all are forgotten."""

_GROUP_SIZE = 8000  # characters at a time: the network's arrays then stay in the processor's cache


class Pipeline:
    """Tokenizer, tagger, featurizers and lemmatizers. Safe to share between threads."""

    def __init__(self, model: TaggerModel, cache_limit: int = CACHE_LIMIT) -> None:
        self.model = model
        self._tokenizer = Tokenizer()
        self._cache_limit = cache_limit
        self._lock = threading.Lock()
        self._types = WordTypes(model, self._tokenizer)

    def analyse(self, sentences: Sequence[str]) -> list[list[Word]]:
        """The words of each sentence. Many sentences a call are much faster than one."""
        make = tuple.__new__  # twice as fast as Word(...)
        return [list(map(make, repeat(Word), words)) for words in self.stream(sentences)]

    def stream(
        self, sentences: Sequence[str], *, is_clean: bool = False
    ) -> Iterator[list[WordFields]]:
        """What `analyse` gives, as plain tuples and a sentence at a time."""
        for readings, starts, ends in self.columns(sentences, is_clean=is_clean):
            yield list(map(add, readings, zip(starts, ends, strict=True)))

    def columns(self, sentences: Sequence[str], *, is_clean: bool = False) -> Iterator[WordColumns]:
        """What `analyse` gives, as parallel lists. `is_clean` saves cleaning text twice."""
        if isinstance(sentences, str):
            raise InputError("the pipeline takes a list of sentences; put one string in a list")
        for group in batches(sentences, lambda sentence: len(sentence) + 1, _GROUP_SIZE):
            cleaned = list(map(Cleaned if is_clean else clean, group))
            with self._lock:
                analysed = self._analyse_group([one.text for one in cleaned], self._cache())
            for one, (readings, starts, ends) in zip(cleaned, analysed, strict=True):
                yield readings, *one.spans(starts, ends)

    def retag(self, sentences: Sequence[tuple[str, Sequence[Word]]]) -> list[list[Word]]:
        """New lemmas, tags and features for each (text, words), keeping its words and spans."""
        retagged: list[list[Word]] = []
        for start in range(0, len(sentences), 50):
            with self._lock:
                retagged += self._retag_group(sentences[start : start + 50], self._cache())
        return retagged

    def _cache(self) -> WordTypes:
        if self._types.size > self._cache_limit:
            self._types.clear()
        return self._types

    def _analyse_group(self, sentences: Sequence[str], types: WordTypes) -> list[WordColumns]:
        tokens: list[str] = []
        edges: list[int] = []  # each token's start and end in turn
        token_ends = [0]
        for sentence in sentences:
            parts = self._tokenizer.cut(sentence)
            parts.pop()
            tokens += parts[1::2]
            edges += accumulate(map(len, parts))
            token_ends.append(len(tokens))
        if not tokens:
            return [([], [], []) for _ in sentences]
        numbers = list(map(types.tokens.__getitem__, tokens))
        pieces = np.fromiter(chain.from_iterable(numbers), np.intp)
        counts = np.fromiter(map(len, numbers), np.intp, len(tokens))
        spans = np.fromiter(edges, np.intp).reshape(-1, 2).repeat(counts, axis=0)
        ends = np.concatenate(([0], counts.cumsum()))[token_ends]
        (readings, starts, stops), whole = types.tag(pieces, spans, ends)
        analysed = [(readings[a:b], starts[a:b], stops[a:b]) for a, b in pairwise(ends.tolist())]
        for place in reversed(whole):
            number = int(ends.searchsorted(place, side="right")) - 1
            form = sentences[number][starts[place] : stops[place]]
            analysed[number][0][place - ends[number]] = (form, *readings[place][1:])
            for column in analysed[number]:
                del column[place - ends[number] + 1]
        return analysed

    def _retag_group(
        self, sentences: Sequence[tuple[str, Sequence[Word]]], types: WordTypes
    ) -> list[list[Word]]:
        pieces: list[int] = []
        places: list[int] = []  # each word's piece: the first, for a contraction left unsplit
        spans: list[tuple[int, int]] = []
        ends = [0]
        for text, words in sentences:
            for token in tokens_of(words):
                start, end = token[0].start, token[0].end
                numbers = types.given(text[start:end], token)
                places += range(len(pieces), len(pieces) + len(token))
                pieces += numbers
                spans += [(start, end)] * len(numbers)
            ends.append(len(pieces))
        if not pieces:
            return [[] for _ in sentences]
        (readings, _, _), _ = types.tag(np.array(pieces), np.array(spans), np.array(ends))
        ours = (readings[place][1:] + spans[place] for place in places)
        return [[Word(word.form, *next(ours)) for word in words] for _, words in sentences]


@cache
def load_pipeline() -> Pipeline:
    """The pipeline with the shipped weights, loaded once."""
    pipeline = Pipeline(TaggerModel.load(data_path("lexicon", "portuguese", "tagger")))
    if hasattr(os, "register_at_fork"):  # a child would wait for ever on another thread's lock
        lock = pipeline._lock
        os.register_at_fork(
            before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
        )
    return pipeline
