"""Share out a model's preference for one label over its rival among the things that it read.

A linear cue's share is its weight. A network or an encoder has no such parts, so each word of the
context is hidden in turn, and its share is the preference that is lost.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count

import numpy as np

from lexmente.domain.grouping import batches, grouped
from lexmente.learning.model import Floats, columns_for, probabilities
from lexmente.tasks.base import InSentence
from lexmente.workflows.asking import Asker
from lexmente.workflows.explaining.context_words import ContextWord, context_words

_PRIOR = "always"  # the cue for what a word suggests by itself
# Unknown words, to stand in for a hidden one. The network reads their endings, so it gets several.
_STAND_INS = {"pt": ("zqxkw", "wjvhq", "kxzyj"), "zh": ("□",)}
_ENCODED_WORDS = 8  # hidden for an encoder, which is a thousand times slower than the network
_BATCH = 200  # targets whose variants are read together


@dataclass(eq=False)
class Contest:
    """A choice among `allowed` labels or senses. `weigh` fills in the fields after `head`."""

    candidate: InSentence
    allowed: tuple[str, ...]
    chosen: str
    head: str | None
    rival: str | None = None
    probability: float = 0.0  # of the rival
    sources: set[str] = field(default_factory=set)  # what was read
    shares: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    words: Sequence[ContextWord] = ()


def weigh(asker: Asker, contests: Sequence[Contest]) -> None:
    """Find each contest's rival, and each feature's share of the log odds against it."""
    model = asker.model
    for some in batches(contests, lambda _: 1, _BATCH):
        candidates, allowed = [one.candidate for one in some], [one.allowed for one in some]
        scores, mask = asker.scores(candidates, allowed), model.allowed_mask(allowed)
        contrasts = np.zeros_like(scores)
        for at, chances in enumerate(probabilities(scores, mask).tolist()):
            contest, rivals = some[at], defaultdict[str, float](float)
            for label, chance, is_allowed in zip(model.labels, chances, mask[at], strict=True):
                if is_allowed and label != contest.chosen:
                    rivals[label] += chance  # labels that were merged keep a column each
            if rivals:
                contest.rival = rival = max(rivals, key=rivals.__getitem__)
                contest.probability = rivals[rival]
                contrasts[at] = model.contrast(scores[at], contest.chosen, rival)
        _share_out(asker, some, contrasts)


def _share_out(asker: Asker, contests: Sequence[Contest], contrasts: Floats) -> None:
    """Follow `Asker.scores`. A row of `contrasts` turns its scores into the log odds explained."""
    model, basis = asker.model, asker.model.basis
    candidates, allowed = [one.candidate for one in contests], [one.allowed for one in contests]
    prior, of_basis = asker.prior(candidates, allowed), contrasts.copy()
    if questions := asker.read(candidates, allowed, prior):
        places = list(questions)
        read = [contests[at] for at in places]
        own = contrasts[places] * asker.sharpness(prior[places])
        for contest, question, contrast in zip(read, questions.values(), own, strict=True):
            for cue, share in model.cues(question, contrast).items():
                contest.shares[cue] += share
            if model.features:
                contest.sources.add("cues")
        if model.vector_weights is not None:
            _hide_words(asker, "encoder", read, own)
        of_basis[places] = own * (basis.weight if basis else 0)
    if basis and basis.source == "network":
        if known := np.flatnonzero(prior.any(axis=1)).tolist():
            _hide_words(asker, "network", [contests[at] for at in known], of_basis[known])
    elif under := asker.under():
        theirs = columns_for(under.model.labels, dict(zip(model.labels, count())), of_basis)
        _share_out(under, contests, theirs)


def _hide_words(asker: Asker, source: str, contests: Sequence[Contest], contrasts: Floats) -> None:
    """Add what the `network` or the `encoder` loses without each word, and keeps without any."""
    language, is_network = asker.task.language, source == "network"
    new = [one for one in contests if not one.words]
    found = context_words(language, [one.candidate for one in new], [one.head for one in new])
    for contest, around in zip(new, found, strict=True):
        contest.words = around
    score: Callable[[list[InSentence]], Floats]
    score = partial(asker.prior, allowed=()) if is_network else partial(_encoded, asker)
    stand_ins = _STAND_INS[language][: None if is_network else 1]
    hidden = [one.words[: None if is_network else _ENCODED_WORDS] for one in contests]
    variants = [
        _without(contest.candidate, some, stand_in)
        for contest, words in zip(contests, hidden, strict=True)
        for some in (contest.words, *([word] for word in words))
        for stand_in in stand_ins
    ]
    whole = score([one.candidate for one in contests])
    changed = iter(score(variants).reshape(-1, len(stand_ins), whole.shape[1]).mean(axis=1))
    for contest, words, scores, contrast in zip(contests, hidden, whole, contrasts, strict=True):
        contest.sources.add(source)
        contest.shares[_PRIOR] += float(next(changed) @ contrast)
        losses = grouped((one.feature, float((scores - next(changed)) @ contrast)) for one in words)
        for feature, of_each_time in losses.items():
            contest.shares[feature] += max(of_each_time)


def _encoded(asker: Asker, candidates: list[InSentence]) -> Floats:
    """The part of the scores that comes from the encoder's vectors."""
    for _, found in candidates:  # the variants need no cues, which would take a parse
        found.kept.setdefault(asker.model.about["recipe"], {})
    nothing = np.zeros((len(candidates), len(asker.model.labels)))
    questions = asker.questions(candidates, [found.labels for _, found in candidates], nothing)
    scores: Floats = np.array([one.vector for one in questions]) @ asker.model.vector_weights
    return scores


def _without(candidate: InSentence, words: Sequence[ContextWord], stand_in: str) -> InSentence:
    """A fresh candidate, in its sentence with a stand-in for each of some words."""
    text, found = candidate
    shift, word = 0, f" {stand_in} "
    for start, end, _ in sorted(words, reverse=True):
        text = text[:start] + word + text[end:]
        if start <= found.start:
            shift += len(word) - (end - start)
    fresh = replace(found, analysis=None, given=None, impression=None, kept={})
    return text, fresh.shift(shift)
