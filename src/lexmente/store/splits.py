"""Tell the test split that we ship from the one that users set."""

from sqlalchemy import exists, select, update

from lexmente.store.database import Database, Transaction
from lexmente.store.schema import annotations, instances


def put_in_test_split(transaction: Transaction, key: int, *, exported: bool) -> None:
    """Reserve an instance, unless the user's row was `exported` from our split and repeats it."""
    reserve = update(instances).filter_by(id=key).values(split="test", reserved=True)
    transaction.execute(reserve.filter_by(split="train") if exported else reserve)


def shipped_test_ids(database: Database, task: str) -> set[int]:
    """The test instances that came with our labels, and that no user has reserved since."""
    key, label = instances.c.id, annotations.c
    ours = exists().where(label.instance_id == key, label.provenance != "user")
    chosen = select(key).filter_by(task=task, split="test", reserved=False).where(ours)
    return set(database.column(chosen))
