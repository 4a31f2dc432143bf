"""Optimisers for networks that compute in bfloat16, which recent processors multiply far faster."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn

from lexmente.formats.files import replacing

Group = tuple[Iterable[Tensor], Callable[[list[Tensor]], torch.optim.Optimizer]]

adam = partial(torch.optim.AdamW, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


class Optimiser:
    """Keeps each weight in full precision too, as bfloat16 would round small steps away.

    Each group is some weights, and what makes their optimiser. `tables` stay in full precision.
    """

    def __init__(self, groups: Sequence[Group], tables: Sequence[Group] = ()) -> None:
        self._pairs: list[tuple[Tensor, Tensor]] = []
        self._optimisers = [make(list(weights)) for weights, make in tables]
        for weights, make in groups:
            pairs = [(weight, weight.detach().to(torch.float32, copy=True)) for weight in weights]
            for weight, exact in pairs:
                weight.data = weight.data.to(torch.bfloat16)
                exact.grad = torch.zeros_like(exact)
            self._optimisers.append(make([exact for _, exact in pairs]))
            self._pairs += pairs
        self._groups = [group for one in self._optimisers for group in one.param_groups]
        self._rates = [group["lr"] for group in self._groups]
        self._tables = [w for group in self._groups[: len(tables)] for w in group["params"]]

    @classmethod
    def for_small(cls, network: nn.Module, rate: float) -> "Optimiser":
        """Muon for a small network's matrices, and Adam for its vectors and tables of words."""
        tables = [one.weight for one in network.modules() if isinstance(one, nn.Embedding)]
        rest = [w for w in network.parameters() if all(w is not table for table in tables)]
        muon = partial(torch.optim.Muon, lr=rate, weight_decay=0.03, adjust_lr_fn="match_rms_adamw")
        groups = [
            ([w for w in rest if w.dim() == 2], muon),
            ([w for w in rest if w.dim() != 2], partial(adam, lr=rate)),
        ]
        return cls(groups, [(tables, partial(torch.optim.SparseAdam, lr=rate, betas=(0.5, 0.99)))])

    @torch.no_grad()
    def step(self, share: float) -> None:
        """Follow the gradients, at a share of the full rates, and clear them."""
        for group, rate in zip(self._groups, self._rates, strict=True):
            group["lr"] = share * rate
        for weight, exact in self._pairs:
            exact.grad.copy_(weight.grad)
        for optimiser in self._optimisers:
            optimiser.step()
        for weight, exact in self._pairs:
            weight.copy_(exact).grad = None
        for table in self._tables:
            table.grad = None

    def save(self, path: Path, step: int) -> None:
        weights = [group["params"] for group in self._groups]
        with replacing(path) as draft:
            torch.save((step, weights, [one.state_dict() for one in self._optimisers]), draft)

    @torch.no_grad()
    def restore(self, path: Path) -> int:
        """Take up the weights and the state that `save` wrote, and give its step."""
        step, weights, states = torch.load(path)
        for optimiser, saved, state in zip(self._optimisers, weights, states, strict=True):
            optimiser.load_state_dict(state)
            for weight, value in zip(optimiser.param_groups[0]["params"], saved, strict=True):
                weight.copy_(value)
        self._groups = [group for one in self._optimisers for group in one.param_groups]
        for weight, exact in self._pairs:
            weight.copy_(exact)
        return step

    def finish(self) -> None:
        """Give the network its weights in full precision."""
        for weight, exact in self._pairs:
            weight.data = exact


def rate_share(step: int, steps: int) -> float:
    """A learning rate's share: it rises for a hundred steps, and falls to zero at the last."""
    return min((step + 1) / 100, 1 - step / steps)
