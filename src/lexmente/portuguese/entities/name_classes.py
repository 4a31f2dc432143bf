"""What a proper name names. Kinds of evidence are tried in turn, until one gives a label."""

from functools import lru_cache

from lexmente.portuguese.entities.tables import ACRONYMS, CUES, NAMES
from lexmente.portuguese.entities.tokens import Mention, Tokens
from lexmente.portuguese.morphology import analyse_nominal, analyse_verb

NAME_LABELS = ("PER", "LOC", "ORG", "WRK", "EVT", "MSC")
QUOTES = {'"': '"', "«": "»", "“": "”", "'": "'", "‘": "’"}  # each closing mark, by its opening one
_LONGEST_ENDING = 6


def listed_label(key: str) -> str:
    """The label in our list of a lower-case name; for a town with a club, LOC."""
    return NAMES.get(key, "")[:3]


def classify(tokens: Tokens, start: int, end: int, previous: Mention) -> str:
    """PER, LOC, ORG, WRK, EVT or MSC; empty for a capitalised word that is no name."""
    quoted = tokens.keys[start - 1] in QUOTES and tokens.keys[end] in QUOTES.values()
    before = start - 1 - quoted
    announced = _announced(tokens, before)
    if quoted and announced == "WRK":
        return announced
    if tokens.keys[before] in CUES["title"] and not tokens.forms[start].isupper():
        return "PER"
    if _is_person_in_capitals(tokens, start, end):
        return _listed(tokens, start, end, before) or "PER"
    return (
        _listed(tokens, start, end, before)
        or (quoted and (announced or _by_own_words(tokens, start, end, ("ORG", "EVT")) or "WRK"))
        or _by_own_words(tokens, start, end, ("ORG", "EVT", "LOC", "MSC", "WRK"))
        or (announced if announced != "PER" or not tokens.forms[start].isupper() else "")
        or _personal(tokens, start, end)
        or ("" if _is_ordinary(tokens, start, end) else _guessed(tokens, start, end, previous))
    )


def _is_person_in_capitals(tokens: Tokens, start: int, end: int) -> bool:
    """Whether it has a title (SRA. LIMA), is cited (LIMA, 1995) or speaks a line of a play."""
    keys = tokens.keys
    is_in_capitals = tokens.forms[start].isupper() and len(keys[start]) > 3
    if not is_in_capitals or _is_ordinary(tokens, start, end):
        return False
    has_title = keys[start - 1].endswith(".") and keys[start - 1] in CUES["title"]
    is_cited = keys[end] == "," and keys[end + 1].isdigit() and len(keys[end + 1]) == 4
    return has_title or is_cited or (start == 0 and end == 1 and keys[end] in ("--", "—"))


@lru_cache(maxsize=20_000)
def _is_common_word(key: str) -> bool:
    return any(reading.known for reading in analyse_nominal(key) + analyse_verb(key))


def _is_ordinary(tokens: Tokens, start: int, end: int) -> bool:
    """Whether everyday words have capitals here only for emphasis, or as a heading."""
    words = [key for key in tokens.keys[start:end] if key not in CUES["link"]]
    if tokens.forms[start].isupper():
        capitals = (form.lower() for form in tokens.forms[start:end] if form.isupper())
        return any(_is_common_word(key) for key in capitals if len(key) > 3 and key in words)
    if not all(map(_is_common_word, words)):
        return False
    if tokens.keys[start - 1] in CUES["article"]:
        return len(words) == 1 and tokens.words[start].upos != "PROPN"
    is_subject = tokens.words[end].upos in ("VERB", "AUX")
    if len(words) == 1:
        return start == 0 and not is_subject
    # Several such words are a name if the tagger says so, and they have a name's place.
    is_proper = all(word.upos == "PROPN" for word in (tokens.words[start], tokens.words[end - 1]))
    is_placed = tokens.forms[start - 1] == "em" or (start == 0 and (is_subject or end == 2))
    return not (is_proper and is_placed)


def _guessed(tokens: Tokens, start: int, end: int, previous: Mention) -> str:
    is_left_over = previous.end < start and start > 1 and tokens.forms[start - 1][:1].isupper()
    before = tokens.keys[start - 1]
    if is_left_over and _is_common_word(before) and before not in CUES["title"]:
        return ""  # the end of a heading
    return _by_neighbour(tokens, start, end, previous) or _by_grammar(tokens, start, end)


def _listed(tokens: Tokens, start: int, end: int, before: int) -> str:
    key = " ".join(tokens.keys[start:end])
    if key in ACRONYMS and not tokens.forms[start].isupper() and len(key) <= 3:
        return ""  # Ira is not the IRA
    label = NAMES.get(key, "")
    is_speaker = tokens.words[before].lemma in CUES["speech"] and tokens.keys[before - 1] == ","
    if label.startswith("LOC") and is_speaker and tokens.keys[end] in (".", ","):
        return "PER"
    if label == "LOC/ORG":  # the town takes no article, and its club does: o São Paulo
        return "ORG" if tokens.keys[before] in CUES["masculine article"] else "LOC"
    return label


