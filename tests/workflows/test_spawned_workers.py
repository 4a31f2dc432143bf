"""macOS and Windows start workers afresh, where Linux forks them."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

# A plain script, with no test of __name__: a worker that ran it again would start workers too.
SCRIPT = """
import multiprocessing, sys
import lexmente
from lexmente.cli.main import cli
multiprocessing.set_start_method("spawn", force=True)
db, text = sys.argv[1:]
lex = lexmente.open(db)
def printed(command, jobs):
    output = f"{text}.{jobs}.tsv"
    cli(["--db", db, command, text, "--jobs", str(jobs), "-o", output], standalone_mode=False)
    with open(output, encoding="utf-8") as rows:
        return rows.read()
def same(command):
    return printed(command, 1) == printed(command, 2)
"""
POOLS = {
    "annotate": ("same('annotate')", "True", 900),
    "tag": ("same('tag')", "True", 25),
    "corpus": ("lex.add_corpus('mine', text, jobs=2)['targets']", "400", 400),
    "vectors": ("lex.vectors.train('mine', text, dimensions=4, epochs=1, jobs=2).id", "mine", 200),
}


@pytest.mark.parametrize("pool", POOLS)
def test_a_plain_script_may_use_workers(db, write, pool):
    if pool == "vectors" and not find_spec("gensim"):
        pytest.skip("needs the vectors extra")
    call, expected, lines = POOLS[pool]
    filler = "Nada mais houve nesse dia. " * 45
    text = write("a.txt", "".join(f"O caso {n} andou lentamente. {filler}\n" for n in range(lines)))
    used = "'multiprocessing.popen_spawn_' in ' '.join(sys.modules)"
    script = write("script.py", f"{SCRIPT}print({call}, {used})")
    done = subprocess.run([sys.executable, script, db, text], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{expected} True\n", "")
