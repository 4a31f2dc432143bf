"""Write words back as text, with their contractions, spacing and punctuation."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from lexmente.formats.shipped import portuguese_table
from lexmente.workflows.entries.paraphrase.grammar import WORDS
from lexmente.workflows.entries.paraphrase.parse import PAUSES, QUOTES, STOPS, Parse

HERE = "\ue000"
"""Stands in a text where the adverb stood."""
LATER = "\ue001"
"""Stands after the adjective that the adverb preceded, where a longer phrase would go."""

_CLOSING = {"«": "»", "“": "”", '"': '"', "‘": "’", "'": "'"}
_PLACEHOLDERS = re.compile(rf"(?:(\w+) )?[{HERE}{LATER}](?: (\w+))?")


def written(parse: Parse, places: Sequence[int], stand_ins: Mapping[int, str] | None = None) -> str:
    """The words in their order, with `stand_ins` for some.

    A mark stays only between two words that were neighbours, and quotation marks only in pairs.
    """
    stand_ins, kept = stand_ins or {}, set(places)
    shown = sorted(kept | _marks(parse, kept, stand_ins))
    text, last = "", None
    for place in shown:
        word = parse.word(place)
        token = [one for one in range(place - 3, place + 4) if parse.word(one)[4:] == word[4:]]
        is_whole = len(token) > 1 and all(one in kept and one not in stand_ins for one in token)
        if is_whole and place != token[0]:
            last = place
            continue
        form = parse.text[word.start : word.end] if is_whole else word.form
        if len(token) > 1 and not is_whole:
            form = form.lower()
        form = stand_ins.get(place, "{}").replace("{}", _uncapitalised(parse, place, form))
        if last is not None and not _is_glued(parse, last, place, stand_ins):
            text += " "
        text, last = text + form, place
    return text


def _marks(parse: Parse, kept: set[int], stand_ins: Mapping[int, str]) -> set[int]:
    marks, opened = set(), None
    for place in parse.places:
        form, before, after = parse.form(place), parse.before(place), parse.after(place)
        if opened is not None and form == _CLOSING[parse.form(opened)]:
            if opened + 1 in kept and place - 1 in kept and stand_ins.get(opened + 1) != HERE:
                marks |= {opened, place}
            opened = None
        elif form in _CLOSING and opened is None:
            opened = place
        elif form in QUOTES or form in STOPS or not parse.is_mark(place) or after not in kept:
            continue
        elif form in PAUSES and parse.is_pause(place):
            is_inner = before in kept and HERE not in (stand_ins.get(before), stand_ins.get(after))
            is_listed = min(kept) < place and _parts_a_list(parse, after, kept)
            if form == "," and (is_listed or (is_inner and parse.upos(after) == "DET")):
                marks.add(place)
        elif before in kept:
            marks.add(place)
    return marks


def _parts_a_list(parse: Parse, after: int, kept: set[int]) -> bool:
    """Whether the word after a comma opens a member of a list that no conjunction opens."""
    return parse.upos(after) != "CCONJ" and any(
        parse.relation(one) == "conj" and parse.head(one) in kept and parse.phrase(one)[0] == after
        for one in (after, *parse.ancestors(after))
    )


def _is_glued(parse: Parse, last: int, place: int, stand_ins: Mapping[int, str]) -> bool:
    if parse.form(place) == ",":
        return True
    if HERE in (stand_ins.get(last), stand_ins.get(place)) or parse.form(last) == ",":
        return False
    return place == last + 1 and parse.word(last).end == parse.word(place).start


def _uncapitalised(parse: Parse, place: int, form: str) -> str:
    """The word without the capital that it has only for opening a sentence."""
    before = parse.before(place)
    while parse.word(before)[4:] == parse.word(place)[4:]:
        before -= 1
    opens = (parse.is_pause(before) and parse.form(before) != ",") or parse.form(
        place - 1
    ) in QUOTES
    is_amount = form.lower() in WORDS["amounts"]  # which a tagger may take for a name
    is_name = (
        (parse.upos(place) == "PROPN" and not is_amount)
        or form[1:] != form[1:].lower()
        or form.endswith(".")
    )
    opens_name = parse.upos(place) in ("NOUN", "ADJ") and parse.word(place + 1).form.istitle()
    is_title = opens_name or (parse.form(place - 1) in QUOTES and not parse.is_pause(before))
    is_article = parse.feat(place, "PronType") == "Art" and not parse.word(place + 1).form.istitle()
    return form.lower() if (opens or is_article) and not is_name and not is_title else form


def joined(*parts: str) -> str:
    """Phrases in a row, with no comma doubled or left at either end."""
    text = " ".join(" ".join(parts).split())
    return re.sub(r"(?: ?,)+", ",", text).strip(", ")


def contracted(preposition: str, phrase: str) -> str:
    """A preposition and a phrase: em and a casa make na casa."""
    first, _, rest = phrase.partition(" ")
    contraction = _contractions().get((preposition.lower(), first.lower()))
    return joined(contraction, rest) if contraction else joined(preposition, phrase)


def filled(text: str, here: str = "", later: str = "") -> str:
    """The text with something, or nothing, in the adverb's two places."""
    for placeholder, words in ((HERE, here), (LATER, later)):
        if words:
            text = text.replace(placeholder, words)
    while _PLACEHOLDERS.search(text):
        text = _PLACEHOLDERS.sub(lambda gap: contracted(gap[1] or "", gap[2] or ""), text, count=1)
    return joined(text)


def capitalised(text: str) -> str:
    return re.sub(r"^\W*\w", lambda opening: opening[0].upper(), text)


@cache
def _contractions() -> dict[tuple[str, str], str]:
    """The contractions that are obligatory. De um and em outro may stay apart."""
    return {
        (row["preposition"], row["word"]): row["form"]
        for row in portuguese_table("contractions")
        if not row["word"].startswith(("um", "un", "alg", "outr", "antes"))
    }
