"""Team annotation: batches to label blind, and each annotator's way through one."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import delete, insert, select

from lexmente.domain.errors import InputError, NotFoundError, spelt_as_known
from lexmente.domain.instances import text_hash
from lexmente.domain.names import checked_name
from lexmente.store import schema
from lexmente.store.database import Database
from lexmente.store.instances import add_rows
from lexmente.workflows.labelling.sampling import STRATEGIES, draw
from lexmente.workflows.workbench.selections import Scope, Selection
from lexmente.workflows.workspace import Workspace

_OWN = "a.provenance = 'user' AND NOT a.withdrawn AND NOT a.adjudicates"
# Holds for an instance `i` of the batch and the task that `batch_and_task` gives as ?1 and ?2.
IN_BATCH_AND_TASK = """(?2 IS NULL OR i.task = ?2)
    AND (?1 IS NULL OR i.id IN (SELECT instance_id FROM batch_instances WHERE batch_id = ?1))"""


@dataclass(frozen=True, slots=True)
class Batch:
    """`design` is how it was drawn, and `done` how many instances each annotator has labelled."""

    name: str
    task: str
    size: int
    design: dict[str, Any]
    done: dict[str, int]


@dataclass(frozen=True, slots=True)
class BatchItem:
    """`text[start:end]` between its neighbouring sentences, with no one's label or prediction."""

    id: int
    task: str
    lemma: str
    text: str
    start: int
    end: int
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Turn:
    """An annotator's next item, at `position` (from 1) in a batch of `size`."""

    item: BatchItem
    position: int
    done: int
    size: int


def draw_sample(
    lexicon: Workspace,
    name: str | None,
    size: int,
    selection: Selection | None = None,
    *,
    strategy: str = "random",
    by: str | None = None,
    seed: int = 0,
) -> Batch:
    """Keep up to `size` instances as a batch, in an order that tells nothing about them.

    `sampling.draw` says which. Asking again in the same way gives the stored batch. Without a
    name, it gets one made from its design.
    """
    (strategy,) = spelt_as_known("strategy", [strategy], STRATEGIES)
    if size < 1:
        raise InputError(f"a sample of {size} is empty; ask for 1 or more")
    if by and strategy != "stratified":
        raise InputError("only a stratified sample has strata; add --strategy stratified")
    by = by or "label"
    scope = Scope(lexicon, selection or Selection())
    design = {"strategy": strategy, "seed": seed, "size": size}
    design |= {"by": by} if strategy == "stratified" else {}
    design |= {key: value for key, value in asdict(scope.selection).items() if value}
    written = json.dumps(design, ensure_ascii=False)
    name = checked_name("a batch", f"{strategy}-{text_hash(written)[:6]}" if name is None else name)
    row = {"name": name, "task": scope.task.name, "design": written}
    drawn = draw(scope, size, strategy, by, seed)
    with lexicon.database.writing() as connection:
        stored = connection.execute(select(schema.batches).filter_by(name=name)).first()
        if stored is None:
            if not drawn:
                raise NotFoundError(
                    "nothing stored is left to draw with these filters; see `lexmente corpus list`"
                )
            (key,) = add_rows(connection, schema.batches, [row])
            members = [
                {"batch_id": key, "position": position, "instance_id": instance}
                for position, instance in enumerate(drawn, start=1)
            ]
            connection.execute(insert(schema.batch_instances), members)
        elif stored.design != row["design"]:
            raise InputError(f"the batch {name} was drawn in another way; choose another name")
    return next(batch for batch in list_batches(lexicon.database) if batch.name == name)


def list_batches(database: Database) -> list[Batch]:
    """Progress is no secret, so `main` counts also what `blinding` hides."""
    done: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for row in database.query(
        f"""SELECT b.batch_id, a.annotator, count(DISTINCT b.instance_id) AS done
        FROM batch_instances b JOIN main.annotations a ON a.instance_id = b.instance_id
        WHERE {_OWN} GROUP BY 1, 2"""
    ):
        done[row["batch_id"]][row["annotator"]] = row["done"]
    rows = database.query(
        """SELECT *, (SELECT count(*) FROM batch_instances WHERE batch_id = id) AS size
        FROM batches ORDER BY id"""
    )
    return [
        Batch(row["name"], row["task"], row["size"], json.loads(row["design"]), done[row["id"]])
        for row in rows
    ]


def batch_row(database: Database, name: str) -> dict[str, Any]:
    for row in database.query("SELECT id, task FROM batches WHERE name = ?", name.strip()):
        return row
    raise NotFoundError(f"no batch {name!r}; see `lexmente instances batches`")


def batch_and_task(
    database: Database, batch: str | None, task: str | None
) -> tuple[int | None, str | None]:
    """The parameters of `IN_BATCH_AND_TASK`. A batch has its own task; None stands for any."""
    return (None, task) if batch is None else (batch_row(database, batch)["id"], None)


def members(database: Database, batch: str) -> list[int]:
    """The ids of its instances, in order."""
    sql = "SELECT instance_id FROM batch_instances WHERE batch_id = ? ORDER BY position"
    return [row["instance_id"] for row in database.query(sql, batch_row(database, batch)["id"])]


def remove_batch(database: Database, name: str) -> None:
    """Its labels stay, and its unlabelled instances can be drawn again."""
    key = batch_row(database, name)["id"]
    with database.writing() as connection:
        connection.execute(delete(schema.batches).filter_by(id=key))


def items(database: Database, ids: Sequence[int]) -> list[BatchItem]:
    """The instances of these ids that exist, in this order."""
    neighbour = """coalesce((SELECT n.text FROM sentences n WHERE n.document_id = s.document_id
        AND n.start IS NOT NULL AND n.id {} s.id ORDER BY n.id {} LIMIT 1), '')"""
    rows = database.query(
        f"""SELECT i.id, i.task, i.lemma, s.text, i.start, i."end",
            {neighbour.format("<", "DESC")} AS before, {neighbour.format(">", "ASC")} AS after
        FROM json_each(?) j CROSS JOIN instances i ON i.id = j.value
        JOIN sentences s ON s.id = i.sentence_id ORDER BY j.key""",
        json.dumps(list(ids)),
    )
    return [BatchItem(**row) for row in rows]


def next_instance(database: Database, batch: str, annotator: str, *, after: int = 0) -> Turn | None:
    """The first instance that the annotator has not labelled, or None when there is none.

    To skip one, give its position as `after`; skipped ones come round again at the end.
    """
    rows = database.query(
        f"""SELECT position, instance_id, EXISTS (SELECT 1 FROM annotations a
            WHERE a.instance_id = b.instance_id AND a.annotator = ? AND {_OWN}) AS done
        FROM batch_instances b WHERE batch_id = ? ORDER BY position""",
        checked_name("an annotator", annotator),
        batch_row(database, batch)["id"],
    )
    waiting = [row for row in rows if not row["done"]]
    if not waiting:
        return None
    row = next((row for row in waiting if row["position"] > after), waiting[0])
    (item,) = items(database, [row["instance_id"]])
    return Turn(item, row["position"], len(rows) - len(waiting), len(rows))
