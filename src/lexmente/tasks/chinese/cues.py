"""The default model's features. Each adverb looks only at what tells its own usages apart."""

from collections.abc import Callable
from typing import NamedTuple

from lexmente.chinese.analysis import token_of
from lexmente.chinese.segmenting import Tagged, tagged
from lexmente.tasks.chinese.constructions import constructions, sign
from lexmente.tasks.chinese.context import EDGE, TextAround, kinds, kinds_in, pairs, word_classes
from lexmente.tasks.cues import read_templates

_TEMPLATES = read_templates("chinese")
_AMOUNT, _AS_SOON_AS, _PLURAL, _JOINED = map(sign, ("amount", "as soon as", "plural", "joined"))
_FRAMES = frozenset(("@if", "@not", "@merely", "@imminent", "@quick", "@whoever"))


class _Clause(NamedTuple):
    """The adverb's clause: its `opening` up to the adverb, and its `rest`."""

    lemma: str
    context: TextAround
    previous: str
    opening: str
    rest: str
    words: list[Tagged]  # the words of the rest, then two edges
    counts: int  # amounts in the rest, up to two


def features(lemma: str, context: TextAround) -> dict[str, list[str]]:
    scope, own_cues = _SCOPES[lemma]
    before, after = context
    previous, opening, rest = context.clauses()
    words = [*tagged(rest), EDGE, EDGE]
    first, second = words[:2]
    _, durations, counts = _amounts(rest)
    classes = word_classes()
    start = {*kinds(first), *classes.get(rest[:1], ()), *classes.get(rest[:2], ())}
    cues = [
        *_TEMPLATES["neighbours"].fill(
            lemma=lemma,
            before=before[-1:],
            two_before=before[-2:],
            after=after[:1],
            two_after=after[:2],
            r1=token_of(first),
            r2=token_of(second),
            counts=counts,
            measured=counts + durations > 0,
        ),
        *map("next is ".__add__, start),
        *map("just after=".__add__, rest[:4]),
        *map("clause goes on with ".__add__, kinds_in(rest, words[:-2])),
    ]
    return {scope: cues + own_cues(_Clause(lemma, context, previous, opening, rest, words, counts))}


def _amounts(text: str) -> tuple[int, int, int]:
    """How many dates, durations and other amounts it holds, up to two of each."""
    found = [match.lastindex for match in _AMOUNT.finditer(text)]
    return min(found.count(1), 2), min(found.count(2), 2), min(found.count(3), 2)


def _linking(clause: _Clause) -> list[str]:
    """就 and 便 answer to a trigger: the opening, with the clause before if that is a subject."""
    _, (before, after), previous, opening, rest, _, counts = clause
    own, earlier = tagged(opening), tagged(previous)
    own_kinds, earlier_kinds = kinds_in(opening, own), kinds_in(previous, earlier)
    subject = len(opening) <= 4 and not any(tag[0] == "v" for _, tag in own)
    trigger = previous + opening if subject else opening
    left = own_kinds | earlier_kinds
    dates, durations, _ = _amounts(trigger)
    return [
        f"opening={min(len(opening), 1)},{subject}",
        f"trigger has date={dates > 0}",
        f"trigger has duration={durations > 0},{counts > 0}",
        f"trigger has 一 and a verb={bool(_AS_SOON_AS.search(trigger[-9:]))}",
        f"previous clause ends={previous[-1:]}",
        f"previous clause starts={previous[:1]}",
        f"也 follows={'也' in after},{rest[:1] == '是'}",
        f"不是 precedes={'不是' in before},{rest[:1] == '是'}",
        f"a topic follows={'@topic' in kinds_in(after, ())}",
        *map("trigger has ".__add__, left if subject else own_kinds),
        *[f"earlier {kind}" for kind in left if kind[0] == "@"],
        *[f"frame={kind},{rest[:1]}" for kind in left & _FRAMES],
        *map("last is ".__add__, kinds(own[-1]) if own else ()),
        *map("just before=".__add__, opening[-3:]),
        *map("before=".__add__, set((previous + opening)[-24:])),
        *map("pair before=".__add__, pairs(before[-14:])),
        *[f"word before={word}" for word, _ in earlier + own],
        *map("further back ".__add__, kinds_in(before, ())),
        *_construction_cues("linking", clause),
    ]


