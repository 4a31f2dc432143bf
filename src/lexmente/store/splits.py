"""Tell the test split that we ship from the one that users set."""

from lexmente.store.database import Database, Transaction


def put_in_test_split(transaction: Transaction, key: int, *, exported: bool) -> None:
    """Reserve an instance, unless the user's row was `exported` from our split and repeats it."""
    sql = """UPDATE instances SET split = 'test', reserved = true
        WHERE id = ? AND (split = 'train' OR NOT ?)"""
    transaction.exec_driver_sql(sql, (key, exported))


def shipped_test_ids(database: Database, task: str) -> set[int]:
    """The test instances that came with our labels, and that no user has reserved since."""
    sql = """SELECT id FROM instances i WHERE task = ? AND split = 'test' AND NOT reserved
        AND EXISTS (SELECT 1 FROM annotations WHERE instance_id = i.id AND provenance != 'user')"""
    return set(database.column(sql, task))
