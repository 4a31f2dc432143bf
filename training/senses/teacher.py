"""Tune a public encoder to a task. It teaches the small networks, and is the accurate model.

The lower layers stay as they are, so their output is computed once. The upper ones each learn a
low-rank change, which is all that we ship.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, linear, scaled_dot_product_attention
from tqdm import tqdm

from lexmente.domain.grouping import grouped
from lexmente.learning.encoder import Encoder, pooled
from lexmente.learning.model import Model
from lexmente.learning.tuning import DOWN, UP, Tuning
from lexmente.workflows.asking import TRAITS
from training.senses.lessons import Leanings, Names, Use
from training.syntax.optimising import Optimiser, adam, rate_share

_SHARPNESS = 2.0  # multiplies the scores, as a pooled vector is short
_CHANGED = (
    *("attention.self.query", "attention.self.key", "attention.self.value"),
    *("attention.output.dense", "intermediate.dense", "output.dense"),
)


@dataclass(frozen=True)
class TeacherPlan:
    frozen: int = 6  # layers
    tuned: int = 4
    rank: int = 16
    passes: int = 2
    batch: int = 32
    rate: float = 1.2e-3
    rough_share: float = 0.08


class Changed(nn.Module):
    """A linear layer, and the product of two thin matrices that is added to its weight."""

    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.layer = layer
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        flat = states.flatten(0, -2)
        found = self.layer(flat).addmm_(linear(flat, self.down), self.up.T)
        return found.unflatten(0, states.shape[:-1])


@dataclass(frozen=True)
class Read:
    """Uses with as many pieces each, as the frozen layers leave them."""

    places: Tensor  # of the uses
    states: Tensor
    own: Tensor

    def __getitem__(self, lines: Tensor) -> "Read":
        return Read(self.places[lines], self.states[lines], self.own[lines])


class Teacher(nn.Module):
    def __init__(self, name: str, names: Names, plan: TeacherPlan) -> None:
        super().__init__()
        self._name, self.names, self.plan = name, names, plan
        self._encoder = Encoder(name, depth=plan.frozen + plan.tuned)
        self._fingerprint = self._encoder.fingerprint()  # before its weights are rounded
        network = self._encoder.network.to(torch.bfloat16)
        self._heads, self._lower = network.config.num_attention_heads, [network]
        self.upper = network.encoder.layer[plan.frozen :]
        for layer in self.upper:
            for path in _CHANGED:
                layer.set_submodule(path, Changed(layer.get_submodule(path), plan.rank))
        self.upper.to(torch.bfloat16)
        self.output = nn.Parameter(torch.zeros(network.config.hidden_size, len(names.columns)))
        self.leanings = Leanings(names)

    def learned(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def learn(self, uses: Sequence[Use]) -> None:
        chance, plan = random.Random(0), self.plan
        torch.manual_seed(0)
        lessons = self.names.lessons(uses)
        read = list(self._read([use.roughened(chance, plan.rough_share) for use in uses], 2048))
        steps = []
        for _ in range(plan.passes):
            batches = [
                (group, lines)
                for group in read
                for lines in torch.randperm(len(group.places)).split(plan.batch)
            ]
            steps += chance.sample(batches, len(batches))
        changes = [weight for weight in self.upper.parameters() if weight.requires_grad]
        optimiser = Optimiser(
            [(changes, partial(adam, lr=plan.rate))],
            [
                ([self.output], partial(adam, lr=2 * plan.rate)),
                (self.leanings.parameters(), partial(torch.optim.SparseAdam, lr=0.015)),
            ],
        )
        self.train()
        for step, (group, lines) in enumerate(tqdm(steps, "Tuning", mininterval=60)):
            batch = group[lines]
            asked = lessons[batch.places]
            scores = self._context_scores(batch) + self.leanings(asked.traits, asked.written)
            (asked.loss(scores) / plan.batch).backward()
            nn.utils.clip_grad_norm_(changes, 1.0)
            optimiser.step(rate_share(step, len(steps)))

    @torch.no_grad()
    def scores(self, uses: Sequence[Use]) -> Tensor:
        self.eval()
        found = self.leanings(self.names.lessons(uses).traits)
        for batch in self._read(uses, self.plan.batch):
            found[batch.places] += self._context_scores(batch)
        return found

    def in_place_of(self, model: Model) -> Model:
        """A model like the one given, which reads the tuned encoder's vector and no cues."""
        whole = Model(
            tuple(self.names.columns),
            [f"{TRAITS}: {trait}" for trait in self.names.traits],
            self.leanings.real.weight.detach().numpy(),
            _SHARPNESS * self.output.detach().numpy(),
        )
        return replace(
            whole.with_labels(model.labels),
            encoder=self._name,
            tuning=self._tuning(),
            about={"recipe": "encoder"},
            senses=model.senses and self.in_place_of(model.senses),
        )

    def _tuning(self) -> Tuning:
        arrays = {}
        for number, layer in enumerate(self.upper, self.plan.frozen):
            for path in _CHANGED:
                changed, name = layer.get_submodule(path), f"encoder.layer.{number}.{path}.weight"
                for end, matrix in ((DOWN, changed.down), (UP, changed.up)):
                    arrays[name + end] = matrix.detach().to(torch.float16).numpy()
        return Tuning.of(arrays, self._fingerprint)

    @torch.no_grad()
    def _read(self, uses: Sequence[Use], most: int) -> Iterator[Read]:
        """Groups of at most so many uses. Those of a group are as long, and need no padding."""
        network, cut = self._lower[0], []
        for first in range(0, len(uses), 1000):
            pieces, own = self._encoder.pieces([use.span for use in uses[first : first + 1000]])
            sizes = pieces["attention_mask"].sum(dim=1).tolist()
            cut += [(a[:n], b[:n]) for a, b, n in zip(pieces["input_ids"], own, sizes, strict=True)]
        by_length = grouped((len(ids), place) for place, (ids, _) in enumerate(cut))
        for places in (
            part for one in by_length.values() for part in torch.tensor(one).split(most)
        ):
            ids, own = map(torch.stack, zip(*(cut[place] for place in places), strict=True))
            parts = []
            for part in ids.split(self.plan.batch):
                states = network.embeddings(part)
                for layer in network.encoder.layer[: self.plan.frozen]:
                    states = self._through(layer, states, states)
                parts.append(states)
            yield Read(places, torch.cat(parts), own)

    def _context_scores(self, batch: Read) -> Tensor:
        states = batch.states
        for layer in self.upper[:-1]:
            states = self._through(layer, states, states)
        # Only the word's own pieces go through the last layer.
        own, places = batch.own.float().topk(max(int(batch.own.sum(dim=1).max()), 1), dim=1)
        asking = states.take_along_dim(places[:, :, None], dim=1)
        vectors = pooled(self._through(self.upper[-1], asking, states), own)
        return _SHARPNESS * dropout(vectors, 0.1, self.training) @ self.output

    def _through(self, layer: nn.Module, asking: Tensor, states: Tensor) -> Tensor:
        """What a layer of BERT's kind makes of the pieces in `asking`, which are among `states`."""
        attention, mixing = layer.attention.self, layer.attention.output
        parts = attention.query(asking), attention.key(states), attention.value(states)
        seen = scaled_dot_product_attention(
            *(part.unflatten(2, (self._heads, -1)).transpose(1, 2) for part in parts)
        )
        asking = mixing.LayerNorm(asking + mixing.dense(seen.transpose(1, 2).flatten(2)))
        change = layer.output.dense(gelu(layer.intermediate.dense(asking)))
        return layer.output.LayerNorm(asking + change)
