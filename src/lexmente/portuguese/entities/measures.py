"""An amount with its unit: lengths, weights, durations, money and percentages."""

import re
from decimal import Decimal

from lexmente.portuguese.entities import money
from lexmente.portuguese.entities.numbers import (
    ARTICLES,
    DIGITS,
    HALF,
    Amount,
    canonical,
    is_mistyped_ordinal,
    number,
    signed,
)
from lexmente.portuguese.entities.tables import (
    CURRENCY_SIGNS,
    MULTIPLIERS,
    UNITS,
    UNITS_AND_SYMBOLS,
)
from lexmente.portuguese.entities.tokens import Match, Tokens

_JOINED = re.compile(rf"((?i:[a-z]{{3}}))?({DIGITS})([^\d.,].{{0,7}})?", re.ASCII)
# Um dia means "some day", and um real or um marco is seldom money.
_UNITS_AFTER_AN_ARTICLE = frozenset(("day", "BRL", "mark", "peso", "conto", "°", "ft", "s"))


def measure(tokens: Tokens, at: int) -> Match | None:
    if is_mistyped_ordinal(tokens, at):
        return None
    sign = money.currency_sign(tokens, at)
    digits = sign[0] if sign else at
    pieces = _pieces(tokens.forms[digits])
    if not pieces:
        return _measure(tokens, at)
    match = _measure(tokens.respelt(digits, digits + 1, pieces), at)
    if match is None or match.end < digits + len(pieces):
        return None
    return match._replace(end=match.end - len(pieces) + 1)


def joined_number(tokens: Tokens, at: int) -> Match | None:
    """A number written solid with its multiplier: 20mil, 10k seguidores."""
    pieces = _pieces(tokens.forms[at])
    match = number(tokens.respelt(at, at + 1, pieces), at) if len(pieces) == 2 else None
    return match._replace(end=match.end - 1) if match and match.end > at + 1 else None


def _pieces(written: str) -> list[str]:
    """Digits apart from the letters that touch them (10km, 3,5bi, EUR40); otherwise nothing."""
    found = None if written.isalpha() else _JOINED.fullmatch(written)
    if not found or (found[1] and found[1].lower() not in CURRENCY_SIGNS):
        return []
    return list(filter(None, found.groups())) if found[1] or found[3] else []


def _measure(tokens: Tokens, at: int) -> Match | None:
    if sign := money.currency_sign(tokens, at):
        amount = money.after_sign(tokens, *sign)
        return amount and _match(amount, sign[1])
    half = Amount(at + 1, Decimal("0.5")) if tokens.keys[at] in HALF else None
    amount = signed(tokens, at) or half
    return amount and _with_unit(tokens, at, amount)


def _with_unit(tokens: Tokens, at: int, amount: Amount) -> Match | None:
    keys = tokens.keys
    end, value = amount
    if keys[end] == "de" and keys[end - 1] in MULTIPLIERS and keys[end - 1] != "mil":
        end += 1
    after_digits = any(key[0].isdigit() for key in keys[at:end])
    is_article = keys[at] in ARTICLES + HALF and end == at + 1
    if not is_article and (paid := money.before_sign(tokens, Amount(end, value))):
        return _match(*paid)
    unit = _unit(tokens, end, after_digits=after_digits)
    if unit is None:
        return None
    after, name = unit
    if is_article and name in _UNITS_AFTER_AN_ARTICLE:
        return None
    if keys[after] == "e" and keys[after + 1] in HALF:
        return _match(Amount(after + 2, value + Decimal("0.5")), name)
    return _match(money.with_cents(tokens, Amount(after, value), name), name)


def _unit(tokens: Tokens, at: int, *, after_digits: bool) -> tuple[int, str] | None:
    """The end and name of the longest unit that starts here."""
    units = UNITS_AND_SYMBOLS if after_digits else UNITS
    end = tokens.phrase_end(at, units)
    # M and MM are millions, or molar, and no metres.
    if end == at or (tokens.forms[at] in ("M", "MM", "mM") and not tokens.in_capitals):
        return None
    return end, units[" ".join(tokens.keys[at:end])]


def _match(amount: Amount, unit: str) -> Match:
    return Match(amount.end, "MEASURE", f"{canonical(amount.value)} {unit}")
