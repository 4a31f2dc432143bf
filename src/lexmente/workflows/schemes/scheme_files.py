"""Turn a scheme's TOML into the rows of its tables, checking a user's file on the way."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from lexmente.domain.components import NEGATIVE, POSITIVE
from lexmente.domain.errors import InputError, unknown_name
from lexmente.domain.instances import NONE
from lexmente.formats.files import StrPath, read_text
from lexmente.portuguese.spelling import normalise

Rows = list[dict[str, Any]]
_LONGEST_FILE = 2_000_000  # characters
_CODE = re.compile(r"\w[\w.+-]{0,63}")
# The keys of each part with their types; a required one ends in "!".
_SCHEME: dict[str, type] = {
    "id!": str,
    "task!": str,
    "name!": str,
    "labels!": list,
    "mappings": list,
    "source": str,
    "provenance": str,
}
_LABEL: dict[str, type] = {
    "code!": str,
    "name": str,
    "definition": str,
    "parent": str,
    "group": bool,
    "example": str,
    "frequency": int,
}
_MAPPING: dict[str, type] = {
    "label!": str,
    "to!": str,
    "scheme": str,
    "to_scheme": str,
    "condition": str,
    "if_polarity": str,
    "if_lemmas": list,
    "flips_polarity": bool,
}


def scheme_rows(scheme: Mapping[str, Any], provenance: str) -> dict[str, Rows]:
    """Rows by table name. Either end of a mapping is this scheme unless it names another."""
    own, origin = scheme["id"], {"provenance": provenance}
    return {
        "schemes": [{key: scheme.get(key) for key in ("id", "task", "name", "source")} | origin],
        "labels": [
            {key: label.get(key) for key in ("code", "parent", "example", "frequency")}
            | {"name": label.get("name", label["code"]), "definition": label.get("definition", "")}
            | {"scheme": own, "is_group": label.get("group", False), "position": position}
            | origin
            for position, label in enumerate(scheme["labels"])
        ],
        "label_mappings": [
            {"from_scheme": mapping.get("scheme", own), "from_label": mapping["label"]}
            | {"to_scheme": mapping.get("to_scheme", own), "to_label": mapping["to"]}
            | {key: mapping.get(key) for key in ("condition", "if_polarity")}
            | {"if_lemmas": ", ".join(map(normalise, mapping.get("if_lemmas", ()))) or None}
            | {"flips_polarity": mapping.get("flips_polarity", False)}
            | origin
            for mapping in scheme.get("mappings", ())
        ],
    }


def read_scheme(path: StrPath, encoding: str = "utf-8") -> dict[str, Rows]:
    """A user's scheme. Whether its mappings fit the stored schemes is for the caller to check."""
    text = read_text(path, encoding, _LONGEST_FILE)
    try:
        scheme = tomllib.loads(text)
        _check_keys(scheme, _SCHEME, "the scheme")
        _check_code(scheme["id"], "id")
        _check_labels(scheme["labels"])
        for number, mapping in enumerate(scheme.get("mappings", ()), start=1):
            _check_mapping(mapping, f"mapping {number}")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not TOML ({error}); mend it") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return scheme_rows(scheme, "user")


def _check_keys(part: Any, keys: Mapping[str, type], place: str) -> None:
    if not isinstance(part, dict):
        raise InputError(f"{place} is not a table; write it as {{ key = value, ... }}")
    types = {key.rstrip("!"): kind for key, kind in keys.items()}
    for key, value in part.items():
        if key not in types:
            raise InputError(f"{place}: {unknown_name('key', key, types)}")
        if type(value) is not types[key] or (type(value) is int and not 0 <= value < 2**63):
            raise InputError(f"{place}: {key} is {value!r}; give a proper {types[key].__name__}")
    for key in keys:
        if key.endswith("!") and not part.get(key[:-1]):
            raise InputError(f"{place} lacks {key[:-1]}; add it")


def _check_code(code: str, key: str) -> None:
    if not _CODE.fullmatch(code):
        raise InputError(f"{key} {code[:70]!r} is not one short word; use letters, digits and _")


def _check_labels(labels: list[Any]) -> None:
    codes: dict[str, str] = {}
    for number, label in enumerate(labels, start=1):
        _check_keys(label, _LABEL, f"label {number}")
        code, parent = label["code"], label.get("parent")
        _check_code(code, "code")
        if code.casefold() in codes:
            raise InputError(f"two labels have the code {code}; rename one")
        if parent is not None and codes.get(parent.casefold()) != parent:
            raise InputError(f"{code}: no earlier label is {parent}; list a parent first")
        codes[code.casefold()] = code


def _check_mapping(mapping: Any, place: str) -> None:
    _check_keys(mapping, _MAPPING, place)
    if ("scheme" in mapping) == ("to_scheme" in mapping):
        raise InputError(f"{place}: give one of scheme (it comes from) and to_scheme (it goes to)")
    if mapping.get("if_polarity", POSITIVE) not in (POSITIVE, NEGATIVE):
        raise InputError(f"{place}: if_polarity must be {POSITIVE} or {NEGATIVE}")
    if not all(isinstance(lemma, str) for lemma in mapping.get("if_lemmas", ())):
        raise InputError(f"{place}: if_lemmas must be a list of words")
    if mapping["label"] == NONE:
        raise InputError(f"{place}: {NONE} is the same in every scheme; remove this mapping")
