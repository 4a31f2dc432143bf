"""Tell whether a word stands in Spanish, Italian, Galician or Catalan, which share our -mente."""

import re
from functools import cache, lru_cache

from lexmente.domain.memo import Memo
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.broken_words import is_known
from lexmente.portuguese.cleaning import clean

# How far a word of each kind speaks for another language. `shared` words are also Galician,
# and `doubtful` ones also occur in old or careless Portuguese.
_WEIGHTS = {"foreign": 1.0, "doubtful": 0.5, "unknown": 0.35, "shared": -0.2, "portuguese": -1.0}
_ENOUGH, _ENOUGH_A_WORD = 1.0, 0.08
_OURS = re.compile(r"[ãõçâêô]|[aeiou][ln]h[aeiou]|[aeu]m$|[aáií]vel$|-(?:se|me|lhes?|nos)$")
_THEIRS = re.compile(
    r"ñ|[¿¡]|(?:ón|án|én|ería|aría|[a-z]{3}dad|zion[ei]|[aei]ndose|iendo|ieron|iamo|ità|[a-z]{3}ió)$"
    r"|[a-z]{2}blemente$|^ll[aeou][a-z]{2}|[a-z]{2}[òì]$|^(?:[ud]?l|dell|all|nell|un|c)['’][a-zè]"
)
_WORD = re.compile(r"[¿¡]|(?<![\w@#/])[^\W\d_]++(?:['’-][^\W\d_]++)*+(?![\w@/])")
_QUOTATION = re.compile(r'«[^«»]*»|“[^“”]*”|"[^"]*"|\([^()]*\)')
_SHORTEST_QUOTATION = 3  # words; a shorter one is judged with its sentence


def is_foreign(sentence: str, start: int, end: int) -> bool:
    """Judged by the quotation that a span is in, or else by the rest of its sentence.

    A short sentence whose every word is also Portuguese counts as Portuguese.
    """
    if _kinds().get(sentence[start:end].lower()) == "foreign":
        return True
    if '"' in sentence or "«" in sentence or "“" in sentence or "(" in sentence:
        for quoted in _QUOTATION.finditer(sentence):
            if quoted.start() < start < quoted.end():
                if len(quoted[0].split()) >= _SHORTEST_QUOTATION:
                    return _reads_as_foreign(quoted[0])
                return _reads_as_foreign(sentence)
        sentence = _QUOTATION.sub(" ", sentence)
    return _reads_as_foreign(sentence)


def _reads_as_foreign(text: str) -> bool:
    # Most Portuguese is known at once, by letters and words that the other languages lack.
    if "ã" in text or "õ" in text or " em " in text or " uma " in text or " um " in text:
        return False
    return _weighs_as_foreign(text)


@lru_cache(maxsize=4)
def _weighs_as_foreign(text: str) -> bool:
    text = clean(text).text
    words = _WORD.findall(text.lower() if text.isupper() else text)
    if not words:
        return False
    words[0] = words[0].lower() if _kind(words[0].lower()) != "unknown" else words[0]
    weights = list(map(_weight, words))
    needed = max(_ENOUGH, _ENOUGH_A_WORD * len(words))
    return sum(weights) >= needed and max(weights) > _WEIGHTS["unknown"]


def _kind(word: str) -> str:
    if listed := _kinds().get(word):
        return listed
    if _OURS.search(word):
        return "portuguese"
    if _THEIRS.search(word):
        return "foreign"
    return "" if is_known(word) else "unknown"


def _weigh(word: str) -> float:
    """A capitalised word may be a name, and a name says nothing against Portuguese."""
    weight = _WEIGHTS.get(_kind(word.lower()), 0.0)
    return min(weight, 0.0) if word[0].isupper() else weight


_weight = Memo(_weigh, limit=100_000).__getitem__


@cache
def _kinds() -> dict[str, str]:
    rows = read_tsv(data_path("lexicon", "portuguese", "language-cues.tsv"))
    return {row["form"]: row["kind"] for row in rows}
