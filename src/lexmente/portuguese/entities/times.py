"""Clock times, as hours and minutes of a day of 24 hours.

Most are written as a number or a duration would be, so the words on each side decide.
"""

import re
from typing import NamedTuple

from lexmente.portuguese.entities.measures import measure
from lexmente.portuguese.entities.numbers import HALF, read_amount
from lexmente.portuguese.entities.tables import CUES
from lexmente.portuguese.entities.tokens import Mention, Tokens

NAMED_TIMES = {"meio-dia": 12, "meia-noite": 0}
_HOURS = ("hora", "horas", "h", "hs", "hr", "hrs")
_MINUTES = ("minuto", "minutos", "min")
_CLOCK = re.compile(
    r"(\d\d?)(?:(?:h|hs|hrs?|:|[.,](?=\d\dh))(\d\d)(?:[:m](\d\d)s?)?)?(h|hs|hrs?|m|min|[ap]m)?",
    re.ASCII,
)
_DECIMAL_CLOCK = re.compile(r"(\d\d?)[.,](\d\d)", re.ASCII)
_DAY = 24 * 60


class Clock(NamedTuple):
    """A time as it is said, before a period such as da tarde is applied. `minutes` may be below 0.

    `sign` is the best sign that it is a time: `clock` (14h30, meio-dia), `unit` (8 horas),
    `minutes` (oito e meia) or nothing (oito).
    """

    end: int
    hour: int
    minutes: int = 0
    sign: str = ""
    seconds: str = ""
    period: str = ""


def time(tokens: Tokens, at: int) -> Mention | None:
    if span := _span_of_hours(tokens, at):
        return span
    clock = _minutes_to_the_hour(tokens, at)
    if clock is None:
        clock = _read_clock(tokens, at)
        if clock is None:
            return None
        if clock.sign == "clock" and _follows_a_duration_cue(tokens, at, clock):
            value = f"{60 * clock.hour + clock.minutes} min"
            return Mention(clock.end, "MEASURE", value) if clock.minutes else None
        is_sure = clock.period and tokens.keys[clock.end - 2] not in ("à", "de")  # 3 horas à noite
        if not (is_sure or clock.sign == "clock" or _is_time_of_day(tokens, at, clock)):
            return None
    return Mention(clock.end, "TIME", _value(_with_shared_period(tokens, clock)))


def _value(clock: Clock) -> str:
    hour, period = clock.hour, clock.period
    if (period == "afternoon" and hour < 12) or (period == "night" and 6 <= hour <= 12):
        hour += 12
    elif period == "small hours" and hour == 12:
        hour = 0
    elif not period and hour == 1 and clock.minutes < 0:
        hour = 13  # dez para a uma is 12:50
    hours, minutes = divmod((60 * hour + clock.minutes) % _DAY, 60)
    return f"{hours:02}:{minutes:02}" + (f":{clock.seconds}" if clock.seconds else "")


def _read_clock(tokens: Tokens, at: int) -> Clock | None:
    """What would be a time if the context allowed it, with its period."""
    clock = _in_digits(tokens, at) or _spoken(tokens, at)
    if clock is None or clock.hour > 24 or clock.minutes > 59 or int(clock.seconds or 0) > 59:
        return None
    periods = CUES["period"]
    end = tokens.phrase_end(clock.end, periods)
    if end == clock.end:
        return clock
    return clock._replace(end=end, period=periods[" ".join(tokens.keys[clock.end : end])])


def _in_digits(tokens: Tokens, at: int) -> Clock | None:
    keys = tokens.keys
    has_unit = keys[at + 1] in _HOURS
    if found := _DECIMAL_CLOCK.fullmatch(keys[at]):
        is_clock = _cue(tokens, at) == "at" and (has_unit or not measure(tokens, at))
        sign = "unit" if has_unit else "minutes"
        return Clock(at + 1 + has_unit, int(found[1]), int(found[2]), sign) if is_clock else None
    found = _CLOCK.fullmatch(keys[at])
    if not found or not (found[2] or (found[4] or "m")[0] != "m"):
        return None
    end, minutes = at + 1 + has_unit, int(found[2] or 0)
    if not found[2]:
        end, minutes = _minutes_past(tokens, end, found[1])
    period = CUES["period"].get(found[4] or "", "")
    return Clock(end, int(found[1]), minutes, "clock", found[3] or "", period)


