"""Read JSON objects: one a line, or all in one array."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

from lexmente.domain.errors import InputError

LONGEST_RECORD = 64_000_000  # characters
_DECODER = json.JSONDecoder(parse_constant=lambda constant: None)  # pandas writes NaN


def read_records(stream: TextIO, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number."""
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_RECORD + 1), ""), start=1):
        place = f"{name}, line {number}"
        if line.isspace():
            continue
        record = parse_json(line, place)
        if not isinstance(record, dict):
            raise InputError(f"{place}: not a JSON object; write one object a line")
        yield number, record


def read_array(stream: TextIO, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object of a JSON array, numbered by its line in the arrays that lexmente writes."""
    records = parse_json(stream.read(LONGEST_RECORD + 1), name)
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError(f"{name}: not an array of objects; write one, or name the file .jsonl")
    return enumerate(records, start=2)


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
