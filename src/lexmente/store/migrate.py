"""Bring a database's schema to this release's, inside the caller's transaction."""

import threading
from collections.abc import Mapping

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from lexmente.formats.shipped import data_path

_ALEMBIC_LOCK = threading.Lock()  # Alembic keeps its context in globals


def is_modelled(name: str | None, kind: str, parents: Mapping[str, str | None]) -> bool:
    """Full-text tables are written by hand, so Alembic's comparison passes over them."""
    return not (kind == "table" and "_fts" in (name or ""))


def migrate(connection: Connection) -> None:
    """Foreign keys must be off: rebuilding a table would otherwise delete its children."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(data_path("migrations")).replace("%", "%%"))
    with _ALEMBIC_LOCK:
        command.upgrade(config, "head")
