"""Cut short stretches of Chinese into tagged words, with jieba-rs and OpenCC."""

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from lexmente.domain.errors import MissingExtraError

Tagged = tuple[str, str]  # a word, and its tag in the Peking University manner

_UNSEEN = re.compile(r"[\s\x00-\x1f\u200b\ufeff\ud800-\udfff]+")
_YEAR = re.compile(r"\d{4}(?=年)")
_FIGURE = re.compile(r"\d+(?:[.．·,/／]\d+)*")
_SAME_MARK = dict(zip("％,;:「」『』", "%，；：“”“”", strict=True))
_HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # or jieba cuts １９９８ in four
_OTHER_MARKS = re.compile(f"[{''.join(_SAME_MARK)}]")


class _Libraries(NamedTuple):
    tag: Callable[[str], list[Tagged]]
    simplify: Callable[[str], str]


@cache
def _libraries() -> _Libraries:
    try:
        import rjieba
        from opencc import OpenCC
    except ImportError:
        raise MissingExtraError("Reading Chinese", "chinese") from None
    return _Libraries(rjieba.tag, OpenCC("t2s").convert)


def plain(text: str) -> str:
    """In simplified characters and one style of marks, unspaced; any figure is 0, a year 元年."""
    if not (text := _UNSEEN.sub("", text)):
        return text
    if _FIGURE.search(text):
        text = _FIGURE.sub("0", _YEAR.sub("元", text))
    return _libraries().simplify(_OTHER_MARKS.sub(lambda mark: _SAME_MARK[mark[0]], text))


def words(text: str) -> list[str]:
    """As written, but in lower case and without punctuation."""
    simple = _libraries().simplify(text).translate(_HALF_WIDTH)
    cut = tagged(simple if len(simple) == len(text) else text)
    ends = accumulate((len(word) for word, _ in cut), initial=0)
    found = (text[start:end].lower() for start, end in pairwise(ends))
    return [word for word in found if any(map(str.isalnum, word))]


def tagged(plain_text: str) -> list[Tagged]:
    return _libraries().tag(plain_text)