def _spoken(tokens: Tokens, at: int) -> Clock | None:
    keys = tokens.keys
    unhyphenated = keys[at - 1] in ("ao", "à", "da", "pela") and keys[at] in HALF
    name = "-".join(keys[at : at + 1 + unhyphenated])
    if name in NAMED_TIMES:
        end, minutes = _minutes_past(tokens, at + 1 + unhyphenated, name)
        return Clock(end, NAMED_TIMES[name], minutes, "clock")
    hour = read_amount(tokens, at)
    if hour is None or hour.value not in range(25) or keys[hour.end - 1] in ("um", "dois"):
        return None
    has_unit = keys[hour.end] in _HOURS
    end, minutes = _minutes_past(tokens, hour.end + has_unit, keys[at])
    opens_a_pair = "entre" in (keys[at - 1], keys[at - 2]) and not has_unit
    if opens_a_pair and keys[end - 1] not in ("meia", "quarto") and keys[end] != "e":
        end, minutes = hour.end, 0  # entre 9 e 10
    return Clock(end, int(hour.value), minutes, "unit" if has_unit else "minutes" * bool(minutes))


def _minutes_past(tokens: Tokens, at: int, hour: str) -> tuple[int, int]:
    """Read the minutes after an hour: e meia, e 20 minutos, menos um quarto, the 30 of 14 h 30."""
    keys = tokens.keys
    is_bare = keys[at - 1] in ("h", "hs") and len(keys[at]) == 2 and keys[at].isdigit()
    is_bare |= keys[at - 1] in _HOURS and keys[at + 1] in _MINUTES
    if not is_bare and keys[at] not in ("e", "menos"):
        return at, 0
    start = at + (not is_bare)
    end, minutes = _minutes(tokens, start)
    if keys[end - 1] not in (*_MINUTES, "meia", "quarto", "quartos"):
        # In às 8 e 9 pessoas, and in às 8h e 10h, what follows the e is no count of minutes.
        is_mixed = hour[0].isdigit() != keys[start][:1].isdigit() and hour not in NAMED_TIMES
        if minutes < 2 or is_mixed or tokens.is_plural_noun(end) or measure(tokens, start):
            return at, 0
    return (end, -minutes if keys[at] == "menos" else minutes) if minutes else (at, 0)


def _minutes(tokens: Tokens, at: int) -> tuple[int, int]:
    """The end and value of minutes such as meia, um quarto or 20 minutos; 0 if there are none."""
    keys = tokens.keys
    if keys[at] in ("meia", "quarto"):
        return at + 1, 30 if keys[at] == "meia" else 15
    amount = read_amount(tokens, at)
    if amount is None or amount.value not in range(1, 60):
        return at, 0
    if keys[amount.end] in ("quarto", "quartos") and amount.value in (1, 3):
        return amount.end + 1, 15 * int(amount.value)
    return amount.end + (keys[amount.end] in _MINUTES), int(amount.value)


def _minutes_to_the_hour(tokens: Tokens, at: int) -> Clock | None:
    """A time before the hour: quinze para as oito, um quarto para o meio-dia."""
    keys = tokens.keys
    end, minutes = _minutes(tokens, at)
    start = tokens.phrase_end(end, CUES["to the hour"]) if 0 < minutes < 30 else end
    clock = _read_clock(tokens, start) if start > end else None
    if clock is None or clock.minutes or _counts_something(tokens, clock):
        return None
    cue = _cue(tokens, at)
    is_told = cue in ("at", "near", "is") or keys[at - 1] in CUES["lacking"]
    is_idiom = minutes % 5 == 0 and (is_told or (keys[at].isalpha() and cue != "from"))
    is_sure = is_told or clock.sign or clock.period or clock.hour > 2  # dez para as duas, as gifts
    if keys[end - 1] in (*_MINUTES, "quarto") or (is_idiom and is_sure):
        return clock._replace(minutes=-minutes)
    return None


def _span_of_hours(tokens: Tokens, at: int) -> Mention | None:
    """Two times with a dash between them: 9h-18h, 9:30-10:15."""
    first, dash, last = tokens.keys[at].partition("-")
    if not (dash and first[:1].isdigit() and not first.isdigit()):
        return None
    apart = tokens.respelt(at, at + 1, [first, dash, last])
    start, end = _read_clock(apart, at), _read_clock(apart, at + 2)
    if start and end and start.sign == end.sign == "clock":
        return Mention(end.end - 2, "TIME", f"{_value(start)}/{_value(end)}")
    return None


def _cue(tokens: Tokens, at: int) -> str:
    """How the words before a number announce an hour: the label of the longest `hour` cue."""
    cues = CUES["hour"]
    phrases = (" ".join(tokens.keys[start:at]) for start in range(max(0, at - 3), at))
    return next((cues[phrase] for phrase in phrases if phrase in cues), "")


