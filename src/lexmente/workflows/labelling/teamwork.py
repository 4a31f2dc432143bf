"""Team annotation: batches to label blind, undoing, disagreements and their adjudication.

Each write is one short transaction, and only ever adds a label or marks one as withdrawn.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any

from sqlalchemy import delete, insert, select, text

from lexmente.domain.errors import InputError, NotFoundError, spelt_as_known
from lexmente.domain.instances import text_hash
from lexmente.learning import agreement as measures
from lexmente.store import schema
from lexmente.store.database import Database
from lexmente.store.instances import add_annotations, add_rows, standing_components
from lexmente.tasks.base import choices
from lexmente.workflows.labelling.components import NO_MORE, More
from lexmente.workflows.labelling.sampling import STRATEGIES, draw
from lexmente.workflows.workbench.selections import Scope, Selection, checked_name

if TYPE_CHECKING:
    from lexmente.workflows.lexicon import Lexicon

_OWN = "a.provenance = 'user' AND NOT a.withdrawn AND NOT a.adjudicates"
_STANDS = """SELECT id FROM standing_annotations WHERE instance_id = :instance_id AND label = :label
    AND annotator = :annotator AND adjudicates = :adjudicates AND provenance = :provenance
    AND (:also IS NULL OR also = :also)"""
_IN_BATCH = "(?1 IS NULL OR i.id IN (SELECT instance_id FROM batch_instances WHERE batch_id = ?1))"


@dataclass(frozen=True, slots=True)
class Batch:
    """`design` is how it was drawn, and `done` how many instances each annotator has labelled."""

    name: str
    task: str
    size: int
    design: dict[str, Any]
    done: dict[str, int]


@dataclass(frozen=True, slots=True)
class Item:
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

    item: Item
    position: int
    done: int
    size: int


@dataclass(frozen=True, slots=True)
class Disagreement:
    item: Item
    labels: dict[str, str]  # by annotator


def draw_sample(
    lexicon: "Lexicon",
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


def members(database: Database, batch: str) -> list[int]:
    """The ids of its instances, in order."""
    sql = "SELECT instance_id FROM batch_instances WHERE batch_id = ? ORDER BY position"
    return [row["instance_id"] for row in database.query(sql, batch_row(database, batch)["id"])]


def remove_batch(database: Database, name: str) -> None:
    """Its labels stay, and its unlabelled instances can be drawn again."""
    key = batch_row(database, name)["id"]
    with database.writing() as connection:
        connection.execute(delete(schema.batches).filter_by(id=key))


def items(database: Database, ids: Sequence[int]) -> list[Item]:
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
    return [Item(**row) for row in rows]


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


def give_label(
    lexicon: "Lexicon", instance: int, annotator: str, label: str, more: More = NO_MORE
) -> None:
    """Add the annotator's label. An earlier one of theirs stays, as history."""
    add_labels(lexicon, {instance: (label, more)}, annotator, adjudicates=False)


def adjudicate(
    lexicon: "Lexicon", instance: int, annotator: str, label: str, more: More = NO_MORE
) -> None:
    """Settle an instance. The annotators' labels stay, and agreement still counts them."""
    add_labels(lexicon, {instance: (label, more)}, annotator, adjudicates=True)


def add_labels(
    lexicon: "Lexicon",
    labels: Mapping[int, tuple[str, More]],
    annotator: str,
    *,
    adjudicates: bool,
) -> int:
    """Store labels by instance id, all or none, and return how many were new.

    One that already stands is not stored again, so a form sent twice is undone in one step.
    """
    given = {"annotator": checked_name("an annotator", annotator), "adjudicates": adjudicates}
    rows = []
    with lexicon.database.writing() as connection:
        for key, (label, more) in labels.items():
            by_id = select(schema.instances).filter_by(id=key)
            instance = connection.execute(by_id).first() if 0 < key < 2**63 else None
            if instance is None:
                raise NotFoundError(f"no instance {key}; its corpus may have been removed")
            task = lexicon.task(instance.task)
            (label,) = spelt_as_known("label", [label], choices(task, instance.lemma))
            row = {"instance_id": key, "scheme": task.scheme, "label": label, "provenance": "user"}
            also = more.also and spelt_as_known("label", [more.also], task.labels)[0]
            row |= given | {"also": also}
            stands = connection.scalar(text(_STANDS), row)
            if not stands or (
                more.components and more.components != standing_components(connection, stands)
            ):
                rows.append(row | {"components": more.components})
        return len(add_annotations(connection, rows))


