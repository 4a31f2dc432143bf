"""The small networks that ship. Each reads a window, points at the head, and scores the labels."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, embedding
from tqdm import tqdm

from lexmente.domain.grouping import batches
from lexmente.formats.arrays import pack
from lexmente.formats.files import replacing
from lexmente.portuguese.reader import TRAITS, WORDS
from lexmente.portuguese.windows import UNKNOWN, windows
from training.senses.grammar import UNTAGGED, Grammar
from training.senses.lessons import Leanings, Lessons, Names, Use
from training.senses.vocabulary import KnownWords
from training.syntax.optimising import Optimiser, rate_share
from training.syntax.reading import ByteTable, export

_UNLISTED = "kind=unlisted"
_LOOKS = 3  # at the head, at the subject, and wherever the network finds it useful
_TEMPERATURE = 1.2  # divides the shipped scores; new text is harder than what a student has seen
_ROUGH_SHARE = 0.2
_NAMELESS_SHARE = 0.06  # of the uses, which hide their word but keep what the lexicon says of it
_GAP_SHARE, _SURE_GAP_SHARE = 0.08, 0.5  # hide that too: of the doubtful adverbs, and of the others


@dataclass(frozen=True)
class StudentPlan:
    reach: int  # words on each side
    width: int  # of a word's vector
    memory: int  # of each direction of a layer
    layers: int
    hidden: int
    dropout: float
    batch: int = 256
    rate: float = 0.006


GLANCE = StudentPlan(reach=9, width=32, memory=32, layers=1, hidden=64, dropout=0.0, batch=512)
CLOSE = StudentPlan(reach=17, width=96, memory=64, layers=2, hidden=160, dropout=0.25)


class WordVectors(nn.Module):
    """A word's own vector, added to its lemma's and to one made from its profile."""

    def __init__(self, words: KnownWords, width: int) -> None:
        super().__init__()
        self.profiles = torch.from_numpy(words.profiles).to(torch.bfloat16)
        self.from_profile = nn.Linear(self.profiles.shape[1], width, bias=False)
        self.own = nn.Embedding(len(self.profiles), width, sparse=True)
        self.of_lemma = nn.Embedding(words.lemmas.max() + 1, width, padding_idx=0, sparse=True)
        self._lemmas = torch.from_numpy(words.lemmas)
        for table in (self.own, self.of_lemma):
            nn.init.zeros_(table.weight)
        # The rows are in order of frequency, and the rarer words often lack their own vectors.
        self._hiding = (torch.arange(len(self.profiles)) / len(self.profiles)).sqrt() * 0.7
        self._hiding[~self.profiles.any(dim=1)] = 0

    def forward(self, rows: Tensor) -> Tensor:
        used, places = rows.unique(return_inverse=True)
        own, precision = self.own(used), self.from_profile.weight.dtype
        of_lemma = self.of_lemma(self._lemmas[used])
        if self.training:
            draw = torch.rand(len(used), 1) / self._hiding[used, None]
            own, of_lemma = own * (draw > 1), of_lemma * (draw > 0.4)
        vectors = (own + of_lemma).to(precision) + self.from_profile(
            self.profiles[used].to(precision)
        )
        return embedding(places, vectors)


class Student(nn.Module):
    def __init__(self, plan: StudentPlan, words: KnownWords, names: Names, tags: int) -> None:
        super().__init__()
        self.plan, self.names = plan, names
        self.words: nn.Module = WordVectors(words, plan.width)
        self.capital = nn.Parameter(torch.zeros(plan.width))
        self.traits = nn.Embedding(len(names.traits), plan.width, padding_idx=0, sparse=True)
        nn.init.normal_(self.traits.weight[1:], std=0.1)
        self.mark = nn.Parameter(torch.randn(plan.width))
        state = 2 * plan.memory
        self.layers = nn.ModuleList(
            nn.LSTM(state if number else plan.width, plan.memory, bidirectional=True)
            for number in range(plan.layers)
        )
        self.pointer = nn.Sequential(
            nn.Linear(state, plan.hidden // 3), nn.ReLU(), nn.Linear(plan.hidden // 3, _LOOKS)
        )
        self.tagger = nn.Linear(state + plan.width, tags)
        self.hidden = nn.Linear((_LOOKS + 1) * (state + plan.width), plan.hidden)
        self.output = nn.Linear(plan.hidden, len(names.columns))
        self.leanings = Leanings(names)

    def forward(self, rows: Tensor, capitals: Tensor, traits: Tensor) -> tuple[Tensor, ...]:
        """The scores without the leanings, the vector, each look's scores, and the words' states.

        The last two run over the words first, and then over the windows.
        """
        middle, drop = self.plan.reach, self.plan.dropout
        words = self.words(rows.T)
        words = dropout(words + capitals.T[..., None] * self.capital, drop, self.training)
        own = words[middle] + self.mark + self.traits(traits).sum(dim=1).to(words.dtype)
        words = torch.cat([words[:middle], own[None], words[middle + 1 :]])
        states = self.layers[0](words)[0]
        for layer in self.layers[1:]:
            states = states + layer(states)[0]
        looks = self.pointer(states).float() - 1e4 * (rows.T == 0)[..., None]
        states = torch.cat([states, words], dim=2)
        seen = looks.softmax(dim=0).to(states.dtype).permute(1, 2, 0) @ states.transpose(0, 1)
        seen = torch.cat([states[middle], seen.flatten(1)], dim=1)
        vectors = self.hidden(dropout(seen, drop, self.training)).relu()
        return self.output(vectors).float(), vectors, looks, states


class Course:
    """Uses as a student of some reach sees them, as they are written and roughly typed."""

    def __init__(
        self, uses: Sequence[Use], names: Names, words: KnownWords, grammar: Grammar, reach: int
    ) -> None:
        chance, parts = random.Random(0), []
        for batch in batches(uses, lambda _: 1, 5000):
            clean = windows([use.span for use in batch], reach, words.vocabulary)
            rough = [use.roughened(chance, 1).span for use in batch]
            both = zip(clean[:2], windows(rough, reach, words.vocabulary)[:2], strict=True)
            parts.append((*(np.stack(pair, 1) for pair in both), *grammar.answers(batch, clean)))
        columns = (torch.from_numpy(np.concatenate(column)) for column in zip(*parts, strict=True))
        self.rows, self.capitals, self.tags, self.pointed = columns
        self.lessons = names.lessons(uses)
        self.is_modifier = torch.tensor([use.is_modifier for use in uses])
        self.is_doubtful = torch.tensor([use.is_doubtful for use in uses])
        self._unlisted = names.traits.index(_UNLISTED)
        self._classes = self.lessons.labels[self.is_modifier].any(dim=0)
        self._classes[-1] = False

    def drawn(self, places: Tensor) -> tuple[Tensor, Tensor, Lessons]:
        """The rows, capitals and lessons of some uses, with parts of them hidden at random."""
        count, middle = len(places), self.rows.shape[2] // 2
        spelling = (torch.rand(count) < _ROUGH_SHARE).long()
        rows, lessons = self.rows[places, spelling], self.lessons[places]
        rows[(torch.rand(rows.shape) < 0.02) & (rows > 0)] = UNKNOWN
        share = torch.where(self.is_doubtful[places], _GAP_SHARE, _SURE_GAP_SHARE)
        may_hide = self.is_modifier[places] & (lessons.answers[:, -1] < 0.1)
        gap = may_hide & (torch.rand(count) < share)
        nameless = gap | (may_hide & (torch.rand(count) < _NAMELESS_SHARE))
        rows[nameless, middle], lessons.traits[nameless, 0] = UNKNOWN, 0
        lessons.traits[gap, 1:] = torch.tensor([self._unlisted, 0, 0])
        lessons.answers[gap] *= self._classes
        lessons.labels[gap], lessons.twins[gap] = self._classes, False
        lessons.weights[nameless] *= 0.3
        return rows, self.capitals[places, spelling], lessons


def train_student(
    student: Student, course: Course, shares: Tensor, steps: int, rate: float = 1.0
) -> None:
    """Draw each use as often as its share says."""
    plan = student.plan
    optimiser = Optimiser.for_small(student.train(), rate * plan.rate)
    plan_of_steps = torch.multinomial(shares, steps * plan.batch, True).view(steps, -1)
    for step, places in enumerate(tqdm(plan_of_steps, "Training", mininterval=60)):
        rows, capitals, lessons = course.drawn(places)
        scores, _, looks, states = student(rows, capitals, lessons.traits)
        loss = lessons.loss(scores + student.leanings(lessons.traits, lessons.written))
        pointed, few = course.pointed[places].long(), plan.batch // 4  # tags are many and costly
        pointing = cross_entropy(looks[..., :2].transpose(0, 1), pointed, reduction="none")
        tags = student.tagger(states[:, :few]).float().flatten(0, 1)
        right = course.tags[places[:few]].T.flatten().long()
        tagging = cross_entropy(tags, right, reduction="sum") / (right != UNTAGGED).sum().clamp(1)
        (loss / plan.batch + pointing.mean(dim=0) @ torch.tensor([0.5, 0.15]) + tagging).backward()
        optimiser.step(rate_share(step, steps))
    optimiser.finish()


@torch.no_grad()
def student_scores(student: Student, course: Course) -> Tensor:
    student.eval()
    rows, capitals = course.rows[:, 0], course.capitals[:, 0]  # as they are written
    parts = (column.split(512) for column in (rows, capitals, course.lessons.traits))
    batches_of_them = zip(*parts, strict=True)
    return torch.cat([student(*one)[0] + student.leanings(one[2]) for one in batches_of_them])


class Shipped(nn.Module):
    """A student with the outputs that `lexmente.portuguese.reader` reads."""

    def __init__(self, student: Student, lessons: Lessons) -> None:
        """`lessons` show which labels each word has, and so when the student should be in doubt."""
        super().__init__()
        self.student = student.float().eval()
        student.words = ByteTable(student.words)
        words = lessons.traits[:, 0]
        self._labels, self._twins = (
            torch.zeros(len(student.names.traits), mask.shape[1]).index_add(0, words, mask.float())
            > 0
            for mask in (lessons.labels, lessons.twins)
        )

    def forward(self, rows: Tensor, capitals: Tensor, traits: Tensor) -> tuple[Tensor, ...]:
        scores, vectors, looks, states = self.student(rows, capitals.float(), traits)
        scores = (scores + self.student.leanings(traits)) / _TEMPERATURE
        words = traits[:, 0]
        asked = Lessons(traits, words, self._labels[words], self._twins[words], scores, words)
        sureness, heads = looks[..., 0].softmax(dim=0).max(dim=0)
        tags = self.student.tagger(states[heads, torch.arange(rows.shape[0])]).argmax(dim=1)
        return scores, vectors, heads, tags, asked.doubts(scores), 1 - sureness

    def save(self, path: Path) -> None:
        rows = torch.ones(2, 2 * self.student.plan.reach + 1).long()
        inputs = {"rows": rows, "capitals": rows.bool(), "traits": torch.zeros(2, TRAITS).long()}
        outputs = ["scores", "vectors", "heads", "tags", "doubts", "head_doubts"]
        export(self, path, inputs, outputs, free_axes=["targets"])


def save_reader(
    folder: Path, students: Mapping[str, Shipped], words: KnownWords, grammar: Grammar
) -> None:
    """Write the networks, by file name, with the words and the names that they share."""
    for name, shipped in students.items():
        shipped.save(folder / name)
        names = shipped.student.names
    reaches = {name: shipped.student.plan.reach for name, shipped in students.items()}
    about = {"columns": names.columns, "traits": names.traits, "tags": grammar.tags}
    with replacing(folder / WORDS) as draft:
        draft.write_bytes(pack(about | {"reaches": reaches}, words.vocabulary._asdict()))
