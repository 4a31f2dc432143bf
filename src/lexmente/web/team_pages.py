"""Batches, blind labelling, agreement and adjudication."""

from dataclasses import asdict
from typing import Any

from lexmente.domain.annotations import Parts
from lexmente.domain.errors import spelt_as_known
from lexmente.web import span_editor
from lexmente.web.corpus_pages import selection_of
from lexmente.web.signing_in import BlindError
from lexmente.web.visits import Page, Visit, link
from lexmente.workflows.labelling import answers, disputes, teamwork
from lexmente.workflows.labelling.sampling import STRATEGIES
from lexmente.workflows.labelling.team_sheets import (
    DISPUTE_COLUMNS,
    blind_sheet,
    disagreement_sheet,
)

KEYS = "1234567890abcdefghijklmnopqrtvwxyz"  # s skips, and u undoes


def batches(visit: Visit) -> Page:
    rows = [asdict(batch) for batch in teamwork.list_batches(visit.lexicon.database)]
    columns = list(teamwork.Batch.__annotations__)
    return Page({"batches": rows, "strategies": STRATEGIES}, rows, columns=columns)


def draw(visit: Visit) -> Page:
    batch = teamwork.draw_sample(
        visit.lexicon,
        visit.text("name") or None,
        visit.number("size", least=1),
        selection_of(visit),
        strategy=visit.text("strategy", STRATEGIES[0]),
        by=visit.text("by") or None,
        seed=visit.number("seed", 0),
    )
    return Page(data=asdict(batch), redirect="/batches")


def review(visit: Visit) -> Page:
    database, batch = visit.lexicon.database, visit.text("batch")
    if not batch:
        return Page(redirect="/batches")
    if visit.format not in ("html", "json"):
        return Page(rows=blind_sheet(database, batch, visit.signed_in))
    turn = teamwork.next_instance(database, batch, visit.signed_in, after=visit.number("after", 0))
    if turn is None:
        return Page(_undone(visit), data={"item": None})
    parts = span_editor.for_review(visit, turn.item)
    context = _asking(visit, turn.item, parts) | {"turn": turn, "place": turn.position}
    return Page(context | _undone(visit), data=asdict(turn))


def give_label(visit: Visit) -> Page:
    instance, cells = visit.number("instance"), span_editor.edited(visit)
    answers.give_label(visit.lexicon, instance, visit.signed_in, visit.text("label"), cells)
    return _back(visit, "review", instance, after=visit.text("after"))


def undo_label(visit: Visit) -> Page:
    database, batch = visit.lexicon.database, visit.text("batch")
    undone = answers.undo_label(database, visit.signed_in, batch)
    if undone is None:
        return _nothing_undone(visit, "review")
    before = teamwork.members(database, batch).index(undone.item.id)
    return _back(visit, "review", undone.item.id, after=before, undid=undone.annotation)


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
        size = len(teamwork.members(database, batch)) if batch else 0
        labelled = sum(count > 0 for count in counts)
        context = {"task_name": task, "labelled": labelled, "unlabelled": max(size - labelled, 0)}
        return Page(context | {"compared": any(count > 1 for count in counts)} | _undone(visit))
    first = next((one for one in waiting if one.item.id > after), waiting[0])
    context = _asking(visit, first.item, span_editor.for_adjudication(visit, first))
    context |= {"answers": span_editor.side_by_side(first), "said": first.said}
    context |= {"waiting": len(waiting), "place": first.item.id}
    return Page(context | {"seen": answers.state_of(first.history)} | _undone(visit))


def adjudicate(visit: Visit) -> Page:
    instance, cells = visit.number("instance"), span_editor.edited(visit, whole=True)
    name, label = visit.signed_in, visit.text("label")
    answers.adjudicate(visit.lexicon, instance, name, label, cells, seen=visit.text("seen"))
    return _back(visit, "adjudicate", instance, after=instance)


def undo_adjudication(visit: Visit) -> Page:
    database, batch = visit.lexicon.database, visit.text("batch") or None
    undone = answers.undo_label(
        database, visit.signed_in, batch, visit.task.name, adjudication=True
    )
    if undone is None:
        return _nothing_undone(visit, "adjudicate")
    instance = undone.item.id
    return _back(visit, "adjudicate", instance, after=instance - 1, undid=undone.annotation)


def _undone(visit: Visit) -> dict[str, Any]:
    """What the page says after an undo. `undid` is an annotation's id, or 0 for none."""
    if not (visit.text("undid") and visit.annotator):
        return {}
    key = visit.number("undid")
    undone = answers.undone(visit.lexicon.database, visit.annotator, key)
    return {"undone": undone, "nothing_undone": key == 0}


def _nothing_undone(visit: Visit, page: str) -> Page:
    """Back to the item that was on screen."""
    return _back(visit, page, None, after=visit.number("after", 1, least=1) - 1, undid=0)


def _compared(visit: Visit) -> tuple[str | None, str]:
    """The batch, if any, and the task. With some labels hidden, a comparison would be wrong."""
    database, batch = visit.lexicon.database, visit.text("batch").strip() or None
    task = teamwork.batch_row(database, batch)["task"] if batch else visit.task.name
    for blind in visit.blind_batches:
        if batch in (None, blind) and teamwork.batch_row(database, blind)["task"] == task:
            raise BlindError(blind)
    return batch, task


def _asking(visit: Visit, item: teamwork.BatchItem, parts: Parts | None) -> dict[str, Any]:
    """The item and the labels to choose from, each with its key as far as the keys last."""
    task = visit.lexicon.task(item.task)
    codes = task.choices(item.lemma)
    keys = dict(zip(codes, KEYS, strict=False))
    buttons = [visit.labels[task.scheme][code] | {"key": keys.get(code)} for code in codes]
    return {
        "item": item,
        "task": task,
        "choices": buttons,
        "editor": None if parts is None else span_editor.editor(task, item, parts),
    }


def _back(visit: Visit, page: str, instance: int | None, **query: object) -> Page:
    """To the page that a label came from, at the first item `after` a place."""
    address = link(page, batch=visit.text("batch"), task=visit.text("task"), **query)
    return Page(data={"instance": instance}, redirect=address)
