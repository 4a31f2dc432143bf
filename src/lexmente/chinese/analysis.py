"""Chinese sentences as tasks read them. A word's lemma is its form in simplified characters."""

from collections.abc import Iterable, Iterator

from lexmente.chinese.segmenting import Tagged, cut
from lexmente.domain.analysed import EDGE, AnalysedSentence, Token
from lexmente.domain.memo import Memo

_ROLE_BY_MARK = dict.fromkeys("，,、", "comma") | dict.fromkeys("；：;:", "colon")
_ROLE_BY_MARK |= dict.fromkeys("—（）()", "dash") | dict.fromkeys("。！？!?…", "edge")


def _make_token(word: Tagged) -> Token:
    """A word's role is the first letter of its tag: n for every kind of noun."""
    form, tag = word
    return Token(form, form, tag, tag[0] if form[0].isalnum() else _ROLE_BY_MARK.get(form, ""))


token_of = Memo(_make_token, limit=50_000).__getitem__


def analyse(sentences: Iterable[str]) -> Iterator[AnalysedSentence]:
    for sentence in sentences:
        words, starts, ends = cut(sentence)
        tokens = [token_of(("0" if form.isdigit() else form.lower(), tag)) for form, tag in words]
        yield AnalysedSentence([*tokens, EDGE], starts, ends)
