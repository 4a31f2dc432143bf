import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from lexmente.learning import fitting
from lexmente.learning.fitting import Example, fit_constrained
from lexmente.learning.metrics import Outcome, calibration_error, score, wilson_interval
from lexmente.learning.model import Model, Question
from lexmente.learning.recipes import RECIPES
from lexmente.papers.feature_selection import select_features

LABELS = ("a", "b", "c", "none")


@pytest.fixture
def data():
    chance = np.random.default_rng(0)
    table = chance.random((200, 6)) < 0.4
    answers = (table[:, 0] + table[:, 1] * 1 + (chance.random(200) < 0.2)) % 3
    questions = [
        Question({"": [f"f{c}" for c in np.flatnonzero(row)]}, LABELS[:3]) for row in table
    ]
    return table, answers, [Example(q, LABELS[a]) for q, a in zip(questions, answers, strict=True)]


def test_without_constraints_it_is_scikit_learns_logistic_regression(data):
    table, answers, examples = data
    theirs = LogisticRegression(fit_intercept=False)
    theirs.fit(table, answers, sample_weight=np.full(len(table), 1 / fitting._PENALTY))
    ours = fit_constrained(LABELS, examples, None).answer([e.question for e in examples])
    expected = theirs.predict_proba(table).max(axis=1)
    assert [confidence for _, confidence, _ in ours] == pytest.approx(expected, abs=0.01)


def test_only_allowed_labels_are_chosen_and_a_stored_model_agrees(data):
    model = fit_constrained(LABELS, data[2], None)
    questions = [
        Question({"": ["f0", "f1", "never seen"]}, labels) for labels in (LABELS[:3], LABELS[:2])
    ]
    assert [choice[0] for choice in model.answer(questions)] == ["c", "b"]
    stored = Model.from_bytes(model.to_bytes())
    assert stored.scores(questions) == pytest.approx(model.scores(questions), abs=0.01)


def test_a_cue_counts_only_in_its_own_scope():
    names = ["so: x", "x", "só: x", "s: x", "so so: x", "so: y: z"]
    model = Model(("a", "none"), names, np.array([[2**n, 0] for n in range(6)], np.float32))
    asked = [{"so": ["x", "y: z"]}, {"": ["x"], "s": ["x", "y"]}, {"other": ["x"]}, {}]
    scores = model.scores([Question(features, ("a",)) for features in asked])
    assert scores[:, 0].tolist() == [1 + 32, 2 + 8, 0, 0]


def test_scores():
    pairs = ["aa", "aa", "ab", "bb", "ba", "cc"]
    report = score([Outcome("word", label, predicted, 0.75) for label, predicted in pairs])
    assert (report["accuracy"], report["baseline"]) == (0.6667, 0.5)
    assert report["macro_f1"] == round(f1_score(*zip(*pairs, strict=True), average="macro"), 4)
    assert score([Outcome("word", "a", "b", 1, also="b")])["accuracy"] == 1
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    outcomes = [Outcome("w", "a", "a", 0.65), Outcome("w", "a", "b", 0.95)]
    assert calibration_error(outcomes) == pytest.approx((0.35 + 0.95) / 2)


def test_selection_drops_noise_and_copies():
    first, second, noise = np.random.default_rng(0).integers(0, 2, (3, 400))
    assert select_features(np.array([noise, first, second, first]).T, first * 2 + second) == [1, 2]


def test_the_encoder_recipe_keeps_the_shipped_weights_and_obeys_a_correction():
    recipe = RECIPES["encoder"]
    labels = ("a", "b", "none")
    base = Model(labels, ["old", "cue"], np.array([[0, 4, 0], [6, 0, 0]], np.float32))

    def asked(feature, *vector):
        return Question({"": [feature]}, labels[:2], np.array(vector, np.float32))

    examples = [Example(asked("x", 2, 0), "a", 0.05), Example(asked("x", 0, 2), "b", 0.05)] * 5
    model = recipe.fit(labels, [*examples, Example(asked("cue", 0, 0), "b", binding=True)], base)
    questions = [asked("old", 0, 0), asked("cue", 0, 0), asked("x", 2, 0), asked("x", 0, 2)]
    assert [label for label, _, _ in model.answer(questions)] == ["b", "b", "a", "b"]
