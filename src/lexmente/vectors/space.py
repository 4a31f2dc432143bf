"""Words with their vectors: look-up, cosines and nearest neighbours."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexmente.domain.grouping import grouped
from lexmente.formats.word2vec import Matrix

_CHUNK = 4096  # rows at a time, which keeps the work in the processor's cache


def unit(rows: Matrix) -> Matrix:
    """Rows scaled to length one; a row of zeros stays so."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    scaled: Matrix = rows / np.maximum(lengths, np.float32(1e-30))
    return scaled


@dataclass(frozen=True, eq=False)
class Space:
    """`words` are commonest first. The matrix may be mapped from a file, and is never copied."""

    words: Sequence[str]
    matrix: Matrix

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def caseless_rows(self) -> dict[str, list[int]]:
        """By a word in capitals, its row in each letter case, commonest first."""
        return grouped((word.upper(), row) for row, word in enumerate(self.words))

    def find(self, word: str) -> int | None:
        """The row of a word as it is written, or else in its commonest letter case."""
        word = word if word in self.rows else unicodedata.normalize("NFC", word.strip())
        return self.rows[word] if word in self.rows else self.find_caseless(word)

    def find_caseless(self, word: str) -> int | None:
        rows = self.caseless_rows.get(word.upper())
        return rows[0] if rows else None

    def cosine(self, first: int, second: int) -> float:
        return float(unit(self.matrix[first]) @ unit(self.matrix[second]))

    def cosines(self, rows: Sequence[int], limit: int | None = None) -> Iterator[Matrix]:
        """The cosines of `rows` with the first `limit` words, a few columns at a time."""
        asked, among = unit(self.matrix[rows]), self.matrix[:limit]
        for start in range(0, len(among), _CHUNK):
            yield asked @ unit(among[start : start + _CHUNK]).T

    def nearest(self, row: int, most: int) -> list[tuple[str, float]]:
        """The other words with the highest cosines."""
        cosines = np.concatenate([part[0] for part in self.cosines([row])])
        order = np.argsort(-cosines, kind="stable")[: most + 1]
        others = order[order != row][:most]
        return [(self.words[other], float(cosines[other])) for other in others]
