"""Settle the class of an adverb in a user's sentence, by asking them a few of the tests."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args
from unicodedata import normalize

from lexmente.domain.errors import InputError, spelt_as_known
from lexmente.domain.instances import Hit
from lexmente.domain.lexicon import Sense
from lexmente.portuguese.spelling import fold
from lexmente.workflows.entries.judgments import (
    Judgments,
    ParaphraseTest,
    Profile,
    meaning_question,
    tells_apart,
)
from lexmente.workflows.entries.paraphrasing import written_tests
from lexmente.workflows.entries.question_trees import QuestionTree
from lexmente.workflows.workspace import Workspace

Answer = Literal["yes", "no", "unsure"]
Status = Literal["settled", "open", "unsettled", "contradictory"]
_MEANING_EFFORT = 2.5  # more than two sound tests, and less than one that often misleads


@dataclass(frozen=True, slots=True)
class Outcome:
    """The classes that an answer leaves open, and the number of the question to ask then."""

    labels: tuple[str, ...]
    question: int | None


@dataclass(frozen=True, slots=True)
class Question:
    """What to judge about a test's `sentence`. A question on the meaning has no sentence."""

    number: int
    test: str
    text: str
    sentence: str | None
    if_yes: Outcome
    if_no: Outcome


@dataclass(frozen=True, slots=True)
class Reason:
    """An answer, with the classes that were open until it was given."""

    test: str
    answer: str
    sentence: str | None
    rules_out: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Decision:
    """Where some answers leave a sentence. `labels` are the classes that fit them all.

    A `settled` one has a `label`, and the entry's `senses` of that class, if any. An `open` one has
    a `plan`, whose first question is the next to ask. An `unsettled` one has run out of questions.
    For both, `declined` says why some sound tests that would part the classes were not written.
    In a `contradictory` one, `conflicts` gives the nearest classes with the answers against them,
    and `other_labels` the classes that do fit, though the entry lacks them.
    """

    word: str
    sentence: str
    status: Status
    label: str | None
    labels: tuple[str, ...]
    senses: tuple[Sense, ...]
    reasons: tuple[Reason, ...]
    plan: tuple[Question, ...]
    declined: Mapping[str, str]
    conflicts: Mapping[str, tuple[str, ...]]
    other_labels: tuple[str, ...]
    model_label: str | None
    model_confidence: float | None
    model_agrees: bool | None


