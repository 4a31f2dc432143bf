"""An amount or a range with its unit: lengths, weights, durations, money and percentages."""

import re
from decimal import Decimal

from lexmente.portuguese.entities import money
from lexmente.portuguese.entities.numbers import (
    ARTICLES,
    DIGITS,
    HALF,
    Amount,
    canonical,
    from_digits,
    is_mistyped_ordinal,
    number,
    read_amount,
    signed,
)
from lexmente.portuguese.entities.tables import (
    CURRENCY_SIGNS,
    MULTIPLIERS,
    UNITS,
    UNITS_AND_SYMBOLS,
)
from lexmente.portuguese.entities.tokens import Mention, Tokens

_JOINED = re.compile(rf"((?i:[a-z]{{3}}))?({DIGITS})([^\d.,].{{0,7}})?", re.ASCII)
_RANGE = re.compile(rf"(?!0\d)({DIGITS})[-–\u2010\u2011](({DIGITS})(?:[^\d.,].{{0,5}})?)", re.ASCII)
# Um dia means "some day", and um real or um marco is seldom money.
_UNITS_AFTER_AN_ARTICLE = frozenset(("day", "BRL", "mark", "peso", "conto", "°", "ft", "s"))


def measure(tokens: Tokens, at: int) -> Mention | None:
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


def joined_number(tokens: Tokens, at: int) -> Mention | None:
    """A number written solid with its multiplier: 20mil, 10k seguidores."""
    pieces = _pieces(tokens.forms[at])
    match = number(tokens.respelt(at, at + 1, pieces), at) if len(pieces) == 2 else None
    return match._replace(end=match.end - 1) if match and match.end > at + 1 else None


def amount_range(tokens: Tokens, at: int) -> Mention | None:
    """Two amounts with a dash between them, which share what follows: 10-15 km, 2-3 mil pessoas.

    A range needs a unit, a multiplier or a plural noun, which scores and phone numbers lack.
    """
    keys = tokens.keys
    first = at + (keys[at] in CURRENCY_SIGNS)
    is_cut = keys[first + 1] == "–" and all(map(tokens.touches_next, (first, first + 1)))
    extra = 2 * is_cut
    written = "".join(tokens.forms[first : first + extra + 1])
    found = _RANGE.fullmatch(written)
    if not found or written.lower().endswith(("h", "v")):  # 10-12h is a time, 98-99v are folios
        return None
    low, high = from_digits(found[1]), from_digits(found[3])
    if low is None or high is None or low >= high:
        return None
    lower = tokens.respelt(first, first + extra + 1, [found[1] + written[found.end(3) :]])
    upper = tokens.respelt(first, first + extra + 1, [written[found.start(2) :]])
    if (least := measure(lower, at)) and (most := measure(upper, at)):
        return Mention(most.end + extra, most.label, f"{least.value.split()[0]}-{most.value}")
    amount = read_amount(upper, first)
    if amount and (amount.value != high or upper.is_plural_noun(amount.end)):
        value = f"{canonical(low * amount.value / high)}-{canonical(amount.value)}"
        return Mention(amount.end + extra, "NUMBER", value)
    return None


def _pieces(written: str) -> list[str]:
    """Split digits from the letters that touch them (10km, EUR40). Empty for any other token."""
    found = None if written.isalpha() else _JOINED.fullmatch(written)
    if not found or (found[1] and found[1].lower() not in CURRENCY_SIGNS):
        return []
    return list(filter(None, found.groups())) if found[1] or found[3] else []


def _measure(tokens: Tokens, at: int) -> Mention | None:
    if sign := money.currency_sign(tokens, at):
        amount = money.after_sign(tokens, *sign)
        return amount and _mention(amount, sign[1])
    half = Amount(at + 1, Decimal("0.5")) if tokens.keys[at] in HALF else None
    amount = signed(tokens, at) or half
    return amount and _with_unit(tokens, at, amount)


def _with_unit(tokens: Tokens, at: int, amount: Amount) -> Mention | None:
    keys = tokens.keys
    end, value = amount
    if keys[end] == "de" and keys[end - 1] in MULTIPLIERS and keys[end - 1] != "mil":
        end += 1
    is_article = keys[at] in ARTICLES + HALF and end == at + 1
    if not is_article and (paid := money.before_sign(tokens, Amount(end, value))):
        return _mention(*paid)
    units = UNITS_AND_SYMBOLS if any(key[0].isdigit() for key in keys[at:end]) else UNITS
    after = tokens.phrase_end(end, units)
    # M and MM are millions, or molar, and never metres.
    if after == end or (tokens.forms[end] in ("M", "MM", "mM") and not tokens.in_capitals):
        return None
    name = units[" ".join(keys[end:after])]
    if is_article and name in _UNITS_AFTER_AN_ARTICLE:
        return None
    if keys[after] == "e" and keys[after + 1] in HALF:
        return _mention(Amount(after + 2, value + Decimal("0.5")), name)
    return _mention(money.with_cents(tokens, Amount(after, value), name), name)


def _mention(amount: Amount, unit: str) -> Mention:
    return Mention(amount.end, "MEASURE", f"{canonical(amount.value)} {unit}")
