"""Read a file of labelled sentences, checking every row."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lexmente.domain.annotations import ALSO, Answer, components_of, parts_of
from lexmente.domain.components import SENSE
from lexmente.domain.errors import BadRowsError, InputError, spelt_as_known
from lexmente.domain.instances import Instance
from lexmente.formats import brat, mmax2
from lexmente.formats.component_cells import parts_named, read_component_cells
from lexmente.formats.file_kinds import kind_by_extension
from lexmente.formats.files import StrPath
from lexmente.formats.rows import cell_text
from lexmente.formats.sheets import table_rows
from lexmente.portuguese.counted_words import HAN
from lexmente.portuguese.morphology import analyse_verb
from lexmente.portuguese.spelling import fold, normalise
from lexmente.tasks.base import Task
from lexmente.workflows.labelling.sense_cells import gives_label, read_sense

_EDGE = rf"(?:(?<![^\W{HAN}])|(?![^\W{HAN}]))"  # a word may end beside any Chinese character
LONGEST_TEXT = 20_000  # characters
_PRONOUNS = re.compile(r"(?:-\w+)+")  # attached to a verb, and no part of a target
_HOST = re.compile(r"(?:\w+-)+")  # the verb before an attached pronoun
_WHOLE_NUMBER = re.compile(r"(\d{1,15})(?:[.,]0+)?")
Cells = Mapping[str, str]


class LabelledRow(NamedTuple):
    """`instance.label` is empty where a row with an id was left unlabelled. `cells` are as read."""

    line: int
    instance: Instance
    answer: Answer
    cells: Cells


class File(NamedTuple):
    """A file's rows, and the faults of those that could not be read, each with its line."""

    path: StrPath
    rows: list[tuple[int, dict[str, str]]]
    problems: list[tuple[int, str]]


def read_labelled(task: Task, path: StrPath, encoding: str = "utf-8") -> list[LabelledRow]:
    """Return every row, or raise an error that lists each bad one."""
    return checked_rows(task, read_files(path, task.roles, encoding))


def is_from_tool(path: StrPath) -> bool:
    """Whether it is a file of brat or MMAX2, or a folder, and so no table."""
    return Path(path).is_dir() or kind_by_extension(path) in ("brat", "mmax2")


def read_files(path: StrPath, roles: Sequence[str], encoding: str = "utf-8") -> list[File]:
    """One file, or the brat and MMAX2 documents in a folder."""
    if not Path(path).is_dir():
        return [_read(path, roles, encoding)]
    found = sorted(file for file in Path(path).iterdir() if file.is_file() and is_from_tool(file))
    if not found:
        raise InputError(
            f"{path}: holds no {brat.SUFFIX} or {mmax2.SUFFIX} file; name a file to read"
        )
    return [_read(file, roles, encoding) for file in found]


def _read(path: StrPath, roles: Sequence[str], encoding: str) -> File:
    problems: list[tuple[int, str]] = []
    if kind_by_extension(path) == "brat":
        rows = brat.read_brat(path, roles, encoding)
    elif kind_by_extension(path) == "mmax2":
        rows = mmax2.read_mmax2(path, roles)
    else:
        rows = table_rows(path, ("text", ("label", SENSE), ("lemma", "start")), encoding, problems)
    return File(path, [(line, as_text(cells)) for line, cells in rows], problems)


def as_text(cells: Mapping[str, object]) -> dict[str, str]:
    return {name: cell_text(cell) for name, cell in cells.items()}


def checked_rows(
    task: Task, files: Sequence[File], mend: Callable[[Cells], Cells] = dict
) -> list[LabelledRow]:
    """The files' rows as instances of the task. `mend` sees each row's cells first."""
    checked = []
    for path, rows, problems in files:
        # A table's row speaks of the parts that it has columns for, and a tool's of all.
        unsaid = (ALSO, *task.roles, *task.attributes) if is_from_tool(path) else ()
        for line, cells in rows:
            try:
                instance, answer = _instance(task, mend(cells), {*unsaid, *cells}, Path(path).name)
                checked.append(LabelledRow(line, instance, answer, cells))
            except InputError as error:
                problems.append((line, str(error)))
        if problems:
            raise BadRowsError(str(path), problems)
    return checked


