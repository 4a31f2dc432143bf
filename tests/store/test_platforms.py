"""The database on other systems, and when its file or the disk is damaged."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

import lexmente
from lexmente.store.database import sqlite_uri


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b.db"), "file:////server/share/a%20b.db"),
        (PureWindowsPath(r"C:\data\x#1.db"), "file:///C:/data/x%231.db"),
        (PurePosixPath("/data/x?.db"), "file:///data/x%3F.db"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(path) == uri


def test_an_old_sqlite_is_named(db, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(lexmente.LexmenteError, match=r"needs 3\.34\.0 or later"):
        lexmente.open(db)


def test_a_byte_that_is_no_text_is_found(command, db):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE senses SET gloss = CAST(x'61ff' AS TEXT) WHERE id = 'somente.1'")
    assert "lexmente check" in command("lookup", "somente", code=2).stderr
    problems = command("check", "--format", "json", code=1).rows
    assert [row["subject"] for row in problems if row["check"] == "text"] == ["senses somente.1"]


def test_a_backup_without_room_blames_its_own_place(db, tmp_path):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-m", "lexmente", "--db", db, "backup", tmp_path / "copy.db"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "copy.db" in done.stderr, db.name in done.stderr) == (2, True, False)
    assert not list(tmp_path.glob("*copy.db*"))
