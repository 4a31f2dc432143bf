"""Score the entity recogniser on real, model-labelled sentences.

The labels are stand-off: the sentences stay in their corpora, and are found by a hash.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lexmente.domain.errors import InputError
from lexmente.domain.instances import text_hash
from lexmente.formats.files import open_text
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.portuguese.entities import LABELS, NAME_LABELS, entities_in
from lexmente.portuguese.pipeline import load_pipeline

_TEXT_COMMENT = "# text = "


@dataclass(frozen=True, slots=True)
class Score:
    """Of `found` entities, `right` are among the `labelled` ones, with the same span."""

    measure: str
    right: int
    found: int
    labelled: int

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.labelled if self.labelled else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.labelled) if self.right else 0.0


def entity_scores(corpora: Path, labels: Path | None = None) -> list[Score]:
    """Totals, then each label. `corpora` holds the folders `treebanks` and `text`."""
    rows = read_tsv(labels or data_path("lexicon", "portuguese", "entities", "labelled.tsv"))
    sentences = _sentences(corpora, rows)
    analysed = load_pipeline().analyse(list(sentences.values()))
    found = {
        (key, start, end, label, "" if label in NAME_LABELS else value)
        for (key, sentence), words in zip(sentences.items(), analysed, strict=True)
        for start, end, _, label, value in entities_in(sentence, words)
    }
    labelled = {
        (row["sentence"], int(row["start"]), int(row["end"]), row["label"], row["value"])
        for row in rows
        if row["label"]
    }

    def score(measure: str, among: tuple[str, ...], fields: int = 4) -> Score:
        ours, theirs = (
            {mention[:fields] for mention in side if mention[3] in among}
            for side in (found, labelled)
        )
        return Score(measure, len(ours & theirs), len(ours), len(theirs))

    valued = tuple(label for label in LABELS if label not in NAME_LABELS)
    return [
        score("all: span and label", LABELS),
        score("names: span", NAME_LABELS, 3),
        score("names: span and label", NAME_LABELS),
        score("values: span and label", valued),
        score("values: span, label and value", valued, 5),
        *(score(label, (label,)) for label in LABELS),
    ]


def _sentences(corpora: Path, rows: list[dict[str, str]]) -> dict[str, str]:
    found = {}
    for corpus in dict.fromkeys(row["corpus"] for row in rows):
        wanted = {row["sentence"] for row in rows if row["corpus"] == corpus}
        for sentence in _lines(corpora, corpus):
            if (key := text_hash(sentence)) in wanted:
                found[key] = sentence
        if missing := wanted - found.keys():
            raise InputError(
                f"{corpora}: {corpus} lacks {len(missing)} labelled sentences; "
                "use the version named in docs/data.md"
            )
    return found


def _lines(corpora: Path, corpus: str) -> Iterator[str]:
    """A treebank's sentences, or a text corpus's paragraphs."""
    is_treebank = corpus.endswith("-dev")
    name = f"treebanks/{corpus}.conllu.gz" if is_treebank else f"text/{corpus}.txt.gz"
    with open_text(corpora / name) as stream:
        for line in stream:
            if not is_treebank or line.startswith(_TEXT_COMMENT):
                yield line.removeprefix(_TEXT_COMMENT).strip()
