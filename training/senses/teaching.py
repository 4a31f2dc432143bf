"""Decide which uses each network learns from, who answers them, and how often each is drawn."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor

from lexmente.domain.grouping import grouped
from lexmente.learning.model import columns_for
from training.senses.lessons import Names, Use
from training.senses.student import Course
from training.senses.teacher import Teacher

_SURE = 0.02  # with less doubt, the first network's answer is taken for right
_SOFTENING = 1.3  # divides the teacher's scores, as it is too confident
_VARIETY = {True: 150, False: 4000}  # for a modifier or a verb: the uses that halve its priority
# How often a use is drawn, beside 1 for a doubtful one that we labelled in real text.
_WRITTEN, _UNAMBIGUOUS, _TAUGHT, _RUNNING = 0.6, 0.15, 0.8, 0.1


def first_shares(labelled: int, running: int) -> Tensor:
    """At first a network learns mostly grammar, from the running uses."""
    return torch.cat([torch.full([labelled], 0.3 / labelled), torch.full([running], 0.7 / running)])


def hardest(uses: Sequence[Use], doubts: Sequence[float], most: int) -> list[int]:
    """The places of the unlabelled uses that are most worth a teacher's time, of many words."""
    chance, ranked = random.Random(0), []
    by_word = grouped(
        (use.lemma, ((doubt + 0.003) * (0.3 + chance.random()), place))
        for place, (use, doubt) in enumerate(zip(uses, doubts, strict=True))
        if use.is_doubtful and (use.label is None or use.twins)
    )
    for own in by_word.values():
        variety = _VARIETY[uses[own[0][1]].is_modifier]
        ordered = enumerate(sorted(own, reverse=True))
        ranked += [(priority / (1 + rank / variety), place) for rank, (priority, place) in ordered]
    return [place for _, place in sorted(ranked, reverse=True)[:most]]


def teachers_scores(teacher: Teacher, uses: Sequence[Use], names: Names) -> Tensor:
    """Its scores in a student's columns."""
    columns = {name: place for place, name in enumerate(teacher.names.columns)}
    found = columns_for(names.columns, columns, teacher.scores(uses).numpy())
    return torch.from_numpy(found) / _SOFTENING


def with_answers(
    course: Course, labelled: Sequence[Use], first: Tensor, taught: Sequence[tuple[Tensor, Tensor]]
) -> Tensor:
    """Answer the running uses, which follow the `labelled` ones, and give every use's share.

    `first` has the first network's scores, and `taught` the places and scores of each teacher.
    """
    lessons, shares = course.lessons, torch.full([len(first)], _RUNNING)
    is_sure = (lessons.doubts(first) < _SURE) & ~lessons.answers.any(dim=1)
    lessons.answers[is_sure] = lessons.chances(first)[is_sure].round()
    for places, scores in taught:
        lessons.answers[places], shares[places] = lessons[places].chances(scores), _TAUGHT
    shares[: len(labelled)] = torch.tensor(
        [_WRITTEN**use.is_written * _UNAMBIGUOUS ** (not use.is_doubtful) for use in labelled]
    )
    return shares


def from_close(course: Course, uses: Sequence[Use], scores: Tensor) -> Tensor:
    """Answer every use by the close network's scores, and give each one's share.

    Where we have labelled a use, its label counts for half.
    """
    answers, chances = course.lessons.answers, course.lessons.chances(scores)
    answers[:] = torch.where(answers.any(dim=1, keepdim=True), (answers + chances) / 2, chances)
    return torch.tensor(
        [1.3**use.is_doubtful * 0.4**use.is_written * 0.6 ** (not use.is_modifier) for use in uses]
    )
