"""Read a TOML file against the keys that it may have, with the line of each fault; write one."""

import json
import re
import tomllib
from bisect import bisect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from unicodedata import normalize

from lexmente.domain.errors import InputError, unknown_name
from lexmente.formats.files import StrPath, read_text

# Each key's type: a Python type, or `[str]` or `[Keys]` for a list. A required key ends in "!".
Keys = Mapping[str, Any]
Place = tuple[str | int, ...]  # the keys and list positions that lead to a value
LONGEST_FILE = 100_000_000  # characters
_WANTED = {
    str: "text in quotes",
    int: "a whole number from 0",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table, as { key = value }",
}
_STRING = r""""(?:\\.|[^"\\\n]|(?!))*+"|'[^'\n]*+'"""
_TOKEN = re.compile(
    r'''"""(?s:\\.|.)*?"{3,5}|'{3}(?s:.)*?'{3,5}'''
    rf"|(?P<no_value>#.*|^[ \t]*\[.*|(?:[\w. \t-]|{_STRING}|(?!))++=|\s+)"
    rf"|{_STRING}|\[(?:\s|#.*+|(?!))*+\]|\{{\s*\}}|[\w+-][^,\]}}#\n]*",
    re.MULTILINE,
)


class Table(dict[str, Any]):
    """The well-formed part of a table. What is wrong with the rest is added to `faults`."""

    def __init__(
        self, given: Mapping[str, Any], keys: Keys, faults: list[tuple[Place, str]], place: Place
    ) -> None:
        self._given, self._place, self.faults = given, place, faults
        kinds = {key.rstrip("!"): kind for key, kind in keys.items()}
        for key, value in given.items():
            kind = kinds.get(key)
            if kind is None:
                self.fault(key, str(unknown_name("key", key, kinds)))
            elif not isinstance(kind, list):
                if self._fits(value, kind, key):  # offsets count in a `text` as it was written
                    self[key] = normalize("NFC", value) if kind is str and key != "text" else value
            elif self._fits(value, list, key):
                self[key] = [
                    item if kind == [str] else Table(item, kind[0], faults, (*place, key, number))
                    for number, item in enumerate(value)
                    if self._fits(item, str if kind == [str] else dict, key, number)
                ]
        for key in kinds:
            if f"{key}!" in keys and given.get(key) in (None, "", []):
                self.fault(key, f"{key} is {'empty' if key in given else 'missing'}; give it")

    def fault(self, key: str, message: str, item: str | None = None) -> None:
        """Note a fault in a key's value, or in one `item` of its list."""
        position = () if item is None else (self._given[key].index(item),)
        self.faults.append(((*self._place, key, *position), message))

    @contextmanager
    def checking(self, key: str, item: str | None = None) -> Iterator[None]:
        """An `InputError` in the block is noted as a fault there."""
        try:
            yield
        except InputError as error:
            self.fault(key, str(error), item)

    def _fits(self, value: Any, kind: type, *place: str | int) -> bool:
        if type(value) is kind and not (isinstance(value, int) and not 0 <= value < 2**63):
            return True
        verb = "holds" if place[1:] else "is"
        message = f"{place[0]} {verb} {value!r:.60}; give {_WANTED[kind]}"
        self.faults.append(((*self._place, *place), message))
        return False


class TomlFile(Table):
    """A file's outermost table."""

    def __init__(self, path: StrPath, keys: Keys, encoding: str = "utf-8") -> None:
        self._path, self._text = path, read_text(path, encoding, LONGEST_FILE)
        try:
            super().__init__(tomllib.loads(self._text), keys, [], ())
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: not TOML: {error}; mend it") from None

    def require_faultless(self) -> None:
        """Raise one error that lists every fault noted so far, each with its line."""
        if not self.faults:
            return
        # tomllib keeps no positions, so the text is parsed again with each value's line for it.
        starts = [found.start() for found in re.finditer("(?m)^", self._text)]
        lines = tomllib.loads(
            _TOKEN.sub(lambda t: t["no_value"] or str(bisect(starts, t.start())), self._text)
        )
        found = sorted((_line(lines, place), message) for place, message in self.faults)
        listed = [f"{self._path}, line {line}: {message}" for line, message in found]
        raise InputError("\n".join([*listed, "Nothing was stored; mend the file and try again."]))


def _line(lines: Any, place: Place) -> int:
    """The first line of the value at a place or, for a missing key, of its table."""
    while lines and isinstance(lines, dict | list):
        inner = lines if isinstance(lines, dict) else dict(enumerate(lines))
        key = place[0] if place and place[0] in inner else next(iter(inner))
        lines, place = inner[key], place[1:]
    return lines if isinstance(lines, int) else 1


def toml_text(table: Mapping[str, Any]) -> str:
    """A table as TOML, with a line for each item of an outer list. None is left out."""
    return "".join(
        f"{key} = [\n" + "".join(f"    {_inline(item)},\n" for item in value) + "]\n"
        if isinstance(value, list)
        else f"{key} = {_inline(value)}\n"
        for key, value in table.items()
        if value is not None
    )


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{key} = {_inline(item)}" for key, item in value.items() if item is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
