"""Put a release's rows into a database, leaving the user's own whole.

This runs with foreign keys off, so nothing cascades; the caller checks them before committing.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Table, bindparam, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert

from lexmente.domain.lexicon import ENTRY_FIELDS, SENSE_FIELDS
from lexmente.store import schema
from lexmente.store.database import Database
from lexmente.store.named_senses import follow_senses, rename_sense
from lexmente.store.schema import annotations, entries, senses, word_judgments

Rows = Sequence[Mapping[str, Any]]

# Users' annotations and judgments may rest on any of these, so none is ever deleted.
_ONLY_GROWING = (schema.schemes, schema.labels, schema.tests)
EDITED_TABLES = (entries, senses, word_judgments)
_EDITABLE = {entries: ENTRY_FIELDS, senses: SENSE_FIELDS}


def users_names(connection: Connection) -> set[str]:
    """The ids of the user's schemes, in lower case. Each of their tasks has one of its name."""
    own = select(schema.schemes.c.id).filter_by(provenance="user")
    return {name.casefold() for name in connection.scalars(own)}


def put_rows(connection: Connection, table_name: str, rows: Rows) -> None:
    """Make `rows` the table's shipped rows. A user's row with the same key wins."""
    table = schema.metadata.tables[table_name]
    keys = list(table.primary_key)
    shipped = table.c.provenance != "user" if "provenance" in table.c else None
    if table not in _ONLY_GROWING:
        wanted = {tuple(row[key.name] for key in keys) for row in rows}
        stored = select(*keys) if shipped is None else select(*keys).where(shipped)
        stale = [key._asdict() for key in connection.execute(stored) if tuple(key) not in wanted]
        if stale:
            connection.execute(delete(table).where(*(k == bindparam(k.name) for k in keys)), stale)
    upsert(connection, table, rows, where=shipped)
    if table in _EDITABLE:
        _update_around_edits(connection, table, {row["id"]: row for row in rows})


def _update_around_edits(
    connection: Connection, table: Table, shipped: Mapping[str, Mapping[str, Any]]
) -> None:
    """In a shipped row that a user has edited, the other fields still follow the release."""
    for stored in connection.execute(select(table).filter_by(provenance="user")).all():
        if (ours := shipped.get(stored.id)) is None:
            continue
        if stored.edited is not None:
            edited = stored.edited.split()
        else:  # releases up to 0.2.0 did not record it
            edited = [name for name in _EDITABLE[table] if getattr(stored, name) != ours[name]]
        values = {name: value for name, value in ours.items() if name not in edited}
        values["edited"] = " ".join(edited) or None
        if edited:
            values["provenance"] = "user"
        if "label" in edited and stored.label != ours["label"]:  # both were about the shipped class
            values |= {"share": None, "source": None}
        connection.execute(update(table).filter_by(id=stored.id).values(values))


def keep_users_work(
    connection: Connection,
    lemmas: Mapping[str, str],
    sense_ids: set[str],
    successors: Mapping[str, str],
) -> None:
    """Before `put_rows`: move what users attached to a retired id, or keep what it hangs on.

    `lemmas` (by entry id) and `sense_ids` are the new release's.
    """
    id_of = {lemma: entry_id for entry_id, lemma in lemmas.items()}
    for entry in connection.execute(select(entries)).all():
        if entry.id in lemmas:
            continue
        if entry.provenance == "user" and entry.lemma in id_of:  # the release now has it too
            connection.execute(delete(entries).filter_by(id=id_of[entry.lemma]))
            _move(connection, [entries.c.id, *_referring(entries)], entry.id, id_of[entry.lemma])
        elif entry.provenance != "user" and successors.get(entry.id) in lemmas:
            successor = successors[entry.id]
            _move(connection, _referring(entries), entry.id, successor)
            renamed = update(schema.instances).filter_by(lemma=entry.lemma)
            connection.execute(renamed.values(lemma=lemmas[successor]))
        elif entry.provenance == "user" or _has_users_work(connection, entry.id):
            _hand_over(connection, entries.c.id, entry.id)
            _hand_over(connection, senses.c.entry_id, entry.id)

    retired = select(senses.c.id).where(senses.c.provenance != "user")
    for sense_id in set(connection.scalars(retired)) - sense_ids:
        if successors.get(sense_id) in sense_ids:
            _move(connection, _referring(senses), sense_id, successors[sense_id])
            rename_sense(connection, sense_id, successors[sense_id])
        elif _is_relied_on(connection, senses.c.id == sense_id):
            _hand_over(connection, senses.c.id, sense_id)
            owner = connection.scalar(select(senses.c.entry_id).filter_by(id=sense_id))
            if owner in successors and owner not in lemmas:
                _move(connection, [senses.c.entry_id], owner, successors[owner])


