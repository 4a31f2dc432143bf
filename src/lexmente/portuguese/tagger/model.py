"""The trained tagger, as it is stored: integer and float arrays beside a JSON file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexmente.formats.arrays import read_arrays
from lexmente.portuguese.tagger.features import occurrence_features, profile_row, spelling_features
from lexmente.portuguese.tagger.network import Floats, Ints, read
from lexmente.portuguese.tokens import Piece

ARRAYS, DESCRIPTION = "weights.npz", "model.json"


@dataclass(frozen=True)
class TaggerModel:
    """`features` indexes the array `table`, and `vocabulary` indexes `profiles` and `spellings`."""

    features: Mapping[str, int]
    vocabulary: Mapping[str, int]
    unaccented: Mapping[str, int]  # the row of the word that each of these misspells
    upos: Sequence[str]
    feats: Sequence[str]
    distances: Sequence[int]
    lemmas: Mapping[str, str]  # the treebank's exceptions to the lemmatizer's rules
    provenance: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]]

    def vectors(self, pieces: Sequence[Piece]) -> tuple[Floats, list[int]]:
        """The network's input, which is a vector for each piece, and each one's profile row."""
        arrays = self.arrays
        words = [self.vocabulary.get(piece.key, 0) for piece in pieces]
        spellings = arrays["spellings"][words]
        if unknown := [place for place, word in enumerate(words) if not word]:
            keys = [pieces[place].key for place in unknown]
            spellings[unknown] = feature_rows(list(map(spelling_features, keys)), self.features)
            for place, key in zip(unknown, keys, strict=True):
                words[place] = profile_row(key, self.vocabulary, self.unaccented)
        occurrences = feature_rows(list(map(occurrence_features, pieces)), self.features)
        rows = arrays["table"].take(np.hstack([spellings, occurrences]).T, axis=0)
        vectors: Floats = arrays["profiles"][words].astype(np.float32) @ arrays["profile_out"]
        vectors += rows.sum(axis=0, dtype=np.int16) * arrays["scale"]
        return vectors, words

    def states(self, vectors: Floats, lengths: Sequence[int] | Ints) -> Floats:
        """What the network makes of each word, in sentences that are laid end to end."""
        return read(self.arrays, self.distances, vectors, lengths)

    def predict(self, states: Floats) -> tuple[Ints, Ints]:
        """The number of each word's tag, and of its likeliest feature bundle for that tag."""
        scores = states @ self.arrays["output"]
        upos = scores[:, : len(self.upos)].argmax(axis=1)
        bundles = self.arrays["feats_penalty"].take(upos, axis=0)
        bundles += scores[:, len(self.upos) :]
        return upos, bundles.argmax(axis=1)

    def save(self, arrays: Path, description: Path) -> None:
        with arrays.open("wb") as file:
            np.savez(file, **self.arrays)  # type: ignore[arg-type]
        fields = {name: value for name, value in vars(self).items() if name != "arrays"}
        fields |= {"features": list(self.features), "vocabulary": list(self.vocabulary)}
        text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
        description.write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "TaggerModel":
        fields = json.loads((folder / DESCRIPTION).read_bytes())
        for name in ("features", "vocabulary"):
            fields[name] = numbered(fields[name])
        return cls(**fields, arrays=read_arrays(folder / ARRAYS))


def feature_rows(names: Sequence[Sequence[str]], features: Mapping[str, int]) -> Ints:
    """The number of each named feature, or 0."""
    numbers = map(features.get, chain.from_iterable(names), repeat(0))
    return np.fromiter(numbers, np.intp).reshape(len(names), -1)


def numbered(names: Sequence[str]) -> dict[str, int]:
    return dict(zip(names, count()))
