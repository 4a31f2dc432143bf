"""Time `corpus add`, concordance pages and the counting commands on a large corpus.

    python benchmarks/workbench.py TEXT... [--document-words 2000] [--labellers 20] [--db KEPT.db]

The files hold one paragraph a line. They are cut into documents with a genre and a year. With
--labellers, that many threads label a batch during the `corpus add`. A --db that already holds
the corpus is only queried. Times are CPU seconds, with the wall clock beside them.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from timing import run_command

import lexmente
from lexmente.api import Lexicon
from lexmente.domain.selections import Selection
from lexmente.formats.files import open_text
from lexmente.formats.rows import write_rows
from lexmente.workflows.labelling import teamwork
from lexmente.workflows.workbench.concordance import concordance_page

WORDS = ("de", "é", "de que", "a a", "xyzzy", ",", "§")
COMMANDS = (
    "stats --by genre",
    "stats de --by genre",
    "collocates realmente",
    "candidates --missing-from AEDic",
    "instances sample --strategy stratified",
)


def documents(paths: list[str], size: int) -> Iterator[dict[str, Any]]:
    """A file is a genre, and the years go round, so that one filter is dense and one sparse."""
    number = 0
    for path in paths:
        lines, words = [], 0
        with open_text(path) as stream:
            for line in stream:
                lines.append(line)
                words += len(line.split())
                if words >= size:
                    number += 1
                    genre = Path(path).name.split(".")[0]
                    yield {"text": "".join(lines), "genre": genre, "year": 1800 + number % 200}
                    lines, words = [], 0


def add(lexicon: Lexicon, source: Path, labellers: int) -> None:
    database = lexicon.database
    if labellers:
        with open_text(source) as stream:
            pilot = source.with_name("pilot.jsonl")
            pilot.write_text(stream.read(1_000_000) + stream.readline(), encoding="utf-8")
        lexicon.add_corpus("pilot", pilot)
        lexicon.sample(size=1000, name="pilot")

    def label(annotator: str) -> list[float]:
        waits = []
        while not adding.done():
            turn = teamwork.next_instance(database, "pilot", annotator)
            if turn is None:
                break
            asked = time.perf_counter()
            lexicon.label(turn.item.id, "MV", annotator)
            waits.append(time.perf_counter() - asked)
            time.sleep(2)
        return waits

    with ThreadPoolExecutor(labellers + 1) as pool:
        adding = pool.submit(run_command, "--db", database.path, "corpus", "add", "big", source)
        labelling = pool.map(label, [f"annotator {n}" for n in range(labellers)])
        waits = [wait for own in labelling for wait in own]
    taken, row = adding.result(), lexicon.corpora()[0]
    print(f"corpus add: {row['words']:,} words in {row['documents']:,} documents, {taken}")
    print(f"{row['targets']:,} targets; the file has {database.path.stat().st_size / 1e6:.0f} MB")
    if labellers:
        stored = sum(lexicon.batches()[0].done.values())
        print(
            f"{len(waits)} labels given meanwhile, {stored} stored; each waited "
            f"{1000 * median(waits):.0f} ms at the median, {1000 * max(waits):.0f} ms at most"
        )


def time_pages(lexicon: Lexicon, last_genre: str, task: str) -> None:
    """The first page of every query, and its page that starts halfway through the corpus."""
    (row,) = lexicon.database.query("SELECT max(id) / 2 AS middle FROM sentences")
    concordance_page(lexicon, Selection("xyzzy", task=task))  # loads the lexicon, as a server does
    queries: list[dict[str, Any]] = [{"word": word} for word in ("", *WORDS)]
    for option, column in (("word", "lemma"), ("label", "label")):
        ranked = lexicon.database.query(
            f"""SELECT {column} FROM corpus_hits WHERE task = ? AND label != 'none'
            GROUP BY 1 ORDER BY count(*)""",
            task,
        )
        queries += [{option: ranked[place][column]} for place in (0, len(ranked) // 2, -1)]
    filters = ({}, {"genre": last_genre}, {"year": 1900})
    times = []
    for query, where, distinct, after in product(
        queries, filters, (False, True), (None, f"0-{row['middle']}-0")
    ):
        selection = Selection(**query, where=where, task=task, distinct=distinct)
        cpu, wall = time.process_time(), time.perf_counter()
        concordance_page(lexicon, selection, after=after)
        took = (1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall))
        times.append((*took, f"{query} {where} {distinct=}"))
    times.sort(reverse=True)
    cpu, wall = (median(row[column] for row in times) for column in (0, 1))
    print(f"{len(times)} pages, {task}: {cpu:.0f} ms ({wall:.0f} ms) at the median; the slowest:")
    for cpu, wall, query_text in times[:5]:
        print(f"  {cpu:.0f} ms ({wall:.0f} ms): {query_text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("--document-words", type=int, default=2000)
    parser.add_argument("--labellers", type=int, default=0)
    parser.add_argument("--task", default="adverbs", help="whose pages to time")
    parser.add_argument("--db", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        lexicon = lexmente.open(options.db or Path(folder, "benchmark.db"))
        if not lexicon.corpora():
            source = Path(folder, "corpus.jsonl")
            write_rows(documents(options.texts, options.document_words), output=source)
            add(lexicon, source, options.labellers)
        path = lexicon.database.path
        if options.task not in lexicon.corpora()[0]["models"]:
            taken = run_command("--db", path, "corpus", "relabel", "big", "--task", options.task)
            print(f"corpus relabel --task {options.task}: {taken}")
        time_pages(lexicon, Path(options.texts[-1]).name.split(".")[0], options.task)
        for command in COMMANDS if options.task == "adverbs" else ():
            print(f"{command}: {run_command('--db', path, *command.split())}")


if __name__ == "__main__":
    main()
