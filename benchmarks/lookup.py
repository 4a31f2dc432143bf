"""Time the first build, `lexmente lookup`, and `Lexicon.lookup` against wn on the same words.

    python benchmarks/lookup.py

wn reads our own WN-LMF export. Times are CPU seconds. Needs wn.
"""

import random
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import wn
from timing import median_run, run_command

import lexmente
from lexmente.workflows.entries.exporting import export


def microseconds_each(look_up: Callable[[str], object], words: list[str], rounds: int) -> float:
    started = time.process_time()
    for _ in range(rounds):
        for word in words:
            look_up(word)
    return (time.process_time() - started) / (rounds * len(words)) * 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "lexmente.db")
        build = run_command("--db", db, "lookup", "somente")
        print(f"first use, building the database: {build.seconds:.2f} s")
        for word in ("somente", "egualmente"):
            print(f"lexmente lookup {word}: {median_run('--db', db, 'lookup', word).seconds:.2f} s")

        lexicon = lexmente.open(db)
        export(lexicon, "lmf", Path(folder, "lexicon.xml"))
        wn.config.data_directory = folder
        wn.add(Path(folder, "lexicon.xml"), progress_handler=None)
        wordnet = wn.Wordnet("lexmente")
        lemmas = random.Random(0).sample(sorted(lexicon.index.by_lemma), 3000)
        for unknown in ("x", "xissimamente"):  # builds the looser keys, as loading does for wn
            lexicon.lookup(unknown)
        glosses = (sense.gloss for entry in lexicon.index.entries for sense in entry.senses)
        ordinary = set(re.findall(r"\w+", " ".join(glosses))) - lexicon.index.by_lemma.keys()
        cases = {
            "lemmas": lemmas,
            "capitals": [lemma.upper() for lemma in lemmas],
            "misses": [lemma + "s" for lemma in lemmas],
            "ordinary words": sorted(ordinary),
            "misses in -mente, and phrases": ["re" + lemma for lemma in lemmas],
        }
        for name, words in cases.items():
            theirs = microseconds_each(lambda w: [x.lemma() for x in wordnet.words(w)], words, 2)
            first = microseconds_each(lexicon.lookup, words, 1)
            again = microseconds_each(lexicon.lookup, words, 200)
            print(
                f"{name}: wn {theirs:.1f} µs; lexmente {first:.2f} µs at first sight "
                f"({theirs / first:.0f} times as fast), then {again:.2f} µs ({theirs / again:.0f})"
            )


if __name__ == "__main__":
    main()
