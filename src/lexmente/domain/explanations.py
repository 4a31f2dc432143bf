"""Why a target got its label."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cue:
    """A fact about the context, and how far it favoured the choice over its rival, in log odds.

    `text` says it in English. `feature` is the model's own name for it.
    """

    feature: str
    weight: float
    text: str


@dataclass(frozen=True, slots=True)
class Option:
    """A label that a target could have, with the sense and the English that would go with it."""

    label: str
    name: str
    sense: str | None
    english: str | None
    probability: float | None


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A labelled use of the same word, at `text[start:end]`. `similarity` is a cosine."""

    text: str
    start: int
    end: int
    label: str
    sense: str | None
    provenance: str
    corpus: str
    similarity: float


@dataclass(frozen=True, slots=True)
class Explanation:
    """Its labels are in the task's own scheme, since the model chose among those.

    `decided_by` has `lexicon`, `class` (the lexicon gave the class but not the sense) or `rule`,
    and those of `network`, `cues` and `encoder` that were read. `cues` favoured `chosen` over
    `runner_up`. `sense_cues` favoured it over `rival_sense`, another sense of the same class, whose
    probability is counted within that class.
    """

    decided_by: tuple[str, ...]
    chosen: Option
    runner_up: Option | None = None
    cues: tuple[Cue, ...] = ()
    rival_sense: Option | None = None
    sense_cues: tuple[Cue, ...] = ()
    nearest: tuple[Neighbour, ...] = ()
