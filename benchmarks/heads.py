"""Score each adverb's `head` from raw text against the one that a treebank's own tree gives.

    python benchmarks/heads.py TREEBANK...

Lemmas are compared, so a right word with a wrong lemma is an error. The baseline is the nearest
verb or adjective, by our tags.
"""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import lexmente
from lexmente.domain.instances import Hit
from lexmente.portuguese.analysis import analyse
from lexmente.workflows.reading import read_files


def nearest_lemma(hit: Hit) -> str | None:
    (sentence,) = analyse([hit.sentence])
    own = sentence.places(hit.start, hit.end)
    found = [
        (max(own.start - place, place - own[-1]), token.lemma)
        for place, token in enumerate(sentence.tokens)
        if token.tag in ("VERB", "ADJ") and place not in own
    ]
    return min(found)[1] if found else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", nargs="+")
    given = list(read_files(parser.parse_args().treebanks))
    with tempfile.TemporaryDirectory() as folder:
        annotator = lexmente.open(Path(folder, "fresh.db")).annotator()
        from_text = annotator.annotate([replace(passage, given=None) for passage in given])
        from_trees = annotator.annotate(given)
    counts: Counter[tuple[str | None, str]] = Counter()
    for ours, theirs in zip(from_text, from_trees, strict=True):
        wanted = {hit.start: (hit.head or "").lower() for hit in theirs}
        for hit in (hit for hit in ours if hit.start in wanted):
            counts[hit.kind, "n"] += 1
            counts[hit.kind, "head"] += (hit.head or "").lower() == wanted[hit.start]
            counts[hit.kind, "baseline"] += (nearest_lemma(hit) or "") == wanted[hit.start]
    for kind in ("mente", "multiword"):
        n, right, baseline = (counts[kind, name] for name in ("n", "head", "baseline"))
        print(f"{kind}: {right / n:.3f} of {n}; baseline {baseline / n:.3f}")


if __name__ == "__main__":
    main()
