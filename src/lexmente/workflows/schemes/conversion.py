"""Convert labels between the schemes of a task, and say what a conversion loses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lexmente.domain.components import NEGATIVE, ORIGINAL, POLARITY, POSITIVE, Components
from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.instances import NONE
from lexmente.domain.tasks import TaskDefinition
from lexmente.portuguese.spelling import normalise
from lexmente.store.database import Database
from lexmente.store.labels import codes_by_scheme, mapping_rows
from lexmente.tasks.base import Task

NOTE = "conversion"  # the column that says what was lost or left undecided
EITHER = "|"  # between the labels that a conversion cannot choose among
_OPPOSITE: Mapping[str | None, str] = {POSITIVE: NEGATIVE, NEGATIVE: POSITIVE}


class _Value(NamedTuple):
    scheme: str
    label: str
    polarity: str | None


@dataclass(frozen=True, slots=True)
class _Rule:
    to: str
    condition: str | None
    if_polarity: str | None
    if_lemmas: str | None
    flips: bool

    def holds(self, polarity: str | None, lemma: str | None) -> bool | None:
        """Whether the rule applies; None if that depends on something that is not known."""
        tests = ((self.if_polarity, polarity), (self.if_lemmas, lemma))
        answers = [given and given in wanted.split(", ") for wanted, given in tests if wanted]
        return False if False in answers else all(answers) or None

    def describe(self) -> str:
        conditions = (
            self.condition,
            self.if_polarity and f"the polarity is {self.if_polarity}",
            self.if_lemmas and f"the lemma is one of {self.if_lemmas}",
        )
        return " if ".join(filter(None, (self.to, " and ".join(filter(None, conditions)))))


_Rules = dict[tuple[str, str], dict[str, list[_Rule]]]  # by pair of schemes, then by label


class Converter:
    """Converts from the scheme `source` to `target`; either is by default the task's own.

    Two schemes are joined by their mappings, else by the reverse ones, else through the task's own.
    """

    COLUMNS = ("label", "also", "lemma", POLARITY, ORIGINAL)  # the columns that `row` reads

    def __init__(
        self,
        database: Database,
        task: Task | TaskDefinition,
        source: str | None = None,
        target: str | None = None,
    ) -> None:
        self._own = task.scheme
        self._labels = {
            scheme: [code for code in codes if code != NONE]
            for scheme, codes in codes_by_scheme(database, task.name).items()
        }
        self._originals = {  # a cell cannot be split at its colons, as a code may hold some
            f"{scheme}:{label}:{polarity or ''}".rstrip(":"): _Value(scheme, label, polarity)
            for scheme, labels in self._labels.items()
            for label in labels
            for polarity in (None, POSITIVE, NEGATIVE)
        }
        self.source, self.target = (
            spelt_as_known(f"{task.name} scheme", [name or self._own], self._labels)[0]
            for name in (source, target)
        )
        self._rules = _rules(mapping_rows(database))
        for scheme in {self.source, self.target} - {self._own}:
            if not {(self.source, self.target), (scheme, self._own)} & self._rules.keys():
                raise InputError(f"no mapping joins {scheme} to {self._own}; add some to its file")

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels of the target scheme."""
        return (*self._labels[self.target], NONE)

    def row(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        """The row with its `label`, `also` and `polarity` converted, and a note.

        Where something is lost, `original` keeps it, so that converting back restores it.
        """
        lemma = normalise(cells.get("lemma") or "") or None
        label, polarity = (cells.get("label") or "").strip(), cells.get(POLARITY) or None
        if polarity:
            (polarity,) = spelt_as_known(POLARITY, [polarity], (POSITIVE, NEGATIVE))
        value = self._original(cells.get(ORIGINAL), (label, polarity), lemma)
        if value is None and not label:
            return {**cells, NOTE: None, ORIGINAL: None}
        value = value or _Value(self.source, self._known(label), polarity)
        label, polarity, note = self._converted(value, self.target, lemma)
        kept = ":".join(part or "" for part in value) if note else None
        row = {**cells, "label": label or None, NOTE: note, ORIGINAL: kept}
        if POLARITY in cells:
            row[POLARITY] = polarity
        if also := (cells.get("also") or "").strip():
            second = _Value(self.source, self._known(also), cells.get(POLARITY) or None)
            also = self._converted(second, self.target, lemma)[0]
            row["also"] = also if also in self.labels and also != label else None
        return row

    def annotation(self, label: str, lemma: str, components: Components) -> tuple[str, Components]:
        """Convert a label, to "" if it has no counterpart. The note becomes an attribute."""
        row = self.row({**components.attributes, "label": label, "lemma": lemma})
        attributes = {k: v for k, v in row.items() if v and k not in ("label", "lemma")}
        return row["label"] or "", replace(components, attributes=attributes)

    def _known(self, label: str) -> str:
        known = (*self._labels[self.source], NONE)
        return spelt_as_known(f"{self.source} label", [label], known)[0]

    def _original(
        self, cell: str | None, now: tuple[str, str | None], lemma: str | None
    ) -> _Value | None:
        """The value that the row was converted from, unless someone has changed the row since."""
        value = self._originals.get((cell or "").strip().rstrip(":"))
        return value if value and self._converted(value, self.source, lemma)[:2] == now else None

    def _converted(
        self, value: _Value, target: str, lemma: str | None
    ) -> tuple[str, str | None, str | None]:
        """The label, the polarity and a note. A value is lost if it would not come back."""
        found = self._follow(value, target, lemma)
        if not found:
            return "", value.polarity, f"lost: {target} has no counterpart of {value.label}"
        if len(found) > 1:
            label = EITHER.join(dict.fromkeys(each.label for each in found))
            return label, value.polarity, "undecided: " + "; or ".join(found.values())
        (only,) = found
        back = self._follow(only, value.scheme, lemma)
        note = None
        if list(back) != [value]:
            others = ", ".join(each.label for each in back if each.label != value.label)
            note = f"lost: {target} does not tell {value.label} from {others or 'others'}"
        return only.label, only.polarity, note

    def _follow(self, value: _Value, target: str, lemma: str | None) -> dict[_Value, str]:
        """Each value that `value` may become, with the condition in words."""
        if value.scheme == target or value.label == NONE:
            return {value._replace(scheme=target): value.label}
        if (value.scheme, target) not in self._rules:
            if self._own in (value.scheme, target):
                return {}
            return {
                end: reason
                for middle in self._follow(value, self._own, lemma)
                for end, reason in self._follow(middle, target, lemma).items()
            }
        rules = self._rules[value.scheme, target].get(value.label, [])
        possible = [rule for rule in rules if rule.holds(value.polarity, lemma) is not False]
        met = [
            rule
            for rule in possible
            if (rule.if_polarity or rule.if_lemmas) and rule.holds(value.polarity, lemma)
        ]
        flipped = _OPPOSITE.get(value.polarity)
        return {
            _Value(target, rule.to, flipped if rule.flips else value.polarity): rule.describe()
            for rule in met or possible
        }


def _rules(rows: Iterable[Mapping[str, Any]]) -> _Rules:
    """A pair of schemes with no rules of its own gets the other direction's, reversed."""
    given: _Rules = {}
    reverse: _Rules = {}
    for row in rows:
        pair, flips = (row["from_scheme"], row["to_scheme"]), bool(row["flips_polarity"])
        rule = _Rule(row["to_label"], row["condition"], row["if_polarity"], row["if_lemmas"], flips)
        given.setdefault(pair, {}).setdefault(row["from_label"], []).append(rule)
        polarity = _OPPOSITE.get(rule.if_polarity) if flips else rule.if_polarity
        back = replace(rule, to=row["from_label"], condition=None, if_polarity=polarity)
        reverse.setdefault(pair[::-1], {}).setdefault(rule.to, []).append(back)
    return reverse | given
