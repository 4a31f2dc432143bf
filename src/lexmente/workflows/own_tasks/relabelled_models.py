"""Bring a stored model to its task's present labels, without training it again."""

from collections.abc import Mapping
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.instances import NONE
from lexmente.formats.arrays import pack, unpack


def relabelled(
    content: bytes, codes: Mapping[str, str], *, is_foreign: bool = False
) -> tuple[dict[str, Any], bytes]:
    """The model's new description and bytes. `codes` maps lower-case labels to present ones.

    Merged labels keep a column each, under one name, as no single column could give the same
    answers. A label that is new has no column, so the model never gives it.
    """
    about, arrays = unpack(content)
    new = {label: codes[label.casefold()] for label in about["labels"] if label.casefold() in codes}
    if set(new.values()) <= {NONE}:
        raise InputError(f"the model {about['id']} knows none of these labels; rename with was")
    kept = [column for column, label in enumerate(about["labels"]) if label in new]
    for name in arrays.keys() & {"weights", "vector_weights"}:
        arrays[name] = arrays[name][:, kept]
    about["labels"] = [new[about["labels"][column]] for column in kept]
    about["extra_labels"] = {
        lemma: sorted({new[label] for label in labels if label in new})
        for lemma, labels in about["extra_labels"].items()
    }
    if len(set(new.values())) < len(new):  # these were measured on distinctions that are gone
        about["metrics"] |= {"scores": {}, "unlearned": []}
    if is_foreign:  # these are the ids of another database's instances
        about["metrics"]["unlearned"] = []
    about["metrics"] = _renamed(about["metrics"], new)
    return about, pack(about, arrays)


def _renamed(metrics: Any, new: Mapping[str, str], key: str = "") -> Any:
    if key == "confusion":
        return {new.get(a, a): {new.get(b, b): n for b, n in metrics[a].items()} for a in metrics}
    if isinstance(metrics, dict):
        return {name: _renamed(value, new, name) for name, value in metrics.items()}
    if isinstance(metrics, list):
        return [_renamed(value, new) for value in metrics]
    return new.get(metrics, metrics) if key in ("label", "predicted") else metrics
