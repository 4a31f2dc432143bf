"""Draw instances of the stored corpora for people to label."""

import random
from itertools import zip_longest
from typing import NamedTuple

from lexmente.domain.errors import InputError
from lexmente.domain.grouping import grouped
from lexmente.store.subcorpora import sample_pool, taken_uses
from lexmente.workflows.workbench.selections import Scope, sense_name

STRATEGIES = ("random", "stratified", "least-confident")


class _Instance(NamedTuple):
    id: int
    confidence: float
    stratum: str | None


def draw(scope: Scope, size: int, strategy: str, by: str, seed: int) -> list[int]:
    """The ids of up to `size` instances, shuffled.

    None is labelled by a user or held by a batch, nor stands in a repeat of such an instance's
    sentence. `stratified` takes as many from each value of `by`, as far as they last: `label`,
    `sense`, `lemma` or a field of the documents. `least-confident` also takes rejected candidates.
    """
    scope.require_whole()
    if strategy == "least-confident":
        for corpus, model, _ in scope.labellings:
            if not model:
                raise InputError(
                    f"least-confident needs a model, and none has labelled {corpus}; draw in "
                    f"another way, or run `lexmente train --task {scope.task.name}` and then "
                    f"`lexmente corpus relabel {corpus}`"
                )
    chance = random.Random(seed)
    pool = _pool(scope, by if strategy == "stratified" else "label", strategy == "least-confident")
    chance.shuffle(pool)
    if strategy == "least-confident":
        pool.sort(key=lambda instance: instance.confidence)
    elif strategy == "stratified":
        strata = grouped((instance.stratum, instance) for instance in pool)
        in_turn = zip_longest(*chance.sample(list(strata.values()), len(strata)))
        pool = [instance for turn in in_turn for instance in turn if instance]
    drawn = [instance.id for instance in pool[:size]]
    chance.shuffle(drawn)
    return drawn


def _pool(scope: Scope, by: str, rejected: bool) -> list[_Instance]:
    by_sense = scope.means_senses(by)
    groups = {} if by_sense or by in ("label", "lemma") else scope.groups([by])
    taken, pool, first_copy = taken_uses(scope.part), [], dict[int, int]()
    rows = sample_pool(scope.part, rejected=rejected, with_senses=by_sense)
    for key, lemma, label, sense, confidence, sentence, copy_key, document in rows:
        if first_copy.setdefault(copy_key, sentence) == sentence and (copy_key, lemma) not in taken:
            own = sense_name(sense, lemma, label) if by_sense else lemma if by == "lemma" else label
            stratum = groups.get(document, own)
            pool.append(_Instance(key, confidence, stratum))
    return pool
