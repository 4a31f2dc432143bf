"""Write out a word's paraphrase tests as sentences that a speaker can judge."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any
from unicodedata import normalize

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.instances import Hit
from lexmente.domain.lexicon import Entry, Sense
from lexmente.portuguese.sentences import sentences_at
from lexmente.store import entry_facts
from lexmente.workflows.entries.paraphrase.adverbial import Adverbial, Member
from lexmente.workflows.entries.paraphrase.analysing import Use, analyse_uses
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.reasons import DeclinedError, Reason
from lexmente.workflows.entries.paraphrase.slots import Slots
from lexmente.workflows.entries.paraphrase.writing import HERE, LATER
from lexmente.workflows.workspace import Workspace

__all__ = ["Case", "Reason", "example_cases", "slots_of", "written_test", "written_tests"]

_LONGEST_SENTENCE = 2_000  # characters
_PLAIN_SENTENCE = "O Pedro resolveu o problema {}."  # for a word that has no example


@dataclass(frozen=True, slots=True)
class Case:
    """An adverb in one of its senses, and a text that holds it."""

    lemma: str
    adjective: str | None
    sense: Sense | None
    text: str


def written_tests(workspace: Workspace, word: str, sentence: str | None) -> list[dict[str, Any]]:
    """One row a test and sense. If the user's sentence has the word, the model picks the sense.

    `if_yes` and `if_no` are the classes that each outcome of the test leaves open. A test that
    cannot be built has no `sentence`, and `declined` says why, as one of `Reason`.
    """
    entry = workspace.lookup(word)
    cases = _cases(workspace, word, entry, sentence)
    stored = entry_facts.sense_judgments(workspace.database, entry.id if entry else None)
    judged = {(row["sense_id"], row["test_id"]): row for row in stored}
    tests, rows = entry_facts.paraphrase_tests(workspace.database), []
    classes = workspace.task("adverbs").labels
    for case, slots in zip(cases, slots_of(workspace, cases), strict=True):
        sense = case.sense
        for test in tests:
            own = judged.get((sense and sense.id, test["id"]), {})
            by_class = json.loads(test["by_class"])
            text, reason = written_test(slots, test["template"])
            rows.append(
                {"sense": sense and sense.id, "label": sense and sense.label, "test": test["id"]}
                | {name: own.get(name) for name in ("judgment", "basis", "provenance")}
                | {"sentence": text, "declined": reason and reason.value}
                | {"if_yes": [label for label in classes if by_class.get(label) != "no"]}
                | {"if_no": [label for label in classes if by_class.get(label) != "yes"]}
            )
    return rows


def written_test(slots: Slots, template: str) -> tuple[str | None, Reason | None]:
    """A test's sentence, or else the reason why there is none."""
    try:
        return slots.fill(template), None
    except DeclinedError as declined:
        return None, declined.reason


def example_cases(entries: Iterable[Entry]) -> list[Case]:
    """Each sense with its own example, or with a plain sentence if it has none."""
    return [
        Case(
            entry.lemma,
            entry.adjective,
            sense,
            _tidied(sense.example or _PLAIN_SENTENCE.format(entry.lemma)),
        )
        for entry in entries
        for sense in entry.senses
    ]


def slots_of(workspace: Workspace, cases: Sequence[Case]) -> list[Slots]:
    """The analysis from which each case's tests are written. All are parsed together."""
    annotator = replace(workspace.annotator(), with_heads=False)
    hits = annotator.annotate_texts([case.text for case in cases])
    uses = [_use(workspace, case, own) for case, own in zip(cases, hits, strict=True)]
    return [
        Slots(case.lemma, adverbial, clause, case.sense.paraphrase if case.sense else None)
        for case, (adverbial, clause) in zip(cases, analyse_uses(uses), strict=True)
    ]


