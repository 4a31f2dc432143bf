"""Team annotation: draw a batch to label blind, and lead each annotator through it."""

import json
from dataclasses import asdict, dataclass

from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.instances import text_hash
from lexmente.domain.names import checked_name
from lexmente.domain.selections import Selection
from lexmente.store import batches
from lexmente.store.database import Database
from lexmente.store.instances import StoredInstance, stored_instances
from lexmente.store.tasks import task_names
from lexmente.workflows.labelling.sampling import STRATEGIES, draw
from lexmente.workflows.workbench.selections import Scope
from lexmente.workflows.workspace import Workspace


@dataclass(frozen=True, slots=True)
class Turn:
    """An annotator's next item, at `position` (from 1) in a batch of `size`."""

    item: StoredInstance
    position: int
    done: int
    size: int


def draw_sample(
    workspace: Workspace,
    name: str | None,
    size: int,
    selection: Selection | None = None,
    *,
    strategy: str = "random",
    by: str | None = None,
    seed: int = 0,
) -> batches.Batch:
    """Keep up to `size` instances as a batch, in an order that tells nothing about them.

    `sampling.draw` says which. Asking again in the same way gives the stored batch. Without a
    name, it gets one made from its design.
    """
    (strategy,) = spelt_as_known("strategy", [strategy], STRATEGIES)
    if size < 1:
        raise InputError(f"a sample of {size} is empty; ask for 1 or more")
    if by and strategy != "stratified":
        raise InputError("only a stratified sample has strata; add --strategy stratified")
    by = by or "label"
    scope = Scope(workspace, selection or Selection())
    design = {"strategy": strategy, "seed": seed, "size": size}
    design |= {"by": by} if strategy == "stratified" else {}
    design |= {key: value for key, value in asdict(scope.selection).items() if value}
    written = json.dumps(design, ensure_ascii=False)
    name = checked_name("a batch", f"{strategy}-{text_hash(written)[:6]}" if name is None else name)
    drawn = draw(scope, size, strategy, by, seed)
    batches.add_batch(workspace.database, name, scope.task.name, written, drawn)
    return next(one for one in batches.list_batches(workspace.database) if one.name == name)


def chosen_task(database: Database, batch: str | None, task: str | None) -> str:
    """The batch's task, which `task` must not contradict; else `task`, or the first one."""
    known = task_names(database)
    task = task and spelt_as_known("task", task, known)[0]
    own: str | None = None if batch is None else batches.batch_row(database, batch)["task"]
    if own and task and own != task:
        raise InputError(f"the batch {batch} is of the task {own}, not {task}; leave --task out")
    return own or task or known[0]


def next_instance(database: Database, batch: str, annotator: str, *, after: int = 0) -> Turn | None:
    """The first instance that the annotator has not labelled, or None when there is none.

    To skip one, give its position as `after`; skipped ones come round again at the end.
    """
    rows = batches.progress(database, batch, checked_name("an annotator", annotator))
    waiting = [row for row in rows if not row["done"]]
    if not waiting:
        return None
    row = next((row for row in waiting if row["position"] > after), waiting[0])
    (item,) = stored_instances(database, [row["instance_id"]]).values()
    return Turn(item, row["position"], len(rows) - len(waiting), len(rows))
