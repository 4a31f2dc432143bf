"""Words as corpus counts see them: far quicker than the tokenizer, and for any script."""

import re

from lexmente.domain.instances import copy_key
from lexmente.portuguese.addresses import NEUTRAL_ENDING, address_spans
from lexmente.portuguese.cleaning import clean

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"  # Chinese characters, for a character class
LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f])"
_RUN = rf"[^\W_{HAN}]++"
_WORD = re.compile(
    rf"{_RUN}(?:(?:[-'’]|(?<=\d)[.,:/](?=\d)){_RUN}|(?!))*+(?:{NEUTRAL_ENDING})?|[{HAN}]"
)


def words_of(text: str) -> list[str]:
    """The words of a text, clean and in lower case.

    Fá-lo-ei and 1.250,50 are one word each, and so are an address and a Chinese character.
    """
    text = clean(text).text
    words: list[str] = []
    reached = 0
    for start, end in address_spans(text):
        words += (*_WORD.findall(text[reached:start].lower()), text[start:end].lower())
        reached = end
    return words + _WORD.findall(text[reached:].lower())


def context_key(text: str, start: int, end: int) -> int:
    """A number shared by uses with the same two words on each side, figures aside."""
    before, after = words_of(text[max(0, start - 60) : start]), words_of(text[end : end + 60])
    return copy_key("".join([*before[-2:], "here", *after[:2]]))
