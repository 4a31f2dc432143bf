"""Every form of a noun or an adjective: gender, number and degree."""

from collections.abc import Iterator

from lexmente.domain.errors import unknown_name
from lexmente.portuguese.morphology.degrees import diminutives, superlatives
from lexmente.portuguese.morphology.inflector import WORD_CLASSES, plain_forms, singulars
from lexmente.portuguese.morphology.lemma_checks import checked_singular
from lexmente.portuguese.morphology.nominal_analyser import analyse_nominal
from lexmente.portuguese.morphology.nominals import likely_classes
from lexmente.portuguese.morphology.records import Inflection, nominal_features
from lexmente.portuguese.morphology.rules import word_table


def inflect(lemma: str, upos: str | None = None) -> list[Inflection]:
    """The forms of a lemma as NOUN, as ADJ, or in each class that our lists give it.

    An unlisted lemma is inflected by its ending, and its forms are not `known`. It has a
    superlative only if it can be nothing but an adjective, or `upos` says that it is one.
    """
    if upos is not None and upos not in WORD_CLASSES:
        raise unknown_name("word class", upos, WORD_CLASSES)
    lemma = checked_singular(lemma)
    known = {one.upos for one in analyse_nominal(lemma) if one.known and one.lemma == lemma}
    classes = [upos] if upos else likely_classes(lemma)
    is_adjective = classes == ["ADJ"] or "ADJ" in known
    rows = [
        Inflection(lemma, form, feats, word_class, word_class in known)
        for word_class in classes
        for form, feats in _forms(lemma, word_class, graded=is_adjective and word_class == "ADJ")
    ]
    return list(dict.fromkeys(rows))


def _forms(lemma: str, upos: str, *, graded: bool) -> Iterator[tuple[str, str]]:
    yield from plain_forms(lemma, upos)
    if "-" in lemma or lemma in word_table("plural_nouns"):
        return
    for singular, gender in singulars(lemma, upos):
        for form, plural in diminutives(singular, gender, upos):
            yield form, nominal_features(gender, "Sing", "Dim")
            yield plural, nominal_features(gender, "Plur", "Dim")
    if graded:
        if lemma in word_table("comparatives"):
            yield from plain_forms(word_table("comparatives")[lemma], upos, "Cmp")
        for superlative in superlatives(lemma):
            yield from plain_forms(superlative, upos, "Abs")
