"""What a person says of an instance: a value, perhaps a sense, and its parts.

The parts are the second label, the attributes and the spans, each under the name of its column.
A word's senses of one class are twins. A class alone says nothing of which twin is meant.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from lexmente.domain.components import ORIGINAL, Components, Span
from lexmente.domain.instances import NONE

ALSO = "also"
Part = str | Span
Parts = Mapping[str, Part]


def parts_of(also: str | None, components: Components) -> dict[str, Part]:
    second = {ALSO: also} if also else {}
    return {**second, **components.attributes, **components.spans}


def components_of(parts: Parts) -> Components:
    return Components(
        {name: part for name, part in parts.items() if isinstance(part, str) and name != ALSO},
        {name: part for name, part in parts.items() if not isinstance(part, str)},
    )


@dataclass(frozen=True, slots=True)
class Annotation:
    """A stored answer. A `bare` one gave a value and said nothing of the parts.

    An adjudication that `upholds` another annotation has that one's attributes and spans.
    `senses` are those that the word now has in this class, and `named` is the one that was given.
    """

    id: int
    instance: int
    annotator: str
    label: str
    parts: Parts
    bare: bool
    upholds: int | None
    adjudicates: bool
    withdrawn: bool
    by_user: bool
    named: str | None = None
    senses: tuple[str, ...] = ()

    @property
    def twin(self) -> str | None:
        """The sense that it names, where the class would not tell."""
        return self.named if len(self.senses) > 1 and self.named in self.senses else None

    @property
    def sense(self) -> str | None:
        """The sense that it names or that its class implies."""
        return self.senses[0] if len(self.senses) == 1 else self.twin

    @property
    def value(self) -> str:
        """The shortest way to write its class and sense."""
        return self.twin or self.label


@dataclass(frozen=True, slots=True)
class Answer:
    """An answer to store. `parts` holds those that it speaks of, with None for one left empty.

    An adjudicator may `accept` the parts of the annotator of that name.
    """

    label: str
    parts: Mapping[str, Part | None] = field(default_factory=dict)
    accept: str | None = None
    sense: str | None = None

    @property
    def bare(self) -> bool:
        return self.parts.keys() <= {ORIGINAL}

    def restates(self, stored: Annotation) -> bool:
        """Whether it says nothing that the stored annotation does not."""
        return (
            self.label == stored.label
            and self.sense in (None, stored.sense)
            and all(stored.parts.get(name) == part for name, part in self.parts.items())
        )

    def over(self, earlier: Annotation | None) -> dict[str, Part]:
        """This annotation's parts, filled out with an earlier one's where it is silent."""
        kept = dict(earlier.parts) if earlier and self.label != NONE else {}
        if earlier and earlier.label != self.label:
            kept.pop(ORIGINAL, None)
            if kept.get(ALSO) == self.label:
                del kept[ALSO]
        return {name: part for name, part in {**kept, **self.parts}.items() if part}


def last_words(history: Iterable[Annotation]) -> dict[str, Annotation]:
    """Each user's last annotation before adjudication, by name. `history` is oldest first."""
    said = {a.annotator: a for a in history if a.by_user and not (a.withdrawn or a.adjudicates)}
    return dict(sorted(said.items()))


def adjudication(history: Sequence[Annotation]) -> Annotation | None:
    """The latest adjudication that has not been withdrawn."""
    return next((a for a in reversed(history) if a.adjudicates and not a.withdrawn), None)


def named_twins(annotations: Iterable[Annotation], label: str) -> list[str]:
    """The twins of one class that the annotations name. More than one is a disagreement."""
    return sorted({a.twin for a in annotations if a.twin and a.label == label})


def common_parts(annotations: Iterable[Annotation]) -> dict[str, Part]:
    """The parts on which all the annotations agree."""
    first, *others = (annotation.parts for annotation in annotations)
    return {
        name: part
        for name, part in first.items()
        if name != ORIGINAL and all(other.get(name) == part for other in others)
    }


def differing_parts(annotations: Iterable[Annotation]) -> list[str]:
    """The names of the parts that they give differently. A bare value differs from nothing."""
    whole = [a for a in annotations if not a.bare and a.label != NONE]
    names = {name for annotation in whole for name in annotation.parts} - {ORIGINAL}
    return sorted(names - common_parts(whole).keys()) if whole else []
