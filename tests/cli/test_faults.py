"""Whatever befalls a command, it ends in a clear message or a right result, with nothing lost."""

import random
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import lexmente

resource = pytest.importorskip("resource")

# Dies after its nth step of SQLite's virtual machine, wherever that falls.
KILLED = """
import os, signal, sys
from lexmente.cli.main import main
from lexmente.store.database import Database
steps, connect = int(sys.argv.pop(1)), Database.connect
def doomed(self):
    connection = connect(self)
    def step():
        global steps
        if connection.total_changes and (steps := steps - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)
    connection.set_progress_handler(step, 1)
    return connection
Database.connect = doomed
main()"""
TABLES = ("sentences", "instances", "annotations", "senses", "dictionaries", "coverage")


def start(db, *arguments, program=("-m", "lexmente"), **options):
    command = [sys.executable, *program, "--db", db, *arguments]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.Popen(list(map(str, command)), **options)


def sizes(db):
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
        return [connection.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in TABLES]


@pytest.fixture
def writers(write):
    rows = "".join(f"O caso {n} andou lentamente.\tlentamente\tMV\n" for n in range(200))
    entries = "".join(f"bla{'h' * n}mente,MV\n" for n in range(1, 30))
    return {
        "instances": ("instances", "import", write("i.tsv", "text\tlemma\tlabel\n" + rows)),
        "entries": ("entries", "import", write("e.csv", "lemma,label\n" + entries)),
        "dictionary": ("dictionary", "add", "mine", write("d.txt", "somente\n")),
        "corpus": ("corpus", "add", "mine", write("c.txt", rows.replace("\t", " "))),
    }


@pytest.fixture
def long_text(write):
    return write("long.txt", "Saiu calmamente.\n" * 100_000)


@pytest.mark.parametrize("name", ["instances", "entries", "dictionary", "corpus"])
def test_a_kill_leaves_nothing_half_written(db, writers, command, name):
    before = sizes(db)
    steps = random.Random(name).randrange(100, 3000)
    killed = start(db, *writers[name], program=("-c", KILLED, steps))
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL
    assert sizes(db) == before
    command(*writers[name])
    assert sizes(db) != before


def test_writers_side_by_side(db, writers):
    processes = [start(db, *arguments) for arguments in writers.values()]
    results = [(process.communicate()[1], process.returncode) for process in processes]
    assert [error for error, code in results if code] == []
    lexicon = lexmente.open(db)
    assert lexicon.lookup("blahmente").dictionaries["mine"] == "absent"
    assert lexicon.database.query(
        "SELECT count(*) n FROM annotations WHERE provenance = 'user'"
    ) == [{"n": 200}]


def test_a_full_disk(db, writers, long_text, tmp_path):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    before = sizes(db)
    for arguments in (writers["instances"], ("annotate", long_text, "-o", tmp_path / "out.tsv")):
        process = start(db, *arguments, preexec_fn=little_room)
        error = process.communicate()[1]
        assert (process.returncode, error.count("\n")) == (2, 1), error
    assert sizes(db) == before
    assert not list(tmp_path.glob("*out.tsv"))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_and_ctrl_c_are_quiet(db, long_text, jobs):
    for stop in (lambda p: p.stdout.close(), lambda p: p.send_signal(signal.SIGINT)):
        with start(db, "annotate", long_text, "--jobs", jobs, preexec_fn=allow_ctrl_c) as process:
            process.stdout.readline()
            stop(process)
            if not process.stdout.closed:
                process.stdout.read()
            assert process.stderr.read() == ""
            assert process.wait() != 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_terminated_command_leaves_no_draft(db, tmp_path, jobs):
    arguments = ("annotate", "-", "--jobs", jobs, "-o", tmp_path / "out.jsonl")
    with start(db, *arguments, stdin=subprocess.PIPE) as process:
        while not list(tmp_path.glob(".*out.jsonl")):
            process.stdin.write("Saiu calmamente.\n" * 1000)
        process.terminate()
        assert process.communicate(timeout=60)[1] == ""
    assert process.returncode == 128 + signal.SIGTERM
    assert not list(tmp_path.glob("*out.jsonl"))


def allow_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it as ignored


def test_backup(command, db, writers, tmp_path):
    command(*writers["instances"])
    command("backup", tmp_path / "copy.db")
    assert sizes(tmp_path / "copy.db") == sizes(db)
    assert "exists" in command("backup", tmp_path / "copy.db", code=2).stderr


def test_a_mistyped_database_is_not_backed_up(command, tmp_path):
    typo, copy = tmp_path / "typo.db", tmp_path / "copy.db"
    assert "no database" in command("--db", typo, "backup", copy, code=2).stderr
    assert not typo.exists() and not copy.exists()


def test_a_kill_keeps_the_vectors_that_were_being_replaced(db, command, write):
    command("vectors", "import", write("old.txt", "2 2\nrei 1 0\nrainha 1 1\n"), "--name", "v")
    replace = ("vectors", "import", write("new.txt", "1 2\nlua 1 0\n"), "--name", "v", "--replace")
    killed = start(db, *replace, program=("-c", KILLED, 20))
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL
    assert "rainha" in command("vectors", "similar", "rei", "--name", "v").stdout


def test_workers_end_with_a_killed_command(db, long_text):
    with start(db, "annotate", long_text, "--jobs", 2) as process:
        process.stdout.readline()
        process.kill()
        said = process.communicate(timeout=60)[1]  # a worker would hold the pipes open
    # Where workers are not forked, as on Python 3.14, Python says that it tidied up after the kill.
    assert "Traceback" not in said and (not said or "resource_tracker" in said)
