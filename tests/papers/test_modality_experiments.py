import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

from lexmente.papers import modality_experiments, svm_trials
from lexmente.papers.run_rows import run_rows


def test_weighted_scores_agree_with_scikit_learn():
    labels, predicted = np.random.default_rng(0).integers(0, 3, (2, 50))
    expected = precision_recall_fscore_support(labels, predicted, average="weighted")[:3]
    assert svm_trials.weighted_scores(labels, predicted) == pytest.approx(expected)


def test_the_corrected_test_is_the_plain_one_with_a_wider_error():
    first, second = np.random.default_rng(1).random((2, 10))
    plain = stats.ttest_rel(first, second).statistic
    assert svm_trials.paired_p(first, second) == pytest.approx(
        2 * stats.t.sf(abs(plain) / 3.5**0.5, 9)
    )
    assert svm_trials.paired_p(first, first) == 1


@pytest.fixture
def files(write):
    """Thirty sentences in which only the subject's tag tells the value."""
    rows, trees = ["text\tlemma\tlabel"], []
    for number in range(30):
        tag, label = (("PROPN", "deontic_permission"), ("NOUN", "epistemic_possibility"))[
            number % 2
        ]
        words = [
            (f"X{number}", tag, 4, "nsubj"),
            ("já", "ADV", 4, "advmod"),
            ("não", "ADV", 4, "advmod"),
            ("permite", "VERB", 0, "root"),
        ]
        rows.append(f"{' '.join(word[0] for word in words)}\tpermitir\t{label}")
        trees += [
            f"{n}\t{form}\t{form}\t{upos}\t_\t_\t{head}\t{relation}\t_\t_"
            for n, (form, upos, head, relation) in enumerate(words, start=1)
        ] + [""]
    return write("own.tsv", "\n".join(rows)), write("own.conllu", "\n".join(trees) + "\n")


def test_path_features_come_from_the_trees(command, lexicon, files):
    lexicon.import_instances(files[0], task="modality")
    rows = command("reproduce", "modality", "--trees", files[1], "--format", "json").rows
    f1 = {row["column"]: row for row in rows if (row["table"], row["row"]) == ("6", "permitir")}
    assert len(f1) == 9 and f1["path+context"]["printed"] == 0.807
    assert f1["path"]["computed"] == 1 and f1["path"]["note"].startswith("F1; better")
    assert f1["context"]["computed"] < 0.6
    best = next(row for row in rows if row["table"] == "information gain")
    assert (best["column"], best["computed"]) == ("left sibling tag=NOUN", 1)
    assert [row["column"] for row in rows if row["table"] == "learning curve"] == [
        "10 sentences",
        "20 sentences",
    ]
    assert len(lexicon.database.query("SELECT * FROM runs WHERE paper = 'modality'")) == 18
    printed = {row["column"]: row for row in rows if row["table"] == "6" and row["row"] != "mean"}
    for run in run_rows(lexicon.database):
        row = printed[run["learner"]]
        assert run["score"] == pytest.approx(row["computed"], abs=0.001)
        assert (run["measure"], run["published"]) == ("F1", row["printed"])
        assert run["note"] in row["note"]


def test_without_trees_every_combination_runs_on_our_parses(shipped, write):
    uses = [("Ele permite", "deontic_permission"), ("Permite", "epistemic_possibility")]
    lines = [
        f"{opening} a entrada de {number} pessoas.\tpermitir\t{label}"
        for number in range(2, 12)
        for opening, label in uses
    ]
    path = write("own.tsv", "text\tlemma\tlabel\n" + "\n".join(lines))
    rows = modality_experiments.run_experiments(shipped, path)
    f1 = {r["column"]: r["computed"] for r in rows if (r["table"], r["row"]) == ("6", "permitir")}
    assert len(f1) == 9 and None not in f1.values()
    assert f1["path"] == 1 and f1["baseline"] < 0.5  # only the subject tells the value


def test_the_mean_is_over_the_verbs_that_were_run(shipped, files, write):
    more = "".join(f"\nY{n} sabe nadar\tsaber\tinternal_capacity" for n in range(5))
    two = write("two.tsv", files[0].read_text("utf-8") + more)
    rows = modality_experiments.run_experiments(shipped, two)
    permitir, saber, mean = (r for r in rows if (r["table"], r["column"]) == ("6", "baseline"))
    for key in ("printed", "computed"):
        assert mean[key] == pytest.approx((permitir[key] + saber[key]) / 2, abs=1e-3)
