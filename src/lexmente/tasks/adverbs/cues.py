"""Describe an adverb's context as cues: short facts such as `next=adjective`."""

from collections.abc import Mapping
from functools import cache, lru_cache

from lexmente.formats.shipped import data_path, read_tsv
from lexmente.tasks.adverbs.context import EDGE, PAUSES, VERBS, Context, Token, subject_among

_CONTENT = frozenset({"noun", "adjective", "participle", *VERBS})
_NEARBY = 6


@cache
def _word_classes() -> Mapping[tuple[str, bool], list[str]]:
    rows = read_tsv(data_path("lexicon", "adverbs", "word-classes.tsv"))
    return {(row["lemma"], row["upos"] == "VERB"): row["classes"].split() for row in rows}


def classes_of(token: Token) -> list[str]:
    return _word_classes().get((token.lemma, token.role in VERBS or token.role == "participle"), [])


def neighbour_cues(context: Context) -> list[str]:
    """The two words on each side."""
    left, right = context.left, context.right
    previous, following = left[0], right[0]
    return [
        *_role_cues(left[1].role, previous.role, following.role, right[1].role),
        f"previous word={previous.lemma}",
        f"next word={following.lemma}",
        f"next form={following.form}",
        f"second previous word={left[1].lemma}",
        f"second next word={right[1].lemma}",
        f"previous words={left[1].lemma} {previous.lemma}",
        f"next words={following.lemma} {right[1].lemma}",
        f"previous word and next={previous.lemma},{following.role}",
        f"previous and next word={previous.role},{following.lemma}",
        f"next ending={following.form[-3:]}",
    ]


@cache
def _role_cues(second_previous: str, previous: str, following: str, second: str) -> tuple[str, ...]:
    """Kept, like the head's cues, because the same few come again and again."""
    opens, closes = _pauses(previous, following)
    return (
        "always",
        f"pauses={opens},{closes}",
        f"previous={previous}",
        f"next={following}",
        f"between={previous},{following}",
        f"previous two={second_previous},{previous}",
        f"next two={following},{second}",
    )


@lru_cache(maxsize=20_000)
def _head_cues(lemma: str, role: str) -> tuple[str, ...]:
    cues = [f"head={lemma}", f"head as={lemma},{role == 'participle'}", f"head ending={lemma[-4:]}"]
    for name in classes_of(Token(lemma, lemma, role)) or ["other"]:
        cues += (f"head class={name}", f"head class and form={name},{role}")
    return tuple(cues)


def structure_cues(context: Context) -> list[str]:
    """The word modified, the verb and its subject."""
    left, right = context.left, context.right
    place, head, before_head = context.modified()
    opens, closes = _pauses(left[0].role, right[0].role)
    cues = [
        f"stands={place} {head.role}",
        f"pause and head={opens != 'no'},{closes != 'no'},{place}",
        *_head_cues(head.lemma, head.role),
    ]
    if head.role == "participle" or head.role == "adjective":
        support = next((token for token in before_head[:4] if token.role in VERBS), EDGE)
        cues += (
            f"support={support.lemma},{head.role}",
            f"support tense={support.tense},{head.role}",
        )
        if place == "before":
            cues.append(f"after head={right[1].lemma},{head.role}")
    verb = head if head.role == "finite" else _nearest_finite(context)
    cues += (f"person={verb.person}", f"tense={verb.tense}", f"verb={verb.lemma}")
    subject = subject_among(before_head)
    kinds = ["speaker"] if verb.person == "1" else classes_of(subject) or [subject.role]
    cues += [f"subject={kind}" for kind in kinds]
    if any(token.role == "not" for token in left[:3]):
        cues.append("negated")
    nearby = left[:_NEARBY] + right[:_NEARBY]
    cues += [f"near={token.lemma}" for token in nearby if token.role in _CONTENT]
    return list(dict.fromkeys(cues))


def _pauses(before: str, after: str) -> tuple[str, str]:
    opens = before in PAUSES or before in ("and", "that")
    return before if opens else "no", after if after in PAUSES else "no"


def _nearest_finite(context: Context) -> Token:
    for distance in range(max(len(context.left), len(context.right))):
        for side in (context.left, context.right):
            if distance < len(side) and side[distance].role == "finite":
                return side[distance]
    return EDGE
