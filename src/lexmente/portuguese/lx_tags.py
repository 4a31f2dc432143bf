"""The LX tags of the TagShare paper, derived by rule from words with UD tags."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from lexmente.domain.words import Word
from lexmente.formats.shipped import data_path, portuguese_table, read_toml
from lexmente.portuguese.addresses import is_address
from lexmente.portuguese.spelling import ROMAN_NUMERALS
from lexmente.portuguese.tokens import Tokenizer

_ROMAN = ROMAN_NUMERALS.keys() - {"l"}  # alone, L is a letter
_NUMERALS = ("NUM", "ADJ", "PROPN")
_UNSETTLED = {"PPA", "PRS", "CARD", "SYB", "CJ"}
_COMPOUND_AUXILIARIES = ("ter", "haver")
_AUXILIARY_TAGS = {"V": "VAUX", "INF": "INFAUX", "GER": "GERAUX"}
_BEFORE_PARTICIPLE = ("ADV", "CL", "PRS")  # what may stand between auxiliary and participle


class _Unit(NamedTuple):
    keys: list[str]
    before: int  # how many words stand before the one that it is filed under
    tag: str


class LxTagger:
    """Tags by the tables `lx-*` of lexicon/portuguese. It never gives the tags for speech."""

    def __init__(self) -> None:
        self._defaults = read_toml(data_path("lexicon", "portuguese", "lx-defaults.toml"))
        self._words = {row["form"]: row for row in portuguese_table("lx-words")}
        self._units: dict[str, list[_Unit]] = {}  # by longest word, which is seldom a common one
        tokenizer = Tokenizer()
        for row in portuguese_table("lx-units"):
            keys = [piece.key for token in row["unit"].split() for piece in tokenizer.pieces(token)]
            anchor = max(keys, key=len)
            self._units.setdefault(anchor, []).append(_Unit(keys, keys.index(anchor), row["tag"]))
        self._default = lru_cache(maxsize=4096)(self._tag_by_class)
        # Prepositions are too common to stop at, and only matter where the tag is CJ.
        listed = [key for key, row in self._words.items() if row["tag"] != "PREP"]
        notable = [*listed, *self._units, *_ROMAN]
        self._notable = {case(key) for key in notable for case in (str, str.capitalize, str.upper)}

    def tag(self, words: Sequence[Word]) -> list[str]:
        """One tag a word. The words of a multiword unit are numbered: a/LADV1 pé/LADV2."""
        default = self._default
        tags = [default(word[2], word[3]) for word in words]
        units = []
        for place, word in enumerate(words):
            if word[0] in self._notable or tags[place] in _UNSETTLED:
                key = word[0].lower()
                _settle(words, tags, place)
                tags[place] = self._tag_by_form(words, key, place) or tags[place]
                for keys, before, tag in self._units.get(key, ()):
                    if _is_unit(keys, tag, words, place - before):
                        units.append((place - before, -len(keys), tag))
        free = 0
        for start, minus_length, tag in sorted(units):  # the first wins, and then the longest
            if start >= free:
                free = start - minus_length
                tags[start:free] = [f"{tag}{number + 1}" for number in range(-minus_length)]
        return tags

    def _tag_by_class(self, upos: str, feats: str) -> str:
        rules: dict[str, str] = self._defaults.get(upos, self._defaults["X"])
        return next((tag for feature, tag in rules.items() if feature in feats), rules["otherwise"])

    def _tag_by_form(self, words: Sequence[Word], key: str, place: int) -> str | None:
        """The tag of a Roman numeral, or of a listed word if its class and context allow."""
        word, listed = words[place], self._words.get(key)
        if listed is None:
            is_roman = key in _ROMAN and word.form.isupper() and word.upos in _NUMERALS
            return "DGTR" if is_roman else None
        holds = word.upos in listed["upos"].split()
        if holds and listed["context"] == "name":
            skipped = ("de", "o") if listed["tag"] == "PADR" else ()  # Rua do Ouro
            rest = [one for one in words[place + 1 : place + 4] if one.lemma not in skipped]
            holds = bool(rest) and rest[0].upos == "PROPN"
        elif holds and listed["context"] == "fraction":
            after = words[place + 1].lemma if place + 1 < len(words) else ""
            before = words[place - 1]
            counted = place > 0 and (before.upos == "NUM" or before.lemma == "um")
            is_noun = word.upos != "ADJ" and not key.startswith("quarto")  # also a room
            holds = after == "parte" or (counted and (after == "de" or is_noun))
        return listed["tag"] if holds else None


def _settle(words: Sequence[Word], tags: list[str], place: int) -> None:
    """Choose between the tags that one UD class covers."""
    form, tag = words[place].form, tags[place]
    if tag == "PPA":
        _mark_compound_tense(words, tags, place)
    elif tag == "PRS" and form.lower() in ("o", "a", "os", "as"):
        tags[place] = "CL"
    elif tag == "CARD" and form[0].isdigit():
        tags[place] = "DGT"
    elif tag == "SYB" and is_address(form):
        tags[place] = "EADR"


def _mark_compound_tense(words: Sequence[Word], tags: list[str], participle: int) -> None:
    before = participle - 1
    while before > 0 and tags[before] in _BEFORE_PARTICIPLE:
        before -= 1
    if before < 0 or words[before].lemma not in _COMPOUND_AUXILIARIES:
        return
    feats = words[participle].feats
    if tags[before] in _AUXILIARY_TAGS and "Fem" not in feats and "Plur" not in feats:
        tags[before], tags[participle] = _AUXILIARY_TAGS[tags[before]], "PPT"


def _is_unit(keys: list[str], tag: str, words: Sequence[Word], start: int) -> bool:
    """Whether a listed unit starts here and acts as one: not so in "de novo tipo"."""
    end = start + len(keys)
    if start < 0 or end > len(words) or words[end - 1].form.lower() != keys[-1]:
        return False
    if [word.form.lower() for word in words[start:end]] != keys:
        return False
    first, last = words[start].upos, words[end - 1].upos
    following = words[end].upos if end < len(words) else ""
    if tag in ("LPRS", "LITJ"):
        return True
    if "PROPN" in (first, last) or (
        first in ("VERB", "AUX") and words[start].lemma in ("ser", "ir")
    ):
        return False
    if tag == "LADV":
        return (last, following) not in (("ADJ", "NOUN"), ("DET", "NOUN"), ("NOUN", "ADJ"))
    if tag in ("LPREP", "LCJ"):
        return last not in ("DET", "PRON")
    return tag != "LREL" or first != "ADP"


@cache
def load_lx_tagger() -> LxTagger:
    return LxTagger()
