"""Give hits their explanations. It comes after their labels are chosen, and changes none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lexmente.domain.explanations import Cue, Explanation, Option
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import NONE, Hit
from lexmente.store.database import Database
from lexmente.store.labels import label_rows
from lexmente.tasks.base import Candidate, InSentence
from lexmente.workflows.annotating import Annotator, Verdict, allowed_labels
from lexmente.workflows.asking import Asker
from lexmente.workflows.explaining import cells
from lexmente.workflows.explaining.evidence import Contest, weigh
from lexmente.workflows.explaining.neighbours import Neighbours
from lexmente.workflows.explaining.wording import wording

_USUAL = "usual reading"
_MOST_CUES = 5
_LEAST_WEIGHT, _LEAST_SHARE = 0.05, 0.15  # in log odds, and as a part of the strongest cue's


def explaining(annotator: Annotator, database: Database, *, nested: bool = False) -> Annotator:
    """An annotator whose hits have explanations. With `nested`, its rows hold them whole."""
    names = {row["code"]: row["name"] for row in label_rows(database, annotator.task.scheme)}
    explainer = _Explainer(annotator, names, Neighbours(annotator.task, database), nested)
    return replace(annotator, explainer=explainer)


@dataclass(frozen=True)
class _Explainer:
    annotator: Annotator
    names: Mapping[str, str]  # of the labels
    neighbours: Neighbours
    nested: bool

    @property
    def columns(self) -> tuple[str, ...]:
        return cells.NESTED_COLUMNS if self.nested else cells.FLAT_COLUMNS

    def cells(self, explanation: Explanation) -> Mapping[str, Any]:
        return (cells.nested_cells if self.nested else cells.flat_cells)(explanation)

    def explain(
        self, candidates: Sequence[InSentence], verdicts: Sequence[Verdict], hits: Sequence[Hit]
    ) -> None:
        if self.annotator.model is None:
            return
        by_label, by_sense = self._contests(candidates, verdicts, hits)
        runners_up = self._runners_up(by_label)
        contested = sorted({*by_label, *by_sense})
        found_near = self.neighbours.nearest([candidates[at] for at in contested])
        nearest = dict(zip(contested, found_near, strict=True))
        for at, ((_, found), verdict) in enumerate(zip(candidates, verdicts, strict=True)):
            label, of_label, of_sense = verdict.label or NONE, by_label.get(at), by_sense.get(at)
            rival_sense = None
            if of_sense:
                rival_sense = self._option(found, label, of_sense.rival, of_sense.probability)
            hits[at].explanation = Explanation(
                self._sources(found, verdict, of_label, of_sense),
                self._option(found, label, verdict.sense, verdict.confidence),
                runners_up.get(at),
                self._cues(of_label, label),
                rival_sense,
                self._cues(of_sense, label),
                nearest.get(at, ()),
            )

    def _contests(
        self, candidates: Sequence[InSentence], verdicts: Sequence[Verdict], hits: Sequence[Hit]
    ) -> tuple[dict[int, Contest], dict[int, Contest]]:
        """By place, the choices that the model made among labels, and among senses of one label."""
        task, model = self.annotator.task, self.annotator.trained_model
        by_label, by_sense = {}, {}
        for at, (one, verdict, hit) in enumerate(zip(candidates, verdicts, hits, strict=True)):
            label = verdict.label or NONE
            if len(verdict.allowed) > 1:
                by_label[at] = Contest(one, verdict.allowed, label, hit.head)
            if verdict.sense and (twins := self.annotator.twins(task.senses(one[1].lemma, label))):
                by_sense[at] = Contest(one, twins, verdict.sense, hit.head)
        weigh(Asker(task, model), list(by_label.values()))
        if model.senses:
            weigh(Asker(task, model.senses, by_sense=True), list(by_sense.values()))
        return by_label, by_sense

    def _runners_up(self, contests: Mapping[int, Contest]) -> dict[int, Option]:
        """Each rival label, with the sense that the target would have had under it."""
        rivals = {at: one.rival for at, one in contests.items() if one.rival}
        candidates = [contests[at].candidate for at in rivals]
        senses = self.annotator.senses(candidates, list(rivals.values()))
        return {
            at: self._option(found, rivals[at], sense, contests[at].probability)
            for at, (_, found), sense in zip(rivals, candidates, senses, strict=True)
        }

    def _option(
        self, found: Candidate, label: str, sense: str | None, probability: float | None
    ) -> Option:
        english = self.annotator.task.details(found, label, sense).get("english")
        name = self.names.get(label) or label
        return Option(label, name, sense, english, probability and round(probability, 3))

    def _sources(
        self, found: Candidate, verdict: Verdict, of_label: Contest | None, of_sense: Contest | None
    ) -> tuple[str, ...]:
        read = {name for one in (of_label, of_sense) if one for name in one.sources}
        sources = tuple(name for name in ("network", "encoder", "cues") if name in read)
        if of_label:
            return sources
        if verdict.allowed != allowed_labels(found, self.annotator.trained_model.extra_labels):
            return ("rule", *sources)
        has_twins = len(self.annotator.task.senses(found.lemma, verdict.label or NONE)) > 1
        return ("class" if has_twins else "lexicon", *sources)

    def _cues(self, contest: Contest | None, label: str) -> tuple[Cue, ...]:
        """The topics that did most for the choice, each under the name of its strongest feature."""
        if contest is None or contest.rival is None:
            return ()
        shares, english, allowed = contest.shares, wording(), contest.allowed
        # Only an entry with senses says which reading is the commoner: it lists that one first.
        has_senses = bool(self.annotator.task.senses(contest.candidate[1].lemma, label))
        is_usual = has_senses and allowed.index(contest.chosen) < allowed.index(contest.rival)
        cues = []
        for topic, names in grouped((english.cue(n).topic, n) for n in sorted(shares)).items():
            is_prior = is_usual and topic == english.cue(_USUAL).topic
            feature = _USUAL if is_prior else max(names, key=shares.__getitem__)
            weight = round(sum(shares[name] for name in names), 2)
            cues.append(Cue(feature, weight, english.cue(feature).text))
        cues.sort(key=lambda cue: -cue.weight)
        least = max(_LEAST_WEIGHT, _LEAST_SHARE * cues[0].weight) if cues else 0
        return tuple(cue for cue in cues[:_MOST_CUES] if cue.weight >= least)
