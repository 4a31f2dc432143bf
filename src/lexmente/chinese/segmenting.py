"""Cut short stretches of Chinese into tagged words, with jieba-rs and OpenCC."""

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from lexmente.domain.errors import MissingExtraError

Tagged = tuple[str, str]  # a word, and its tag in the Peking University manner

AROUND = 5  # characters on each side that are enough to tell 对方/便 from 很/方便
_UNSEEN = re.compile(r"[\s\x00-\x1f\u200b\ufeff\ud800-\udfff]+")
_YEAR = re.compile(r"\d{4}(?=年)")
_FIGURE = re.compile(r"\d+(?:[.．·,/／]\d+)*")
_SAME_MARK = dict(zip("％,;:「」『』", "%，；：“”“”", strict=True))
_HALF_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # or jieba cuts １９９８ in four
_OTHER_MARKS = re.compile(f"[{''.join(_SAME_MARK)}]")


class _Libraries(NamedTuple):
    tag: Callable[..., list[Tagged]]
    converter: Callable[[str], Any]
    simplify: Callable[[str], str]


@cache
def _libraries() -> _Libraries:
    try:
        import rjieba
        from opencc import OpenCC
    except ImportError:
        raise MissingExtraError("Reading Chinese", "chinese") from None
    return _Libraries(rjieba.tag, cache(OpenCC), OpenCC("t2s").convert)


def plain(text: str) -> str:
    """In simplified characters and one style of marks, unspaced; any figure is 0, a year 元年."""
    if not (text := _UNSEEN.sub("", text)):
        return text
    if _FIGURE.search(text):
        text = _FIGURE.sub("0", _YEAR.sub("元", text))
    return _libraries().simplify(_OTHER_MARKS.sub(lambda mark: _SAME_MARK[mark[0]], text))


def spellings(word: str) -> set[str]:
    """A word as given, in simplified characters, and in the traditional ones of each region."""
    simple = _libraries().simplify(word := "".join(word.split()))
    scripts = map(_libraries().converter, ("s2t", "s2tw", "s2hk"))
    return {word, simple, *(script.convert(simple) for script in scripts)}


def is_whole(text: str, start: int, end: int) -> bool:
    """Whether a span starts and ends between words. Only the dictionary's words may hide it."""
    before, own = plain(text[max(start - AROUND, 0) : start]), plain(text[start:end])
    around = _libraries().tag(before + own + plain(text[end : end + AROUND]), hmm=False)
    edges = set(accumulate((len(word) for word, _ in around), initial=0))
    return edges >= {len(before), len(before + own)}


def cut(text: str) -> tuple[list[Tagged], list[int], list[int]]:
    """Its words in simplified characters, where each starts, and where each ends."""
    simple = _libraries().simplify(text).translate(_HALF_WIDTH)
    found = tagged(simple if len(simple) == len(text) else text)
    edges = list(accumulate((len(word) for word, _ in found), initial=0))
    return found, edges[:-1], edges[1:]


def words(text: str) -> list[str]:
    """As written, but in lower case and without punctuation."""
    found = (text[start:end].lower() for _, start, end in zip(*cut(text), strict=True))
    return [word for word in found if any(map(str.isalnum, word))]


def tagged(plain_text: str) -> list[Tagged]:
    return _libraries().tag(plain_text)
