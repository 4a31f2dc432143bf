"""How well a user's task finds its words, and how quickly it learns their uses.

    python benchmarks/new_task.py finding|se|curves --sources DATA

Lemmas and labels are those that the treebanks' annotators gave. The task sees only raw text, so
its trees are our parser's, which learned from none of these sentences.
"""

import argparse
import gzip
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, stdev

from lexmente.domain.instances import Instance, sentence_key
from lexmente.domain.tasks import TaskDefinition
from lexmente.formats.conllu import Record, read_sentences
from lexmente.tasks.base import Task
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.models.learning import Learner
from lexmente.workflows.models.located import LocatedInstance, outcomes_of
from lexmente.workflows.reading import Passage

TARGETS = [
    "passar",
    "fazer",
    "ir",
    "ser",
    "poder",
    "caso",
    "vez",
    "novo",
    "se",
    "de",
    "este",
    "seu",
    "ainda",
    "como",
]
SE = (("petrogold-dev",), "se", ("expl:pass", "expl:pv", "expl:impers", "mark"))
UNSEEN = ("bosque-dev", "gsd-dev", "petrogold-dev")
CURVES = (
    (UNSEEN, "que", ("mark", "nsubj", "obj", "obl", "fixed")),
    (UNSEEN, "ser", ("cop", "aux:pass", "root")),
)
SIZES = (25, 50, 100, 200, 400)
HELD_OUT = 400  # uses
BATCH = 25  # labels asked for between one model and the next


def read_treebank(sources: Path, name: str) -> Iterator[Record]:
    path = sources / "corpora" / "treebanks" / f"{name}.conllu.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from read_sentences(lines, name)


def new_task(word: str, labels: Sequence[str] = ("use",)) -> Task:
    return Task(TaskDefinition("new", "pt", "new", tuple(labels), (word,)))


def finding(sentences: Sequence[Record], lemma: str) -> tuple[int, float, float]:
    """How many uses a lemma has, and the precision and recall of a task with no model."""
    passages = [Passage(sentence.text, layout="sentence") for sentence in sentences]
    found = Annotator(new_task(lemma), None).annotate(passages)
    uses = right = 0
    for sentence, hits in zip(sentences, found, strict=True):
        for word in sentence.words:
            if word.lemma.lower() == lemma:
                uses += 1
                right += any(word.start <= hit.start < word.end for hit in hits)
    return uses, right / sum(map(len, found)), right / uses


def labelled_uses(
    sources: Path, treebanks: Sequence[str], lemma: str, labels: Sequence[str]
) -> tuple[Task, list[LocatedInstance]]:
    """Each use, labelled with its relation. One that the task does not find counts as an error."""
    task, uses = new_task(lemma, labels), []
    for sentence in (one for name in treebanks for one in read_treebank(sources, name)):
        assert sentence.tree is not None
        text = sentence.text
        for word, relation in zip(sentence.words, sentence.tree.relations, strict=True):
            if word.lemma.lower() == lemma and relation in labels:
                found = next((c for c in task.find(text) if word.start <= c.start < word.end), None)
                instance = Instance(text, word.start, word.end, lemma, relation)
                uses.append(LocatedInstance(instance, found, sentence_key(text)))
    return task, uses


def shuffled(uses: Sequence[LocatedInstance], seed: int) -> list[LocatedInstance]:
    """In random order, with the uses of one sentence together."""
    return sorted(uses, key=lambda use: random.Random(use.key + seed).random())


def results(
    task: Task, known: Sequence[LocatedInstance], others: Sequence[LocatedInstance]
) -> list[bool]:
    """Whether a model of the known uses gets each of the others right, as `annotate` would."""
    return [one.right for one in outcomes_of(Annotator(task, Learner(task).fit(known)), others)]


def cross_validated(task: Task, uses: Sequence[LocatedInstance], size: int, seed: int) -> float:
    """Accuracy on all uses. Each tenth of the sentences gets a model of `size` other uses."""
    order, right = shuffled(uses, seed), []
    keys = list(dict.fromkeys(use.key for use in order))
    for held in (set(keys[fold::10]) for fold in range(10)):
        known = [use for use in order if use.key not in held][:size]
        right += results(task, known, [use for use in order if use.key in held])
    return mean(right)


def baseline(uses: Sequence[LocatedInstance]) -> float:
    return max(Counter(use.instance.label for use in uses).values()) / len(uses)


def least_confident_first(task: Task, pool: Sequence[LocatedInstance]) -> list[LocatedInstance]:
    """The first batch is random; each later one is what the model so far is least sure of."""
    learner, known = Learner(task), list(pool[:BATCH])
    rest = [use for use in pool[BATCH:] if use.candidate]
    while len(known) < SIZES[-1]:
        outcomes = learner.outcomes(learner.fit(known), rest)
        ranked = sorted(zip(outcomes, rest, strict=True), key=lambda pair: pair[0].confidence)
        known += [use for _, use in ranked[:BATCH]]
        rest = [use for _, use in ranked[BATCH:]]
    return known


def print_curves(sources: Path, draws: int) -> None:
    """Both orders choose from one pool, and are scored on the uses of other sentences."""
    print("| Word | Order |", " | ".join(map(str, SIZES)), "|")
    for treebanks, lemma, labels in CURVES:
        task, uses = labelled_uses(sources, treebanks, lemma, labels)
        print(f"{lemma}: {len(uses)} uses, baseline {baseline(uses):.2f}")
        for name in ("random", "least confident"):
            curves = []
            for order in (shuffled(uses, seed) for seed in range(draws)):
                held = order[:HELD_OUT]
                seen = {use.key for use in held}
                pool = [use for use in order if use.key not in seen]
                pool = pool if name == "random" else least_confident_first(task, pool)
                curves.append([mean(results(task, pool[:size], held)) for size in SIZES])
            means = (f"{mean(scores):.2f}" for scores in zip(*curves, strict=True))
            print(f"| {lemma} | {name} |", " | ".join(means), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("finding", "se", "curves"))
    parser.add_argument("--sources", type=Path, required=True, help="holds corpora/treebanks")
    parser.add_argument("--draws", type=int, default=10)
    options = parser.parse_args()
    if options.what == "finding":
        names = ("bosque-dev", "porttinari-dev")
        sentences = [one for name in names for one in read_treebank(options.sources, name)]
        for lemma in TARGETS:
            print("| {} | {} | {:.3f} | {:.3f} |".format(lemma, *finding(sentences, lemma)))
    elif options.what == "se":
        task, uses = labelled_uses(options.sources, *SE)
        print(f"{len(uses)} uses, baseline {baseline(uses):.3f}")
        started = time.process_time()
        Learner(task).fit(uses)
        print(f"{time.process_time() - started:.1f} s to tag them and fit a model")
        for size in (50, 100, len(uses) * 9 // 10):
            scores = [cross_validated(task, uses, size, seed) for seed in range(options.draws)]
            print(f"{size} labels: {mean(scores):.3f} ± {stdev(scores):.3f}")
    else:
        print_curves(options.sources, options.draws)


if __name__ == "__main__":
    main()
