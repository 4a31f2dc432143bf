"""Two amounts with a dash between them, which share what follows: 10-15 km, 2-3 mil pessoas."""

import re

from lexmente.portuguese.entities.measures import measure
from lexmente.portuguese.entities.numbers import DIGITS, canonical, from_digits, read_amount
from lexmente.portuguese.entities.tables import CURRENCY_SIGNS
from lexmente.portuguese.entities.tokens import Match, Tokens

_RANGE = re.compile(rf"(?!0\d)({DIGITS})[-–\u2010\u2011](({DIGITS})(?:[^\d.,].{{0,5}})?)", re.ASCII)


def amount_range(tokens: Tokens, at: int) -> Match | None:
    """A range needs a unit, a multiplier or a plural noun, which scores and phone numbers lack."""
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
        return Match(most.end + extra, most.label, f"{least.value.split()[0]}-{most.value}")
    amount = read_amount(upper, first)
    if amount and (amount.value != high or upper.is_plural_noun(amount.end)):
        value = f"{canonical(low * amount.value / high)}-{canonical(amount.value)}"
        return Match(amount.end + extra, "NUMBER", value)
    return None
