"""Ask a model about candidates. Its basis answers first, and it reads only where that is unsure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexmente.domain.progress import Progress, quietly
from lexmente.learning.model import Floats, Model, Question, columns_for
from lexmente.tasks.base import InSentence, Task
from lexmente.workflows.shipped_data.models import shipped_model

TRAITS = "trait"  # the scope of what the lexicon says, which a tuned encoder weighs
Allowed = Sequence[tuple[str, ...]]


@dataclass(frozen=True)
class Asker:
    """`model` is a task's, or with `by_sense` the one inside it that tells senses apart.

    What is slow to work out stays with each candidate, so that many folds and models can ask.
    """

    task: Task
    model: Model
    by_sense: bool = False
    progress: Progress = quietly

    def scores(self, candidates: Sequence[InSentence], allowed: Allowed) -> Floats:
        """A row for each candidate and a column for each of the model's labels, calibrated."""
        scores = self.prior(candidates, allowed)
        if read := self.read(candidates, allowed, scores):
            places = list(read)
            own = self.model.scores(list(read.values()))
            scores[places] = own * self.sharpness(scores[places])
        return scores

    def sharpness(self, prior: Floats) -> Floats:
        """What calibrates the model's scores, for each row of its basis's."""
        alone = self.model.basis.alone if self.model.basis else 1.0
        return np.where(prior.any(axis=1, keepdims=True), 1.0, alone) / self.model.temperature

    def read(
        self, candidates: Sequence[InSentence], allowed: Allowed, prior: Floats | None = None
    ) -> dict[int, Question]:
        """By place, the question that the model is asked about each candidate that it reads."""
        if not candidates:
            return {}
        if prior is None:
            prior = self.prior(candidates, allowed)
        places = self._places_read(candidates, allowed, prior)
        asked = [candidates[at] for at in places], [allowed[at] for at in places], prior[places]
        return dict(zip(places, self.questions(*asked), strict=True)) if places else {}

    def under(self) -> "Asker | None":
        """What asks the shipped model, if that is this model's basis."""
        if not self.model.basis or self.model.basis.source != "shipped":
            return None
        shipped = shipped_model(self.task)
        model = shipped.senses if self.by_sense else shipped
        return Asker(self.task, model, self.by_sense) if model else None

    def prior(self, candidates: Sequence[InSentence], allowed: Allowed) -> Floats:
        """The scores of the model's basis; zeros if it has none."""
        labels, basis = self.model.labels, self.model.basis
        if basis and basis.source == "network":
            return columns_for(labels, *self.task.network_scores(candidates))
        if under := self.under():
            columns = {name: at for at, name in enumerate(under.model.labels)}
            return columns_for(labels, columns, under.scores(candidates, allowed))
        return np.zeros((len(candidates), len(labels)), np.float32)

    def _places_read(
        self, candidates: Sequence[InSentence], allowed: Allowed, prior: Floats
    ) -> list[int]:
        """The candidates for which the basis's answer does not stand."""
        if not (basis := self.model.basis):
            return list(range(len(candidates)))
        words = [found.lemma for _, found in candidates]
        doubts = basis.doubts(words, prior, self.model.allowed_mask(allowed))
        if basis.source == "network":
            doubts |= [not found.listed for _, found in candidates]  # only cues read its spelling
        else:
            doubts &= [self.task.is_learned(c) or c.lemma in basis.taught for _, c in candidates]
        places: list[int] = np.flatnonzero(doubts).tolist()
        return places

    def questions(
        self, candidates: Sequence[InSentence], allowed: Allowed, prior: Floats
    ) -> list[Question]:
        model, recipe = self.model, self.model.about["recipe"]
        new = [one for one in candidates if recipe not in one[1].kept]
        for (_, found), features in zip(new, self.task.describe_for(recipe, new), strict=True):
            found.kept[recipe] = features
        questions = [
            Question(found.kept[recipe], labels, prior=scores)
            for (_, found), labels, scores in zip(candidates, allowed, prior, strict=True)
        ]
        if model.encoder is not None:
            self._encode(candidates, model.encoder)
            for question, (_, found) in zip(questions, candidates, strict=True):
                question.vector = found.kept[model.encoder, model.tuning]
                if model.tuning:
                    question.features = {**question.features, TRAITS: self.task.traits(found)}
        return questions

    def _encode(self, candidates: Sequence[InSentence], name: str) -> None:
        from lexmente.learning.encoder import load_encoder

        key = name, self.model.tuning
        if new := [one for one in candidates if key not in one[1].kept]:
            words = [(sentence, found.start, found.end) for sentence, found in new]
            vectors = load_encoder(*key).vectors(words, self.progress)
            for (_, found), vector in zip(new, vectors, strict=True):
                found.kept[key] = vector
