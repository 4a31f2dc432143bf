"""Every reading of a noun or adjective: undo the plural, then the feminine and the degree."""

from collections.abc import Iterator
from itertools import product

from lexmente.portuguese.morphology.compounds import inflecting_parts
from lexmente.portuguese.morphology.degrees import diminutive_bases, diminutives, superlative_bases
from lexmente.portuguese.morphology.inflector import WORD_CLASSES, plain_forms
from lexmente.portuguese.morphology.letters import MAX_LETTERS
from lexmente.portuguese.morphology.nominals import GENDERS, feminines, is_listed, noun_kind
from lexmente.portuguese.morphology.records import Analysis, nominal_features
from lexmente.portuguese.morphology.rules import ending_table, inverse_table, word_table
from lexmente.portuguese.spelling import normalise


def analyse_nominal(form: str) -> list[Analysis]:
    """Every reading as NOUN and as ADJ, likeliest first, listed lemmas before guesses.

    A class in which no listed lemma fits gets its best guess, so a tagger's choice always has a
    reading. A word of either gender has one reading for each. As in Bosque, a feminine noun is
    its own lemma first (professora, then professor).
    """
    word = normalise(form)
    if len(word) > MAX_LETTERS or not all(word.split("-")):
        return []
    found: list[Analysis] = []
    for upos in WORD_CLASSES:
        found += _compound(word, upos) if "-" in word else _simple(word, upos)
    lemma = next((reading.lemma for reading in found if reading.upos == "ADJ"), word)
    feminine_noun = found[0].known and noun_kind(found[0].lemma) == "f"
    first = "NOUN" if feminine_noun else ending_table("word_classes").get(lemma).split()[0]
    return sorted(dict.fromkeys(found), key=lambda one: (not one.known, one.upos != first))


def _simple(word: str, upos: str) -> list[Analysis]:
    by_singular = [list(_of_singular(base, number, upos)) for base, number in _singulars(word)]
    plain = [one for readings in by_singular for one in readings if one.known]
    graded = list(_graded(word, upos))
    if plain:
        # Caminho is not a diminutive of camo, but melhor is a degree of bom.
        return plain + [one for one in graded if one.known and "Dim" not in one.feats]
    return ([one for one in graded if one.known] or graded[:1]) + by_singular[0]


def _singulars(word: str) -> list[tuple[str, str]]:
    """The singulars that may give the word, with the word's number, likeliest first."""
    found = [(base, "Plur") for base in ending_table("plurals").sources(word) if base]
    if word in word_table("plural_nouns"):
        return [(word, "Plur")]
    ends_as_singular = ending_table("singular_endings").get(word) == "Sing"
    if not found or found[0][0] == word or ends_as_singular or _is_listed(word):
        return [(word, "Sing"), *found]
    return [*sorted(found, key=lambda pair: not _is_listed(pair[0])), (word, "Sing")]


def _is_listed(lemma: str) -> bool:
    return any(is_listed(lemma, upos) for upos in WORD_CLASSES)


def _of_singular(singular: str, number: str, upos: str) -> Iterator[Analysis]:
    def reading(lemma: str, gender: str, known: bool) -> Analysis:
        return Analysis(lemma, upos, nominal_features(gender, number), known)

    listed = is_listed(singular, upos)
    masculines = [word for word in ending_table("feminines").sources(singular) if word != singular]
    if upos == "NOUN":
        masculines = [
            word
            for word in (*inverse_table("noun_feminines").get(singular, ()), *masculines)
            if word_table("nouns").get(word) == "v" and singular in feminines(word, upos)
        ]
        kind = "f" if masculines and not listed else noun_kind(singular)
        for gender in GENDERS[kind]:
            yield reading(singular, gender, listed or bool(masculines))
        yield from (reading(masculine, "Fem", True) for masculine in masculines)
        return
    uniform = singular in feminines(singular, upos)
    usual = next(ending_table("feminines").sources(singular), singular)
    masculines = [word for word in masculines if word == usual or is_listed(word, upos)]
    yield from (reading(word, "Fem", is_listed(word, upos)) for word in masculines)
    if listed or not masculines:
        yield reading(singular, "Masc", listed)
        if uniform:
            yield reading(singular, "Fem", listed)


def _graded(word: str, upos: str) -> Iterator[Analysis]:
    singular = word.removesuffix("s")
    number = "Sing" if singular == word else "Plur"
    gender = "Fem" if singular.endswith("a") else "Masc"
    if singular.endswith(("inho", "inha")):
        for base in diminutive_bases(word):
            for lemma, _, feats, known in _of_singular(base, number, upos):
                base_gender = "Fem" if "Fem" in feats else "Masc"
                if len(base) > 1 and any(
                    word in pair for pair in diminutives(base, base_gender, upos)
                ):
                    yield Analysis(lemma, upos, f"Degree=Dim|{feats}", known)
    elif upos == "ADJ" and singular.endswith(("imo", "ima")):
        for base in superlative_bases(singular[:-1] + "o"):
            feats = nominal_features(gender, number, "Abs")
            yield Analysis(base, upos, feats, is_listed(base, upos))
    elif upos == "ADJ":
        for base in inverse_table("comparatives").get(word.removesuffix("es"), ()):
            for either in GENDERS["c"]:
                yield Analysis(base, upos, nominal_features(either, number, "Cmp"), True)


def _compound(word: str, upos: str) -> list[Analysis]:
    """Readings of the likeliest lemma, among those of the parts, that inflects to the word."""
    parts = word.split("-")
    options = [[part] for part in parts]
    for place in inflecting_parts(parts, upos):
        lemmas = [one.lemma for one in _simple(parts[place], upos) if "Degree" not in one.feats]
        options[place] = list(dict.fromkeys([*lemmas, parts[place]]))
    candidates = [*map("-".join, product(*options))]
    listed = [
        lemma for lemma in ending_table("plurals").sources(word) if lemma in word_table("nouns")
    ]
    for lemma in listed + candidates:
        known = is_listed(lemma, upos)
        found = [
            Analysis(lemma, upos, feats, known)
            for form, feats in plain_forms(lemma, upos)
            if form == word
        ]
        if found:
            return found
    # Only the last part inflects: norte-americanos, as a noun.
    first_parts = word.removesuffix(parts[-1])
    return [one._replace(lemma=first_parts + one.lemma) for one in _simple(parts[-1], upos)]
