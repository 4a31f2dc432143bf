"""The pipeline's cache: the work that is done once for each distinct token or reading."""

from collections.abc import Sequence

import numpy as np

from lexmente.domain.memo import Memo
from lexmente.domain.words import Reading, Word, WordColumns
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.closed_words import allowed_tags, closed_words
from lexmente.portuguese.lemmas import Lemmatizer, be_or_go, is_be_or_go
from lexmente.portuguese.parser.graphs import Encoded
from lexmente.portuguese.tagger.model import TaggerModel
from lexmente.portuguese.tagger.network import Floats, Ints
from lexmente.portuguese.tokens import Piece, Tokenizer

_LONG_TOKEN = 32  # a longer token counts as several towards the cache's size
_PLAIN, _BE_OR_GO = -1, -2  # a piece's mark, unless it is the tag that makes its token one word


class WordTypes:
    """Numbers the pieces of each token, and keeps their vectors and readings. Not thread-safe."""

    def __init__(self, model: TaggerModel, tokenizer: Tokenizer) -> None:
        self._model, self._tokenizer = model, tokenizer
        self._lemmatizer = Lemmatizer(model.lemmas, model.vocabulary)
        self._labels = len(model.upos) * len(model.feats)
        self.tokens = Memo(self._number_token)
        self.readings = Memo(self._read)
        self._given = Memo(self._number_given)
        self.clear()

    def clear(self) -> None:
        self.tokens.clear()
        self.readings.clear()
        self._given.clear()
        self.pieces: list[Piece] = []
        self._vectors = np.empty((0, len(self._model.arrays["output"])), np.float32)
        self._marks, self._rows = np.empty((2, 0), np.intp)
        self._ready = self._excess = 0

    @property
    def size(self) -> int:
        return max(len(self.pieces), len(self.readings)) + self._excess

    def given(self, token: str, words: Sequence[Word]) -> Sequence[int]:
        return self._given[token, *(word.form for word in words)]

    def encode(self, pieces: Ints, ends: Ints) -> Encoded:
        """What the network makes of each piece of the sentences between `ends`."""
        if self._ready < len(self.pieces):
            self._prepare()
        states = self._model.states(self._vectors.take(pieces, axis=0), ends[1:] - ends[:-1])
        return Encoded(states, self._rows.take(pieces))

    def tag(
        self, pieces: Ints, states: Floats, spans: Ints, ends: Ints
    ) -> tuple[WordColumns, list[int]]:
        """A word for each piece of the sentences between `ends`, and the places of some of them.

        At those places an ambiguous string is no contraction: its first piece has the whole
        string's reading, and its second is to be dropped.
        """
        upos, feats = self._model.predict(states)
        codes = pieces * self._labels + upos * len(self._model.feats) + feats
        readings = list(map(self.readings.__getitem__, codes.tolist()))
        word_starts, word_ends = spans.T.tolist()
        marks = self._marks[pieces]
        verbs = (marks == _BE_OR_GO).nonzero()[0]
        stops = np.minimum(ends[ends.searchsorted(verbs, side="right")], verbs + 4)
        for place, stop in zip(verbs.tolist(), stops.tolist(), strict=True):
            verb, *following = (
                Word(*readings[at], word_starts[at], word_ends[at]) for at in range(place, stop)
            )
            readings[place] = be_or_go(verb, following)[:4]
        return (readings, word_starts, word_ends), (marks == upos).nonzero()[0].tolist()

    def _prepare(self) -> None:
        start, end = self._ready, len(self.pieces)
        if end > len(self._vectors):
            vectors = np.empty((2 * end + 4096, self._vectors.shape[1]), np.float32)
            marks = np.full(len(vectors), _PLAIN)
            vectors[:start], marks[:start] = self._vectors[:start], self._marks[:start]
            self._vectors, self._marks = vectors, marks
            self._rows = np.resize(self._rows, len(vectors))
        new = self.pieces[start:]
        self._vectors[start:end], self._rows[start:end] = self._model.vectors(new)
        for number, piece in enumerate(new, start):
            if piece.doubt and piece.role == "preposition":
                upos = self._tokenizer.ambiguous[piece.doubt]["upos"]
                self._marks[number] = self._model.upos.index(upos)
            elif is_be_or_go(piece.key):
                self._marks[number] = _BE_OR_GO
        self._ready = end

    def _number(self, pieces: list[Piece]) -> tuple[int, ...]:
        start = len(self.pieces)
        self.pieces += pieces
        return tuple(range(start, len(self.pieces)))

    def _number_token(self, token: str) -> tuple[int, ...]:
        self._excess += len(token) // _LONG_TOKEN
        return self._number(self._tokenizer.pieces(token))

    def _number_given(self, key: tuple[str, ...]) -> tuple[int, ...]:
        self._excess += sum(map(len, key)) // _LONG_TOKEN
        token, *words = (clean(form).text or form for form in key)
        if len(words) == 1:
            return self.tokens[token]
        pieces = self._tokenizer.given_pieces(token, words)
        return self._number([piece._replace(doubt="") for piece in pieces])

    def _read(self, code: int) -> Reading:
        number, label = divmod(code, self._labels)
        tag, bundle = divmod(label, len(self._model.feats))
        piece, upos = self.pieces[number], self._model.upos[tag]
        feats = self._model.feats[bundle]
        return self.read(piece, upos, feats, is_whole=self._marks[number] == tag)

    def read(self, piece: Piece, upos: str, feats: str, *, is_whole: bool = False) -> Reading:
        """A piece's reading, given its tag. `is_whole` says that its token is no contraction."""
        fixed = closed_words().get(piece.key)
        allowed = allowed_tags(piece)
        if piece.doubt and is_whole:
            fixed = self._tokenizer.ambiguous[piece.doubt]
        elif allowed and upos not in allowed:
            upos, feats = allowed[0], "_"
        elif upos == "PUNCT" and piece.form.isalnum():
            upos = "X"
        if fixed and upos in fixed["upos"].split():
            return piece.form, fixed["lemma"], upos, fixed["feats"]
        lemma, feats = self._lemmatizer.read(piece, upos, feats)
        return piece.form, lemma, upos, feats
