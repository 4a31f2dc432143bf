"""An adverb's neighbours, and the word that it most likely modifies."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from lexmente.domain.memo import Memo
from lexmente.domain.words import Reading, WordColumns, parse_feats

VERBS = frozenset({"finite", "infinitive", "gerund"})
GRADABLE = frozenset({"adjective", "participle", "adverb"})
PAUSES = frozenset({"comma", "dash", "colon", "edge"})
_NOMINAL = frozenset({"noun", "name", "pronoun"})
_CLITICS = frozenset({"se", "me", "te", "nos", "vos", "lhe", "lhes", "o", "a", "os", "as"})
_CLITICS |= {"lo", "la", "los", "las"}
_ROLE_BY_TAG = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "CCONJ": "and",
    "DET": "determiner",
    "NOUN": "noun",
    "NUM": "number",
    "PRON": "pronoun",
    "PROPN": "name",
    "SCONJ": "that",
}
_ROLE_BY_VERB_FORM = {"Part": "participle", "Inf": "infinitive", "Ger": "gerund"}
_ROLE_BY_MARK = {",": "comma", ";": "colon", ":": "colon"}
_ROLE_BY_MARK |= dict.fromkeys(("-", "--", "–", "—", "(", ")", "[", "]"), "dash")
_ROLE_BY_MARK |= dict.fromkeys((".", "!", "?", "...", "…"), "edge")


@dataclass(slots=True)
class Token:
    """A word as the cues see it. `role` is a tag that tells verb forms and clitics apart."""

    form: str
    lemma: str
    role: str
    person: str = ""
    tense: str = ""
    agreement: str = ""


EDGE = Token("|", "|", "edge")


def _token(reading: Reading) -> Token | None:
    """None for quotation marks and stray signs, which say nothing of structure."""
    form, lemma, tag, feats = reading
    features = _features[feats]
    if tag == "PUNCT" or (not form[0].isalnum() and form not in "%$"):
        mark = _ROLE_BY_MARK.get(form)
        return None if mark is None else EDGE if mark == "edge" else Token(mark, mark, mark)
    if tag in ("VERB", "AUX"):
        role = _ROLE_BY_VERB_FORM.get(features.get("VerbForm", ""), "finite")
    elif form in ("não", "nunca", "nem"):
        role = "not"
    elif form == "que":
        role = "that"
    elif tag == "PRON" and form in _CLITICS:
        role = "clitic"
    else:
        role = _ROLE_BY_TAG.get(tag, "other")
    return Token(
        "0" if form[0].isdigit() else form,
        "0" if form[0].isdigit() else lemma.lower(),
        role,
        features.get("Person", ""),
        features.get("Mood", "") + features.get("Tense", ""),
        features.get("Gender", "") + features.get("Number", ""),
    )


_features = Memo(parse_feats)
_token_of = Memo(_token, limit=100_000).__getitem__


@dataclass(slots=True)
class Context:
    """`left` runs outward from the adverb, as `right` does; both end in edges."""

    left: list[Token]
    own: Token
    right: list[Token]

    @classmethod
    def of(cls, words: WordColumns, start: int, end: int) -> "Context":
        readings, starts, ends = words
        tokens = list(map(_token_of, readings))
        first, after = bisect_right(ends, start), bisect_left(starts, end)
        return cls(
            [*filter(None, reversed(tokens[:first])), EDGE, EDGE, EDGE],
            next(filter(None, tokens[first:after]), EDGE),
            [*filter(None, tokens[after:]), EDGE, EDGE, EDGE],
        )

    def modified(self) -> tuple[str, Token, list[Token]]:
        """How the adverb stands to its likely head, the head, and the words before the head."""
        after = skipping(self.right, ("clitic", "not"))
        before = skipping(self.left, ("clitic", "adverb"))
        following, previous = self.right[after], self.left[before]
        if following.role in GRADABLE and not (
            following.role == "adverb" and previous.role in VERBS
        ):
            return "before", following, self.left
        if previous.role in VERBS or previous.role == "participle":
            if following.role in VERBS and following.role != "finite":
                return "between", following, self.left
            return "after", previous, self.left[before + 1 :]
        if following.role in VERBS and (previous.role in PAUSES or not self._verb_behind(4)):
            return "before", following, self.left
        if previous.role == "adjective" and self.left[before + 1].role not in _NOMINAL:
            return "after", previous, self.left[before + 1 :]
        if distance := self._verb_behind(12):
            return "far after", self.left[distance], self.left[distance + 1 :]
        for token in self.right:
            if token.role in VERBS:
                return "far before", token, self.left
        return "alone", EDGE, self.left

    def _verb_behind(self, within: int) -> int | None:
        for distance, token in enumerate(self.left[:within]):
            if token.role in VERBS or token.role == "participle":
                return distance
            if token.role in PAUSES or token.role == "that":
                break
        return None


def subject_among(before: Sequence[Token]) -> Token:
    """The nearest noun or pronoun that no preposition governs."""
    for place, token in enumerate(before[:-2]):
        if token.role in _NOMINAL:
            start = skipping(before[place + 1 :], ("determiner", "adjective", "number", "name"))
            if before[place + 1 + start].role != "preposition":
                return token
    return EDGE


def skipping(tokens: Sequence[Token], roles: tuple[str, ...]) -> int:
    place = 0
    while tokens[place].role in roles:
        place += 1
    return place
