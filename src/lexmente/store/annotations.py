"""Read the history of instances' annotations, and which sheets they came in."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from lexmente.domain.annotations import Annotation, parts_of
from lexmente.store.instances import SPANS_OF, read_components

UNKNOWN_SHEET = ""  # a pipe, or any sheet that an earlier release imported


def histories(connection: sqlite3.Connection, ids: Iterable[int]) -> dict[int, list[Annotation]]:
    """Every annotation of these instances, oldest first. Any other id gives an empty list."""
    found = defaultdict(list)
    for key, instance, name, label, also, attributes, spans, upholds, *flags in connection.execute(
        f"""SELECT a.id, a.instance_id, a.annotator, a.label, a.also, whole.attributes,
            {SPANS_OF.format("whole.id")}, a.upholds,
            a.bare, a.adjudicates, a.withdrawn, a.provenance = 'user'
        FROM json_each(?) j CROSS JOIN annotations a ON a.instance_id = j.value
        JOIN annotations whole ON whole.id = coalesce(a.upholds, a.id) ORDER BY a.id""",
        (json.dumps(list(set(ids))),),
    ):
        parts = parts_of(also, read_components(attributes, spans))
        bare, adjudicates, withdrawn, by_user = map(bool, flags)
        found[instance].append(
            Annotation(
                key, instance, name, label, parts, bare, upholds, adjudicates, withdrawn, by_user
            )
        )
    return found


def settled_annotations(connection: sqlite3.Connection, ids: Iterable[int]) -> dict[int, int]:
    """For each of these instances that is not in dispute, the id of the annotation that counts."""
    rows = connection.execute(
        """SELECT a.instance_id, a.id
        FROM json_each(?) j CROSS JOIN standing_annotations a ON a.instance_id = j.value
        WHERE NOT EXISTS (SELECT 1 FROM disputes WHERE instance_id = a.instance_id)
        ORDER BY NOT a.bare, a.id""",
        (json.dumps(list(ids)),),
    )
    return dict(rows)


def sheet_history(connection: sqlite3.Connection, sheet: str, ids: Iterable[int]) -> dict[int, int]:
    """The annotations that imports of this sheet have stated, by id.

    Each has a rank: the later that it was stated under this sheet's own name, the higher, and 0 if
    only under another name. A sheet of another name is the same one if `ids` hold most of its
    instances, as a copy does that was saved with more rows filled in.
    """
    rows = connection.execute(
        """WITH stated AS (SELECT m.*, a.instance_id
            FROM imported_annotations m JOIN annotations a ON a.id = m.annotation_id)
        SELECT annotation_id, max(iif(sheet = ?1 AND sheet != ?2, id, 0)) FROM imported_annotations
        WHERE sheet IN (?1, ?2) OR sheet IN (
            SELECT sheet FROM (SELECT DISTINCT sheet, instance_id FROM stated) GROUP BY sheet
            HAVING avg(instance_id IN (SELECT value FROM json_each(?3))) > 0.5)
        GROUP BY annotation_id""",
        (sheet, UNKNOWN_SHEET, json.dumps(list(ids))),
    )
    return dict(rows)


def record_sheet(connection: sqlite3.Connection, sheet: str, annotations: Iterable[int]) -> None:
    """Note that the sheet now states these annotations."""
    connection.executemany(
        "REPLACE INTO imported_annotations (annotation_id, sheet) VALUES (?, ?)",
        ((key, sheet) for key in annotations),
    )
