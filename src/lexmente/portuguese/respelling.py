"""Give text that was typed in haste its standard spelling: vc nao podeee is você não pode.

Each line is judged by itself. One that has accents and lacks none is taken as written, so that
e stays e. In any other, the more accents are plainly missing, the more readily e becomes é.
"""

import math
import re
from collections.abc import Iterator
from functools import cache

from lexmente.domain.memo import Memo
from lexmente.formats.shipped import portuguese_table
from lexmente.portuguese.accents import TOKEN, load_accents, log_odds
from lexmente.portuguese.broken_words import is_known
from lexmente.portuguese.cleaning import Cleaned, Edit
from lexmente.portuguese.spelling import fold

_MARKS = "\u0300-\u036f´ˆ˜¸"  # accents that are characters of their own
_ACCENT = re.compile(f"[À-ÃÇÉÊÍÓ-ÕÚà-ãçéêíó-õú{_MARKS}]")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# Letters beside these are part of an address, or of a word that a line break or an accent cuts.
_JOINED_BEFORE = re.compile(rf"(?:[\w@#/{_MARKS}]|\w[.'’=]|\w[-\u2010\xad]\s*)\Z")
_JOINED_AFTER = re.compile(rf"[\w@/{_MARKS}\u2010\xad]|[.'’=]\w|-(?!-)")
_BEFORE_A_WORD = re.compile(r"\s+[^\W\d_]")
_FORMULA = re.compile(r"\w ?[=<>≤≥^] ?\w")
_STRETCH = re.compile(r"([^\W\d_])\1{2,}", re.IGNORECASE)
_NO_WORD = re.compile(r"(.)\1+|[ivxlcm]+", re.IGNORECASE)  # www, VIII
# A run of a letter that gets stretched, in text that `_simplified` gives.
_RUN = re.compile(r"([aeiouáãéómrs])\1\1+".encode("latin-1"))
_SHORT = 5  # letters; the ending of an unknown word no longer than this says little
_NEAR = 48  # characters on each side that hold the neighbours of a word
_LINE_REACH = 400  # characters on each side of a phrase that say how its line is typed
_PRIOR_OMISSION = 0.2
_WORDS_BY_ACCENT = ("à", "às", "é")  # without it, each is another common word
_SPACED = bytes(ord(letter.lower() if letter.isalpha() else " ") for letter in map(chr, range(256)))


def respell(text: str, prior: float = _PRIOR_OMISSION) -> Cleaned:
    """The text in standard spelling. Only abbreviations and stretched letters move offsets.

    `prior` is the chance that a line omits accents when it shows no sign of that.
    """
    respelt = Cleaned(text).edited(_unstretched(text))
    return respelt.edited(_changes(respelt.text, prior))


def means_phrase(text: str, start: int, end: int, phrase: str) -> bool:
    """Whether words that spell a phrase, accents aside, are that phrase.

    Em media can only be em média, but a tarde is seldom à tarde.
    """
    typed = text[start:end].lower().split()
    if not any(fold(word) in typed for word in phrase.split() if word in _WORDS_BY_ACCENT):
        return True
    offset = max(start - _LINE_REACH, 0)
    respelt = respell(text[offset : end + _LINE_REACH], prior=1)  # even careful writers drop à
    start, end = respelt.new_span(start - offset, end - offset)
    return not set(respelt.text[start:end].lower().split()).isdisjoint(_WORDS_BY_ACCENT)


def standard_word(text: str, start: int, end: int) -> str:
    """One word in lower case and standard spelling. Its sentence settles one such as pais."""
    word = text[start:end].lower()
    if _may_change[word]:
        word = respell(word).text
    if word not in load_accents().doubtful:
        return word
    respelt = respell(text)
    start, end = respelt.new_span(start, end)
    return respelt.text[start:end].lower()


def _may_lack_accent(word: str) -> bool:
    accents = load_accents()
    is_listed = word in accents.sure or word in accents.doubtful
    return is_listed or (len(word) > _SHORT and accents.by_ending(word) is not None)


def _may_be_mistyped(word: str) -> bool:
    return _may_lack_accent(word) or word in _chat() or bool(_STRETCH.search(word))


_may_change = Memo(_may_be_mistyped, limit=50_000)


def _unstretched(text: str) -> Iterator[Edit]:
    """Edits that shorten nãooo and issooo, where that leaves a word."""
    for seen in _RUN.finditer(_simplified(text)):
        run = _STRETCH.match(text, *seen.span())
        before = _WORD.findall(text, max(seen.start() - _NEAR, 0), seen.end())[-1]
        found = _WORD.match(text, seen.end() - len(before))
        if not (run and found and _stands_alone(found)) or _NO_WORD.fullmatch(found[0]):
            continue
        word = _STRETCH.sub(_shortened, found[0]).lower()
        if is_known(word) or word in load_accents().sure or word in _chat():
            yield run.start(), run.end(), _shortened(run)


