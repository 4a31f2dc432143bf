"""Cross-validate the Chinese model on an independent sample of People's Daily sentences.

    python -m training.score_chinese --sources DATA SAMPLE.tsv

The sample's `text` is the hash of a tagged sentence, and its `start` counts words. The shipped
model has seen those sentences under our own labels, so its recipe is scored instead, on raw text.
Rows whose hash divides by 4 guided our labelling, and are left out. A missed use is an error.
"""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import click

import lexmente
from lexmente.domain.instances import NONE, Instance, text_hash
from lexmente.formats.files import read_text
from lexmente.formats.rows import write_rows
from lexmente.formats.shipped import read_tsv
from lexmente.learning.metrics import Outcome
from lexmente.workflows.models.learning import Learner
from lexmente.workflows.models.located import locate
from training.senses import uses
from training.senses.texts import corpus_file

TASK = "chinese"


def labelled(corpus: Path, labels: Path) -> Iterator[Instance]:
    words_by_hash = {
        text_hash(sentence): [token.rpartition("/")[0] for token in sentence.split()]
        for line in read_text(corpus).splitlines()
        for sentence in re.split(r"(?<=[。！？]/w) ", " ".join(line.split()))
    }
    for row in read_tsv(labels):
        if int(row["text"], 16) % 4:
            words, lemma = words_by_hash[row["text"]], row["lemma"]
            start = len("".join(words[: int(row["start"])]))
            end = start + len(lemma)
            yield Instance("".join(words), start, end, lemma, row["label"], row["also"] or None)


def outcomes(sources: Path, labels: Path) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as folder:
        task = lexmente.open(Path(folder, "fresh.db")).task(TASK)
        scored = locate(task, labelled(corpus_file(sources, "peoples-daily"), labels))
        items = uses.labelled(task, sources).training
        return Learner(task, "scratch").cross_validate(items, scored, seed=0)[0]


@click.command(help=__doc__)
@click.option("--sources", required=True, type=Path, help="The corpora; see docs/data.md.")
@click.argument("labels", type=click.Path(exists=True, path_type=Path))
def main(sources: Path, labels: Path) -> None:
    by_word = defaultdict(list)
    for outcome in outcomes(sources, labels):
        by_word[NONE if outcome.label == NONE else outcome.word].append(outcome.right)
    rejected = by_word.pop(NONE, [])
    rows = dict(sorted(by_word.items()))
    rows["by token"] = [right for word in by_word.values() for right in word]
    rows["by word"] = [mean(word) for word in by_word.values()]
    rows["non-targets"] = rejected
    write_rows(
        {"row": name, "n": len(values), "accuracy": round(mean(values), 3)}
        for name, values in rows.items()
        if values
    )


if __name__ == "__main__":
    main()