class Questioner:
    """Decides among some profiles. It keeps no answer, so each call gives all of them.

    `sentences` are the tests that can be asked. After them come questions on the meaning, one a
    class and named like `meaning-PAm`, since no test parts PAa from PAm and any may be declined.
    """

    def __init__(
        self, judgments: Judgments, profiles: Sequence[Profile], sentences: Mapping[str, str]
    ) -> None:
        meanings = {f"meaning-{label}": label for label in judgments.classes}
        self.tests = judgments.tests | {
            name: ParaphraseTest(name, "", meaning_question(of), _MEANING_EFFORT, frozenset([of]))
            for name, of in meanings.items()
        }
        self._profiles = []
        for profile in profiles:
            means = {name: "yes" if of == profile.label else "no" for name, of in meanings.items()}
            self._profiles.append(replace(profile, judgments={**profile.judgments, **means}))
        self._sentences, self._askable = sentences, [*sentences, *meanings]
        self._trees: dict[frozenset[str], QuestionTree] = {}

    def left_by(self, answers: Mapping[str, str]) -> list[Profile]:
        return [profile for profile in self._profiles if not _conflicts(profile, answers)]

    def plan(self, answers: Mapping[str, str]) -> list[Question]:
        """Every question that may still be asked. Paths that leave the same profiles share one."""
        unsure = frozenset(test for test, answer in answers.items() if answer == "unsure")
        if unsure not in self._trees:
            tests = [self.tests[name] for name in self._askable if name not in unsure]
            self._trees[unsure] = QuestionTree(self._profiles, tests)
        tree = self._trees[unsure]
        numbers: dict[tuple[Profile, ...], int] = {}
        questions = []

        def outcome(left: tuple[Profile, ...]) -> Outcome:
            if left not in numbers and (test := tree.next_test(left)):
                number = numbers[left] = len(numbers) + 1
                if_yes = outcome(tuple(p for p in left if not p.rejects(test.id, "yes")))
                if_no = outcome(tuple(p for p in left if not p.rejects(test.id, "no")))
                sentence = self._sentences.get(test.id)
                questions.append(Question(number, test.id, test.question, sentence, if_yes, if_no))
            return Outcome(_labels(left), numbers.get(left))

        outcome(tuple(self.left_by(answers)))
        return sorted(questions, key=lambda question: question.number)

    def reasons(self, answers: Mapping[str, str]) -> list[Reason]:
        reasons, given = [], {}
        before = _labels(self._profiles)
        for test, answer in answers.items():
            given[test] = answer
            after = _labels(self.left_by(given))
            rules_out = tuple(label for label in before if label not in after)
            reasons.append(Reason(test, answer, self._sentences.get(test), rules_out))
            before = after
        return reasons

    def nearest(self, answers: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
        """The classes with the fewest answers against them, and those answers' tests."""
        against = [(profile.label, _conflicts(profile, answers)) for profile in self._profiles]
        fewest = min(len(tests) for _, tests in against)
        return {label: tests for label, tests in against if len(tests) == fewest}


class Inquiry:
    """One use of an adverb, read once. `decision` then answers for any set of answers.

    The classes at stake are the entry's, or all twelve for an unlisted word or with `all_classes`.
    If the sentence has the word twice, the first is meant.
    """

    def __init__(
        self, workspace: Workspace, word: str, sentence: str, *, all_classes: bool = False
    ) -> None:
        written = {row["test"]: row for row in written_tests(workspace, word, sentence)}
        entry, guess = workspace.lookup(word), workspace.guess(word)
        self._lemma = entry.lemma if entry else guess.form if guess else word
        self._sentence = normalize("NFC", sentence).strip()
        self._hit = _hit_of(workspace, self._lemma, self._sentence)
        sentences = {name: row["sentence"] for name, row in written.items() if row["sentence"]}

        judgments = Judgments(workspace.database)
        self.labels = judgments.labels
        self._declined = {
            name: row["declined"]
            for name, row in written.items()
            if row["declined"] and judgments.tests[name].effort < _MEANING_EFFORT
        }
        self._senses = judgments.of_senses(workspace.database, entry) if entry else []
        self.has_all_classes = all_classes or entry is None
        self._among_all = Questioner(judgments, _every_profile(judgments, self._senses), sentences)
        self._questioner = (
            self._among_all
            if self.has_all_classes
            else Questioner(judgments, self._senses, sentences)
        )

    def decision(self, answers: Mapping[str, str] | None = None) -> Decision:
        """`answers` are `yes`, `no` or `unsure`, by test. A test need not have been asked."""
        questioner = self._questioner
        given = self.checked((answers or {}).items())
        left, plan = questioner.left_by(given), questioner.plan(given)
        labels = _labels(left)
        label = labels[0] if len(labels) == 1 else None
        status: Status = "settled" if label else "open" if plan else "unsettled"
        model_label = self._hit.label if self._hit else None
        return Decision(
            word=self._lemma,
            sentence=self._sentence,
            status=status if left else "contradictory",
            label=label,
            labels=labels,
            senses=self._senses_of(label, given),
            reasons=tuple(questioner.reasons(given)),
            plan=tuple(plan),
            declined={
                test: why
                for test, why in self._declined.items()
                if not label and tells_apart(test, left)
            },
            conflicts={} if left else questioner.nearest(given),
            other_labels=() if left else _labels(self._among_all.left_by(given)),
            model_label=model_label,
            model_confidence=self._hit.confidence if self._hit else None,
            model_agrees=model_label == label if label and model_label else None,
        )

    def checked(self, answers: Iterable[tuple[str, str]]) -> dict[str, str]:
        """Pairs of a test and its answer, in any letter case, as `decision` takes them."""
        given: dict[str, str] = {}
        for name, text in answers:
            (test,) = spelt_as_known("test", [str(name)], self._questioner.tests)
            if (answer := str(text).strip().lower()) not in get_args(Answer):
                raise InputError(f"the answer to {test} is {text!r}; give yes, no or unsure")
            if given.setdefault(test, answer) != answer:
                raise InputError(f"{test} is answered both {given[test]} and {answer}; give one")
        return given

    def _senses_of(self, label: str | None, answers: Mapping[str, str]) -> tuple[Sense, ...]:
        """The senses of that class which fit the answers; if none does, all of that class."""
        own = [profile for profile in self._senses if profile.label == label]
        fitting = [profile for profile in own if not _conflicts(profile, answers)]
        return tuple(profile.sense for profile in fitting or own if profile.sense)


def _every_profile(judgments: Judgments, senses: Sequence[Profile]) -> list[Profile]:
    """The twelve classes, and any sense that allows an answer which its class rules out."""
    classes = judgments.classes
    exceptions = [
        sense
        for sense in senses
        if any(
            judgment != "doubtful" and sense.judgments[test] != judgment
            for test, judgment in classes[sense.label].judgments.items()
        )
    ]
    return [*classes.values(), *exceptions]


def _hit_of(workspace: Workspace, lemma: str, sentence: str) -> Hit | None:
    """The model's reading of the adverb. It has none where it does not take the words for one."""
    for hit in next(workspace.annotator().annotate_texts([sentence], rejected=True)):
        if hit.lemma == lemma:
            return hit
    if not re.search(rf"\b{re.escape(fold(lemma))}\b", fold(sentence)):
        raise InputError(f"the sentence lacks {lemma}; write it in, where it is used")
    return None


def _conflicts(profile: Profile, answers: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(test for test, answer in answers.items() if profile.rejects(test, answer))


def _labels(profiles: Iterable[Profile]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(profile.label for profile in profiles))
