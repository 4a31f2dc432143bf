"""Queries on a chosen part of the stored corpora, for lines, counts and samples.

They are hot paths in plain SQL: CROSS JOIN fixes the order of the tables, and `+` rules out an
index. They name documents `d`, sentences `s`, instances `i` and current labels `p`.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexmente.domain.adverb_kinds import MENTE, MULTIWORD
from lexmente.domain.instances import NONE, UNLABELLED
from lexmente.store.corpora import ADDED, OWN_FIELDS, UNFINISHED
from lexmente.store.database import Database, Rows

# Whose labels count: the view that has them, and the annotations that outrank predictions.
LABELLERS: dict[str, tuple[str, tuple[str, ...]]] = {
    "users": ("current_labels", ("user",)),
    "model": ("predicted_labels", ()),
    "standoff": ("labels_with_standoff", ("user", "model-labelled")),
}
_MANY_DOCUMENTS = 20_000
_LITTLE_TEXT = 500_000  # words
_LABEL = f"coalesce(label, '{UNLABELLED}')"

_SENSES = "(SELECT value FROM json_each(:senses))"


class FieldFilter(NamedTuple):
    """Passes a document whose field has one of the values, or a number in one of the ranges."""

    name: str
    values: Sequence[str] = ()
    ranges: Sequence[tuple[int, int]] = ()
    or_missing: bool = False  # a document without the field passes too


@dataclass(frozen=True, slots=True)
class Subcorpus:
    """Some documents, and some of a task's targets in them. What is left empty passes all."""

    database: Database
    task: str
    corpora: Sequence[int] = ()  # their ids
    filters: Sequence[FieldFilter] = ()
    skipped: Sequence[int] = ()  # the ids of documents to leave out
    narrowed: bool = False  # whether corpora or filters were asked for
    distinct: bool = False  # a repeated sentence passes once
    lemma: str | None = None
    kind: str | None = None
    labels: Sequence[str] = ()
    labeller: str = "users"
    senses: Sequence[str] = ()


class Labelling(NamedTuple):
    """The model that labelled a corpus (empty if none did), and a fingerprint of its task then."""

    corpus: str
    model: str
    fingerprint: str | None  # earlier releases recorded none


def any_passes(database: Database, field: FieldFilter) -> bool:
    """Whether any stored document passes the filter."""
    return _exists(Subcorpus(database, "", filters=[field]), _passing(0, field))


def is_empty(part: Subcorpus) -> bool:
    return not _exists(part, f"SELECT 1 {_documents(part)}")


def unfinished_corpus(part: Subcorpus) -> str | None:
    sql = f"SELECT {OWN_FIELDS['corpus']} {_documents(part)} AND {UNFINISHED.format(':task')}"
    return next((name for (name,) in _rows(part, sql)), None)


def labellings(part: Subcorpus) -> list[Labelling]:
    sql = f"""SELECT c.name, t.model, t.lexicon FROM corpus_tasks t
        JOIN corpora c ON c.id = t.corpus_id WHERE t.task = :task
        AND EXISTS (SELECT 1 {_documents(part)} AND d.corpus_id = c.id) ORDER BY c.name"""
    return list(map(Labelling._make, _rows(part, sql)))


def has_annotations(part: Subcorpus, provenance: str) -> bool:
    sql = f"""SELECT 1 FROM annotations a CROSS JOIN instances i ON i.id = a.instance_id
        CROSS JOIN sentences s ON s.id = i.sentence_id WHERE a.provenance = :provenance
        AND NOT a.withdrawn AND {_words(part)} AND {_chosen(part)}"""
    return _exists(part, sql, provenance=provenance)


def is_stored_target(part: Subcorpus, lemma: str, *, rejected: bool) -> bool:
    """Whether any corpus, chosen or not, has a use of the lemma; if asked, a `rejected` one."""
    sql = f"""SELECT 1 FROM {_instances(part)}
        WHERE i.lemma = :lemma AND {_targets(part, rejected=rejected)}"""
    return _exists(part, sql, lemma=lemma)


