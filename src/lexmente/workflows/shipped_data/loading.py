"""Load the shipped lexicon, instances and models into a database."""

import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from lexmente.domain.components import POLARITY, SENSE, Components
from lexmente.domain.instances import Instance
from lexmente.domain.release import VERSION
from lexmente.formats.component_cells import OFFSETS, parse_offsets
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.store.database import ShippedData, Transaction

_NOT_IN_THE_DATABASE = ("portuguese",)
MODEL_FILE, ACCURATE_FILE = "model.npz", "accurate.npz"
_SKIMMED = (MODEL_FILE, ACCURATE_FILE, "standoff.tsv", "development.tsv")
_SKIMMED_BYTES = 4096


def shipped_data(folder: Path | None = None) -> ShippedData:
    """The data under `folder`, by default this release's `lexicon`."""
    folder = folder or data_path("lexicon")
    checksum = 0
    for part in sorted(folder.iterdir()):
        if part.name not in _NOT_IN_THE_DATABASE:
            for path in sorted(part.rglob("*.*")):
                checksum = zlib.crc32(_telling_bytes(path), checksum)
    return ShippedData(f"{VERSION}-{checksum:08x}", partial(_load, folder))


def _telling_bytes(path: Path) -> bytes:
    """A file's content, or for the largest only its size and start, as every command reads this.

    A model's file starts with a checksum of its description, which is all that a database takes
    from it. From the stand-off labels it takes only counts, which each release brings up to date.
    """
    if path.name not in _SKIMMED:
        return path.read_bytes()
    with path.open("rb") as file:
        return b"%d %b" % (path.stat().st_size, file.read(_SKIMMED_BYTES))


def written_instances(folder: Path) -> list[Instance]:
    """The sentences in a task's `written` folder, where brackets mark each one's target."""
    instances = []
    for path in sorted((folder / "written").glob("*.tsv")):
        for row in read_tsv(path):
            start, end = row["text"].index("["), row["text"].index("]") - 1
            text = row["text"].replace("[", "").replace("]", "")
            instances.append(
                Instance(
                    text,
                    start,
                    end,
                    row["lemma"],
                    row["label"],
                    None,
                    path.stem,
                    "model-labelled",
                    components=shipped_components(row),
                )
            )
    return instances


def shipped_components(row: Mapping[str, str]) -> Components:
    """The attributes and spans in a row of shipped instances. Spans count within the sentence."""
    spans = {
        name.removesuffix(OFFSETS): parse_offsets(cell)
        for name, cell in row.items()
        if name.endswith(OFFSETS) and cell
    }
    return Components({name: row[name] for name in (POLARITY, SENSE) if row.get(name)}, spans)


def _load(folder: Path, transaction: Transaction) -> None:
    from lexmente.formats.arrays import read_description
    from lexmente.store.instances import put_written
    from lexmente.store.registry import put_shipped_models
    from lexmente.store.shipped import keep_users_work, put_rows, reindex_lexicon, users_names
    from lexmente.workflows.coverage import refresh_coverage
    from lexmente.workflows.shipped_data.rows import shipped_rows

    tables = shipped_rows(folder, users_names(transaction))
    keep_users_work(
        transaction,
        {entry["id"]: entry["lemma"] for entry in tables["entries"]},
        {sense["id"] for sense in tables["senses"]},
        {row["id"]: row["successor"] for row in read_tsv(folder / "adverbs" / "retired.tsv")},
    )
    for name, rows in tables.items():
        put_rows(transaction, name, rows)
    refresh_coverage(transaction)
    reindex_lexicon(transaction)
    for task in tables["tasks"]:
        own = folder / task["name"]
        files = filter(Path.exists, (own / MODEL_FILE, own / ACCURATE_FILE))
        put_shipped_models(transaction, task["name"], list(map(read_description, files)))
        put_written(transaction, task["name"], task["scheme"], written_instances(own))
