"""The filters that choose uses of a word in the stored corpora."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from lexmente.domain.adverb_kinds import Kinds

Values = str | float | Iterable[str | float]
Where = Mapping[str, Values]


@dataclass(frozen=True, slots=True)
class Selection:
    """Every filter must pass; one left empty passes everything.

    `word` is a target of the task in any of its forms, or else any word or phrase as it is
    written, with `*` and `|` as wildcards; `literal` asks for exactly these characters.
    `label` is one or several labels or groups, and `kind` one or several kinds of adverb. `where`
    gives the allowed values of metadata fields, where `1880..1899` is a range. `distinct` keeps
    only the first copy of a repeated sentence. `scheme` is the one that lines and counts show
    their labels in. `labelled_by` is `users`, `model` or `standoff`. `sense` is one or several
    ids of adverbs' senses.
    """

    word: str = ""
    label: str | Sequence[str] | None = None
    corpora: Sequence[str] = ()
    where: Where = field(default_factory=dict)
    task: str = "adverbs"
    distinct: bool = False
    literal: bool = False
    scheme: str | None = None
    kind: Kinds = ()
    labelled_by: str | None = None
    sense: str | Sequence[str] | None = None

    def __post_init__(self) -> None:
        """Unwrap a list of one label or sense, so that a batch's design is the same either way."""
        for name, given in (("label", self.label), ("sense", self.sense)):
            if given and not isinstance(given, str) and len(given) == 1:
                object.__setattr__(self, name, given[0])
