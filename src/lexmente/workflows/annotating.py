"""Label the targets in text: scan for candidates, then analyse only the doubtful ones."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, NamedTuple, cast

from lexmente.domain.adverb_kinds import KINDS, Kinds, chosen_kinds
from lexmente.domain.components import NO_COMPONENTS, ORIGINAL, Components
from lexmente.domain.errors import InputError
from lexmente.domain.instances import NONE, Cue, Hit
from lexmente.domain.progress import Progress, quietly
from lexmente.formats.component_cells import component_cells
from lexmente.formats.shipped import data_path
from lexmente.learning.model import ExtraLabels, Features, Model, Question
from lexmente.portuguese.addresses import is_in_address
from lexmente.portuguese.foreign import is_foreign
from lexmente.store import registry
from lexmente.store.database import Database
from lexmente.tasks.base import (
    Candidate,
    InSentence,
    Task,
    TaskWithComponents,
    TaskWithKinds,
    TaskWithRules,
    TaskWithTags,
    describer,
)
from lexmente.workflows.installing.shipped import MODEL_FILE
from lexmente.workflows.inventories.conversion import NOTE, Converter
from lexmente.workflows.parallel import Workers, ordered_map
from lexmente.workflows.reading import Passage, cut_text, in_batches, with_extra

COLUMNS = ("file", "start", "end", "form", "lemma", "label", "confidence", "method", "model")


class Answer(NamedTuple):
    label: str
    confidence: float
    method: str
    cues: tuple[Cue, ...] = ()


def load_model(database: Database, task: str, model_id: str | None = None) -> Model:
    """A model of the registry, by default the task's active one."""
    record = registry.find_model(database, model_id, task)
    stored = registry.stored_weights(database, record.id)
    return shipped_model(task) if stored is None else Model.from_bytes(stored)


def shipped_model(task: str) -> Model:
    return Model.from_bytes(data_path("lexicon", task, MODEL_FILE).read_bytes())


def allowed_labels(candidate: Candidate, extra_labels: ExtraLabels) -> tuple[str, ...]:
    """The lexicon's labels for a candidate, and those that training showed for its word."""
    extra = extra_labels.get(candidate.lemma)
    return tuple(dict.fromkeys((*candidate.labels, *extra))) if extra else candidate.labels


