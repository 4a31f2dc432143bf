"""Read a task's annotations for a colleague, and merge a colleague's with those stored."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import exists, func, select, update

from lexmente.domain.components import ORIGINAL, Components
from lexmente.domain.instances import IMPORTED, Instance
from lexmente.store.database import Database, Rows, Transaction
from lexmente.store.instances import CORPUS_NAME, add_annotations, add_instances
from lexmente.store.registry import add_model, make_active
from lexmente.store.schema import annotations, corpora, documents, instances, sentences

FLAGS = ("adjudicates", "withdrawn", "bare")
# Ids differ between databases, so an annotation of an instance is known by these.
_IDENTITY = ("annotator", "created_at", "label", "also", "adjudicates")


def annotated_instances(database: Database, task: str) -> Rows:
    """Each instance that anyone has labelled, with all its `annotations`, oldest first."""
    own = (sentences.c.text, *instances.c["start", "end", "lemma", "split"], CORPUS_NAME)
    upheld = annotations.alias()
    original = func.json_extract(upheld.c.attributes, f"$.{ORIGINAL}").label(ORIGINAL)
    found: dict[int, dict[str, Any]] = {}
    for row in database.query(
        select(instances.c.id, *own, *annotations.c[_IDENTITY[:-1] + FLAGS], original)
        .select_from(annotations.join(instances).join(sentences).join(documents).join(corpora))
        .join(upheld, upheld.c.id == func.coalesce(annotations.c.upholds, annotations.c.id))
        .where(instances.c.task == task)
        .order_by(instances.c.id, annotations.c.id)
    ):
        instance = {column.name: row.pop(column.name) for column in own}
        history = found.setdefault(row.pop("id"), instance).setdefault("annotations", [])
        history.append(row | {flag: bool(row[flag]) or None for flag in FLAGS})
    return list(found.values())


def add_active_model(transaction: Transaction, about: Mapping[str, Any], weights: bytes) -> None:
    """A model that is stored already changes nothing, whichever is active."""
    if add_model(transaction, about, weights):
        make_active(transaction, about["task"], about["id"], take_over=True)


def merge_instances(
    transaction: Transaction, task: str, given: Sequence[Mapping[str, Any]]
) -> None:
    """Add what is new in rows like those of `annotated_instances`. Nothing stored is lost."""
    labelled = exists().where(annotations.c.instance_id == instances.c.id)
    stored = defaultdict(list)
    wanted = {row["text"] for row in given}
    for key, *place in transaction.execute(
        select(instances.c.id, sentences.c.text, *instances.c["start", "end"])
        .join_from(instances, sentences)
        .where(instances.c.task == task)
        .order_by(~labelled, instances.c.id)
    ):
        if place[0] in wanted:
            stored[tuple(place)].append(key)

    ids: dict[int, int] = {}
    new: dict[int, Instance] = {}
    copies: Counter[tuple[Any, ...]] = Counter()  # each repeat of a sentence has its own labels
    for number, row in enumerate(given):
        same = text, start, end = row["text"], row["start"], row["end"]
        copies[same] += 1
        if stored[same]:
            ids[number] = stored[same].pop(0)
        else:
            corpus = row["corpus"] + f" (copy {copies[same]})" * (copies[same] > 1)
            new[number] = Instance(text, start, end, row["lemma"], "", corpus=corpus)
    if new:
        added = add_instances(transaction, IMPORTED, task, list(new.values()))
        ids.update(zip(new, added, strict=True))

    histories = defaultdict(list)
    for old in transaction.execute(select(annotations).filter_by(scheme=task)).mappings():
        histories[old["instance_id"]].append(old)
    rows = []
    for number, row in enumerate(given):
        if row["split"] == "test":
            transaction.execute(update(instances).filter_by(id=ids[number]).values(split="test"))
        rows += [
            said | {"instance_id": ids[number], "scheme": task, "provenance": "user"}
            for said in _news(transaction, row["annotations"], histories[ids[number]])
        ]
    add_annotations(transaction, rows)


def _news(transaction: Transaction, given: Any, history: list[Any]) -> Rows:
    """The given annotations that are not stored. One that its author has undone is undone here."""
    news, unmatched = [], list(history)
    for said in given:
        row = {"also": None, **dict.fromkeys(FLAGS, False), **said}
        original = row.pop(ORIGINAL, None)
        twin = next((old for old in unmatched if all(old[k] == row[k] for k in _IDENTITY)), None)
        if twin is None:
            # The last one stored stands, so one that was overruled here comes in as withdrawn.
            row["withdrawn"] |= any(_overrules(old, row) for old in history)
            news.append(row | {"components": Components({ORIGINAL: original} if original else {})})
        else:
            unmatched.remove(twin)
            if row["withdrawn"]:
                undoing = update(annotations).filter_by(id=twin["id"]).values(withdrawn=True)
                transaction.execute(undoing)
    return news


def _overrules(old: Any, new: Any) -> bool:
    rivals = old["adjudicates"] if new["adjudicates"] else old["annotator"] == new["annotator"]
    return bool(rivals and not old["withdrawn"] and old["created_at"] > new["created_at"])
