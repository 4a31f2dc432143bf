"""Batches, blind labelling, agreement and adjudication."""

from dataclasses import asdict
from typing import Any

from lexmente.domain.annotations import Parts
from lexmente.domain.components import SENSE
from lexmente.domain.errors import spelt_as_known
from lexmente.store.batches import Batch, batch_row, list_batches, members
from lexmente.store.instances import StoredInstance
from lexmente.web import span_editor
from lexmente.web.corpus_pages import selection_of
from lexmente.web.visits import BlindError, Page, Visit, link
from lexmente.workflows.labelling import answers, disputes, teamwork
from lexmente.workflows.labelling.sampling import STRATEGIES
from lexmente.workflows.labelling.sense_cells import senses_of
from lexmente.workflows.labelling.team_sheets import (
    DISPUTE_COLUMNS,
    blind_sheet,
    disagreement_sheet,
)

KEYS = "1234567890abcdefghijklmnopqrtvwxyz"  # s skips, and u undoes


def batches(visit: Visit) -> Page:
    rows = [asdict(batch) for batch in list_batches(visit.lexicon.database)]
    columns = list(Batch.__annotations__)
    return Page({"batches": rows, "strategies": STRATEGIES}, rows, columns=columns)


def draw(visit: Visit) -> Page:
    name, size = visit.text("name") or None, visit.number("size", least=1)
    selection = selection_of(visit)
    strategy, by, seed = visit.text("strategy", "random"), visit.text("by"), visit.number("seed", 0)
    visit.refuse_ignored()
    batch = teamwork.draw_sample(
        visit.lexicon, name, size, selection, strategy=strategy, by=by, seed=seed
    )
    return Page(data=asdict(batch), redirect="/batches")


def review(visit: Visit) -> Page:
    database, (batch, _) = visit.lexicon.database, _chosen(visit)
    if not batch:
        return Page(redirect="/batches")
    if visit.format not in ("html", "json"):
        return Page(rows=blind_sheet(visit.lexicon, batch, visit.signed_in))
    turn = teamwork.next_instance(database, batch, visit.signed_in, after=visit.number("after", 0))
    if turn is None:
        return Page(_undone(visit), data={"item": None})
    parts = span_editor.for_review(visit, turn.item)
    context = _asking(visit, turn.item, parts) | {"turn": turn, "place": turn.position}
    return Page(context | _undone(visit), data=asdict(turn))


def give_label(visit: Visit) -> Page:
    instance, cells = visit.number("instance"), span_editor.edited(visit)
    cells |= _sense_field(visit)
    answers.give_label(visit.lexicon, instance, visit.signed_in, visit.text("label"), cells)
    return _back(visit, instance, after=visit.text("after"))


def undo_label(visit: Visit) -> Page:
    database, batch = visit.lexicon.database, visit.text("batch")
    if undone := answers.undo_label(database, visit.signed_in, batch):
        before = members(database, batch)[undone.item.id] - 1
        return _back(visit, undone.item.id, after=before, undid=undone.annotation)
    return _nothing_undone(visit)


def agreement(visit: Visit) -> Page:
    database, (batch, task) = visit.lexicon.database, _compared(visit)
    report = disputes.agreement(database, batch, task)
    waiting = len(disputes.disagreements(database, batch, task))
    context = {"report": report, "waiting": waiting, "scheme": visit.lexicon.task(task).scheme}
    (table,) = spelt_as_known("table", [visit.text("table", "pairs")], disputes.TABLES)
    return Page(context, report[table], report, columns=disputes.TABLES[table])


