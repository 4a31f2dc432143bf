"""Take the headwords out of lines as people type them, with bullets, commas or definitions."""

import re
from collections.abc import Sequence

_BULLET = re.compile(
    r"^\s*(?:[-–—*+•◦▪■●○·‣►→>\uf0a7\uf0b7]\s*|\(?\d+[.)º°]+\s*|\d+\s+(?:[-–—]\s+)?|[a-z]\)\s+)+"
)
_EMPHASIS = re.compile(
    r"""^\[(?=['"])|(?<=['"])\]$|[*`"“”«»]|(?<!\w)(?:_+|['‘])|(?:_+|['’])(?!\w)"""
)
_PART_OF_SPEECH = (
    r"(?i:(?:loc|adj|prep|conj|interj|pron|num|s|n|v|sf|sm|m|f)\.(?: ?[a-z]{1,5}\.)*"
    r"|(?:locução )?adv(?:érbio|erbial|erb)?\b\.?)"
)
# An aside is a part of speech, something in brackets, or a pronunciation between slashes.
# Before a separator it is only dropped; before more words it starts a definition.
_ASIDE = rf"(?:\s+{_PART_OF_SPEECH}|\s*\([^()]*\)|\s*\[[^\[\]]*\]|\s+/[^/]+/)"
_ASIDES_ALONE = re.compile(rf"(?<!,)(?:{_ASIDE}|(?!))++(?=[,;|]|\s*$)")
_DEFINITION = re.compile(
    rf",?{_ASIDE}|\s[-–—=→]+>?\s|[:=—]|(?<=\w\w)\.\s|(?<=mente)\s+(?=[A-ZÀ-Ú]|\d+\W+\w)"
)
_ADVERB = re.compile(r"(?i)[\w·.-]+mente[\d¹²³]*")


def headword_in(cell: str) -> str:
    """What is left without a bullet, emphasis, a part of speech and a definition."""
    if cell.isalpha():
        return cell
    text = _EMPHASIS.sub("", _BULLET.sub("", " ".join(cell.split())))
    return _DEFINITION.split(_ASIDES_ALONE.sub("", text), maxsplit=1)[0].strip(" .!")


def is_adverb(word: str) -> bool:
    return bool(_ADVERB.fullmatch(word))


def headwords_in(lines: Sequence[str]) -> list[str]:
    """The headwords of a list that has one or several on each line."""
    if _are_headed(lines):
        lines = [line.partition(":")[2] or line for line in lines]
    heads = []
    is_defining, indent = False, 0
    for line in lines:
        depth = len(line) - len(line.lstrip())
        if is_defining and depth > indent and not _BULLET.match(line):
            continue  # the definition runs on
        entry = " ".join(_BULLET.sub("", line).strip().replace("\t", ": ").split())
        heads.append(headword_in(entry))
        is_defining, indent = bool(_DEFINITION.search(_ASIDES_ALONE.sub("", entry))), depth
    rows = [[cell.strip() for cell in re.split("[,;|•]|(?<=mente) ?/", head)] for head in heads]
    if _are_glossed(rows):
        return [cells[0] for cells in rows]
    words = (word for cells in rows for cell in cells for word in _apart(headword_in(cell)))
    return [word for word in words if any(map(str.isalpha, word))]


def _are_headed(lines: Sequence[str]) -> bool:
    """Whether the adverbs come after colons and never before, as in `Modo: lentamente, bem`."""
    parts = [line.lower().partition(":") for line in lines if ":" in line]
    return any("mente" in after and "," in after for _, _, after in parts) and not any(
        "mente" in before or _DEFINITION.search(before) for before, _, _ in parts
    )


def _are_glossed(rows: Sequence[Sequence[str]]) -> bool:
    """Whether each line is an adverb and something about it, as in `finalmente, por fim`."""
    after = [cell for cells in rows for cell in cells[1:] if cell]
    return (
        len(rows) > 2
        and len(after) >= len(rows)
        and sum(is_adverb(cells[0]) for cells in rows) > 0.8 * len(rows)
        and sum(map(is_adverb, after)) < 0.2 * len(after)
    )


def _apart(cell: str) -> list[str]:
    """Split a cell that lists adverbs with only spaces or `e` between them."""
    words = [word for word in cell.split() if word != "e"]
    return words if words and sum(map(is_adverb, words)) > len(words) / 2 else [cell]
