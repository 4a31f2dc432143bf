"""Calendar dates, as ISO 8601 with X for each digit that the text omits."""

import re
from datetime import date as calendar_date

from lexmente.portuguese.entities.measures import measure
from lexmente.portuguese.entities.numbers import read_amount, read_ordinal, signed
from lexmente.portuguese.entities.tables import CUES, MONTHS
from lexmente.portuguese.entities.times import time
from lexmente.portuguese.entities.tokens import Mention, Tokens
from lexmente.portuguese.spelling import ROMAN_NUMERALS

_MONTH = r"(?P<month>[0-9]{1,2}|[a-zç]{1,9})"
# A date written solid. Its month is a number, a Roman numeral or a name.
_SOLID = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"(?P<day>\d\d?)(?:\.?[º°])?(?P<mark>[-/.]?){_MONTH}\.??(?P=mark)(?P<year>\d{{4}}|\d\d)",
        rf"(?P<year>\d{{4}})(?P<mark>[-/.]){_MONTH}(?P=mark)(?P<day>\d\d)"
        r"(?P<time>t[0-2]\d:[0-5]\d(?::[0-5]\d)?z?)?",
        r"(?P<month>[a-zç]{3,9})(?P<mark>[-/.]|\./)(?P<year>(?:1\d|20)?\d\d)",
        r"(?P<day>\d\d?)(?P<mark>[-/])(?P<month>[a-zç]{3,9})",
    )
]
_LONGEST_SOLID = 7  # tokens
_DAY_AND_MONTH = re.compile(r"(\d\d?)/(\d\d?)", re.ASCII)
_MONTH_AND_YEAR = re.compile(r"(\d\d?)/((?:19|20)\d\d)", re.ASCII)
_YEAR_AND_MONTH = re.compile(r"((?:19|20)\d\d)-(0\d|1[0-2])", re.ASCII)
_YEARS = re.compile(r"(1[5-9]|20)(\d\d)[-/](1[5-9]|20)?(\d\d)", re.ASCII)
_DAYS = re.compile(r"(\d\d?)-(\d\d?)", re.ASCII)
_YEAR = re.compile(r"1\d{3}|20\d\d", re.ASCII)
_NO_YEAR = "XXXX"
SPANS = ("século", "séc.", "década", "anos")


def date(tokens: Tokens, at: int) -> Mention | None:
    return (
        _solid_date(tokens, at)
        or _numeric_date(tokens, at)
        or _span_of_days(tokens, at)
        or _written_date(tokens, at)
        or _century_or_decade(tokens, at)
        or _lone_year(tokens, at)
        or _year_in_words(tokens, at)
    )


def _iso(end: int, year: str, month: int, day: int | None = None) -> Mention | None:
    """The date in ISO form, or None for a day that the calendar lacks."""
    try:
        calendar_date(int(year) if year.isdigit() else 2000, month, 1 if day is None else day)
    except ValueError:
        return None
    return Mention(end, "DATE", f"{year:X>4}-{month:02}" + (f"-{day:02}" if day else ""))


def _solid_date(tokens: Tokens, at: int) -> Mention | None:
    """A date with no spaces, except beside a slash: 05-10-2005, 07MAR98, 7-III-1998, mar/98."""
    keys, last = tokens.keys, at
    while last + 1 < min(tokens.count, at + _LONGEST_SOLID) and (
        tokens.touches_next(last) or "/" in keys[last : last + 2]
    ):
        last += 1
    for end in range(last + 1, at, -1):
        text = "".join(keys[at:end])
        for pattern in () if len(text) < 5 else _SOLID:
            if (found := pattern.fullmatch(text)) and (month := _solid_month(found)):
                parts = found.groupdict("")
                day = int(parts["day"]) if "day" in parts else None
                match = _iso(end, f"{parts.get('year', ''):X>4}", month, day)
                return match and match._replace(value=match.value + parts.get("time", "").upper())
    return None


def _solid_month(found: re.Match[str]) -> int:
    month, mark = found["month"], found["mark"]
    if month in MONTHS:
        return MONTHS[month]
    is_section_number = mark == "." and len(found[0]) < 8
    if not mark or is_section_number or not {"day", "year"} <= found.groupdict().keys():
        return 0
    return int(month) if month.isdigit() else ROMAN_NUMERALS.get(month, 0)


