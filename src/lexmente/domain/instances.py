"""A marked word in a sentence: as a target, as a labelled instance, and as a model's answer."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass

from lexmente.domain.components import NO_COMPONENTS, POLARITY, SENSE, Components
from lexmente.domain.explanations import Cue, Explanation

NONE = "none"  # the label of a candidate that is not a target
UNLABELLED = "unlabelled"  # the method of a hit whose task has no model yet
WRITTEN = "written"  # the corpus of the shipped, model-written sentences
IMPORTED = "imported"  # the corpus of the sentences that came in with their labels

_NOT_A_WORD = re.compile(r"\W+")
_NOT_LETTERS = re.compile(r"[\W\d]+")


def text_hash(text: str) -> str:
    """Twelve hex digits that stand for exactly this text."""
    return hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()[:12]


def sentence_key(text: str) -> int:
    """A number shared by copies of a sentence that differ in case, spacing or punctuation."""
    return int(text_hash(_NOT_A_WORD.sub("", unicodedata.normalize("NFC", text).casefold())), 16)


def copy_key(text: str) -> int:
    """Like `sentence_key`, and also blind to figures, as of a page number or a date."""
    return sentence_key(_NOT_LETTERS.sub("", unicodedata.normalize("NFC", text)))


@dataclass(frozen=True, slots=True)
class Instance:
    """`text[start:end]` with its label; `also` is a second label that counts as right."""

    text: str
    start: int
    end: int
    lemma: str
    label: str
    also: str | None = None
    corpus: str = IMPORTED
    provenance: str = "user"
    split: str = "train"
    id: int | None = None
    components: Components = NO_COMPONENTS

    @property
    def sense(self) -> str | None:
        """The id of its sense, where the label names one."""
        return self.components.attributes.get(SENSE)


@dataclass(slots=True)
class Hit:
    """A labelled target. `method` is `lexicon`, `model`, or `guess` for an unlisted word.

    Until its task has a model, `method` is `unlabelled`, and label, confidence and model are None.
    An adverb's `kind` is `mente` or `multiword`, and its `head` is the lemma that it modifies.
    """

    start: int
    end: int
    form: str
    lemma: str
    label: str | None
    confidence: float | None
    method: str
    model: str | None
    sentence: str
    sense: str | None = None
    english: str | None = None
    reduced: bool = False
    components: Components = NO_COMPONENTS
    kind: str | None = None
    head: str | None = None
    explanation: Explanation | None = None  # only if it was asked for

    @property
    def cues(self) -> tuple[Cue, ...]:
        return self.explanation.cues if self.explanation else ()

    @property
    def polarity(self) -> str | None:
        return self.components.attributes.get(POLARITY)

    @property
    def target(self) -> str | None:
        return self.components.words("target", self.sentence)

    @property
    def source(self) -> str | None:
        return self.components.words("source", self.sentence)
