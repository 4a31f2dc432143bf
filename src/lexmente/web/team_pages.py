"""Batches, blind labelling, agreement and adjudication."""

from dataclasses import asdict
from typing import Any

from lexmente.tasks.base import choices
from lexmente.web.corpus_pages import selection_of
from lexmente.web.signing_in import BlindError
from lexmente.web.span_editor import edited, editor
from lexmente.web.visits import Page, Visit, link
from lexmente.workflows.labelling import teamwork
from lexmente.workflows.labelling.sampling import STRATEGIES
from lexmente.workflows.labelling.team_sheets import blind_sheet, disagreement_sheet

KEYS = "1234567890abcdefghijklmnopqrtvwxyz"  # s skips, and u undoes


def batches(visit: Visit) -> Page:
    rows = [asdict(batch) for batch in teamwork.list_batches(visit.lexicon.database)]
    return Page({"batches": rows, "strategies": STRATEGIES}, rows)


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
        return Page(data={"item": None})
    context = _asking(visit, turn.item, visit.signed_in) | {"turn": turn, "place": turn.position}
    return Page(context, data=asdict(turn))


def give_label(visit: Visit) -> Page:
    instance = visit.number("instance")
    teamwork.give_label(
        visit.lexicon, instance, visit.signed_in, visit.text("label"), edited(visit, instance)
    )
    return _back(visit, "review", instance, visit.text("after"))


def undo_label(visit: Visit) -> Page:
    database, batch = visit.lexicon.database, visit.text("batch")
    instance = teamwork.undo_label(database, visit.signed_in, batch)
    places = database.query(
        "SELECT position FROM batch_instances WHERE batch_id = ? AND instance_id = ?",
        teamwork.batch_row(database, batch)["id"],
        instance,
    )
    return _back(visit, "review", instance, places[0]["position"] - 1 if places else None)


def agreement(visit: Visit) -> Page:
    database, (batch, task) = visit.lexicon.database, _compared(visit)
    report = teamwork.agreement(database, batch, task)
    waiting = len(teamwork.disagreements(database, batch, task))
    context = {"report": report, "waiting": waiting, "scheme": visit.lexicon.task(task).scheme}
    return Page(context, report["pairs"], report)


def adjudication(visit: Visit) -> Page:
    chosen = visit.lexicon.database, *_compared(visit)
    if visit.format != "html":
        return Page(rows=disagreement_sheet(*chosen))
    waiting, after = teamwork.disagreements(*chosen), visit.number("after", 0)
    if not waiting:
        return Page()
    first = next((one for one in waiting if one.item.id > after), waiting[0])
    context = {"said": first.labels, "waiting": len(waiting), "place": first.item.id}
    return Page(_asking(visit, first.item, None) | context)


def adjudicate(visit: Visit) -> Page:
    instance = visit.number("instance")
    teamwork.adjudicate(
        visit.lexicon, instance, visit.signed_in, visit.text("label"), edited(visit, instance)
    )
    return _back(visit, "adjudicate", instance, instance)


def undo_adjudication(visit: Visit) -> Page:
    database, batch = visit.lexicon.database, visit.text("batch") or None
    instance = teamwork.undo_label(database, visit.signed_in, batch, adjudication=True)
    return _back(visit, "adjudicate", instance, instance and instance - 1)


def _compared(visit: Visit) -> tuple[str | None, str]:
    """The batch, if any, and the task. With some labels hidden, a comparison would be wrong."""
    database, batch = visit.lexicon.database, visit.text("batch").strip() or None
    task = teamwork.batch_row(database, batch)["task"] if batch else visit.task.name
    for blind in visit.blind_batches:
        if batch in (None, blind) and teamwork.batch_row(database, blind)["task"] == task:
            raise BlindError(blind)
    return batch, task


def _asking(visit: Visit, item: teamwork.Item, annotator: str | None) -> dict[str, Any]:
    """The item and the labels to choose from, each with its key as far as the keys last."""
    task = visit.lexicon.task(item.task)
    codes = choices(task, item.lemma)
    keys = dict(zip(codes, KEYS, strict=False))
    buttons = [visit.labels[task.scheme][code] | {"key": keys.get(code)} for code in codes]
    return {
        "item": item,
        "task": task,
        "choices": buttons,
        "editor": editor(visit, item, annotator),
    }


def _back(visit: Visit, page: str, instance: int | None, after: object) -> Page:
    """To the page that a label came from, at the first item `after` a place."""
    address = link(page, batch=visit.text("batch"), task=visit.text("task"), after=after)
    return Page(data={"instance": instance}, redirect=address)
