"""Cardinals, ordinals and fractions, in digits and in words."""

import re
from decimal import Decimal
from typing import NamedTuple

from lexmente.portuguese.entities.tables import (
    CARDINALS,
    CUES,
    CURRENCIES,
    FRACTIONS,
    MULTIPLIERS,
    ORDINALS,
    SCALES,
    UNITS,
)
from lexmente.portuguese.entities.tokens import Mention, Tokens

# A longer run of digits is a code, and would outgrow Decimal's 28 digits once multiplied.
_IN_ENGLISH = r"[1-9]\d{0,2}(?:(?:,\d{3}){1,4}\.\d\d?|(?:,\d{3}){2,4})"
DIGITS = r"(?:[1-9]\d{0,2}(?:\.\d{3}){1,4}|\d{1,15})(?:,\d{1,10})?|\d{1,9}\.\d{1,9}|" + _IN_ENGLISH
_DIGITS = re.compile(DIGITS, re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_GROUP = re.compile(r"\d{3}(?:,\d{1,10})?", re.ASCII)
_ORDINAL = re.compile(r"(\d{1,5})(?:\.?[ºª]s?|o)", re.ASCII)
_FRACTION = re.compile(r"([1-9]\d?)/([1-9]\d?0?)", re.ASCII)
_MOST_DECIMALS = 10
ARTICLES = ("um", "uma", "hum")
HALF = ("meio", "meia")


class Amount(NamedTuple):
    end: int
    value: Decimal


def canonical(value: Decimal) -> str:
    """Plain digits with a decimal point, and no exponent or trailing zero."""
    return f"{value.normalize():f}"


def from_digits(written: str) -> Decimal | None:
    """1.500,25 is 1500.25; a point that cannot mark thousands (2.5) is a decimal point."""
    if not _DIGITS.fullmatch(written):
        return None
    if "," in written and re.fullmatch(_IN_ENGLISH, written):  # 1,500.25 has no other reading
        return Decimal(written.replace(",", ""))
    plain = written.replace(".", "") if _THOUSANDS.fullmatch(written) else written
    return Decimal(plain.replace(",", "."))


def read_amount(tokens: Tokens, at: int) -> Amount | None:
    """The longest cardinal that starts here: 2,5 milhões, mil e um, meio milhão."""
    keys = tokens.keys
    amount = _group(tokens, at)
    if keys[at] == "mil":
        amount = Amount(at, Decimal(1))
    elif keys[at] in HALF and keys[at + 1] in MULTIPLIERS:
        amount = Amount(at + 1, Decimal("0.5"))
    if amount is None or keys[amount.end] not in MULTIPLIERS:
        return amount
    amount, scale = multiplied(tokens, amount)
    while addend := _addend(tokens, amount.end, scale) or _after_comma(tokens, at, amount, scale):
        part, scale = addend
        amount = Amount(part.end, amount.value + part.value)
    return amount


def multiplied(tokens: Tokens, amount: Amount) -> tuple[Amount, Decimal]:
    """The amount times the multipliers after it (mil milhões), and their product."""
    end, scale = amount.end, Decimal(1)
    while (multiplier := MULTIPLIERS.get(tokens.keys[end], 0)) > scale:
        end, scale = end + 1, scale * multiplier
    return Amount(end, amount.value * scale), scale


def _addend(tokens: Tokens, at: int, scale: Decimal) -> tuple[Amount, Decimal] | None:
    """What continues a number below its last multiplier; in 2 mil e 3 mil, nothing does."""
    keys = tokens.keys
    joined = keys[at] == "e"
    if scale == 1 or not (joined or keys[at] in CARDINALS or keys[at + 1] == "mil"):
        return None
    if joined and keys[at + 1] == "meio":
        return Amount(at + 2, scale / 2), Decimal(1)
    group = _group(tokens, at + joined)
    if group is None:
        return None
    part, its_scale = multiplied(tokens, group)
    is_length = tokens.forms[part.end] in ("m", "mm") and keys[part.end + 1] != "€"
    if keys[part.end] in SCALES and not is_length:
        return None  # 2 mi e 5 k€: an abbreviation multiplies only a number of its own
    # In "dois mil e um carro ardeu", um is as likely an article.
    is_singular = tokens.words[at + 2].upos in ("NOUN", "ADJ") and not tokens.is_plural_noun(at + 2)
    is_article = keys[at + 1] in ARTICLES and part.end == at + 2 and is_singular
    return (part, its_scale) if part.value < scale and not is_article else None


def _after_comma(
    tokens: Tokens, start: int, so_far: Amount, scale: Decimal
) -> tuple[Amount, Decimal] | None:
    """What continues a number after a comma, as on a cheque: mil, duzentos e trinta reais.

    The comma may also end a phrase: dos dois mil, trezentos ficaram; cem mil, dez por cento.
    """
    keys, at = tokens.keys, so_far.end + 1
    addend = _addend(tokens, at, scale) if keys[at - 1] == "," else None
    if addend is None:
        return None
    (end, value), _ = addend
    unit = UNITS.get(" ".join(keys[end : tokens.phrase_end(end, UNITS)]), "")
    if unit in CURRENCIES:
        return addend
    is_part = tokens.phrase_end(end, CUES["part"]) > end or (
        keys[start - 1] in CUES["whole"] and tokens.words[end].upos in ("VERB", "AUX", "ADV")
    )
    if is_part or keys[at] not in CARDINALS or not keys[start].isalpha():
        return None
    if end > at + 1:
        return addend if value > 100 or not unit else None
    may_be_year = keys[start - 1] == "em"  # em dois mil, trezentas pessoas morreram
    return addend if value > 100 and tokens.is_plural_noun(end) and not may_be_year else None


def _group(tokens: Tokens, at: int) -> Amount | None:
    """Read a number with no multiplier: digits, or words up to 999."""
    keys = tokens.keys
    if keys[at] not in CARDINALS:
        written, end = keys[at], at + 1
        while len(keys[at]) <= 3 and written[-1:].isdigit() and _GROUP.fullmatch(keys[end]):
            if not _DIGITS.fullmatch(f"{written}.{keys[end]}"):
                break
            written, end = f"{written}.{keys[end]}", end + 1  # 10 000
        value = from_digits(written)
        return None if value is None else Amount(end, value)
    end, value = _in_words(tokens, at)
    if keys[end] != "vírgula" or keys[end + 1] not in CARDINALS:
        return Amount(end, value)
    end, digits = end + 1, ""
    while keys[end] in CARDINALS and len(digits) < _MOST_DECIMALS:  # zero cinco, vinte e cinco
        end, part = _in_words(tokens, end)
        digits += str(part)
    return Amount(end, value + Decimal(f"0.{digits}"))


def _in_words(tokens: Tokens, at: int) -> Amount:
    keys = tokens.keys
    end, value = at + 1, CARDINALS[keys[at]]
    last = value
    while keys[end] == "e" and keys[end - 1] != "cem" and keys[end + 1] in CARDINALS:
        following = CARDINALS[keys[end + 1]]
        if not 0 < following < (100 if last >= 100 else 10 if last >= 20 else 0):
            break
        end, value, last = end + 2, value + following, following
    return Amount(end, value)


def signed(tokens: Tokens, at: int) -> Amount | None:
    """`read_amount`, with any minus sign before it, or its repetition after it: 2 (dois)."""
    if tokens.keys[at] not in ("-", "−"):
        amount = read_amount(tokens, at)
        if amount and tokens.keys[amount.end] == "(":
            spelt = read_amount(tokens, amount.end + 1)
            if spelt and spelt.value == amount.value and tokens.keys[spelt.end] == ")":
                return Amount(spelt.end + 1, amount.value)
        return amount
    detached = at > 0 and (not tokens.touches_next(at - 1) or tokens.keys[at - 1] == "(")
    if detached and tokens.touches_next(at) and tokens.keys[at + 1][:1].isdigit():
        amount = read_amount(tokens, at + 1)
        return amount and Amount(amount.end, -amount.value)
    return None


def is_mistyped_ordinal(tokens: Tokens, at: int) -> bool:
    """Whether a degree sign after these digits stands for º: art. 7°, o 2° lugar."""
    key, after = tokens.keys[at], tokens.keys[at + 2]
    if tokens.keys[at + 1] != "°" or not (key.isascii() and key.isdigit() and len(key) <= 3):
        return False
    before_noun = len(after) > 1 and tokens.words[at + 2].upos == "NOUN"
    return before_noun or tokens.keys[at - 1] in CUES["code"]


def read_ordinal(tokens: Tokens, at: int) -> Amount | None:
    keys = tokens.keys
    if found := _ORDINAL.fullmatch(keys[at]):
        return Amount(at + 1, Decimal(found[1]))
    if keys[at + 1] in ("º", "ª") and (found := _ORDINAL.fullmatch(keys[at] + keys[at + 1])):
        return Amount(at + 2, Decimal(found[1]))
    if is_mistyped_ordinal(tokens, at):
        return Amount(at + 2, Decimal(keys[at]))
    if keys[at] not in ORDINALS or keys[at + 1 : at + 3] == ["-", "feira"]:
        return None
    end, value = at + 1, ORDINALS[keys[at]]
    while keys[end] in ORDINALS and len(str(ORDINALS[keys[end]])) < len(
        str(ORDINALS[keys[end - 1]])
    ):
        end, value = end + 1, value + ORDINALS[keys[end]]
    return Amount(end, value)


def _opens_item(tokens: Tokens) -> bool:
    """Whether the sentence's first token numbers an item or a section: 1. Nota, 2.5 Método."""
    is_marked = tokens.keys[1] in (".", ")", "-", "--", "–", "—") and tokens.count > 2
    return is_marked or ("." in tokens.keys[0] and tokens.forms[1][:1].isupper())


def number(tokens: Tokens, at: int) -> Mention | None:
    keys = tokens.keys
    if (found := _FRACTION.fullmatch(keys[at])) and int(found[1]) < int(found[2]):
        return Mention(at + 1, "NUMBER", keys[at])
    if ordinal := read_ordinal(tokens, at):
        # Segundo is also a preposition, quarto a room, and quinta a day and a farm.
        is_ordinal = keys[at][0].isdigit() or ordinal.end > at + 1 or tokens.words[at].upos == "ADJ"
        return Mention(ordinal.end, "NUMBER", f"{ordinal.value}.º") if is_ordinal else None
    amount = signed(tokens, at)
    if amount is None:
        return None
    end, value = amount
    if keys[end] in FRACTIONS and (keys[end][0] != "q" or keys[end + 1][:1] == "d"):
        return Mention(end + 1, "NUMBER", f"{canonical(value)}/{FRACTIONS[keys[end]]}")
    counted = end + 1 + (keys[end + 1] == "de")
    if tokens.forms[end] in ("k", "K", "M") and tokens.is_plural_noun(counted):  # 10k seguidores
        return Mention(end + 1, "NUMBER", canonical(value * SCALES[keys[end]]))
    is_code = keys[at][0] == "0" and keys[at].isdigit() and len(keys[at]) > 2
    is_list_marker = at == 0 and end == 1 and keys[at][0].isdigit() and _opens_item(tokens)
    if is_code or is_list_marker or (end == at + 1 and keys[at] in (*ARTICLES, "cento")):
        return None
    return Mention(end, "NUMBER", canonical(value))
