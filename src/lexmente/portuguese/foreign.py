"""Tell whether a word stands in Spanish, Italian, Galician or Catalan, which share our -mente."""

import re
from functools import cache, lru_cache

from lexmente.domain.memo import Memo
from lexmente.formats.shipped import data_path, kinds_of_words, portuguese_table, read_toml
from lexmente.portuguese.broken_words import is_known
from lexmente.portuguese.cleaning import clean

# How far a word of each kind speaks for another language. `shared` words are also Galician,
# and `doubtful` ones also occur in old or careless Portuguese.
_WEIGHTS = {"foreign": 1.0, "doubtful": 0.5, "unknown": 0.3, "shared": -0.1, "portuguese": -1.0}
_ENOUGH, _ENOUGH_A_WORD = 1.0, 0.08
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_PUNCTUATION = ".,;:!?…«»“”‘’\"'()[]-–—*_"
_QUOTATION = re.compile(r'«[^«»]*»|“[^“”]*”|"[^"]*"|\([^()]*\)')
# A capital inside a sentence may open a name or a title, which can run to the adverb or a mark.
_TITLE = re.compile(r"(?<=\w )[A-ZÀ-Ý](?:(?!\w{0,30}mente\b)[^.,;:!?])*")
_SHORTEST_PART = 3  # words; a shorter quotation is judged with its sentence


def is_foreign(sentence: str, start: int, end: int) -> bool:
    """Whether a span is in another language, by its quotation or else by its sentence.

    A short sentence whose every word is also Portuguese counts as Portuguese.
    """
    if _kinds().get(sentence[start:end].lower()) == "foreign":
        return True
    text = _one_voice(sentence, start)
    # Most Portuguese is known at once, by letters and words that the other languages lack.
    if "ã" in text or "ç" in text or "ê" in text or "õ" in text:
        return False
    return not (" em " in text or " um " in text or " uma " in text) and _weighs_as_foreign(text)


def _one_voice(sentence: str, position: int) -> str:
    """The quotation around a position, or else its side of any colon, without the quotations."""
    if '"' in sentence or "«" in sentence or "“" in sentence or "(" in sentence:
        for quoted in _QUOTATION.finditer(sentence):
            if quoted.start() < position < quoted.end():
                return quoted[0] if len(quoted[0].split()) >= _SHORTEST_PART else sentence
        sentence = _QUOTATION.sub(lambda quoted: " " * len(quoted[0]), sentence)
    if ":" in sentence:
        side = sentence[:position].rpartition(":")[2] + sentence[position:].partition(":")[0]
        return side if len(side.split()) >= _SHORTEST_PART else sentence
    return sentence


@lru_cache(maxsize=4)
def _weighs_as_foreign(text: str) -> bool:
    """Whether enough words are foreign, apart from a title among words that could be ours."""
    text = text.lower() if text.isupper() else text
    weights = _weights(text)
    needed = max(_ENOUGH, _ENOUGH_A_WORD * len(weights))
    if sum(weights) < needed or max(weights) <= _WEIGHTS["unknown"]:
        return False
    frame = _weights(_TITLE.sub("", text).rstrip(_PUNCTUATION + " "))
    return len(frame) < 2 or sum(frame) >= _WEIGHTS["doubtful"]


def _weights(text: str) -> list[float]:
    first, *words = text.lstrip("-–— ").split() or [""]
    return [_weight(first.lower()), *map(_weight, words)]


def _kind(word: str) -> str:
    if listed := _kinds().get(word):
        return listed
    for kind, pattern in _spellings().items():
        if pattern.search(word) and not (kind == "doubtful" and is_known(word)):
            return kind
    return "" if is_known(word) else "unknown"


def _weigh(written: str) -> float:
    """A capitalised word may be a name, and a name says nothing against Portuguese."""
    if "¿" in written or "¡" in written:
        return _WEIGHTS["foreign"]
    word = clean(written).text.strip(_PUNCTUATION)
    if not _WORD.fullmatch(word):
        return 0.0
    weight = _WEIGHTS.get(_kind(word.lower()), 0.0)
    return min(weight, 0.0) if word[0].isupper() else weight


_weight = Memo(_weigh, limit=100_000).__getitem__


@cache
def _kinds() -> dict[str, str]:
    contractions = {row["form"]: "shared" for row in portuguese_table("contractions")}
    return contractions | kinds_of_words("language-cues")


@cache
def _spellings() -> dict[str, re.Pattern[str]]:
    kinds = read_toml(data_path("lexicon", "portuguese", "language-spellings.toml"))
    return {kind: re.compile("|".join(patterns)) for kind, patterns in kinds.items()}