def _numeric_date(tokens: Tokens, at: int) -> Mention | None:
    """Two numbers that make a date: 10/2005, 05/10, 1993/94, 2005-03."""
    key, before = tokens.keys[at], tokens.keys[at - 1]
    if key.isalnum() or before in CUES["code"]:
        return None
    if found := _MONTH_AND_YEAR.fullmatch(key):
        return _iso(at + 1, found[2], int(found[1]))
    if found := _DAY_AND_MONTH.fullmatch(key):
        day, month = int(found[1]), int(found[2])
        # Otherwise 1/3 is a fraction, and 6/1 a score.
        is_padded = "0" in (key[0], found[2][0])
        if before in ("dia", "(") or is_padded or (day > month and before in CUES["before day"]):
            return _iso(at + 1, _NO_YEAR, month, day)
    if found := _YEARS.fullmatch(key):
        first, last = int(found[1] + found[2]), int((found[3] or found[1]) + found[4])
        last += 100 if not found[3] and found[2] == "99" else 0
        if first < last:
            return Mention(at + 1, "DATE", f"{first}/{last}")
    found = _YEAR_AND_MONTH.fullmatch(key)
    return found and _iso(at + 1, found[1], int(found[2]))


def _day(tokens: Tokens, at: int) -> tuple[int, int] | None:
    amount = signed(tokens, at) or read_ordinal(tokens, at)
    if amount and 1 <= amount.value <= 31 and amount.value % 1 == 0:
        return amount.end, int(amount.value)
    return None


def _month(tokens: Tokens, at: int) -> tuple[int, int] | None:
    """A month's name, or its first three letters with any full stop after them."""
    key = tokens.keys[at]
    number = MONTHS.get(key.rstrip("."))
    if number is None:
        return None
    dotted = len(key) == 3 and tokens.keys[at + 1] == "." and at + 2 < tokens.count
    return at + 1 + dotted, number


def _year_after_month(tokens: Tokens, at: int, *, has_day: bool) -> tuple[int, str]:
    """The end and the digits of the year here, or `at` and XXXX if there is none."""
    keys = tokens.keys
    start = tokens.phrase_end(at, CUES["to year"])
    is_linked = start > at and keys[at] != ","
    start += keys[start] in ("'", "’") and tokens.touches_next(start)
    if is_linked and _YEAR.fullmatch(keys[start]):
        return start + 1, keys[start]
    amount = read_amount(tokens, start)
    if amount is None or tokens.is_plural_noun(amount.end) or measure(tokens, start):
        return at, _NO_YEAR
    # Without de, the number may open the next phrase: a 3 de março, 20 saíram.
    after = tokens.words[amount.end]
    is_plural_verb = after.upos in ("VERB", "AUX") and "Sing" not in after.feats
    is_clear = after.upos != "NOUN" and not is_plural_verb and keys[at] != ","
    if len(keys[start]) == 2 and keys[start].isdigit() and amount.end == start + 1:
        is_likely = (has_day or amount.value > 31) and not _written_date(tokens, start)
        if is_linked or (is_clear and is_likely and not time(tokens, start)):
            return amount.end, "XX" + keys[start]
    elif amount.value in range(11, 100):
        if has_day and keys[at] == "de" and tokens.ends_phrase(amount.end):  # de oitenta e cinco
            return amount.end, f"XX{int(amount.value)}"
    elif 1000 <= amount.value < 2100 and amount.value % 1 == 0:
        is_bare = _YEAR.fullmatch(keys[start]) and (keys[at] != "," or has_day)
        if is_linked or is_bare:
            return amount.end, str(int(amount.value))
    return at, _NO_YEAR


def _month_after_day(tokens: Tokens, at: int, day_end: int) -> tuple[int, int] | None:
    """The month of the day that starts here: de março, or in minutes, dias do mês de março."""
    keys = tokens.keys
    is_counted = keys[day_end] in ("dia", "dias")
    opens_clause = keys[at - 1] in ("", ",", "a", "em") and keys[day_end + 1] == "do"
    opens_clause &= keys[day_end] == "dias"  # um dia do mês de maio is some day
    if is_counted and not (opens_clause or keys[at - 1] in ("ao", "aos", "no")):
        return None  # choveu doze dias de março
    start = tokens.phrase_end(day_end + is_counted, CUES["to month"])
    if keys[start] == "marco" and start > day_end:  # only here is it neither a name nor a noun
        return start + 1, MONTHS["março"]
    return _month(tokens, start) if start > day_end or keys[at][0].isdigit() else None


def _span_of_days(tokens: Tokens, at: int) -> Mention | None:
    """Several days of one month: 3-5 de maio."""
    found = _DAYS.fullmatch(tokens.keys[at])
    if not found or int(found[1]) >= int(found[2]):
        return None
    first, last = (_written_date(tokens.respelt(at, at + 1, [day]), at) for day in found.groups())
    return first and last and last._replace(value=f"{first.value}/{last.value}")


