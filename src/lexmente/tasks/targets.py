"""Find the lemmas and phrases that a task's definition lists, in all their forms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lexmente.chinese import analysis as chinese
from lexmente.chinese import scanning, segmenting
from lexmente.domain.analysed import AnalysedSentence, Context
from lexmente.domain.words import Sentence, TaggedSpan
from lexmente.portuguese import analysis as portuguese
from lexmente.portuguese import word_forms
from lexmente.portuguese.broken_words import is_known
from lexmente.portuguese.morphology.clitics import REFLEXIVES
from lexmente.portuguese.respelling import respell
from lexmente.portuguese.scanning import LETTER, Scanner, ScanText, scan_bytes
from lexmente.portuguese.spelling import fold, normalise
from lexmente.tasks.finder import Candidate, Finder, InSentence, analysed_once
from lexmente.tasks.occurrences import Occurrence

_CAPITALS = re.compile(r"\b[A-ZÀ-Þ]{2,}\b")


class _Target(NamedTuple):
    """What a form may begin. The tagger must give that form one of `lemmas`, if there are any."""

    name: str
    lemmas: tuple[str, ...]
    rest: re.Pattern[bytes]  # the other words of a phrase
    is_pronominal: bool  # lembrar-se is also found in se lembra and lembro-me
    is_abbreviation: bool  # vc is found as você, which respelling makes of it

    def fits(self, context: Context, written: str) -> bool:
        left, own, right = context
        pronouns = {word.form for word in (*left[:2], right[0]) if word.role == "clitic"}
        return (
            (own.lemma in self.lemmas if self.lemmas else "-" not in own.form or "-" in self.name)
            and not (self.is_pronominal and pronouns.isdisjoint(REFLEXIVES))
            and not (self.is_abbreviation and normalise(written) != normalise(self.name))
        )


class PortugueseTargets(Finder):
    """A candidate is the target alone: se in vende-se, fazê in fazê-lo, but all of do for de."""

    def __init__(self, names: Iterable[str], labels: tuple[str, ...]) -> None:
        self._labels = labels
        targets = defaultdict(list)
        for name in sorted(names, key=lambda name: -len(name.split())):
            for form, target in _first_words(name):
                targets[form].append(target)
        self.scanner = Scanner(targets)

    def read(
        self, text: ScanText, start: int, end: int, targets: list[_Target]
    ) -> Candidate | None:
        ends = {one: rest.end() for one in targets if (rest := one.rest.match(text.data, end))}
        if not ends:
            return None
        stop = max(ends.values())
        longest = [one for one in ends if ends[one] == stop]
        kind = "multiword" if stop > end else "word"
        return Candidate(start, stop, stop, longest[0].name, kind, self._labels, readings=longest)

    def narrow(self, candidates: Sequence[InSentence]) -> dict[int, bool]:
        """A homograph of another lemma is no target: o passo, for passar."""
        self.contexts(candidates)
        return {at: False for at, (_, found) in enumerate(candidates) if not found.readings}

    def contexts(self, candidates: Sequence[InSentence]) -> list[Occurrence]:
        return analysed_once(
            candidates, lambda new: portuguese.analyse([*map(_uncased, new)]), _settle
        )


def _settle(text: str, found: Candidate, sentence: AnalysedSentence) -> Occurrence:
    """A candidate's words. It keeps only the reading that the tagger bears out: ir or ser."""
    places = sentence.places(found.start, found.end)
    for target in found.readings:
        for place in places[:1] if found.kind == "multiword" else places:
            word = range(place, place + 1)
            if target.fits(sentence.context(word), text[found.start : found.end]):
                found.lemma, found.readings = target.name, [target]
                is_one_word = found.kind == "word" and target.lemmas
                return Occurrence(sentence, word if is_one_word else places)
    found.readings = ()
    return Occurrence(sentence, places)


def _first_words(name: str) -> Iterator[tuple[str, _Target]]:
    """Each form that a target may begin with. In a phrase, only a verb that opens it inflects."""
    typed, *rest = normalise(name).split()
    standard = respell(f"{typed} x").text.removesuffix(" x")
    is_abbreviation = fold(standard) != fold(typed)
    first = (typed if is_known(typed) and not is_abbreviation else standard).removesuffix("-se")
    forms = word_forms.verb_forms(first) if rest else word_forms.written_forms(first)
    lemmas = word_forms.tagged_lemmas(first) if forms else ()
    patterns = [_any_of({word}) for word in rest[:-1]]
    patterns += [_any_of({word, *word_forms.contractions_of(word)}) for word in rest[-1:]]
    following = rb"(?:-%b+)* +%b(?!%b)" % (LETTER, b" +".join(patterns), LETTER) if rest else b""
    target = _Target(name, lemmas, re.compile(following), typed.endswith("-se"), is_abbreviation)
    # The tagger may give a word that we do not list any lemma (tá is estar), so it is not asked.
    sure = set() if word_forms.is_lemma(first) else {first}
    sure |= _unaccented(forms | {first}) - forms - {first}
    for form in {first, *forms, *sure}:
        yield form, target._replace(lemmas=()) if form in sure else target


def _unaccented(forms: set[str]) -> set[str]:
    """The forms without their accents, unless that makes other words; respelling judges those."""
    return {plain for plain in map(fold, forms) if len(plain) > 3 and not is_known(plain)}


def _any_of(forms: set[str]) -> bytes:
    return b"(?:%b)" % b"|".join(re.escape(scan_bytes(f)) for f in forms | _unaccented(forms))


def _uncased(sentence: str | Sentence) -> str | Sentence:
    """Without the capitals of emphasis or of a heading, which the tagger would take for names."""
    if not isinstance(sentence, str):
        return sentence
    if not any(word.islower() and len(word) > 3 for word in sentence.split()):
        return portuguese.in_lower_case(sentence)
    return _CAPITALS.sub(lambda word: word[0].lower(), sentence)


class ChineseTargets(Finder):
    """A target is found in both scripts, where it begins and ends as a word does."""

    def __init__(self, names: Iterable[str], labels: tuple[str, ...]) -> None:
        self._labels = labels
        forms = {form: name for name in names for form in segmenting.spellings(name)}
        self.scanner = scanning.Scanner(forms)

    def read(self, scanned: scanning.ScanText, start: int, end: int, name: str) -> Candidate | None:
        if scanned.word_edges:
            is_word = scanned.word_edges >= {start, end}
        else:
            is_word = segmenting.is_whole(scanned.text, start, end)
        return Candidate(start, end, end, name, "word", self._labels) if is_word else None

    def find_tagged(self, text: str, words: Sequence[TaggedSpan]) -> list[Candidate]:
        edges = frozenset(edge for word in words for edge in word[:2])
        return self.candidates(scanning.ScanText(text, edges))

    def contexts(self, candidates: Sequence[InSentence]) -> list[Occurrence]:
        return analysed_once(
            candidates,
            lambda new: chinese.analyse([one if isinstance(one, str) else one.text for one in new]),
            lambda _, found, sentence: Occurrence(
                sentence, sentence.places(found.start, found.end)
            ),
        )