def corpus_without_senses(part: Subcorpus) -> str | None:
    """A corpus where the model gave the class of a chosen sense, and none of its senses."""
    sql = f"""SELECT {OWN_FIELDS["corpus"]} FROM senses n CROSS JOIN entries e ON e.id = n.entry_id
        CROSS JOIN instances i ON i.lemma = e.lemma AND i.task = :task
        CROSS JOIN predicted_labels p ON p.instance_id = i.id
        CROSS JOIN sentences s ON s.id = i.sentence_id
        CROSS JOIN documents d ON d.id = s.document_id
        WHERE n.id IN {_SENSES} AND p.label = n.label AND p.sense IS NULL AND {_chosen(part)}
        LIMIT 1"""
    return next((name for (name,) in _rows(part, sql)), None)


def copied_documents(part: Subcorpus) -> list[tuple[int, int]]:
    """The id of each document whose text an earlier one has in another corpus, and that one's."""
    sql = f"""SELECT document_id, original_id FROM document_copies c
        WHERE {_chosen(part, "c.document_id")} AND {_chosen(part, "c.original_id")}"""
    return list(_rows(part, sql))


def document_values(part: Subcorpus, fields: Sequence[str]) -> Iterator[Any]:
    """Each document's id, then its value of each field; empty text where it has none."""
    paths = {f"path{n}": f'$."{name}"' for n, name in enumerate(fields)}
    columns = (
        OWN_FIELDS.get(name, f"coalesce(json_extract(d.metadata, :{path}), '')")
        for name, path in zip(fields, paths, strict=True)
    )
    sql = f"SELECT {', '.join(['d.id', *columns])} {_documents(part)} ORDER BY d.id"
    return _rows(part, sql, **paths)


def sentence_sizes(part: Subcorpus) -> Iterator[tuple[int, int, int, int]]:
    """The id, document, words and copy key of each sentence with words, repeated or not."""
    sql = f"""SELECT s.id, s.document_id, s.words, s.copy_key FROM sentences s
        WHERE {_chosen(part)} AND s.words > 0 ORDER BY s.id"""
    return _rows(part, sql)


def cleaned_sentences(part: Subcorpus) -> Iterator[tuple[str]]:
    sql = f"SELECT coalesce(s.cleaned, s.text) FROM sentences s WHERE {_sentences(part)}"
    return _rows(part, sql)


def sentences_matching(part: Subcorpus, query: str, first: int) -> Iterator[tuple[int, str]]:
    """The id and text of each sentence that a full-text query finds, from the id `first` on."""
    sql = f"""SELECT s.id, s.text FROM sentences_fts f CROSS JOIN sentences s ON s.id = f.rowid
        WHERE f.sentences_fts MATCH :query AND f.rowid >= :first
        AND {_within(part, "f.rowid", may_list=False)} AND {_sentences(part)} ORDER BY f.rowid"""
    return _rows(part, sql, query=query, first=first)


def sentences_holding(part: Subcorpus, pieces: list[str], first: int) -> Iterator[tuple[int, str]]:
    """Like `sentences_matching`, but reads all the text for any of some lower-case strings."""
    named = {f"piece{n}": piece for n, piece in enumerate(pieces)}
    holds = " OR ".join(f"instr(lower(coalesce(s.cleaned, s.text)), :{name})" for name in named)
    sql = f"""SELECT s.id, s.text FROM sentences s WHERE s.id >= :first
        AND {_within(part, "s.id")} AND ({holds}) AND {_sentences(part)} ORDER BY s.id"""
    return _rows(part, sql, first=first, **named)


