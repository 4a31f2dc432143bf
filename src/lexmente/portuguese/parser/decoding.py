"""Choose a tree from the scores of every word as the head of every other."""

import numpy as np

from lexmente.portuguese.tagger.network import Floats, Ints


def best_heads(scores: Floats) -> Ints:
    """The heads of a batch of sentences, given the scores `[sentence, word, head]`.

    A root is its own head, here and in the result. Most sentences get a tree when each word
    takes its best head. The others are mended, at the least loss for each step.
    """
    heads: Ints = scores.argmax(axis=2)
    tops = _tops(heads)
    sentences = np.arange(len(heads))
    whole = (tops == tops[:, :1]).all(axis=1) & (heads[sentences, tops[:, 0]] == tops[:, 0])
    for number in np.flatnonzero(~whole):
        _mend(heads[number], scores[number])
    return heads


def _tops(heads: Ints) -> Ints:
    """Where each word's chain of heads ends: at a root, or somewhere on a circle."""
    length = heads.shape[-1]
    firsts = np.arange(0, heads.size, length).reshape(*heads.shape[:-1], 1)
    tops: Ints = heads + firsts  # places among the words of all the sentences
    for _ in range(length.bit_length()):
        tops = tops.take(tops)
    return tops - firsts


def _mend(heads: Ints, scores: Floats) -> None:
    words = np.arange(len(heads))
    losses = scores.max(axis=1, keepdims=True) - scores
    tops = _tops(heads)
    as_root = losses[words, words]
    np.fill_diagonal(losses, np.inf)
    root = tops[(as_root - losses.min(axis=1))[tops].argmin()]
    heads[root] = root
    while not (rooted := (tops := _tops(heads)) == root).all():
        loose, held = np.unique(tops[~rooted]), words[rooted]
        word, head = divmod(int(losses[loose][:, held].argmin()), len(held))
        heads[loose[word]] = held[head]
