"""Export the whole resource in the formats of the field."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from lexmente.domain.errors import InputError, unknown_name
from lexmente.domain.instances import NONE
from lexmente.domain.release import ABOUT
from lexmente.formats.files import StrPath
from lexmente.store.database import SNAPSHOT
from lexmente.store.labels import label_rows
from lexmente.store.vectors import copy_database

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


def export_sqlite(lexicon: "Lexicon", path: StrPath) -> None:
    copy_database(lexicon.database, path, SNAPSHOT)


EXPORTERS: dict[str, Callable[["Lexicon", StrPath], None]] = {
    "cldf": export_cldf,
    "ontolex": export_ontolex,
    "lmf": export_lmf,
    "arff": export_arff,
    "sqlite": export_sqlite,
}


def export(lexicon: "Lexicon", kind: str, path: StrPath, include: str | None = None) -> None:
    """Write the shipped data, with the user's `edits` or `all` their data only if asked."""
    if kind not in EXPORTERS:
        raise unknown_name("export", kind, EXPORTERS)
    if include is not None and include not in PRIVATE_PARTS:
        raise unknown_name("part", include, PRIVATE_PARTS)
    if lexicon.published and kind in ("sqlite", "arff"):
        raise InputError(f"{kind} always holds more than the thesis; leave --published out")
    if lexicon.published and include:
        raise InputError("--published leaves out all that is yours; drop it or --include")
    with _public_part(lexicon, include) as public:
        EXPORTERS[kind](public, path)


@contextmanager
def _public_part(lexicon: "Lexicon", include: str | None) -> Iterator["Lexicon"]:
    """It is built anew, never copied and purged, so nothing private can be left in it."""
    from lexmente.store.shipped import copy_edits

    if include == "all":
        yield lexicon
        return
    with tempfile.TemporaryDirectory() as folder:
        fresh = type(lexicon)(Path(folder, "public.db"), published=lexicon.published)
        if include == "edits":
            copy_edits(lexicon.database, fresh.database)
        yield fresh
