"""Undo what typesetting does to text, and keep the way back to the original's offsets.

Annotation, tagging, word counts and literal search all read text through `clean`, so they agree
on what its words are. Case, accents, white space and punctuation stay as they were.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

from lexmente.portuguese.broken_words import (
    are_two_words,
    is_known,
    is_split_by_space,
    is_surely_split,
    is_suspended,
    keeps_hyphen,
)

_ACCENTS = "\u0300-\u036f"
_INVISIBLE = "\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_JOINERS = "\u200c\u200d"
_SOFT_HYPHENS = "\xad\x02\ufffe"  # some PDF readers write the last two
_HYPHENS = "\u2010\u2011"
_LOOSE_ACCENTS = {"´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¸": "\u0327"}
_ODD = f"{_INVISIBLE}{_SOFT_HYPHENS}{_HYPHENS}¬{_JOINERS}ﬀ-ﬆ{''.join(_LOOSE_ACCENTS)}"
RAISED_DIGITS = "⁰¹²³⁴-⁹"
_LETTER, _LATIN, _SMALL = r"[^\W\d_]", "[A-Za-zÀ-ÿ]", "[a-zß-öø-ÿ]"

# The white space inside a broken word: a page break, perhaps with its number; or one line break;
# or two before a small letter, as in double-spaced text.
_SPACES, _NEW_LINE = r"[^\S\n\r\v\f\x85\u2028\u2029]{0,80}+", r"(?>\r\n|[\n\r\v\x85\u2028])"
_PAGE_NUMBER = r"(?:\d{1,4}[\r\n][^\S\f]{0,80}+)?"
_LINE_END = rf"""(?:
    [^\S\f]{{0,80}}+ (?:(?<=\s){_PAGE_NUMBER})? \f \s{{0,80}}+ {_PAGE_NUMBER}
  | {_SPACES} {_NEW_LINE} {_SPACES} (?:{_NEW_LINE} {_SPACES} (?={_SMALL}|ﬁ|ﬂ))?
)"""
_BROKEN_WORD = re.compile(
    rf"""[-¬{_HYPHENS}{_SOFT_HYPHENS}] (?<=[\w{_ACCENTS}].) {_LINE_END}
        (?=[-{_HYPHENS}]?{_LETTER}|\d)""",
    re.VERBOSE,
)
# What may also interrupt a word, if its parts bear that out: a dash or a spaced hyphen at a line's
# end, or a hyphen and then a few short lines, such as a page number and a running head.
_INTERRUPTION = re.compile(
    rf"""[-–¬{_HYPHENS}{_SOFT_HYPHENS}] (?: (?<={_SMALL}.) | (?<={_SMALL}\ -) )
        {_SPACES} [\n\r\f] \s{{0,80}}+
        (?P<lines> (?: (?!{_SMALL}) [^\n\r\f]{{1,80}}+ [\n\r\f]\s{{0,80}}+ ){{0,3}})
        (?={_SMALL})""",
    re.VERBOSE,
)
_MARK_AT_LINE_END = re.compile(rf"[-–¬{_HYPHENS}{_SOFT_HYPHENS}]{_SPACES}(?!\S)")
_LONGEST_BREAK = 300  # characters between the parts of a word

_AFTER_RAISED = f"[{RAISED_DIGITS}]*+(?:[,˒⁻][{RAISED_DIGITS}]++)*"
_AFTER_BRACKET = r"(?:nota[ ])?\d{1,3}(?:[-–,][ ]?\d{1,3})*\]"
NOTE_MARK = rf"(?:[{RAISED_DIGITS}]{_AFTER_RAISED}|\[{_AFTER_BRACKET})"
"""A pattern for a footnote mark, such as ¹ or [1]."""

# Each of the next two patterns opens with one class of characters, which `re` seeks quickly, and
# then looks back to see which of them it found.
_ODD_CHARACTER = rf"""(?x)[{_ODD}] (?:
        (?<=[¬{_SOFT_HYPHENS}]) (?<=[\w{_ACCENTS}].) {_LINE_END} (?={_LETTER})
      | (?P<gap> (?<={_LETTER}\u200b) (?={_LETTER}))
      | (?<=[{_INVISIBLE}{_SOFT_HYPHENS}])
      | (?<=[{_JOINERS}]) (?:(?<={_LATIN}.) | (?={_LATIN}))    # emoji and other scripts need these
      | (?P<hyphen> (?<=[{_HYPHENS}]))
      | (?P<ligature> (?<=[ﬁﬂ]) \ (?={_SMALL}) | (?<=[ﬀ-ﬆ]))   # a space may follow by mistake
      | (?P<accent> (?<=´)[aeiıou] | (?<=ˆ)[aeo] | (?<=˜)[ao] | (?<=¸)c)
      | (?P<cedilla> (?<=c¸) \ ?(?=[aou˜]))
    )"""  # compiled when first needed, which is seldom
_BREAK_OR_NOTE = re.compile(
    rf"""[-\[{RAISED_DIGITS}1-9{_ODD}] (?:
        (?P<odd> (?<=[{_ODD}]))                            # so that most text is searched only once
      | (?<=\w-) (?: (?P<line> {_LINE_END}) (?:-(?={_LETTER}) | (?=[^\W_]))
                   | (?P<space> \ ) (?={_SMALL}{{2}}))
      | (?<=[a-z]ente[1-9]) \d{{0,2}} (?![-\w@]|[.,]\w)     # a mark that copying has lowered
      | (?<![-1-9]) (?: (?<={_LETTER}{{3}}.) | (?<=[.,;:!?…»”’"ãáéêó].)
                   | (?<={_LETTER}[aeiou].) | (?<={_LETTER}{{2}}¹))      # but not km² or x[1]
        (?: (?<=\[) {_AFTER_BRACKET} | (?<!\[) {_AFTER_RAISED}) (?:{NOTE_MARK}|(?!))*+ (?!\w)
    )""",
    re.VERBOSE,
)
_COMPOSABLE = re.compile(r"[A-Za-z]?[^\x00-\x7f]+")
_WORD_PART = re.compile(r"[^\W_]*(?:-[^\W_]+)*")
_LONGEST_PART = 40

Edit = tuple[int, int, str]  # a span of a text, and what is to replace it


class _Change(NamedTuple):
    """A span of the changed text, and the span that it replaced."""

    start: int
    end: int
    old_start: int
    old_end: int


class Cleaned(NamedTuple):
    """Rewritten text. `steps` has each rewriting's changes of length, the last step first."""

    text: str
    steps: tuple[list[_Change], ...] = ()

    @property
    def keeps_offsets(self) -> bool:
        return not any(self.steps)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of `text` is in the original, without what was removed on either side."""
        for changes in self.steps:
            first = _source(changes, start)[0]
            start, end = first, _source(changes, end - 1)[1] if start < end else first
        return start, end

    def spans(self, starts: list[int], ends: list[int]) -> tuple[list[int], list[int]]:
        """Like `span`, for many spans given as their starts and their ends."""
        if not any(self.steps):
            return starts, ends
        spans = list(map(self.span, starts, ends))
        return [start for start, _ in spans], [end for _, end in spans]

    def new_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the original is in `text`."""
        return (start, end) if self.keeps_offsets else (self.place(start), self.place(end))

    def place(self, original: int) -> int:
        """Where a position of the original is in `text`."""
        return bisect_left(range(len(self.text)), original, key=lambda at: self.span(at, at)[0])

    def edited(self, edits: Iterable[Edit]) -> Self:
        """This text after one more step of edits, which are in order and do not overlap."""
        parts: list[str] = []
        changes: list[_Change] = []
        copied = growth = 0
        for start, end, new in edits:
            if new == self.text[start:end]:
                continue
            parts += (self.text[copied:start], new)
            copied = end
            if len(new) != end - start:
                changes.append(_Change(start + growth, start + growth + len(new), start, end))
                growth += len(new) - (end - start)
        if not parts:
            return self
        return type(self)("".join([*parts, self.text[copied:]]), (changes, *self.steps))


def clean(text: str) -> Cleaned:
    """Text with whole words, plain letters, composed accents (NFC) and no footnote marks.

    A hyphen at a line's end goes (in-felizmente) unless the word has one (disse-lhe).
    """
    cleaned = Cleaned(text)
    if "\n" in text or "\r" in text or "\f" in text:
        cleaned = cleaned.edited(_interruptions(text, 0, len(text)))
    found = list(_BREAK_OR_NOTE.finditer(cleaned.text))
    searched = cleaned
    if found and any(one.lastgroup == "odd" for one in found):
        cleaned = _rewritten(cleaned, re.finditer(_ODD_CHARACTER, cleaned.text), _plain_character)
    cleaned = _composed(cleaned)
    if cleaned is not searched:
        found = list(_BREAK_OR_NOTE.finditer(cleaned.text))
    mended = _rewritten(cleaned, found, _mended) if found else cleaned
    return cleaned if mended is cleaned else _composed(mended)  # a letter may now meet an accent


def broken_word_resumes(text: str, position: int) -> int:
    """Where a word goes on, if `position` lies between its two parts; otherwise 0."""
    low, high = max(position - _LONGEST_BREAK, 0), position + _LONGEST_BREAK
    if not _MARK_AT_LINE_END.search(text, low, position + _LONGEST_PART):
        return 0  # as nearly always, and far sooner
    breaks = [found.span() for found in _BROKEN_WORD.finditer(text, low, high)]
    breaks += [(start, end) for start, end, _ in _interruptions(text, low, high)]
    return max((end for start, end in breaks if start < position < end), default=0)


def _interruptions(text: str, low: int, high: int) -> Iterator[Edit]:
    """Edits that join the parts of words, as in `im -⏎pacientemente` or around a page number."""
    for found in _INTERRUPTION.finditer(text, low, high):
        start, end = found.span()
        start -= text[start - 1] == " "
        is_dash = text[start] in " –"
        is_page_end = "\f" in found[0] or any(map(str.isdigit, found[0]))
        if (is_page_end if found["lines"] else is_dash) and is_surely_split(
            *_parts_around(text, start, end)
        ):
            yield start, end, ""


def _composed(cleaned: Cleaned) -> Cleaned:
    if unicodedata.is_normalized("NFC", cleaned.text):
        return cleaned
    runs = _COMPOSABLE.finditer(cleaned.text)
    return _rewritten(cleaned, runs, lambda run: unicodedata.normalize("NFC", run[0]))


def _rewritten(
    cleaned: Cleaned, matches: Iterable[re.Match[str]], replacement: Callable[[re.Match[str]], str]
) -> Cleaned:
    return cleaned.edited((*found.span(), replacement(found)) for found in matches)


def _source(changes: list[_Change], position: int) -> tuple[int, int]:
    """The span that the character at a position came from."""
    if earlier := bisect_right(changes, (position + 1,)):
        change = changes[earlier - 1]
        if position < change.end:
            return change.old_start, change.old_end
        position += change.old_end - change.end
    return position, position + 1


def _plain_character(found: re.Match[str]) -> str:
    odd = found[0]
    match found.lastgroup:
        case "gap":  # a space of no width lets a line break, inside a word or between two
            return " " if are_two_words(*_parts_around(found.string, *found.span())) else ""
        case "hyphen":
            return "-"
        case "ligature":
            return unicodedata.normalize("NFKC", odd[0])
        case "cedilla":
            return _LOOSE_ACCENTS[odd[0]]
        case "accent":  # TeX writes an accent before its letter, but ´ is also an apostrophe
            letter = unicodedata.normalize("NFC", odd[1].replace("ı", "i") + _LOOSE_ACCENTS[odd[0]])
            before, after = _parts_around(found.string, *found.span())
            sure = odd[0] != "´" or odd[1] == "ı"
            return letter if sure or is_known(before + letter + after) else odd
    return ""


def _mended(found: re.Match[str]) -> str:
    if found.lastgroup is None:  # a footnote mark
        return ""
    if found.lastgroup == "odd":  # it has been judged already
        return found[0]
    before, after = _parts_around(found.string, *found.span())
    if found.lastgroup == "space":
        return "" if is_split_by_space(before, after) else found[0]
    if is_suspended(before, after):
        return found[0]
    repeated = found[0].endswith("-")  # Portuguese repeats a word's own hyphen on the next line
    return "-" if repeated or keeps_hyphen(before, after) else ""


def _parts_around(text: str, start: int, end: int) -> tuple[str, str]:
    """The parts of a word before and after a span, with any other hyphens that they have."""
    before = _WORD_PART.match(text[max(0, start - _LONGEST_PART) : start][::-1])
    after = _WORD_PART.match(text, end, end + _LONGEST_PART)
    assert before and after  # the pattern can match nothing
    return before[0][::-1], after[0]
