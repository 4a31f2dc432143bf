"""Search Chinese text for words, which no spaces set apart."""

import re
from collections.abc import Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning")

_WRAP = r"(?:\r?\n)?"  # a line may end inside a word


class ScanText(NamedTuple):
    """Chinese is searched as it is written. Input that comes cut into words has `word_edges`."""

    text: str
    word_edges: frozenset[int] = frozenset()
    keeps_offsets: bool = True  # so no span is ever mapped back


class Scanner(Generic[Meaning]):
    """Finds the characters of forms, each of which has a meaning, also inside other words."""

    prepare = ScanText

    def __init__(self, forms: Mapping[str, Meaning]) -> None:
        self.meanings = forms
        longest_first = sorted(forms, key=len, reverse=True)
        wrapped = (_WRAP.join(map(re.escape, form)) for form in longest_first)
        self.pattern = re.compile("|".join(wrapped) or "(?!)")

    def forms_in(self, scanned: ScanText) -> Iterator[tuple[int, int, Meaning]]:
        """The span and meaning of the longest form at each place. They may overlap: 前十分别."""
        start = -1
        while found := self.pattern.search(scanned.text, start + 1):
            start, end = found.span()
            yield start, end, self.meanings["".join(found[0].split())]
