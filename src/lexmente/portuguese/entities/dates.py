"""Calendar dates and clock times, as ISO 8601 with X for each digit that the text omits."""

import re
from datetime import date as calendar_date

from lexmente.portuguese.entities.measures import measure
from lexmente.portuguese.entities.numbers import read_amount, read_ordinal
from lexmente.portuguese.entities.tables import tables
from lexmente.portuguese.entities.tokens import Match, Tokens

_DAY_FIRST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)", re.ASCII)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d)\2(\d\d)", re.ASCII)
_DAY_AND_MONTH = re.compile(r"(\d\d?)/(\d\d?)", re.ASCII)
_MONTH_AND_YEAR = re.compile(r"(\d\d?)/((?:19|20)\d\d)", re.ASCII)
_YEARS = re.compile(r"(1[5-9]|20)(\d\d)[-/](1[5-9]|20)?(\d\d)", re.ASCII)
_YEAR = re.compile(r"1\d{3}|20\d\d", re.ASCII)
_CLOCK = re.compile(r"(\d\d?)(?:[h:](\d\d)(?::(\d\d))?(?:h|m|min)?|hs?|\.(\d\d)h)", re.ASCII)
_ROMAN = re.compile(r"(x{0,2})(ix|iv|v?i{0,3})")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_NO_YEAR = "XXXX"
_BEFORE_A_YEAR = ("em", "desde", "ano", "até")
_BEFORE_A_DAY = ("em", "desde", "até", "de", "a")
_BEFORE_AN_HOUR = ("às", "à", "pelas", "das")
_PERIODS = ("manhã", "madrugada", "tarde", "noite")
NAMED_TIMES = {"meio-dia": 12, "meia-noite": 0}
SPANS = ("século", "séc.", "década", "anos")


def date(tokens: Tokens, at: int) -> Match | None:
    return (
        _numeric_date(tokens, at)
        or _written_date(tokens, at)
        or _century_or_decade(tokens, at)
        or _lone_year(tokens, at)
    )


def _iso(end: int, year: str, month: int, day: int | None = None) -> Match | None:
    """None for a day that the calendar lacks."""
    try:
        calendar_date(int(year) if year.isdigit() else 2000, month, 1 if day is None else day)
    except ValueError:
        return None
    return Match(end, "DATE", f"{year:X>4}-{month:02}" + (f"-{day:02}" if day else ""))


def _numeric_date(tokens: Tokens, at: int) -> Match | None:
    key, before = tokens.keys[at], tokens.keys[at - 1]
    if key.isalnum():
        return None
    if found := _DAY_FIRST.fullmatch(key):
        is_section_number = found[2] == "." and len(key) < 8
        year = f"{found[4]:X>4}"
        return None if is_section_number else _iso(at + 1, year, int(found[3]), int(found[1]))
    if found := _YEAR_FIRST.fullmatch(key):
        return _iso(at + 1, found[1], int(found[3]), int(found[4]))
    if before in tables().cues["code"]:
        return None
    if found := _MONTH_AND_YEAR.fullmatch(key):
        return _iso(at + 1, found[2], int(found[1]))
    if found := _DAY_AND_MONTH.fullmatch(key):
        day, month = int(found[1]), int(found[2])
        # Otherwise 1/3 is a fraction, and 6/1 a score.
        if (
            before in ("dia", "(")
            or "0" in (key[0], found[2][0])
            or (day > month and before in _BEFORE_A_DAY)
        ):
            return _iso(at + 1, _NO_YEAR, month, day)
    if found := _YEARS.fullmatch(key):
        first, last = int(found[1] + found[2]), int((found[3] or found[1]) + found[4])
        last += 100 if not found[3] and found[2] == "99" else 0
        return Match(at + 1, "DATE", f"{first}/{last}") if first < last else None
    return None


