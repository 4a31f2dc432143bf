"""The genders and numbers of a noun or an adjective."""

from collections.abc import Iterator

from lexmente.domain.errors import unknown_name
from lexmente.portuguese.morphology.letters import checked_word
from lexmente.portuguese.morphology.nominals import GENDERS, feminines, noun_kind, plurals
from lexmente.portuguese.morphology.records import nominal_features
from lexmente.portuguese.morphology.rules import word_table

WORD_CLASSES = ("NOUN", "ADJ")


def agree(adjective: str, gender: str, number: str) -> str:
    """A masculine singular adjective in the given gender (Masc, Fem) and number (Sing, Plur)."""
    if gender not in ("Masc", "Fem"):
        raise unknown_name("gender", gender, ("Masc", "Fem"))
    if number not in ("Sing", "Plur"):
        raise unknown_name("number", number, ("Sing", "Plur"))
    form = checked_word(adjective)
    if gender == "Fem":
        form = feminines(form, "ADJ")[0]
    return plurals(form, "ADJ")[0] if number == "Plur" else form


def singulars(lemma: str, upos: str) -> list[tuple[str, str]]:
    """Each singular form, with its gender."""
    kind = noun_kind(lemma) if upos == "NOUN" else "v"
    found = [(lemma, gender) for gender in GENDERS[kind]]
    if kind == "v":
        found += [(feminine, "Fem") for feminine in feminines(lemma, upos)]
    return found


def plain_forms(lemma: str, upos: str, degree: str = "") -> Iterator[tuple[str, str]]:
    """The form and features of each gender and number."""
    for singular, gender in singulars(lemma, upos):
        if not (upos == "NOUN" and singular in word_table("plural_nouns")):
            yield singular, nominal_features(gender, "Sing", degree)
        for plural in plurals(singular, upos):
            yield plural, nominal_features(gender, "Plur", degree)
