"""Draw instances of the stored corpora for people to label."""

import random
from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

from lexmente.workflows.workbench.selections import Scope

STRATEGIES = ("random", "stratified", "least-confident")


class _Instance(NamedTuple):
    id: int
    confidence: float
    stratum: str


def draw(scope: Scope, size: int, strategy: str, by: str, seed: int) -> list[int]:
    """The ids of up to `size` instances, shuffled.

    None is labelled by a user or held by a batch, nor stands in a repeat of such an instance's
    sentence. `stratified` takes as many from each value of `by`, as far as they last: `label`,
    `lemma` or a field of the documents. `least-confident` also takes rejected candidates.
    """
    scope.require_whole()
    chance = random.Random(seed)
    pool = _pool(scope, by if strategy == "stratified" else "label", strategy == "least-confident")
    chance.shuffle(pool)
    if strategy == "least-confident":
        pool.sort(key=lambda instance: instance.confidence)
    elif strategy == "stratified":
        strata = defaultdict(list)
        for instance in pool:
            strata[instance.stratum].append(instance)
        in_turn = zip_longest(*chance.sample(list(strata.values()), len(strata)))
        pool = [instance for turn in in_turn for instance in turn if instance]
    drawn = [instance.id for instance in pool[:size]]
    chance.shuffle(drawn)
    return drawn


def _pool(scope: Scope, by: str, rejected: bool) -> list[_Instance]:
    stratum = {"label": "p.label", "lemma": "i.lemma"}.get(by) or scope.field(by)
    taken = set(
        scope.rows(
            """SELECT s.copy_key, i.lemma FROM instances i JOIN sentences s ON s.id = i.sentence_id
            WHERE i.task = :task AND i.id IN (SELECT instance_id FROM batch_instances UNION
                SELECT instance_id FROM annotations WHERE provenance = 'user' AND NOT withdrawn)"""
        )
    )
    pool, first_copy = [], dict[int, int]()
    for copy_key, lemma, sentence, *instance in scope.rows(
        f"""SELECT s.copy_key, i.lemma, s.id, i.id, p.confidence, {stratum}
        FROM {scope.instances} CROSS JOIN documents d ON d.id = s.document_id
        WHERE {scope.targets(rejected=rejected)} AND {scope.documents()}
        ORDER BY i.sentence_id, i.start"""
    ):
        if first_copy.setdefault(copy_key, sentence) == sentence and (copy_key, lemma) not in taken:
            pool.append(_Instance(*instance))
    return pool