def target_places(
    part: Subcorpus, sentence: int, start: int, *, with_senses: bool = False
) -> Iterator[Any]:
    """Each target's sentence, start, end, id, lemma, label, text and sense, from that place on.

    Senses take time to work out, so they are null unless asked for.
    """
    sql = f"""SELECT i.sentence_id, i.start, i."end", i.id, i.lemma, {_LABEL}, s.text,
        {"p.sense" if with_senses else "NULL"}
        FROM {_instances(part)} WHERE (i.sentence_id, i.start) >= (:sentence, :start)
        AND {_within(part, "i.sentence_id")} AND {_targets(part)} AND {_sentences(part)}
        ORDER BY i.sentence_id, i.start"""
    return _rows(part, sql, sentence=sentence, start=start)


def line_rows(part: Subcorpus, places: Sequence[Any]) -> Rows:
    """The fields of a concordance line, for each sentence id, start, end and instance id."""
    return part.database.query(
        f"""SELECT c.name AS corpus, d.name AS document, d.metadata, s.start AS offset, s.text,
            json_extract(j.value, '$[1]') AS start, json_extract(j.value, '$[2]') AS "end",
            i.id, i.lemma, p.label, p.method, p.sense,
            (SELECT english FROM senses WHERE id = p.sense) AS english,
            iif(p.method IN ('user', 'disputed', 'model-labelled'), NULL, p.confidence)
                AS confidence
        FROM json_each(?) j CROSS JOIN sentences s ON s.id = json_extract(j.value, '$[0]')
        JOIN documents d ON d.id = s.document_id JOIN corpora c ON c.id = d.corpus_id
        LEFT JOIN instances i ON i.id = json_extract(j.value, '$[3]')
        LEFT JOIN {LABELLERS[part.labeller][0]} p ON p.instance_id = i.id ORDER BY j.key""",
        json.dumps(places),
    )


def sample_pool(part: Subcorpus, *, rejected: bool, with_senses: bool) -> Iterator[Any]:
    """Each target's id, lemma, label, sense, confidence, sentence, copy key and document."""
    sense = "p.sense" if with_senses else "NULL"
    sql = f"""SELECT i.id, i.lemma, p.label, {sense}, p.confidence, s.id, s.copy_key, s.document_id
        FROM {_instances(part)} WHERE {_targets(part, rejected=rejected)} AND {_chosen(part)}
        ORDER BY i.sentence_id, i.start"""
    return _rows(part, sql)


def taken_uses(part: Subcorpus) -> set[tuple[int, str]]:
    """The copy key and lemma of all the task's instances that are in a batch or user-labelled."""
    sql = """SELECT s.copy_key, i.lemma FROM instances i JOIN sentences s ON s.id = i.sentence_id
        WHERE i.task = :task AND i.id IN (SELECT instance_id FROM batch_instances UNION
            SELECT instance_id FROM annotations WHERE provenance = 'user' AND NOT withdrawn)"""
    return set(_rows(part, sql))


def _rows(part: Subcorpus, sql: str, **own: Any) -> Iterator[Any]:
    """Run a query with its `own` parameters, and those that the conditions below name."""
    shared: dict[str, Any] = {
        "task": part.task,
        "lemma": part.lemma,
        "labels": json.dumps(part.labels),
        "senses": json.dumps(part.senses),
    }
    for n, field in enumerate(part.filters):
        shared |= {f"field{n}": field.name, f"values{n}": json.dumps(field.values)}
    return part.database.stream(sql, **shared | own)


def _exists(part: Subcorpus, sql: str, **own: Any) -> bool:
    return bool(list(_rows(part, f"{sql} LIMIT 1", **own)))


def _passing(n: int, field: FieldFilter) -> str:
    """A query for the ids of the documents that pass the `n`th filter."""
    value, having = "value", f"SELECT document_id FROM document_fields WHERE name = :field{n}"
    if field.name in OWN_FIELDS:
        value, having = OWN_FIELDS[field.name], f"SELECT d.id FROM documents d WHERE {ADDED}"
    number = f"{value} GLOB '[0-9]*' AND CAST({value} AS INT)"  # so that s.d. is not the year 0
    return " UNION ALL ".join(
        [f"{having} AND {value} COLLATE NOCASE IN (SELECT value FROM json_each(:values{n}))"]
        + [f"{having} AND {number} BETWEEN {low:d} AND {high:d}" for low, high in field.ranges]
        + [f"SELECT id FROM documents WHERE id NOT IN ({having})"] * field.or_missing
    )