def _day(tokens: Tokens, at: int) -> tuple[int, int] | None:
    amount = read_amount(tokens, at) or read_ordinal(tokens, at)
    if amount and 1 <= amount.value <= 31 and amount.value % 1 == 0:
        return amount.end, int(amount.value)
    return None


def _month(tokens: Tokens, at: int) -> tuple[int, int] | None:
    """A month's name, or its first three letters with any full stop after them."""
    key = tokens.keys[at]
    number = tables().months.get(key.rstrip("."))
    if number is None:
        return None
    dotted = len(key) == 3 and tokens.keys[at + 1] == "." and at + 2 < tokens.count
    return at + 1 + dotted, number


def _year_after_month(tokens: Tokens, at: int) -> tuple[int, str]:
    """The year and its end; with no year, XXXX and the same place."""
    keys = tokens.keys
    start = at + (keys[at] in ("de", "/"))
    if _YEAR.fullmatch(keys[start]):
        return start + 1, keys[start]
    amount = read_amount(tokens, start) if start > at else None
    if amount and not tokens.is_plural_noun(amount.end) and not measure(tokens, start):
        if len(keys[start]) == 2 and keys[start].isdigit() and amount.end == start + 1:
            return amount.end, "XX" + keys[start]
        if 1000 <= amount.value < 2100 and amount.value % 1 == 0:
            return amount.end, str(int(amount.value))
    return at, _NO_YEAR


def _written_date(tokens: Tokens, at: int) -> Match | None:
    keys = tokens.keys
    if month := _month(tokens, at):
        end, year = _year_after_month(tokens, month[0])
        is_short = len(keys[at].rstrip(".")) == 3
        if is_short and (year == _NO_YEAR or keys[at + 1] == "de"):  # mar de 1990, dez de 20
            return None
        return _iso(end, year, month[1])
    day = _day(tokens, at)
    if day is None:
        return None
    # The first of two days shares the month of the second: 5 e 6 de maio.
    second = _day(tokens, day[0] + 1) if keys[day[0]] in ("e", "a", "até", "ou") else None
    after = (second or day)[0]
    start = after + (keys[after] in ("de", "/"))
    if (month := _month(tokens, start)) and (start > after or keys[at][0].isdigit()):
        end, year = _year_after_month(tokens, month[0])
        if not second or day[1] < second[1]:
            return _iso(day[0] if second else end, year, month[1], day[1])
    after_weekday = keys[at - 1] == "(" and keys[at - 2] in tables().cues["weekday"]
    if (
        (keys[at - 1] == "dia" or after_weekday)
        and keys[at] not in ("um", "uma")
        and not measure(tokens, at)
    ):
        return Match(day[0], "DATE", f"XXXX-XX-{day[1]:02}")
    return None


def _era(tokens: Tokens, end: int, value: str) -> Match:
    """The date, with any a.C. or d.C. that follows it."""
    for length in (4, 3, 2, 1):
        era = "".join(tokens.keys[end : end + length])
        if era in ("a.c.", "a.c", "d.c.", "d.c") and end + length <= tokens.count:
            return Match(end + length, "DATE", value + (" BC" if era[0] == "a" else ""))
    return Match(end, "DATE", value)


def _century_or_decade(tokens: Tokens, at: int) -> Match | None:
    keys = tokens.keys
    if keys[at] not in SPANS:
        return None
    start = at + 1 + (keys[at : at + 2] == ["década", "de"])
    amount = read_amount(tokens, start)
    if keys[at].startswith("séc"):
        if keys[start] and (roman := _ROMAN.fullmatch(keys[start])):
            century = 10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2])
            return _era(tokens, start + 1, f"{century - 1:02}XX")
        if amount and amount.value in range(2, 31):
            return _era(tokens, amount.end, f"{int(amount.value) - 1:02}XX")
    elif amount and amount.value % 10 == 0 and not tokens.is_plural_noun(amount.end):
        is_decade = 10 <= amount.value < 100 or 1500 <= amount.value < 2100
        if is_decade and not measure(tokens, start):
            return Match(amount.end, "DATE", f"{int(amount.value) // 10:X>3}X")
    return None


