"""Score the generators and the context-free analysers on treebanks and on MorphoBr."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.grouping import grouped
from lexmente.formats.morphobr import read_morphobr
from lexmente.learning.metrics import Score
from lexmente.papers.shallow_scores import read_treebank
from lexmente.portuguese.morphology import (
    adjectives_from,
    adverb_from,
    analyse_nominal,
    analyse_verb,
    conjugate,
    inflect,
)
from lexmente.portuguese.morphology.paradigms import features

# The forms of each lemma, each with its tags after the word class.
_Paradigms = dict[str, set[tuple[str, str]]]
_simple_conjugation = partial(conjugate, compound=False)
_MORPHOBR_TENSES = {
    "PRS": "present",
    "IMPF": "imperfect",
    "PRF": "preterite",
    "PQP": "pluperfect",
    "FUT": "future",
    "COND": "conditional",
    "SBJR": "present subjunctive",
    "SBJP": "imperfect subjunctive",
    "SBJF": "future subjunctive",
    "IMP": "imperative",
    "INF": "personal infinitive",
}


def treebank_scores(path: Path) -> dict[str, Score]:
    """Scores over the running words of a CoNLL-U file, the treebank's own errors included.

    Words with digits or full stops, such as abbreviations, and words with no lemma are left out.
    """
    words = [
        (word.form.lower(), word.lemma.lower(), word.upos, word.feats)
        for sentence in read_treebank(path)
        for word in sentence.words
        if word.form.replace("-", "").isalpha() and word.lemma != "_"
    ]
    verbs = [word for word in words if word[2] in ("VERB", "AUX")]
    nominals = [word for word in words if word[2] in ("NOUN", "ADJ")]
    conjugated = cache(lambda lemma: {row.form for row in _generated(_simple_conjugation, lemma)})
    inflected = cache(lambda lemma: {row.form for row in _generated(inflect, lemma)})
    verb_readings, nominal_readings = cache(analyse_verb), cache(analyse_nominal)

    def verb_lemmas(form: str) -> list[str]:
        return [reading.lemma for reading in verb_readings(form)]

    def nominal_lemmas(form: str, upos: str) -> list[str]:
        return [reading.lemma for reading in nominal_readings(form) if reading.upos == upos]

    def has_features(form: str, upos: str, feats: str) -> bool:
        gold = {pair for pair in feats.split("|") if pair.startswith(("Gender", "Number"))}
        readings = (one for one in nominal_readings(form) if one.upos == upos)
        return any(gold <= set(one.feats.split("|")) for one in readings)

    return {
        "verb forms generated": Score.of(form in conjugated(lemma) for form, lemma, *_ in verbs),
        "nominal forms generated": Score.of(
            form in inflected(lemma) for form, lemma, *_ in nominals
        ),
        "verb lemma listed": Score.of(lemma in verb_lemmas(form) for form, lemma, *_ in verbs),
        "verb lemma first": Score.of([lemma] == verb_lemmas(form)[:1] for form, lemma, *_ in verbs),
        "nominal lemma listed": Score.of(
            lemma in nominal_lemmas(form, upos) for form, lemma, upos, _ in nominals
        ),
        "nominal lemma first": Score.of(
            [lemma] == nominal_lemmas(form, upos)[:1] for form, lemma, upos, _ in nominals
        ),
        "gender and number listed": Score.of(
            has_features(form, upos, feats) for form, _, upos, feats in nominals
        ),
    }


def _generated(generate: Callable[[str], Sequence[Any]], lemma: str) -> Sequence[Any]:
    try:
        return generate(lemma)
    except InputError:
        return []


def morphobr_scores(folder: Path) -> dict[str, Score]:
    """Scores on the `morphobr-*.tsv.gz` files in a folder."""
    adjectives = _paradigms(folder, "adjectives")
    return {
        **_verb_scores(_paradigms(folder, "verbs")),
        **_nominal_scores(_paradigms(folder, "nouns"), "NOUN"),
        **_nominal_scores(adjectives, "ADJ"),
        **_adverb_scores(_paradigms(folder, "adverbs"), adjectives),
    }


def _paradigms(folder: Path, name: str) -> _Paradigms:
    found: _Paradigms = {}
    for form, lemma, _, tags in read_morphobr(folder / f"morphobr-{name}.tsv.gz"):
        found.setdefault(lemma, set()).add((form, "+".join(tags)))
    return {
        lemma: cells
        for lemma, cells in found.items()
        if lemma.islower() and lemma.replace("-", "").isalpha()
    }


@cache
def _verb_features(tags: str) -> str:
    tense, *rest = tags.split("+")
    if not rest:
        return features("gerund" if tense == "GRD" else "infinitive", 0)
    plural = rest[-1] == "PL"
    if tense == "PTPST":
        return features("participle", (rest[0] == "F") + 2 * plural)
    return features(_MORPHOBR_TENSES[tense], int(rest[0]) - 1 + 3 * plural)


def _verb_scores(paradigms: _Paradigms) -> dict[str, Score]:
    """MorphoBr leaves whole cells empty, such as the personal infinitive of half of its verbs."""
    precision, in_filled, recall = [], [], []
    for verb, cells in paradigms.items():
        theirs = {(form, _verb_features(tags)) for form, tags in cells}
        rows = _generated(_simple_conjugation, verb)
        ours, their_forms = {row.form for row in rows}, {form for form, _ in theirs}
        filled = {feats for _, feats in theirs}
        precision += [form in their_forms for form in ours]
        in_filled += [
            (row.form, row.feats) in theirs
            for row in rows
            if row.feats in filled and row.usage in ("", "BR")
        ]
        recall += [form in ours for form in their_forms]
    return {
        "conjugate: precision of forms": Score.of(precision),
        "conjugate: precision of Brazilian forms, in cells that MorphoBr fills": Score.of(
            in_filled
        ),
        "conjugate: recall of forms": Score.of(recall),
    }


def _nominal_scores(paradigms: _Paradigms, upos: str) -> dict[str, Score]:
    """Gender and number only: MorphoBr's degrees are machine-generated, like ours."""
    precision, recall = [], []
    for lemma, cells in paradigms.items():
        theirs = {form for form, tags in cells if not tags.startswith(("DIM", "AUG", "SUPER"))}
        rows = _generated(partial(inflect, upos=upos), lemma)
        ours = {row.form for row in rows if "Degree" not in row.feats}
        precision += [form in theirs for form in ours]
        recall += [form in ours for form in theirs]
    return {
        f"inflect {upos}: precision": Score.of(precision),
        f"inflect {upos}: recall": Score.of(recall),
    }


def _adverb_scores(listed: _Paradigms, adjectives: _Paradigms) -> dict[str, Score]:
    """Score deriving MorphoBr's -mente adverbs from its adjectives, and the reverse."""
    bases = grouped((adverb_from(adjective), adjective) for adjective in adjectives)
    adverbs = [adverb for adverb in listed if adverb.endswith("mente")]
    return {
        "adverbs derived from an adjective": Score.of(one in bases for one in adverbs),
        "adjective restored from its adverb": Score.of(
            bool(set(bases[one]) & set(adjectives_from(one)[:1])) for one in adverbs if one in bases
        ),
    }
