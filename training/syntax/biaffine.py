"""Score heads and relations from words' vectors, after Dozat and Manning (2017)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding, relu

from lexmente.domain.trees import ROOT, Tree

IMPOSSIBLE = -1e4
"""Added to the score of what is ruled out."""

REACH = 12
"""Heads further away than this many words are all equally far."""


class TreeScorer(nn.Module):
    """A root is scored as its own head. Each word also says how far away it expects its head."""

    def __init__(self, width: int, arc_width: int, label_width: int, relations: int) -> None:
        super().__init__()
        self.as_dependent = nn.Linear(width, arc_width)
        self.as_head = nn.Linear(width, arc_width)
        self.wanted = nn.Linear(arc_width, arc_width + 2 * REACH + 1)
        self.label_dependent = nn.Linear(width, label_width)
        self.label_head = nn.Linear(width, label_width)
        self.label = nn.Linear(label_width, relations)
        nn.init.zeros_(self.wanted.weight)

    def arcs(self, states: Tensor, present: Tensor | None = None) -> Tensor:
        """The scores `[sentence, word, head]`. `present` tells words from any padding."""
        offered = relu(self.as_head(states))
        wanted, distances = self.wanted(relu(self.as_dependent(states))).split(
            [self.as_head.out_features, 2 * REACH + 1], dim=2
        )
        places = torch.arange(states.shape[1])
        steps = (places - places[:, None]).clamp(-REACH, REACH) + REACH
        scores = (wanted @ offered.transpose(1, 2)).float() * self.as_head.out_features**-0.5
        scores = scores + distances.float().gather(2, steps.expand(states.shape[0], -1, -1))
        if present is None:
            return scores
        allowed = torch.where(present[..., None], present[:, None], places == 0)
        return scores.masked_fill(~allowed, IMPOSSIBLE)  # padding hangs from the first word

    def relations(self, states: Tensor, heads: Tensor) -> Tensor:
        count, length = states.shape[:2]
        places = heads + length * torch.arange(count)[:, None]
        of_heads = embedding(places, self.label_head(states).flatten(0, 1))
        return self.label(relu(self.label_dependent(states) + of_heads)).float()

    def best_relations(self, states: Tensor, heads: Tensor, root: int) -> Tensor:
        """The likeliest relations, given that the one numbered `root` is the root's alone."""
        ruled_out = IMPOSSIBLE * (torch.arange(self.label.out_features) == root)
        best = (self.relations(states, heads) + ruled_out).argmax(dim=2)
        return torch.where(heads == torch.arange(heads.shape[1]), root, best)

    def loss(
        self, states: Tensor, heads: Tensor, relations: Tensor, present: Tensor | None = None
    ) -> Tensor:
        """The loss of the heads and of the relations, both given as `[sentence, word]`."""
        scored = (self.arcs(states, present), heads), (self.relations(states, heads), relations)
        words = ... if present is None else present
        return sum(
            cross_entropy(scores[words].flatten(0, -2), wanted[words].flatten())
            for scores, wanted in scored
        )


def own_heads(tree: Tree) -> list[int]:
    """A tree's heads as they are scored, with the root as its own."""
    return [place if head == ROOT else head for place, head in enumerate(tree.heads)]


def padded(rows: Sequence[Sequence[int]]) -> Tensor:
    return nn.utils.rnn.pad_sequence([*map(torch.tensor, rows)], batch_first=True)