def _lone_year(tokens: Tokens, at: int) -> Match | None:
    key, before = tokens.keys[at], tokens.keys[at - 1]
    if not (key.isdigit() and key.isascii() and len(key) <= 4) or before in tables().cues["code"]:
        return None
    with_era = _era(tokens, at + 1, f"{key:0>4}")
    if with_era.end > at + 1:
        return with_era
    amount = read_amount(tokens, at)
    if amount is None or amount.end > at + 1 or measure(tokens, at):
        return None
    if _YEAR.fullmatch(key):
        counts = tokens.is_plural_noun(at + 1) and (before not in _BEFORE_A_YEAR or key[2:] == "00")
        likely = key >= "1501" or before in _BEFORE_A_YEAR or before == "de"
        return with_era if likely and not counts else None
    ends_phrase = tokens.words[at + 1].upos not in ("NOUN", "ADJ", "ADP", "CCONJ", "PROPN")
    if len(key) == 2 and key >= "60" and before in ("em", "desde") and ends_phrase:
        return Match(at + 1, "DATE", "XX" + key)
    return None


def time(tokens: Tokens, at: int) -> Match | None:
    keys = tokens.keys
    if keys[at] in NAMED_TIMES:
        end, minutes = _minutes(tokens, at + 1)
        return _clock(tokens, end, NAMED_TIMES[keys[at]], minutes)
    if found := _CLOCK.fullmatch(keys[at]):
        written = found[2] or found[4]
        if not written and keys[at - 1] in tables().cues["duration"]:
            return None
        end = at + 1 + (keys[at + 1] in ("h", "horas"))
        return _clock(tokens, end, int(found[1]), int(written or 0), found[3])
    hour = read_amount(tokens, at)
    if hour is None or hour.value not in range(25):
        return None
    has_unit = keys[hour.end] in ("hora", "horas", "h")
    end, minutes = _minutes(tokens, hour.end + has_unit)
    has_period = keys[end] == "da" and keys[end + 1] in _PERIODS
    stands_alone = tokens.words[end].upos in ("PUNCT", "") or keys[end] in ("às", "em")
    announced = keys[at - 1] in _BEFORE_AN_HOUR or keys[at - 2 : at] == ["até", "as"]
    if has_period or (
        announced and (has_unit or ((keys[at - 1] != "das" or keys[end] == "às") and stands_alone))
    ):
        return _clock(tokens, end, int(hour.value), minutes)
    return None


def _minutes(tokens: Tokens, at: int) -> tuple[int, int]:
    """The end and the minutes of: e meia, e um quarto, e 20 minutos."""
    keys = tokens.keys
    if keys[at] != "e":
        return at, 0
    if keys[at + 1] == "meia":
        return at + 2, 30
    if keys[at + 1 : at + 3] == ["um", "quarto"]:
        return at + 3, 15
    amount = read_amount(tokens, at + 1)
    if amount and amount.value in range(2, 60):
        if keys[amount.end] == "minutos":
            return amount.end + 1, int(amount.value)
        if not tokens.is_plural_noun(amount.end):
            return amount.end, int(amount.value)
    return at, 0


def _clock(
    tokens: Tokens, end: int, hour: int, minutes: int, seconds: str | None = None
) -> Match | None:
    if hour > 24 or minutes > 59 or int(seconds or 0) > 59:
        return None
    period = tokens.keys[end + 1] if tokens.keys[end] == "da" else ""
    if period in _PERIODS:
        end += 2
        if (period == "tarde" and hour < 12) or (period == "noite" and 6 <= hour <= 12):
            hour += 12
        elif period == "madrugada" and hour == 12:
            hour = 0
    return Match(end, "TIME", f"{hour % 24:02}:{minutes:02}" + (f":{seconds}" if seconds else ""))
