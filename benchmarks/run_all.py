"""Run every benchmark, one after another, on the public corpora.

    python benchmarks/run_all.py DATA [--only NAME...]

DATA is laid out as in docs/data.md. This takes a quarter of an hour, and needs an idle machine,
the `all` extra, wn and spaCy's pt_core_news_md. chinese.py and vectors.py take files of your own,
so they run only with --chinese and --vectors.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path


def plan(options: argparse.Namespace, scratch: Path) -> dict[str, list[str | Path]]:
    """Each benchmark's script and arguments."""
    texts = sorted(options.data.glob("corpora/text/*.gz"))
    treebanks = sorted(options.data.glob("corpora/treebanks/*.gz"))
    smaller = [path for path in texts if not path.name.startswith("eltec")]
    stored = ["--db", scratch / "large.db"]
    steps: dict[str, list[str | Path]] = {
        "lookup": ["lookup.py"],
        "annotate-news": ["annotate.py", *treebanks],
        "annotate-mixed": ["annotate.py", *treebanks, *smaller],
        "modality": ["annotate.py", *treebanks, "--task", "modality", "--words", "1000000"],
        "scale": ["scale.py", *treebanks, *texts],
        "tag": ["tag.py", *smaller],
        "parse": ["tag.py", *smaller, "--parse"],
        "workbench": ["workbench.py", *texts, *stored],
        "serve": ["serve.py", *texts, *stored],
    }
    if options.chinese:
        steps["chinese"] = ["chinese.py", options.chinese]
    if options.vectors:
        analogies = options.data / "reference/LX-4WAnalogies.txt"
        steps["vectors"] = ["vectors.py", options.vectors, analogies]
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", metavar="NAME")
    parser.add_argument("--chinese", metavar="FILE", help="raw Chinese text")
    parser.add_argument("--vectors", metavar="FILE", help="word2vec binary vectors")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        steps = plan(options, Path(scratch))
        if unknown := set(options.only or ()) - steps.keys():
            parser.error(f"no benchmark {min(unknown)}; choose from {', '.join(steps)}")
        for name in options.only or steps:
            script, *arguments = steps[name]
            print(f"\n== {name}", flush=True)
            subprocess.check_call(
                [sys.executable, Path(__file__).with_name(str(script)), *arguments]
            )


if __name__ == "__main__":
    main()
