"""Describe an adverb's context as cues: short facts such as `next=adjective`."""

from collections.abc import Mapping
from functools import cache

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
    opens, closes = _pauses(context)
    return [
        "always",
        f"pauses={opens},{closes}",
        f"previous={previous.role}",
        f"next={following.role}",
        f"between={previous.role},{following.role}",
        f"previous two={left[1].role},{previous.role}",
        f"next two={following.role},{right[1].role}",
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


def structure_cues(context: Context) -> list[str]:
    """The word modified, the verb and its subject."""
    left, right = context.left, context.right
    place, head, before_head = context.modified()
    opens, closes = _pauses(context)
    cues = [
        f"stands={place} {head.role}",
        f"head={head.lemma}",
        f"head as={head.lemma},{head.role == 'participle'}",
        f"head ending={head.lemma[-4:]}",
        f"pause and head={opens != 'no'},{closes != 'no'},{place}",
    ]
    for name in classes_of(head) or ["other"]:
        cues += (f"head class={name}", f"head class and form={name},{head.role}")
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
    nearby = (*left[:_NEARBY], *right[:_NEARBY])
    cues += [f"near={token.lemma}" for token in nearby if token.role in _CONTENT]
    return list(dict.fromkeys(cues))


def _pauses(context: Context) -> tuple[str, str]:
    before, after = context.left[0].role, context.right[0].role
    opens = before in PAUSES or before in ("and", "that")
    return before if opens else "no", after if after in PAUSES else "no"


def _nearest_finite(context: Context) -> Token:
    for distance in range(max(len(context.left), len(context.right))):
        for side in (context.left, context.right):
            if distance < len(side) and side[distance].role == "finite":
                return side[distance]
    return EDGE
