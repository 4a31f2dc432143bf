"""Learn from a corpus which modern word each of its old spellings stands for."""

import re
from collections import Counter, defaultdict

from rapidfuzz.distance import Levenshtein

from lexmente.portuguese.spelling import fold, sound_key

_OLD_LETTERS = re.compile(r"ll|mm|nn|ff|pp|tt|ph|th")
_OLD_TEXT = 0.004  # of its tokens look old; in novels of 1900 it is 0.02, in today's news 0.0005
_USUAL = 0.2  # an old spelling's least share of its word's tokens in old texts
_DECLINE = 8  # times smaller that share must be in modern texts


def looks_old(token: str) -> bool:
    """Whether a word has ph, ll or the like. Names keep such letters, so they do not count."""
    return token.islower() and _OLD_LETTERS.search(token) is not None


def is_old_text(old_tokens: int, tokens: int) -> bool:
    """Whether a text is spelt as before 1911, given how many of its tokens look old."""
    return old_tokens > _OLD_TEXT * tokens


def modern_spellings(in_old: Counter[str], in_modern: Counter[str]) -> dict[str, str]:
    """From counts of words in old and in modern texts: ella is ela, and agua is água.

    A form is rewritten as one that sounds like it and has taken its place, so avô and avó or pacto
    and pato stay apart, and a corpus of one period stays as it is. A rare word that only the old
    texts have may be mistaken for a modern one.
    """
    by_sound = defaultdict(list)
    for word in filter(_is_word, in_modern if in_old else ()):
        by_sound[sound_key(word)].append(word)

    def gave_way(word: str, rival: str) -> bool:
        if "ó" in word and fold(rival).count("o") < fold(word).count("o"):
            return False  # an open o was never a u: descórou is not descurou
        then, now = (texts[word] / (texts[word] + texts[rival]) for texts in (in_old, in_modern))
        return then > _USUAL and then > _DECLINE * now

    rewritten = {}
    for word in filter(_is_word, in_old):
        rivals = [rival for rival in by_sound[sound_key(word)] if gave_way(word, rival)]
        if rivals:
            ranked = ((Levenshtein.distance(word, r), -in_modern[r], r) for r in rivals)
            rewritten[word] = min(ranked)[2]
    return {word: rewritten.get(modern, modern) for word, modern in rewritten.items()}


def _is_word(token: str) -> bool:
    return token.replace("-", "").isalpha()
