"""A trained model, as the registry knows it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

VECTORS = "vectors"  # the `task` of word vectors, which label nothing and are never active


@dataclass(frozen=True, slots=True)
class ModelRecord:
    """`fingerprint` stands for the instances that it trained on, and `instances` counts them.

    For word vectors, both refer to the tokens of the corpus.
    """

    id: str
    task: str
    recipe: str
    seed: int
    fingerprint: str
    instances: int
    metrics: Mapping[str, Any]
    active: bool
    provenance: str
    created_at: str
