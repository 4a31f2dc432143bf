"""Put the names of cues into plain words, from the tables in `lexicon/explanations`.

A row of `cues.tsv` has a pattern such as `next two={term},{term}`, and the first that fits a cue
words it. Each field names a kind of value, which `terms.tsv` words. In a wording, `{0}` is the
first value, and `{0:a|no}` picks by whether it is true. Cues of one `topic` are shown as one.
"""

import re
from functools import cache
from typing import NamedTuple

from lexmente.domain.memo import Memo
from lexmente.formats.shipped import data_path, read_tsv

_FIELD = re.compile(r"\{(\w+)\}")
_TRUE, _FALSE = "True|before|1|2|3", "False|after|0"
_PATTERNS = {"word": ".*", "number": r"\d+", "flag": f"{_TRUE}|{_FALSE}"}  # else anything, lazily
_AS_WRITTEN = ("text", "number", "flag")


class Worded(NamedTuple):
    topic: str
    text: str


class _Value(str):
    """A value in a wording, which a format such as `a|no` takes for true or false."""

    def __format__(self, choices: str) -> str:
        return choices.split("|")[self in _FALSE.split("|")] if choices else str(self)


class _Row(NamedTuple):
    pattern: re.Pattern[str]
    kinds: list[str]
    topic: str
    text: str


class Wording:
    """The wordings of one language."""

    def __init__(self, language: str) -> None:
        folder = data_path("lexicon", "explanations")
        self._terms = {(r["kind"], r["term"]): r[language] for r in read_tsv(folder / "terms.tsv")}
        self._rows = [
            _row(r["cue"], r["topic"], r[language]) for r in read_tsv(folder / "cues.tsv")
        ]
        self._worded = Memo(self._word, limit=50_000)

    def cue(self, feature: str) -> Worded:
        """A cue's topic and wording. One that no row fits keeps its name."""
        return self._worded[feature]

    def term(self, kind: str, value: str) -> str:
        """A value in words. One that is not listed is a word of the text, and so is quoted."""
        if kind in _AS_WRITTEN:
            return value
        if listed := self._listed(kind, value):
            return listed
        if kind in ("term", "relation") and " " in value:  # such as `de infinitive` or `obl em`
            return " + ".join(self.term(kind, part) for part in value.split())
        return self._terms["quotes", "word"].format(value)

    def _listed(self, kind: str, value: str) -> str | None:
        terms = self._terms
        if (kind, value) in terms:
            return terms[kind, value]
        # A Chinese tag is written `/nr`, or as its first letter, which also words the rarer tags.
        if kind == "pos" or (kind == "term" and (value[0] == "/" or len(value) == 1)):
            tag = value.removeprefix("/")
            if listed := terms.get(("pos", tag)) or terms.get(("pos", tag[:1])):
                return listed
        return terms.get(("word", value)) if kind == "term" else None

    def _word(self, feature: str) -> Worded:
        for row in self._rows:
            if found := row.pattern.fullmatch(feature):
                values = map(self.term, row.kinds, found.groups())
                text = row.text.format(*map(_Value, values))
                return Worded(row.topic.format(*found.groups()) or text, text)
        return Worded(feature, feature)


def _row(cue: str, topic: str, text: str) -> _Row:
    parts = _FIELD.split(cue)
    kinds = parts[1::2]
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = (f"({_PATTERNS.get(kind, '.*?')})" for kind in kinds)
    return _Row(re.compile("".join(parts), re.DOTALL), kinds, topic, text)


@cache
def wording(language: str = "en") -> Wording:
    return Wording(language)
