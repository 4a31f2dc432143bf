"""What the first lines of a textual file say about its kind. `file_kinds` is the way in.

Prose may hold a tag, a tab or a slash, so a kind is told only by how a file starts or by the
shape of nearly all its lines. Line ends are single line feeds here.
"""

import csv
import re
from collections import Counter
from collections.abc import Sequence

SEPARATORS = "\t;,|"
_LINES_SEEN = 60
_NEARLY_ALL = 0.9

_CONLLU_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_STRING = r'"(?:[^"\\\n]|\\.|(?!))*+"'
_CELL = r"(?:\t[^\t\n]+)"
_CLOCK = r"(?:\d+:)?\d\d:\d\d[.,]\d+"
_COMMENTS = r"(?:#.*\n\s*)*?"
_PROLOGUE = r"(?:(?:<\?[^>]*>|<!--(?s:.*?)-->)\s*|(?!))*+"
_ROOT = _PROLOGUE + r"<(?:!DOCTYPE\s+|\w+:)?"
# How a file of each kind starts, after any white space. The first that matches decides.
_STARTS = (
    ("rtf", r"\{\\rtf"),
    ("jsonl", rf"\{{[ \t]*{_STRING}[ \t]*:(?:.*\}}[ \t]*\n|.*\Z)"),
    ("json", rf'(?:\[\s*)?\{{\s*{_STRING}\s*:|\[[\s\[]*{_STRING}\s*(?:,\s*["\d]|\]\s*\Z)'),
    ("conllup", rf"#\s*global\.columns\s*=(?!\s*{_CONLLU_COLUMNS}\s*\n)"),
    ("conllu", _COMMENTS + rf"1(?:-\d+)?{_CELL}{{5}}\t(?:\d+|_){_CELL}{{3}}(?:\n|\Z)"),
    ("subtitles", rf"WEBVTT|\[Script Info\]|(?:.*\n){{0,3}}{_CLOCK} *(?:-->|,) *{_CLOCK}"),
    ("subtitles", r"\{\d+\}\{\d+\}"),
    ("transcript", r'File type = "ooTextFile|@UTF8\n|@Begin\n'),
    ("email", r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?i:MIME-Version|Message-ID):"),
    ("latex", r"(?:%.*\n\s*)*\\(?:documentclass|usepackage|begin|chapter|section)\*?[\[{]"),
    ("trees", r"(?:\(\s*)?\([A-Z][\w-]*\s+\([A-Z][\w$-]*\s"),
    ("lx", r"(?:<p>\s*)?<s>\s+\S+/[A-Z]+\S*\s"),
    ("html", _ROOT + r"(?i:html|head|body)[\s>]"),
    ("tei", _ROOT + r"(?:TEI|TEI\.2|teiCorpus)[\s>]"),
    ("lmf", _ROOT + r"LexicalResource[\s>]"),
    ("lift", _ROOT + r"lift[\s>]"),
    ("xml", r"<\?xml\s|<!(?i:DOCTYPE)\s"),
)

# A bare `<word>` proves nothing, since transcripts mark laughter and pauses so.
_TAG_WITH_VALUE = r"<[A-Za-z][\w:.-]*\s+[\w:-]+=[^<>]*>"
_SURE_TAG = rf"</[A-Za-z][\w:.-]*>|<(?i:br|hr) ?/?>|{_TAG_WITH_VALUE}"
_HTML_BLOCK = r"<(?i:p|div|h[1-6]|table|ul|ol|article|section|meta|title)(?:>|\s+[\w-]+=)"
_ESCAPED_LETTER = r"&[A-Za-z](?:acute|grave|circ|tilde|cedil|uml);|&#(?:2[2-5]\d|[xX][EeFf]\w);"
_TAG_NAME = r"[A-Za-z][\w$+|#=\[\]-]{0,24}"
# Such as `Rui B-PER` or `2 saiu sair VERB`: a few columns, one of them a tag in capitals.
_TOKEN_AND_TAGS = (
    r"(?:\d+\s+)?\S+(?:\s+\S+){0,2}?\s+(?:[A-Z][A-Z$+|-]+\d*|[A-Z]$|[A-Z](?=\t)|_)(?:\s+\S+)?"
)
_LIST_MARKER = r"(?:\W{1,2}|\(?[\d.]+[.)º°]|\(?[a-zIVX]{1,4}[.)]|(?:Art\.|§).*|[^\t]*:) *\t"


def declared_kind(opening: str) -> str | None:
    """The kind whose unmistakable start this is."""
    start = opening.lstrip()
    return next((kind for kind, pattern in _STARTS if re.match(pattern, start)), None)


def likely_kind(opening: str) -> str:
    """The kind of a file whose start and extension say nothing; `text` if it has no other shape."""
    filled = [line for line in opening.split("\n") if line.strip()]
    lines = filled[:_LINES_SEEN]
    if not lines:
        return "text"
    if _has_text_header(lines) or re.fullmatch("-+(?:  +-+)+", "".join(lines[1:2]).strip()):
        return "csv"
    if _is_vertical(lines):
        return "vertical"
    if any(_is_table(lines, separator) for separator in SEPARATORS):
        return "csv"
    return _markup_kind(opening.strip(), filled) or _tagged_kind(lines) or "text"


