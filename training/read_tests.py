"""Read the paraphrase tests of the shipped examples, and record which have been read.

    python training/read_tests.py list [--part 3/8]    # one line a sense
    python training/read_tests.py changed              # those not read as they now stand
    python training/read_tests.py accept [SENSE ...]   # record some senses, or all, as read

A line has the sense, its class and its example, and then the analysis that all its tests use:

    the clause as a statement, or `=` if that is the example
    S: the subject          F: ser, the adverb and the phrase that is clefted with it
    then the words that the statement lacks, in the negative (N), after que (Q), in the
    subjunctive (J), in the test of the subject (A) and in the order (O)

`~` opens the reason for a test that is declined. `lexmente tests WORD` gives the sentences in full.

The record holds a digest of each sense's tests, and a test of the suite fails if any differs.
"""

import argparse
import hashlib
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import lexmente
from lexmente.api import Lexicon
from lexmente.domain.lexicon import Sense
from lexmente.formats.shipped import read_tsv
from lexmente.store import entry_facts
from lexmente.workflows.entries.paraphrase.reasons import OF_THE_WORD, Reason
from lexmente.workflows.entries.paraphrasing import example_cases, slots_of, written_test

RECORD = Path(__file__).parents[1] / "tests/workflows/entries/read-examples.tsv"
CHANGES = {"N": "fronting", "Q": "cleft", "J": "sentential", "A": "subject", "O": "imperative"}
FRAME = {"é", "foi", "era", "que"}  # the words that a cleft adds to every clause


class Written(NamedTuple):
    """A sense, and each of its tests as a sentence or the reason why there is none."""

    sense: Sense
    tests: dict[str, str | Reason]

    @property
    def digest(self) -> str:
        text = "\n".join(f"{test}\t{outcome}" for test, outcome in self.tests.items())
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    @property
    def line(self) -> str:
        example, statement = self.sense.example or "", self.tests["declarative"]
        cells = [f"{self.sense.id} {self.sense.label} {example}"]
        if isinstance(statement, Reason):
            return f"{cells[0]} | ~{statement.name}"
        cells.append("=" if statement == example else statement)
        shown = {"S": self.tests["before-verb"], "F": self.tests["cleft-with-phrase"]}
        for name, outcome in (
            shown | {name: self.tests[test] for name, test in CHANGES.items()}
        ).items():
            if isinstance(outcome, Reason):
                text = f"~{outcome.name}" * (outcome not in OF_THE_WORD)
            elif name in shown:
                text = outcome.partition(", " if name == "S" else " que ")[0]
            else:
                text = new_words(outcome, statement, FRAME if name in "QJ" else set())
            cells += [f"{name}: {text}"] * bool(text)
        return " | ".join(cells)


def new_words(sentence: str, statement: str, frame: set[str]) -> str:
    """The words of a sentence that neither the statement nor the test's own frame has."""
    words, known = (re.findall(r"[\w-]+", text.lower()) for text in (sentence, statement))
    return " ".join(word for word in words if word not in known and word not in frame)


def write_all(lexicon: Lexicon) -> dict[str, Written]:
    """The tests of every sense, sorted by its id."""
    templates = {
        row["id"]: row["template"] for row in entry_facts.paraphrase_tests(lexicon.database)
    }
    cases = example_cases(lexicon.index.entries)
    found = {}
    for case, slots in zip(cases, slots_of(lexicon, cases), strict=True):
        outcomes = {test: written_test(slots, template) for test, template in templates.items()}
        tests = {test: sentence or reason for test, (sentence, reason) in outcomes.items()}
        found[case.sense.id] = Written(case.sense, tests)
    return dict(sorted(found.items()))


def recorded(record: Path) -> dict[str, str]:
    return {row["sense"]: row["digest"] for row in read_tsv(record)} if record.exists() else {}


def changed(written: dict[str, Written], record: Path = RECORD) -> list[str]:
    """A line for each sense that is new, has changed since it was read, or has gone."""
    read = recorded(record)
    lines = [one.line for sense, one in written.items() if read.get(sense) != one.digest]
    return lines + [f"{sense} is no longer a sense" for sense in read if sense not in written]


def accept(written: dict[str, Written], senses: Sequence[str], record: Path = RECORD) -> None:
    """Record some senses as read, or all if none is named. Those that have gone are removed."""
    if unknown := [sense for sense in senses if sense not in written]:
        sys.exit(f"no such sense: {', '.join(unknown)}")
    read = recorded(record) | {sense: written[sense].digest for sense in senses or written}
    rows = [f"{sense}\t{read[sense]}\n" for sense in written if sense in read]
    record.write_text("sense\tdigest\n" + "".join(rows), encoding="utf-8")


def part(text: str) -> tuple[int, int]:
    number, parts = map(int, text.split("/"))
    if not 1 <= number <= parts:
        raise ValueError(text)
    return number, parts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("list").add_argument("--part", type=part, default=(1, 1), metavar="K/N")
    commands.add_parser("changed")
    commands.add_parser("accept").add_argument("senses", nargs="*")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:  # so that no user's edits are among the examples
        written = write_all(lexmente.open(Path(folder) / "shipped.db"))
    if options.command == "accept":
        accept(written, options.senses)
    elif options.command == "changed":
        print("\n".join(changed(written)) or "All have been read.")
    else:
        number, parts = options.part
        print("\n".join(one.line for one in list(written.values())[number - 1 :: parts]))


if __name__ == "__main__":
    main()
