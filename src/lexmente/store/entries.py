"""Read every entry at once, with plain `sqlite3`, so that look-ups start quickly."""

import sqlite3
from collections import defaultdict
from typing import Any

from lexmente.domain.lexicon import Entry, Sense
from lexmente.store.database import Database

# A row that a user has edited has the provenance `user`, and `edited` names the fields. Credit for
# the word, or for a sense's class, goes to the user only if that is what they gave.
_WORD_FROM = """CASE WHEN coalesce(instr(edited, 'lemma'), 1) THEN provenance
    WHEN id IN (SELECT entry_id FROM thesis_rows) THEN 'published' ELSE 'model-labelled' END"""
CLASS_FROM = """CASE WHEN source NOT NULL THEN 'published'
    WHEN coalesce(instr(edited, 'label'), 1) THEN senses.provenance ELSE 'model-labelled' END"""
_SENSES = f"""
    SELECT entry_id, edited, id, label, {CLASS_FROM}, source, gloss, english, paraphrase, example,
        share, variety
    FROM senses WHERE {{condition}} ORDER BY entry_id, position, id"""
_EQUIVALENTS = """
    SELECT DISTINCT s.entry_id, own.lemma, other.id, other.lemma FROM equivalents q
    JOIN senses s ON s.id = q.sense_id AND NOT s.withdrawn
    JOIN entries own ON own.id = s.entry_id JOIN entries other ON other.id = q.entry_id
    ORDER BY own.folded, other.folded"""


def read_entries(connection: sqlite3.Connection, *, published: bool = False) -> list[Entry]:
    """Entries in alphabetical order; with `published`, only the thesis's, errata applied."""
    senses: defaultdict[str, list[Sense]] = defaultdict(list)
    condition = "source IS NOT NULL" if published else "NOT withdrawn"
    for row in connection.execute(_SENSES.format(condition=condition)):
        facts = (*row[2:], tuple(row[1].split())) if row[1] else row[2:]
        senses[row[0]].append(Sense(*facts))

    wanted = "provenance = 'published'" if published else "1"
    spellings = _by_entry(connection, "form, kind FROM spellings")
    tokens = _by_entry(connection, f"corpus, tokens FROM frequencies WHERE {wanted}")
    dispersion = _by_entry(
        connection, f"corpus, dispersion FROM frequencies WHERE {wanted} AND dispersion NOT NULL"
    )
    statuses = read_statuses(connection, published=published)
    equivalents: defaultdict[str, list[str]] = defaultdict(list)
    if not published:
        for own_id, own, other_id, other in connection.execute(_EQUIVALENTS):
            equivalents[own_id].append(other)
            equivalents[other_id].append(own)
    return [
        Entry(
            key,
            lemma,
            kind,
            adjective,
            reduced,
            variety,
            "published" if published else provenance,
            tuple(senses[key]),
            spellings[key],
            tuple(equivalents.get(key, ())),
            tokens[key],
            dispersion[key],
            statuses[key],
        )
        for key, lemma, kind, adjective, reduced, variety, provenance in connection.execute(
            f"SELECT id, lemma, kind, adjective, reduced, variety, {_WORD_FROM} FROM entries "
            "ORDER BY folded, lemma"
        )
        if key in senses
    ]


def read_statuses(
    connection: sqlite3.Connection, *, published: bool = False
) -> defaultdict[str, dict[str, str]]:
    """By entry id, its status in every dictionary; with `published`, in the thesis's."""
    wanted = "provenance = 'published'" if published else "1"
    names = connection.execute(f"SELECT name FROM dictionaries WHERE {wanted} ORDER BY rowid")
    unchecked = {name: "unchecked" for (name,) in names}
    statuses: defaultdict[str, dict[str, str]] = defaultdict(unchecked.copy)
    sql = f"SELECT entry_id, dictionary, status FROM coverage WHERE {wanted}"
    for entry_id, name, status in connection.execute(sql):
        statuses[entry_id][name] = status
    return statuses


def dictionary_read_from(database: Database, file_name: str) -> str | None:
    """The user's dictionary whose headwords came from a file of that name."""
    sql = "SELECT name FROM dictionaries WHERE provenance = 'user' AND title = ?"
    return next(iter(database.column(sql, file_name.encode(errors="replace").decode())), None)


def _by_entry(connection: sqlite3.Connection, selection: str) -> defaultdict[str, dict[str, Any]]:
    found: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for entry_id, name, fact in connection.execute(f"SELECT entry_id, {selection}"):
        found[entry_id][name] = fact
    return found
