"""Guess, without a parser, which words around a target are its head, its verb and its subject."""

from collections.abc import Sequence

from lexmente.domain.analysed import EDGE, Context, Token

VERBS = frozenset({"finite", "infinitive", "gerund"})
PAUSES = frozenset({"comma", "dash", "colon", "edge"})
NOMINAL = frozenset({"noun", "name", "pronoun"})
_GRADABLE = frozenset({"adjective", "participle", "adverb"})


def modified(context: Context) -> tuple[str, Token, list[Token]]:
    """How a modifier stands to its likely head, the head, and the words before the head."""
    left, _, right = context
    before = skipping(left, ("clitic", "adverb"))
    following, previous = right[skipping(right, ("clitic", "not"))], left[before]
    if following.role in _GRADABLE and not (following.role == "adverb" and previous.role in VERBS):
        return "before", following, left
    if previous.role in VERBS or previous.role == "participle":
        if following.role in VERBS and following.role != "finite":
            return "between", following, left
        return "after", previous, left[before + 1 :]
    if following.role in VERBS and (previous.role in PAUSES or not _verb_behind(left[:4])):
        return "before", following, left
    if previous.role == "adjective" and left[before + 1].role not in NOMINAL:
        return "after", previous, left[before + 1 :]
    if distance := _verb_behind(left[:12]):
        return "far after", left[distance], left[distance + 1 :]
    for token in right:
        if token.role in VERBS:
            return "far before", token, left
    return "alone", EDGE, left


def _verb_behind(left: Sequence[Token]) -> int | None:
    for distance, token in enumerate(left):
        if token.role in VERBS or token.role == "participle":
            return distance
        if token.role in PAUSES or token.role == "that":
            break
    return None


def subject_among(before: Sequence[Token]) -> Token:
    """The nearest noun or pronoun that no preposition governs."""
    for place, token in enumerate(before[:-2]):
        if token.role in NOMINAL:
            start = skipping(before[place + 1 :], ("determiner", "adjective", "number", "name"))
            if before[place + 1 + start].role != "preposition":
                return token
    return EDGE


def skipping(tokens: Sequence[Token], roles: tuple[str, ...]) -> int:
    """The place of the first token that has none of the roles."""
    place = 0
    while tokens[place].role in roles:
        place += 1
    return place
