"""Read and write brat's stand-off format (https://brat.nlplab.org/standoff.html).

An instance is an event whose type is its label and whose arguments are its spans. Cells that brat
has no place for, such as the lemma, are JSON in the event's note.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from lexmente.domain.components import Span
from lexmente.domain.errors import InputError, unknown_name
from lexmente.formats.files import StrPath, read_text
from lexmente.formats.jsonl import parse_json
from lexmente.formats.marked import (
    DOCUMENT,
    Layout,
    Marked,
    by_sentence,
    escaped,
    main_file,
    own_name,
    write_together,
)
from lexmente.formats.rows import cell_text

Sentences = list[tuple[str, list[Marked]]]

SUFFIX = ".ann"
# brat draws a whole document at once, and crawls above a few thousand words.
_MOST_SENTENCES, _MOST_CHARACTERS = 50, 6_000
_OUR_DOCUMENT = re.compile(rf"{DOCUMENT}(?:-\d{{4,}})?\{SUFFIX}")
_UNLABELLED = "unlabelled"  # the type of an event whose label has no counterpart in the scheme
_UNSAFE = f"[^A-Za-z0-9_-]|^(?={_UNLABELLED}$)."  # in the name of a type
_STRETCHES = re.compile(r"\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*")


def write_brat(rows: Sequence[Mapping[str, Any]], layout: Layout, output: StrPath | None) -> None:
    """Documents of one sentence a line, their annotations, and brat's configuration.

    If one document is not enough, `output` becomes a folder of them, whatever its name ends in.
    """
    paths = [main_file(output, SUFFIX)]
    documents = _documents(by_sentence(rows, layout.roles, _UNSAFE))
    types = {escaped(label, _UNSAFE): label for label in layout.labels}
    layout = Layout(list(types), layout.roles, layout.attributes)
    if len(documents) > 1:
        folder = Path(output or "")
        paths = [folder / f"{DOCUMENT}-{n:04}{SUFFIX}" for n in range(1, len(documents) + 1)]
    if output and Path(output).is_dir():
        _refuse_leftovers(Path(output), paths)
    own = {}
    for path, sentences in zip(paths, documents, strict=True):
        own[path.name] = _annotations(sentences, layout)
        own[path.with_suffix(".txt").name] = "".join(text + "\n" for text, _ in sentences)
    shared = {"annotation.conf": _configuration(layout)}
    if shown := "".join(f"{name} | {label}\n" for name, label in types.items() if name != label):
        shared["visual.conf"] = f"[labels]\n{shown}\n[drawing]\n"
    write_together(paths[0], own, shared)


def _documents(sentences: Sentences) -> list[Sentences]:
    documents: list[Sentences] = [[]]
    size = 0
    for text, marks in sentences:
        if size and (size + len(text) > _MOST_CHARACTERS or len(documents[-1]) == _MOST_SENTENCES):
            documents.append([])
            size = 0
        documents[-1].append((text, marks))
        size += len(text)
    return documents


def _refuse_leftovers(folder: Path, paths: Sequence[Path]) -> None:
    """Refuse a folder with older documents, which an import would read with the new ones."""
    ours = {path for path in folder.iterdir() if _OUR_DOCUMENT.fullmatch(path.name)}
    if leftovers := ours.difference(paths):
        raise InputError(
            f"{min(leftovers)}: is from an earlier export, and would be mixed with this one; "
            "export to another folder"
        )


def _annotations(sentences: Sentences, layout: Layout) -> str:
    lines, offset = [], 0
    stretch_ids, event_ids, attribute_ids = count(1), count(1), count(1)

    def stretch(kind: str, span: Span, text: str) -> str:
        key = f"T{next(stretch_ids)}"
        places = ";".join(f"{offset + start} {offset + end}" for start, end in span)
        lines.append(f"{key}\t{kind} {places}\t{_quoted(span, text)}")
        return f"{kind}:{key}"

    for text, marks in sentences:
        for marked in marks:
            cells, event = dict(marked.cells), f"E{next(event_ids)}"
            label = cells.pop("label") if cells.get("label") in layout.labels else _UNLABELLED
            spans = [(label, marked.trigger), *marked.spans.items()]
            parts = [stretch(kind, span, text) for kind, span in spans]
            lines.append(f"{event}\t{' '.join(parts)}")
            for name in ("also", *layout.attributes):
                if name in cells:
                    lines.append(f"A{next(attribute_ids)}\t{name} {event} {cells.pop(name)}")
            note = json.dumps(cells, ensure_ascii=False)
            lines.append(f"#{event[1:]}\tAnnotatorNotes {event}\t{note}")
        offset += len(text) + 1
    return "".join(line + "\n" for line in lines)


def _quoted(span: Span, text: str) -> str:
    return " ".join(text[start:end] for start, end in span)


def _configuration(layout: Layout) -> str:
    arguments = ", ".join(f"{role}?:{role}" for role in layout.roles)
    values = {"also": layout.labels, **layout.attributes}
    sections = {
        "entities": layout.roles,
        "relations": ["<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>"],
        "events": [f"{label}\t{arguments}".strip() for label in (*layout.labels, _UNLABELLED)],
        "attributes": [f"{name}\tArg:<EVENT>, Value:{'|'.join(values[name])}" for name in values],
    }
    return "".join("\n".join([f"[{name}]", *body, "\n"]) for name, body in sections.items())


def read_brat(
    path: StrPath, roles: Sequence[str], encoding: str = "utf-8"
) -> Iterator[tuple[int, dict[str, str]]]:
    """A row for each event, and for each lone stretch that is no role; its text is its line."""
    document = _Document(read_text(Path(path).with_suffix(".txt"), encoding))
    for number, line in enumerate(read_text(path, encoding).split("\n"), start=1):
        try:
            document.read(number, line.rstrip("\r"))
        except ValueError as error:
            cause = error if isinstance(error, InputError) else "not a brat annotation; mend it"
            raise InputError(f"{path}, line {number}: {cause}") from None
    text = document.text
    for number, marked in document.marks(path, roles):
        first, last = marked.extent()
        start, end = text.rfind("\n", 0, first) + 1, text.find("\n", last)
        yield number, marked.row(text[start : end if end >= 0 else None].rstrip("\r"), start)


class _Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self._stretches: dict[str, tuple[int, str, Span]] = {}
        self._events: dict[str, tuple[int, list[tuple[str, str]]]] = {}
        self._cells: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def read(self, number: int, line: str) -> None:
        """Take in one line. Relations, normalisations and notes that are not JSON are ignored."""
        if not line.strip() or line[0] in "RN*":
            return
        key, body, *tail = line.split("\t", 2)
        if key in self._stretches or key in self._events:
            raise InputError(f"{key} is defined twice; renumber one")
        if key[:1] == "T":
            kind, places = body.split(" ", 1)
            self._stretches[key] = (number, kind, self._span(places, "".join(tail)))
        elif key[:1] == "E" and body.strip():
            pairs = (part.split(":") for part in body.split())
            self._events[key] = (number, [(role, target) for role, target in pairs])
        elif key[:1] in ("A", "M"):
            name, owner, *value = body.split()
            self._cells[owner][name] = " ".join(value)
        elif key[:1] != "#":
            raise ValueError(key)
        elif "".join(tail).startswith('{"'):
            _, owner = body.split()
            note = parse_json(tail[0], "its note")
            noted = {name: cell_text(cell) for name, cell in note.items()}
            self._cells[owner] = noted | self._cells[owner]

    def marks(self, path: StrPath, roles: Sequence[str]) -> Iterator[tuple[int, Marked]]:
        used = {key for _, parts in self._events.values() for _, key in parts}
        lone = {
            key: (number, [(kind, key)])
            for key, (number, kind, _) in self._stretches.items()
            if key not in used and own_name(kind) not in roles
        }
        for key, (number, parts) in (self._events | lone).items():
            place = f"{path}, line {number}"
            spans: defaultdict[str, Span] = defaultdict(tuple)
            for role, target in parts:
                if target in self._events:  # an event as an argument stands for its trigger
                    target = self._events[target][1][0][1]
                if target not in self._stretches:
                    raise InputError(f"{place}: no line defines {target}; add one")
                spans[role.rstrip("0123456789") if spans else role] += self._stretches[target][2]
            label = parts[0][0]
            trigger = spans.pop(label)
            if unknown := [role for role in spans if own_name(role) not in roles]:
                raise InputError(f"{place}: {unknown_name('role', unknown[0], roles)}")
            cells = self._cells[key] | ({} if label == _UNLABELLED else {"label": label})
            yield number, Marked(trigger, spans, cells)

    def _span(self, places: str, quoted: str) -> Span:
        if not _STRETCHES.fullmatch(places):
            raise ValueError(places)
        numbers = map(int, re.split("[ ;]", places))
        span = tuple(zip(numbers, numbers, strict=True))
        if _quoted(span, self.text).split() != quoted.split() or not quoted.strip():
            raise InputError(
                f"the text has {_quoted(span, self.text)[:40]!r} there, not {quoted[:40]!r}; "
                "restore the .txt file as it was annotated, line ends too"
            )
        return span
