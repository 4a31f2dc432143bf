"""The words and trees of the stored sentences that came from a treebank.

Each is kept as its lines of CoNLL-U, compressed, so that no column or comment is lost.
`concordance` loads this module and its writes run for every sentence, so it is plain SQL.
"""

import json
import zlib
from collections.abc import Iterable

from lexmente.domain.words import Sentence
from lexmente.formats import conllu
from lexmente.store.database import Database, Transaction, driver_of

Packed = bytes
"""A sentence as it is stored."""


def pack(sentence: Sentence | None) -> Packed | None:
    """None for a sentence that is no treebank's."""
    if not isinstance(sentence, conllu.Record):
        return None
    return zlib.compress("\n".join([*sentence.comments, *map("\t".join, sentence.rows)]).encode())


def unpack(packed: Packed) -> conllu.Record:
    (record,) = conllu.read_sentences(zlib.decompress(packed).decode().split("\n"), "a stored tree")
    return record


def packed_trees(database: Database, sentences: Iterable[int]) -> dict[int, Packed]:
    """By sentence id, for those that have a tree."""
    sql = """SELECT sentence_id, conllu FROM sentence_trees
        WHERE sentence_id IN (SELECT value FROM json_each(?))"""
    return dict(database.stream(sql, json.dumps(list(sentences))))


def stored_trees(database: Database, sentences: Iterable[int]) -> dict[int, conllu.Record]:
    """What `packed_trees` gives, unpacked."""
    return {key: unpack(packed) for key, packed in packed_trees(database, sentences).items()}


def add_trees(transaction: Transaction, trees: Iterable[tuple[int, Packed]]) -> None:
    driver_of(transaction).executemany("INSERT INTO sentence_trees VALUES (?, ?)", trees)


def sentence_ids(database: Database, document: int) -> dict[int, int]:
    """The id of each of a document's sentences, by where it starts."""
    return dict(database.stream("SELECT start, id FROM sentences WHERE document_id = ?", document))


def replace_tree(transaction: Transaction, sentence: int, text: str, tree: Packed | None) -> bool:
    """Give a sentence another tree or none, if it still has that text. False if nothing changed."""
    run, its_id = driver_of(transaction).execute, "FROM sentences WHERE id = ? AND text = ?"
    if tree is None:
        drop = f"DELETE FROM sentence_trees WHERE sentence_id = (SELECT id {its_id})"
        return bool(run(drop, (sentence, text)).rowcount)
    put = f"""INSERT INTO sentence_trees SELECT id, ? {its_id} ON CONFLICT (sentence_id)
        DO UPDATE SET conllu = excluded.conllu WHERE conllu != excluded.conllu"""
    return bool(run(put, (tree, sentence, text)).rowcount)
