"""Text for LaTeX: how to escape it, how wide it prints, and which engine and fonts it needs."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

SIZE = 8  # points, as `\footnotesize` gives; widths are in points too

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
        "[": "{[}",
        "*": "{*}",
    }
)
_LIGATURE = re.compile("(?<=[-–,‘’!?])(?=[-,‘’])")  # TeX would join these pairs into one sign
_LACKED_BY_PDFLATEX = re.compile("[^ -~¡-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’‚“”„†‡•…‰‹›€™←→]")
_BETWEEN_PARTS = re.compile(r"(?<=[_/;=-])(?=\w)")
# The most that a character of Latin Modern takes, as a share of the font's size.
_WIDTHS = {
    character: width
    for width, characters in {
        0.36: " ijl.,:;!‘’",
        0.43: "frstI()[]'-",
        0.54: "acegz0123456789/?",
        0.60: "bdhknopquvxyJS",
        0.84: "wABCDEFGHKLNOPQRTUVXYZ",
        0.89: "m",
        1.60: "…",
    }.items()
    for character in characters
}
_OTHER_WIDTH = 1.3  # a borrowed character that is wider still may have a line to itself
_FONTS = (
    *("DejaVu Serif", "DejaVu Sans", "Noto Serif CJK SC", "Noto Sans CJK SC"),
    *("[FandolSong-Regular.otf]", "WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "AR PL UMing CN"),
    *("Droid Sans Fallback", "Songti SC", "Microsoft YaHei", "Symbola", "Noto Emoji"),
    *("Segoe UI Symbol", "Times New Roman", "Arial Unicode MS"),
)
_PDFLATEX_FONTS = r"""\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
"""
_XELATEX_FONTS = r"""\usepackage{iftex}\RequireXeTeX
% \Borrow{BEFORE}{CHARACTERS} prints each character in the first of these fonts that is installed
% and has it. If none has, its code is printed, such as U+5C31: install a font, or add one here.
\newcommand\BorrowedFonts{FONTS}
\makeatletter
\newcommand\Borrow[2]{\@tfor\Borrow@char:=#2\do{\expandafter\Borrow@one\Borrow@char{#1}}}
\newcommand\Borrow@one[2]{%
  \let\Borrow@found\relax
  \@for\Borrow@name:=\BorrowedFonts\do{\ifx\Borrow@found\relax\Borrow@try#1\fi}%
  \ifx\Borrow@found\relax
    \edef\Borrow@found{\noexpand\Borrow@code{\csname int_to_Hex:n\endcsname{`#1}}}\fi
  \begingroup\lccode`\~=`#1\relax\lowercase{\endgroup\protected\edef~}%
    {\unexpanded{\leavevmode#2}\unexpanded\expandafter{\Borrow@found}}%
  \catcode`#1=\active}
\newcommand\Borrow@try[1]{%
  \@ifundefined{Borrow \Borrow@name}{{\suppressfontnotfounderror=1
    \global\expandafter\font\csname Borrow \Borrow@name\endcsname="\Borrow@name" at SIZEpt}}{}%
  \expandafter\let\expandafter\Borrow@font\csname Borrow \Borrow@name\endcsname
  \iffontchar\Borrow@font`#1\relax
    \edef\Borrow@found{\ifdim\fontcharwd\Borrow@font`#1>WIDESTpt \noexpand\Borrow@apart\fi
      {\the\Borrow@font\string#1}}%
  \fi}
\newcommand\Borrow@apart[1]{\allowbreak{#1}\allowbreak}
\newcommand\Borrow@code[1]{\Borrow@apart{\tiny U+#1}}
\makeatother
"""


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
    """An estimate that errs on the wide side."""
    return sum(map(_character_width, text))


@cache
def _character_width(character: str) -> float:
    if _is_ideograph(character):
        return SIZE * 1.02
    base = character if needs_xelatex(character) else unicodedata.normalize("NFD", character)[0]
    return SIZE * _WIDTHS.get(base, _OTHER_WIDTH)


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
        return _PDFLATEX_FONTS
    ideographs = "".join(filter(_is_ideograph, borrowed))
    others = "".join(each for each in borrowed if not _is_ideograph(each))
    macros = (
        _XELATEX_FONTS.replace("FONTS", ",".join(_FONTS))
        .replace("SIZE", str(SIZE))
        .replace("WIDEST", f"{SIZE * _OTHER_WIDTH:.1f}")
    )
    return f"{macros}\\Borrow{{\\allowbreak}}{{{ideographs}}}\n\\Borrow{{}}{{{others}}}\n"
