"""Score the Chinese model on People's Daily sentences, from raw text without tags or spaces.

    python training/score_chinese.py 199801.txt [--labels chinese.tsv]

It scores the shipped model on the test split. With `--labels`, whose `text` is the hash of a
tagged sentence and whose `start` counts its words, it cross-validates the shipped recipe instead,
as the shipped model has seen those sentences under our own labels. Rows whose hash divides by 4
guided our labelling, and are left out. A use that the model misses is an error.
"""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import click
from insertions import add_insertions

import lexmente
from lexmente.domain.instances import NONE, Instance, text_hash
from lexmente.formats.files import read_text
from lexmente.formats.rows import write_rows
from lexmente.formats.shipped import read_tsv
from lexmente.learning.metrics import Outcome
from lexmente.workflows.models.learning import Learner
from lexmente.workflows.models.located import locate, outcomes_of
from lexmente.workflows.models.training import stored_items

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


def outcomes(corpus: Path, labels: Path | None) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as folder:
        lexicon = lexmente.open(Path(folder, "fresh.db"))
        lexicon.add_corpus("peoples-daily", corpus, task=TASK, kind="tagged")
        add_insertions(lexicon, TASK)
        items, held_out = stored_items(lexicon, TASK)
        if labels is None:
            return outcomes_of(lexicon.annotator(TASK), held_out)
        task = lexicon.task(TASK)
        scored = locate(task, labelled(corpus, labels))
        return Learner(task, "scratch").cross_validate(items, scored, seed=0)[0]


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--labels", type=click.Path(exists=True, path_type=Path))
def main(corpus: Path, labels: Path | None) -> None:
    by_word = defaultdict(list)
    for outcome in outcomes(corpus, labels):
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
