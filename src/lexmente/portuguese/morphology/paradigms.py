"""The simple forms of a verb, from its model.

A model replaces the end of the infinitive, and lists only the tenses in which it departs from
the regular verb of its class.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from lexmente.portuguese.morphology.records import join_features
from lexmente.portuguese.morphology.rules import ending_table, read_table, unprefixed, word_table

PERSONS = tuple(f"Number={number}|Person={n}" for number in ("Sing", "Plur") for n in (1, 2, 3))
_AGREEMENTS = tuple(f"Gender={g}|Number={n}" for n in ("Sing", "Plur") for g in ("Masc", "Fem"))
_REGULAR_MODELS = {"ar": "falar", "er": "comer", "ir": "partir", "or": "comer", "ôr": "comer"}


class VerbModel(NamedTuple):
    ending: str
    tenses: dict[str, str]


class Cell(NamedTuple):
    """A form, or its ending, at one place of a tense. Places count from 0: eu, tu, ele, nós..."""

    tense: str
    place: int
    form: str
    usage: str


@cache
def models() -> dict[str, VerbModel]:
    found: dict[str, VerbModel] = {}
    for row in read_table("conjugations"):
        model = found.setdefault(row["model"], VerbModel(row["ending"], {}))
        model.tenses[row["tense"]] = row["forms"]
    return found


@cache
def tenses() -> dict[str, dict[str, str]]:
    """The rows of the simple tenses, by name, in the order of a grammar's tables."""
    return {row["tense"]: row for row in read_table("tenses")}


@cache
def features(tense: str, place: int) -> str:
    feats = tenses()[tense]["feats"]
    if tense == "participle":
        return join_features(feats, _AGREEMENTS[place])
    return feats if tense in ("infinitive", "gerund") else join_features(feats, PERSONS[place])


@lru_cache(maxsize=20_000)
def model_name(verb: str) -> str:
    """The verb's model: listed, that of the listed verb after its prefix, or by its ending."""
    table = ending_table("verb_models")
    if verb not in table.values and verb not in word_table("verbs"):
        for base in unprefixed(verb):
            if base in table.values:
                return table.values[base]
    return table.get(verb)


def parse_tense(tense: str, forms: str, stem: str = "") -> Iterator[Cell]:
    """The cells of a row such as `o as a ámos@PT/amos ais am`, where `-` is a missing form."""
    for place, options in enumerate(forms.split()):
        if options != "-":
            for option in options.split("/"):
                form, _, usage = option.partition("@")
                yield Cell(tense, place, stem + form, usage)


@cache
def model_cells(name: str) -> tuple[Cell, ...]:
    """Every ending of a model, with the regular tenses filled in."""
    ending, own = models()[name]
    regular = models()[_REGULAR_MODELS[ending[-2:]]].tenses
    cells: list[Cell] = []
    for tense in tenses():
        if tense in own:
            cells += parse_tense(tense, own[tense])
        else:
            cells += parse_tense(tense, regular[tense], ending[:-2])
    return tuple(cells)


def listed_participles(verb: str) -> list[Cell]:
    """The participles of a verb that has two or more, the one used after `ter` first."""
    cells = []
    for _, _, form, usage in parse_tense("participle", word_table("participles").get(verb, "")):
        feminine = form[:-1] + "a" if form.endswith("o") else form
        agreeing = (form, feminine, form + "s", feminine + "s")
        cells += [Cell("participle", place, word, usage) for place, word in enumerate(agreeing)]
    return cells


def is_in_use(verb: str, cell: Cell) -> bool:
    """False for a model's cell that this verb lacks (eu aconteço) or lists apart."""
    if cell.tense == "participle":
        return verb not in word_table("participles")
    if verb not in word_table("third_person_verbs") or cell.tense in ("infinitive", "gerund"):
        return True
    return cell.place % 3 == 2 and cell.tense != "imperative"


def is_defective(verb: str) -> bool:
    """Whether the verb lacks persons of the present: falir has no eu, and doer no tu."""
    present = {cell.place for cell in simple_forms(verb) if cell.tense == "present"}
    return len(present) < len(PERSONS)


def simple_forms(verb: str) -> list[Cell]:
    name = model_name(verb)
    stem = verb.removesuffix(models()[name].ending)
    cells = [
        Cell(c.tense, c.place, stem + c.form, c.usage)
        for c in model_cells(name)
        if is_in_use(verb, c)
    ]
    return cells + listed_participles(verb)