def undo_label(
    database: Database, annotator: str, batch: str | None = None, *, adjudication: bool = False
) -> int | None:
    """Withdraw the annotator's last label, or last adjudication, and return its instance's id."""
    key = None if batch is None else batch_row(database, batch)["id"]
    with database.writing() as connection:
        return connection.exec_driver_sql(
            f"""UPDATE annotations SET withdrawn = 1 WHERE id = (
                SELECT a.id FROM annotations a CROSS JOIN instances i ON i.id = a.instance_id
                WHERE {_IN_BATCH} AND a.annotator = ?2 AND a.adjudicates = ?3
                AND a.provenance = 'user' AND NOT a.withdrawn ORDER BY a.id DESC LIMIT 1)
            RETURNING instance_id""",
            (key, checked_name("an annotator", annotator), adjudication),
        ).scalar()


def disagreements(
    database: Database, batch: str | None = None, task: str = "adverbs"
) -> list[Disagreement]:
    """The instances that await adjudication, in a batch or else in the whole task."""
    said = _last_words(database, batch, task)
    settled = database.query("SELECT instance_id FROM annotations WHERE adjudicates > withdrawn")
    disputed = {key for key, labels in said.items() if len(set(labels.values())) > 1}
    waiting = sorted(disputed - {row["instance_id"] for row in settled})
    return [Disagreement(item, said[item.id]) for item in items(database, waiting)]


def agreement(
    database: Database, batch: str | None = None, task: str = "adverbs"
) -> dict[str, Any]:
    """Agreement before adjudication, on the `n` instances that two or more users labelled.

    `kappa` is Cohen's for two annotators, else Fleiss's; `alpha` is Krippendorff's. A figure is
    None where it is not defined. `pairs` has each two annotators, and `confusions` counts the
    pairs of labels given to one instance, commonest first.
    """
    shared = [said for said in _last_words(database, batch, task).values() if len(said) > 1]
    units = [list(said.values()) for said in shared]
    paired: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for said in shared:
        for first, second in combinations(sorted(said), 2):
            paired[first, second].append((said[first], said[second]))
    pairs = [
        {"first": first, "second": second, "n": len(labels)}
        | {"observed": _rounded(measures.observed_agreement(labels))}
        | {"kappa": _rounded(measures.cohen_kappa(labels))}
        for (first, second), labels in sorted(paired.items())
    ]
    confused = Counter(
        tuple(sorted(pair)) for labels in paired.values() for pair in labels if pair[0] != pair[1]
    )
    figures: dict[str, Any] = dict.fromkeys(("observed", "kappa", "alpha"))
    if units:
        figures = {
            "observed": _rounded(measures.observed_agreement(units)),
            "kappa": _rounded(measures.fleiss_kappa(units)) if pairs[1:] else pairs[0]["kappa"],
            "alpha": _rounded(measures.krippendorff_alpha(units)),
        }
    return {
        "n": len(units),
        "annotators": sorted({name for said in shared for name in said}),
        **figures,
        "pairs": pairs,
        "confusions": [
            {"first": first, "second": second, "n": count}
            for (first, second), count in sorted(confused.items(), key=lambda c: (-c[1], c[0]))
        ],
    }


def _last_words(database: Database, batch: str | None, task: str) -> dict[int, dict[str, str]]:
    """Each user's last label, by instance and name."""
    chosen = {"id": None, "task": task} if batch is None else batch_row(database, batch)
    said: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for row in database.query(
        f"""SELECT a.instance_id, a.annotator, a.label
        FROM annotations a CROSS JOIN instances i ON i.id = a.instance_id
        WHERE {_IN_BATCH} AND i.task = ?2 AND {_OWN} ORDER BY a.id""",
        chosen["id"],
        chosen["task"],
    ):
        said[row["instance_id"]][row["annotator"]] = row["label"]
    return said


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 4)
