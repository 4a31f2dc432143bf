"""Our shallow-processing figures beside those of the TagShare paper (Barreto et al. 2006)."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lexmente.formats.shipped import data_path, read_tsv
from lexmente.learning.metrics import Score

CAVEAT = (
    "The corpora differ: the paper's figures are on its own TagShare corpus and tagset, "
    "so they set a scale and are no head-to-head comparison. Scores are percentages."
)
RECORDED = (
    "Ours are as recorded for the shipped weights, which never trained on these sentences, though "
    "design choices were made on them; the entities are model-labelled. To measure anew, "
    "name CoNLL-U files, or the corpora's folder with --data."
)
HELD_OUT = ("bosque-dev", "porttinari-dev", "petrogold-dev", "dantestocks-dev")
COLUMNS = ("measure", "corpus", "ours", "items", "paper", "paper_measure")

Row = dict[str, Any]


def recorded() -> list[Row]:
    """What `measure_folder` gave for the shipped weights."""
    rows = read_tsv(data_path("lexicon", "portuguese", "shallow-scores.tsv"))
    return [
        row | {"ours": float(row["ours"]), "items": int(row["items"]), "paper": _paper(row)}
        for row in rows
    ]


def measure_treebanks(paths: Iterable[Path]) -> Iterator[Row]:
    """The pipeline's and the generators' scores on each CoNLL-U file."""
    from lexmente.papers.morphology_scores import treebank_scores
    from lexmente.papers.shallow_scores import read_treebank, score_treebank
    from lexmente.portuguese.pipeline import load_pipeline

    figures = read_tsv(data_path("lexicon", "portuguese", "tagshare-figures.tsv"))
    for path in paths:
        corpus = path.name.removesuffix(".gz").removesuffix(".conllu")
        scores = score_treebank(load_pipeline(), list(read_treebank(path)))
        for figure in figures:
            if (score := scores[figure["key"]]).labelled:
                row = _row(figure["measure"], corpus, score)
                yield row | {"paper": _paper(figure), "paper_measure": figure["paper_measure"]}
        for measure, score in treebank_scores(path).items():
            if measure.endswith("generated") and score.labelled:
                yield _row(measure, corpus, score)


def measure_folder(data: Path) -> Iterator[Row]:
    """Every score, from a folder laid out as for training."""
    from lexmente.papers.entity_scores import entity_scores
    from lexmente.papers.morphology_scores import morphobr_scores

    yield from measure_treebanks(data / f"corpora/treebanks/{name}.conllu.gz" for name in HELD_OUT)
    for measure, score in morphobr_scores(data / "reference").items():
        yield _row(measure, "MorphoBr", score)
    for measure, score in entity_scores(data / "corpora").items():
        if ":" in measure:  # the totals
            yield _row(f"entities, {measure}, F1", "model-labelled", score)


def _row(measure: str, corpus: str, score: Score) -> Row:
    cells = (measure, corpus, round(100 * score.f1, 2), score.labelled, None, "")
    return dict(zip(COLUMNS, cells, strict=True))


def _paper(row: dict[str, str]) -> float | None:
    return float(row["paper"]) if row["paper"] else None
