"""Read and write the projects of MMAX2 (Müller and Strube 2006).

A trigger is a markable that points to the markables of its spans. On reading, markables that share
a set with a trigger count too, in the role that their `type` names.
"""

import re
import xml.etree.ElementTree as ET
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from lexmente.domain.components import Span
from lexmente.domain.errors import InputError
from lexmente.domain.grouping import grouped
from lexmente.formats.cells import NOT_XML
from lexmente.formats.files import StrPath
from lexmente.formats.marked import (
    Layout,
    Marked,
    by_sentence,
    escaped,
    main_file,
    own_name,
    write_together,
)
from lexmente.formats.shipped import format_data

SUFFIX = ".mmax"
_PATHS = "common_paths.xml"
_SENTENCES, _INSTANCES = "sentence", "instances"  # the levels
_UNSET = "empty"  # as MMAX2 writes a pointer to nothing
_UNSAFE = f"^(?={_UNSET}$)."  # in a label
_TRIGGER = "trigger"
_RENAMED = {"id": "instance"}  # a markable has an id of its own
_FREE_TEXT = ("lemma", "corpus", "split", "instance", "original", "conversion")
_TOKEN = re.compile(r"[\w\u0300-\u036f]+|\S")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write_mmax2(rows: Sequence[Mapping[str, Any]], layout: Layout, output: StrPath | None) -> None:
    """A project in one folder. Each sentence's markable keeps its text, and so its spacing."""
    main = main_file(output, SUFFIX)
    words = ET.Element("words")
    levels = {
        name: ET.Element("markables", xmlns=f"www.eml.org/NameSpaces/{name}")
        for name in (_SENTENCES, _INSTANCES)
    }

    def markable(level: str, span: Span, cells: Mapping[str, str]) -> str:
        starts = [start for start, _ in tokens]
        ranges = ((bisect_left(starts, start), bisect_left(starts, end) - 1) for start, end in span)
        key = f"markable_{len(levels[level]) + 1}"
        ids = ",".join(f"word_{first + a}" + f"..word_{first + b}" * (b > a) for a, b in ranges)
        ET.SubElement(
            levels[level], "markable", {"id": key, "span": ids, "mmax_level": level, **cells}
        )
        return key

    for text, marks in by_sentence(rows, layout.roles, _UNSAFE):
        first, tokens = len(words) + 1, _tokens(text, marks)
        for start, end in tokens:
            ET.SubElement(words, "word", id=f"word_{len(words) + 1}").text = text[start:end]
        markable(_SENTENCES, ((0, len(text)),), {"text": text})
        for marked in marks:
            cells = dict.fromkeys(("label", "also", *layout.attributes, *layout.roles), _UNSET)
            cells |= {_RENAMED.get(name, name): cell for name, cell in marked.cells.items()}
            for role, span in marked.spans.items():
                cells[role] = markable(_INSTANCES, span, {"type": role})
            markable(_INSTANCES, marked.trigger, {"type": _TRIGGER, **cells})
    project = ET.Element("mmax_project")
    ET.SubElement(project, "words").text = f"{main.stem}_words.xml"
    own = {main.name: _xml(project), f"{main.stem}_words.xml": _xml(words, has_dtd=True)}
    own |= {f"{main.stem}_{name}_level.xml": _xml(levels[name], has_dtd=True) for name in levels}
    support = {file.name: file.read_text("utf-8") for file in format_data("mmax2").iterdir()}
    write_together(main, own, support | _schemes(layout))


def _tokens(text: str, marks: Iterable[Marked]) -> list[tuple[int, int]]:
    """Words and punctuation, cut again wherever a span starts or ends."""
    cuts = {edge for marked in marks for stretch in marked.stretches() for edge in stretch}
    return [
        pair
        for token in _TOKEN.finditer(text)
        for pair in pairwise(sorted({*token.span(), *cuts.intersection(range(*token.span()))}))
    ]


def _xml(root: ET.Element, has_dtd: bool = False) -> str:
    ET.indent(root)
    doctype = f'<!DOCTYPE {root.tag} SYSTEM "{root.tag}.dtd">\n' * has_dtd
    return _DECLARATION + doctype + NOT_XML.sub("\ufffd", ET.tostring(root, "unicode")) + "\n"


def _schemes(layout: Layout) -> dict[str, str]:
    """The files that tell MMAX2 the attributes of each level, by file name."""
    schemes = {name: ET.Element("annotationscheme") for name in (_SENTENCES, _INSTANCES)}

    def attribute(level: str, name: str, kind: str, values: Iterable[str]) -> ET.Element:
        element = ET.SubElement(schemes[level], "attribute", id=name, name=name, type=kind)
        for value in values:
            ET.SubElement(element, "value", id=f"{name}_{value}", name=value)
        return element

    attribute(_SENTENCES, "text", "freetext", ["text"])
    types = attribute(_INSTANCES, "type", "nominal_button", (_TRIGGER, *layout.roles))
    labels = [escaped(label, _UNSAFE) for label in layout.labels]
    choices = {"label": labels, "also": labels, **layout.attributes}
    types[0].set("next", ",".join((*choices, *layout.roles, *_FREE_TEXT)))
    for name, values in choices.items():
        attribute(_INSTANCES, name, "nominal_list", (_UNSET, *values))
    for role in layout.roles:
        pointer = attribute(_INSTANCES, role, "markable_pointer", ("not_set", "set"))
        pointer.attrib |= {"point_to_markable_text": f"Mark as {role}", "color": "blue"}
    for name in _FREE_TEXT:
        attribute(_INSTANCES, name, "freetext", [name])
    return {f"{name}_scheme.xml": _xml(schemes[name]) for name in schemes}


