"""How each class and each sense comes out of the paraphrase tests, and which tests define a class.

Nothing here reads a sentence, so nothing here loads the parser.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

from lexmente.domain.instances import NONE
from lexmente.domain.lexicon import Entry, Sense
from lexmente.formats.shipped import data_path, read_toml, read_tsv
from lexmente.store import entry_facts
from lexmente.store.database import Database, Rows
from lexmente.store.labels import label_rows
from lexmente.workflows.shipped_data.rows import SCHEME

MARKS = {"no": "*", "doubtful": "?"}  # what a linguist writes before a sentence so judged
_NOT_DEFINING = 0.2  # added to a test's effort where it defines none of the classes at stake


@dataclass(frozen=True, slots=True)
class ParaphraseTest:
    """A test, with the `question` that a speaker answers and the classes that it `defines`.

    `effort` is 1 for a test that is easy to judge, and 3 for one that often fails for reasons
    other than the adverb's class, as an order does with a verb of state.
    """

    id: str
    description: str
    question: str
    effort: float
    defines: frozenset[str]

    def cost(self, labels: Iterable[str]) -> float:
        """How unwilling we are to use the test to choose among these classes."""
        return self.effort + _NOT_DEFINING * self.defines.isdisjoint(labels)


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """The judgments of a sense, or of a class as a whole, by test. A test may have none.

    `bases` says who judged: the `class`, we for this `word`, or a `user`.
    """

    label: str
    judgments: Mapping[str, str]
    bases: Mapping[str, str]
    sense: Sense | None = None

    def rejects(self, test: str, outcome: str | None) -> bool:
        """Whether one says yes and the other no. A doubtful or missing judgment allows both."""
        return (self.judgments.get(test), outcome) in (("yes", "no"), ("no", "yes"))

    def differs(self, other: "Profile", test: str) -> bool:
        return self.rejects(test, other.judgments.get(test))


def tells_apart(test: str, profiles: Iterable[Profile]) -> bool:
    """Whether one of the profiles passes the test and another fails it."""
    return any(one.differs(other, test) for one, other in combinations(profiles, 2))


class Judgments:
    """The `tests` in order, and the profiles of the twelve `classes`, as the database has them."""

    def __init__(self, database: Database) -> None:
        self.labels = {row["code"]: row for row in label_rows(database, SCHEME)}
        stored = entry_facts.paraphrase_tests(database)
        by_test = {row["id"]: json.loads(row["by_class"]) for row in stored}
        self.tests = {row["id"]: _test(row) for row in stored}
        self.classes: dict[str, Profile] = {}
        for code, row in self.labels.items():
            if not row["is_group"] and code != NONE:
                judged = {test: of[code] for test, of in by_test.items() if code in of}
                self.classes[code] = Profile(code, judged, dict.fromkeys(judged, "class"))

    def of_senses(self, database: Database, entry: Entry) -> list[Profile]:
        """Each sense has its class's judgments, except where it was judged itself."""
        stored = entry_facts.sense_judgments(database, entry.id)
        profiles = []
        for sense in entry.senses:
            of_class = self.classes[sense.label]
            judged, bases = dict(of_class.judgments), dict(of_class.bases)
            for row in stored:
                if row["sense_id"] == sense.id and row["basis"] == "word":
                    judged[row["test_id"]] = row["judgment"]
                    bases[row["test_id"]] = "user" if row["provenance"] == "user" else "word"
            profiles.append(Profile(sense.label, judged, bases, sense))
        return profiles

    def widest_group(self, label: str) -> str:
        """P for a sentence adverb's class, and M for the others."""
        while parent := self.labels[label]["parent"]:
            label = parent
        return label


def defining_tests(label: str) -> Rows:
    """The `test`, `judgment` and `formula` of what defines a class or group, the chief first."""
    return list(_class_tests().get(label, {}).get("defining", ()))


def meaning_question(label: str) -> str:
    """What to ask about a use when no test can say whether it is of this class."""
    return str(_class_tests()[label]["meaning"])


def illustrated_tests(database: Database, scheme: str, label: str) -> dict[str, Any]:
    """A class's `example`, and its `defining` tests and all its `tests`, each with a `sentence`."""
    tests = entry_facts.class_judgments(database, scheme, label)
    if scheme != SCHEME or label not in _class_tests():
        return {"example": None, "defining": [], "tests": tests}
    about = _class_tests()[label]
    described = {row["id"]: row["description"] for row in entry_facts.paraphrase_tests(database)}

    def illustrated(rows: Rows) -> Rows:
        return [
            row
            | {"description": described[row["test"]], "sentence": about["tests"].get(row["test"])}
            for row in rows
        ]

    return {
        "example": about["example"],
        "defining": illustrated(about["defining"]),
        "tests": illustrated(tests),
    }


def _test(stored: Mapping[str, Any]) -> ParaphraseTest:
    name, wording = stored["id"], _questions()[stored["id"]]
    defines = frozenset(
        label for label in _class_tests() if name in (row["test"] for row in defining_tests(label))
    )
    effort = float(wording["effort"])
    return ParaphraseTest(name, stored["description"], wording["question"], effort, defines)


@cache
def _class_tests() -> dict[str, Any]:
    return read_toml(data_path("lexicon", "adverbs", "class-tests.toml"))


@cache
def _questions() -> dict[str, dict[str, str]]:
    return {row["test"]: row for row in read_tsv(data_path("lexicon", "adverbs", "questions.tsv"))}
