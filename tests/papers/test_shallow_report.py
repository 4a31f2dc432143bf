from pathlib import Path

import pytest

from lexmente.papers.shallow_report import measure_treebanks, recorded

TREEBANK = Path(__file__).parents[3] / "shared/corpora/treebanks/bosque-dev.conllu.gz"


@pytest.mark.skipif(not TREEBANK.exists(), reason="needs the Bosque treebank")
def test_the_recorded_scores_are_current():
    expected = {row["measure"]: row["ours"] for row in recorded() if row["corpus"] == "bosque-dev"}
    measured = {row["measure"]: row["ours"] for row in measure_treebanks([TREEBANK])}
    assert measured == pytest.approx(expected, abs=0.2)
