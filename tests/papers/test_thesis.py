import pytest

from lexmente.domain.instances import Instance
from lexmente.papers import thesis_experiments
from lexmente.papers.thesis_features import thesis_features
from lexmente.papers.thesis_tables import descriptive_tables


def test_the_tables_reproduce_and_every_difference_is_explained(shipped):
    rows = descriptive_tables(shipped.database)
    cells = {(r["table"], r["row"], r["column"]): (r["printed"], r["computed"]) for r in rows}
    assert cells["3.3", "total", "tokens"] == (100_576, 100_576)
    assert cells["3.3", "2", "adverbs"] == (81, 80)
    assert cells["3.4", "PAs", "constructions"] == (5, 4)
    assert cells["3.10", "HEDic only", "adverbs"] == (62, 62)
    assert cells["4.3", "MV", "instances"] == (857, 857)
    assert {row["table"] for row in rows} == {"4.3", *(f"3.{n}" for n in range(2, 11))}
    for row in rows:
        assert bool(row["note"]) == (row["printed"] != row["computed"])
        assert "Unexplained" not in (row["note"] or "")


def test_a_new_difference_is_not_explained_away(lexicon):
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("UPDATE thesis_rows SET classes = 'MV' WHERE row = 1")
    notes = {(r["table"], r["row"]): r["note"] for r in descriptive_tables(lexicon.database)}
    assert notes["3.4", "MF"] == "Unexplained: +1."


def test_the_seventeen_features():
    text = "Na cidade, normalmente compramos o pão."
    (features,) = thesis_features([Instance(text, 11, 22, "normalmente", "PAh")])
    assert " ".join(map(str, features.values())) == (
        "FALSE FALSE TRUE FALSE FALSE FALSE 1 AFTER TRUE FALSE FALSE PREP DA CN V DA CN"
    )


@pytest.fixture
def few_instances(lexicon):
    with lexicon.database.writing() as connection:
        words = "'sexualmente', 'francamente'"
        connection.exec_driver_sql(f"DELETE FROM instances WHERE lemma NOT IN ({words})")
    return lexicon


def test_experiments_are_stored_beside_the_published_scores(few_instances, monkeypatch):
    monkeypatch.setattr(thesis_experiments, "_FOLDS", 3)
    rows = thesis_experiments.run_experiments(few_instances)
    per_word = {row["row"]: row for row in rows if row["table"] == "5.1"}
    assert len(per_word) == 10 and per_word["BN"]["printed"] == 0.83
    assert per_word["BN"]["computed"] > per_word["MFS"]["computed"]
    (stored,) = few_instances.database.query(
        """SELECT accuracy, avg(label = predicted) AS recounted, count(*) AS n FROM runs
        JOIN run_predictions ON run_id = id
        WHERE learner = 'BN' AND experiment LIKE 'Table 5.1:%'"""
    )
    assert (stored["n"], stored["accuracy"]) == (100, pytest.approx(stored["recounted"]))


def test_arff(few_instances, tmp_path):
    thesis_experiments.export_arff(few_instances, tmp_path / "adverbs.arff")
    header, data = (tmp_path / "adverbs.arff").read_text("utf-8").split("@data\n")
    assert header.count("@attribute") == 19 and "'CLOSEV' numeric" in header
    assert {line.count(",") for line in data.splitlines()} == {18}
