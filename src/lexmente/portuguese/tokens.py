"""Find the written tokens of a sentence, and the words inside contractions and verbs with clitics.

This half of the tokenizer needs no context. Whether nos, deste or pelo is a contraction in a given
sentence is the tagger's decision: `Pipeline.analyse` gives the final words.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lexmente.formats.shipped import data_path, portuguese_table, read_toml
from lexmente.portuguese.addresses import ADDRESS, NEUTRAL_ENDING
from lexmente.portuguese.sentences import abbreviations

_MARK = r"\u0300-\u036f"
_LETTERS = rf"\w[\w{_MARK}]*+"
_NOT_LAST = r"""(?!\.|[\s»”’"')\]]*$)"""  # the sentence's own full stop is a token
_BLANK = r"\s\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff"
_TOKEN = rf"""(?![ ])(
    \w++(?=[ ]|,[ ]|\.$) | [,"()«»]                           # nearly every token
  | (?=\w{{1,7}}+\.)(?:
        (?i:ABBREVIATIONS)\.(?:[ºª]s?|{_NOT_LAST})
      | [A-ZÀ-Ý](?:\.[A-ZÀ-Ý]){{0,9}}(?:\.{_NOT_LAST}|(?<=\.\w)(?!\w))
    )
  | {ADDRESS}
  | [A-Z]{{1,3}}\$ | e/ou\b | km/h\b | [@\#][^\W\d]\w*
  | {_LETTERS}(?:(?:[-'’´&] | (?<=\d)[.,:/](?=\d) | (?<=\d)\.(?=[ºª])){_LETTERS}|(?!))*+
    (?:{NEUTRAL_ENDING})?
  | \.{{2,}} | -{{2,}}
  | [^{_BLANK}](?:[{_MARK}\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[^\w{_BLANK}])*
)"""

# Typographic marks, as the treebanks type them.
PLAIN_MARKS = {"—": "--", "–": "--", "―": "--", "“": "«", "”": "»", "‘": "'", "’": "'", "…": "..."}


class Piece(NamedTuple):
    """A word as the tagger sees it.

    `key` is the lower-case form with the consonant that a clitic removed (fazê-lo: fazer). `role`
    is the word's place in its token. The two pieces of a token that is only sometimes a
    contraction name that token in `doubt`.
    """

    form: str
    key: str
    role: str = ""
    doubt: str = ""


@cache
def contractions() -> dict[str, tuple[str, str]]:
    """Each contraction's preposition, and the word fused with it."""
    rows = portuguese_table("contractions")
    return {row["form"]: (row["preposition"], row["word"]) for row in rows}


class Tokenizer:
    """Splits sentences into tokens and tokens into words, by the tables of lexicon/portuguese."""

    def __init__(self) -> None:
        self._contractions = contractions()
        self.ambiguous = {row["form"]: row for row in portuguese_table("ambiguous-strings")}
        """The strings that are not always contractions, and what they are otherwise."""
        clitics = read_toml(data_path("lexicon", "portuguese", "clitics.toml"))
        pronoun, ending = "|".join(clitics["pronouns"]), "|".join(clitics["endings"])
        self._with_clitics = re.compile(
            rf"((?:[^\W\d]+-)??[^\W\d]*[aeiouáéêíôrsmz])((?:-(?:{pronoun})){{1,2}})(?:-({ending}))?",
            re.IGNORECASE,
        )
        self._restorations: list[tuple[re.Pattern[str], str]] = [
            (re.compile(old), new) for old, new in clitics["restorations"]
        ]
        known = "|".join(map(re.escape, sorted(abbreviations(), key=len, reverse=True)))
        self._pattern = re.compile(_TOKEN.replace("ABBREVIATIONS", known), re.VERBOSE)

    def cut(self, sentence: str) -> list[str]:
        """A clean sentence as gap, token, gap, ... gap. Gaps are blank or invisible characters."""
        return self._pattern.split(sentence)

    def pieces(self, token: str) -> list[Piece]:
        """The words of a token in clean form, taking every possible contraction for one."""
        key = token.lower()
        if key.endswith(("@", "@s")) and key[0].isalpha():  # tod@s is read as todos
            return [Piece(token, key.replace("@", "o"))]
        if key in self._contractions:
            first, second = self._contractions[key]
            if len(token) > 1 and token.isupper():
                first, second = first.upper(), second.upper()
            elif token[0].isupper():
                first = first.capitalize()
            return self.given_pieces(token, [first, second])
        if "-" in token and (words := self._detach_clitics(token)):
            return self.given_pieces(token, words)
        return [Piece(token, PLAIN_MARKS.get(key, key))]

    def given_pieces(self, token: str, words: Sequence[str]) -> list[Piece]:
        """The pieces of a token that is known to hold these several words."""
        first, *rest = words
        if "-" in token:
            clitics = [Piece(word, word.lower().strip("-"), "clitic") for word in rest]
            whole = token.lower().startswith(first.lower() + "-")
            key = self._restore(first.lower(), clitics[0].key) if whole else first.lower()
            return [Piece(first, key, "host"), *clitics]
        doubt = token.lower() if token.lower() in self.ambiguous else ""
        fused = [Piece(word, word.lower(), "fused", doubt) for word in rest]
        return [Piece(first, first.lower(), "preposition", doubt), *fused]

    def _detach_clitics(self, token: str) -> list[str]:
        match = self._with_clitics.fullmatch(token)
        if not match:
            return []
        verb, joined, ending = match.groups()
        clitics = joined[1:].split("-")
        if joined.islower() == verb.isupper() and len(verb) > 1:  # série-A, CD-a
            return []
        if ending:
            stem = verb.lower()
            if not stem.endswith("r"):
                stem = re.sub("z$", "r", self._restore(stem, clitics[0].lower()))
            if not stem.endswith("r"):
                return []
            future = stem.replace("pôr", "por") + ending.lower()
            cased = future.capitalize() if verb[0].isupper() else future
            verb = future.upper() if token.isupper() else cased
        return [verb, *clitics]

    def _restore(self, verb: str, clitic: str) -> str:
        if clitic in ("lo", "la", "los", "las"):
            for pattern, replacement in self._restorations:
                if pattern.search(verb):
                    return pattern.sub(replacement, verb)
        return verb + "s" if verb.endswith("mo") and clitic in ("nos", "no") else verb
