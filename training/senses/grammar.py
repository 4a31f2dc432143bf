"""What the parser says of the words around each use. The small networks learn that first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from tqdm import tqdm

from lexmente.domain.analysed import places_of
from lexmente.domain.grouping import batches, grouped
from lexmente.domain.trees import ROOT, Tree
from lexmente.domain.words import Reading
from lexmente.portuguese.lemmas import is_be_or_go
from lexmente.portuguese.modifiers import head_of, subject_of
from lexmente.portuguese.pipeline import load_pipeline
from lexmente.portuguese.reader import Tag
from lexmente.portuguese.windows import Windows
from training.senses.lessons import Use

UNTAGGED = -100  # the number that a loss passes over
_TAGS = 110  # the commonest are kept whole, and the rest lose their features
_COMPLEMENTS = ("xcomp", "ccomp", "obj", "csubj")
_LEMMA_FEATS = ("VerbForm", "Mood", "Tense", "Number", "Gender")  # these can decide a lemma


@dataclass(frozen=True)
class Parsed:
    """A use's sentence: where its words start and end, their tags, and two of them.

    `pointed` has where the head and the subject start, or -1. A verb's head is its complement.
    """

    starts: np.ndarray
    ends: np.ndarray
    tags: np.ndarray
    pointed: tuple[int, int]


@dataclass(frozen=True)
class Grammar:
    tags: list[Tag]
    uses: dict[tuple[str, int], Parsed]  # by sentence and start

    @classmethod
    def of(cls, uses: Sequence[Use]) -> "Grammar":
        numbers: dict[Tag, int] = {}
        known: dict[Reading, int] = {}
        parsed: dict[tuple[str, int], Parsed] = {}
        by_text = grouped((use.text, use) for use in uses)
        for text, (readings, starts, ends), tree in _parsed(list(by_text)):
            for reading in (one for one in readings if one not in known):
                known[reading] = numbers.setdefault(_tag(reading), len(numbers))
            columns = [
                np.array(one, np.int16) for one in (starts, ends, [*map(known.get, readings)])
            ]
            for use in by_text[text]:
                own = places_of(starts, ends, use.start, use.end)
                found = _pointed(tree, own, use) if own else (ROOT, ROOT)
                pointed = tuple(-1 if at == ROOT else starts[at] for at in found)
                parsed[text, use.start] = Parsed(*columns, pointed)
        counts = Counter(np.concatenate([one.tags for one in parsed.values()]).tolist())
        common = {number for number, _ in counts.most_common(_TAGS)}
        kept = [tag if n in common or tag[2] else (tag[0], "_", "") for tag, n in numbers.items()]
        tags = sorted(set(kept))
        renumbered = np.array([*map(tags.index, kept)], np.int16)
        return cls(tags, {k: replace(one, tags=renumbered[one.tags]) for k, one in parsed.items()})

    def answers(self, uses: Sequence[Use], windows: Windows) -> tuple[np.ndarray, np.ndarray]:
        """For the windows of some uses: each word's tag, and the columns of head and subject.

        The middle column stands for a word that is not in the window. A use that was not parsed
        has `UNTAGGED` throughout.
        """
        tags = np.full(windows.rows.shape, UNTAGGED, np.int16)
        first = np.zeros((len(uses), 1, 2), np.int16)
        is_parsed = np.zeros((len(uses), 1), np.bool_)
        for line, use in enumerate(uses):
            if one := self.uses.get((use.text, use.start)):
                found = one.ends.searchsorted(windows.starts[line], "right")
                tags[line], first[line] = one.tags.take(found, mode="clip"), one.pointed
                is_parsed[line] = True
        inside = windows.rows > 0
        tags[~inside] = UNTAGGED
        there = (windows.starts[..., None] <= first) & (first < windows.ends[..., None])
        there &= inside[..., None]
        pointed = np.where(there.any(axis=1), there.argmax(axis=1), tags.shape[1] // 2)
        return tags, np.where(is_parsed, pointed, UNTAGGED)


def _parsed(texts: list[str]) -> Iterator[tuple[str, tuple, Tree]]:
    for batch in tqdm(list(batches(texts, len, 250_000)), "Parsing", mininterval=60):
        for text, parsed in zip(batch, load_pipeline().parsed_columns(batch), strict=True):
            yield text, *parsed


def _tag(reading: Reading) -> Tag:
    form, lemma, upos, feats = reading
    upos = "VERB" if upos == "AUX" else upos
    kept = [pair for pair in feats.split("|") if pair.startswith(_LEMMA_FEATS)]
    if upos == "VERB" and is_be_or_go(form.lower()) and lemma in ("ser", "ir"):
        return upos, "_", lemma
    return upos, "|".join(kept if upos in ("VERB", "NOUN", "ADJ") else ()) or "_", ""


def _pointed(tree: Tree, own: range, use: Use) -> tuple[int, int]:
    if not use.is_modifier:
        complements = tree.dependents(own[0], *_COMPLEMENTS)
        return next(iter(complements), ROOT), subject_of(tree, own[0])
    head = head_of(tree, own)
    return head, subject_of(tree, head)
