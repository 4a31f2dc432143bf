"""Read a file of labelled sentences, checking every row."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexmente.domain.errors import BadRowsError, InputError, spelt_as_known
from lexmente.domain.instances import Instance
from lexmente.formats import brat, mmax2
from lexmente.formats.component_cells import read_component_cells
from lexmente.formats.file_kinds import kind_by_extension
from lexmente.formats.files import StrPath
from lexmente.formats.marked import Layout
from lexmente.formats.rows import cell_text
from lexmente.formats.sheets import table_rows
from lexmente.portuguese.counted_words import HAN
from lexmente.portuguese.morphology import analyse_verb
from lexmente.portuguese.spelling import fold, normalise
from lexmente.tasks.base import Task

_EDGE = rf"(?:(?<![^\W{HAN}])|(?![^\W{HAN}]))"  # a word may end beside any Chinese character
LONGEST_TEXT = 20_000  # characters
_PRONOUNS = re.compile(r"(?:-\w+)+")  # attached to a verb, and no part of a target
_WHOLE_NUMBER = re.compile(r"(\d{1,15})(?:[.,]0+)?")


@dataclass(frozen=True, slots=True)
class LabelledRow:
    """`instance.label` is empty where a row with an id was left unlabelled. `cells` are as read."""

    line: int
    instance: Instance
    annotator: str | None
    cells: Mapping[str, str]


def read_labelled(
    task: Task,
    path: StrPath,
    encoding: str = "utf-8",
    mend: Callable[[Mapping[str, str]], Mapping[str, str]] = dict,
) -> list[LabelledRow]:
    """Every row, or an error that lists each bad one. `mend` sees each row's cells first."""
    rows, layout = [], layout_of(task)
    for file in _files(path):
        problems: list[tuple[int, str]] = []
        for line, cells in _rows(file, layout, encoding, problems):
            try:
                instance = _instance(task, layout, mend(cells), Path(file).name)
                annotator = cells.get("annotator", "").strip() or None
                rows.append(LabelledRow(line, instance, annotator, cells))
            except InputError as error:
                problems.append((line, str(error)))
        if problems:
            raise BadRowsError(str(file), problems)
    return rows


def layout_of(task: Task, labels: Sequence[str] = ()) -> Layout:
    return Layout(labels, task.roles, task.attributes)


def _files(path: StrPath) -> list[StrPath]:
    """A file itself, or the brat and MMAX2 documents in a folder."""
    if not Path(path).is_dir():
        return [path]
    found = [file for file in Path(path).iterdir() if kind_by_extension(file) in ("brat", "mmax2")]
    if not found:
        raise InputError(
            f"{path}: holds no {brat.SUFFIX} or {mmax2.SUFFIX} file; name a file to read"
        )
    return [*sorted(found)]


def _rows(
    path: StrPath, layout: Layout, encoding: str, problems: list[tuple[int, str]]
) -> Iterator[tuple[int, dict[str, str]]]:
    if kind_by_extension(path) == "brat":
        yield from brat.read_brat(path, layout.roles, encoding)
    elif kind_by_extension(path) == "mmax2":
        yield from mmax2.read_mmax2(path, layout.roles)
    else:
        required = ("text", "label", ("lemma", "start"))
        for line, cells in table_rows(path, required, encoding, problems):
            yield line, {name: cell_text(cell) for name, cell in cells.items()}


def _instance(task: Task, layout: Layout, cells: Mapping[str, str], file_name: str) -> Instance:
    if "text" not in cells:
        raise InputError('no "text" key; add one with the sentence')
    text = cells["text"]
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise InputError(f"the text must have 1 to {LONGEST_TEXT:,} characters")
    if "\x00" in text:
        raise InputError("the text holds a null character; remove it")
    key = whole_number(cells, "id") if cells.get("id", "").strip().isdecimal() else None
    label, also = (cells.get(column, "").strip() for column in ("label", "also"))
    if not label and key is None:
        raise InputError("the label is empty; give one or remove the row")
    (split,) = spelt_as_known("split", [cells.get("split") or "train"], ("train", "test"))
    try:
        start, end, lemma = _target(task, text, cells)
    except InputError:  # saving may have padded the cell or decomposed its accents
        text = unicodedata.normalize("NFC", text.strip())
        start, end, lemma = _target(task, text, cells)
    allowed = task.choices(lemma)
    present = map(task.definition.present_label, (label, also))
    label, also = (x and spelt_as_known("label", [x], allowed)[0] for x in present)
    also = "" if also == label else also  # the two may have been merged
    corpus = cells.get("corpus", "").strip() or file_name
    parts = read_component_cells(cells, text, layout.roles, layout.attributes)
    return Instance(text, start, end, lemma, label, also or None, corpus, "user", split, key, parts)


def whole_number(cells: Mapping[str, str], column: str) -> int | None:
    cell = cells.get(column, "").strip()
    whole = _WHOLE_NUMBER.fullmatch(cell)
    if cell and not whole:
        raise InputError(f"{column} is {cell!r}; give a whole number from 0")
    return int(whole[1]) if whole else None


def _target(task: Task, text: str, cells: Mapping[str, str]) -> tuple[int, int, str]:
    """The marked word's offsets and lemma."""
    start, end = whole_number(cells, "start"), whole_number(cells, "end")
    given = normalise(cells.get("lemma", ""))
    if start is None and not given:
        raise InputError("nothing marks the word; give its lemma or its start")
    lemmas = {given, *(found.lemma for found in task.find(given))}
    words = _words("" if _is_form_of(given, text, start, end) else given, start, end)
    spans = [
        (found.start, found.end, found.lemma)
        for found in task.find(text)
        if start in (None, found.start)
        and (end in (None, found.end) or _PRONOUNS.fullmatch(text[found.end : end]))
        and (
            not given or found.lemma in lemmas or fold(text[found.start : found.end]) == fold(given)
        )
    ] or [
        # Words that the task would not find can still be labelled, if they are marked exactly.
        (*found.span(), given or normalise(found[0]))
        for found in re.finditer(rf"{_EDGE}(?:{words}){_EDGE}", text, re.I)
        if start in (None, found.start()) and end in (None, found.end())
    ]
    if len({span[:2] for span in spans}) > 1:
        starts = ", ".join(str(span[0]) for span in spans)
        raise InputError(f"{given} stands at {starts}; say which in the column start")
    if not spans and start is None:
        raise InputError(f"the text does not hold {given}; mend the lemma or the text")
    if not spans:
        there = text[start:end][:40]
        raise InputError(f"the offsets mark {there!r}, not {given or 'a word'}; mend start and end")
    # One word may be found in two ways, as veemente is in veemente e publicamente.
    return next((span for span in spans if span[2] == given), spans[-1])


def _is_form_of(verb: str, text: str, start: int | None, end: int | None) -> bool:
    if start is None or not verb.endswith("r"):
        return False
    word = re.split(r"\W", text[start:end], maxsplit=1)[0]
    return any(analysis.lemma == verb for analysis in analyse_verb(word))


def _words(lemma: str, start: int | None, end: int | None) -> str:
    if lemma:
        return r"\s+".join(map(re.escape, lemma.split()))
    if start is None or end is None or end <= start:
        return r"\w+"
    return rf"(?<=^[\s\S]{{{min(start, LONGEST_TEXT)}}})\w[\s\S]{{{min(end - start - 1, 200)}}}"
