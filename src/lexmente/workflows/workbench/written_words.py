"""Seek words as they are written, with `*` for any letters and `|` between alternatives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lexmente.domain.errors import InputError
from lexmente.portuguese.addresses import is_in_address
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.counted_words import HAN, LETTER
from lexmente.store.subcorpora import Subcorpus, sentences_holding, sentences_matching

_MOST_WILDCARDS = 3  # each one multiplies the ways to match a long word
_HAS_WILDCARD = re.compile(r"[^\W_] ?[*|]|[*|] ?[^\W_]")
_ENDING = re.compile(r"(?:^|(?<=\|))[-–—](?=\w*mente(?:\||$))")  # -osamente, as in `search`
_OTHER_PATTERN = re.compile(r"[^\W\d_](?:%|\.[*+]|\?\w)|(?:%|\.[*+])[^\W\d_]|\[.+\]|\(.+\|.+\)")


@dataclass(frozen=True)
class WrittenWords:
    """Each alternative is a word or phrase, as its pieces between wildcards."""

    alternatives: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, query: str, *, literal: bool) -> "WrittenWords":
        """In a `literal` query, every character stands for itself."""
        if not literal and _OTHER_PATTERN.search(query):
            raise InputError(
                f"{query} looks like a pattern, in which only * (any letters) and | (or) have a "
                "meaning; rewrite it, or add --literal to seek these very characters"
            )
        if literal or not _HAS_WILDCARD.search(starred := _ENDING.sub("*", query)):
            return cls(((query,),))
        alternatives = [re.split(r"\*+", each.strip()) for each in starred.split("|")]
        if any(len(pieces) > _MOST_WILDCARDS + 1 for pieces in alternatives):
            raise InputError(f"{query} has over {_MOST_WILDCARDS} wildcards; drop some")
        if not all("".join(pieces).strip() for pieces in alternatives):
            raise InputError(f"{query} has an alternative with no letter; drop it")
        return cls(tuple(map(tuple, alternatives)))

    def occurrences(self, part: Subcorpus, first: int = 0) -> Iterator[tuple[int, int, int, str]]:
        """Each match's sentence id, start, end and sentence, from the sentence id `first` on.

        Letter case is ignored. A part of a longer word or of an address is no occurrence.
        """
        if query := self._full_text_query():
            sentences = sentences_matching(part, query, first)
        else:  # SQLite knows the cases of no accented letter, so it sifts by a run without any
            runs = (re.split(r"[\s\x00À-ÿ]", " ".join(pieces)) for pieces in self.alternatives)
            sentences = sentences_holding(part, [max(each, key=len) for each in runs], first)
        pattern = re.compile("|".join(map(_regex, self.alternatives)), re.IGNORECASE)
        for key, text in sentences:
            cleaned = clean(text)
            for found in pattern.finditer(cleaned.text):
                start, end = cleaned.span(*found.span())
                if not (found[0].isalnum() and is_in_address(text, start, end)):
                    yield key, start, end, text

    def _full_text_query(self) -> str | None:
        """A full-text query that misses no occurrence, or None if the index cannot help.

        The index knows neither punctuation, nor the ends of words, nor where a Chinese word ends.
        """
        firsts = [pieces[0] for pieces in self.alternatives]
        if any(not re.search(LETTER, first) or re.search(f"[{HAN}]", first) for first in firsts):
            return None
        return " OR ".join(
            '"{}"'.format(re.sub('["\x00]', " ", first)) + "*" * bool(rest)
            for first, *rest in self.alternatives
        )


def _regex(pieces: tuple[str, ...]) -> str:
    body = f"{LETTER}{{0,40}}".join(
        r"\s+".join(map(re.escape, piece.split(" "))) for piece in pieces
    )
    before = f"(?<!{LETTER})" if re.match(LETTER, pieces[0] or "a") else ""
    after = f"(?!{LETTER})" if re.match(LETTER, pieces[-1][-1:] or "a") else ""
    return f"{before}{body}{after}"
