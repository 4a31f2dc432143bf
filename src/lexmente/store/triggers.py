"""Read and change the modal triggers. `annotate` reads them, so this needs only `sqlite3`."""

from lexmente.domain.triggers import Trigger
from lexmente.store.database import Database, Rows, Transaction, driver_of


def trigger_rows(database: Database) -> Rows:
    return database.query(
        """SELECT t.lemma, upos, labels, frame, polarity, follows, takes, e.id AS entry,
            t.provenance
        FROM triggers t LEFT JOIN entries e ON e.lemma = t.lemma AND upos = 'ADV' ORDER BY 1"""
    )


def read_triggers(database: Database) -> list[Trigger]:
    return [
        Trigger(
            row["lemma"],
            row["upos"],
            tuple(row["labels"].split()),
            row["frame"],
            row["polarity"],
            *(tuple(row[name].split(", ")) if row[name] else () for name in ("follows", "takes")),
        )
        for row in trigger_rows(database)
    ]


def put_triggers(transaction: Transaction, rows: Rows) -> None:
    sql = """REPLACE INTO triggers
        VALUES (:lemma, :upos, :labels, :frame, :polarity, :follows, :takes, :provenance)"""
    driver_of(transaction).executemany(sql, rows)


def delete_own_trigger(transaction: Transaction, lemma: str) -> bool:
    """Returns whether the user had a trigger with that lemma."""
    sql = "DELETE FROM triggers WHERE lemma = ? AND provenance = 'user'"
    return bool(transaction.exec_driver_sql(sql, (lemma,)).rowcount)