def _cases(
    workspace: Workspace, word: str, entry: Entry | None, sentence: str | None
) -> list[Case]:
    if entry is not None and entry.lemma not in workspace.index.by_lemma:
        raise NotFoundError(f"the tests are for Portuguese adverbs; see `lexmente lookup {word}`")
    if entry is not None:
        cases = example_cases([entry])
    elif (guess := workspace.guess(word)) is not None:
        cases = [Case(guess.form, guess.adjective, None, _PLAIN_SENTENCE.format(guess.form))]
    else:
        near = ", ".join(workspace.suggest(word))
        raise NotFoundError(f"{word!r} is no adverb that we know" + (near and f"; try {near}"))
    if sentence is None:
        return cases
    if len(sentence) > _LONGEST_SENTENCE:
        raise InputError(f"the sentence is over {_LONGEST_SENTENCE:,} characters; shorten it")
    lemma, text = cases[0].lemma, _tidied(sentence)
    if not _span_of(workspace, lemma, text):
        return [replace(case, text=f"{text.rstrip('.!?… ')} {lemma}.".lstrip()) for case in cases]
    return [replace(cases[0], sense=_sense_in(workspace, entry, text), text=text)]


def _tidied(text: str) -> str:
    text = re.sub(r"(?<=\w) \N{SOFT HYPHEN} (?=\w)", "-", text)  # a hyphen, in some converted files
    return " ".join(re.sub(f"[{HERE}{LATER}]", " ", normalize("NFC", text)).split())


def _span_of(workspace: Workspace, lemma: str, text: str) -> tuple[int, int] | None:
    """Where the adverb stands in the text, even if the model would reject it."""
    for found in workspace.task("adverbs").find(text):
        if found.lemma == lemma and found.kind != "reduced":
            return found.start, found.end
    word = re.search(rf"(?<!\w){re.escape(lemma)}(?!\w)", text, re.IGNORECASE)
    if word:
        return word.span()
    hits = next(workspace.annotator().annotate_texts([text]))
    return next(((hit.start, hit.end) for hit in hits if hit.lemma == lemma), None)


def _sense_in(workspace: Workspace, entry: Entry | None, text: str) -> Sense | None:
    if entry is None:
        return None
    for hit in next(workspace.annotator().annotate_texts([text])):
        if hit.lemma == entry.lemma:
            return next((sense for sense in entry.senses if sense.id == hit.sense), None)
    return entry.senses[0]


def _use(workspace: Workspace, case: Case, hits: Sequence[Hit]) -> Use:
    """The sentence of the text that has the adverb, and in it the adverb or its series."""
    text, series = case.text, _series(case, hits)
    span = (series[0].start, series[-1].end) if series else _span_of(workspace, case.lemma, text)
    if span is None:  # a user's example may lack its word
        return _use(workspace, replace(case, text=_PLAIN_SENTENCE.format(case.lemma)), [])
    own = text[span[0]].lower() + text[span[0] + 1 : span[1]]  # graças a Deus keeps its capital
    is_plain = own.lower() == case.lemma and own.split()[0].islower()
    members = [Member(own if is_plain else case.lemma, case.adjective)]
    if len(series) > 1:
        links = ["", *(text[one.end : other.start] for one, other in pairwise(series))]
        members = [_member(workspace, *pair) for pair in zip(series, links, strict=True)]
    ((start, end),) = sentences_at(text, [span[0]])
    end = max(end, span[1])
    label = case.sense.label if case.sense else None
    return Use(text[start:end], span[0] - start, span[1] - start, Adverbial(members), label)


def _member(workspace: Workspace, hit: Hit, link: str) -> Member:
    known = workspace.index.by_lemma.get(hit.lemma) or workspace.guess(hit.lemma)
    form = hit.form.lower() if hit.reduced else hit.lemma
    return Member(form, known.adjective if known else None, link.lower())


def _series(case: Case, hits: Sequence[Hit]) -> list[Hit]:
    """The adverb and those coordinated with it, as in clara e sucintamente."""
    series: list[Hit] = []
    for hit in hits:
        between = case.text[series[-1].end : hit.start].split() if series else []
        is_joined = (
            len(between) == 1 and between[0] in WORDS["links"] and hit.label == series[-1].label
        )
        if series and not (series[-1].reduced or is_joined):
            if any(member.lemma == case.lemma for member in series):
                break
            series = []
        series.append(hit)
    return series if any(member.lemma == case.lemma for member in series) else []