def read_answer(
    task: Task, lemma: str, text: str, cells: Cells, columns: Collection[str]
) -> Answer:
    """The label of a row, in any letter case, its sense, and the parts that `columns` speak of."""
    label, sense = read_sense(task, lemma, cells)
    written = label, cells.get(ALSO, "").strip()
    label, also = (
        cell and spelt_as_known("label", unicodedata.normalize("NFC", cell), task.choices(lemma))[0]
        for cell in map(task.definition.present_label, written)
    )
    also = "" if also == label else also  # the two may have been merged
    given = parts_of(also, read_component_cells(cells, text, task.roles, task.attributes))
    unsaid = dict.fromkeys(parts_named(columns, task.roles, task.attributes))
    return Answer(label, unsaid | given, sense=sense)


def _instance(task: Task, cells: Cells, columns: set[str], file: str) -> tuple[Instance, Answer]:
    if "text" not in cells:
        raise InputError('no "text" key; add one with the sentence')
    text = cells["text"]
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise InputError(f"the text must have 1 to {LONGEST_TEXT:,} characters")
    if "\x00" in text:
        raise InputError("the text holds a null character; remove it")
    key = id_of(cells)
    is_labelled = gives_label(cells) if task.has_senses else cells.get("label", "").strip()
    if not is_labelled and key is None:
        raise InputError("the label is empty; give one or remove the row")
    (split,) = spelt_as_known("split", [cells.get("split") or "train"], ("train", "test"))
    try:
        start, end, lemma = _target(task, text, cells)
    except InputError:  # saving may have padded the cell or decomposed its accents
        text = unicodedata.normalize("NFC", text.strip())
        start, end, lemma = _target(task, text, cells)
    answer = read_answer(task, lemma, text, cells, columns)
    parts, corpus = answer.over(None), cells.get("corpus", "").strip() or file
    also, components = str(parts.get(ALSO, "")) or None, components_of(parts)
    labelled = (answer.label, also, corpus, "user", split, key, components.with_sense(answer.sense))
    return Instance(text, start, end, lemma, *labelled), answer


def id_of(cells: Cells) -> int | None:
    """None if the row has no id that could be one of ours."""
    whole = _WHOLE_NUMBER.fullmatch(cells.get("id", "").strip())
    return int(whole[1]) if whole else None


def _whole_number(cells: Cells, column: str) -> int | None:
    cell = cells.get(column, "").strip()
    whole = _WHOLE_NUMBER.fullmatch(cell)
    if cell and not whole:
        raise InputError(f"{column} is {cell!r}; give a whole number from 0")
    return int(whole[1]) if whole else None


def _target(task: Task, text: str, cells: Cells) -> tuple[int, int, str]:
    """The marked word's offsets and lemma."""
    start, end = _whole_number(cells, "start"), _whole_number(cells, "end")
    given = normalise(cells.get("lemma", ""))
    if start is None and not given:
        raise InputError("nothing marks the word; give its lemma or its start")
    lemmas = {given, *(found.lemma for found in task.find(given))}
    words = _words("" if _is_form_of(given, text, start, end) else given, start, end)
    candidates = task.find(text)
    task.narrow([(text, found) for found in candidates if len(found.readings) > 1])  # ir or ser
    spans = [
        (found.start, found.end, found.lemma)
        for found in candidates
        if (start in (None, found.start) or _HOST.fullmatch(text[start : found.start]))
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
    """Whether the marked word is a form of this verb, as pode is of poder."""
    if start is None or not verb.endswith("r"):
        return False
    word = re.split(r"\W", text[start:end], maxsplit=1)[0]
    return any(analysis.lemma == verb for analysis in analyse_verb(word))


def _words(lemma: str, start: int | None, end: int | None) -> str:
    """A pattern for the lemma's words or, with none, for whatever the offsets mark."""
    if lemma:
        return r"\s+".join(map(re.escape, lemma.split()))
    if start is None or end is None or end <= start:
        return r"\w+"
    return rf"(?<=^[\s\S]{{{min(start, LONGEST_TEXT)}}})\w[\s\S]{{{min(end - start - 1, 200)}}}"