@dataclass(frozen=True, slots=True)
class _Markable:
    """`ranges` give the first and last word of each stretch."""

    level: str
    ranges: list[tuple[int, int]]
    cells: dict[str, str]


def read_mmax2(path: StrPath, roles: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """A row for each markable with a label, numbered in the order of the files."""
    words, markables = _read_project(Path(path))
    text, places, sentences = _text_of(words, markables.values())
    members = grouped((key, one) for one in markables.values() for key in _sets(one))

    def span(parts: Iterable[_Markable]) -> Span:
        return tuple((places[a][0], places[b][1]) for part in parts for a, b in part.ranges)

    def pointed_to(trigger: _Markable, pointer: str) -> _Markable:
        """A pointer into another level starts with that level's name: `args:markable_4`."""
        level, _, key = pointer.rpartition(":")
        found = markables.get(((level or trigger.level).lower(), key))
        if found is None:
            raise InputError(
                f"{path}: {trigger.cells['id']} points to {pointer}, which is not there; mend it"
            )
        return found

    triggers = (m for m in markables.values() if {"label", "original"} & m.cells.keys())
    for number, trigger in enumerate(triggers, start=1):
        cells, spans = dict(trigger.cells), {}
        for role in roles:
            pointers = filter(None, map(str.strip, cells.pop(role, "").split(";")))
            parts = [pointed_to(trigger, pointer) for pointer in pointers]
            fellows = (one for key in _sets(trigger) for one in members[key])
            parts += [one for one in fellows if own_name(one.cells.get("type", "")) == role]
            if parts:
                spans[role] = span(parts)
        cells["id"] = cells.pop(_RENAMED["id"], "")
        marked = Marked(span([trigger]), spans, cells)
        first, last = marked.extent()
        start = sentences[bisect_right(sentences, first) - 1]
        yield number, marked.row(text[start : sentences[bisect_left(sentences, last)] - 1], start)


def _sets(markable: _Markable) -> list[tuple[str, str, str]]:
    cells = markable.cells.items()
    return [(markable.level, name, cell) for name, cell in cells if re.fullmatch(r"set_\d+", cell)]


def _read_project(path: Path) -> tuple[list[str], dict[tuple[str, str], _Markable]]:
    project, paths = _parse(path), _parse(path.with_name(_PATHS))

    def file(kind: str, name: str | None) -> Path:
        folder = paths.findtext(f"{kind}_path", "").strip().replace("\\", "/")
        return path.parent / folder / (name or "").strip().replace("$", path.stem)

    words = _parse(file("basedata", project.findtext("words"))).findall("{*}word")
    numbers = {word.get("id"): number for number, word in enumerate(words)}
    markables = {}
    for level in paths.iter("level"):
        source, name = file("markable", level.text), level.get("name", "")
        for element in _parse(source).findall("{*}markable"):
            cells = {own_name(k): v for k, v in element.attrib.items() if v not in ("", _UNSET)}
            stretches = [part.strip().split("..") for part in cells.pop("span", "").split(",")]
            ranges = [(numbers.get(ids[0], -1), numbers.get(ids[-1], -1)) for ids in stretches]
            if "id" not in cells or not all(0 <= first <= last for first, last in ranges):
                raise InputError(
                    f"{source}: {cells.get('id')} lacks its id or spans no known words; mend it"
                )
            if (name.lower(), cells["id"]) in markables:
                raise InputError(f"{source}: two markables have the id {cells['id']}; change one")
            markables[name.lower(), cells["id"]] = _Markable(name, sorted(ranges), cells)
    return [(word.text or "").strip() for word in words], markables


def _parse(path: Path) -> ET.Element:
    try:
        return ET.parse(path).getroot()
    except OSError as error:
        raise InputError(
            f"{path}: {error.strerror}; keep an MMAX2 project's files together"
        ) from None
    except (ET.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{path}: not XML ({error}); mend it") from None


def _text_of(
    words: list[str], markables: Iterable[_Markable]
) -> tuple[str, list[tuple[int, int]], list[int]]:
    """The text, a sentence a line; each word's place; and where each line, and one more, starts.

    Sentences are those of a level named for sentences or utterances, or else end at full stops.
    """
    given = [m for m in markables if m.level.lower().startswith(("sentence", "utterance"))]
    texts = {m.ranges[0][0]: m.cells.get("text", "") for m in given}
    ends = [m.ranges[-1][1] + 1 for m in given] or [
        number for number, word in enumerate(words, start=1) if word in (".", "!", "?", "//")
    ]
    lines, places, starts = [], [], [0]
    for first, stop in pairwise(sorted({0, *texts, *ends, len(words)})):
        line, position = texts.get(first, ""), 0
        if "".join(line.split()) != "".join(words[first:stop]):
            line = " ".join(words[first:stop])
        for word in words[first:stop]:
            position = line.index(word, position) + len(word)
            places.append((starts[-1] + position - len(word), starts[-1] + position))
        lines.append(line)
        starts.append(starts[-1] + len(line) + 1)
    return "\n".join(lines), places, starts
