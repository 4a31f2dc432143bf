"""With `-s`, this prints the numbers of questions that the manual gives."""

from itertools import combinations
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexmente.domain.errors import InputError
from lexmente.workflows.entries.deciding import Questioner
from lexmente.workflows.entries.judgments import Judgments, ParaphraseTest, Profile
from lexmente.workflows.entries.question_trees import QuestionTree

USUAL = "Normalmente, a Ana janta cedo."
FRANK = "O Rui falou francamente com a Ana."


@pytest.fixture(scope="module")
def judgments(shipped):
    return Judgments(shipped.database)


def questions_asked(judgments, profiles, declined=()):
    """Answer as each profile would, and both ways where it has no firm judgment.

    Every path must end in the profile's class. Gives each profile's mean and greatest length.
    """
    sentences = {test: "Uma frase." for test in judgments.tests if test not in declined}
    questioner = Questioner(judgments, profiles, sentences)
    plan = questioner.plan({})

    def follow(profile, question):
        assert question.test not in declined
        lengths = []
        for answer, outcome in (("yes", question.if_yes), ("no", question.if_no)):
            if not profile.rejects(question.test, answer):
                assert outcome.question or outcome.labels == (profile.label,)
                rest = follow(profile, plan[outcome.question - 1]) if outcome.question else (0, 0)
                lengths.append(rest)
        return 1 + mean(usual for usual, _ in lengths), 1 + max(most for _, most in lengths)

    return [follow(profile, plan[0]) for profile in questioner.left_by({})]


def summary(name, lengths):
    usual, most = mean(usual for usual, _ in lengths), max(most for _, most in lengths)
    print(f"\n{name}: {len(lengths)} cases, mean {usual:.2f}, at most {most}")
    return usual, most


def test_one_question_settles_any_two_classes(judgments):
    pairs = combinations(judgments.classes.values(), 2)
    lengths = [length for pair in pairs for length in questions_asked(judgments, pair)]
    assert summary("pairs of classes", lengths) == (1, 1)


def test_every_sense_of_every_ambiguous_entry_leads_to_its_class(shipped, judgments):
    entries = [entry for entry in shipped.index.entries if entry.labels[1:]]
    profiles = (judgments.of_senses(shipped.database, entry) for entry in entries)
    lengths = [length for senses in profiles for length in questions_asked(judgments, senses)]
    usual, most = summary(f"senses of {len(entries)} entries", lengths)
    assert usual < 1.2 and most <= 3


def test_each_of_the_twelve_classes_is_reached(judgments):
    lengths = questions_asked(judgments, list(judgments.classes.values()))
    usual, most = summary("all twelve classes", lengths)
    assert usual < 4.2 and most <= 6


@settings(max_examples=25)
@given(st.data())
def test_classes_are_reached_whichever_tests_are_declined(judgments, data):
    classes = st.sets(st.sampled_from(list(judgments.classes)), min_size=2, max_size=6)
    profiles = [judgments.classes[label] for label in sorted(data.draw(classes))]
    declined = data.draw(st.sets(st.sampled_from(list(judgments.tests)), min_size=10))
    assert len(questions_asked(judgments, profiles, declined)) == len(profiles)


def test_the_tree_looks_beyond_the_cheapest_question():
    passed = {"only-a": "a", "only-c": "c", "halves": "ab"}
    profiles = [
        Profile(label, {test: "yes" if label in by else "no" for test, by in passed.items()}, {})
        for label in "abcd"
    ]
    efforts = {"only-a": 1.0, "only-c": 1.0, "halves": 1.2}
    tests = [ParaphraseTest(name, "", "", effort, frozenset()) for name, effort in efforts.items()]
    assert QuestionTree(profiles, tests).next_test(profiles).id == "halves"


