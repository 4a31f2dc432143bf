"""Time `annotate --task chinese` against segmenting and tagging the same text with jieba-rs.

    python benchmarks/chinese.py FILE [--input tagged] [--copies 1 4]

The file is raw text, or `word/tag` text whose tags are dropped. Times are CPU seconds, the median
of three runs. Both go from file to file as a whole process; jieba-rs is also timed in memory.
"""

import argparse
import os
import statistics
import tempfile
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from peers import JIEBA_PROGRAM, jieba_seconds
from timing import median_run, run_python

import lexmente
from lexmente.workflows.reading import read_passages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--input", choices=("text", "tagged"), default="text")
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 4], help="of the text")
    options = parser.parse_args()
    passages = read_passages(options.file, options.input)
    lines = [line for passage in passages for line in passage.text.splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        database, source = lexmente.open(Path(folder, "lexmente.db")).database, Path(folder, "text")
        output = Path(folder, "out.tsv")
        command = ("--db", database.path, "annotate", "--task", "chinese", source)
        command += ("--output", output)
        source.write_text("他一到家就睡了。", encoding="utf-8")
        print(f"one sentence as a command: {median_run(*command).seconds:.2f} s")
        for copies in options.copies:
            source.write_text("\n".join(lines * copies), encoding="utf-8")
            ours = median_run(*command)
            theirs = sorted(run_python("-c", JIEBA_PROGRAM, source, output) for _ in range(3))[1]
            in_memory = statistics.median(jieba_seconds(lines * copies) for _ in range(3))
            print(
                f"{sum(map(len, lines)) * copies:,} characters: lexmente {ours.seconds:.2f} s "
                f"({ours.megabytes:.0f} MB), jieba-rs {theirs.seconds:.2f} s "
                f"({in_memory:.2f} s in memory)"
            )


if __name__ == "__main__":
    main()
