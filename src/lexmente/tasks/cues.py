"""Describe a target's context as cues: short facts such as `next=adjective`.

Most come from templates in a `cues.toml`. The one at the top of `lexicon/` serves users' tasks.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import takewhile
from operator import attrgetter
from types import SimpleNamespace

from lexmente.domain.analysed import EDGE, Context, Token
from lexmente.formats.shipped import data_path, read_toml, read_tsv
from lexmente.portuguese.structure import NOMINAL, PAUSES, VERBS, modified, skipping, subject_among

CONTENT = frozenset({"noun", "adjective", "participle", *VERBS})
_FIELD = re.compile(r"\{([\w.]+)\}")
_FILLERS = ("clitic", "adverb", "not")  # that may stand between a verb and its neighbours
_PERCENTS = (2, 5, 10, 20, 30, 50)
_NEARBY = 5  # words on each side


class Templates:
    """Templates such as `previous word={l1.lemma}`, joined so that one call fills them all."""

    def __init__(self, templates: Iterable[str]) -> None:
        parts = _FIELD.split("\n".join(templates).replace("%", "%%"))
        self._pattern, self._values = "%s".join(parts[::2]), attrgetter(*parts[1::2])

    def fill(self, **values: object) -> list[str]:
        """This takes half as long as `str.format_map`."""
        filled: str = self._pattern % self._values(SimpleNamespace(**values))
        return filled.split("\n")

    def around(self, left: Sequence[Token], right: Sequence[Token], **values: object) -> list[str]:
        """Like `fill`, with the two nearest words of each side as l1, l2, r1 and r2."""
        return self.fill(l1=left[0], l2=left[1], r1=right[0], r2=right[1], **values)


@cache
def read_templates(task: str = "") -> dict[str, Templates]:
    """The groups of a shipped task's templates, or else of the general ones."""
    groups = read_toml(data_path("lexicon", task, "cues.toml"))
    return {name: Templates(templates) for name, templates in groups.items()}


def general_cues(language: str, context: Context) -> list[str]:
    """Cues that suit any word of a language."""
    cues = read_templates()["neighbours"].around(context.left, context.right, own=context.own)
    cues += _chinese_cues(context) if language == "zh" else _portuguese_cues(context)
    return list(dict.fromkeys(cues))


def _portuguese_cues(context: Context) -> list[str]:
    """The verb that it goes with and that verb's neighbours, its head, and the words nearby."""
    left, own, right = context
    side, before, verb, after = _verb_of(context)
    before, after = (words[skipping(words, _FILLERS) :] for words in (before, after))
    stands, head, _ = modified(context)
    subject = subject_among([*_clause(before), EDGE, EDGE, EDGE])
    complement = next((word for word in _clause(after) if word.role in NOMINAL), EDGE)
    templates = read_templates()
    cues = templates["pt"].around(left, right, own=own, head=head, stands=stands)
    cues += templates["pt_verb"].around(
        before, after, verb=verb, side=side, subject=subject, object=complement
    )
    if own.role == "clitic":  # its use depends on what kind of verb it goes with
        cues += _verb_habits().get(verb.lemma, ())
    for name, word in (("verb", verb), ("subject", subject), ("object", complement)):
        cues += [f"{name} class={kind}" for kind in classes_of(word.lemma, word.role)]
    nearby = left[:_NEARBY] + right[:_NEARBY]
    return cues + [f"near={word.lemma}" for word in nearby if word.role in CONTENT]


def _verb_of(context: Context) -> tuple[str, list[Token], Token, list[Token]]:
    """Where the nearest verb of its clause stands, and that verb between its two sides."""
    left, own, right = context
    if own.role in VERBS or own.role == "participle":
        return "own", left, own, right
    found = [
        (place, side)
        for side, words in (("after", right), ("before", left))
        for place, word in enumerate(_clause(words))
        if word.role in VERBS
    ]
    if not found:
        return "none", left, EDGE, right
    place, side = min(found)
    if side == "after":
        return f"after,{min(place, 2)}", left, right[place], right[place + 1 :]
    return f"before,{min(place, 2)}", left[place + 1 :], left[place], right


def _chinese_cues(context: Context) -> list[str]:
    """The characters beside it, and the words and kinds of word on each side in its clause."""
    left, _, right = context
    opening, rest = _clause(left), _clause(right)
    last, before, after = [EDGE, *rest][-1], left[0].form[-1], right[0].form[0]
    cues = read_templates()["zh"].around(left, right, before=before, after=after, last=last)
    for side, words in (("before", opening), ("after", rest)):
        cues += [f"{side}={fact}" for word in words[:_NEARBY] for fact in (word.lemma, word.role)]
    return cues


def _clause(words: Iterable[Token]) -> list[Token]:
    return list(takewhile(lambda word: word.role not in PAUSES, words))


@cache
def _verb_habits() -> dict[str, list[str]]:
    """Cues that say how often corpora have each verb as a reflexive, in the passive and so on."""
    return {
        row["lemma"]: [
            f"verb's {habit} over {percent}%={100 * int(row[habit]) > percent * int(row['uses'])}"
            for habit in ("reflexive", "passive", "object", "preposition")
            for percent in _PERCENTS
        ]
        for row in read_tsv(data_path("lexicon", "portuguese", "verb-habits.tsv"))
    }


def classes_of(lemma: str, role: str) -> list[str]:
    """A Portuguese word's classes of meaning, such as `saying` or `person`."""
    return _word_classes().get((lemma, role in VERBS or role == "participle"), [])


@cache
def _word_classes() -> Mapping[tuple[str, bool], list[str]]:
    rows = read_tsv(data_path("lexicon", "adverbs", "word-classes.tsv"))
    return {(row["lemma"], row["upos"] == "VERB"): row["classes"].split() for row in rows}
