"""Our shallow-processing figures beside those of the TagShare paper (Barreto et al. 2006)."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lexmente.formats.shipped import data_path, read_tsv

CAVEAT = (
    "The corpora differ: the paper's figures are on its own TagShare corpus and tagset, "
    "so they set a scale and are no head-to-head comparison. Scores are percentages."
)
RECORDED = (
    "Ours are as recorded for the shipped weights, which never trained on these sentences, though "
    "design choices were made on them; the entities are model-labelled. To measure anew, "
    "name CoNLL-U files, or the corpora's folder with --data."
)
HELD_OUT = ("bosque-dev", "porttinari-dev", "petrogold-dev")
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
    from lexmente.portuguese.pipeline import load_pipeline
    from lexmente.workflows.morphology_scores import treebank_scores
    from lexmente.workflows.papers.shallow_scores import read_treebank, score_treebank

    figures = read_tsv(data_path("lexicon", "portuguese", "tagshare-figures.tsv"))
    for path in paths:
        corpus = path.name.removesuffix(".gz").removesuffix(".conllu")
        scores = score_treebank(load_pipeline(), read_treebank(path))
        for figure in figures:
            right, total = scores[figure["key"]]
            items = total // 2 if "F1" in figure["measure"] else total
            if total:
                row = _row(figure["measure"], corpus, right / total, items)
                yield row | {"paper": _paper(figure), "paper_measure": figure["paper_measure"]}
        for score in treebank_scores(path):
            if score.measure.endswith("generated") and score.n:
                yield _row(score.measure, corpus, score.share, score.n)


def measure_folder(data: Path) -> Iterator[Row]:
    """Every score, from a folder laid out as for training."""
    from lexmente.workflows.entity_scores import entity_scores
    from lexmente.workflows.morphology_scores import morphobr_scores

    yield from measure_treebanks(data / f"corpora/treebanks/{name}.conllu.gz" for name in HELD_OUT)
    for score in morphobr_scores(data / "reference"):
        yield _row(score.measure, "MorphoBr", score.share, score.n)
    for found in entity_scores(data / "corpora"):
        if ":" in found.measure:  # the totals
            yield _row(f"entities, {found.measure}, F1", "model-labelled", found.f1, found.labelled)


def _row(measure: str, corpus: str, share: float, items: int) -> Row:
    return dict(
        zip(COLUMNS, (measure, corpus, round(100 * share, 2), items, None, ""), strict=True)
    )


def _paper(row: dict[str, str]) -> float | None:
    return float(row["paper"]) if row["paper"] else None
