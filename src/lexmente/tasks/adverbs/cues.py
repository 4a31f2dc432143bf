"""Describe an adverb's context as cues: short facts such as `next=adjective`."""

from functools import cache, lru_cache

from lexmente.domain.analysed import EDGE, Context, Token
from lexmente.domain.trees import ROOT
from lexmente.portuguese.modifiers import Modifier
from lexmente.portuguese.roles import PAUSES, VERBS
from lexmente.tasks.cues import CONTENT, classes_of, read_templates

TEMPLATES = read_templates("adverbs")
_CLOSE = 2  # words from its head
_NEARBY = 6  # words on each side


def neighbour_cues(context: Context) -> list[str]:
    """Cues from the two words on each side."""
    left, _, right = context
    l2, l1, r1, r2 = left[1], left[0], right[0], right[1]
    words = TEMPLATES["words"].fill(l2=l2, l1=l1, r1=r1, r2=r2, ending=r1.form[-3:])
    return _role_cues(l2.role, l1.role, r1.role, r2.role) + words


@cache
def _role_cues(l2: str, l1: str, r1: str, r2: str) -> list[str]:
    """These are cached, like the head's cues, because the same few come again and again."""
    return TEMPLATES["roles"].fill(l2=l2, l1=l1, r1=r1, r2=r2, pauses=",".join(_pauses(l1, r1)))


@lru_cache(maxsize=20_000)
def _head_cues(lemma: str, role: str) -> tuple[str, ...]:
    cues = [f"head={lemma}", f"head as={lemma},{role == 'participle'}", f"head ending={lemma[-4:]}"]
    for name in classes_of(lemma, role) or ["other"]:
        cues += (f"head class={name}", f"head class and form={name},{role}")
    return tuple(cues)


def structure_cues(context: Context, modifier: Modifier) -> list[str]:
    """Cues from the word that it modifies, the verb and its subject."""
    left, _, right = context
    tokens = modifier.sentence.tokens
    head, subject, place = tokens[modifier.head], tokens[modifier.subject], _stands(modifier)
    opens, closes = _pauses(left[0].role, right[0].role)
    cues = [
        f"stands={place} {head.role}",
        f"pause and head={opens != 'no'},{closes != 'no'},{place}",
        *_head_cues(head.lemma, head.role),
    ]
    if head.role in ("participle", "adjective"):
        before_head = reversed(tokens[max(modifier.head - 5, 0) : modifier.head])
        support = next((token for token in before_head if token.role in VERBS), EDGE)
        cues += (
            f"support={support.lemma},{head.role}",
            f"support tense={support.tense},{head.role}",
        )
        if place == "before":
            cues.append(f"after head={tokens[modifier.head + 1].lemma},{head.role}")
    verb = head if head.role == "finite" else _nearest_finite(context)
    cues += (f"person={verb.person}", f"tense={verb.tense}", f"verb={verb.lemma}")
    kinds = (
        ["speaker"]
        if verb.person == "1"
        else classes_of(subject.lemma, subject.role) or [subject.role]
    )
    cues += [f"subject={kind}" for kind in kinds]
    if any(token.role == "not" for token in left[:3]):
        cues.append("negated")
    nearby = left[:_NEARBY] + right[:_NEARBY]
    cues += [f"near={token.lemma}" for token in nearby if token.role in CONTENT]
    return list(dict.fromkeys(cues))


def _stands(modifier: Modifier) -> str:
    """Where the adverb stands, seen from the word that it modifies."""
    head, places = modifier.head, modifier.places
    if head == ROOT:
        return "alone"
    if head < places.start:
        return "after" if places.start - head <= _CLOSE else "far after"
    return "before" if head - places[-1] <= _CLOSE else "far before"


def _pauses(before: str, after: str) -> tuple[str, str]:
    opens = before in PAUSES or before in ("and", "that")
    return before if opens else "no", after if after in PAUSES else "no"


def _nearest_finite(context: Context) -> Token:
    for distance in range(max(len(context.left), len(context.right))):
        for side in (context.left, context.right):
            if distance < len(side) and side[distance].role == "finite":
                return side[distance]
    return EDGE
