"""Label the targets in text: scan for candidates, then analyse only the doubtful ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from lexmente.domain.adverb_kinds import KINDS, Kinds, chosen_kinds
from lexmente.domain.components import NO_COMPONENTS, ORIGINAL
from lexmente.domain.errors import NotFoundError
from lexmente.domain.explanations import Explanation
from lexmente.domain.instances import NONE, UNLABELLED, Hit
from lexmente.domain.progress import Progress, quietly
from lexmente.formats.component_cells import component_cells
from lexmente.learning.model import ExtraLabels, Model
from lexmente.portuguese.addresses import is_in_address
from lexmente.portuguese.foreign import is_foreign
from lexmente.store.database import Database
from lexmente.tasks.base import Candidate, InSentence, Task
from lexmente.workflows.asking import Asker
from lexmente.workflows.parallel import Workers, ordered_map
from lexmente.workflows.reading import Passage, in_batches, passages_of, with_extra
from lexmente.workflows.schemes.conversion import NOTE, Converter

COLUMNS = ("file", "start", "end", "form", "lemma", "label", "confidence", "method", "model")
BATCH = 700_000  # characters: few sentences have a target, and the networks are quickest on many


class Verdict(NamedTuple):
    label: str | None
    confidence: float | None
    method: str
    sense: str | None = None
    allowed: tuple[str, ...] = ()  # the labels that it was chosen among


class Explainer(Protocol):
    """What `explaining.explainer` supplies: it explains hits, and adds columns to their rows."""

    @property
    def columns(self) -> tuple[str, ...]: ...

    def cells(self, explanation: Explanation) -> Mapping[str, Any]: ...

    def explain(
        self, candidates: Sequence[InSentence], verdicts: Sequence[Verdict], hits: Sequence[Hit]
    ) -> None: ...


def allowed_labels(candidate: Candidate, extra_labels: ExtraLabels) -> tuple[str, ...]:
    """The lexicon's labels for a candidate, and those that training showed for its word."""
    extra = extra_labels.get(candidate.lemma)
    return tuple(dict.fromkeys((*candidate.labels, *extra))) if extra else candidate.labels


def _choices(
    asker: Asker, candidates: Sequence[InSentence], doubtful: Mapping[int, tuple[str, ...]]
) -> Iterable[tuple[int, tuple[str, float, str]]]:
    """Each doubtful place, with what the model chooses among the labels allowed there."""
    if not (allowed := list(doubtful.values())):
        return ()
    scores = asker.scores([candidates[place] for place in doubtful], allowed)
    return zip(doubtful, asker.model.choose(allowed, scores), strict=True)


