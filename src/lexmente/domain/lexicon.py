"""What the lexicon says about a word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

PROVENANCES = ("published", "derived", "model-labelled", "user")
STATUSES = ("present", "absent", "unchecked")
JUDGMENTS = ("yes", "no", "doubtful")
VARIETIES = ("pt-BR", "pt-PT", "literary")
SPELLING_KINDS = ("old", "variant", "superlative", "erratum", "error")
THESIS_CORPUS = "nilc"
FEWEST_USES = 20  # of a word, for its senses to have shares
# What a user can change in an entry and in a sense.
ENTRY_FIELDS = ("adjective", "reduced")
SENSE_FIELDS = ("label", "gloss", "english", "paraphrase", "example", "withdrawn", "variety")


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of an entry. `provenance` says who gave it its class.

    `share` is its part of the entry's labelled uses in modern text, where `sense_shares` gives
    one. `edited` names the fields that a user wrote.
    """

    id: str
    label: str
    provenance: str
    source: str | None = None
    gloss: str | None = None
    english: str | None = None
    paraphrase: str | None = None
    example: str | None = None
    share: float | None = None
    variety: str | None = None
    edited: tuple[str, ...] = ()


def sense_shares(
    labels: Sequence[str], uses: Mapping[str, int], named: Sequence[int] = ()
) -> list[float | None]:
    """The shares of a word's senses, from their `labels` and the word's `uses` by label.

    Senses of one class divide its uses as those that `named` each do. There is no share where a
    figure would mislead: for a word with few uses, for a sense that was never counted, and for
    senses of one class that too few of its uses tell apart.
    """
    total = sum(uses.get(label, 0) for label in set(labels))
    if total < FEWEST_USES:
        return [None] * len(labels)
    senses = list(zip(labels, named or [0] * len(labels), strict=True))
    shares = []
    for label, own in senses:
        count: float = uses.get(label, 0)
        if count and labels.count(label) > 1:
            told = sum(times for other, times in senses if other == label)
            count = count * own / told if told >= min(count, FEWEST_USES) else 0
        shares.append(round(count / total, 3) or None)
    return shares


@dataclass(frozen=True, slots=True)
class Usage(Sense):
    """A sense in a task's usage dictionary, with the rules that recognise it."""

    examples: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """One adverb, of one word or several. Its commonest sense comes first.

    It has a `variety` only if all its senses have that one.
    `frequencies` (tokens) and `dispersion` (0 to 1) are by corpus, `dictionaries` gives a status
    by dictionary, and `spellings` a kind by form. Entries are shared: treat these as read-only.
    """

    id: str
    lemma: str
    kind: str
    adjective: str | None
    reduced: str | None
    variety: str | None
    provenance: str
    senses: tuple[Sense, ...]
    spellings: Mapping[str, str]
    equivalents: tuple[str, ...]
    frequencies: Mapping[str, int]
    dispersion: Mapping[str, float]
    dictionaries: Mapping[str, str]
    task: str = "adverbs"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(sense.label for sense in self.senses))

    @property
    def other_spellings(self) -> list[str]:
        """The entry's other spellings that are, or once were, correct."""
        return [form for form, kind in self.spellings.items() if kind in ("old", "variant")]

    def sense_with(self, label: str) -> Sense | None:
        """The commonest sense of that class."""
        for sense in self.senses:
            if sense.label == label:
                return sense
        return None


@dataclass(frozen=True, slots=True)
class Match:
    """How a query reached an entry.

    `via` is `lemma`, `accents` (they differ), `old`, `variant`, `erratum` or `superlative`;
    `spelling` is the form that matched.
    """

    entry: Entry
    spelling: str
    via: str


@dataclass(frozen=True, slots=True)
class Guess:
    """A well-formed adverb that the lexicon lacks, classed like the entries that resemble it."""

    form: str
    adjective: str
    label: str
    confidence: float