def _aspect(clause: _Clause) -> list[str]:
    """已 takes its usage from the predicate."""
    rest = clause.rest
    verb = _verb(clause)
    return [
        f"second word={clause.words[1][0]}",
        f"verb={verb[0]}",
        f"verb is {kinds(verb)[0]},{clause.counts > 0}",
        f"clause ends={rest[-1:]}",
        *[f"next word holds={character}" for character in clause.words[0][0]],
        *map("pair after=".__add__, pairs(rest[:9])),
        *_construction_cues("aspect", clause),
    ]


def _distributive(clause: _Clause) -> list[str]:
    """分别 and 先后 depend on which is plural: the subject, the objects or both."""
    _, (before, _), previous, opening, rest, words, counts = clause
    own, earlier = tagged(opening), tagged(previous)
    subject = own or earlier or [EDGE]
    plural = bool(_PLURAL.search(opening if len(opening) > 2 else previous + opening))
    listed, verb = bool(_JOINED.search(rest)), _verb(clause)
    return [
        f"plural subject={plural}",
        f"plural subject, list after={plural},{listed}",
        f"plural subject, amounts={plural},{counts}",
        f"plural subject, next={plural},{kinds(words[0])[0]}",
        f"list after, amounts={listed},{counts}",
        f"lists={min(len(_JOINED.findall(opening)), 2)},{listed}",
        f"verb={verb[0]}",
        f"verb is {kinds(verb)[0]}",
        f"clause ends={rest[-1:]}",
        f"words after={min(len(words) - 2, 5)}",
        f"subject ends={subject[-1][0]}",
        f"subject's last tags={','.join(tag for _, tag in subject[-2:])}",
        f"names before={min(sum(tag[:2] == 'nr' for _, tag in own), 3)}",
        f"characters before={min(len(opening) // 3, 4)},{not previous}",
        *map("subject starts with ".__add__, kinds(subject[0])),
        *map("subject ends with ".__add__, kinds(subject[-1])),
        *[f"earlier {kind}" for kind in kinds_in(before, earlier + own) if kind[0] == "@"],
        *map("pair before=".__add__, pairs(before[-14:])),
        *map("opening has ".__add__, kinds_in(opening, own)),
        # Said again, so that the many weak cues do not drown these strong ones.
        f"precedes={rest[:1]}",
        *map("next is ".__add__, kinds(words[0])),
        *map("after=".__add__, set(rest[:10])),
        *_construction_cues("distributive", clause),
    ]


def _degree(clause: _Clause) -> list[str]:
    """特别 and 十分 depend on the word that they grade, and on their place in the clause."""
    return [
        f"characters before={min(len(clause.opening), 2)}",
        f"words after={min(len(clause.words) - 2, 3)}",
        *[f"next word holds={character}" for character in clause.words[0][0]],
    ]


def _construction_cues(group: str, clause: _Clause) -> list[str]:
    """The main construction on each side, alone and with the others on the far side."""
    before, after = constructions(group)
    own, earlier = before.found_in(clause.opening), before.found_in(clause.previous)
    following = after.found_in(clause.rest)
    left = own[0] if own else f"earlier {earlier[0]}" if earlier else "nothing"
    right = following[0] if following else "nothing"
    return [
        f"led by={left}",
        f"leads to={right}",
        f"word, led by={clause.lemma},{left}",
        f"word, leads to={clause.lemma},{right}",
        f"led by and leads to={left},{right}",
        f"leads to and precedes={right},{clause.rest[:1]}",
        f"leads to and precedes two={right},{clause.rest[:2]}",
        *[f"opening holds={name}" for name in own],
        *[f"opening holds, leads to={name},{right}" for name in own],
        *[f"previous clause holds={name},{bool(own)}" for name in earlier],
        *[f"rest holds={name}" for name in following],
        *[f"led by, rest holds={left},{name}" for name in following],
    ]


def _verb(clause: _Clause) -> Tagged:
    """The first verb, adjective or idiom after the adverb."""
    return next((word for word in clause.words if word[1][0] in "vail"), EDGE)


_SCOPES: dict[str, tuple[str, Callable[[_Clause], list[str]]]] = {
    "就": ("就便", _linking),
    "便": ("就便", _linking),
    "已": ("已", _aspect),
    "分别": ("分别", _distributive),
    "先后": ("先后", _distributive),
    "特别": ("特别", _degree),
    "十分": ("十分", _degree),
}
