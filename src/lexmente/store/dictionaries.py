"""Dictionaries, the headwords of the user's own, and which entries each one has."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import (
    column,
    delete,
    func,
    insert,
    select,
    table,
    text,
)

from lexmente.domain.lexicon import STATUSES
from lexmente.store.database import Database, Rows, Transaction
from lexmente.store.schema import coverage, dictionaries, entries, headwords, senses

_status = table("dictionary_status", *map(column, ("lemma", "dictionary", "status"))).c


def list_dictionaries(database: Database) -> Rows:
    """The dictionaries, each with its counts of present, absent and unchecked entries."""
    about = dictionaries.c
    counts = (func.count().filter(_status.status == name).label(name) for name in STATUSES)
    standing = select(entries.c.lemma).join(senses).where(~senses.c.withdrawn)
    return database.query(
        select(*about["name", "title", "edition", "headwords"], *counts, about.provenance)
        .where(_status.dictionary == about.name, _status.lemma.in_(standing))
        .group_by(about.name)
        .order_by(text("dictionaries.rowid"))
    )


def find(transaction: Transaction, name: str) -> Any:
    """The row of the dictionary with that name in any letter case, or None."""
    rows = transaction.execute(select(dictionaries))
    return next((row for row in rows.all() if row.name.casefold() == name.casefold()), None)


def add(transaction: Transaction, about: Mapping[str, Any], forms: Iterable[str]) -> None:
    transaction.execute(insert(dictionaries).values(**about, provenance="user"))
    rows = [(about["name"], form) for form in sorted(forms)]
    # A dictionary may have a million headwords, so this bulk insert is plain SQL.
    transaction.exec_driver_sql("INSERT INTO headwords VALUES (?, ?)", rows)


def remove(transaction: Transaction, name: str) -> None:
    transaction.execute(delete(dictionaries).filter_by(name=name))


def users_headwords(transaction: Transaction) -> dict[str, frozenset[str]]:
    """The headwords of each dictionary that the user added, by its name."""
    names = transaction.scalars(select(dictionaries.c.name).filter_by(provenance="user")).all()
    forms = select(headwords.c.form)
    return {n: frozenset(transaction.scalars(forms.filter_by(dictionary=n))) for n in names}


def put_coverage(transaction: Transaction, name: str, statuses: Mapping[str, str]) -> None:
    transaction.execute(delete(coverage).filter_by(dictionary=name))
    transaction.execute(
        insert(coverage).values(dictionary=name, provenance="user"),
        [{"entry_id": entry_id, "status": status} for entry_id, status in statuses.items()],
    )
