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
from lexmente.domain.trees import ROOT
from lexmente.formats.shipped import data_path, read_toml, read_tsv
from lexmente.portuguese.roles import PAUSES, VERBS, skipping
from lexmente.tasks.occurrences import Occurrence

# By language. One goes up when a cue of `general_cues` changes its name or meaning.
GENERAL_VERSIONS = {"pt": 2, "zh": 1}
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


def general_cues(language: str, target: Occurrence) -> list[str]:
    """Cues that suit any word of a language."""
    context = target.sentence.context(target.places)
    cues = read_templates()["neighbours"].around(context.left, context.right, own=context.own)
    cues += _chinese_cues(context) if language == "zh" else _portuguese_cues(target, context)
    return list(dict.fromkeys(cues))


def _portuguese_cues(target: Occurrence, context: Context) -> list[str]:
    """The words nearby, its place in the tree, and its clause."""
    left, own, right = context
    cues = read_templates()["pt"].around(left, right, own=own)
    nearby = left[:_NEARBY] + right[:_NEARBY]
    cues += [f"near={word.lemma}" for word in nearby if word.role in CONTENT]
    if target.places:
        cues += _tree_cues(target) + _clause_cues(target)
    return cues


def _tree_cues(target: Occurrence) -> list[str]:
    """Its relation, its head and its dependents."""
    tokens, tree, own = target.sentence.tokens, target.sentence.tree, target.top
    head, templates = tree.heads[own], read_templates()
    cues = templates["pt_head"].fill(
        relation=tree.relation(own),
        head=tokens[head],
        stands=_side(own, head),
        head_relation="none" if head == ROOT else tree.relation(head),
    )
    for place in target.dependents(own):
        cues += templates["pt_dependent"].fill(
            relation=target.function(place), word=tokens[place], stands=_side(place, own)
        )
    return cues


def _clause_cues(target: Occurrence) -> list[str]:
    """The verb of its clause with that verb's neighbours, its subject and its object."""
    sentence, clause, own = target.sentence, target.clause(), target.top
    verb, subject, complement = (sentence.tokens[place] for place in clause)
    if clause.verb == ROOT:
        side, middle = "none", target.places
    elif clause.verb in target.places:
        side, middle = "own", target.places
    else:
        words_between = min(abs(clause.verb - own) - 1, 2)
        side = f"{_side(clause.verb, own)},{words_between}"
        middle = range(clause.verb, clause.verb + 1)
    before, _, after = sentence.context(middle)
    before, after = (words[skipping(words, _FILLERS) :] for words in (before, after))
    cues = read_templates()["pt_verb"].around(
        before, after, verb=verb, side=side, subject=subject, object=complement
    )
    if sentence.tokens[own].role == "clitic":  # its use depends on what kind of verb it goes with
        cues += _verb_habits().get(verb.lemma, ())
    for name, word in (("verb", verb), ("subject", subject), ("object", complement)):
        cues += [f"{name} class={kind}" for kind in classes_of(word.lemma, word.role)]
    return cues


def _side(place: int, other: int) -> str:
    """Whether a word stands before or after another."""
    return "none" if ROOT in (place, other) else "before" if place < other else "after"


def _chinese_cues(context: Context) -> list[str]:
    """The characters beside it, and the words and kinds of word on each side in its clause."""
    left, _, right = context
    opening, rest = _until_pause(left), _until_pause(right)
    last, before, after = [EDGE, *rest][-1], left[0].form[-1], right[0].form[0]
    cues = read_templates()["zh"].around(left, right, before=before, after=after, last=last)
    for side, words in (("before", opening), ("after", rest)):
        cues += [f"{side}={fact}" for word in words[:_NEARBY] for fact in (word.lemma, word.role)]
    return cues


def _until_pause(words: Iterable[Token]) -> list[Token]:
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