def _written_date(tokens: Tokens, at: int) -> Mention | None:
    keys = tokens.keys
    if month := _month(tokens, at):
        end, year = _year_after_month(tokens, month[0], has_day=False)
        is_short = len(keys[at].rstrip(".")) == 3
        is_number = keys[at] == "dez" and year.startswith("XX")
        if is_short and (year == _NO_YEAR or keys[at + 1] == "de" or is_number):  # mar de 1990
            return None
        return _iso(end, year, month[1])
    day = _day(tokens, at)
    if day is None:
        return None
    # Each of several days has the month of the last: 3, 4 e 5 de maio.
    last = day
    while keys[last[0]] in ("e", "a", "até", "ou", ","):
        following = _day(tokens, last[0] + 1)
        if following is None or following[1] <= last[1]:
            break
        last = following
    is_list = keys[day[0]] != "," or keys[at - 1] in ("dias", ",") or last[0] > day[0] + 2
    if is_list and (month := _month_after_day(tokens, at, last[0])):
        end, year = _year_after_month(tokens, month[0], has_day=True)
        return _iso(end if last == day else day[0], year, month[1], day[1])
    after_weekday = keys[at - 1] == "(" and keys[at - 2] in CUES["weekday"]
    is_announced = keys[at - 1] == "dia" or after_weekday
    if is_announced and keys[at] not in ("um", "uma") and not measure(tokens, at):
        return Mention(day[0], "DATE", f"XXXX-XX-{day[1]:02}")
    return None


def _era(tokens: Tokens, end: int, value: str) -> Mention:
    """The date, with any a.C. or d.C. that follows it."""
    for length in (4, 3, 2, 1):
        era = "".join(tokens.keys[end : end + length])
        if era in ("a.c.", "a.c", "d.c.", "d.c") and end + length <= tokens.count:
            return Mention(end + length, "DATE", value + (" BC" if era[0] == "a" else ""))
    return Mention(end, "DATE", value)


def _century_or_decade(tokens: Tokens, at: int) -> Mention | None:
    keys = tokens.keys
    if keys[at] not in SPANS:
        return None
    start = at + 1 + (keys[at : at + 2] == ["década", "de"])
    amount = read_amount(tokens, start)
    if keys[at].startswith("séc"):
        if 0 < (century := ROMAN_NUMERALS.get(keys[start], 0)) < 30:
            return _era(tokens, start + 1, f"{century - 1:02}XX")
        if amount and amount.value in range(2, 31):
            return _era(tokens, amount.end, f"{int(amount.value) - 1:02}XX")
    elif amount and amount.value % 10 == 0 and not tokens.is_plural_noun(amount.end):
        is_decade = 10 <= amount.value < 100 or 1500 <= amount.value < 2100
        if is_decade and not measure(tokens, start):
            return Mention(amount.end, "DATE", f"{int(amount.value) // 10:X>3}X")
    return None


def _lone_year(tokens: Tokens, at: int) -> Mention | None:
    key, before = tokens.keys[at], tokens.keys[at - 1]
    if not (key.isdigit() and key.isascii() and len(key) <= 4) or before in CUES["code"]:
        return None
    with_era = _era(tokens, at + 1, f"{key:0>4}")
    if with_era.end > at + 1:
        return with_era
    amount = read_amount(tokens, at)
    if amount is None or amount.end > at + 1 or measure(tokens, at):
        return None
    if _YEAR.fullmatch(key):
        is_announced = before in CUES["before year"]
        counts = tokens.is_plural_noun(at + 1) and (not is_announced or key[2:] == "00")
        likely = key >= "1501" or is_announced or before == "de"
        return with_era if likely and not counts else None
    ends_phrase = tokens.words[at + 1].upos not in ("NOUN", "ADJ", "ADP", "CCONJ", "PROPN")
    if len(key) == 2 and key >= "60" and before in ("em", "desde") and ends_phrase:
        return Mention(at + 1, "DATE", "XX" + key)
    return None


def _year_in_words(tokens: Tokens, at: int) -> Mention | None:
    """Em dois mil e dezenove, no ano de mil e quinhentos. Em mil or em dois mil may be counts."""
    keys = tokens.keys
    is_named = "ano" in (keys[at - 1], keys[at - 2]) and keys[at - 1] in ("ano", "de")
    if not keys[at].isalpha() or not (is_named or keys[at - 1] in ("em", "desde")):
        return None
    year = read_amount(tokens, at)
    if year is None or year.value not in range(1001, 2100) or measure(tokens, at):
        return None
    if tokens.is_plural_noun(year.end) or not (is_named or year.value % 100):
        return None
    return Mention(year.end, "DATE", str(int(year.value)))
