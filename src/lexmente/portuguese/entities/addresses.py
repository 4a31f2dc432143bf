"""Postal addresses of Portugal and Brazil. A street with no number or postcode is a place name."""

import re

from lexmente.portuguese.entities.dates import date
from lexmente.portuguese.entities.measures import measure
from lexmente.portuguese.entities.tables import CUES, STREETS
from lexmente.portuguese.entities.tokens import Mention, Tokens

_DOOR = re.compile(r"(\d{1,5}|\d\.\d{3})(-?[a-z])?", re.ASCII)
_FLOOR = re.compile(r"(\d{1,2})\.?[ºª]", re.ASCII)
_POSTCODE = re.compile(r"(?:\d{4,5}|\d\d\.\d{3})-\d{3}", re.ASCII)
_SEPARATORS = (",", "-", "–", "—", "/")
_LONGEST_NAME = 8
_MOST_LOCALITIES = 3


def address(tokens: Tokens, at: int) -> Mention | None:
    """The value lists the street, door, floor, localities and postcode, joined by commas."""
    end = street_end(tokens, at)
    if end is None:
        found = _postcode(tokens, at)
        is_clear = found and (found[0] > at + 1 or len(tokens.keys[at]) > 8)
        return Mention(found[0], "ADDRESS", found[1]) if found and is_clear else None
    name_start = at + 1 + (tokens.keys[at + 1] == ".")
    parts = [f"{STREETS[tokens.keys[at]]} {tokens.text(name_start, end)}"]
    part = _door(tokens, end + (tokens.keys[end] == ","))
    while part:
        end = part[0]
        parts.append(part[1])
        part = _inside(tokens, end + (tokens.keys[end] in _SEPARATORS))
    if rest := _localities_and_postcode(tokens, end):
        end = rest[0]
        parts += rest[1]
    return Mention(end, "ADDRESS", ", ".join(parts)) if len(parts) > 1 else None


def street_end(tokens: Tokens, at: int) -> int | None:
    """The end of a street's type and name: rua das Flores, Av. 5 de Outubro."""
    keys = tokens.keys
    if keys[at] not in STREETS:
        return None
    start = at + 1 + (keys[at + 1] == "." and len(keys[at]) <= 4)
    if len(keys[at]) == 1 and start == at + 1:
        return None
    start += keys[start] in CUES["link"]
    day = date(tokens, start)
    end = day.end if day and day.end > start + 2 else _name_end(tokens, start)
    return end if end > start else None


def _name_end(tokens: Tokens, start: int) -> int:
    end = start
    while end - start < _LONGEST_NAME:
        word = end + (end > start and tokens.keys[end] in CUES["link"])
        if not tokens.forms[word][:1].isupper() or tokens.keys[word] in CUES["code"]:
            break
        end = word + 1
    return end


def _door(tokens: Tokens, at: int) -> tuple[int, str] | None:
    keys = tokens.keys
    if keys[at : at + 2] == ["s", "/"] and keys[at + 2] in ("n", "nº", "n.º", "n."):
        return at + 3, "s/n"
    if keys[at] in CUES["code"]:
        at += 1 + (keys[at + 1] in (".", "°"))
    found = _DOOR.fullmatch(keys[at])
    if not found or found[2] == "h" or measure(tokens, at) or tokens.is_plural_noun(at + 1):
        return None
    if (day := date(tokens, at)) and day.end > at + 1:
        return None
    return at + 1, found[1].replace(".", "") + (found[2] or "").lstrip("-").upper()


def _inside(tokens: Tokens, at: int) -> tuple[int, str] | None:
    """A floor, side, flat or room: 3.º andar, esq., apto. 12."""
    keys = tokens.keys
    if floor := _FLOOR.fullmatch(keys[at]):
        return at + 1 + (keys[at + 1] in ("andar", "piso")), f"{floor[1]}.º"
    word = keys[at].rstrip(".")
    end = at + 1 + (keys[at + 1] == "." and len(word) <= 4 and at + 2 < tokens.count)
    if word in CUES["side"]:
        return end, CUES["side"][word]
    if word in CUES["room"] and (
        _DOOR.fullmatch(keys[end]) or re.fullmatch("[A-Z]", tokens.forms[end])
    ):
        return end + 1, f"{CUES['room'][word]} {keys[end].upper()}"
    return None


def _localities_and_postcode(tokens: Tokens, at: int) -> tuple[int, list[str]] | None:
    """Names after the door belong to the address only if a postcode closes them."""
    parts: list[str] = []
    for _ in range(_MOST_LOCALITIES + 1):
        at += tokens.keys[at] in _SEPARATORS
        if postcode := _postcode(tokens, at):
            return postcode[0], [*parts, postcode[1]]
        end = _name_end(tokens, at)
        if end == at:
            break
        parts.append(tokens.text(at, end))
        at = end
    return None


def _postcode(tokens: Tokens, at: int) -> tuple[int, str] | None:
    """CEP 01310-200, or 1100-053 Lisboa."""
    if tokens.keys[at] == "cep":
        at += 1 + (tokens.keys[at + 1] == ":")
    if not _POSTCODE.fullmatch(tokens.keys[at]):
        return None
    end = _name_end(tokens, at + 1)
    return end, f"{tokens.keys[at].replace('.', '')} {tokens.text(at + 1, end)}".rstrip()
