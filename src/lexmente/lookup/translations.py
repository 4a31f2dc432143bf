"""English translations as a search compares them."""

import re
from collections.abc import Iterable

from lexmente.portuguese.spelling import fold

_WORD = re.compile(r"\w+")
_ASIDE = re.compile(r"\([^)]*\)")
_BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=\w{3})our|(?<=\bod)our", "or"),
        (r"(?<=\w\w[iy])s(?=e|ing|ab|at)", "z"),
        (r"ll(?=ful|ment|ing|ed\b|edly|ous)", "l"),
        (r"(?<=\w[bgt])re(?=s?\b|ly|less)", "er"),
        (r"(?<=fen|cen|ten)c(?=e)", "s"),
        (r"(?<=\w)[ao](?=e[mnost]\w)|\b[ao](?=es)", ""),
        (r"(?<=log)ue|(?<=ward)s\b|(?<=gram)me\b|(?<=dg)e(?=ment)|(?<=mo)u(?=ld)", ""),
        (r"grey", "gray"),
        (r"\bscep", "skep"),
        (r"\bcos(?=[iy])", "coz"),
    )
]


def english_keys(texts: Iterable[str]) -> list[str]:
    """Each text's words, the same in British and American spelling (skilfully, skillfully).

    These are keys, not spellings: precisely is precizely. Each rule runs once over all the texts.
    """
    lines = "".join(" ".join(_WORD.findall(fold(text))) + "\n" for text in texts)
    for pattern, american in _BRITISH:
        lines = pattern.sub(american, lines)
    return lines.split("\n")[:-1]


def translations_in(english: str) -> list[str]:
    """The alternatives of a sense, without their remarks in brackets."""
    return _ASIDE.sub("", english).split(";")