def test_a_defining_test_is_asked_and_settles_class_and_sense(shipped):
    asked = shipped.decide("normalmente", USUAL)
    (question,) = asked.plan
    assert (asked.status, asked.label, asked.model_agrees) == ("open", None, None)
    assert (question.test, question.sentence) == ("habit", "Em geral, a Ana janta cedo.")
    assert (question.if_yes.labels, question.if_no.labels) == (("PAh",), ("MV",))

    usual = shipped.decide("normalmente", USUAL, answers={"Habit": "YES"})
    assert (usual.status, usual.label, usual.model_agrees) == ("settled", "PAh", True)
    assert [sense.label for sense in usual.senses] == ["PAh"]
    assert usual.reasons[0].rules_out == ("MV",)
    against = shipped.decide("normalmente", USUAL, answers={"habit": "no"})
    assert (against.label, against.model_label, against.model_agrees) == ("MV", "PAh", False)


def test_a_speaker_who_is_never_sure_is_asked_nothing_twice_and_settles_nothing(shipped):
    answers = {}
    while (decision := shipped.decide("normalmente", USUAL, answers=answers)).plan:
        assert decision.plan[0].test not in answers
        answers[decision.plan[0].test] = "unsure"
    assert (decision.status, decision.labels) == ("unsettled", ("PAh", "MV"))


def test_a_declined_test_is_skipped_and_named(shipped):
    decision = shipped.decide("de repente", "De repente, a Ana saiu.", all_classes=True)
    assert "viewpoint" in decision.declined  # it needs a base adjective
    assert decision.declined.keys().isdisjoint(question.test for question in decision.plan)


def test_evaluation_and_certainty_are_parted_by_their_meaning(shipped):
    sentence = "Previsivelmente, a Ana saiu."
    (question,) = shipped.decide("previsivelmente", sentence, answers={"how": "no"}).plan
    assert (question.test, question.sentence) == ("meaning-PAa", None)
    assert (question.if_yes.labels, question.if_no.labels) == (("PAa",), ("PAm",))


def test_answers_that_fit_no_sense_name_the_nearest_and_the_class_that_they_fit(shipped):
    answers = {"saying": "no", "how-much": "no", "viewpoint": "yes"}
    decision = shipped.decide("francamente", FRANK, answers=answers)
    assert (decision.status, decision.label) == ("contradictory", None)
    assert (decision.conflicts, decision.other_labels) == ({"MS": ("viewpoint",)}, ("MP",))
    wider = shipped.decide("francamente", FRANK, answers=answers, all_classes=True)
    assert (wider.label, wider.senses) == ("MP", ())


def test_an_unlisted_word_has_every_class_open_and_a_word_of_one_class_no_question(shipped):
    assert len(shipped.decide("blogueiramente", "Ela escreve blogueiramente.").labels) == 12
    decision = shipped.decide("abruptamente", "A festa acabou abruptamente.")
    assert (decision.label, decision.plan, len(decision.senses)) == ("MV", (), 2)


def test_a_users_judgment_counts_though_it_goes_against_the_class(lexicon, write):
    edit = "sense,lemma,label,test_viewpoint\nabruptamente.2,abruptamente,MV,yes\n"
    lexicon.import_entries(write("edit.csv", edit))
    answers = {"viewpoint": "yes", "how": "yes"}
    decision = lexicon.decide(
        "abruptamente", "Desce abruptamente.", answers=answers, all_classes=True
    )
    assert [sense.id for sense in decision.senses] == ["abruptamente.2"]


@pytest.mark.parametrize(
    ("sentence", "answers", "message"),
    [
        ("A Ana saiu.", {}, "lacks normalmente"),
        ("A Ana saiu anormalmente.", {}, "lacks normalmente"),
        (USUAL, {"clef": "no"}, "unknown test 'clef'"),
        (USUAL, {"cleft": "perhaps"}, "give yes, no or unsure"),
        (USUAL, {"cleft": "no", "Cleft": "yes"}, "both no and yes"),
    ],
)
def test_bad_requests(shipped, sentence, answers, message):
    with pytest.raises(InputError, match=message):
        shipped.decide("normalmente", sentence, answers=answers)
