"""Time `tag` or `parse` from raw text to CoNLL-U against spaCy, and measure its peak memory.

    python benchmarks/tag.py TEXT... [--parse] [--words 500000] [--rounds 3]

The files hold one paragraph a line. Words are runs between white space, and times are CPU
seconds. Our start-up is counted and spaCy's is not. Needs spaCy and pt_core_news_md.
"""

import argparse
import os
import tempfile
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from peers import spacy_words_per_second
from timing import median_run

from lexmente.formats.files import open_text


def sample(paths: list[str], words: int) -> str:
    """An equal share of words from the start of each file."""
    lines = []
    for path in paths:
        wanted = words // len(paths)
        with open_text(path) as stream:
            for line in stream:
                if wanted <= 0:
                    break
                lines.append(line)
                wanted -= len(line.split())
    return "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("--parse", action="store_true", help="time both with their parsers")
    parser.add_argument("--words", type=int, default=500_000)
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    options = parser.parse_args()
    command = "parse" if options.parse else "tag"
    text = sample(options.texts, options.words)
    words = len(text.split())
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "sample.txt")
        source.write_text(text, encoding="utf-8", newline="")
        output = source.with_suffix(".conllu")
        seconds, _, megabytes = median_run(command, source, "-o", output, rounds=options.rounds)
    ours = words / seconds
    print(f"{command}: {words:,} words, {ours:,.0f} a second, {megabytes:.0f} MB", flush=True)
    theirs = spacy_words_per_second(text, parse=options.parse)
    print(f"spaCy: {theirs:,.0f} a second; lexmente is {ours / theirs:.1f} times as fast")


if __name__ == "__main__":
    main()
