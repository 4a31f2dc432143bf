"""Where proper names start and end: capitals, the tagger's PROPN, and the words that link them."""

from lexmente.portuguese.entities.addresses import street_end
from lexmente.portuguese.entities.name_classes import QUOTES, classify, listed_label
from lexmente.portuguese.entities.tables import CUES, CURRENCY_SIGNS, MONTHS, NAMES
from lexmente.portuguese.entities.tokens import Mention, Tokens

_OPENERS = frozenset((*QUOTES, ":", ".", "!", "?", "...", "…", "-", "--", "–", "—", "•", "*", ""))
_FUNCTION_WORDS = frozenset(("DET", "ADP", "PRON", "CCONJ", "SCONJ", "ADV", "AUX", "INTJ"))
_LONGEST_NAME = 16
_LONGEST_TITLE = 10
_LONGEST_LISTED = 5


def name(tokens: Tokens, at: int, previous: Mention) -> Mention | None:
    """The name that starts here; `previous` is the sentence's last entity so far."""
    if street := street_end(tokens, at):
        return Mention(street, "LOC", tokens.text(at, street))
    end = _quoted_title_end(tokens, at)
    if end is None:
        listed = _listed_end(tokens, at)
        if listed <= at + 1 and not _starts_name(tokens, at):
            return None
        end = _run_end(tokens, at, max(listed, at + 1))
    label = classify(tokens, at, end, previous)
    return Mention(end, label, tokens.text(at, end)) if label else None


def is_capitalised(form: str) -> bool:
    """True of Lisboa, iPhone and d'Ávila, but not of 3D or ex-PFL."""
    return form[:1].isupper() or (
        form[:1].isalpha() and not form.islower() and form[1:3] != form[1:3].lower()
    )


def _listed_end(tokens: Tokens, at: int) -> int:
    """The end of the longest listed name that starts here; `at` if there is none."""
    for end in range(min(at + _LONGEST_LISTED, tokens.count), at, -1):
        last = tokens.forms[end - 1]
        if " ".join(tokens.keys[at:end]) in NAMES and not last.islower():
            return end
    return at


def _starts_name(tokens: Tokens, at: int) -> bool:
    form, key, upos = tokens.forms[at], tokens.keys[at], tokens.words[at].upos
    if not is_capitalised(form) or key in CUES["title"] or key in CUES["never"]:
        return False
    if key in CURRENCY_SIGNS and not key.isalpha():
        return False
    if form.isupper() and not key.strip("ivxl"):  # a Roman numeral opens only IX Festival
        return tokens.keys[at + 1] in CUES["head"]
    if len(key.rstrip(".")) == 1:
        return key.endswith(".") and is_capitalised(tokens.forms[at + 1]) and upos == "PROPN"
    listed = bool(listed_label(key)) or key in CUES["given"]
    if not tokens.in_capitals and tokens.keys[at - 1] not in _OPENERS:
        return listed or upos not in _FUNCTION_WORDS
    if upos == "PROPN" or (listed and upos not in _FUNCTION_WORDS and upos != "VERB"):
        return True
    following = at + 1 + (tokens.keys[at + 1] in CUES["link"])
    return (
        not tokens.in_capitals and key in CUES["head"] and is_capitalised(tokens.forms[following])
    )


def _run_end(tokens: Tokens, start: int, end: int) -> int:
    keys = tokens.keys
    while end - start < _LONGEST_NAME:
        following = end + _link_length(tokens, start, end)
        key = keys[following]
        if following == end and (numbered := _numbered_end(tokens, start, end)):
            return numbered
        if not is_capitalised(tokens.forms[following]) or key in CURRENCY_SIGNS:
            break
        if key in MONTHS and len(key) > 3 and following > end:
            break
        if tokens.in_capitals and tokens.words[following].upos != "PROPN":
            break
        if key in CUES["definite"] and tokens.words[following].upos == "DET":
            break
        if key in CUES["never"] and keys[start] not in CUES["head"]:
            break
        end = max(following + 1, _listed_end(tokens, following))
    return end


def _numbered_end(tokens: Tokens, start: int, end: int) -> int | None:
    """The end of any number that closes the name: Windows 95, Lei nº 8.112/90."""
    keys = tokens.keys
    if CUES["head"].get(keys[start]) == "MSC":
        number = end + (keys[end] in CUES["code"] or keys[end] == "no") + (keys[end + 1] == "°")
        if keys[number][:1].isdigit() and (number > end or not keys[number].isdigit()):
            return number + 1
    if not keys[end].isdigit() or tokens.words[end + 1].upos in ("NOUN", "NUM", "SYM"):
        return None
    label = classify(tokens, start, end, Mention(0, "", ""))
    return end + 1 if keys[end + 1] != "de" and label not in ("PER", "LOC", "") else None


def _link_length(tokens: Tokens, start: int, at: int) -> int:
    """How many small words at `at` join the name so far to a capital after them."""
    keys = tokens.keys
    if keys[at] not in CUES["link"] and keys[at] not in CUES["loose link"]:
        return 0
    length = 1 + (keys[at + 1] in CUES["second link"] and tokens.forms[at + 1].islower())
    following = at + length
    if not is_capitalised(tokens.forms[following]):
        return 0
    has_head = any(key in CUES["head"] for key in keys[start : start + 2][: at - start])
    next_label = listed_label(" ".join(keys[following : _listed_end(tokens, following)]))
    is_acronym = tokens.forms[following].isupper() and not tokens.forms[at - 1].isupper()
    if keys[at] in CUES["link"]:
        is_second_body = CUES["head"].get(keys[following]) == "ORG" and keys[at] != "de"
        is_long = at - start > 2 or is_capitalised(tokens.forms[following + 1])
        if is_acronym or (is_second_body and is_long):  # a Vara Cível do Tribunal de Justiça
            return 0
        # Banco de Portugal is one name; the Ana of "Ana de Lisboa" is apart from her city.
        return length if has_head or not next_label or keys[at] == "&" else 0
    # Ministério da Ciência e Tecnologia, but not Banco de Portugal e Caixa Geral.
    opens_a_name = keys[following] in CUES["head"] or keys[following] in CUES["given"]
    if not has_head or is_acronym or next_label or opens_a_name or listed_label(keys[at - 1]):
        return 0
    is_complete = bool(listed_label(" ".join(keys[start:at])))
    has_link = any(key in CUES["link"] for key in keys[start:at])
    starts_another = keys[at] == "e" and (keys[at + 1] in CUES["definite"] or not has_link)
    return 0 if is_complete or starts_another else length


def _quoted_title_end(tokens: Tokens, at: int) -> int | None:
    """The closing quote of a title, which may hold lower-case words: o filme «Tudo por amor»."""
    keys = tokens.keys
    closing = QUOTES.get(keys[at - 1])
    window = keys[at : at + _LONGEST_TITLE + 1]
    opens_title = tokens.forms[at][0].isupper() and tokens.touches_next(at - 1)
    if closing not in window or not opens_title:
        return None
    end = keys.index(closing, at)
    if CUES["before"].get(keys[at - 2]) == "WRK":
        return end
    if keys[end - 1] in (".", ",", "!", "?", "..."):
        return None
    minor = (*_FUNCTION_WORDS, "PUNCT", "NUM")
    capitals = [word.form[0].isupper() for word in tokens.words[at:end] if word.upos not in minor]
    if keys[at - 2] in _OPENERS:
        return end if len(capitals) > 1 and all(capitals) else None
    is_speech = keys[at - 2] == "," and not all(capitals)
    return None if is_speech or not capitals else end
