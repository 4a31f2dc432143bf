"""Record what a corpus was labelled with, and refuse those whose counts would mislead."""

import shlex
from collections.abc import Sequence

from lexmente.domain.errors import InputError
from lexmente.domain.instances import text_hash
from lexmente.store.corpus_labels import lexicon_state
from lexmente.store.database import Database
from lexmente.store.subcorpora import Labelling
from lexmente.tasks.base import Task

NO_MODEL = "no model"


def fingerprint(database: Database, task: Task) -> str:
    """Join a hash of the task's lexicon, a hash of its targets and its features' version."""
    return f"{_lexicon_hash(database, task)}:{_targets_hash(task)}:{task.features_version}"


def require_same_targets(task: Task, labellings: Sequence[Labelling]) -> None:
    cause = f"was searched for other targets than {task.name} now has"
    _require_same(task, labellings, 1, _targets_hash(task), cause)


def require_comparable(database: Database, task: Task, labellings: Sequence[Labelling]) -> None:
    """Refuse corpora unless they share the present lexicon, one model and the same features."""
    cause = "was labelled before the lexicon's words or classes changed"
    _require_same(task, labellings, 0, _lexicon_hash(database, task), cause)
    models = {each.model for each in labellings}
    if len(models) > 1 or len({each.fingerprint for each in labellings} - {None}) > 1:
        causes = "models" if len(models) > 1 else "releases"
        listed = "; ".join(f"{each.corpus}: {each.model or NO_MODEL}" for each in labellings)
        raise InputError(
            f"the corpora were labelled with different {causes} ({listed}), so their counts "
            "cannot be compared; run `lexmente corpus relabel` on each, or choose with --corpus"
        )


def _require_same(
    task: Task, labellings: Sequence[Labelling], place: int, now: str, cause: str
) -> None:
    """Refuse a corpus whose fingerprint has a part at `place` that differs from `now`."""
    for corpus, _, recorded in labellings:
        if recorded and recorded.split(":")[place : place + 1] not in ([], [now]):
            relabel = f"lexmente corpus relabel {shlex.quote(corpus)} --task {task.name}"
            raise InputError(f"{corpus} {cause}; run `{relabel}`, which keeps people's labels")


def _lexicon_hash(database: Database, task: Task) -> str:
    return text_hash(lexicon_state(database, task.definition))


def _targets_hash(task: Task) -> str:
    return text_hash("\n".join(sorted(task.definition.targets)))
