"""List, show, add and remove schemes."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import delete, insert, or_

from lexmente.domain.errors import BadRowsError, InputError, NotFoundError, spelt_as_known
from lexmente.formats.files import StrPath
from lexmente.formats.sheets import table_rows
from lexmente.store import schema
from lexmente.store.database import Database
from lexmente.store.labels import label_rows
from lexmente.store.tasks import task_names
from lexmente.workflows.schemes.conversion import Converter
from lexmente.workflows.schemes.scheme_files import Rows, read_scheme
from lexmente.workflows.workspace import Workspace

if TYPE_CHECKING:
    from sqlalchemy import Connection


_SHOWN = ("code", "parent", "name", "definition", "example", "frequency")


def list_schemes(database: Database) -> Rows:
    return database.query(
        """SELECT id, task, (SELECT count(*) FROM labels WHERE scheme = id AND NOT is_group
            AND code != 'none') AS labels, name, provenance, source
        FROM schemes ORDER BY task, id"""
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
    return database.query(
        """SELECT * FROM label_mappings WHERE ? IN (from_scheme, to_scheme)
        ORDER BY from_scheme, to_scheme, rowid""",
        _stored(database, name)["id"],
    )


def add_scheme(database: Database, path: StrPath, encoding: str = "utf-8") -> str:
    """Store a scheme, in place of the user's own of that id, and return the id."""
    tables = read_scheme(path, encoding)
    (scheme,) = tables["schemes"]
    others = {row["id"]: row for row in list_schemes(database)}
    earlier = others.pop(scheme["id"], {"provenance": "user"})
    if earlier["provenance"] != "user" or scheme["id"].casefold() in map(str.casefold, others):
        raise InputError(f"{path}: the id {scheme['id']} is taken; choose another")
    try:
        (scheme["task"],) = spelt_as_known("task", [scheme["task"]], task_names(database))
        codes = {
            key: [label["code"] for label in label_rows(database, key) if not label["is_group"]]
            for key, row in others.items()
            if row["task"] == scheme["task"]
        }
        codes[scheme["id"]] = [row["code"] for row in tables["labels"] if not row["is_group"]]
        _check_mappings(tables["label_mappings"], codes)
        tables["label_mappings"] += _from_other_files(database, scheme["id"], tables, codes)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    with database.writing() as connection:
        _delete(connection, scheme["id"])
        for name, rows in tables.items():
            if rows:
                connection.execute(insert(schema.metadata.tables[name]), rows)
    return str(scheme["id"])


def remove_scheme(database: Database, name: str) -> None:
    scheme = _stored(database, name)
    if scheme["provenance"] != "user":
        raise InputError(f"{scheme['id']} ships with lexmente; only your own can be removed")
    with database.writing() as connection:
        _delete(connection, scheme["id"])


def convert_file(
    lexicon: Workspace, path: StrPath, target: str, source: str | None, encoding: str = "utf-8"
) -> Rows:
    """The rows of any table with a `label` column, converted."""
    task = lexicon.task(_stored(lexicon.database, target)["task"])
    converter = Converter(lexicon.database, task, source, target)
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


def _check_mappings(mappings: Rows, codes: dict[str, list[str]]) -> None:
    """Also brings names to their stored letter case."""
    seen = set()
    for mapping in mappings:
        for end in ("from", "to"):
            (name,) = spelt_as_known("scheme", [mapping[f"{end}_scheme"]], codes)
            (code,) = spelt_as_known(f"{name} label", [mapping[f"{end}_label"]], codes[name])
            mapping |= {f"{end}_scheme": name, f"{end}_label": code}
        key = tuple(mapping[column.name] for column in schema.label_mappings.primary_key)
        if key in seen or mapping["from_scheme"] == mapping["to_scheme"]:
            raise InputError(f"{key[1]} to {key[3]} is given twice or within a scheme; remove it")
        seen.add(key)


def _from_other_files(
    database: Database, name: str, tables: dict[str, Rows], codes: dict[str, list[str]]
) -> Rows:
    """A replaced scheme's mappings with those of the user's that its new file does not name."""
    named = {row[f"{end}_scheme"] for row in tables["label_mappings"] for end in ("from", "to")}
    kept = []
    for row in database.query(
        """SELECT m.*, s.id AS other FROM label_mappings m JOIN schemes s
            ON s.id = iif(from_scheme = ?1, to_scheme, from_scheme) AND s.provenance = 'user'
        WHERE ?1 IN (from_scheme, to_scheme) ORDER BY m.rowid""",
        name,
    ):
        if (other := row.pop("other")) not in named:
            label = row["from_label" if row["from_scheme"] == name else "to_label"]
            if other not in codes or label not in codes[name]:
                raise InputError(f"{other} is mapped to {label}; keep it, or remove {other} first")
            kept.append(row)
    return kept


def _delete(connection: "Connection", name: str) -> None:
    """With its mappings. No annotation rests on it: those are kept in the task's own scheme."""
    mappings = schema.label_mappings
    either = or_(mappings.c.from_scheme == name, mappings.c.to_scheme == name)
    connection.execute(delete(mappings).where(either))
    connection.execute(delete(schema.schemes).where(schema.schemes.c.id == name))
