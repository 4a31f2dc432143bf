"""Read a dictionary's headwords, and add or remove it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from dataclasses import replace as changed
from pathlib import Path
from typing import Any

from lexmente.domain.errors import InputError, NotFoundError, unknown_name
from lexmente.formats import dictd, hunspell, lmf
from lexmente.formats.file_kinds import open_input
from lexmente.formats.files import StrPath
from lexmente.formats.lift import read_lift
from lexmente.formats.word_lists import LIST_KINDS, read_word_list
from lexmente.lookup.index import Index
from lexmente.lookup.unlisted import SUFFIX
from lexmente.portuguese.spelling import normalise
from lexmente.store import dictionaries as stored
from lexmente.store.database import Database, Transaction, driver_of
from lexmente.store.entries import read_entries
from lexmente.workflows.coverage import possible_adverbs, refresh_coverage

# These head the columns of a comparison, so no dictionary can have them.
RESERVED_NAMES = ("lemma", "kind", "kinds", "labels", "frequency", "entries", "tokens")
READERS = ("list", "hunspell", "dictd", "lmf", "lift")
# A count or a homograph's number: 12 bem, bem¹, bem (2).
_BESIDE_HEADWORD = re.compile(r"^\d+[.)]? |(?<=[^\W\d])( ?[\d¹²³⁴]+| ?\(\d\))$")
_SYLLABLE_BREAK = re.compile(r"(?<=\w)[.·‧](?=\w)")


@dataclass(frozen=True, slots=True)
class Headwords:
    """The number of a dictionary's headwords, and their normalised forms."""

    count: int
    forms: frozenset[str]
    edition: str | None = None

    @classmethod
    def of(cls, words: Iterable[str], edition: str | None = None) -> "Headwords":
        distinct = {word.strip() for word in words} - {""}
        bare = (_BESIDE_HEADWORD.sub("", normalise(word.replace("_", " "))) for word in distinct)
        forms = (_SYLLABLE_BREAK.sub("", word) for word in bare)
        return cls(len(distinct), frozenset(forms) - {""}, edition)


def read_headwords(
    path: StrPath, reader: str | None = None, encoding: str = "utf-8", column: str | None = None
) -> Headwords:
    if reader not in (None, *READERS):
        raise unknown_name("kind of dictionary", str(reader), READERS)
    if reader in (None, "list", "lift"):
        found = _read_by_kind(path, reader, encoding, column)
    else:
        found = _read_by_path(path, str(reader), encoding)
    if not found.count:
        raise InputError(f"{path}: has no headwords; give a file with at least one")
    return found


def _read_by_kind(
    path: StrPath, reader: str | None, encoding: str, column: str | None
) -> Headwords:
    with open_input(path, encoding) as source:
        if reader == "list" and source.is_text and source.kind not in LIST_KINDS:
            source = changed(source, kind="text")
        if (reader or source.kind) == "lift":
            return Headwords.of(read_lift(source))
        if source.kind in LIST_KINDS:
            return Headwords.of(read_word_list(source, column))
    reader = "lmf" if source.kind == "xml" else source.kind  # its reader says what is amiss
    if reader not in READERS:
        as_it_stands = ", or add --input list if they are so already" * source.is_text
        raise source.refusal(
            "a dictionary that can be read", f"save its headwords one a line{as_it_stands}"
        )
    if not Path(path).is_file():  # a pipe, whose opening is now spent
        raise source.refusal("a word list", f"add --input {reader}")
    return _read_by_path(path, reader, encoding)


def _read_by_path(path: StrPath, reader: str, encoding: str) -> Headwords:
    """Read a format whose reader opens its own files."""
    if reader == "hunspell":
        stems, adverbs = hunspell.read_hunspell(path, SUFFIX)
        return Headwords(len(stems), Headwords.of([*stems, *adverbs]).forms)
    if reader == "dictd":
        return Headwords.of(dictd.read_dictd(path, encoding))
    return Headwords.of(*lmf.read_lmf(path, encoding))


def unmatched(index: Index, headwords: Headwords) -> list[str]:
    """The headwords that are no entry's: first those in -mente, then phrases, then the rest."""
    matched = {form for form in possible_adverbs(headwords.forms) if index.match(form)}
    return sorted(
        headwords.forms - matched, key=lambda form: (SUFFIX not in form, " " not in form, form)
    )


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
    """Store a dictionary's coverage, and return its row of `list_dictionaries`.

    The row also has the headwords that are `unmatched` by any entry.
    """
    name = name.strip()
    if not name or not name.isprintable() or name.lower() in RESERVED_NAMES:
        raise InputError(f"{name!r} cannot head a column of a comparison; choose another name")
    found = read_headwords(path, reader, encoding, column)
    about = {"name": name, "title": Path(path).name, "edition": edition or found.edition}
    with database.writing() as transaction:
        if stored.find(transaction, name):
            if not replace:
                raise InputError(f"there is a dictionary {name!r}; use --replace or another name")
            _remove(transaction, name)
        stored.add(transaction, about | {"headwords": found.count}, found.forms)
        refresh_coverage(transaction)
        strangers = unmatched(Index(read_entries(driver_of(transaction))), found)
    added = next(row for row in stored.list_dictionaries(database) if row["name"] == name)
    return added | {"unmatched": strangers}


def remove_dictionary(database: Database, name: str) -> None:
    with database.writing() as transaction:
        _remove(transaction, name)
    database.erase_deleted()


def _remove(transaction: Transaction, name: str) -> None:
    found = stored.find(transaction, name)
    if found is None:
        raise NotFoundError(f"no dictionary {name!r}; see `lexmente dictionary list`")
    if found.provenance != "user":
        raise InputError(f"{found.name} ships with lexmente and stays; choose another name")
    stored.remove(transaction, found.name)
