"""Find a task's targets in text. Its language scans for their forms, and the task reads each."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from lexmente.domain.analysed import AnalysedSentence
from lexmente.domain.words import Sentence, TaggedSpan
from lexmente.tasks.occurrences import Occurrence


@dataclass(slots=True)
class Candidate:
    """Words that may be a target.

    `labels` are those that the lexicon allows, with `none` if it may be no target at all.
    `reach` is where the words end that made it a candidate; it can be past `end`.
    `in_clean_text` says that its text had nothing to clean.
    `readings` are the targets that it may be, where the tagger has to choose among them.
    `sentence` and `analysis` are what `analysed_once` keeps.
    `impression` is what the reader made of it.
    `kept` has what else was slow to work out: its features by recipe, and its vectors by encoder.
    `given` is its sentence with the words and the tree of a treebank, if it comes from one.
    """

    start: int
    end: int
    reach: int
    lemma: str
    kind: str
    labels: tuple[str, ...]
    listed: bool = True
    in_clean_text: bool = False
    readings: Sequence[Any] = ()
    sentence: AnalysedSentence | None = None
    analysis: Any = None
    given: Sentence | None = None
    impression: Any = None
    kept: dict[Hashable, Any] = field(default_factory=dict)

    def shift(self, by: int) -> "Candidate":
        """Move its offsets in place, which is quicker than copying it."""
        self.start, self.end, self.reach = self.start + by, self.end + by, self.reach + by
        return self


InSentence = tuple[str, Candidate]  # a sentence, and a candidate whose offsets count within it


class Scanner(Protocol):
    """What `portuguese.scanning` and `chinese.scanning` supply."""

    def prepare(self, text: str, /) -> Any: ...

    def forms_in(self, scanned: Any, /) -> Iterator[tuple[int, int, Any]]: ...


class Finder:
    """A subclass gives the scanner its forms, and says in `read` what each one found may be."""

    scanner: Scanner

    def find(self, text: str) -> list[Candidate]:
        """Candidates in order, with their offsets in the text as it is written."""
        scanned = self.scanner.prepare(text)
        found, keeps_offsets = self.candidates(scanned), scanned.keeps_offsets
        for one in found:
            one.in_clean_text = keeps_offsets
            if not keeps_offsets:
                one.reach = scanned.original_span(one.start, one.reach)[1]
                one.start, one.end = scanned.original_span(one.start, one.end)
        return found

    def find_tagged(self, text: str, words: Sequence[TaggedSpan]) -> list[Candidate]:
        """Like `find`, for input that comes with its words and their tags."""
        return self.find(text)

    def candidates(self, scanned: Any) -> list[Candidate]:
        """Candidates, with the prepared text's offsets. Of two that overlap, the first is kept."""
        found, reached = [], 0
        for start, end, meaning in self.scanner.forms_in(scanned):
            if start >= reached and (candidate := self.read(scanned, start, end, meaning)):
                found.append(candidate)
                reached = candidate.end
        return found

    def read(self, scanned: Any, start: int, end: int, meaning: Any, /) -> Candidate | None:
        """The candidate that starts with a form, unless the text around rules it out."""
        raise NotImplementedError

    def contexts(self, candidates: Sequence[InSentence]) -> list[Occurrence]:
        """Each candidate in its analysed sentence, for the general cues."""
        raise NotImplementedError

    def narrow(self, candidates: Sequence[InSentence]) -> Mapping[int, bool]:
        """The place of each candidate that its sentence settles, and whether it is a target."""
        return {}


def analysed_once(
    candidates: Sequence[InSentence],
    analyse: Callable[[list[str | Sentence]], Iterable[AnalysedSentence]],
    locate: Callable[[str, Candidate, AnalysedSentence], Any],
) -> list[Any]:
    """What `locate` makes of each candidate, which keeps it. A sentence is analysed only once."""
    analysed = {(text, id(one.given)): one.sentence for text, one in candidates if one.sentence}
    new = [((text, id(one.given)), text, one) for text, one in candidates if not one.sentence]
    sentences = {key: found.given or text for key, text, found in new if key not in analysed}
    analysed.update(zip(sentences, analyse([*sentences.values()]), strict=True))
    for key, text, found in new:
        found.analysis = locate(text, found, analysed[key])
        found.sentence = analysed[key]
    return [found.analysis for _, found in candidates]
