"""Time the site's pages over a large corpus, then label from many clients during a `corpus add`.

    python benchmarks/serve.py TEXT... [--clients 20] [--added-documents 1000] [--db KEPT.db]

The files are stored as in workbench.py, unless --db already holds a corpus. Times are on the wall
clock, over HTTP on loopback, with the server's own CPU time beside them. Linux only.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice, product
from pathlib import Path
from statistics import median

import httpx
from timing import run_command
from workbench import WORDS, documents

import lexmente
from lexmente.api import Lexicon
from lexmente.formats.rows import write_rows
from lexmente.lookup.index import total_frequency
from lexmente.web.visits import link

_PAUSE = 1.0  # seconds between a client's labels
_LONGEST_ROUND = 600  # seconds


@contextmanager
def serving(db: Path, names: Sequence[str]) -> Iterator[tuple[int, dict[str, httpx.Client]]]:
    """The server's process id, and a signed-in client for each name."""
    command = [sys.executable, "-m", "lexmente", "--db", db, "serve", "--port", "0", "--no-browser"]
    command += [f"--annotator={name}" for name in names]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[2]
            clients = {}
            for name in names:
                clients[name] = httpx.Client(base_url=address, timeout=150, trust_env=False)
                clients[name].get(server.stderr.readline().split()[-1])
            yield server.pid, clients
        finally:
            server.terminate()


def cpu_milliseconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e6


def addresses(lexicon: Lexicon, genre: str) -> dict[str, list[str]]:
    """Half the entries are the commonest. Searches are what is typed on the way to an entry."""
    chance = random.Random(0)
    lemmas = [e.lemma for e in sorted(lexicon.index.entries, key=total_frequency, reverse=True)]
    lemmas = lemmas[:50] + chance.sample(lemmas, 50)
    typed = [lemma[: chance.randint(1, len(lemma))] for lemma in lemmas[::2] * 2]
    (row,) = lexicon.database.query("SELECT max(id) / 2 AS middle FROM sentences")
    queries = [{"word": word} for word in (*WORDS, "", "realmente", "de repente", "que")]
    queries += [{"label": label} for label in ("MV", "PAh", "PA")]
    filters = ({}, {"where.genre": genre}, {"where.year": 1900})
    return {
        "entry": [link("entry", lemma) for lemma in lemmas],
        "search": [link(q=text) for text in (*typed, "-osamente", "luckily", "cuidadoza", "")],
        "concordance": [
            link("concordance", **query, **where, distinct=distinct, after=after)
            for query, where, distinct, after in product(
                queries, filters, (None, "on"), (None, f"0-{row['middle']}-0")
            )
        ],
    }


def time_pages(pid: int, client: httpx.Client, kind: str, paths: list[str]) -> None:
    client.get(paths[0])  # loads the lexicon and compiles the template
    times = []
    for path in paths:
        cpu, began = cpu_milliseconds(pid), time.perf_counter()
        client.get(path).raise_for_status()
        wall = 1000 * (time.perf_counter() - began)
        times.append((cpu_milliseconds(pid) - cpu, wall, path))
    cpus, walls, _ = zip(*times, strict=True)
    print(
        f"{len(paths)} {kind} pages: median {median(walls):.0f} ms (CPU {median(cpus):.0f}), "
        f"most {max(walls):.0f} ms (CPU {max(cpus):.0f}, {max(times)[2]})",
        flush=True,
    )


def label_during_add(
    lexicon: Lexicon, clients: dict[str, httpx.Client], source: Path, reading: list[str]
) -> bool:
    """Whether every request succeeded, and every label that was sent is stored as it was sent."""
    name = f"load-{time.time_ns()}"
    lexicon.sample(size=_LONGEST_ROUND, name=name)
    add, began = ("--db", lexicon.database.path, "corpus", "add", name, source), time.perf_counter()
    sent, waits, errors = set(), {"page": [], "label": []}, []

    def work(annotator: str) -> None:
        chance, client = random.Random(annotator), clients[annotator]

        def ask(kind: str, path: str, form: dict[str, str] | None = None) -> str:
            response = client.request("POST" if form else "GET", path, data=form)
            waits[kind].append(1000 * response.elapsed.total_seconds())
            if response.is_error:
                errors.append(f"{response.status_code} {path}")
            return response.text

        while not adding.done() and time.perf_counter() - began < _LONGEST_ROUND:
            ask("page", chance.choice(reading))
            page = ask("page", link("review", batch=name))
            form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
            form["label"] = chance.choice(("MV", "MS", "MQ", "PC"))
            sent.add((annotator, int(form["instance"]), form["label"]))
            ask("label", "/review/label", form)
            time.sleep(_PAUSE)

    with ThreadPoolExecutor(len(clients) + 1) as pool:
        adding = pool.submit(run_command, *add)
        list(pool.map(work, clients))
    taken = adding.result()
    stored = lexicon.database.query("SELECT annotator, instance_id, label FROM annotations")
    lost = sent - {tuple(row.values()) for row in stored}
    words = next(row["words"] for row in lexicon.corpora() if row["name"] == name)
    print(f"{len(clients)} clients during a corpus add of {words:,} words: {taken}")
    for kind, times in waits.items():
        print(f"  {len(times)} {kind}s: median {median(times):.0f} ms, most {max(times):.0f} ms")
    print(f"  {len(errors)} errors, {len(lost)} labels lost", *errors[:5], sep="\n  ")
    return not errors and not lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+")
    parser.add_argument("--clients", type=int, default=20, help="0 times the pages only")
    parser.add_argument("--added-documents", type=int, default=1000, help="of 2,000 words")
    parser.add_argument("--db", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        lexicon = lexmente.open(options.db or Path(folder, "benchmark.db"))
        db, source = lexicon.database.path, Path(folder, "corpus.jsonl")
        if not lexicon.corpora():
            write_rows(documents(options.texts, 2000), output=source)
            run_command("--db", db, "corpus", "add", "big", source)
        print(f"{sum(row['words'] for row in lexicon.corpora()):,} words stored", flush=True)
        pages = addresses(lexicon, Path(options.texts[-1]).name.split(".")[0])
        names = [f"client-{number}" for number in range(max(options.clients, 1))]
        with serving(db, names) as (pid, clients):
            for kind, paths in pages.items():
                time_pages(pid, clients[names[0]], kind, paths)
            if options.clients:
                added = islice(documents(options.texts, 2000), options.added_documents)
                write_rows(added, output=source)
                reading = [path for paths in pages.values() for path in paths]
                sys.exit(not label_during_add(lexicon, clients, source, reading))


if __name__ == "__main__":
    main()
