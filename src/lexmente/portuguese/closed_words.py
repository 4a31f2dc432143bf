"""The tags that a word's form settles, whatever the tagger makes of its context.

News treebanks have few typographic marks, and few of the pronouns and interjections of dialogue.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache

from lexmente.formats.shipped import portuguese_table
from lexmente.portuguese.addresses import is_address
from lexmente.portuguese.tokens import Piece


@cache
def closed_words() -> dict[str, dict[str, str]]:
    """Each listed form's lemma, possible tags (the usual one first) and features."""
    return {row["form"]: row for row in portuguese_table("closed-words")}


def allowed_tags(piece: Piece) -> Sequence[str]:
    """The only tags that a piece may have, the usual one first; none if any is possible."""
    if listed := closed_words().get(piece.key):
        tags = listed["upos"].split()
        return tags if piece.form.islower() else [*tags, "PROPN"]  # TI, Nossa Senhora
    if piece.role == "clitic":
        return ["PRON"]
    if piece.role == "preposition" and not piece.doubt:
        return ["ADP", "SCONJ"]
    if piece.form.isalnum():
        return []
    first = piece.form[0]
    if any(map(str.isalnum, piece.form)):
        return ["SYM"] if is_address(piece.form) else []
    if first == "&":
        return ["CCONJ", "PROPN"]
    is_mark = unicodedata.category(first)[0] == "P" and first not in "%§‰@#"
    return ["PUNCT"] if is_mark else ["SYM"]
