"""Tokenized text as numbers in a scratch file, so that it is tokenized once and read many times."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import IO, Self

import numpy as np
from numpy.typing import NDArray

from lexmente.domain.errors import InputError

SENTENCE_END = ""  # the type numbered 0


@dataclass(frozen=True, slots=True)
class Block:
    """Some whole sentences of one source: their place among the tokens, and a hash of them."""

    source: str
    start: int
    end: int
    digest: bytes


@dataclass(frozen=True)
class TokenizedCorpus:
    """`tokens` are positions in `types`. Only what the blocks span belongs to the corpus."""

    types: Sequence[str]
    tokens: NDArray[np.int32]
    blocks: Sequence[Block]

    @classmethod
    def write(cls, batches: Iterable[tuple[str, Sequence[str]]], scratch: IO[bytes]) -> Self:
        """Each batch is a source's name and some tokens, with SENTENCE_END after each sentence."""
        numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {SENTENCE_END: 0})
        blocks, size = [], 0
        for source, tokens in batches:
            if any(tokens):
                scratch.write(np.fromiter(map(numbers.__getitem__, tokens), np.int32).tobytes())
                digest = hashlib.sha256(" ".join(tokens).encode()).digest()
                blocks.append(Block(source, size, size := size + len(tokens), digest))
        if not blocks:
            raise InputError("the corpus holds no text; give files or corpora that do")
        scratch.flush()
        return cls(list(numbers), np.asarray(np.memmap(scratch, np.int32, "r")), blocks)

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(block.source for block in self.blocks))

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(b"".join(block.digest for block in self.blocks)).hexdigest()[:16]

    @property
    def size(self) -> int:
        """The number of tokens, punctuation included."""
        return sum(int(np.count_nonzero(self.numbers(block))) for block in self.blocks)

    def of_sources(self, sources: Sequence[str]) -> Self:
        return replace(self, blocks=[block for block in self.blocks if block.source in sources])

    def in_parts(self, most: int) -> Self:
        """The same text, split into up to `most` sources of similar size."""
        parts = min(most, len(self.blocks))
        blocks = [
            replace(block, source=f"{block.source}#{place * parts // len(self.blocks) + 1}")
            for place, block in enumerate(self.blocks)
        ]
        return replace(self, blocks=blocks)

    def numbers(self, block: Block) -> NDArray[np.int32]:
        return self.tokens[block.start : block.end]

    def counts(self, forms: Sequence[str], blocks: Iterable[Block]) -> Counter[str]:
        """Count the tokens of each form in these blocks, given a form for each type."""
        by_type = np.zeros(len(self.types), np.int64)
        for block in blocks:
            np.add.at(by_type, self.numbers(block), 1)
        counts: Counter[str] = Counter()
        for form, tokens in zip(forms, by_type.tolist(), strict=True):
            if form and tokens:
                counts[form] += tokens
        return counts

    def sentences(self, block: Block, forms: NDArray[np.object_]) -> Iterator[list[str]]:
        """The block's sentences, each type written as in `forms`, or left out if that is empty."""
        numbers = self.numbers(block)
        words = forms[numbers].tolist()
        for start, end in pairwise([0, *np.flatnonzero(numbers == 0).tolist()]):
            yield list(filter(None, words[start:end]))
