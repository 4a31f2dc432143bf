"""Export the whole resource in the formats of the field."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lexmente.domain.errors import InputError, unknown_name
from lexmente.domain.instances import NONE
from lexmente.domain.release import ABOUT
from lexmente.formats.files import StrPath
from lexmente.store.database import Database
from lexmente.store.labels import label_rows
from lexmente.store.vectors import copy_database
from lexmente.workflows.installing.shipped import shipped_data

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

PRIVATE_PARTS = ("edits", "all")


def export_cldf(lexicon: "Lexicon", path: StrPath) -> None:
    from lexmente.formats.cldf import write_cldf

    judgments = lexicon.database.query("SELECT * FROM sense_judgments ORDER BY sense_id, test_id")
    write_cldf(lexicon.index.entries, judgments, ABOUT, path)


def export_lmf(lexicon: "Lexicon", path: StrPath) -> None:
    from lexmente.formats.lmf import write_lmf

    write_lmf(lexicon.index.entries, ABOUT, path)


def export_ontolex(lexicon: "Lexicon", path: StrPath) -> None:
    from lexmente.formats.ontolex import write_ontolex

    labels = [row for row in label_rows(lexicon.database, "adverbs") if row["code"] != NONE]
    write_ontolex(lexicon.index.entries, labels, ABOUT, path)


def export_arff(lexicon: "Lexicon", path: StrPath) -> None:
    """The labelled -mente adverbs, as the thesis's 17 features."""
    from lexmente.formats.arff import write_arff
    from lexmente.tasks.adverbs.thesis_features import thesis_features
    from lexmente.workflows.papers.thesis_experiments import whole_adverbs

    instances = whole_adverbs(lexicon)
    rows = [
        {"LEMMA": instance.lemma} | features | {"CLASS": instance.label}
        for instance, features in zip(instances, thesis_features(instances), strict=True)
    ]
    write_arff("lexmente", rows, path)


def export_sqlite(lexicon: "Lexicon", path: StrPath, include: str | None = None) -> None:
    """A snapshot to publish: the shipped data, with the user's `edits` or `all` only if asked.

    It is built anew, never copied and purged, so nothing private can be left in it.
    """
    from lexmente.store.copies import require_no_work_in
    from lexmente.store.shipped import EDITED_TABLES, copy_edits

    if include is not None and include not in PRIVATE_PARTS:
        raise unknown_name("part", include, PRIVATE_PARTS)
    if include == "all":
        copy_database(lexicon.database, path)
        return
    require_no_work_in(path, [table.name for table in EDITED_TABLES if include])
    with tempfile.TemporaryDirectory() as folder:
        fresh = Database(Path(folder, "snapshot.db"), shipped_data())
        if include == "edits":
            copy_edits(lexicon.database, fresh)
        fresh.copy_to(path)


EXPORTERS: dict[str, Callable[..., None]] = {
    "cldf": export_cldf,
    "ontolex": export_ontolex,
    "lmf": export_lmf,
    "arff": export_arff,
    "sqlite": export_sqlite,
}


def export(lexicon: "Lexicon", kind: str, path: StrPath, include: str | None = None) -> None:
    if kind not in EXPORTERS:
        raise unknown_name("export", kind, EXPORTERS)
    if Path(path).resolve() == lexicon.database.path:
        raise InputError(f"{path}: is the database itself; name another file")
    if kind != "sqlite" and include is not None:
        raise InputError("--include is for sqlite snapshots; leave it out")
    if lexicon.published and kind in ("sqlite", "arff"):
        raise InputError(f"{kind} always holds more than the thesis; leave --published out")
    EXPORTERS[kind](lexicon, path, *([include] if include else []))
