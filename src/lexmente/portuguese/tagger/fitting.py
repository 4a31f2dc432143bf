"""Train the network of `network.score` by gradient descent."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from scipy import sparse

from lexmente.portuguese.tagger.network import Floats, Ints, Weights, score, windows

FORBIDDEN = -1e4
"""Added to the score of a label that is ruled out."""

_SIDE_WEIGHT = 0.7  # of the other outputs' losses, against that of our tags
_DECAY = 0.05


@dataclass(frozen=True)
class NetworkSettings:
    width: int
    distances: tuple[int, ...]
    profile_width: int
    dropout: float
    rate: float = 0.003
    batch: int = 32  # sentences


@dataclass(frozen=True)
class Inputs:
    """What is known of each distinct piece, and of the labels."""

    features: Ints  # each piece's feature numbers; 0 is no feature
    hiding: Floats  # how often to hide the piece's identity, so that rare words teach unknown ones
    profile_rows: Ints
    profiles: Floats
    feats_penalty: Floats  # for each UD tag, the feature bundles that it may take


@dataclass(frozen=True)
class Examples:
    """Sentences end to end. A word that is not labelled has a row of zeros, or -1.

    `other` holds the tags of a treebank with other conventions: they get outputs of their own.
    """

    pieces: Ints
    lengths: Ints
    upos: Floats  # each word's probability of each tag
    feats: Ints
    other: Ints

    @cached_property
    def _starts(self) -> Ints:
        starts: Ints = self.lengths.cumsum() - self.lengths
        return starts

    def select(self, sentences: Ints) -> "Examples":
        lengths = self.lengths[sentences]
        words = (self._starts[sentences] - lengths.cumsum() + lengths).repeat(lengths)
        words += np.arange(len(words))
        labels = self.upos[words], self.feats[words], self.other[words]
        return Examples(self.pieces[words], lengths, *labels)

    def __add__(self, more: "Examples") -> "Examples":
        names = [field.name for field in fields(self)]
        return Examples(*(np.concatenate([getattr(self, n), getattr(more, n)]) for n in names))


class Trainer:
    """A network's weights and their optimiser (Adam, and RMSprop for the feature table)."""

    def __init__(self, settings: NetworkSettings, inputs: Inputs, seed: int) -> None:
        self.settings, self.inputs = settings, inputs
        self._random = np.random.default_rng(seed)
        tags, bundles = inputs.feats_penalty.shape
        width = settings.width
        self.weights = {
            "profile_in": self._normal(inputs.profiles.shape[1], settings.profile_width, 1),
            "profile_out": self._normal(settings.profile_width, width, 0.5),
            "output": self._normal(width, 2 * tags + bundles, 0.5),
        }
        for layer in range(len(settings.distances)):
            self.weights[f"layer{layer}"] = self._normal(3 * width, width, 0.5)
            self.weights[f"bias{layer}"] = np.zeros(width, np.float32)
        self.table = np.zeros((inputs.features.max() + 1, width), np.float32)
        self._table_squares = np.zeros(len(self.table), np.float32)
        self._moments = {
            name: (np.zeros_like(value), np.zeros_like(value))
            for name, value in self.weights.items()
        }
        kept = self._random.random(1 << 21) >= settings.dropout
        self._noise = (kept / (1 - settings.dropout)).astype(np.float32)
        self._steps = 0

    def _normal(self, rows: int, columns: int, gain: float) -> Floats:
        return self._random.normal(0, gain / rows**0.5, (rows, columns)).astype(np.float32)

    def fit(self, examples: Examples, passes: Sequence[Ints]) -> None:
        """Learn from the numbered sentences of each pass, at a rate that falls to zero."""
        order = np.concatenate([self._random.permutation(numbers) for numbers in passes])
        for first in range(0, len(order), self.settings.batch):
            self._steps += 1
            rate = self.settings.rate * min(self._steps / 200, 1 - first / len(order))
            self._step(examples.select(order[first : first + self.settings.batch]), rate)

    def scores(self, pieces: Ints, lengths: Ints) -> Iterator[Floats]:
        """The scores of sentences laid end to end, a batch at a time."""
        profiles = self.inputs.profiles @ self.weights["profile_in"]
        start = 0
        for first in range(0, len(lengths), 64):
            batch = lengths[first : first + 64]
            ids = pieces[start : start + batch.sum()]
            start += len(ids)
            vectors = self.table[self.inputs.features[ids]].sum(axis=1)
            vectors += profiles[self.inputs.profile_rows[ids]] @ self.weights["profile_out"]
            yield score(self.weights, self.settings.distances, vectors, batch)

    def _dropout(self, like: Floats) -> Floats:
        if like.size > len(self._noise) // 2:
            return np.resize(self._noise, like.shape)
        start = self._random.integers(len(self._noise) - like.size)
        return self._noise[start : start + like.size].reshape(like.shape)

    def _sample_inputs(self, pieces: Ints) -> tuple[Ints, Floats]:
        """Features and profiles, some hidden at random."""
        features = self.inputs.features[pieces]
        rows = self.inputs.profile_rows[pieces]
        draw, hiding = self._random.random(len(pieces)), self.inputs.hiding[pieces]
        features[draw < hiding, :2] = 0
        rows[draw < hiding / 4] = 0
        features[:, 4:8] *= self._random.random((len(pieces), 4)) > hiding[:, None] / 2
        return features, self.inputs.profiles[rows]

    def _step(self, batch: Examples, rate: float) -> None:
        features, profiles = self._sample_inputs(batch.pieces)
        used, columns = np.unique(features.ravel(), return_inverse=True)
        present = (features.ravel() > 0).astype(np.float32)
        row_starts = np.arange(0, features.size + 1, features.shape[1])
        bag = sparse.csr_array((present, columns, row_starts), shape=(len(features), len(used)))
        narrow = profiles @ self.weights["profile_in"]
        vectors = bag @ self.table[used] + narrow @ self.weights["profile_out"]
        gradients, back = self._backpropagate(batch, vectors)
        gradients["profile_out"] = narrow.T @ back
        gradients["profile_in"] = profiles.T @ (back @ self.weights["profile_out"].T)
        self._update(gradients, rate)
        rows = bag.T @ back
        squares = 0.99 * self._table_squares[used] + np.einsum("ij,ij->i", rows, rows) / 100
        self._table_squares[used] = squares
        rows *= (rate / np.sqrt(squares / self.settings.width + 1e-4))[:, None]
        self.table[used] -= rows

    def _backpropagate(self, batch: Examples, vectors: Floats) -> tuple[dict[str, Floats], Floats]:
        """The loss's gradient for the layers' weights, and for the words' vectors."""
        weights, distances = self.weights, self.settings.distances
        count, width = vectors.shape
        rows = windows(batch.lengths, distances)
        states = np.zeros((count + 1, width), np.float32)
        input_noise = self._dropout(vectors)
        states[:count] = vectors * input_noise
        tape = []
        for layer, distance in enumerate(distances):
            seen = states.take(rows[distance], axis=0).reshape(count, 3 * width)
            change = seen @ weights[f"layer{layer}"] + weights[f"bias{layer}"]
            gate = (change > 0) * self._dropout(change)
            states[:count] += change * gate
            tape.append((seen, gate))
        errors = self._errors(states[:count] @ weights["output"], batch)
        gradients = {"output": states[:count].T @ errors}
        back = errors @ weights["output"].T
        spread = np.zeros((count + 1, 3 * width), np.float32)
        for layer, (seen, gate) in reversed(list(enumerate(tape))):
            gate *= back
            gradients[f"layer{layer}"] = seen.T @ gate
            gradients[f"bias{layer}"] = gate.sum(axis=0)
            np.matmul(gate, weights[f"layer{layer}"].T, out=spread[:count])
            left, _, right = rows[distances[layer]].T
            back += spread[right, :width]  # a word is the left neighbour of its right neighbour
            back += spread[:count, width : 2 * width]
            back += spread[left, 2 * width :]
        return gradients, back * input_noise

    def _errors(self, scores: Floats, batch: Examples) -> Floats:
        """Predicted minus wanted probabilities: the gradient of each output's cross-entropy."""
        tags = len(self.inputs.feats_penalty)
        wanted = batch.upos
        errors = np.zeros_like(scores)
        errors[:, :tags] = softmax(scores[:, :tags]) * wanted.sum(axis=1, keepdims=True) - wanted
        scores[:, tags:-tags] += self.inputs.feats_penalty[wanted.argmax(axis=1)]
        for part, labels in ((slice(tags, -tags), batch.feats), (slice(-tags, None), batch.other)):
            labelled = np.flatnonzero(labels >= 0)
            error = softmax(scores[labelled, part])
            error[np.arange(len(labelled)), labels[labelled]] -= 1
            errors[labelled, part] = _SIDE_WEIGHT * error
        return errors

    def _update(self, gradients: Weights, rate: float) -> None:
        unbiased = rate * (1 - 0.99**self._steps) ** 0.5
        for name, gradient in gradients.items():
            mean, square = self._moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            self.weights[name] *= 1 - _DECAY * rate
            self.weights[name] -= unbiased * mean / (np.sqrt(square) + 1e-6)


def softmax(scores: Floats) -> Floats:
    # The floor avoids subnormal numbers, which are many times slower to multiply.
    powers = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -20))
    shares: Floats = powers / powers.sum(axis=1, keepdims=True)
    return shares
