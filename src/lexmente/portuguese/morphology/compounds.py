"""How a compound is built, which decides its word class and the parts that inflect.

`compound_parts.tsv` gives the roles of the parts that our lists of words cannot tell.
"""

import re
from functools import cache

from lexmente.portuguese.morphology.rules import ending_table, read_table, word_set, word_table

_FOREIGN = re.compile("[kwy]|sh|th|ll|[bcdfghpt]$")
_OF_A_PLACE = ("ano", "ana", "ense", "enho", "enha", "ino", "ina")


@cache
def parts_with(role: str) -> frozenset[str]:
    return frozenset(row["part"] for row in read_table("compound_parts") if row["role"] == role)


def inflecting_parts(parts: list[str], upos: str) -> list[int]:
    """The places of the parts that take the plural: none in louva-a-deus, both in obra-prima."""
    first, last = _first_after_prefixes(parts), len(parts) - 1
    if parts[0] == "sem" or parts[last] in parts_with("adverb"):
        return []
    if first == last:
        return [last]
    if _is_linked(parts, first):
        is_phrase = parts[first + 1] == "e" or parts[first] in parts_with("adverb")
        return [] if upos == "ADJ" or is_phrase or opens_with_verb(parts) else [first]
    if upos == "ADJ":
        return [] if _is_shade(parts) else [last]
    is_one_word = parts[first] == parts[last] or _is_of_a_place(parts) or _is_loan(parts)
    if is_one_word or opens_with_verb(parts):
        return [last]
    return [first, last]


def head(parts: list[str], upos: str) -> str:
    """The part that gives the gender and the class: obra in obra-prima, forno in alto-forno."""
    places = inflecting_parts(parts, upos) or [len(parts) - 1]
    if len(places) == 2 and _qualifies_next(parts[places[0]], parts[-1]):
        return parts[-1]
    return parts[places[0]]


def may_keep_last_part(parts: list[str]) -> bool:
    """Whether a noun that tells the kind of another may stay singular: palavras-chave."""
    is_pair = len(inflecting_parts(parts, "NOUN")) == 2
    return is_pair and parts[-1] in parts_with("kind") and head(parts, "NOUN") != parts[-1]


def word_classes(parts: list[str]) -> list[str]:
    """NOUN or ADJ by the structure; nothing where the last part decides, as after a prefix."""
    first = _first_after_prefixes(parts)
    if first == len(parts) - 1:
        return []
    if _is_of_a_place(parts):
        return ["ADJ", "NOUN"]
    if opens_with_verb(parts):
        return ["NOUN"]
    is_colour = parts[0] in parts_with("colour") or parts[:2] == ["cor", "de"]
    are_adjectives = all(_is_adjective(part, "Masc") for part in parts[first:])
    is_led_by_noun = parts[first] in word_table("nouns") and not parts[first].endswith("ico")
    return ["ADJ"] if is_colour or (are_adjectives and not is_led_by_noun) else ["NOUN"]


def opens_with_verb(parts: list[str]) -> bool:
    """Whether the first part is a verb, as in guarda-chuva; in guarda-civil it is a noun."""
    word, following, nouns = parts[0], parts[1], word_table("nouns")
    follows_a_noun = (
        following in ("de", "do", "da")
        or following in word_set("adjectives")
        or (following not in nouns and _is_adjective(following, "Fem"))
    )
    if word in parts_with("verb"):
        return not (word in nouns and follows_a_noun)
    has_plural_object = following.endswith("s") and following[:-1] in nouns  # conta-gotas
    if follows_a_noun or (not has_plural_object and (word in nouns or _is_adjective(word, "Fem"))):
        return False
    endings = {"a": ("ar",), "e": ("er", "ir")}.get(word[-1:], ())
    return any(word[:-1] + ending in word_table("verbs") for ending in endings)


def _first_after_prefixes(parts: list[str]) -> int:
    """A prefix before a preposition is a noun: grão-mestre has a prefix, and grão-de-bico none."""
    for at, part in enumerate(parts[:-1]):
        is_prefix = part in word_set("prefixes") or part in parts_with("prefix")
        if not is_prefix or _is_linked(parts, at):
            return at
    return len(parts) - 1


def _is_linked(parts: list[str], at: int) -> bool:
    following = parts[at + 1]
    is_link = following in parts_with("link") and at + 2 < len(parts)
    return is_link or following.startswith(("d'", "d’"))


def _is_adjective(word: str, gender: str) -> bool:
    """Whether it is a listed adjective in that gender, or an unlisted word with such an ending."""
    masculines = ending_table("feminines").sources(word) if gender == "Fem" else [word]
    for masculine in masculines:
        if masculine in word_set("adjectives"):
            return True
        is_unlisted = word not in word_table("nouns") and masculine not in word_table("nouns")
        if is_unlisted and ending_table("word_classes").get(masculine).startswith("ADJ"):
            return True
    return False


def _qualifies_next(first: str, last: str) -> bool:
    """Whether an adjective comes before its noun: alto-forno, segunda-feira."""
    if first in parts_with("modifier"):
        return True
    return first not in word_table("nouns") and first in word_set("adjectives") and first != last


def _is_shade(parts: list[str]) -> bool:
    """A colour that a noun specifies never inflects: verde-garrafa, unlike verde-claro."""
    last = parts[-1]
    is_adjective = _is_adjective(last, "Masc") or _is_adjective(last, "Fem")
    return parts[0] in parts_with("colour") and (last in parts_with("shade") or not is_adjective)


def _is_loan(parts: list[str]) -> bool:
    """Whether it is spelt as no Portuguese word is, with no listed noun first: check-up."""
    return parts[0] not in word_table("nouns") and any(map(_FOREIGN.search, parts))


def _is_of_a_place(parts: list[str]) -> bool:
    """Whether one suffix is added to a whole name: cabo-verdiano, porto-alegrense."""
    return parts[0] in parts_with("place") and parts[-1].removesuffix("s").endswith(_OF_A_PLACE)
