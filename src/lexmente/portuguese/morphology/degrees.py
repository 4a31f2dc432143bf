"""Diminutives and superlatives, whose suffixes take the stress and so hide the base's accent."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from lexmente.domain.grouping import grouped
from lexmente.portuguese.morphology.letters import unstress
from lexmente.portuguese.morphology.nominals import adjectives, plurals
from lexmente.portuguese.morphology.rules import ending_table, unprefixed, word_table

_LAST_VOWEL = re.compile(r"(?:(?<=[gq])u)?([aeiou])(?:(?<=[aeo])u|(?<=[aeou])i)?[^aeiouãõ]*$")
_ACUTE = dict(zip("aeiou", "áéíóú", strict=True))


def diminutives(singular: str, gender: str, upos: str) -> list[tuple[str, str]]:
    """The singular and plural of each diminutive: pãozinho, pãezinhos."""
    vowel = "o" if gender == "Masc" else "a"
    found = []
    for option in ending_table("diminutives").rewrite(singular):
        form = unstress(option) + (vowel if option.endswith("inh") else "")
        plural = form + "s"
        if option.endswith("zinh") and not singular.endswith(("z", "ze")):
            plural = f"{unstress(plurals(singular, upos)[0]).removesuffix('s')}zinh{vowel}s"
        found.append((form, plural))
        if plural.endswith(f"rezinh{vowel}s") and singular.endswith("r"):
            found.append((form, form + "s"))  # florzinhas, beside florezinhas
    return found


def diminutive_bases(form: str) -> Iterator[str]:
    """Singulars of which the form may be a diminutive, for `diminutives` to confirm."""
    singular = form.removesuffix("s")
    table = ending_table("diminutives")
    bases = [*table.sources(singular), *table.sources(singular[:-1])]
    if form != singular and singular[:-1].endswith("zinh"):
        plural = singular[:-5] + "s"
        for accented in (plural, plural[:-3] + _ACUTE.get(plural[-3:-2], "") + plural[-2:]):
            bases += ending_table("plurals").sources(accented)
        if plural.endswith("eis"):  # faceizinhos: only the lost accent tells -il from -el
            bases.append(plural[:-3] + "il")
    for base in bases:
        yield from _listed_spellings().get(unstress(base), [base])
        if base.endswith("a"):  # only the masculine is listed: rapidinha, rápido
            masculines = _listed_spellings().get(base[:-1] + "o", ())
            yield from (word[:-1] + "a" for word in masculines if word[:-1] != base[:-1])


def superlatives(adjective: str) -> list[str]:
    """Masculine singular absolute superlatives; none for maior, or for a superlative."""
    return ending_table("superlatives").rewrite(unstress(adjective))


def superlative_bases(superlative: str) -> list[str]:
    """The adjectives of which a masculine singular is the superlative, listed ones first."""
    bases = [
        spelling
        for base in ending_table("superlatives").sources(superlative)
        for spelling in accented_adjectives(base)
    ]
    return [base for base in bases if base in adjectives()] or bases[:1]


def accented_adjectives(unstressed: str) -> list[str]:
    """The listed adjectives spelt so but for their accent; failing those, a guess by the ending."""
    for base in chain([unstressed], unprefixed(unstressed)):
        if listed := [word for word in _listed_spellings().get(base, ()) if word in adjectives()]:
            return listed if base == unstressed else [unstressed.removesuffix(base) + listed[0]]
    return [_stress_marked(option) for option in ending_table("accents").rewrite(unstressed)]


def _stress_marked(word: str) -> str:
    """Put an accent on the vowel before the mark `<`: top<ico is tópico."""
    head, mark, tail = word.partition("<")
    match = _LAST_VOWEL.search(head)
    if not mark or not match:
        return head + tail
    at = match.start(1)
    vowel = _ACUTE[head[at]]
    if head[at + 1 : at + 2] in ("m", "n"):
        vowel = {"á": "â", "é": "ê", "ó": "ô"}.get(vowel, vowel)
    return head[:at] + vowel + head[at + 1 :] + tail


@cache
def _listed_spellings() -> dict[str, list[str]]:
    """Listed nouns and adjectives by their spelling without accents."""
    words = sorted({*adjectives(), *word_table("nouns")})
    return grouped(zip(unstress("\n".join(words)).split("\n"), words, strict=True))
