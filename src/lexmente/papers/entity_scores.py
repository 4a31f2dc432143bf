"""Score the entity recogniser on real, model-labelled sentences.

The labels are stand-off: the sentences stay in their corpora, and are found by a hash.
"""

from collections.abc import Iterator
from pathlib import Path

from lexmente.domain.errors import InputError
from lexmente.domain.instances import text_hash
from lexmente.formats.files import open_text
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.learning.metrics import Score
from lexmente.portuguese.entities import LABELS, NAME_LABELS, entities_in
from lexmente.portuguese.pipeline import load_pipeline

_TEXT_COMMENT = "# text = "


def entity_scores(corpora: Path, labels: Path | None = None) -> dict[str, Score]:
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

    def score(among: tuple[str, ...], fields: int = 4) -> Score:
        ours, theirs = (
            {mention[:fields] for mention in side if mention[3] in among}
            for side in (found, labelled)
        )
        return Score.between(theirs, ours)

    valued = tuple(label for label in LABELS if label not in NAME_LABELS)
    return {
        "all: span and label": score(LABELS),
        "names: span": score(NAME_LABELS, 3),
        "names: span and label": score(NAME_LABELS),
        "values: span and label": score(valued),
        "values: span, label and value": score(valued, 5),
    } | {label: score((label,)) for label in LABELS}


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
