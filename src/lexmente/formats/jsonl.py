"""Read JSON objects: one a line, or all in one array."""

import json
from collections.abc import Iterator
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.formats.file_kinds import Input

JSON_KINDS = ("jsonl", "json")
LONGEST_RECORD = 64_000_000  # characters
_DECODER = json.JSONDecoder(parse_constant=lambda constant: None)  # pandas writes NaN


def read_objects(source: Input) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line. In an array, the objects are taken to be one a line."""
    name, stream = source.name, source.stream
    if source.kind != "jsonl":
        value = read_value(source)
        records = value if isinstance(value, list) else [value]
        if not all(isinstance(record, dict) for record in records):
            raise InputError(f"{name}: not an array of objects; write one object for each row")
        yield from enumerate(records, start=2 if records is value else 1)
        return
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_RECORD + 1), ""), start=1):
        place = f"{name}, line {number}"
        if line.isspace():
            continue
        record = parse_json(line, place)
        if not isinstance(record, dict):
            raise InputError(f"{place}: not a JSON object; write one object a line")
        yield number, record


def read_value(source: Input) -> Any:
    """The whole file as one JSON value. JSONL gives the list of its objects."""
    if source.kind == "jsonl":
        return [record for _, record in read_objects(source)]
    return parse_json(source.stream.read(LONGEST_RECORD + 1), source.name)


def parse_json(text: str, place: str) -> Any:
    if len(text) > LONGEST_RECORD:
        raise InputError(f"{place}: longer than {LONGEST_RECORD:,} characters; split it")
    try:
        value = _DECODER.decode(text)
        if "\\ud" in text or "\\uD" in text:
            json.dumps(value, ensure_ascii=False).encode()  # fails on half a surrogate pair
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place}: not JSON ({error}); mend it") from None
    return value
