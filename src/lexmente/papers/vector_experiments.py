"""The five experiments of Rodrigues et al. (2016), on the user's corpora."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from lexmente.domain.progress import Progress
from lexmente.formats.charts import draw_bars
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.formats.word_tests import Analogies
from lexmente.learning.metrics import share
from lexmente.papers.run_rows import Row
from lexmente.store.database import Database
from lexmente.store.runs import find_vector_run, put_vector_run
from lexmente.vectors.corpus import TokenizedCorpus
from lexmente.vectors.recipes import VectorRecipe
from lexmente.vectors.scoring import COUNTS, count_answers
from lexmente.vectors.training import TooLittleTextError, fit

TITLES = {
    1: "Each corpus, and each added in turn",
    2: "Dimensions",
    3: "Only the corpora that helped",
    4: "Two choices of corpora",
    5: "The parameter grid",
}
DIMENSIONS = (100, 200, 300, 400, 500, 600)
GRID = {
    "window": (5, 10),
    "learning_rate": (0.025, 0.05),
    "downsampling": (0, 1e-5),
    "hierarchical": (False, True),
    "negative": (5, 15),
}
_LARGEST = 4  # the second experiment takes this many of the largest increments
_PARTS = 4  # a lone corpus is cut into this many
_LAST_INCREMENT = {"incr": 18, "chosen_incr": 11}  # in the paper


@dataclass
class VectorExperiments:
    """Each run's counts are stored as it ends, so that an interrupted job can resume."""

    database: Database
    corpus: TokenizedCorpus
    analogies: Analogies
    vanilla: VectorRecipe
    dimensions: Sequence[int]
    seed: int
    jobs: int
    progress: Progress
    trained: int = 0  # runs that were not stored yet

    def __post_init__(self) -> None:
        if len(self.corpus.sources) == 1:
            self.corpus = self.corpus.in_parts(_PARTS)
        self._questions = [q for asked in self.analogies.sections.values() for q in asked]
        self._test_set = hashlib.sha256(json.dumps(self._questions).encode()).hexdigest()[:16]
        printed = read_tsv(data_path("lexicon", "vectors", "printed.tsv"))
        self._printed = {(int(r["experiment"]), r["run"], r["dimensions"]): r for r in printed}

    def rows(self) -> Iterator[list[Row]]:
        """The rows of each experiment in turn; each chooses from those before it."""
        sources = sorted(self.corpus.sources, key=lambda name: self.corpus.of_sources([name]).size)
        alone = [self._run(1, "alone", [source]) for source in sources]
        grown = self._increments(1, "incr", sources)
        yield alone + grown

        largest = [run for row in grown[-_LARGEST:] for run in self._sizes(2, row["run"], row)]
        yield largest

        scores = [_restricted(row) for row in grown]
        helped = [s for n, s in enumerate(sources) if scores[n] >= max(scores[: n + 1])]
        chosen = self._increments(3, "chosen_incr", helped)
        yield chosen

        recovered = [s for n, s in enumerate(sources) if n and scores[n] > scores[n - 1]]
        kept = {*helped, *recovered, max(largest, key=_unrestricted)["corpora"][-1]}
        compared = self._sizes(4, "model_1", {"corpora": [s for s in sources if s in kept]})
        compared += self._sizes(4, "model_2", max(reversed(chosen), key=_restricted))
        yield compared

        best = max(compared, key=_unrestricted)
        grid = (dict(zip(GRID, values, strict=True)) for values in product(*GRID.values()))
        yield [
            self._run(5, f"p_{n}", best["corpora"], dimensions=best["dimensions"], **settings)
            for n, settings in enumerate(grid)
        ]

    def _increments(self, experiment: int, series: str, sources: list[str]) -> list[Row]:
        """Add the sources in turn. The largest run takes the number of the paper's largest."""
        first = max(0, _LAST_INCREMENT[series] + 1 - len(sources))
        return [
            self._run(experiment, f"{series}_{first + n}", sources[: n + 1])
            for n in range(len(sources))
        ]

    def _sizes(self, experiment: int, name: str, like: Row) -> list[Row]:
        return [self._run(experiment, name, like["corpora"], dimensions=d) for d in self.dimensions]

    def _run(self, experiment: int, name: str, sources: list[str], **settings: Any) -> Row:
        corpus, recipe = self.corpus.of_sources(sources), replace(self.vanilla, **settings)
        step = f"Experiment {experiment}, {name}, {recipe.dimensions} dimensions"
        counts = self._counts(corpus, recipe, step)
        size = str(recipe.dimensions) if experiment in (2, 4) else ""
        printed = self._printed.get((experiment, name, size), {})
        row = {"experiment": experiment, "run": name, "corpora": sources, "tokens": corpus.size}
        row |= {setting: getattr(recipe, setting) for setting in ("dimensions", *GRID)}
        for prefix in ("restricted_", ""):
            covered, correct = counts[f"{prefix}covered"], counts[f"{prefix}correct"]
            published = printed.get(f"{prefix}accuracy")
            row |= {
                f"{prefix}covered": covered,
                f"{prefix}accuracy": share(correct, covered),
                f"{prefix}published": published and float(published),
            }
        return row

    def _counts(self, corpus: TokenizedCorpus, recipe: VectorRecipe, step: str) -> Row:
        key: Row = {"corpus": corpus.fingerprint, "test_set": self._test_set, "seed": self.seed}
        key["settings"] = json.dumps(asdict(recipe))
        if stored := find_vector_run(self.database, key):
            return stored

        def progress(_: str, done: int, total: int | None) -> None:
            self.progress(step, done, total)

        try:
            space = fit(corpus, corpus.types, recipe, self.seed, self.jobs, progress)
        except TooLittleTextError:
            if corpus.blocks == self.corpus.blocks:
                raise
            return dict.fromkeys(COUNTS, 0)
        row = key | {"tokens": corpus.size} | count_answers(space, self._questions)
        put_vector_run(self.database, row)
        self.trained += 1
        return row


def draw_experiment(rows: Sequence[Row], folder: Path) -> None:
    number = rows[0]["experiment"]
    series = {
        name: [row[column] and 100 * row[column] for row in rows]
        for name, column in (
            ("ours, restricted", "restricted_accuracy"),
            ("ours", "accuracy"),
            ("the paper's, restricted", "restricted_published"),
            ("the paper's", "published"),
        )
    }
    largest = max(row["tokens"] for row in rows)
    title = (
        f"{number}. {TITLES[number]}\nOurs on up to {largest:,} tokens; the paper's on a billion"
    )
    path = folder / f"experiment-{number}.svg"
    draw_bars(path, list(map(_short_name, rows)), series, title, "% of covered analogies")


def _short_name(row: Row) -> str:
    if row["experiment"] in (1, 3):
        return ("" if row["run"] == "alone" else "+ ") + Path(row["corpora"][-1]).name
    return ("{run}" if row["experiment"] == 5 else "{run}, {dimensions}").format_map(row)


def _restricted(row: Row) -> float:
    return row["restricted_accuracy"] or 0.0


def _unrestricted(row: Row) -> float:
    return row["accuracy"] or 0.0
