"""From an adjective to its -mente adverb, and back."""

from lexmente.portuguese.morphology.degrees import accented_adjectives, superlative_bases
from lexmente.portuguese.morphology.letters import MAX_LETTERS, checked_word, unstress
from lexmente.portuguese.morphology.nominals import adjectives, feminines
from lexmente.portuguese.morphology.rules import ending_table, inverse_table, word_table
from lexmente.portuguese.spelling import normalise

_SUFFIX = "mente"
_SHORTEST_GUESS = 4


def adverb_from(adjective: str) -> str:
    """The adverb as it would be spelt, whether or not anyone uses it: amável, amavelmente."""
    return _stems(checked_word(adjective))[0] + _SUFFIX


def _stems(adjective: str) -> list[str]:
    """What the adjective becomes before -mente, the usual spelling first."""
    if adjective in word_table("adverb_stems"):
        return word_table("adverb_stems")[adjective].split("/")
    stems = [unstress(feminine) for feminine in feminines(adjective, "ADJ")]
    # Adjectives in -ês keep their old feminine, the same as the masculine: portuguesmente.
    return [unstress(adjective), *stems] if adjective.endswith("ês") else stems


def adjectives_from(adverb: str) -> list[str]:
    """The masculine singular adjectives that may give an adverb, likeliest first.

    Empty when what precedes -mente is no adjective (semente, aumente). Outside our lists the
    accent is a guess from the ending, and the word need not exist.
    """
    word = normalise(adverb)
    stem = unstress(word.removesuffix(_SUFFIX))
    if not word.endswith(_SUFFIX) or len(word) > MAX_LETTERS or not stem.replace("-", "").isalpha():
        return []
    if word in adjectives() or word in word_table("nouns"):
        return []
    masculines = [*ending_table("feminines").sources(stem)]
    if stem.endswith("a"):
        masculines += ending_table("feminines").sources(stem[:-1] + "á")  # mamente, from má
    if stem.endswith("ã"):
        masculines.append(stem + "o")
    masculines += [*inverse_table("adverb_stems").get(stem, ()), stem]
    found = [
        adjective
        for masculine in dict.fromkeys(map(unstress, masculines))
        for adjective in accented_adjectives(masculine)
        if stem in _stems(adjective)
    ]
    listed = [adjective for adjective in found if adjective in adjectives()]
    if listed or len(stem) < _SHORTEST_GUESS or _is_verb_form(word):
        return listed
    return [adjective for adjective in found if unstress(adjective) == unstress(found[0])]


def _is_verb_form(word: str) -> bool:
    """Whether it is a form of a listed verb, as desmente is of desmentir."""
    return any(word[:-1] + ending in word_table("verbs") for ending in ("ar", "ir"))


def plain_adverb(superlative: str) -> list[str]:
    """The adverbs of which this is the superlative: lentissimamente, lentamente.

    Empty for any other word, and for those with a stem of their own (otimamente, maximamente).
    """
    word = unstress(normalise(superlative))
    for suffix in ("íssimo", "érrimo", "ílimo"):
        ending = unstress(suffix[:-1]) + "a" + _SUFFIX
        if word.endswith(ending) and len(word) <= MAX_LETTERS:
            bases = superlative_bases(word.removesuffix(ending) + suffix)
            return list(dict.fromkeys(_stems(base)[0] + _SUFFIX for base in bases))
    return []
