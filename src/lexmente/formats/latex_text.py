"""Text for LaTeX: how to escape it, how wide it prints, and which engine and fonts it needs."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from lexmente.formats.shipped import format_data, read_toml

SIZE = 8  # points, as `\footnotesize` gives; widths are in points too

TEMPLATES = read_toml(format_data("latex.toml"))
_ESCAPES = str.maketrans(TEMPLATES["escapes"])
_LIGATURE = re.compile("(?<=[-–,‘’!?])(?=[-,‘’])")  # TeX would join these pairs into one sign
_LACKED_BY_PDFLATEX = re.compile("[^ -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’‚“”„†‡•…‰‹›€™←→]")
_BETWEEN_PARTS = re.compile(r"(?<=[_/;=-])(?=\w)")
# The most that a character of Latin Modern takes, as a share of the font's size.
_WIDTHS = {each: width for alike, width in TEMPLATES["widths"].items() for each in alike}
_OTHER_WIDTH = 1.3  # a borrowed character that is wider still may have a line to itself


def printable(text: str) -> str:
    """Accents composed, spaces single, and nothing left that has no shape."""
    if not text.isascii():
        text = "".join(map(_shape, unicodedata.normalize("NFC", text)))
    return " ".join(text.split())


@cache
def _shape(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return ""
    if category[0] == "C" or character == "\ufffd":
        return f"[U+{ord(character):04X}]"
    return "-" if character in "\u2010\u2011" else character


def width(text: str) -> float:
    """The printed width in points, erring on the wide side."""
    return sum(map(_character_width, text))


@cache
def _character_width(character: str) -> float:
    if _is_ideograph(character):
        return SIZE * 1.02
    base = character if needs_xelatex(character) else unicodedata.normalize("NFD", character)[0]
    return SIZE * float(_WIDTHS.get(base, _OTHER_WIDTH))


@cache
def _is_ideograph(character: str) -> bool:
    return character.isalpha() and unicodedata.east_asian_width(character) == "W"


def words(text: str) -> list[str]:
    """The stretches that a line never breaks. It may break before any Chinese character."""
    if needs_xelatex(text):
        text = "".join(f"\n{each}" if _is_ideograph(each) else each for each in text)
    return re.findall(r"\S+ ?", text)


def parts(word: str) -> list[str]:
    """A word divided where a break reads best, as `token_` and `coverage`."""
    return _BETWEEN_PARTS.split(word)


def packed(pieces: Iterable[str], room: float) -> Iterator[str]:
    """The pieces joined into runs that fit in `room`. A piece that cannot fit is cut."""
    run, used = "", 0.0
    for piece in pieces:
        needed = width(piece)
        if run and used + needed > room:
            yield run
            run, used = "", 0.0
        if needed > room and len(piece) > 1:
            *whole, piece = packed(piece, room)
            yield from whole
            needed = width(piece)
        run, used = run + piece, used + needed
    yield run


def escaped(text: str, room: float) -> str:
    """As LaTeX source, with places to break in each word that is wider than `room`."""
    if width(text) <= room:
        return _escaped(text)
    return "".join(
        _escaped(word)
        if width(word.rstrip()) <= room
        else r"\allowbreak{}".join(map(_escaped, packed(parts(word), room)))
        for word in words(text)
    )


def _escaped(text: str) -> str:
    return _LIGATURE.sub("{}", text.translate(_ESCAPES))


def needs_xelatex(text: str) -> bool:
    return _LACKED_BY_PDFLATEX.search(text) is not None


def font_preamble(characters: Iterable[str]) -> str:
    """What a document needs to print these characters."""
    borrowed = sorted(filter(needs_xelatex, characters))
    if not borrowed:
        return str(TEMPLATES["pdflatex_fonts"])
    ideographs = "".join(filter(_is_ideograph, borrowed))
    others = "".join(each for each in borrowed if not _is_ideograph(each))
    macros = (
        TEMPLATES["xelatex_fonts"]
        .replace("FONTS", ",".join(TEMPLATES["borrowed_fonts"]))
        .replace("SIZE", str(SIZE))
        .replace("WIDEST", f"{SIZE * _OTHER_WIDTH:.1f}")
    )
    return f"{macros}\\Borrow{{\\allowbreak}}{{{ideographs}}}\n\\Borrow{{}}{{{others}}}\n"
