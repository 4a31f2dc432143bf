"""The whole conjugation of a verb."""

import re
from collections.abc import Iterator
from functools import cache

from lexmente.domain.errors import unknown_name
from lexmente.portuguese.morphology import clitics
from lexmente.portuguese.morphology.lemma_checks import checked_infinitive
from lexmente.portuguese.morphology.letters import checked_word
from lexmente.portuguese.morphology.paradigms import (
    Cell,
    features,
    is_defective,
    simple_forms,
    tenses,
)
from lexmente.portuguese.morphology.records import VerbForm, join_features
from lexmente.portuguese.morphology.rules import word_table

VARIETIES = ("PT", "BR")
_SUBJECTS = ("eu", "tu", "ele, ela, você", "nós", "vós", "eles, elas, vocês")
_ADDRESSEES = ("", "tu", "você", "nós", "vós", "vocês")
_IMPERSONAL = ("infinitive", "gerund", "participle")


def conjugate(
    verb: str, *, variety: str | None = None, compound: bool = True, courtesy: bool = False
) -> list[VerbForm]:
    """Every form of an infinitive; a verb outside our lists follows the model for its ending.

    A pronoun on the infinitive (lavar-se, fazê-lo, dar-lhe) gives the pronominal conjugation.
    `variety`, PT or BR, keeps that country's current forms. `compound` includes the compound
    tenses and the negative imperative. `courtesy` makes você and vocês the second person.
    """
    if variety is not None and variety not in VARIETIES:
        raise unknown_name("variety", variety, VARIETIES)
    hosts, pronouns, _ = clitics.detach(checked_word(verb).replace("üir", "uir"))
    pronoun = "-".join(pronouns)
    if pronoun and pronoun not in clitics.PRONOUNS:
        raise unknown_name("pronoun", pronoun, clitics.PRONOUNS)
    lemma = checked_infinitive(verb, hosts)
    cells = simple_forms(lemma)
    rows = [(cell, _row(lemma, cell)) for cell in cells]
    if compound:
        rows += [*_negative_imperative(lemma, cells), *_compound_tenses(lemma, cells)]
    if pronoun:
        rows = [(cell, new) for cell, row in rows for new in _with_pronoun(row, cell, pronoun)]
    forms = _courteous(rows) if courtesy else (row for _, row in rows)
    known, defective = lemma in word_table("verbs"), is_defective(lemma)
    return [
        row._replace(known=known, defective=defective)
        for row in forms
        if variety is None or row.usage in ("", variety)
    ]


def _row(lemma: str, cell: Cell) -> VerbForm:
    subjects = _ADDRESSEES if cell.tense == "imperative" else _SUBJECTS
    subject = "" if cell.tense in _IMPERSONAL else subjects[cell.place]
    feats = features(cell.tense, cell.place)
    return VerbForm(lemma, cell.form, feats, cell.tense, subject, cell.usage)


def _negative_imperative(lemma: str, cells: list[Cell]) -> Iterator[tuple[Cell, VerbForm]]:
    if not any(cell.tense == "imperative" for cell in cells):
        return
    for cell in cells:
        if cell.tense == "present subjunctive" and cell.place:
            row = _row(lemma, cell._replace(tense="imperative", form=f"não {cell.form}"))
            feats = join_features(row.feats, "Polarity=Neg")
            yield cell, row._replace(feats=feats, tense="negative imperative")


def _compound_tenses(lemma: str, cells: list[Cell]) -> Iterator[tuple[Cell, VerbForm]]:
    participle = next(cell.form for cell in cells if cell.tense == "participle")
    third_only = lemma in word_table("third_person_verbs")
    for cell, row in _auxiliary_rows():
        if not (third_only and row.subject and cell.place % 3 < 2):
            yield cell, VerbForm(lemma, f"{cell.form} {participle}", *row[2:])


@cache
def _auxiliary_rows() -> list[tuple[Cell, VerbForm]]:
    """The forms of ter and haver, named and described as the compound tenses that they make."""
    found = []
    for tense, about in tenses().items():
        for auxiliary in about["auxiliaries"].split():
            for cell in simple_forms(auxiliary):
                if cell.tense == tense:
                    row = _row(auxiliary, cell)
                    feats = join_features(row.feats, "Aspect=Perf")
                    found.append((cell, row._replace(feats=feats, tense=about["compound"])))
    return found


def _with_pronoun(row: VerbForm, cell: Cell, pronoun: str) -> Iterator[VerbForm]:
    """The row with its pronoun placed; `cell` is the word that takes the pronoun."""
    if cell.tense == "participle":
        yield row
        return
    if pronoun == "se" and cell.tense not in _IMPERSONAL:
        pronoun = clitics.REFLEXIVES[cell.place]

    def placed(phrase: str) -> VerbForm:
        return row._replace(form=re.sub(rf"\b{cell.form}\b", phrase, row.form, count=1))

    before = placed(f"{pronoun} {cell.form}")
    if "subjunctive" in cell.tense:
        yield before
        return
    join = clitics.insert if cell.tense in ("future", "conditional") else clitics.attach
    yield placed(join(cell.form, pronoun))
    if "Mood=Imp" not in row.feats and row.usage in ("", "BR"):
        yield before._replace(usage="BR")


def _courteous(rows: list[tuple[Cell, VerbForm]]) -> Iterator[VerbForm]:
    """The rows with você and vocês, which take third-person forms, in place of tu and vós."""
    for cell, row in rows:
        if not row.subject or cell.place % 3 == 0:
            yield row
        elif cell.place % 3 == 2:
            others, _, addressee = row.subject.rpartition(", ")
            feats = join_features(row.feats.replace("Person=3", "Person=2"), "Polite=Form")
            yield row._replace(feats=feats, subject=addressee)
            if others:
                yield row._replace(subject=others)
