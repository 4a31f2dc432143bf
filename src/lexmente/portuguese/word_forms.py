"""Every way in which a lemma may be written in running text."""

from contextlib import suppress
from functools import cache

from lexmente.domain.errors import InputError
from lexmente.formats.shipped import portuguese_table
from lexmente.portuguese.broken_words import is_known
from lexmente.portuguese.morphology import clitics, inflect, listed_lemmas
from lexmente.portuguese.morphology.lemma_checks import checked_infinitive
from lexmente.portuguese.morphology.paradigms import simple_forms
from lexmente.portuguese.tokens import contractions


def written_forms(lemma: str) -> set[str]:
    """A lemma's inflected forms, and the contractions that hold one. Other words may share some.

    A word that is only a form of another lemma (olha, lhe, do) has none.
    """
    if row := _function_words().get(lemma):
        forms = {lemma, *row["forms"].split()}
    elif _is_a_form(lemma) and not is_lemma(lemma):
        return set()
    else:
        forms = {lemma, *verb_forms(lemma)}
        with suppress(InputError):  # it is no singular noun or adjective
            forms.update(one.form for one in inflect(lemma))
    return forms | {form for form, parts in contractions().items() if not forms.isdisjoint(parts)}


def tagged_lemmas(lemma: str) -> tuple[str, ...]:
    """The lemmas that the tagger gives its forms: for ele, also ela."""
    return lemma, *_function_words().get(lemma, {}).get("tagged_as", "").split()


def is_lemma(word: str) -> bool:
    """Whether it is a listed lemma. A noun like a verb form (desvio) is told by its plural."""
    return (
        word in _function_words()
        or any(one.lemma == word for one in listed_lemmas(word))
        or (bool(listed_lemmas(word)) and is_known(f"{word}s") and not listed_lemmas(f"{word}s"))
    )


def contractions_of(preposition: str) -> list[str]:
    return [form for form, parts in contractions().items() if parts[0] == preposition]


def verb_forms(lemma: str) -> set[str]:
    """An infinitive's forms, also as they stand before a pronoun (fazê, far); else nothing."""
    if lemma in _function_words():
        return set()
    try:
        cells = simple_forms(checked_infinitive(lemma, [lemma]))
    except InputError:
        return set()
    forms = {cell.form for cell in cells}
    for cell in cells:
        if cell.tense != "participle":
            join = clitics.insert if cell.tense in ("future", "conditional") else clitics.attach
            forms.update(join(cell.form, pronoun).partition("-")[0] for pronoun in ("o", "nos"))
    return forms


def _is_a_form(word: str) -> bool:
    is_listed = any(word in row["forms"].split() for row in _function_words().values())
    return is_listed or word in contractions() or bool(listed_lemmas(word))


@cache
def _function_words() -> dict[str, dict[str, str]]:
    return {row["lemma"]: row for row in portuguese_table("function-words")}
