r"""Read and write the LX format of the TagShare paper: `form/LEMMA/TAG#features`.

    <p> <s> Viu/VER/V#ppi-3s -o/CL#ms3 em_/PREP a/DA#fs rua/RUA/CN#fs ./PNT </s> </p>

Punctuation has `\*` for a blank on its left and `*/` for one on its right. `em_` starts a
contraction, `-o` is a clitic, and `-CL-` marks a clitic's place inside a verb. So that any text
reads back, we add `\=` before a word with no blank on its left, `com{conosco}_` where the parts do
not tell the contraction's spelling, and `&#47;` and the like for characters that would mislead.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from lexmente.domain.errors import InputError
from lexmente.domain.words import Sentence, Word, clean_form, format_feats, parse_feats, tokens_of
from lexmente.formats.shipped import portuguese_table

MAX_SENTENCE_WORDS = 20_000

_MARKS = ("PNT", "SYB")  # the tags whose words state their blanks
_FIELD = re.compile(r"\S+")
_ITEM = re.compile(r"(.+)/([A-Z]+[0-9]*)(?:#([\w-]+))?(?:\[[BIO][A-Z-]*\])?")
_MISLEADING = r"[\s\\*{]|&(?=#)|_$|-(?=CL-)"
_ESCAPED_IN_MARK = re.compile(_MISLEADING)
_ESCAPED_IN_WORD = re.compile(_MISLEADING + "|^-|/")
_ESCAPE = re.compile(r"&#([1-9][0-9]{0,3}|1[0-9]{4});")
_NOMINAL_CODE = re.compile(r"([mfg])([spn])([123]?)(?:-(dim|sup|comp))?")
_VERBAL_CODE = re.compile(r"(?:([a-z]+)-)?([123])([sp])")
_GENDERS = {"m": "Masc", "f": "Fem"}
_NUMBERS = {"s": "Sing", "p": "Plur"}
_DEGREES = {"dim": "Dim", "sup": "Abs", "comp": "Cmp"}
_VERB_FORMS = {"V": "Fin", "INF": "Inf", "GER": "Ger", "PPA": "Part", "PPT": "Part"}
_TAGS = portuguese_table("lx-tags")
_UPOS = {row["tag"]: row["upos"] for row in _TAGS}
_WITH_LEMMA = {row["tag"] for row in _TAGS if row["lemma"] == "yes"}
_TENSES = {row["code"]: row["feats"] for row in portuguese_table("lx-tenses")}
_CONTRACTIONS: dict[tuple[str, ...], str] = {
    (row["preposition"], row["word"]): row["form"] for row in portuguese_table("contractions")
}


def _contract(forms: Sequence[str]) -> str:
    """The usual spelling of the contraction of some words."""
    token = _CONTRACTIONS.get(tuple(map(str.lower, forms)), "".join(forms))
    if forms[-1].isupper():
        return token.upper()
    return token[0].upper() + token[1:] if forms[0][0].isupper() else token


def format_sentence(sentence: Sentence) -> str:
    """A sentence between `<s>` and `</s>`, on one line without its end."""
    items = ["<s>"]
    words, tags = sentence.words, sentence.tags
    place, follows_mark = 0, False
    for token in tokens_of(words):
        start, end = token[0].start, token[0].end
        joined = place > 0 and words[place - 1].end == start
        if len(token) > 1:
            forms = _split_forms(clean_form(sentence.text[start:end]), [w.form for w in token])
        else:
            forms = [_escape(token[0].form, tags[place])]
        is_mark = len(token) == 1 and tags[place] in _MARKS
        if is_mark:
            left = "\\*" if place and not joined else ""
            right = "*/" if place + 1 < len(words) and words[place + 1].start > end else ""
            forms[0] = left + forms[0] + right
        elif joined and not follows_mark:
            forms[0] = "\\=" + forms[0]
        follows_mark = is_mark
        for form, word in zip(forms, token, strict=True):
            items.append(form + _labels(word.lemma, tags[place], word.feats))
            place += 1
    return " ".join(items) + " </s>"


def in_paragraphs(sentences: Iterable[tuple[bool, str]]) -> Iterator[str]:
    """The lines of a file, from each formatted sentence and whether it starts a paragraph."""
    closing = ""
    for starts_paragraph, line in sentences:
        yield f"{closing}<p>\n{line}\n" if starts_paragraph or not closing else line + "\n"
        closing = "</p>\n"
    yield closing


def _escape(text: str, tag: str = "") -> str:
    if text.isalnum():
        return text
    pattern = _ESCAPED_IN_MARK if tag in _MARKS else _ESCAPED_IN_WORD
    return pattern.sub(lambda found: f"&#{ord(found[0])};", text)


def _split_forms(token: str, forms: list[str]) -> list[str]:
    """How the words of one token are written."""
    before, found, after = token.partition("-" + "-".join(forms[1:]))
    if before and found and all(map(str.isalpha, forms[1:])):
        clitics = ["-" + form for form in forms[1:]]
        if not after and before == forms[0]:
            return [_escape(before), *clitics]
        if after.startswith("-") and after[1:].isalpha():
            return [f"{_escape(before)}-CL{after}", *clitics]
    written = [_escape(form) for form in forms]
    if _contract(forms) != token:
        written[0] += "{" + _escape(token) + "}"
    return [*(form + "_" for form in written[:-1]), written[-1]]


def _labels(lemma: str, tag: str, feats: str) -> str:
    written = f"/{_escape(lemma.upper())}" if tag in _WITH_LEMMA else ""
    code = "" if tag[0] == "L" else _encode(feats)  # a unit's words do not inflect
    return f"{written}/{tag}#{code}" if code else f"{written}/{tag}"


@lru_cache(maxsize=1024)
def _encode(feats: str) -> str:
    values = parse_feats(feats)

    def letter(name: str, letters: dict[str, str], unstated: str) -> str:
        return next((key for key in letters if letters[key] == values.get(name)), unstated)

    number, person = letter("Number", _NUMBERS, "n"), values.get("Person", "")
    if values.get("VerbForm") in ("Fin", "Inf"):
        mood = format_feats({name: values[name] for name in ("Mood", "Tense") if name in values})
        tense = next((f"{code}-" for code, its in _TENSES.items() if its == mood), "")
        return tense + person + number if person and number != "n" else ""
    if "Gender" not in values and "Number" not in values:
        return ""
    degree = letter("Degree", _DEGREES, "")
    return letter("Gender", _GENDERS, "g") + number + person + (degree and f"-{degree}")


@lru_cache(maxsize=1024)
def _decode(tag: str, code: str) -> str:
    """The UD features of a code. Codes that we do not know give none."""
    values = {"VerbForm": _VERB_FORMS.get(tag.removesuffix("AUX"))}
    if nominal := _NOMINAL_CODE.fullmatch(code):
        gender, number, person, degree = nominal.groups()
        values |= {"Gender": _GENDERS.get(gender), "Number": _NUMBERS.get(number)}
        values |= {"Person": person, "Degree": _DEGREES.get(degree)}
    elif verbal := _VERBAL_CODE.fullmatch(code):
        tense, person, number = verbal.groups()
        values |= parse_feats(_TENSES.get(tense, ""))
        values |= {"Person": person, "Number": _NUMBERS[number]}
    return format_feats({name: value for name, value in values.items() if value})


class _Item(NamedTuple):
    written: str  # the form, with its marks and escapes
    lemma: str
    tag: str
    code: str


def read_sentences(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    """Stream the sentences of a file; outside `<s>` and `</s>`, each line is one.

    UD tags are the nearest to the LX ones, and a word with no stated lemma is its own.
    """
    items: list[_Item] = []
    is_open = paragraph = False
    for number, line in enumerate(lines, start=1):
        place = f"{name}, line {number}"
        for field in chain((found[0] for found in _FIELD.finditer(line)), "\n"):
            if field == "\n" and is_open:
                continue
            if field not in ("<s>", "</s>", "<p>", "</p>", "\n"):
                items.append(_parse(field, place))
                if len(items) > MAX_SENTENCE_WORDS:
                    raise InputError(
                        f"{place}: a sentence of over {MAX_SENTENCE_WORDS} words; end it with </s>"
                    )
                continue
            if items:
                yield _sentence(items, paragraph)
                items, paragraph = [], False
            is_open, paragraph = field == "<s>", paragraph or field == "<p>"
    if items:
        raise InputError(f"{name}: the last sentence has no </s>; the file may be cut short")


def _parse(field: str, place: str) -> _Item:
    found = _ITEM.fullmatch(field)
    if not found:
        raise InputError(
            f"{place}: {field[:40]!r} is not form/TAG or form/LEMMA/TAG; "
            "correct it, or name another format with --input"
        )
    written, tag, code = found.groups("")
    parts = written.split("/")
    if tag in _WITH_LEMMA and len(parts) % 2 == 0 and all(parts):
        half = len(parts) // 2
        return _Item("/".join(parts[:half]), _unescape("/".join(parts[half:])).lower(), tag, code)
    return _Item(written, "", tag, code)


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1])), text)


def _sentence(items: list[_Item], paragraph: bool) -> Sentence:
    tokens: list[list[_Item]] = []
    for item in items:
        last = tokens[-1][-1] if tokens else None
        is_clitic = re.fullmatch(r"-\w+", item.written)
        if last and (is_clitic or (last.written.endswith("_") and len(last.written) > 1)):
            tokens[-1].append(item)
        else:
            tokens.append([item])
    text, words, blank_after = "", [], False
    for token in tokens:
        first = token[0].written
        if len(token) == 1 and token[0].tag in _MARKS:
            blank, mark = first.startswith("\\*"), first.removeprefix("\\*")
            next_blank = mark.endswith("*/")
            written = _unescape(mark.removesuffix("*/") or first)
            forms = [written]
        else:
            blank, next_blank = blank_after and not first.startswith("\\="), True
            rest = [item.written for item in token[1:]]
            written, forms = _join_forms([first.removeprefix("\\=") or first, *rest])
        text += " " if blank and text else ""
        span = len(text), len(text) + len(written)
        for form, (_, lemma, tag, code) in zip(forms, token, strict=True):
            upos = _UPOS.get(re.sub(r"^L(\w+?)\d+$", r"\1", tag), "X")
            words.append(Word(form, lemma or form, upos, _decode(tag, code), *span))
        text, blank_after = text + written, next_blank
    return Sentence(text, words, [item.tag for item in items], paragraph)


def _join_forms(written: list[str]) -> tuple[str, list[str]]:
    """A token's text, and its words' forms. A verb in mesoclisis keeps its `-CL-`."""
    first, *rest = written
    if not rest:
        return _unescape(first), [_unescape(first)]
    if not first.endswith("_"):
        clitics = "".join(rest)
        token = first.replace("-CL-", clitics + "-") if "-CL-" in first else first + clitics
        return _unescape(token), [_unescape(first), *(form[1:] for form in rest)]
    first, _, spelling = first[:-1].partition("{")
    forms = [_unescape(form.removesuffix("_") or form) for form in (first or "_", *rest)]
    return _unescape(spelling[:-1]) or _contract(forms), forms
