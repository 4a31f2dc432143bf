"""Our small changes to a public encoder's weights (low-rank adaptation; Hu et al. 2022)."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

DOWN, UP = ".down", ".up"
_FINGERPRINT = "fingerprint"


class Tuning:
    """Each changed weight gains the product of two thin `arrays`, named after it.

    A name is that of the encoder's weight, as `encoder.layer.6.output.dense.weight`, and an ending.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays

    @classmethod
    def of(cls, changes: Mapping[str, NDArray[Any]], fingerprint: str) -> "Tuning":
        """Changes to the encoder whose `Encoder.fingerprint`, before any change, is given."""
        return cls({**changes, _FINGERPRINT: np.array(fingerprint)})

    @property
    def fingerprint(self) -> str:
        return str(self.arrays.get(_FINGERPRINT))

    @property
    def depth(self) -> int:
        """How many of the encoder's layers run: up to the last one that is changed."""
        return 1 + max(int(name.split(".")[2]) for name in self.arrays if name.endswith(UP))

    def changes(self) -> Iterator[tuple[str, NDArray[np.float32]]]:
        for name in (name.removesuffix(UP) for name in self.arrays if name.endswith(UP)):
            up, down = (self.arrays[name + end].astype(np.float32) for end in (UP, DOWN))
            yield name, up @ down

    @cached_property
    def _digest(self) -> bytes:
        return hashlib.sha256(b"".join(one.tobytes() for one in self.arrays.values())).digest()

    def __eq__(self, other: object) -> bool:
        """Models with the same tuning share one loaded encoder."""
        return isinstance(other, Tuning) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)