def _follows_a_duration_cue(tokens: Tokens, at: int, clock: Clock) -> bool:
    """Whether it is a duration: durante 3h, duração de 2h30, but not após 18h30."""
    keys = tokens.keys
    before = keys[at - 2] if keys[at - 1] == "de" else keys[at - 1]
    if clock.period or "h" not in keys[at] or (clock.minutes and before == "após"):
        return False
    return before in CUES["duration"]


def _is_time_of_day(tokens: Tokens, at: int, clock: Clock) -> bool:
    """Whether a number, or a number of hours, is a time here."""
    keys, cue = tokens.keys, _cue(tokens, at)
    if keys[clock.end : clock.end + 2] == ["em", "ponto"]:
        return True
    if _counts_something(tokens, clock):
        return False
    if keys[at] == "uma" and keys[at - 1] != "à" and not clock.minutes:
        # Uma is mostly an article, and uma hora mostly a duration.
        is_told = cue == "at" or (cue == "is" and clock.sign == "unit")
        return is_told and (tokens.ends_phrase(clock.end) or keys[clock.end] == "quando")
    if cue == "at":
        return True
    if cue == "is":
        is_round = clock.sign == "minutes" and clock.minutes % 5 == 0
        is_bare = not _has_complement(tokens, clock.end) and not _has_subject(tokens, at - 1)
        return is_bare and (clock.sign == "unit" or is_round)
    second = _second_of_pair(tokens, clock)
    if not cue:
        return keys[at - 1] in ("entre", "de") and bool(second and second.period)
    if second:
        return bool(second.sign or second.period or keys[at][0].isdigit() or second.hour > 4)
    if clock.sign:
        return clock.hour < 24 and not _has_complement(tokens, clock.end)
    is_likely = keys[at][0].isdigit() or clock.hour > 4  # para as duas is mostly of two women
    return cue == "near" and is_likely and tokens.ends_phrase(clock.end)


def _counts_something(tokens: Tokens, clock: Clock) -> bool:
    """Whether what follows makes it a count (às duas irmãs) or a duration (8 horas semanais)."""
    keys, end = tokens.keys, clock.end
    if clock.period:
        return False
    if clock.sign:
        return tokens.phrase_end(end, CUES["lasting"]) > end
    is_noun = tokens.words[end].upos in ("NOUN", "ADJ", "PROPN", "NUM", "SYM")
    verb = tokens.words[end + (keys[end] == "que")].feats  # às 12 que ficaram, às 12 citadas
    is_described = "Plur" in verb and ("Part" in verb or keys[end] == "que")
    return is_noun or is_described or keys[end] in ("mais", "menos", "outras", "por", "%")


def _has_complement(tokens: Tokens, at: int) -> bool:
    """Whether hours are of something other than a day: de viagem, but not de sábado or de hoje."""
    keys = tokens.keys
    if keys[at] not in ("de", "do", "da"):
        is_purpose = keys[at] in ("para", "até", "sem", "a") and keys[at + 1] != ""
        return is_purpose or tokens.words[at].upos == "ADJ"
    day = at + 1 + (keys[at + 1] in ("um", "uma"))
    is_place = tokens.words[day].upos == "PROPN" and keys[day + 1] not in ("a", "até")
    is_day = keys[day] in CUES["weekday"] or keys[day] in CUES["day"] or keys[day][:1].isdigit()
    return not (is_place or is_day)


def _has_subject(tokens: Tokens, verb: int) -> bool:
    """Whether a noun phrase, with no preposition, comes before the verb: a jornada são 8 horas."""
    before = [tokens.words[verb - back].upos for back in (3, 2, 1)]
    return before[1:] == ["DET", "NOUN"] and before[0] != "ADP"


def _second_of_pair(tokens: Tokens, first: Clock) -> Clock | None:
    """The time that closes a pair: das 9 às 11, entre as 9 e as 10."""
    start = tokens.phrase_end(first.end, CUES["until"])
    second = _read_clock(tokens, start) if start > first.end else None
    return second if second and not _counts_something(tokens, second) else None


def _with_shared_period(tokens: Tokens, clock: Clock) -> Clock:
    """In das 2 às 4 da tarde both are of the afternoon; in das 9 às 5 da tarde, only one."""
    second = None if clock.period else _second_of_pair(tokens, clock)
    if second and (clock.hour, clock.minutes) < (second.hour, second.minutes) and second.hour < 12:
        return clock._replace(period=second.period)
    return clock
