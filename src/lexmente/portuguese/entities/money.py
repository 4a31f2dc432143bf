"""Sums of money, whichever side the currency is on: R$ 2,5 mil, €3,5M, 12 M€, 40 EUR milhões."""

import re
from decimal import Decimal

from lexmente.portuguese.entities.numbers import Amount, multiplied, signed
from lexmente.portuguese.entities.tables import CURRENCIES, CURRENCY_SIGNS, SCALES, UNITS
from lexmente.portuguese.entities.tokens import Tokens

_WITH_CENTS = ("BRL", "EUR", "USD")


def currency_sign(tokens: Tokens, at: int) -> tuple[int, str] | None:
    """The end and the code of a sign, which may have a space in it: R $."""
    keys = tokens.keys
    if keys[at + 1] == "$" and keys[at] + "$" in CURRENCY_SIGNS and tokens.forms[at] != "a":
        return at + 2, CURRENCY_SIGNS[keys[at] + "$"]
    return (at + 1, CURRENCY_SIGNS[keys[at]]) if keys[at] in CURRENCY_SIGNS else None


def after_sign(tokens: Tokens, at: int, currency: str) -> Amount | None:
    """The sum that follows a sign, with the currency's name if it is repeated: R$ 2 mil reais."""
    amount = signed(tokens, at)
    if amount is None:
        return None
    end, value = amount
    if "e" in tokens.keys[at:end]:  # US$ 2 mil e 5 euros is two sums
        paid = before_sign(tokens, amount)
        other = paid[1] if paid else UNITS.get(tokens.keys[end])
        if other != currency and other in CURRENCIES:
            joint = tokens.keys.index("e", at)
            return after_sign(tokens.respelt(joint, joint + 1, [";"]), at, currency)
    if scale := _scale(tokens.forms[end], currency):
        end, value = end + 1, value * scale
    name = end + (tokens.keys[end] == "de")
    return Amount(name + 1 if UNITS.get(tokens.keys[name]) == currency else end, value)


def before_sign(tokens: Tokens, amount: Amount) -> tuple[Amount, str] | None:
    """The sum and its currency, where a sign or an abbreviated multiplier follows the amount."""
    keys = tokens.keys
    end, value = amount
    if keys[end] == "$" and tokens.touches_next(end) and re.fullmatch("[0-9]{2}", keys[end + 1]):
        return Amount(end + 2, value + Decimal(keys[end + 1]) / 100), "PTE"  # 150$00
    if keys[end] == "$" and tokens.touches_next(end - 1) and not keys[end + 1][:1].isdigit():
        return Amount(end + 1, value), "$"  # 150$ may be escudos, mil-réis or dollars
    if (sign := currency_sign(tokens, end)) and not _opens_another_sum(tokens, end, sign[0]):
        return multiplied(tokens, Amount(sign[0], value))[0], sign[1]
    if fused := _scale_with_sign(tokens.forms[end]):
        return Amount(end + 1, value * fused[0]), fused[1]
    if keys[end] not in SCALES:
        return None
    name = end + 1 + (keys[end + 1] == "de")
    currency = CURRENCY_SIGNS.get(keys[name]) or UNITS.get(keys[name], "")
    if currency not in CURRENCIES or _opens_another_sum(tokens, name, name + 1):
        return None
    # In Portuguese accounts, m€ is thousands of euros and M€ is millions.
    is_thousands = tokens.forms[end] == "m" and keys[end + 1] == "€"
    scale = 1000 if is_thousands else _scale(tokens.forms[end], currency)
    return Amount(name + 1, value * scale), currency


def _opens_another_sum(tokens: Tokens, sign: int, after: int) -> bool:
    """Whether a sign belongs to the digits after it: em 2019 R$ 40, but not pagou 5 € 3 vezes."""
    if not currency_sign(tokens, sign) or not tokens.keys[after][:1].isdigit():
        return False
    stands_apart = not tokens.touches_next(sign)
    return not (
        stands_apart and (tokens.touches_next(sign - 1) or tokens.is_plural_noun(after + 1))
    )


def _scale(written: str, currency: str) -> Decimal:
    """What an abbreviation multiplies by, or zero. MM is milhões in Brazil, and of euros 10⁹."""
    scale = SCALES.get(written.lower(), Decimal(0))
    is_mil_milhoes = written == "mM" or (written == "MM" and currency == "EUR")
    return scale * 1000 if is_mil_milhoes else scale


def _scale_with_sign(written: str) -> tuple[Decimal, str] | None:
    """A multiplier and a currency in one token: M$, MEUR, kUSD, and the news agencies' ME."""
    if written == "ME":
        return _scale("M", "EUR"), "EUR"
    for cut in (1, 2):
        currency = CURRENCY_SIGNS.get(written[cut:].lower())
        if currency and not written.islower() and (scale := _scale(written[:cut], currency)):
            return scale, currency
    return None


def with_cents(tokens: Tokens, amount: Amount, unit: str) -> Amount:
    """The sum with any cents that follow its currency's name: e dez centavos, e cinquenta."""
    keys = tokens.keys
    joint = amount.end + (keys[amount.end] == ",")
    cents = signed(tokens, joint + 1) if unit in _WITH_CENTS and keys[joint] == "e" else None
    if cents is None:
        return amount
    if UNITS.get(keys[cents.end]) == "cent":
        return Amount(cents.end + 1, amount.value + cents.value / 100)
    is_spoken = keys[joint + 1].isalpha() and joint == amount.end and 10 <= cents.value < 100
    if is_spoken and tokens.ends_phrase(cents.end):
        return Amount(cents.end, amount.value + cents.value / 100)
    return amount
