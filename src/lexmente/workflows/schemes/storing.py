"""List, show, add and remove schemes."""

from typing import Any

from lexmente.domain.components import NEGATIVE, POSITIVE
from lexmente.domain.errors import BadRowsError, InputError, NotFoundError, spelt_as_known
from lexmente.domain.instances import NONE
from lexmente.formats.files import StrPath
from lexmente.formats.sheets import table_rows
from lexmente.formats.toml_files import Keys, Table, TomlFile
from lexmente.store.database import Database
from lexmente.store.definitions import delete_scheme, put_scheme
from lexmente.store.labels import codes_by_scheme, label_rows, list_schemes, mapping_rows
from lexmente.store.tasks import read_definition, task_names
from lexmente.workflows.schemes.conversion import Converter
from lexmente.workflows.schemes.definition_files import (
    LABEL_KEYS,
    Rows,
    check_labels,
    checked_code,
    scheme_rows,
)

_SHOWN = ("code", "parent", "name", "definition", "example", "frequency")
_MAPPING_KEYS: Keys = {"if_lemmas": [str], "flips_polarity": bool} | dict.fromkeys(
    ("label!", "to!", "scheme", "to_scheme", "condition", "if_polarity"), str
)
_KEYS: Keys = {"labels!": [LABEL_KEYS], "mappings": [_MAPPING_KEYS]} | dict.fromkeys(
    ("id!", "task!", "name!", "source", "provenance"), str
)


def scheme_labels(database: Database, name: str) -> Rows:
    """Each label, with its share of the published frequencies."""
    rows = label_rows(database, _stored(database, name)["id"])
    total = sum(row["frequency"] or 0 for row in rows)
    return [
        {column: row[column] for column in _SHOWN}
        | {"share": round(row["frequency"] / total, 3) if row["frequency"] else None}
        for row in rows
    ]


def scheme_mappings(database: Database, name: str) -> Rows:
    return mapping_rows(database, _stored(database, name)["id"])


def add_scheme(database: Database, path: StrPath, encoding: str = "utf-8") -> str:
    """Store a scheme, in place of the user's own of that id, and return the id."""
    file = TomlFile(path, _KEYS, encoding)
    check_labels(file)
    name: str = file.get("id", "")
    stored = {row["id"]: row for row in list_schemes(database)}
    with file.checking("id"):
        taken = {key.casefold() for key, row in stored.items() if key != name or _is_fixed(row)}
        if name and checked_code(name, ()).casefold() in taken:
            raise InputError(f"the id {name} is taken; choose another")
    kept: Rows = []
    with file.checking("task"):
        if file.get("task"):
            (file["task"],) = spelt_as_known("task", [file["task"]], task_names(database))
            codes = codes_by_scheme(database, file["task"])
            codes[name] = [x.get("code", "") for x in file.get("labels", ()) if not x.get("group")]
            seen: list[tuple[str, ...]] = []
            for mapping in file.get("mappings", ()):
                _check_mapping(mapping, name, codes, seen)
            # A replaced scheme keeps the mappings that the user's other files gave it.
            named = {scheme for ends in seen for scheme in ends[::2]}
            for row in mapping_rows(database, name):
                own, other = ("from", "to") if row["from_scheme"] == name else ("to", "from")
                label, other = row[f"{own}_label"], row[f"{other}_scheme"]
                if other not in named and not _is_fixed(stored[other]):
                    kept.append(row)
                    if other not in codes or label not in codes[name]:
                        remedy = f"keep it, or remove {other} first"
                        file.fault("labels", f"{other} is mapped to {label}; {remedy}")
    file.require_faultless()
    tables = scheme_rows(file, "user")
    tables["label_mappings"] += kept
    with database.writing() as transaction:
        delete_scheme(transaction, name)
        put_scheme(transaction, tables)
    return name


def remove_scheme(database: Database, name: str) -> None:
    scheme = _stored(database, name)
    if scheme["provenance"] != "user":
        raise InputError(f"{scheme['id']} ships with lexmente; only your own can be removed")
    if _is_fixed(scheme):
        raise InputError(f"{scheme['id']} holds a task's labels; use `lexmente tasks remove`")
    with database.writing() as transaction:
        delete_scheme(transaction, scheme["id"])


def convert_file(
    database: Database, path: StrPath, target: str, source: str | None, encoding: str = "utf-8"
) -> Rows:
    """The rows of any table with a `label` column, converted."""
    task = read_definition(database, _stored(database, target)["task"])
    converter = Converter(database, task, source, target)
    rows = []
    problems: list[tuple[int, str]] = []
    for line, cells in table_rows(path, ["label"], encoding, problems):
        try:
            if not all(isinstance(cells.get(key) or "", str) for key in converter.COLUMNS):
                raise InputError(f"{', '.join(converter.COLUMNS)} must be text; mend the row")
            rows.append(converter.row(cells))
        except InputError as error:
            problems.append((line, str(error)))
    if problems:
        raise BadRowsError(str(path), problems)
    return rows


def _stored(database: Database, name: str) -> dict[str, Any]:
    rows = list_schemes(database)
    for row in rows:
        if row["id"].casefold() == name.strip().casefold():
            return row
    raise NotFoundError(f"no scheme {name!r}; choose from {', '.join(row['id'] for row in rows)}")


def _is_fixed(scheme: dict[str, Any]) -> bool:
    """Whether the scheme ships with lexmente, or is a task's own and so has the task's name."""
    return bool(scheme["provenance"] != "user" or scheme["id"] == scheme["task"])


def _check_mapping(
    mapping: Table, own: str, codes: dict[str, list[str]], seen: list[tuple[str, ...]]
) -> None:
    """Check a mapping, bring its names to their stored case, and add its two ends to `seen`."""
    if mapping.get("if_polarity", POSITIVE) not in (POSITIVE, NEGATIVE):
        mapping.fault("if_polarity", f"if_polarity must be {POSITIVE} or {NEGATIVE}")
    with mapping.checking("label"):
        if ("scheme" in mapping) == ("to_scheme" in mapping):
            raise InputError("give one of scheme (it comes from) and to_scheme (it goes to)")
        if mapping.get("label") == NONE:
            raise InputError(f"{NONE} is the same in every scheme; remove this mapping")
        ends: tuple[str, ...] = ()
        for scheme, label in (("scheme", "label"), ("to_scheme", "to")):
            if not mapping.get(label):
                return
            (name,) = spelt_as_known("scheme", [mapping.get(scheme, own)], codes)
            (code,) = spelt_as_known(f"{name} label", [mapping[label]], codes[name])
            mapping.update({scheme: name, label: code})
            ends += (name, code)
        if ends in seen or ends[0] == ends[2]:
            raise InputError(f"{ends[1]} to {ends[3]} is given twice or within a scheme; remove it")
        seen.append(ends)
