"""The adverb task: the lexicon's classes constrain each word, and its context picks among them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from lexmente.domain.adverb_kinds import kind_of_entry
from lexmente.domain.analysed import Context
from lexmente.domain.components import SENSE, Components
from lexmente.domain.instances import WRITTEN, Instance
from lexmente.domain.memo import Memo
from lexmente.domain.tasks import TaskDefinition
from lexmente.learning.model import Features
from lexmente.lookup.index import Index
from lexmente.lookup.unlisted import SUFFIX
from lexmente.portuguese.spelling import fold
from lexmente.tasks.adverbs.coordination import is_adverb
from lexmente.tasks.adverbs.cues import TEMPLATES, neighbour_cues, structure_cues
from lexmente.tasks.adverbs.finder import AdverbFinder
from lexmente.tasks.adverbs.surroundings import (
    Surroundings,
    parsed_surroundings,
    tagged_surroundings,
)
from lexmente.tasks.base import Candidate, InSentence, Task

_ENDINGS = (2, 3, 4, 5, 6)


class AdverbTask(Task):
    features_version = 3

    def __init__(self, definition: TaskDefinition, index: Index) -> None:
        super().__init__(definition)
        self._index = index
        self._expectations = Memo(self._expect)
        self._traits = Memo(self._traits_of, limit=50_000)
        self._senses = Memo(self._senses_of, limit=50_000)
        self._details = Memo(self._detail, limit=50_000)

    @cached_property
    def finder(self) -> AdverbFinder:
        return AdverbFinder(self._index, self.labels)

    def describe(self, candidates: Sequence[InSentence]) -> list[Features]:
        pairs = zip(candidates, parsed_surroundings(candidates), strict=True)
        return [self._features(candidate, around) for (_, candidate), around in pairs]

    def traits(self, candidate: Candidate) -> tuple[str, ...]:
        return self._traits[candidate.lemma, candidate.kind]

    def senses(self, lemma: str, label: str) -> tuple[str, ...]:
        return self._senses[lemma, label]

    def heads(self, candidates: Sequence[InSentence]) -> list[str | None]:
        from lexmente.tasks.adverbs.heads import head_lemmas

        return head_lemmas(candidates, self.impressions(candidates))

    def narrow(self, candidates: Sequence[InSentence]) -> dict[int, bool]:
        places = [at for at, (_, found) in enumerate(candidates) if found.kind == "reduced"]
        asked = [candidates[place] for place in places]
        settled = {}
        for place, (sentence, found), around in zip(
            places, asked, tagged_surroundings(asked), strict=True
        ):
            context, rest = around.context, around.rest
            verdict = is_adverb(context, rest, found.labels, self._labels_of(rest[-1]))
            if _is_name(sentence, found):
                verdict = False
            if verdict is not None:
                settled[place] = verdict
        return settled

    def kind_of(self, candidate: Candidate) -> str:
        return kind_of_entry(candidate.kind)

    def details(self, candidate: Candidate, label: str, sense: str | None) -> Mapping[str, Any]:
        return self._details[candidate.lemma, candidate.kind, sense]

    def _detail(self, key: tuple[str, str, str | None]) -> Mapping[str, Any]:
        lemma, kind, sense_id = key
        senses = entry.senses if (entry := self._index.by_lemma.get(lemma)) else ()
        sense = next((one for one in senses if one.id == sense_id), None)
        return {
            "sense": sense.id if sense else None,
            "english": sense.english if sense else None,
            "kind": kind_of_entry(kind),
            "reduced": kind == "reduced",
        }

    def lessons(self) -> list[Instance]:
        """The example sentence of each sense, as an instance of that sense's class."""
        return [
            Instance(
                *(text, at, at + len(entry.lemma), entry.lemma, sense.label),
                corpus=WRITTEN,
                provenance="derived",
                components=Components({SENSE: sense.id}, {}),
            )
            for entry in self._index.entries
            for sense in entry.senses
            if (text := sense.example) and (at := text.lower().find(entry.lemma)) >= 0
        ]

    def as_unlisted(self, candidate: Candidate) -> Candidate | None:
        if candidate.kind != "word":
            return None
        start, end = candidate.start, candidate.end
        return Candidate(start, end, end, candidate.lemma, "word", self.labels, listed=False)

    def _features(self, candidate: Candidate, around: Surroundings) -> Features:
        """Each cue counts for all adverbs, for those of the same classes, and for this one."""
        context = around.context
        cues = neighbour_cues(context)
        if candidate.kind == "multiword":
            return {"multiword": cues, candidate.lemma: cues}
        cues += structure_cues(context, around.modifier)
        if not candidate.listed:
            stem = fold(candidate.lemma).removesuffix(SUFFIX)
            cues += [f"ending={stem[-size:]}" for size in _ENDINGS]
            cues += (f"beginning={stem[:3]}", f"stem={stem.removeprefix('in')[:5]}")
            return {"unlisted": cues}
        classes, expected = self._expectations[candidate.lemma]
        with_pauses = f"{expected[0]},{cues[1]}"
        features = {"": [*cues, *expected, with_pauses], classes: cues, candidate.lemma: cues}
        if candidate.kind == "reduced":
            features["reduced"] = cues + self._coordination_cues(candidate, context, around.rest)
        return features

    def _expect(self, lemma: str) -> tuple[str, list[str]]:
        """A word's classes, and what the lexicon expects of it, which helps the rare words most."""
        entry = self._index.by_lemma[lemma]
        classes = "+".join(label for label in self.labels if label in entry.labels)
        published = "+".join(sorted({sense.label for sense in entry.senses if sense.source}))
        first = f"commonest class={entry.senses[0].label}"
        return classes, [first, f"thesis class={published}", f"{first},{published}"]

    def _traits_of(self, key: tuple[str, str]) -> tuple[str, ...]:
        lemma, kind = key
        if not (entry := self._index.by_lemma.get(lemma)) or not entry.senses:
            return f"word={lemma}", "kind=unlisted", f"ending={fold(lemma)[-8:]}"
        classes, (first, *_) = self._expectations[lemma]
        return f"word={lemma}", f"kind={kind}", first, f"classes={classes}"

    def _senses_of(self, key: tuple[str, str]) -> tuple[str, ...]:
        entry = self._index.by_lemma.get(key[0])
        return tuple(sense.id for sense in entry.senses if sense.label == key[1]) if entry else ()

    def _labels_of(self, word: str) -> tuple[str, ...]:
        match = self._index.match(word)
        return match.entry.labels if match else ("unlisted",)

    def _coordination_cues(
        self, candidate: Candidate, context: Context, rest: list[str]
    ) -> list[str]:
        its_labels, own = self._labels_of(rest[-1]), context.own
        return TEMPLATES["coordination"].around(
            context.left,
            context.right,
            own=own,
            word=candidate.lemma,
            word_class=candidate.labels[0],
            partner=rest[-1],
            partner_class=its_labels[0],
            link=" ".join(rest[:-1]),
            share=not set(candidate.labels).isdisjoint(its_labels),
            agrees=bool(own.gender_number) and own.gender_number == context.left[0].gender_number,
            feminine=own.form[-1] == "a",
        )


def _is_name(sentence: str, candidate: Candidate) -> bool:
    """Whether only its first word has a capital, in mid-sentence: Governo Federal e legalmente."""
    before, words = sentence[: candidate.start], sentence[candidate.start : candidate.reach]
    return words[0].isupper() and words[1:].islower() and before.rstrip()[-1:].isalpha()
