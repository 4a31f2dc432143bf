"""Find addresses: links, e-mail, handles, hashtags and file names. Their parts are not words."""

import re
from functools import lru_cache

from lexmente.formats.shipped import portuguese_table
from lexmente.portuguese.cleaning import clean

_ENDINGS = "|".join(row["form"] for row in portuguese_table("address-endings"))
_REST = r"""[^\s\x00-\x1f\x7f-\x9f\ud800-\udfff<>«»“”"]*[\w/]"""
_NAME = r"[\w-]{1,80}+"
_NEUTRAL = r"@s?(?![\w@-]|\.[a-z])"
NEUTRAL_ENDING = rf"(?<=[^\W\d_]){_NEUTRAL}"
"""A pattern for the end of tod@s or amig@, which is no address."""

# An ending with one capital, as in acabou.Com, starts a sentence instead.
ADDRESS = rf"""(?:
    (?i:(?:https?|s?ftp|file)://|www\.){_REST}
  | (?={_NAME}[.@+]\w)(?:
        [\w.+-]{{1,64}}+(?!{_NEUTRAL})@\w[\w.-]{{0,200}}\w
      | (?:{_NAME}\.){{1,5}}(?:{_ENDINGS}|{_ENDINGS.upper()})\b(?!-\w)(?:[/?\#:](?=\w){_REST})?
      | (?:{_NAME}\.){{1,5}}[a-z]{{2,6}}/(?!ou\b){_REST}
    )
)"""
"""A verbose pattern for a link, an e-mail address or a file name."""

_ANY = rf"""(?x)(?<![\w-]) -*+ (?P<address>
        {ADDRESS}
      | [@\#]\w++(?:(?:-|\.(?=[a-z0-9]))\w++|(?!))*+             # a handle or a hashtag
      | (?:[A-Z]:\\|\\\\|(?<!\S)[~.]{{0,2}}/{_NAME}/|{_NAME}\\(?![nrt])){_REST}   # a path
      | (?:{_NAME}/){{1,9}}{ADDRESS}
      | [^\W_]++(?:_[^\W_]++|(?!))++(?!_)                     # um_nome, but not _um_título_
    )"""  # compiled when first needed
_SIGN = re.compile(r"[@#\\_./](?=\w)")  # every address has one
_ENDS_WORD = re.compile(r"[,.;:!?]?(?: |$)")


def address_spans(text: str) -> list[tuple[int, int]]:
    """Where the addresses of a clean text are."""
    spans: list[tuple[int, int]] = []
    end = 0
    while sign := _SIGN.search(text, end):
        start = max(text.rfind(" ", end, sign.start()) + 1, end)
        end = text.find(" ", sign.end()) % (len(text) + 1)
        found = re.compile(_ANY).finditer(text, start, end)
        spans += (address.span("address") for address in found)
    return spans


def is_in_address(sentence: str, start: int, end: int) -> bool:
    """Whether a span of a sentence, clean or not, overlaps an address."""
    if (start == 0 or sentence[start - 1] == " ") and _ENDS_WORD.match(sentence, end):
        return False
    return any(first < end and start < last for first, last in _original_spans(sentence))


@lru_cache(maxsize=4)
def _original_spans(sentence: str) -> list[tuple[int, int]]:
    cleaned = clean(sentence)
    return [cleaned.span(*span) for span in address_spans(cleaned.text)]


def is_address(token: str) -> bool:
    """Whether a token is a web or e-mail address."""
    is_mail = "@" in token[1:] and not token.lower().endswith(("@", "@s"))
    return is_mail or "://" in token or token.startswith("www.")
