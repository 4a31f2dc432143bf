"""What the generators and analysers return. `feats` is a UD feature string, as in Bosque."""

from typing import NamedTuple

from lexmente.domain.words import format_feats, parse_feats


class Analysis(NamedTuple):
    """One reading of a word. Unless `known`, the lemma is a guess from the ending."""

    lemma: str
    upos: str
    feats: str
    known: bool


class Inflection(NamedTuple):
    """One form of a noun or adjective. Unless `known`, it is a guess from the lemma's ending."""

    lemma: str
    form: str
    feats: str
    upos: str
    known: bool


class VerbForm(NamedTuple):
    """One form of a verb.

    `usage` is empty for a form in general use, `PT` or `BR` for one of a single variety, and
    `old` for a spelling that the 1990 agreement dropped. Unless `known`, the verb is not in our
    lists, and the form is a guess from its ending. A `defective` verb lacks some forms.
    """

    lemma: str
    form: str
    feats: str
    tense: str
    subject: str
    usage: str
    known: bool = True
    defective: bool = False


def join_features(*parts: str) -> str:
    """One feature string, in UD's order, from any number of partial ones."""
    return format_feats(parse_feats("|".join(parts)))


def nominal_features(gender: str, number: str, degree: str = "") -> str:
    feats = f"Gender={gender}|Number={number}"
    return f"Degree={degree}|{feats}" if degree else feats