def adjudication(visit: Visit) -> Page:
    database, (batch, task) = visit.lexicon.database, _compared(visit)
    if visit.format != "html":
        rows = disagreement_sheet(visit.lexicon, batch, task)
        return Page(rows=rows, columns=() if rows else DISPUTE_COLUMNS)
    waiting, after = disputes.disagreements(database, batch, task), visit.number("after", 0)
    if not waiting:
        counts = [len(said) for said in disputes.last_answers(database, batch, task).values()]
        size = len(members(database, batch)) if batch else 0
        labelled = sum(count > 0 for count in counts)
        context = {"task_name": task, "labelled": labelled, "unlabelled": max(size - labelled, 0)}
        return Page(context | {"compared": any(count > 1 for count in counts)} | _undone(visit))
    first = next((one for one in waiting if one.item.id > after), waiting[0])
    asked = _asking(visit, first.item, span_editor.for_adjudication(visit, first))
    # A class alone cannot settle a dispute between its senses.
    asked["choices"] = [one for one in asked["choices"] if not first.splits(one["code"])]
    context = asked | {"answers": span_editor.side_by_side(first), "said": first.said}
    context |= {"waiting": len(waiting), "place": first.item.id}
    return Page(context | {"seen": answers.state_of(first.history)} | _undone(visit))


def adjudicate(visit: Visit) -> Page:
    instance, cells = visit.number("instance"), span_editor.edited(visit, whole=True)
    name, label = visit.signed_in, visit.text("label")
    cells |= _sense_field(visit)
    answers.adjudicate(visit.lexicon, instance, name, label, cells, seen=visit.text("seen"))
    return _back(visit, instance, after=instance)


def undo_adjudication(visit: Visit) -> Page:
    database = visit.lexicon.database
    if undone := answers.undo_label(database, visit.signed_in, *_chosen(visit), adjudication=True):
        return _back(visit, undone.item.id, after=undone.item.id - 1, undid=undone.annotation)
    return _nothing_undone(visit)


def _sense_field(visit: Visit) -> dict[str, str]:
    """A script may send the sense in a field of its own. The buttons send it as the label."""
    return {SENSE: sense} if (sense := visit.text(SENSE)) else {}


def _undone(visit: Visit) -> dict[str, Any]:
    """What the page says after an undo. `undid` is an annotation's id, or 0 for none."""
    if not (visit.text("undid") and visit.annotator):
        return {}
    key = visit.number("undid")
    undone = answers.undone(visit.lexicon.database, visit.annotator, key)
    return {"undone": undone, "nothing_undone": key == 0}


def _nothing_undone(visit: Visit) -> Page:
    """Redirect to the item that was on screen."""
    return _back(visit, None, after=visit.number("after", 1, least=1) - 1, undid=0)


def _chosen(visit: Visit) -> tuple[str | None, str]:
    """The batch that the page is about, if any, and its task."""
    batch = visit.text("batch").strip() or None
    return batch, teamwork.chosen_task(visit.lexicon.database, batch, visit.text("task"))


def _compared(visit: Visit) -> tuple[str | None, str]:
    """Like `_chosen`, but refused while labels are hidden, as a comparison would be wrong."""
    batch, task = _chosen(visit)
    for blind in visit.blind_batches:
        if batch in (None, blind) and batch_row(visit.lexicon.database, blind)["task"] == task:
            raise BlindError([blind])
    return batch, task


def _asking(visit: Visit, item: StoredInstance, parts: Parts | None) -> dict[str, Any]:
    """The item, and the labels and senses to choose from, with a shortcut while `KEYS` last.

    The senses take the keys after the labels', so that a label has the same key for every word.
    """
    task = visit.lexicon.task(item.task)
    codes = task.choices(item.lemma)
    senses = senses_of(visit.lexicon, task, item.lemma)
    keys = dict(zip((*codes, *(sense.id for sense in senses)), KEYS, strict=False))
    buttons = [visit.labels[task.scheme][code] | {"key": keys.get(code)} for code in codes]
    return {
        "item": item,
        "task": task,
        "choices": buttons,
        "senses": [(sense, keys.get(sense.id)) for sense in senses],
        "editor": None if parts is None else span_editor.editor(task, item, parts),
    }


def _back(visit: Visit, instance: int | None, **query: object) -> Page:
    """Redirect to the page that a label came from, at the first item `after` a place."""
    page = visit.path.split("/")[1]
    address = link(page, batch=visit.text("batch"), task=visit.text("task"), **query)
    return Page(data={"instance": instance}, redirect=address)
