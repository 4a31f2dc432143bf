"""Read and change the modal triggers. `annotate` reads them, so reading needs only `sqlite3`."""

from lexmente.domain.triggers import Trigger
from lexmente.store.database import Database, Rows, Transaction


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
    from lexmente.store.schema import triggers

    if rows:
        transaction.execute(triggers.insert().prefix_with("OR REPLACE"), rows)


def delete_own_trigger(transaction: Transaction, lemma: str) -> bool:
    """Returns whether the user had a trigger with that lemma."""
    from lexmente.store.schema import triggers

    own = triggers.delete().filter_by(lemma=lemma, provenance="user")
    return bool(transaction.execute(own).rowcount)
