"""Tell a reduced adverb from an adjective, where the grammar of the sentence settles it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lexmente.domain.analysed import Context, Token
from lexmente.formats.shipped import data_path, read_toml
from lexmente.portuguese.roles import VERBS, skipping
from lexmente.tasks.cues import classes_of

WORDS = read_toml(data_path("lexicon", "adverbs", "coordination.toml"))
MANNER = frozenset({"MS", "MV"})
_OF_THE_SENTENCE = frozenset({"PC", "PS", "PAa", "PAm", "PAh", "PAs"})
_PARTICIPLE = re.compile("[a-zç]+[ai]da")
_STARTS_CLAUSE = ("determiner", "pronoun", "name", "that")


def is_adverb(
    context: Context, rest: Sequence[str], own_labels: Sequence[str], its_labels: Sequence[str]
) -> bool | None:
    """Whether the first word of a coordination is an adverb; None leaves it to the model.

    `rest` is what follows that word, up to the full adverb, whose classes are `its_labels`.
    """
    before = _before_coordination(context.left)
    if not any(word in WORDS["links"] for word in rest):
        if before[0].lemma in WORDS["outcome_verbs"] and _OF_THE_SENTENCE & set(its_labels):
            return False  # saiu ilesa, milagrosamente
        return (
            _is_listed_manner(before[0], context.own, context.right[0]) and own_labels[0] in MANNER
        )
    if before[0].form in WORDS["manner_nouns"] and before[1].form in ("de", "um", "uma"):
        return False  # de modo grave e irremediavelmente
    has_pause = any(a == "," and b in WORDS["links"] for a, b in pairwise(rest))
    following = context.right[skipping(context.right, ("clitic", "not"))]
    if before[0].role in VERBS and _opens_clause(before, following, has_pause):
        return False  # anda preocupada, mas felizmente dorme
    is_comment = _OF_THE_SENTENCE.issuperset(its_labels) and _OF_THE_SENTENCE.isdisjoint(own_labels)
    return False if is_comment and (has_pause or following.role == "finite") else None


def _before_coordination(left: Sequence[Token]) -> Sequence[Token]:
    """The words to the left, past any degree words, pronouns and earlier members of a list."""
    while True:
        left = left[skipping(left, ("adverb", "clitic")) :]
        if left[0].role != "comma" or left[1].role not in ("adjective", "participle"):
            return left
        left = left[2:]


def _is_copula(verb: Token) -> bool:
    return verb.lemma in WORDS["linking_verbs"] or "being" in classes_of(verb.lemma, verb.role)


def _is_listed_manner(verb: Token, own: Token, following: Token) -> bool:
    """With only a comma, as in falou clara, sucintamente, both must go with the verb before."""
    if verb.role not in VERBS or _is_copula(verb):
        return False
    if following.role in ("adjective", "participle", "adverb", "finite", "that"):
        return False
    if verb.lemma in WORDS["speaking_verbs"]:  # the tagger then takes calma for a noun
        return True
    # In saiu calada, lentamente the participle describes the subject.
    return own.role in ("adjective", "adverb") and not _PARTICIPLE.fullmatch(own.form)


def _opens_clause(before: Sequence[Token], following: Token, has_pause: bool) -> bool:
    """Whether the full adverb goes with a later verb, and not with the one before."""
    if following.role == "finite":
        is_subject = any(token.form in ("quem", "que") for token in before[1:3])
        return has_pause or not is_subject  # quem age lenta e cuidadosamente vence
    return has_pause and _is_copula(before[0]) and following.role in _STARTS_CLAUSE
