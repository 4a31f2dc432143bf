"""From sentences to words with lemmas, tags and features, and to their trees."""

import os
import threading
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, pairwise, repeat, starmap
from operator import add
from pathlib import Path

import numpy as np

from lexmente.domain.errors import InputError
from lexmente.domain.grouping import batches
from lexmente.domain.trees import Tree
from lexmente.domain.words import Reading, Word, WordColumns, WordFields, tokens_of
from lexmente.formats.shipped import data_path
from lexmente.portuguese.cleaning import Cleaned, clean
from lexmente.portuguese.parser.graphs import Encoded
from lexmente.portuguese.parser.model import Parser
from lexmente.portuguese.tagger.model import TaggerModel
from lexmente.portuguese.tokens import Tokenizer
from lexmente.portuguese.word_types import WordTypes

CACHE_LIMIT = 150_000
"""How many distinct words, or readings of words, are remembered before all are forgotten."""

_GROUP_SIZE = 8000  # characters at a time: the network's arrays then stay in the processor's cache
_BATCH_SIZE = 250_000  # characters: the parser is quickest on many sentences of each length


class Pipeline:
    """Tokenizer, tagger, lemmatizers and parser. Safe to share between threads.

    The weights are in `tagger/` and `parser/` under `folder`. The parser loads on first use.
    """

    def __init__(self, folder: Path, cache_limit: int = CACHE_LIMIT) -> None:
        self._folder = folder
        self._tokenizer = Tokenizer()
        self._cache_limit = cache_limit
        self._lock = threading.Lock()
        self._types = WordTypes(TaggerModel.load(folder / "tagger"), self._tokenizer)

    def analyse(self, sentences: Sequence[str]) -> list[list[Word]]:
        """The words of each sentence. Many sentences a call are much faster than one."""
        return [_words(*columns) for columns in self.columns(sentences)]

    def stream(
        self, sentences: Sequence[str], *, is_clean: bool = False
    ) -> Iterator[list[WordFields]]:
        """What `analyse` gives, as plain tuples and a sentence at a time."""
        return starmap(fields_of, self.columns(sentences, is_clean=is_clean))

    def columns(self, sentences: Sequence[str], *, is_clean: bool = False) -> Iterator[WordColumns]:
        """What `analyse` gives, as parallel lists. `is_clean` saves cleaning text twice."""
        for columns, _ in self._groups(sentences, is_clean):
            yield from columns

    def parsed_columns(
        self, sentences: Sequence[str], *, is_clean: bool = False
    ) -> Iterator[tuple[WordColumns, Tree]]:
        """What `columns` gives, with each sentence's tree."""
        _check_several(sentences)
        for batch in batches(sentences, _length, _BATCH_SIZE):
            groups, parts = zip(*self._groups(batch, is_clean), strict=True)
            columns, encoded = [*chain(*groups)], Encoded.joined(parts)
            trees = self._parser.trees(encoded, [len(readings) for readings, _, _ in columns])
            yield from zip(columns, trees, strict=True)

    def parse(self, sentences: Sequence[str]) -> list[tuple[list[Word], Tree]]:
        """What `analyse` gives, with each sentence's tree."""
        return [(_words(*columns), tree) for columns, tree in self.parsed_columns(sentences)]

    def token_at(self, sentence: str, position: int) -> tuple[int, int]:
        """The span of the token that holds a character of a clean sentence, or else follows it."""
        start = sentence.rfind(" ", 0, position) + 1
        run = sentence[start:].partition(" ")[0]
        if run.isalpha():
            return start, start + len(run)
        edges = [*accumulate(map(len, self._tokenizer.cut(run)), initial=start)]
        spans = zip(edges[1::2], edges[2::2], strict=False)
        return next((span for span in spans if span[1] > position), (position, position))

    def lemma(self, token: str, upos: str, feats: str) -> str:
        """The lemma of a token whose tag is known: of its verb, or of a contraction's pronoun."""
        pieces = self._tokenizer.pieces(token)
        if (whole := self._tokenizer.ambiguous.get(pieces[0].doubt)) and whole["upos"] == upos:
            return whole["lemma"]  # consigo, as a verb
        if pieces[0].role == "preposition":
            return self._types.read(pieces[-1]._replace(doubt=""), "PRON", "_")[1]
        return self._types.read(pieces[0], upos, feats)[1]

    def retag(self, sentences: Sequence[tuple[str, Sequence[Word]]]) -> list[list[Word]]:
        """New lemmas, tags and features for each (text, words), keeping its words and spans."""
        return [words for group, _ in self._given_groups(sentences) for words in group]

    def reparse(
        self, sentences: Sequence[tuple[str, Sequence[Word]]]
    ) -> list[tuple[list[Word], Tree]]:
        """What `retag` gives, with a new tree for each sentence."""
        parsed: list[tuple[list[Word], Tree]] = []
        for batch in batches(sentences, lambda sentence: _length(sentence[0]), _BATCH_SIZE):
            groups, parts = zip(*self._given_groups(batch), strict=True)
            retagged, encoded = [*chain(*groups)], Encoded.joined(parts)
            parsed += zip(retagged, self._parser.trees(encoded, [*map(len, retagged)]), strict=True)
        return parsed

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self._folder / "parser")

    def _cache(self) -> WordTypes:
        if self._types.size > self._cache_limit:
            self._types.clear()
        return self._types

    def _groups(
        self, sentences: Sequence[str], is_clean: bool
    ) -> Iterator[tuple[list[WordColumns], Encoded]]:
        _check_several(sentences)
        for group in batches(sentences, _length, _GROUP_SIZE):
            cleaned = list(map(Cleaned if is_clean else clean, group))
            with self._lock:
                columns, encoded = self._analyse_group([one.text for one in cleaned], self._cache())
            pairs = zip(cleaned, columns, strict=True)
            yield [(readings, *one.spans(*spans)) for one, (readings, *spans) in pairs], encoded

    def _given_groups(
        self, sentences: Sequence[tuple[str, Sequence[Word]]]
    ) -> Iterator[tuple[list[list[Word]], Encoded]]:
        for group in batches(sentences, lambda sentence: _length(sentence[0]), _GROUP_SIZE):
            with self._lock:
                retagged = self._retag_group(group, self._cache())
            yield retagged

    def _analyse_group(
        self, sentences: Sequence[str], types: WordTypes
    ) -> tuple[list[WordColumns], Encoded]:
        tokens: list[str] = []
        edges: list[int] = []  # each token's start and end in turn
        token_ends = [0]
        for sentence in sentences:
            parts = self._tokenizer.cut(sentence)
            parts.pop()
            tokens += parts[1::2]
            edges += accumulate(map(len, parts))
            token_ends.append(len(tokens))
        numbers = list(map(types.tokens.__getitem__, tokens))
        pieces = np.fromiter(chain.from_iterable(numbers), np.intp)
        counts = np.fromiter(map(len, numbers), np.intp, len(tokens))
        spans = np.fromiter(edges, np.intp).reshape(-1, 2).repeat(counts, axis=0)
        ends = np.concatenate(([0], counts.cumsum()))[token_ends]
        encoded = types.encode(pieces, ends)
        (readings, starts, stops), whole = types.tag(pieces, encoded.states, spans, ends)
        analysed = [(readings[a:b], starts[a:b], stops[a:b]) for a, b in pairwise(ends.tolist())]
        for place in reversed(whole):
            number = int(ends.searchsorted(place, side="right")) - 1
            form = sentences[number][starts[place] : stops[place]]
            analysed[number][0][place - ends[number]] = (form, *readings[place][1:])
            for column in analysed[number]:
                del column[place - ends[number] + 1]
        if whole:
            encoded = encoded.at(np.delete(np.arange(len(pieces)), np.add(whole, 1)))
        return analysed, encoded

    def _retag_group(
        self, sentences: Sequence[tuple[str, Sequence[Word]]], types: WordTypes
    ) -> tuple[list[list[Word]], Encoded]:
        numbers: list[int] = []
        places: list[int] = []  # each word's piece: the first, for a contraction left unsplit
        spans: list[tuple[int, int]] = []
        counts = [0]
        for text, words in sentences:
            for token in tokens_of(words):
                start, end = token[0].start, token[0].end
                own = types.given(text[start:end], token)
                places += range(len(numbers), len(numbers) + len(token))
                numbers += own
                spans += [(start, end)] * len(own)
            counts.append(len(numbers))
        pieces, ends = np.array(numbers, np.intp), np.array(counts)
        encoded = types.encode(pieces, ends)
        (readings, _, _), _ = types.tag(pieces, encoded.states, np.reshape(spans, (-1, 2)), ends)
        ours = (readings[place][1:] + spans[place] for place in places)
        retagged = [[Word(word.form, *next(ours)) for word in words] for _, words in sentences]
        return retagged, encoded.at(np.array(places, np.intp))


def fields_of(readings: list[Reading], starts: list[int], ends: list[int]) -> list[WordFields]:
    """A sentence's columns as a plain tuple for each word."""
    return list(map(add, readings, zip(starts, ends, strict=True)))


def _words(readings: list[Reading], starts: list[int], ends: list[int]) -> list[Word]:
    make = tuple.__new__  # twice as fast as Word(...)
    return list(map(make, repeat(Word), fields_of(readings, starts, ends)))


def _length(sentence: str) -> int:
    return len(sentence) + 1


def _check_several(sentences: Sequence[str]) -> None:
    if isinstance(sentences, str):
        raise InputError("the pipeline takes a list of sentences; put one string in a list")


@cache
def load_pipeline() -> Pipeline:
    """The pipeline with the shipped weights, loaded once."""
    pipeline = Pipeline(data_path("lexicon", "portuguese"))
    if hasattr(os, "register_at_fork"):  # a child would wait for ever on another thread's lock
        lock = pipeline._lock
        os.register_at_fork(
            before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
        )
    return pipeline