@dataclass(frozen=True)
class Annotator:
    task: Task
    model: Model
    converter: Converter | None = None  # to give hits in another scheme
    kinds: tuple[str, ...] = ()  # to give only the targets of some kinds

    def in_scheme(self, database: Database, scheme: str) -> "Annotator":
        return replace(self, converter=Converter(database, self.task, target=scheme))

    def of_kind(self, kind: Kinds | None) -> "Annotator":
        """One that gives only the adverbs of one kind or several; None changes nothing."""
        if not kind:
            return self
        kinds = chosen_kinds(kind, self.task.name)
        return replace(self, kinds=() if kinds == KINDS else kinds)

    @cached_property
    def _describe(self) -> Callable[[Sequence[InSentence]], list[Features]]:
        return describer(self.task, self.model.about["recipe"])

    @cached_property
    def _tag_reader(self) -> TaskWithTags | None:
        """Kept, like the next two, because checking for a protocol takes as long as a sentence."""
        return self.task if isinstance(self.task, TaskWithTags) else None

    @cached_property
    def _component_finder(self) -> TaskWithComponents | None:
        return self.task if isinstance(self.task, TaskWithComponents) else None

    @cached_property
    def _rules(self) -> TaskWithRules | None:
        return self.task if isinstance(self.task, TaskWithRules) else None

    def _candidates(self, passage: Passage) -> list[Candidate]:
        if passage.words and self._tag_reader:
            return self._tag_reader.find_tagged(passage.text, passage.words)
        found = self.task.find(passage.text)
        if self.kinds:
            kind_of = cast(TaskWithKinds, self.task).kind_of
            return [candidate for candidate in found if kind_of(candidate) in self.kinds]
        return found

    def _allowed(self, candidates: Sequence[InSentence]) -> list[tuple[str, ...]]:
        """The lexicon's labels for each candidate, less those that its sentence rules out."""
        extra = self.model.extra_labels
        allowed = [allowed_labels(candidate, extra) for _, candidate in candidates]
        for place, is_target in self._rules.narrow(candidates).items() if self._rules else ():
            targets = tuple(label for label in allowed[place] if label != NONE)
            allowed[place] = targets if is_target else (NONE,)
        if self.task.language == "pt":
            for place, (sentence, found) in enumerate(candidates):
                span = sentence, found.start, found.end
                if is_in_address(*span) or is_foreign(*span):
                    allowed[place] = (NONE,)
        return allowed

    def answer(
        self, candidates: Sequence[InSentence], explain: bool = False, progress: Progress = quietly
    ) -> list[Answer]:
        """The lexicon answers where it allows one label; the model, everywhere else."""
        model = self.model
        allowed = self._allowed(candidates)
        sure = {one: Answer(one[0], model.lexicon_confidence, "lexicon") for one in set(allowed)}
        answers = [sure[labels] for labels in allowed]
        doubtful = [place for place, labels in enumerate(allowed) if len(labels) > 1]
        if not doubtful:
            return answers
        asked = [candidates[place] for place in doubtful]
        questions = list(map(Question, self._describe(asked), (allowed[p] for p in doubtful)))
        if model.encoder is not None:
            from lexmente.learning.encoder import load_encoder

            words = [(sentence, found.start, found.end) for sentence, found in asked]
            vectors = load_encoder(model.encoder).vectors(words, progress)
            for question, vector in zip(questions, vectors, strict=True):
                question.vector = vector
        choices = model.choose(questions)
        for place, question, (label, confidence, rival) in zip(
            doubtful, questions, choices, strict=True
        ):
            method = "model" if candidates[place][1].listed else "guess"
            cues = model.cues(question, label, rival) if explain else ()
            answers[place] = Answer(label, confidence, method, cues)
        return answers

    def components(
        self, candidates: Sequence[InSentence], answers: Sequence[Answer]
    ) -> list[Components]:
        if finder := self._component_finder:
            return finder.components(candidates, [answer.label for answer in answers])
        return [NO_COMPONENTS] * len(candidates)

    def annotate(
        self, passages: Sequence[Passage], rejected: bool = False, explain: bool = False
    ) -> list[list[Hit]]:
        """The hits of each passage, with offsets as in its file or record."""
        candidates: list[InSentence] = []
        places: list[tuple[int, int]] = []  # each candidate's passage, and its sentence's offset
        for number, passage in enumerate(passages):
            found = self._candidates(passage)
            spans = passage.sentences_at([candidate.start for candidate in found]) if found else []
            sentence, sentence_start = "", -1
            for candidate, (start, end) in zip(found, spans, strict=True):
                if candidate.reach <= end:
                    if start != sentence_start:
                        sentence, sentence_start = passage.text[start:end], start
                    candidates.append((sentence, candidate.shifted(-start)))
                    places.append((number, passage.offset + start))
        hits: list[list[Hit]] = [[] for _ in passages]
        model_id = self.model.about["id"]
        answers = self.answer(candidates, explain)
        for (sentence, candidate), (number, offset), answer, components in zip(
            candidates, places, answers, self.components(candidates, answers), strict=True
        ):
            if rejected or answer.label != NONE:
                label = answer.label
                if self.converter:
                    label, components = self.converter.annotation(
                        label, candidate.lemma, components
                    )
                hits[number].append(
                    Hit(
                        offset + candidate.start,
                        offset + candidate.end,
                        sentence[candidate.start : candidate.end],
                        candidate.lemma,
                        label,
                        answer.confidence,
                        answer.method,
                        model_id,
                        sentence,
                        cues=answer.cues,
                        components=components,
                        **self.task.details(sentence, candidate, answer.label, offset),
                    )
                )
        return hits

    def annotate_texts(
        self, texts: Iterable[str], *, rejected: bool = False, explain: bool = False
    ) -> Iterator[list[Hit]]:
        if isinstance(texts, str):
            raise InputError("annotate_many takes several texts; use annotate for one")
        if hasattr(texts, "columns"):  # a table yields the names of its columns
            raise InputError('annotate_many takes one column of a table, such as table["text"]')
        hits: list[Hit] = []
        for batch in in_batches(_passages_of(texts)):
            for passage, found in zip(batch, self.annotate(batch, rejected, explain), strict=True):
                hits += found
                if passage.extra:
                    yield hits
                    hits = []

    def columns(self, explain: bool = False) -> tuple[str, ...]:
        notes = (NOTE, ORIGINAL) if self.converter else ()
        return (*COLUMNS, *self.task.columns, *notes, *["cues"] * explain, "sentence")

    def rows(
        self,
        passages: Iterable[Passage],
        rejected: bool,
        explain: bool,
        jobs: Workers = 1,
        *,
        kind: Kinds | None = None,
    ) -> Iterator[dict[str, Any]]:
        """One row a hit, streamed. A record's other keys pass through."""
        work = partial(self.of_kind(kind)._batch_rows, rejected=rejected, explain=explain)
        for rows in ordered_map(work, in_batches(passages), jobs):
            yield from rows

    def _batch_rows(
        self, batch: list[Passage], rejected: bool, explain: bool
    ) -> list[dict[str, Any]]:
        columns, rows = self.columns(explain), []
        own = [name for name in columns if name in Hit.__slots__]
        empty, values_of = dict.fromkeys(columns), attrgetter(*own)
        for passage, hits in zip(batch, self.annotate(batch, rejected, explain), strict=True):
            for hit in hits:
                row: dict[str, Any] = empty.copy()
                row.update(zip(own, values_of(hit), strict=True), file=passage.file)
                if hit.components is not NO_COMPONENTS:
                    cells = component_cells(hit.components, hit.sentence)
                    row.update((name, cells[name]) for name in columns if cells.get(name))
                if explain:
                    row["cues"] = [f"{cue.feature} ({cue.weight:+})" for cue in hit.cues]
                rows.append(with_extra(row, passage.extra))
        return rows


def load_annotator(database: Database, task: Task, model_id: str | None = None) -> Annotator:
    return Annotator(task, load_model(database, task.name, model_id))


def _row_name(texts: Iterable[str], position: int) -> str:
    """By its label too, if the texts are a pandas Series."""
    labels: Any = getattr(texts, "index", None)
    name = f"the text in row {position} (counting from 0)"
    if labels is None or callable(labels) or labels[position] == position:
        return name
    return f"{name}, whose index is {labels[position]},"


def _passages_of(texts: Iterable[str]) -> Iterator[Passage]:
    """Each text's passages; `extra` marks its last one."""
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(
                f"{_row_name(texts, position)} is {reprlib.repr(text)}, not a string; "
                'drop it, or put "" in its place (in pandas: dropna() or fillna(""))'
            )
        *earlier, last = cut_text(text)
        yield from earlier
        yield Passage(last.text, offset=last.offset, extra={"last": True})
