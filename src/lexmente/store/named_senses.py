"""Keep the senses that annotations and predictions name in step with the lexicon."""

from sqlalchemy import Connection, Exists, Table, exists, select, update

from lexmente.store.schema import annotations, entries, instances, predictions, senses

_NAMING = (annotations, predictions)


def rename_sense(connection: Connection, old: str, new: str) -> None:
    for table in _NAMING:
        connection.execute(update(table).filter_by(sense=old).values(sense=new))


def follow_senses(connection: Connection, *, first_annotation: int | None = None) -> None:
    """Give each use that names a sense the class which that sense now has.

    A withdrawn sense passes its uses to the one that replaces it, or that it had replaced. With
    no such heir they keep its id, which the views ignore until the sense is restored.
    With `first_annotation`, only the annotations from that id on are looked at.
    """
    old, heir = senses.alias().c, senses.alias().c
    linked = (heir.replaces == old.id) | (heir.id == old.replaces)
    heirs = connection.execute(
        select(old.id, heir.id).where(old.withdrawn, ~heir.withdrawn, linked)
    )
    successors = heirs.all()
    for table in _NAMING if first_annotation is None else (annotations,):
        changed = update(table).where(table.c.sense.is_not(None))
        if first_annotation is not None:
            changed = changed.where(table.c.id >= first_annotation)
        for withdrawn, successor in successors:
            connection.execute(changed.filter_by(sense=withdrawn).values(sense=successor))
        other_class = select(senses.c.label).where(
            senses.c.id == table.c.sense, senses.c.label != table.c.label, ~senses.c.withdrawn
        )
        moved = changed.where(other_class.exists(), is_of_its_word(table))
        connection.execute(moved.values(label=other_class.scalar_subquery()))


def is_of_its_word(table: Table) -> Exists:
    """The condition that a row's sense is one of its instance's word, withdrawn or not."""
    return exists().where(
        senses.c.id == table.c.sense,
        entries.c.id == senses.c.entry_id,
        instances.c.id == table.c.instance_id,
        instances.c.lemma == entries.c.lemma,
    )
