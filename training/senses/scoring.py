"""Score a shipped model on our test sets, by sample and by genre, with intervals and baselines.

python -m training.senses.scoring --sources DATA --task adverbs [--model accurate] [--rough]

A baseline gives each word its commonest answer among the scored uses.
"""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from lexmente.api import Lexicon
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import NONE
from lexmente.formats.rows import write_rows
from lexmente.learning.metrics import Outcome, score
from lexmente.workflows.models.located import LocatedInstance, locate, outcomes_of
from training.senses.texts import MODERN
from training.senses.uses import Labelled, labelled
from training.syntax.roughening import plainly_typed

_OTHER_GENRES = set(MODERN) - {"news-br"}


def parts(ours: Labelled, items: Sequence[LocatedInstance]) -> dict[tuple[str, str], list[int]]:
    """The places of the items of each sample: in each corpus, outside the news, and in all."""

    def names() -> Iterator[tuple[tuple[str, str], int]]:
        for place, item in enumerate(items):
            corpus = item.instance.corpus
            for sample in ours.samples[item] or ["earlier"]:
                for genre in (corpus, "all", *["not news"] * (corpus in _OTHER_GENRES)):
                    yield (sample, genre), place

    return dict(sorted(grouped(names()).items()))


def figures(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    scores = score(outcomes)
    row = {name: scores[name] for name in ("n", "accuracy", "interval", "baseline")}
    for by_sense in scores["senses"][:1]:
        row |= {f"sense_{name}": by_sense[name] for name in ("accuracy", "interval", "baseline")}
    return row | {"calibration_error": scores["calibration_error"]}


@click.command(help=__doc__)
@click.option("--sources", required=True, type=Path, help="The corpora; see docs/data.md.")
@click.option("--task", "name", default="adverbs")
@click.option("--model", default="default")
@click.option("--development", is_flag=True, help="Score the development set instead.")
@click.option("--rough", is_flag=True, help="Take away the accents and the capitals first.")
def main(sources: Path, name: str, model: str, development: bool, rough: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        annotator = Lexicon(Path(folder, "fresh.db")).annotator(name, model)
        ours = labelled(annotator.task, sources)
        items = ours.development if development else ours.test
        if name == "chinese":  # as in the paper, only the adverbs count
            items = [item for item in items if item.instance.label != NONE]
        typed = (replace(i.instance, text=plainly_typed(i.instance.text)) for i in items)
        outcomes = outcomes_of(annotator, locate(annotator.task, typed) if rough else items)
    write_rows(
        {"sample": sample, "genre": genre} | figures([outcomes[at] for at in places])
        for (sample, genre), places in parts(ours, items).items()
    )


if __name__ == "__main__":
    main()
