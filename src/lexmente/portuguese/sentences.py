"""Split Portuguese text into sentences and paragraphs.

Sentences part at white space or just after a stop, and each gap is judged from a few hundred
characters around it at most. So a text may be read from any sentence start, and
the sentence around a position is found without reading the rest.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from lexmente.formats.shipped import kinds_of_words
from lexmente.portuguese.addresses import is_in_address
from lexmente.portuguese.broken_words import is_known
from lexmente.portuguese.cleaning import NOTE_MARK, RAISED_DIGITS, broken_word_resumes, clean
from lexmente.portuguese.counted_words import HAN

Span = tuple[int, int]

MAX_SENTENCE_LENGTH = 5000
"""A longer run with no sentence end is cut at white space, or at this length if it has none."""

_WRAP_WIDTH = 130  # a longer line is a paragraph, not wrapped prose
_RAGGED = 3  # characters by which the lines of wrapped Chinese may differ
_REACH = 40  # how many characters of the words beside a gap are read
_LOOK_BACK = 250  # how many are searched at first for a sentence's start
_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_STOPS = ".!?…"
_LAST_LETTERS = "aeiouáéêíóãlmrsz@"  # those that Portuguese words end in
_CLOSERS = "»”’\"')]"
_WIDE_STOPS, _WIDE_CLOSERS = "。！？", "”’」』）》"  # no space need follow these
_WIDE = _WIDE_STOPS + _WIDE_CLOSERS
_AFTER_WIDE_STOP = "|".join(f"(?<=[{_WIDE_STOPS}]{f'[{_WIDE_CLOSERS}]' * n})" for n in range(3))

_USUAL_END = re.compile(r"(?<=[a-zà-ÿ]{2}[.!?])\s+[A-ZÀ-ÖØ-Þ]")
_WIDE_END = re.compile(_AFTER_WIDE_STOP)
_NEXT_CAPITAL = "(?=[«“]?[A-ZÀ-ÖØ-Þ])"
_GAP = re.compile(
    rf"[{_STOPS}{re.escape(_CLOSERS)}{_BREAKS}{_WIDE}{RAISED_DIGITS}]"
    rf"(?<![\w%][{re.escape(_CLOSERS[:-1])}](?= \S))"  # no stop is closed here
    rf"(?:(?<=\s)|\s|(?:{_AFTER_WIDE_STOP})(?![{_WIDE}，、；])"
    rf"|{_NEXT_CAPITAL}(?:(?<=[{_STOPS}])|(?<=[{_STOPS}][»”)])))\s*"
)
# Up to the last place in a word where a space may have been left out after a stop.
_RUN_ON = re.compile(
    rf".*(?:[\w@\u0300-\u036f]{{2}}|\w[’\"']|[%»”)])[{_STOPS}]++[»”)]?{_NEXT_CAPITAL}"
)
_NOTES_AFTER_STOP = re.compile(rf"(?<=[{_STOPS}»”])(?:{NOTE_MARK})+\Z")
_LINE_BREAK = re.compile(rf"\r\n|[{_BREAKS}]")
_NON_SPACE = re.compile(r"\S")
_LAST_GAP = re.compile(r".*\S(\s)", re.DOTALL)
_OPENING = re.compile(
    r"""(?P<marks>(?:[-–—―•*«“‘"'(\[¿¡_]|(?:\.\.++|…)(?:[)\]]|(?=\w))|[^\S\n\r])*)
        (?P<word>[\w\u0300-\u036f\xad]*(?:-se)?)(?P<dot>\.?)""",
    re.VERBOSE,
)
_ITEM_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*|[IVX]{1,5})\.(?!\S)")
_LIST_ITEM = re.compile(r"(?:[•*▪●]|\d{1,2}[.)]|[a-z]\)|[IVX]+ [-–]) ")
_HEADING = r"(?:(?i:cap[ií]tulo|t[ií]tulo|se[cç]?ção|parte|livro|ac?to|cena)|Art\.) [IVXLC\d]+\b"
_HEADING_START = re.compile(rf"(?=[A-Z]){_HEADING}")
_HEADING_END = re.compile(rf"\b(?=[A-Z]){_HEADING}\Z")
_CHINESE_HEADING = re.compile(rf"(?<![^{_BREAKS}])[ \u3000]*[\d{HAN}][\d \u3000{HAN}]{{3,30}}\Z")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
_ROMAN = re.compile(r"[IVXLC]{2,}|[IVX]")


def abbreviations() -> dict[str, str]:
    """Each abbreviation, in lower case and without its last full stop, and its kind.

    A `prefix` (Dr.) never ends a sentence, a `reference` (art.) does not before a number, a `name`
    (Ltda.) does only before a common first word, and a `final` one (etc.) does before any capital.
    """
    return kinds_of_words("abbreviations")


def _cues() -> dict[str, str]:
    """Words that, capitalised, start a sentence. A `link` (de, que) also cannot end one."""
    return kinds_of_words("sentence-cues")


def split_sentences(text: str, *, lines: bool = False) -> list[Span]:
    """The code point span of each sentence, without outer white space.

    Outside a broken word, a blank line ends a sentence, and with `lines` every line break does.
    Otherwise one break does after a heading or before a dialogue turn, but not in wrapped prose.
    """
    spans: list[Span] = []
    start = _skip_space(text, 0)
    for end, following in _boundaries(text, start, lines):
        spans.extend(_bounded(text, start, end))
        start = following
    spans.extend(_bounded(text, start, _trim(text, len(text))))
    return spans


def split_paragraphs(text: str, *, lines: bool = False) -> list[list[Span]]:
    """The sentences of each paragraph: a new one starts with any sentence that starts a line."""
    paragraphs: list[list[Span]] = []
    previous_end = 0
    for start, end in split_sentences(text, lines=lines):
        if not paragraphs or _LINE_BREAK.search(text, previous_end, start):
            paragraphs.append([])
        paragraphs[-1].append((start, end))
        previous_end = end
    return paragraphs


def sentences_at(text: str, positions: Sequence[int], *, lines: bool = False) -> list[Span]:
    """The span that `split_sentences` gives around each of some sorted positions inside words."""
    found = []
    pieces: list[Span] = []
    for position in positions:
        if not pieces or position >= pieces[-1][1]:
            start = _start_before(text, position, lines)
            last = next(_boundaries(text, position, lines), None)
            end = last[0] if last else _trim(text, len(text))
            pieces = _bounded(text, start, end) or [(position, position)]
        found.append(pieces[max(bisect_right(pieces, (position + 1,)) - 1, 0)])
    return found


def _start_before(text: str, position: int, lines: bool) -> int:
    """Where the sentence around a position starts, searching back in growing steps."""
    last_stop = text.rfind(". ", max(position - _LOOK_BACK, 0), position)
    step = position - last_stop if last_stop >= 0 else _LOOK_BACK
    while True:
        low = max(position - step, 0)
        for gap in reversed(list(_GAP.finditer(text, low, position + 2))):
            start = gap.end()
            if start <= position and _ends_sentence(
                text, _trim(text, gap.start() + 1), start, lines
            ):
                return start
        if low == 0:
            return _skip_space(text, 0)
        step = 3 * step + _LOOK_BACK


def _boundaries(text: str, low: int, lines: bool) -> Iterator[Span]:
    """The gaps that separate two sentences."""
    for gap in _GAP.finditer(text, low):
        end, following = _trim(text, gap.start() + 1), gap.end()
        if following < len(text) and _ends_sentence(text, end, following, lines):
            yield end, following


def _bounded(text: str, start: int, end: int) -> list[Span]:
    """The span, in pieces no longer than the limit."""
    pieces = []
    while end - start > MAX_SENTENCE_LENGTH:
        gap = _LAST_GAP.match(text, start, start + MAX_SENTENCE_LENGTH + 1)
        cut = gap.start(1) if gap else start + MAX_SENTENCE_LENGTH
        pieces.append((start, cut))
        start = _skip_space(text, cut)
    if start < end:
        pieces.append((start, end))
    return pieces


def _skip_space(text: str, position: int) -> int:
    found = _NON_SPACE.search(text, position)
    return found.start() if found else len(text)


def _trim(text: str, end: int) -> int:
    while end and text[end - 1].isspace():
        end -= 1
    return end


def _plain(word: str) -> str:
    return word if word.isascii() else clean(word).text


def _ends_sentence(text: str, end: int, following: int, lines: bool) -> bool:
    """Whether the white space from `end` to `following` separates two sentences."""
    ends_page = text.find("\f", max(end - _WRAP_WIDTH, 0), end + _WRAP_WIDTH) >= 0
    if ends_page and _is_in_broken_word(text, end, lines):  # a running head may hold a stop
        return False
    if _USUAL_END.match(text, end):  # most gaps; the rest of this function would agree
        word = text[max(end - _REACH, 0) : end - 1].rpartition(" ")[2]
        if word.isalpha() and word.islower() and word not in abbreviations():
            return True
    if _WIDE_END.match(text, end):
        return True
    gap = text[end:following]
    breaks = 0 if gap == " " else len(_LINE_BREAK.findall(gap))
    if breaks and _is_in_broken_word(text, end, lines):
        return False
    if breaks and "\f" in gap and text[following : following + 1].islower():
        breaks = 1  # a page can end in the middle of a sentence
    if end == 0 or breaks > 1 or (breaks and lines) or "\u2029" in gap:
        return True
    opening = _OPENING.match(text, following, following + _REACH)
    assert opening is not None  # every part is optional
    before = _word_before(text, end)
    if not gap and not _lacks_only_a_space(text, end, before, opening):
        return False
    stem = before.rstrip(_CLOSERS)
    if stem and stem[-1] in _STOPS:
        if _is_item_number(text, end, before, opening, lines):
            return False
        if _stop_ends(_plain(stem), stem != before, opening):
            return True
        return bool(breaks) and _starts_paragraph(text, opening)
    return bool(breaks) and _line_break_ends(text, end, _plain(before), opening)


def _word_before(text: str, end: int) -> str:
    """The word that ends here, with its stops but no footnote mark or earlier sentence."""
    word = text[max(end - _REACH, 0) : end].rsplit(None, 1)[-1]
    if word[:-1].isalpha():
        return word
    if run_on := _RUN_ON.match(word):
        word = word[run_on.end() :]
    return word if word[-1] in _STOPS else _NOTES_AFTER_STOP.sub("", word)


def _is_in_broken_word(text: str, gap: int, lines: bool) -> bool:
    """Whether a gap lies between a word's parts. With `lines`, a capital starts another word."""
    rest = broken_word_resumes(text, gap)
    return rest > 0 and not (lines and text[rest : rest + 2].istitle())


def _lacks_only_a_space(text: str, end: int, before: str, opening: re.Match[str]) -> bool:
    """True in maio.Depois, and false in S.Paulo, ASP.NET, Yahoo!Mail and an address."""
    run_on = _RUN_ON.match(before + opening[0])
    if run_on is None or run_on.end() < len(before):
        return False
    low = max(end - _WRAP_WIDTH, 0)
    if is_in_address(text[low : end + _WRAP_WIDTH], end - low, end - low + 1):
        return False
    last, word = _plain(before).rstrip(_STOPS + _CLOSERS), _plain(opening["word"])
    if _is_opener(opening):
        return word.capitalize() == word or len(last) > 3
    # Any other capital may start a name, so the last word must not look like an abbreviation.
    if before[-1] == ".":
        is_whole = (
            len(last) > 2 + last[0].isupper() and last[1:].islower() and last[-1] in _LAST_LETTERS
        )
    else:
        is_ours = is_known(last) and set("kwy").isdisjoint(last.lower())  # Parabéns!, not Yahoo!
        is_whole = last.islower() or before[-1] != "!" or is_ours
    return (is_whole or last[-2:].isdigit()) and len(word) > 1 and word.capitalize() == word


def _is_item_number(text: str, end: int, before: str, opening: re.Match[str], lines: bool) -> bool:
    """Whether `before` numbers the sentence that follows it: "1. O prazo", not "dia 1. O prazo"."""
    if not _ITEM_NUMBER.fullmatch(before) or _ITEM_NUMBER.match(opening.string, opening.start()):
        return False
    start = end - len(before)
    return _ends_sentence(text, _trim(text, start), start, lines)


def _is_opener(opening: re.Match[str]) -> bool:
    """Whether the next word is capitalised though it is surely no name."""
    word = _plain(opening["word"])
    if not word[:1].isupper() or (opening["dot"] and len(word) == 1):
        return False
    return word.lower() in _cues() or (word.endswith("mente") and len(word) > 8)


def _stop_ends(stem: str, closed: bool, opening: re.Match[str]) -> bool:
    """Whether the stop that ends `stem`, `closed` by a quote or bracket, ends a sentence."""
    word = opening["word"]
    if not word:
        first = opening.string[opening.end("marks") : opening.end("marks") + 1]
        return bool(first) and first not in ",;:" + _STOPS + _CLOSERS + _BREAKS
    bare = stem.rstrip(_STOPS)
    stop = stem[len(bare) :]
    bare = bare.lstrip("«“‘\"'([—–-")
    if stop != "." or closed:
        omission = not bare and stem[0] in "(["  # (...)
        return not word[0].islower() and not omission and not (word[0].isdigit() and stop == "...")
    kind = abbreviations().get(bare.lower())
    if kind == "prefix":
        return False
    if word[0].islower():
        # Careless typing, unless the word could be an abbreviation that we do not list.
        whole_word = len(bare) > 4 and bare[-1] in "aeos" and bare.islower()
        first_word = len(bare) > 3 and "." not in bare and word in _cues() and word[0] not in "de"
        return not kind and (first_word or (whole_word and not opening["marks"]))
    if kind == "name" or (_INITIALS.fullmatch(bare) and bare not in ("é", "É")):
        return _is_opener(opening) and not opening["marks"].strip('«“"')
    if kind == "reference":
        numbered = word[0].isdigit() or _ROMAN.fullmatch(word) or not word.isalpha()
        return not numbered and (bare.islower() or _is_opener(opening))
    return True


def _starts_paragraph(text: str, opening: re.Match[str]) -> bool:
    """Whether the line that starts here is a list item, a dialogue turn or a whole paragraph."""
    start = opening.start()
    if _LIST_ITEM.match(text, start) and not text[start].isdigit():
        return True
    if opening["word"][:1].islower():
        return False
    if text[start] in "-–—―" and opening["word"][:1].isalpha():
        return True
    return _is_longer_line(text, start, _WRAP_WIDTH)


def _is_longer_line(text: str, start: int, width: int) -> bool:
    limit = start + width
    return limit < len(text) and not _LINE_BREAK.search(text, start, limit + 1)


def _line_break_ends(text: str, end: int, before: str, opening: re.Match[str]) -> bool:
    """Whether a single line break ends a sentence that has no stop, such as a heading."""
    word = opening["word"]
    if before[-1:] in ",-" or (_cues().get(before.lower()) == "link" and before != "A"):
        return False
    if heading := _CHINESE_HEADING.search(text, max(end - _REACH, 0), end):
        return _is_longer_line(text, opening.start(), len(heading[0]) + _RAGGED)
    numbered = word[:1].isupper() and _HEADING_END.search(text, max(end - _REACH, 0), end)
    if numbered or _HEADING_START.match(text, opening.start()):
        return True
    if before.isupper() and word.isupper() and before[-1] not in ":;":
        return False  # capitals hide every cue
    if _starts_paragraph(text, opening):
        return True
    if before[-1] in ":;" and _LIST_ITEM.match(text, opening.start()):
        return True
    if opening["marks"]:
        return False
    heading_in_capitals = len(before) > 4 and before.isalpha() and before.isupper()
    return _is_opener(opening) or (heading_in_capitals and word.istitle())