def _shortened(run: re.Match[str]) -> str:
    """One letter of a run, or two where Portuguese doubles it, as in isso and carro."""
    is_inside = run.string[run.end() : run.end() + 1].isalpha()
    return run[0][: 2 if is_inside and run[1] in "rsRS" else 1]


def _changes(text: str, prior: float) -> Iterator[Edit]:
    start = 0
    for line in text.splitlines(keepends=True):
        if line.isascii() or not _ACCENT.search(line) or _may_be_hasty(line):
            yield from _line_changes(text, start, start + len(line), prior)
        start += len(line)


def _may_be_hasty(line: str) -> bool:
    """Whether a line has an abbreviation or lacks an accent. Most text stops here: it is quick."""
    return not _hasty_words().isdisjoint(_simplified(line).split())


def _simplified(text: str) -> bytes:
    """The text in lower-case Latin-1, with a space for each character that is no letter."""
    return text.encode("latin-1", "replace").translate(_SPACED)


def _line_changes(text: str, start: int, end: int, prior: float) -> list[Edit]:
    accents, chat, line = load_accents(), _chat(), text[start:end]
    shouted = line.isupper()
    changes, unaccented, missing = [], [], 0
    for found in _WORD.finditer(text, start, end):
        if not _may_change[word := found[0].lower()]:
            continue
        if word in chat:
            if _stands_alone(found) and _is_chat(found, shouted):
                changes.append(_changed(found, chat[word]["standard"], shouted))
        elif word in accents.sure:
            unaccented.append(found)
            may_be_name = not (shouted or found[0].islower() or found.start() == start)
            missing += not may_be_name and _stands_alone(found)
        elif _may_lack_accent(word):
            unaccented.append(found)
    present = 0 if line.isascii() else len(_ACCENT.findall(line))
    if missing or not present:
        chance_of_omission = (missing + prior) / (missing + present + 1)
        changes += [
            _changed(found, standard, shouted)
            for found in unaccented
            if (standard := _likely_accents(found, -math.log(chance_of_omission)))
            and _stands_alone(found)
        ]
    return sorted(changes)


def _likely_accents(found: re.Match[str], least_log_odds: float) -> str | None:
    accents, word, text = load_accents(), found[0].lower(), found.string
    if word not in accents.doubtful:
        return accents.sure.get(word) or accents.by_ending(word)
    start, end = found.span()
    before = _tokens(text[max(start - _NEAR, 0) : start])
    after = _tokens(text[end : end + _NEAR])
    return accents.doubtful[word] if log_odds(word, before, after) > least_log_odds else None


def _tokens(text: str) -> list[str]:
    chat = _chat()
    words = TOKEN.findall(fold(text))
    return [fold(chat[word]["standard"]) if word in chat else word for word in words]


def _stands_alone(found: re.Match[str]) -> bool:
    text, (start, end) = found.string, found.span()
    return not (
        _JOINED_AFTER.match(text, end) or _JOINED_BEFORE.search(text, max(start - 8, 0), start)
    )


def _is_chat(found: re.Match[str], shouted: bool) -> bool:
    """Whether it abbreviates a word, and is no acronym, unit or symbol (TB, 2 tb, o n)."""
    text, (start, end) = found.string, found.span()
    before = text[max(start - _NEAR, 0) : start].rpartition("\n")[2].lower()
    second_last, last = ["", "", *TOKEN.findall(before)][-2:]
    opens = last in ("", ".", "!", "?")
    if not (shouted or found[0].islower() or (opens and found[0].istitle())):
        return False
    named = second_last if last == "de" else last  # o valor de n
    if last.isdigit() or named in _chat()[found[0].lower()]["not_after"].split():
        return False
    if end - start > 1 or not found[0].isascii():
        return True
    in_formula = _FORMULA.search(before + text[start : end + _NEAR].partition("\n")[0])
    return not in_formula and _BEFORE_A_WORD.match(text, end) is not None


def _changed(found: re.Match[str], standard: str, shouted: bool) -> Edit:
    typed = found[0]
    if typed.isupper() and (shouted or len(typed) > 1):
        standard = standard.upper()
    elif typed[0].isupper():
        standard = standard.capitalize()
    return *found.span(), standard


@cache
def _chat() -> dict[str, dict[str, str]]:
    return {row["form"]: row for row in portuguese_table("respelling/chat")}


@cache
def _hasty_words() -> frozenset[bytes]:
    return frozenset(" ".join([*load_accents().sure, *_chat()]).encode("latin-1").split())
