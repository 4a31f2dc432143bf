"""Train the shipped tagger. `lexmente.portuguese.tagger` runs the same network with numpy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding, pad, relu
from tqdm import tqdm

from lexmente.portuguese.tagger.features import profile_row, spelling_features
from lexmente.portuguese.tagger.model import TaggerModel, feature_rows
from lexmente.portuguese.tagger.network import Ints, windows
from training.syntax.biaffine import IMPOSSIBLE
from training.syntax.course import Course, Words
from training.syntax.examples import Examples
from training.syntax.optimising import Optimiser, rate_share
from training.syntax.profiles import word_counts


@dataclass(frozen=True)
class TaggerPlan:
    features: int = 45_000
    width: int = 64
    distances: tuple[int, ...] = (1, 2, 1)
    profile_width: int = 40
    passes: int = 6
    batch: int = 200  # sentences
    rate: float = 0.007


class Tagger(nn.Module):
    def __init__(self, plan: TaggerPlan, course: Course, words: Words) -> None:
        super().__init__()
        self.plan, self.labels, width = plan, course.labels, plan.width
        self.profiles = torch.from_numpy(words.profiles).to(torch.bfloat16)
        self.table = nn.Embedding(len(course.features), width, padding_idx=0, sparse=True)
        nn.init.zeros_(self.table.weight)
        self.profile_in = nn.Linear(self.profiles.shape[1], plan.profile_width, bias=False)
        self.profile_out = nn.Linear(plan.profile_width, width, bias=False)
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in plan.distances)
        self.output = nn.Linear(width, len(self.labels.upos) + len(self.labels.feats), bias=False)
        self.penalty = torch.full((len(self.labels.upos), len(self.labels.feats)), IMPOSSIBLE)
        for upos, feats in self.labels.pairs:
            self.penalty[self.labels.upos.index(upos), self.labels.feats.index(feats)] = 0

    def forward(self, features: Tensor, rows: Tensor, lengths: Ints) -> Tensor:
        used, places = features.unique(return_inverse=True)
        states = nn.functional.embedding_bag(places, self.table(used), mode="sum").bfloat16()
        states = states + self.profile_out(self.profile_in(embedding(rows, self.profiles)))
        neighbours = windows(lengths, self.plan.distances)
        for layer, distance in zip(self.layers, self.plan.distances, strict=True):
            places = torch.from_numpy(neighbours[distance].ravel())
            seen = pad(states, (0, 0, 0, 1)).index_select(0, places)
            states = states + relu(layer(seen.reshape(len(states), -1)))
        return self.output(states).float()

    def loss(self, scores: Tensor, upos: Tensor, feats: Tensor) -> Tensor:
        tags, bundles = scores.split(list(self.penalty.shape), dim=1)
        bundles = bundles + embedding(upos.clamp(min=0), self.penalty)
        return cross_entropy(tags, upos) + 0.7 * cross_entropy(bundles, feats)

    @torch.no_grad()
    def arrays(self) -> dict[str, np.ndarray]:
        """The arrays of `TaggerModel`, with the two large tables rounded to bytes."""
        profiles, table = self.profile_in(self.profiles.float()), self.table.weight
        profile_scale, scale = profiles.abs().amax(dim=0) / 127, table.abs().max() / 127
        arrays = {
            "profiles": (profiles / profile_scale).round().to(torch.int8),
            "profile_out": self.profile_out.weight.T * profile_scale[:, None],
            "table": (table / scale).round().to(torch.int8),
            "scale": scale,
            "output": self.output.weight.T,
            "feats_penalty": self.penalty,
        }
        for number, layer in enumerate(self.layers):
            arrays |= {f"layer{number}": layer.weight.T, f"bias{number}": layer.bias}
        return {name: array.detach().contiguous().numpy() for name, array in arrays.items()}


def train_tagger(
    course: Course, words: Words, plan: TaggerPlan, provenance: Mapping[str, Any]
) -> TaggerModel:
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    examples = Examples.joined([course.parsed, *[course.substituted] * 3])
    rows = np.array([profile_row(p.key, words.vocabulary, words.unaccented) for p in course.pieces])
    counts = word_counts(course.pieces, examples.pieces)
    uses = np.array([counts[piece.key] for piece in course.pieces])
    hiding = (uses < 1000) * (0.05 + 2 / (3 + uses))  # so that rare words teach unknown ones
    tagger = Tagger(plan, course, words)
    optimiser = Optimiser.for_small(tagger, plan.rate)
    order = np.concatenate([random.permutation(len(examples.lengths)) for _ in range(plan.passes)])
    batches = np.array_split(order, len(order) // plan.batch)
    for step, batch in enumerate(tqdm(batches, "Training the tagger", mininterval=30)):
        places = examples.places(batch)
        pieces = examples.pieces[places]
        features, chance, draw = (
            course.feature_rows[pieces],
            hiding[pieces],
            random.random(len(pieces)),
        )
        features[draw < chance, :2] = 0
        features[:, 4:8] *= random.random((len(pieces), 4)) > chance[:, None] / 2
        inputs = map(torch.from_numpy, (features, rows[pieces] * (draw >= chance / 4)))
        labels = map(torch.from_numpy, (examples.upos[places], examples.feats[places]))
        tagger.loss(tagger(*inputs, examples.lengths[batch]), *labels).backward()
        optimiser.step(rate_share(step, len(batches)))
    optimiser.finish()
    spellings = feature_rows(list(map(spelling_features, words.vocabulary)), course.features)
    spellings = spellings.astype(np.min_scalar_type(len(course.features)))
    return TaggerModel(
        features=course.features,
        vocabulary=words.vocabulary,
        unaccented=words.unaccented,
        upos=course.labels.upos,
        feats=course.labels.feats,
        distances=plan.distances,
        lemmas=course.lemmas,
        provenance=provenance,
        arrays=tagger.arrays() | {"spellings": spellings},
    )
