"""Export the whole resource in the formats of the field."""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

from lexmente.domain.errors import InputError, unknown_name
from lexmente.domain.instances import NONE
from lexmente.domain.release import ABOUT
from lexmente.formats.cldf import write_cldf
from lexmente.formats.files import StrPath
from lexmente.formats.lmf import write_lmf
from lexmente.formats.ontolex import write_ontolex
from lexmente.store import entry_facts
from lexmente.store.database import SNAPSHOT
from lexmente.store.labels import label_rows
from lexmente.store.vectors import copy_database
from lexmente.workflows.workspace import Workspace

PRIVATE_PARTS = ("edits", "all")


def export_cldf(workspace: Workspace, path: StrPath) -> None:
    judgments = entry_facts.all_judgments(workspace.database)
    write_cldf(workspace.index.entries, judgments, ABOUT, path)


def export_lmf(workspace: Workspace, path: StrPath) -> None:
    write_lmf(workspace.index.entries, ABOUT, path)


def export_ontolex(workspace: Workspace, path: StrPath) -> None:
    labels = [row for row in label_rows(workspace.database, "adverbs") if row["code"] != NONE]
    write_ontolex(workspace.index.entries, labels, ABOUT, path)


def export_sqlite(workspace: Workspace, path: StrPath) -> None:
    copy_database(workspace.database, path, SNAPSHOT)


Exporter = Callable[[Workspace, StrPath], None]
EXPORTERS: dict[str, Exporter] = {
    "cldf": export_cldf,
    "ontolex": export_ontolex,
    "lmf": export_lmf,
    "sqlite": export_sqlite,
}


def export(
    workspace: Workspace,
    kind: str,
    path: StrPath,
    include: str | None = None,
    exporters: Mapping[str, Exporter] = EXPORTERS,
) -> None:
    """Write the shipped data, with the user's `edits` or `all` their data only if asked."""
    if kind not in exporters:
        raise unknown_name("export", kind, exporters)
    if include is not None and include not in PRIVATE_PARTS:
        raise unknown_name("part", include, PRIVATE_PARTS)
    if workspace.published and kind in ("sqlite", "arff"):
        raise InputError(f"{kind} always holds more than the thesis; leave --published out")
    if workspace.published and include:
        raise InputError("--published leaves out all that is yours; drop it or --include")
    if include == "all":
        exporters[kind](workspace, path)
        return
    # Build the public database anew, so that nothing private can be left over in it.
    with tempfile.TemporaryDirectory() as folder:
        public = Workspace(Path(folder, "public.db"), published=workspace.published)
        if include == "edits":
            from lexmente.store.shipped import copy_edits

            copy_edits(workspace.database, public.database)
        exporters[kind](public, path)
