"""Write out a word's paraphrase tests as sentences that a speaker can judge."""

import re
from collections import defaultdict
from string import Formatter
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from lexmente.domain.errors import InputError, NotFoundError
from lexmente.domain.lexicon import Entry, Sense
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.morphology import agree
from lexmente.tasks.adverbs.clause import Clause, joined

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

_LONGEST_SENTENCE = 2_000  # characters
_PLAIN_SENTENCE = "O Pedro resolveu o problema {}."  # for a word that has no example


def written_tests(lexicon: "Lexicon", word: str, sentence: str | None) -> list[dict[str, Any]]:
    """One row a test and sense. If the user's sentence has the word, the model picks the sense."""
    entry = lexicon.lookup(word)
    guess = lexicon.guess(word)
    if entry is not None and entry.lemma not in lexicon.index.by_lemma:
        raise NotFoundError(f"the tests are for Portuguese adverbs; see `lexmente lookup {word}`")
    if entry is not None:
        lemma, adjective = entry.lemma, entry.adjective
    elif guess is not None:
        lemma, adjective = guess.form, guess.adjective
    else:
        near = ", ".join(lexicon.suggest(word))
        raise NotFoundError(f"{word!r} is no adverb that we know" + (near and f"; try {near}"))
    if sentence is not None and len(sentence) > _LONGEST_SENTENCE:
        raise InputError(f"the sentence is over {_LONGEST_SENTENCE:,} characters; shorten it")
    plain = _PLAIN_SENTENCE.format(lemma)
    cases: list[tuple[Sense | None, str]] = [(None, plain)]
    if sentence is not None:
        given = joined(normalize("NFC", sentence))
        text = _holding(lexicon, lemma, given)
        if entry is not None and text != given:
            cases = [(sense, text) for sense in entry.senses]
        else:
            cases = [(_sense_in(lexicon, entry, text), text)]
    elif entry is not None:
        cases = [(sense, sense.example or plain) for sense in entry.senses]

    rows = []
    for sense, text in cases:
        try:
            clause = _clause(lexicon, lemma, text)
        except InputError:
            if sentence is not None:
                raise
            clause = _clause(lexicon, lemma, plain)
        rows += _rows(lexicon, sense, _slots(clause, lemma, adjective, sense))
    return rows


def _holding(lexicon: "Lexicon", lemma: str, sentence: str) -> str:
    """The sentence, with the adverb put at its end if it lacks it."""
    if any(found.lemma == lemma for found in lexicon.task("adverbs").find(sentence)):
        return sentence
    return sentence if _as_a_word(lemma, sentence) else f"{sentence.rstrip('.!?… ')} {lemma}."


def _as_a_word(lemma: str, text: str) -> re.Match[str] | None:
    return re.search(rf"(?<!\w){re.escape(lemma)}(?!\w)", text, re.IGNORECASE)


def _sense_in(lexicon: "Lexicon", entry: Entry | None, text: str) -> Sense | None:
    if entry is None:
        return None
    hits = (hit for hit in lexicon.annotate(text) if hit.lemma == entry.lemma)
    return next((entry.sense_with(hit.label) for hit in hits), entry.senses[0])


def _clause(lexicon: "Lexicon", lemma: str, text: str) -> Clause:
    series = []  # clara e sinceramente leaves the sentence as a whole
    for hit in lexicon.annotate(text):
        series.append(hit)
        if hit.reduced:
            continue
        if any(member.lemma == lemma for member in series):
            return Clause.of(text, series[0].start, hit.end)
        series = []
    for found in lexicon.task("adverbs").find(text):  # the model may have rejected it
        if found.lemma == lemma:
            return Clause.of(text, found.start, found.end)
    word = _as_a_word(lemma, text)
    if word is None:
        raise InputError(f"cannot find {lemma} in {text!r}; write it as a word of its own")
    return Clause.of(text, *word.span())


def _slots(
    clause: Clause, lemma: str, adjective: str | None, sense: Sense | None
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
    return slots | {name.capitalize(): value for name, value in slots.items()}


def _rows(lexicon: "Lexicon", sense: Sense | None, slots: dict[str, str]) -> list[dict[str, Any]]:
    query = lexicon.database.query
    classes: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for row in query(
        """SELECT j.* FROM class_judgments j
        JOIN labels l ON l.scheme = j.scheme AND l.code = j.label ORDER BY l.position"""
    ):
        classes[row["test_id"], row["judgment"]].append(row["label"])
    stored = query("SELECT * FROM sense_judgments WHERE sense_id = ?", sense and sense.id)
    judged = {row["test_id"]: row for row in stored}
    every_class = lexicon.task("adverbs").labels
    return [
        {
            "sense": sense and sense.id,
            "label": sense and sense.label,
            "test": test["id"],
            "judgment": judged.get(test["id"], {}).get("judgment"),
            "basis": judged.get(test["id"], {}).get("basis"),
            "sentence": _filled(test["template"], slots),
            "if_yes": [c for c in every_class if c not in classes[test["id"], "no"]],
            "if_no": [c for c in every_class if c not in classes[test["id"], "yes"]],
        }
        for test in query("SELECT * FROM tests ORDER BY position")
    ]


def _filled(template: str, slots: dict[str, str]) -> str | None:
    if any(name and name not in slots for _, name, _, _ in Formatter().parse(template)):
        return None
    capitalised = {
        name: value[:1].upper() + value[1:] if name[0].isupper() else value
        for name, value in slots.items()
    }
    text = joined(template.format_map(capitalised)).replace(" .", ".").replace(",,", ",")
    return text[0].upper() + text[1:]
