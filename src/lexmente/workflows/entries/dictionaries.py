"""Add a dictionary, and work out which entries it has."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from lexmente.domain.errors import InputError, NotFoundError, unknown_name
from lexmente.formats.files import StrPath, extension
from lexmente.lookup.index import Index
from lexmente.lookup.unlisted import SUFFIX
from lexmente.portuguese.spelling import normalise
from lexmente.store import schema
from lexmente.store.database import Database, driver_of
from lexmente.store.entries import read_entries
from lexmente.workflows.entries.compare import RESERVED_NAMES

READERS = ("list", "hunspell", "dictd", "lmf")
_BY_EXTENSION = {"dic": "hunspell", "aff": "hunspell", "xml": "lmf", "lmf": "lmf"}
_BY_EXTENSION |= dict.fromkeys(("index", "dict", "dz"), "dictd")
# A count, a homograph's number, a part of speech: 12 bem, bem¹, bem (2), lentamente adv.
_BESIDE_HEADWORD = re.compile(
    r"^\d+[.)]? |(?<=[^\W\d])( ?[\d¹²³]+| ?\(\d\))?( [(\[]?(loc\. ?)?adv\.?[)\]]?)?$"
)
_SYLLABLE_BREAK = re.compile(r"(?<=\w)[.·‧](?=\w)")


@dataclass(frozen=True, slots=True)
class Headwords:
    """How many a dictionary has, and their forms."""

    count: int
    forms: frozenset[str]
    edition: str | None = None

    @property
    def candidates(self) -> set[str]:
        """Those that could be adverbs of ours."""
        return {form for form in self.forms if " " in form or form.endswith(SUFFIX)}

    @classmethod
    def of(cls, words: Iterable[str], edition: str | None = None) -> "Headwords":
        distinct = {word.strip() for word in words} - {""}
        bare = (_BESIDE_HEADWORD.sub("", normalise(word)) for word in distinct)
        forms = (_SYLLABLE_BREAK.sub("", word) for word in bare)
        return cls(len(distinct), frozenset(forms), edition)


def read_headwords(
    path: StrPath, reader: str | None = None, encoding: str = "utf-8", column: str | None = None
) -> Headwords:
    from lexmente.formats import dictd, hunspell, lmf, word_lists

    match reader or _BY_EXTENSION.get(extension(path), "list"):
        case "list":
            found = Headwords.of(word_lists.read_word_list(path, encoding, column))
        case "hunspell":
            stems, adverbs = hunspell.read_hunspell(path, SUFFIX)
            found = Headwords(len(stems), Headwords.of([*stems, *adverbs]).forms)
        case "dictd":
            found = Headwords.of(dictd.read_dictd(path, encoding))
        case "lmf":
            found = Headwords.of(*lmf.read_lmf(path, encoding))
        case other:
            raise unknown_name("kind of dictionary", other, READERS)
    if not found.count:
        raise InputError(f"{path}: has no headwords; give a file with at least one")
    return found


def statuses(index: Index, forms: Collection[str]) -> dict[str, str]:
    """Present or absent, by entry id. A list with no multiword adverb leaves those unchecked."""
    matches = (index.match(form) for form in forms)
    present = {match.entry.id for match in matches if match and match.via != "superlative"}
    lists_phrases = any(e.kind == "multiword" and e.id in present for e in index.entries)
    return {
        entry.id: "present" if entry.id in present else "absent"
        for entry in index.entries
        if entry.kind == "word" or lists_phrases
    }


def add_dictionary(
    database: Database,
    name: str,
    path: StrPath,
    *,
    edition: str | None = None,
    reader: str | None = None,
    encoding: str = "utf-8",
    column: str | None = None,
    replace: bool = False,
) -> dict[str, Any]:
    """Store a dictionary's coverage, and return its row of `list_dictionaries`."""
    name = name.strip()
    if not name or not name.isprintable() or name.lower() in RESERVED_NAMES:
        raise InputError(f"{name!r} cannot head a column of a comparison; choose another name")
    found = read_headwords(path, reader, encoding, column)
    with database.writing() as connection:
        if _stored(connection, name):
            if not replace:
                raise InputError(f"there is a dictionary {name!r}; use --replace or another name")
            _remove(connection, name)
        connection.execute(
            insert(schema.dictionaries).values(
                name=name,
                title=Path(path).name,
                edition=edition or found.edition,
                headwords=found.count,
                provenance="user",
            )
        )
        rows = [(name, form) for form in sorted(found.forms)]
        connection.exec_driver_sql("INSERT INTO headwords VALUES (?, ?)", rows)
        refresh_coverage(connection)
    return next(row for row in list_dictionaries(database) if row["name"] == name)


def remove_dictionary(database: Database, name: str) -> None:
    with database.writing() as connection:
        _remove(connection, name)


def list_dictionaries(database: Database) -> list[dict[str, Any]]:
    return database.query(
        """SELECT d.name, d.title, d.edition, d.headwords, sum(s.status = 'present') AS present,
            sum(s.status = 'absent') AS absent, sum(s.status = 'unchecked') AS unchecked,
            d.provenance
        FROM dictionaries d JOIN dictionary_status s ON s.dictionary = d.name
        WHERE s.lemma IN (
            SELECT lemma FROM entries e JOIN senses ON entry_id = e.id WHERE NOT withdrawn)
        GROUP BY d.name ORDER BY d.rowid"""
    )


def refresh_coverage(connection: Connection) -> None:
    """Check today's entries against the stored headwords of the user's dictionaries."""
    own = select(schema.dictionaries).where(schema.dictionaries.c.provenance == "user")
    dictionaries = connection.execute(own).all()
    if not dictionaries:
        return
    index = Index(read_entries(driver_of(connection)))
    coverage, headwords = schema.coverage, schema.headwords
    for dictionary in dictionaries:
        listed = select(headwords.c.form).where(headwords.c.dictionary == dictionary.name)
        forms = Headwords(0, frozenset(connection.scalars(listed)))
        found = statuses(index, forms.candidates)
        connection.execute(delete(coverage).where(coverage.c.dictionary == dictionary.name))
        connection.execute(
            insert(coverage).values(dictionary=dictionary.name, provenance="user"),
            [{"entry_id": entry_id, "status": status} for entry_id, status in found.items()],
        )


def _stored(connection: Connection, name: str) -> Any:
    rows = connection.execute(select(schema.dictionaries)).all()
    return next((row for row in rows if row.name.casefold() == name.casefold()), None)


def _remove(connection: Connection, name: str) -> None:
    stored = _stored(connection, name)
    if stored is None:
        raise NotFoundError(f"no dictionary {name!r}; see `lexmente dictionary list`")
    if stored.provenance != "user":
        raise InputError(f"{stored.name} ships with lexmente and stays; choose another name")
    connection.execute(delete(schema.dictionaries).where(schema.dictionaries.c.name == stored.name))