def _nearly_all(pattern: str, texts: Sequence[str]) -> bool:
    misfits = 0
    for text in texts:
        misfits += not re.fullmatch(pattern, text)
        if misfits > (1 - _NEARLY_ALL) * len(texts):
            return False
    return bool(texts)


def _has_text_header(lines: Sequence[str]) -> bool:
    for line in lines[:5]:  # a title may stand above it
        cells = [cell.strip('" ').lower() for cell in re.split(f"[{SEPARATORS}]", line[:2000])]
        if len(cells) > 1 and "text" in cells and all(cell.count(" ") < 3 for cell in cells):
            return True
    return False


def _is_vertical(lines: Sequence[str]) -> bool:
    """A token a line, between structure tags or beside its part of speech."""
    filled = [line.strip() for line in lines if not line.startswith("# ")]
    tokens = [line for line in filled if not re.fullmatch("<[^<>]+>", line)]
    if len(tokens) < 3:
        return False
    has_structure = any(re.fullmatch(f"<s>|{_SURE_TAG}", line) for line in filled)
    if has_structure and _nearly_all(r"[^\s<]+(?:\t.*)?", tokens):
        return True
    widths = {len(line.split()) for line in tokens}
    if len(widths) == 1 and min(widths) >= 8 and _nearly_all(r"\d+\s.*\s_(?:\s.*)?", tokens):
        return True
    return (
        len(widths) <= 2
        and _nearly_all(_TOKEN_AND_TAGS, tokens)
        and sum(map(str.isupper, tokens)) < len(tokens) / 2
        and (max(widths) == 2 or len(widths) == 1)
    )


def _is_table(lines: Sequence[str], separator: str) -> bool:
    """Whether the lines have one number of cells. A header makes fewer of them enough."""
    if len(lines) < 2 or separator not in lines[0] + lines[-1]:
        return False
    if separator == "\t":
        if _nearly_all(_LIST_MARKER + "[^\t]*", [line.strip() for line in lines]):
            return False  # numbered paragraphs, or speakers' turns
        rows = [line.strip().split("\t") for line in lines]
    else:
        rows = list(csv.reader((line.replace("\0", " ") for line in lines), delimiter=separator))
    width, fitting = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or len(rows) < 2:
        return False
    has_header = len(rows[0]) == width and _nearly_all(r"[^\W\d][\w.-]*(?<!\.)|", rows[0])
    if separator in ",;":  # prose puts a space after these, except within a number
        bare = rf"\D{separator}\S|{separator}[^\d\s]"
        spaced = sum(any(cell.startswith(" ") for cell in row[1:]) for row in rows)
        if spaced > len(rows) / 2 or not re.search(bare, lines[0]):
            return False
    if has_header and all(rows[0][1:]):
        return fitting > len(rows) / 2
    is_plain_pair = width == 2 and separator in ",;" and '"' not in "".join(lines)
    enough = 2 if separator == "\t" and width > 2 else 3
    return fitting >= max(enough, _NEARLY_ALL * len(rows)) and not is_plain_pair


def _markup_kind(text: str, lines: Sequence[str]) -> str | None:
    """Markup with no root: it escapes its accents, opens with an element, or is full of tags."""
    escaped = len(re.findall(_ESCAPED_LETTER, text)) if "&" in text else 0
    if escaped and escaped > len(re.findall("[À-ÿ]", text)):
        return "html"
    if "<" not in text:
        return None
    if re.search(r"(?im)^<(?:!DOCTYPE html|html|body)[\s>]", text) and "</" in text:
        return "html"
    kind = "html" if re.search(rf"{_HTML_BLOCK}|<(?i:br|a href|/b|/i|/span)\b", text) else "xml"
    first = re.match(rf"{_PROLOGUE}(?=<([A-Za-z][\w:.-]*))", text)
    if first:
        rest = text[first.end() :]
        is_element = f"</{first[1]}>" in rest or re.match(_TAG_WITH_VALUE, rest)
        stands_alone = lines[0].rstrip().endswith(">") or text.endswith(">")
        if re.match(_HTML_BLOCK, rest) or (is_element and stands_alone):
            return kind
    tags = [len(re.findall(_SURE_TAG, line)) for line in lines]
    words = sum(len(line.split()) for line in lines)
    is_dense = sum(tags) >= max(3, words / 50) and sum(map(bool, tags)) >= len(lines) / 2
    return kind if is_dense else None


def _tagged_kind(lines: Sequence[str]) -> str | None:
    tokens = " ".join(lines)[:4000].split()[:200]
    if len(tokens) < 3 or any("://" in token for token in tokens[:3]):
        return None
    if _nearly_all(rf".+/{_TAG_NAME}", tokens):
        with_lemma = sum(bool(re.fullmatch(r"\D+/\D+/.+", token)) for token in tokens)
        return "lemmatised" if with_lemma >= len(tokens) / 10 else "tagged"
    return "word_tag" if _nearly_all(r".+_(?:[A-Z][A-Z\d$+|-]*|\W+)", tokens) else None
