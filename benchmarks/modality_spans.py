"""Score modality's targets and sources, in words, given the value.

    python benchmarks/modality_spans.py --sources DATA [--split train]

The spans are model-labelled. Raw text is parsed; a treebank's sentences are scored again with
its own trees, which shows how much of the error is the parser's.
"""

import argparse
import gzip
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lexmente.api import Lexicon
from lexmente.domain.grouping import grouped
from lexmente.domain.instances import Instance, text_hash
from lexmente.domain.words import Sentence
from lexmente.formats.conllu import read_sentences
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.tasks.base import Candidate, Task
from lexmente.workflows.components import overlap
from lexmente.workflows.shipped_data.loading import shipped_components

FILES = {"standoff.tsv": "Treebank news", "spans.tsv": "Six genres"}
Row = Mapping[str, str]
Use = tuple[Instance, Sentence | None]  # with its treebank's sentence, if it has one


def lines_of(sources: Path, corpus: str) -> Iterator[tuple[str, Sentence | None]]:
    (path,) = sources.glob(f"corpora/*/{corpus}.*.gz")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        if ".conllu" in path.suffixes:
            yield from ((one.text, one) for one in read_sentences(lines, corpus))
        else:
            yield from ((line.strip(), None) for line in lines)


def labelled_uses(sources: Path, rows: Sequence[Row]) -> Iterator[Use]:
    """Each row with its text. `sentence` says which part of a longer line the offsets count in."""
    for corpus, own in grouped((row["corpus"], row) for row in rows).items():
        by_hash = grouped((row["hash"], row) for row in own)
        for line, given in lines_of(sources, corpus):
            for row in by_hash.pop(text_hash(line), ()):
                first, last = map(int, row.get("sentence", f"0..{len(line)}").split(".."))
                word = int(row["start"]), int(row["end"]), row["lemma"], row["label"]
                yield Instance(line[first:last], *word, components=shipped_components(row)), given


def print_scores(name: str, task: Task, uses: Sequence[Use]) -> None:
    marked = [
        (i.text, Candidate(i.start, i.end, i.end, i.lemma, "", (), given=given))
        for i, given in uses
    ]
    instances = [instance for instance, _ in uses]
    found = task.components(marked, [instance.label for instance in instances])
    for role in ("target", "source") if uses else ():
        row = overlap(role, list(zip(instances, found, strict=True)))
        cells = (f"{row[key]:.3f}" for key in ("accuracy", "precision", "recall", "f1"))
        print("|", " | ".join((name, role, str(row["n"]), *cells)), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", type=Path, required=True, help="holds corpora/")
    parser.add_argument("--split", choices=("test", "train"), default="test")
    options = parser.parse_args()
    print("| Text | Component | n | Exact | Precision | Recall | F1 |")
    with tempfile.TemporaryDirectory() as folder:
        task = Lexicon(Path(folder, "fresh.db")).task("modality")
        for file, name in FILES.items():
            rows = read_tsv(data_path("lexicon", "modality", file))
            rows = [r for r in rows if r["split"] == options.split and shipped_components(r).spans]
            uses = list(labelled_uses(options.sources, rows))
            print_scores(name, task, [(instance, None) for instance, _ in uses])
            print_scores(f"{name}, treebank's trees", task, [use for use in uses if use[1]])


if __name__ == "__main__":
    main()
