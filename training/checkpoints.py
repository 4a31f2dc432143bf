"""Keep the result of a slow stage, so that a run that is stopped goes on from there."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lexmente.formats.files import replacing

Kept = TypeVar("Kept")


def kept(path: Path, make: Callable[[], Kept]) -> Kept:
    """What the file holds, which `make` gives if there is none. The folder must be your own."""
    if not path.exists():
        with replacing(path) as draft:
            draft.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())
