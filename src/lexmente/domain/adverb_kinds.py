"""The kinds of adverb that can be found and counted apart."""

from collections.abc import Iterable

from lexmente.domain.errors import InputError, spelt_as_known

MENTE, MULTIWORD = "mente", "multiword"
KINDS = (MENTE, MULTIWORD)
KIND_NAMES = (*KINDS, "simple", "all")

Kinds = str | Iterable[str]  # one name or several


def chosen_kinds(asked: Kinds | None, task: str = "adverbs") -> tuple[str, ...]:
    """The kinds that were asked for, or else the default ones. Only adverbs have kinds."""
    names = spelt_as_known("kind", asked or (), KIND_NAMES)
    if task != "adverbs":
        if set(names) - {"all"}:
            raise InputError(f"only adverbs have kinds; drop the kind for the task {task}")
        return ()
    if "simple" in names:
        raise InputError(
            "the lexicon has no simple adverbs, such as talvez; choose mente, multiword or all"
        )
    return tuple(kind for kind in KINDS if kind in names or "all" in names or not names)


def kind_of_entry(entry_kind: str) -> str:
    """An entry of one word is a -mente adverb."""
    return MULTIWORD if entry_kind == MULTIWORD else MENTE
