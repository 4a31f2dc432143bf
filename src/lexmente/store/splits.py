"""Tell our test split from the one that users set."""

from sqlalchemy import Connection

from lexmente.store.database import Database


def put_in_test_split(connection: Connection, instance_id: int, *, exported: bool) -> None:
    """At a user's word. A row that was `exported` from our test split only repeats ours."""
    connection.exec_driver_sql(
        """UPDATE instances SET split = 'test', reserved = 1
        WHERE id = ? AND NOT (? AND split = 'test')""",
        (instance_id, exported),
    )


def shipped_test_ids(database: Database, task: str) -> set[int]:
    """The test instances that came with our labels, and that no user has reserved since."""
    rows = database.query(
        """SELECT id FROM instances i WHERE task = ? AND split = 'test' AND NOT reserved
        AND EXISTS (SELECT 1 FROM annotations WHERE instance_id = i.id AND provenance != 'user')""",
        task,
    )
    return {row["id"] for row in rows}
