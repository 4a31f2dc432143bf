"""Versions of a sentence that are easier to parse, to be tried in turn until one gives a clause."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lexmente.domain.trees import Tree
from lexmente.domain.words import Word
from lexmente.portuguese.morphology import Analysis, analyse_verb
from lexmente.workflows.entries.paraphrase.grammar import STAND_INS, WORDS
from lexmente.workflows.entries.paraphrase.parse import Parse

_BRACKETED = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_UP_TO_A_STOP = re.compile(r".*(?:;|:(?!\d)|\.\.\.|…)", re.DOTALL)
_FROM_A_STOP = re.compile(r"(;|:(?!\d)|\.\.\.|…).*", re.DOTALL)
_SUCH_AS = re.compile(r"(?<=\w),? (?:tal |tais )?como,? $")
_WORD = re.compile(r"[^\W\d]+")


@dataclass(frozen=True, slots=True)
class Version:
    """A text to parse, around one word for the adverb.

    `verb` is the place and reading of a word that the tagger may have failed to see as a verb.
    The parser is shown a common verb there.
    """

    before: str
    adverb: str
    after: str
    verb: tuple[int, int, Analysis] | None = None

    @property
    def text(self) -> str:
        return self.before + self.adverb + self.after

    @property
    def shown(self) -> str:
        """The text for the parser, which has the same length."""
        if self.verb is None:
            return self.text
        start, end, reading = self.verb
        common = "dão" if "Plur" in reading.feats else "faz"
        return self.text[:start] + common.ljust(end - start) + self.text[end:]

    def parse(self, words: Sequence[Word], tree: Tree) -> Parse:
        """The parse of `text`, from that of `shown`."""
        if self.verb is not None:
            start, end, reading = self.verb
            own = Word(self.text[start:end], reading.lemma, "VERB", reading.feats, start, end)
            words = [own if word.start == start else word for word in words]
        return Parse(self.text, words, tree)


def versions(sentence: str, start: int, end: int, label: str | None) -> Iterator[Version]:
    """The part of a sentence that holds the adverb between two offsets, and then plainer ones.

    Parsers go wrong on adverbs of several words, so a common one of the class takes their place.
    """
    before = _UP_TO_A_STOP.sub("", _BRACKETED.sub("", sentence[:start])).lstrip()
    after = _BRACKETED.sub("", sentence[end:])
    if re.match(r": \w", after) and not _WORD.search(before):  # por exemplo: o Rui saiu
        after = "," + after[1:]
    if sentence[start:end] == "por exemplo" and _SUCH_AS.search(before):  # como adds nothing to it
        before, after = _SUCH_AS.sub(", ", before), after.lstrip(",:")
    after = _FROM_A_STOP.sub(r"\1", after).replace(";", ".")
    plain = Version(before, STAND_INS.get(label or "", STAND_INS["MV"]), after)
    if not _WORD.search(before):
        plain = replace(plain, adverb=plain.adverb.capitalize())
    if sentence[start:end].isalpha():
        yield replace(plain, adverb=sentence[start:end])
    yield plain
    yield from _with_hidden_verbs(plain)


def _with_hidden_verbs(version: Version) -> Iterator[Version]:
    """Each word near the adverb that can be a finite verb, as the viola of a lei viola isso."""
    start = len(version.before)
    words = [word for word in _WORD.finditer(version.text) if word.start() != start]
    earlier = [word for word in words if word.start() < start]
    for word in (*earlier[:-4:-1], *words[len(earlier) : len(earlier) + 3], *earlier[:-3][:1]):
        finite = [one for one in analyse_verb(word[0]) if one.known and "Fin" in one.feats]
        finite = [one for one in finite if "Person=1" not in one.feats or word is words[0]]
        is_determined = re.search(
            r"\b(?:[dn]?[oa]s?|uma?|de|em) $", version.text[: word.start()], re.I
        )
        is_common = word[0].lower() in WORDS["no_verbs"]
        has_pronoun = version.text.startswith("-", word.end())  # the tagger has seen such a verb
        if finite and len(word[0]) > 3 and not (is_determined or is_common or has_pronoun):
            yield replace(version, verb=(word.start(), word.end(), finite[0]))
