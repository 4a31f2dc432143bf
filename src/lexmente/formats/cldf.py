"""Write entries as a CLDF Dictionary: a folder of CSV tables and their description."""

import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from lexmente.domain.errors import InputError
from lexmente.domain.lexicon import Entry
from lexmente.formats.files import PRIVATE_FOLDER, STANDARD_STREAM, StrPath, open_output
from lexmente.formats.rows import cell_text
from lexmente.formats.shipped import format_data, read_toml

METADATA_FILE = "Dictionary-metadata.json"
_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"


def write_cldf(
    entries: Sequence[Entry],
    judgments: Iterable[Mapping[str, Any]],
    about: Mapping[str, str],
    path: StrPath,
) -> None:
    """`path` is a folder: new, empty, or an earlier export, whose tables are replaced."""
    if str(path) == STANDARD_STREAM:
        raise InputError("this cannot go to standard output; name a folder in place of -")
    folder = Path(path)
    if folder.is_file() or (
        folder.exists() and any(folder.iterdir()) and not (folder / METADATA_FILE).exists()
    ):
        raise InputError(f"{path}: already holds something else; name a new or empty folder")
    tables = _tables(entries, judgments)
    description = {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": f"{_TERMS}Dictionary",
        "dc:title": about["title"],
        "dc:license": about["license"],
        "dc:bibliographicCitation": about["citation"],
        "tables": [_describe(name, list(rows[0])) for name, rows in tables.items()],
    }
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    with ExitStack() as drafts:  # no table is replaced until all are written
        for name, rows in tables.items():
            writer = csv.writer(drafts.enter_context(open_output(folder / f"{name}.csv")))
            writer.writerow(rows[0])
            writer.writerows(map(cell_text, row.values()) for row in rows)
        json.dump(description, drafts.enter_context(open_output(folder / METADATA_FILE)), indent=2)


def _tables(
    entries: Sequence[Entry], judgments: Iterable[Mapping[str, Any]]
) -> dict[str, list[dict[str, Any]]]:
    senses = {sense.id: (entry, sense) for entry in entries for sense in entry.senses}
    return {
        "languages": [{"ID": "por", "Name": "Portuguese", "Glottocode": "port1283"}],
        "entries": [
            {"ID": _cldf_id(entry.id), "Language_ID": "por", "Headword": entry.lemma}
            | {"Part_Of_Speech": "adverb", "Adjective": entry.adjective, "Reduced": entry.reduced}
            | {"Variety": entry.variety, "Spellings": entry.other_spellings}
            | {"Equivalents": entry.equivalents, "Frequencies": entry.frequencies}
            | {"Dictionaries": entry.dictionaries, "Provenance": entry.provenance}
            for entry in entries
        ],
        "senses": [
            {"ID": _cldf_id(sense.id), "Entry_ID": _cldf_id(entry.id), "Class": sense.label}
            | {"Description": sense.gloss or sense.label, "English": sense.english}
            | {"Paraphrase": sense.paraphrase, "Example": sense.example, "Share": sense.share}
            | {"Provenance": sense.provenance, "Published_In": sense.source}
            | {"Variety": sense.variety, "Edited": sense.edited}
            for entry, sense in senses.values()
        ],
        "judgments": [
            {"ID": _cldf_id(f"{row['sense_id']}.{row['test_id']}")}
            | {"Sense_ID": _cldf_id(row["sense_id"]), "Test": row["test_id"]}
            | {"Judgment": row["judgment"], "Basis": row["basis"], "Provenance": row["provenance"]}
            for row in judgments
            if row["sense_id"] in senses
        ],
    }


def _describe(name: str, columns: list[str]) -> dict[str, Any]:
    terms = read_toml(format_data("cldf.toml"))
    properties, components = terms["properties"], terms["components"]
    schema: dict[str, Any] = {
        "columns": [
            {"name": column, "datatype": "string"}
            | ({"propertyUrl": _TERMS + properties[column]} if column in properties else {})
            for column in columns
        ],
        "primaryKey": ["ID"],
        "foreignKeys": [
            {"columnReference": [column], "reference": {"resource": url, "columnReference": ["ID"]}}
            for column, url in terms["references"].items()
            if column in columns
        ],
    }
    component = {"dc:conformsTo": _TERMS + components[name]} if name in components else {}
    return {"url": f"{name}.csv", "tableSchema": schema} | component


def _cldf_id(name: str) -> str:
    """CLDF ids are ASCII letters, digits, `_` and `-`."""
    return re.sub(r"[^A-Za-z0-9_]", lambda found: f"-{ord(found[0]):x}-", name)
