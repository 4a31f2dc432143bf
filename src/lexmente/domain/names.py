"""The names that users give to corpora, batches and annotators."""

from lexmente.domain.errors import InputError

_LONGEST = 100


def checked_name(kind: str, name: str) -> str:
    name = name.strip()
    if not name or len(name) > _LONGEST or not name.isprintable():
        raise InputError(f"{name[:_LONGEST]!r} cannot name {kind}; give 1 to {_LONGEST} characters")
    return name
