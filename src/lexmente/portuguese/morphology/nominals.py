"""Gender, number and word class of nouns and adjectives, simple and compound."""

from lexmente.portuguese.morphology import compounds
from lexmente.portuguese.morphology.rules import ending_table, word_set, word_table

# A noun is m, f, common to both (o/a artista), or variable, with a feminine of its own (aluno).
GENDERS = {
    "m": ("Masc",),
    "f": ("Fem",),
    "c": ("Masc", "Fem"),
    "fc": ("Fem", "Masc"),
    "v": ("Masc",),
}


def adjectives() -> frozenset[str]:
    return word_set("adjectives")


def is_listed(lemma: str, upos: str) -> bool:
    """Whether our lists hold the lemma, or for a compound, the part that governs it."""
    words = word_table("nouns") if upos == "NOUN" else adjectives()
    if "-" not in lemma or lemma in words:
        return lemma in words
    return compounds.head(lemma.split("-"), upos) in words


def noun_kind(lemma: str) -> str:
    """The noun's key in GENDERS."""
    nouns = word_table("nouns")
    if lemma in nouns:
        return nouns[lemma]
    if "-" in lemma:
        return _compound_kind(lemma.split("-"))
    if lemma in adjectives():
        return "c" if lemma in feminines(lemma, "ADJ") else "v"
    return ending_table("genders").get(lemma)


def _compound_kind(parts: list[str]) -> str:
    """A compound's key in GENDERS: its head's, but cachorro-quente has no feminine."""
    if parts[0] == "sem":
        return "c"
    if compounds.opens_with_verb(parts) or not compounds.inflecting_parts(parts, "NOUN"):
        return "m"
    if parts[0] in compounds.parts_with("modifier") and parts[0].endswith(("a", "á")):
        return "f"  # meia-final
    head = compounds.head(parts, "NOUN")
    return "m" if head in compounds.parts_with("masculine") else noun_kind(head)


def likely_classes(lemma: str) -> list[str]:
    """NOUN, ADJ or both, likeliest first: from our lists, or else by the ending.

    Most words are nouns, so an unlisted one is an adjective only if its ending suggests one.
    """
    guessed = ending_table("word_classes").get(lemma).split()
    lists = {"NOUN": word_set("nouns"), "ADJ": adjectives()}
    listed = [upos for upos in dict.fromkeys([*guessed, *lists]) if lemma in lists[upos]]
    if listed:
        return listed
    if "-" in lemma:
        parts = lemma.split("-")
        return compounds.word_classes(parts) or likely_classes(parts[-1])
    return guessed if guessed[0] == "ADJ" else guessed[:1]


def plurals(singular: str, upos: str) -> list[str]:
    """The plurals of a word, the usual one first."""
    table = ending_table("plurals")
    if "-" not in singular or singular in table.values:
        return table.rewrite(singular)
    parts = singular.split("-")
    places = compounds.inflecting_parts(parts, upos)
    may_keep_last = upos == "NOUN" and compounds.may_keep_last_part(parts)
    found = (
        "-".join(table.rewrite(part)[0] if at in chosen else part for at, part in enumerate(parts))
        for chosen in ([places, places[:1]] if may_keep_last else [places])
    )
    return list(dict.fromkeys(found))


def feminines(masculine: str, upos: str) -> list[str]:
    """The feminines of an adjective or of a variable noun, the usual one first."""
    if upos == "NOUN" and masculine in word_table("noun_feminines"):
        return word_table("noun_feminines")[masculine].split("/")
    table = ending_table("feminines")
    if "-" not in masculine or masculine in table.values:
        return table.rewrite(masculine)
    parts = masculine.split("-")
    for place in compounds.inflecting_parts(parts, upos):
        part = parts[place]
        is_fixed = upos == "NOUN" and noun_kind(part) != "v" and part in word_table("nouns")
        if not is_fixed or part in adjectives():
            parts[place] = feminines(part, upos)[0]
    return ["-".join(parts)]