def _chosen(part: Subcorpus, document: str = "+s.document_id") -> str:
    """The condition on a document's id. It reads no list of them all, which may be long."""
    corpora, skipped = (", ".join(map(str, ids)) for ids in (part.corpora, part.skipped))
    return " AND ".join(
        [f"{document} IN ({_passing(*numbered)})" for numbered in enumerate(part.filters)]
        + [f"(SELECT corpus_id FROM documents WHERE id = {document}) IN ({corpora})"]
        + [f"{document} NOT IN ({skipped})"]
    )


def _documents(part: Subcorpus) -> str:
    return f"FROM documents d WHERE {_chosen(part, 'd.id')}"


def _sentences(part: Subcorpus) -> str:
    if not part.distinct:
        return _chosen(part)
    return f"""{_chosen(part)} AND (SELECT 1 FROM sentences e WHERE e.copy_key = s.copy_key
        AND e.id < s.id AND {_chosen(part, "+e.document_id")} ORDER BY e.id DESC LIMIT 1) IS NULL"""


def _within(part: Subcorpus, sentence: str, *, may_list: bool = True) -> str:
    """A condition on a sentence's id that `_sentences` implies, and that an index can use.

    It is the stretch of ids that the chosen documents lie in or, for little text, their list.
    """
    if not part.narrowed:
        return "true"
    chosen = _documents(part)
    sql = f"""SELECT count(*), total(words),
            min((SELECT min(id) FROM sentences WHERE document_id = d.id)),
            max((SELECT max(id) FROM sentences WHERE document_id = d.id))
        FROM (SELECT id, words {chosen} LIMIT {_MANY_DOCUMENTS}) d"""
    ((documents, words, first, last),) = _rows(part, sql)
    if documents == _MANY_DOCUMENTS:
        return "true"
    if may_list and words < _LITTLE_TEXT:
        return f"{sentence} IN (SELECT id FROM sentences WHERE document_id IN (SELECT id {chosen}))"
    return f"{sentence} BETWEEN {first or 0} AND {last or 0}"


def _instances(part: Subcorpus) -> str:
    return f"""instances i CROSS JOIN {LABELLERS[part.labeller][0]} p ON p.instance_id = i.id
        CROSS JOIN sentences s ON s.id = i.sentence_id"""


def _targets(part: Subcorpus, *, rejected: bool = False) -> str:
    """Unless labels are chosen, the candidates labelled `none` pass only with `rejected`."""
    if part.senses:  # the caller has checked that they are of the chosen labels
        lemmas = f"""SELECT lemma FROM entries
            WHERE id IN (SELECT entry_id FROM senses WHERE id IN {_SENSES})"""
        return f"{_words(part)} AND i.lemma IN ({lemmas}) AND p.sense IN {_SENSES}"
    if not part.labels:
        return _words(part) if rejected else f"{_words(part)} AND p.label IS NOT '{NONE}'"
    labelled = f"{_LABEL} IN (SELECT value FROM json_each(:labels))"
    # Without a lemma to look up, this quick sieve comes before each label is worked out.
    sieve = f"""+i.id IN (SELECT instance_id FROM predictions WHERE {labelled}
        UNION ALL SELECT instance_id FROM annotations WHERE {labelled})"""
    return f"{_words(part)} AND {'true' if part.lemma else sieve} AND {labelled}"


def _words(part: Subcorpus) -> str:
    """The condition on an instance's task, and on its lemma or its kind of adverb."""
    if part.lemma:
        return "i.task = :task AND i.lemma = :lemma"
    phrase = f"(+i.lemma IN (SELECT lemma FROM entries WHERE kind = '{MULTIWORD}'))"
    of_kind = {MULTIWORD: phrase, MENTE: f"NOT {phrase}", None: "true"}
    return f"i.task = :task AND {of_kind[part.kind]}"