@dataclass(frozen=True)
class Annotator:
    """A task with one of its models. With none, it finds the targets and leaves them unlabelled."""

    task: Task
    model: Model | None
    converter: Converter | None = None  # to give hits in another scheme
    kinds: tuple[str, ...] = ()  # to give only the targets of some kinds
    with_heads: bool = True  # without them, only the doubtful targets are read
    explainer: Explainer | None = None

    @property
    def model_id(self) -> str | None:
        return self.model.about["id"] if self.model else None

    @property
    def trained_model(self) -> Model:
        if self.model is None:
            name = self.task.name
            raise NotFoundError(f"{name} has no model yet; run `lexmente train --task {name}`")
        return self.model

    def in_scheme(self, database: Database, scheme: str) -> "Annotator":
        return replace(self, converter=Converter(database, self.task, target=scheme))

    def of_kind(self, kind: Kinds | None) -> "Annotator":
        """An annotator that gives only the adverbs of some kinds; None changes nothing."""
        if not kind:
            return self
        kinds = chosen_kinds(kind, self.task.name)
        return replace(self, kinds=() if kinds == KINDS else kinds)

    def _candidates(self, passage: Passage) -> list[Candidate]:
        task, text = self.task, passage.text
        found = task.find_tagged(text, passage.words) if passage.words else task.find(text)
        return [one for one in found if task.kind_of(one) in self.kinds] if self.kinds else found

    def _allowed(self, candidates: Sequence[InSentence]) -> list[tuple[str, ...]]:
        """The lexicon's labels for each candidate, less those that its sentence rules out."""
        extra = self.model.extra_labels if self.model else {}
        allowed = [allowed_labels(candidate, extra) for _, candidate in candidates]
        for place, is_target in self.task.narrow(candidates).items():
            targets = tuple(label for label in allowed[place] if label != NONE)
            allowed[place] = targets if is_target else (NONE,)
        if self.task.language == "pt":
            for place, (sentence, found) in enumerate(candidates):
                span = sentence, found.start, found.end
                if is_in_address(*span) or is_foreign(*span):
                    allowed[place] = (NONE,)
        return allowed

    def answer(
        self, candidates: Sequence[InSentence], progress: Progress = quietly
    ) -> list[Verdict]:
        """The lexicon answers where it allows one label; the model, everywhere else."""
        model, allowed = self.model, self._allowed(candidates)
        if model is None:
            rejected, unlabelled = Verdict(NONE, None, "lexicon"), Verdict(None, None, UNLABELLED)
            return [rejected if labels == (NONE,) else unlabelled for labels in allowed]
        labels = [own[0] for own in allowed]
        confidences = [model.lexicon_confidence] * len(candidates)
        methods = ["lexicon"] * len(candidates)
        doubtful = {place: own for place, own in enumerate(allowed) if len(own) > 1}
        asker = Asker(self.task, model, progress=progress)
        for place, (label, confidence, _) in _choices(asker, candidates, doubtful):
            labels[place], confidences[place] = label, confidence
            methods[place] = "model" if candidates[place][1].listed else "guess"
        senses = self.senses(candidates, labels)
        return list(map(Verdict, labels, confidences, methods, senses, allowed))

    def senses(self, candidates: Sequence[InSentence], labels: Sequence[str]) -> list[str | None]:
        """Each candidate's sense of its label. Of senses that no model knows, it is the first."""
        senses = list(map(self.task.senses, [found.lemma for _, found in candidates], labels))
        chosen = [own[0] if own else None for own in senses]
        if model := self.trained_model.senses:
            doubtful = {
                place: twins
                for place, own in enumerate(senses)
                if len(own) > 1 and (twins := self.twins(own))
            }
            asker = Asker(self.task, model, by_sense=True)
            for place, (sense, _, _) in _choices(asker, candidates, doubtful):
                chosen[place] = sense
        return chosen

    def twins(self, senses: Sequence[str]) -> tuple[str, ...]:
        """Those of a word's senses of one label that the model chooses among, if several."""
        model = self.trained_model.senses
        known = tuple(filter(model.labels.__contains__, senses)) if model else ()
        return known if len(known) > 1 else ()

    def _find(self, passages: Sequence[Passage]) -> tuple[list[InSentence], list[tuple[int, int]]]:
        """The candidates, and for each the number of its passage and its sentence's offset."""
        candidates: list[InSentence] = []
        places: list[tuple[int, int]] = []
        for number, passage in enumerate(passages):
            found = self._candidates(passage)
            spans = passage.sentences_at([candidate.start for candidate in found]) if found else []
            sentence, sentence_start = "", -1
            for candidate, (start, end) in zip(found, spans, strict=True):
                if candidate.reach <= end:
                    if start != sentence_start:
                        sentence, sentence_start = passage.text[start:end], start
                    candidate.given = passage.given
                    candidates.append((sentence, candidate.shift(-start)))
                    places.append((number, passage.offset + start))
        return candidates, places

    def annotate(self, passages: Sequence[Passage], rejected: bool = False) -> list[list[Hit]]:
        """The hits of each passage, with offsets as in its file or record."""
        candidates, places = self._find(passages)
        hits: list[list[Hit]] = [[] for _ in passages]
        model_id = self.model_id
        heads = self.task.heads(candidates) if self.with_heads else [None] * len(candidates)
        answers = self.answer(candidates)
        labels = [answer.label or NONE for answer in answers]
        parts = self.task.components(candidates, labels)
        for (sentence, candidate), (number, offset), answer, components, head in zip(
            candidates, places, answers, parts, heads, strict=True
        ):
            label, confidence, method, sense, _ = answer
            if label == NONE and not rejected:
                continue
            start, end, lemma = candidate.start, candidate.end, candidate.lemma
            details = self.task.details(candidate, label or NONE, sense)
            if self.converter and label:
                label, components = self.converter.annotation(label, lemma, components)
            target = offset + start, offset + end, sentence[start:end], lemma
            verdict = label, confidence, method, model_id
            hit = Hit(*target, *verdict, sentence, components=components, **details)
            hit.head = None if label == NONE else head
            hits[number].append(hit)
        if self.explainer:
            kept = [at for at, one in enumerate(answers) if rejected or one.label != NONE]
            explained = [candidates[at] for at in kept], [answers[at] for at in kept]
            self.explainer.explain(*explained, [hit for some in hits for hit in some])
        return hits

    def annotate_texts(
        self, texts: Iterable[str], *, rejected: bool = False
    ) -> Iterator[list[Hit]]:
        hits: list[Hit] = []
        for batch in in_batches(passages_of(texts, "annotate"), BATCH):
            for passage, found in zip(batch, self.annotate(batch, rejected), strict=True):
                hits += found
                if passage.extra:
                    yield hits
                    hits = []

    def columns(self) -> tuple[str, ...]:
        notes = (NOTE, ORIGINAL) if self.converter else ()
        explained = self.explainer.columns if self.explainer else ()
        return (*COLUMNS, *self.task.columns, *notes, *explained, "sentence")

    def rows(
        self,
        passages: Iterable[Passage],
        rejected: bool,
        jobs: Workers = 1,
        *,
        kind: Kinds | None = None,
    ) -> Iterator[dict[str, Any]]:
        """One row a hit, streamed. A record's other keys pass through."""
        work = partial(self.of_kind(kind)._batch_rows, rejected=rejected)
        for rows in ordered_map(work, in_batches(passages, BATCH), jobs):
            yield from rows

    def _batch_rows(self, batch: list[Passage], rejected: bool) -> list[dict[str, Any]]:
        columns, rows = self.columns(), []
        own = [name for name in columns if name in Hit.__slots__]
        empty, values_of = dict.fromkeys(columns), attrgetter(*own)
        for passage, hits in zip(batch, self.annotate(batch, rejected), strict=True):
            for hit in hits:
                row: dict[str, Any] = empty.copy()
                row.update(zip(own, values_of(hit), strict=True), file=passage.file)
                if hit.components is not NO_COMPONENTS:
                    cells = component_cells(hit.components, hit.sentence)
                    row.update((name, cells[name]) for name in columns if cells.get(name))
                if hit.explanation and self.explainer:
                    row.update(self.explainer.cells(hit.explanation))
                rows.append(with_extra(row, passage.extra))
        return rows