def _by_own_words(tokens: Tokens, start: int, end: int, labels: tuple[str, ...]) -> str:
    """The label from a word such as Banco or Ltda. at either end, or from a listed first word."""
    keys = tokens.keys
    start += end > start + 1 and not keys[start].strip("ivxl")  # XX Encontro
    first, last = keys[start], keys[end - 1].rstrip(".")
    is_given, is_long = first in CUES["given"], end > start + 1
    candidates = [
        is_long and CUES["tail"].get(last),
        not is_given and CUES["head"].get(first.partition("-")[0]),
        is_long and first in CUES["modifier"] and CUES["head"].get(keys[start + 1]),
        is_long and not is_given and listed_label(first) != "LOC" and listed_label(first),
    ]
    return next((str(label) for label in candidates if label in labels), "")


def _announced(tokens: Tokens, before: int) -> str:
    """The label from a noun before the name, with any adjective between: a empresa alemã Krupp."""
    if tokens.keys[before] in CUES["of"]:
        label = CUES["before de"].get(tokens.words[before - 1].lemma.lower(), "")
        # A body takes an article: a assessoria da Krupp, but a assessoria de Krupp.
        return "" if label == "ORG" and tokens.keys[before] == "de" else label
    for at in (before, before - 1, before - 2):
        word = tokens.words[at]
        noun = word.lemma.lower().removeprefix("ex-")
        if label := CUES["before"].get(noun) or CUES["before"].get(tokens.keys[at], ""):
            return label
        if word.upos != "ADJ":
            break
    return ""


def _personal(tokens: Tokens, start: int, end: int) -> str:
    keys = tokens.keys
    has_article = keys[start - 1] in CUES["article"] and tokens.words[start - 1].upos == "DET"
    if keys[start] in CUES["given"] or listed_label(keys[end - 1]) == "PER":
        return "PER"
    if keys[start - 1] != "em" and any(key in CUES["surname"] for key in keys[start:end]):
        return "PER"
    neighbours = (tokens.words[start - 1].lemma, tokens.words[end].lemma)
    speaks = not has_article and any(lemma in CUES["speech"] for lemma in neighbours)
    has_age = keys[end] == "," and keys[end + 1].isdigit() and len(keys[end + 1]) == 2
    return "PER" if (speaks or has_age) and not tokens.forms[start].isupper() else ""


def _by_neighbour(tokens: Tokens, start: int, end: int, previous: Mention) -> str:
    """A name in a list is like the one before it, and so is a short form in brackets."""
    if previous.end != start - 1 or previous.label not in NAME_LABELS:
        return ""
    is_short_form = (tokens.keys[start - 1], tokens.keys[start + 1]) == ("(", ")")
    if is_short_form and previous.label in ("ORG", "EVT", "MSC"):
        return previous.label
    if tokens.keys[start - 1] == "," and previous.label == "ORG" and end > start + 1:
        return ""  # o presidente da Krupp, Ulrich Kranz
    is_item = tokens.keys[start - 1] in ("e", "ou") or tokens.keys[end] in (",", "e", "ou", ".")
    return previous.label if tokens.keys[start - 1] in (",", "e", "ou") and is_item else ""


def _is_acronym(tokens: Tokens, start: int, end: int) -> bool:
    """Whether the name is or opens with an acronym, unlike a person's full name in capitals."""
    form = tokens.forms[start].removesuffix("s")
    is_alone = end == start + 1 or not tokens.forms[end - 1].isupper()
    return form.isupper() and form.replace("-", "").isalpha() and is_alone


def _by_grammar(tokens: Tokens, start: int, end: int) -> str:
    """People take no article, towns follow em, and firms and clubs take an article."""
    keys, before = tokens.keys, start - 1
    if end == start + 1 and tokens.words[start].upos in ("ADJ", "VERB"):
        return ""
    if any(character.isdigit() for key in keys[start:end] for character in key):
        return "MSC"
    if _is_acronym(tokens, start, end):
        return "ORG"
    if keys[before] == "em" or keys[start] in CUES["place"]:
        return "LOC"
    for size in range(_LONGEST_ENDING, 1, -1):
        if label := CUES["ending"].get(keys[end - 1][-size:]):
            return label
    is_article = keys[before] in CUES["article"]
    town = keys[end + 1 + (keys[end + 1] in ("em", "na", "no"))]
    if keys[end] in (",", "(") and listed_label(town) == "LOC":
        return "ORG" if is_article else "LOC"
    if keys[before] in ("um", "uma"):
        return "MSC"
    is_preposition = keys[before] == "a" and tokens.words[before].upos != "DET"
    return "ORG" if is_article and not is_preposition else "PER"