def _referring(parent: Table) -> list[Column[Any]]:
    """The columns that refer to `parent`, in tables where users can have rows."""
    return [
        key.parent
        for table in schema.metadata.tables.values()
        for key in table.foreign_keys
        if key.column.table is parent and "provenance" in table.c
    ]


def _move(connection: Connection, columns: Iterable[Column[Any]], old: str, new: str) -> None:
    for column in columns:
        moved = update(column.table).where(column == old, column.table.c.provenance == "user")
        connection.execute(moved.values({column.name: new}).prefix_with("OR REPLACE"))


def _hand_over(connection: Connection, column: Column[Any], value: str) -> None:
    """Keep our rows as the user's, without crediting the user with what they say."""
    ours = update(column.table).where(column == value, column.table.c.provenance != "user")
    connection.execute(ours.values(provenance="user", edited=""))


def _has_users_work(connection: Connection, entry_id: str) -> bool:
    its_senses = senses.c.entry_id == entry_id
    own = select(senses).where(its_senses).filter_by(provenance="user")
    return bool(connection.execute(own).first()) or _is_relied_on(connection, its_senses)


def _is_relied_on(connection: Connection, which_senses: Any) -> bool:
    """Whether a user has judged one of these senses, or labelled a use with it."""
    ids = select(senses.c.id).where(which_senses)
    judged = select(word_judgments).where(word_judgments.c.sense_id.in_(ids))
    named = select(annotations).where(annotations.c.sense.in_(ids), ~annotations.c.withdrawn)
    return any(
        connection.execute(rows.filter_by(provenance="user")).first() for rows in (judged, named)
    )


def reindex_lexicon(connection: Connection) -> None:
    """Bring up to date all that follows from the entries and senses."""
    old = senses.alias()
    inherited = select(old.c.position).where(old.c.id == senses.c.replaces).scalar_subquery()
    replacements = update(senses).where(senses.c.replaces.is_not(None))
    connection.execute(replacements.values(position=func.coalesce(inherited, senses.c.position)))
    shared_variety = (
        select(func.min(senses.c.variety))
        .where(senses.c.entry_id == entries.c.id, ~senses.c.withdrawn)
        .group_by(senses.c.entry_id)
        .having(func.count(func.coalesce(senses.c.variety, "").distinct()) == 1)
    )
    connection.execute(update(entries).values(variety=shared_variety.scalar_subquery()))
    follow_senses(connection)
    # These commands to the full-text indexes are SQLite's own, so they are plain SQL.
    for index in ("entries_fts", "senses_fts"):
        connection.exec_driver_sql(f"INSERT INTO {index} ({index}) VALUES ('rebuild')")


def copy_edits(source: Database, target: Database) -> None:
    """Copy the user's entries, senses and judgments into a database of the same release."""
    with target.writing() as connection:
        for table in EDITED_TABLES:
            upsert(connection, table, source.query(select(table).filter_by(provenance="user")))
        reindex_lexicon(connection)


def upsert(connection: Connection, table: Table, rows: Rows, where: Any = None) -> None:
    """Insert rows. One whose key is taken updates that row, if it meets `where`."""
    if rows:
        statement = insert(table)
        changes = {name: statement.excluded[name] for name in rows[0]}
        keys = list(table.primary_key)
        connection.execute(statement.on_conflict_do_update(keys, set_=changes, where=where), rows)
