"""Write out a word's paraphrase tests as sentences that a speaker can judge."""

import json
import re
from string import Formatter
from typing import Any
from unicodedata import normalize

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.lexicon import Entry, Sense
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.morphology import agree
from lexmente.store import entry_facts
from lexmente.workflows.entries.rewriting import Statement, joined
from lexmente.workflows.workspace import Workspace

_LONGEST_SENTENCE = 2_000  # characters
_PLAIN_SENTENCE = "O Pedro resolveu o problema {}."  # for a word that has no example


def written_tests(workspace: Workspace, word: str, sentence: str | None) -> list[dict[str, Any]]:
    """One row a test and sense. If the user's sentence has the word, the model picks the sense.

    `if_yes` and `if_no` are the classes that each outcome of the test leaves open.
    """
    entry = workspace.lookup(word)
    guess = workspace.guess(word)
    if entry is not None and entry.lemma not in workspace.index.by_lemma:
        raise NotFoundError(f"the tests are for Portuguese adverbs; see `lexmente lookup {word}`")
    if entry is not None:
        lemma, adjective = entry.lemma, entry.adjective
    elif guess is not None:
        lemma, adjective = guess.form, guess.adjective
    else:
        near = ", ".join(workspace.suggest(word))
        raise NotFoundError(f"{word!r} is no adverb that we know" + (near and f"; try {near}"))
    if sentence is not None and len(sentence) > _LONGEST_SENTENCE:
        raise InputError(f"the sentence is over {_LONGEST_SENTENCE:,} characters; shorten it")
    plain = _PLAIN_SENTENCE.format(lemma)
    cases: list[tuple[Sense | None, str]] = [(None, plain)]
    if sentence is not None:
        given = joined(normalize("NFC", sentence))
        text = given if _span_of(workspace, lemma, given) else f"{given.rstrip('.!?… ')} {lemma}."
        if entry is not None and text != given:
            cases = [(sense, text) for sense in entry.senses]
        else:
            cases = [(_sense_in(workspace, entry, text), text)]
    elif entry is not None:
        cases = [(sense, sense.example or plain) for sense in entry.senses]

    stored = entry_facts.sense_judgments(workspace.database, entry.id if entry else None)
    judged = {(row["sense_id"], row["test_id"]): row for row in stored}
    tests, rows = entry_facts.paraphrase_tests(workspace.database), []
    classes = workspace.task("adverbs").labels
    for sense, text in cases:
        try:
            clause = _clause(workspace, lemma, text)
        except InputError:
            if sentence is not None:
                raise
            clause = _clause(workspace, lemma, plain)
        slots = _slots(clause, lemma, adjective, sense)
        for test in tests:
            own = judged.get((sense and sense.id, test["id"]), {})
            by_class = json.loads(test["by_class"])
            rows.append(
                {"sense": sense and sense.id, "label": sense and sense.label, "test": test["id"]}
                | {name: own.get(name) for name in ("judgment", "basis", "provenance")}
                | {"sentence": _filled(test["template"], slots)}
                | {"if_yes": [label for label in classes if by_class.get(label) != "no"]}
                | {"if_no": [label for label in classes if by_class.get(label) != "yes"]}
            )
    return rows


def _span_of(workspace: Workspace, lemma: str, text: str) -> tuple[int, int] | None:
    """Where the adverb stands in the text, even if the model would reject it."""
    for found in workspace.task("adverbs").find(text):
        if found.lemma == lemma:
            return found.start, found.end
    word = re.search(rf"(?<!\w){re.escape(lemma)}(?!\w)", text, re.IGNORECASE)
    return word.span() if word else None


def _sense_in(workspace: Workspace, entry: Entry | None, text: str) -> Sense | None:
    if entry is None:
        return None
    for hit in next(workspace.annotator().annotate_texts([text])):
        if hit.lemma == entry.lemma:
            return entry.sense_with(hit.label or "")
    return entry.senses[0]


def _clause(workspace: Workspace, lemma: str, text: str) -> Statement:
    series = []  # clara e sinceramente leaves the sentence as a whole
    for hit in next(workspace.annotator().annotate_texts([text])):
        series.append(hit)
        if hit.reduced:
            continue
        if any(member.lemma == lemma for member in series):
            return Statement.of(text, series[0].start, hit.end)
        series = []
    if span := _span_of(workspace, lemma, text):
        return Statement.of(text, *span)
    raise InputError(f"cannot find {lemma} in {text!r}; write it as a word of its own")


def _slots(
    clause: Statement, lemma: str, adjective: str | None, sense: Sense | None
) -> dict[str, str]:
    """What the templates can ask for. A test that needs a missing slot is not written out."""
    slots = {
        "adverb": lemma,
        "sentence": joined(clause.before, lemma + "," * (not clause.before), clause.after),
        "before": clause.before,
        "after": clause.after,
        "clause": clause.statement(),
        "subordinate": clause.subordinate(),
        "negated": clause.negated(),
        "subject_is": clause.copula(),
        "predicate": joined(clause.verb_group, clause.tail),
        "through_verb": joined(clause.lead, clause.verb_group),
        "after_verb": clause.tail,
        "ser": "foi" if clause.is_past else "é",
    }
    if clause.lead or not clause.is_impersonal:
        slots["lead"] = clause.lead or clause.subject
    if not clause.is_impersonal:
        slots |= {"subject": clause.subject, "imperative": clause.imperative(lemma)}
    if clause.phrase:
        slots |= {"phrase": clause.phrase, "remainder": clause.remainder}
    if sense and (sense.paraphrase or "").split(" ")[0] in ("com", "sem", "por", "à", "a", "em"):
        slots["noun_phrase"] = sense.paraphrase or ""
    if adjective:
        rows = read_tsv(data_path("lexicon", "adverbs", "indicative-adjectives.tsv"))
        asserts = any(row["adjective"] == adjective for row in rows)
        slots["adjective"] = adjective
        slots["subject_adjective"] = agree(adjective, clause.gender, clause.number)
        slots["that_clause"] = clause.subordinate() if asserts else clause.subjunctive()
    return slots | {name.capitalize(): text[:1].upper() + text[1:] for name, text in slots.items()}


def _filled(template: str, slots: dict[str, str]) -> str | None:
    if any(name and name not in slots for _, name, _, _ in Formatter().parse(template)):
        return None
    text = joined(template.format_map(slots)).replace(" .", ".").replace(",,", ",")
    return text[0].upper() + text[1:]
