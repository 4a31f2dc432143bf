import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import lexmente
from lexmente.domain.errors import DatabaseError
from lexmente.store import database, migrate, schema


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_migrations_and_models_agree(shipped):
    engine = sa.create_engine("sqlite://", creator=shipped.database.connect, poolclass=sa.NullPool)
    with engine.connect() as connection:
        options = {"include_name": migrate.is_modelled, "compare_server_default": True}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []


def test_checks_agree_too(shipped):
    """Alembic's comparison does not see CHECK constraints."""

    def checks(statements):
        found = re.findall(r"CONSTRAINT (\w+) CHECK (.*)", "\n".join(statements))
        return {name: condition.rstrip(", ") for name, condition in found}

    stored = shipped.database.query("SELECT sql FROM sqlite_master WHERE type = 'table'")
    modelled = (str(sa.schema.CreateTable(table)) for table in schema.metadata.tables.values())
    assert checks(row["sql"] for row in stored) == checks(modelled) != {}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE senses SET label = 'XX'",
        "UPDATE senses SET entry_id = 'nowhere'",
        "UPDATE entries SET provenance = 'rumour'",
        "UPDATE coverage SET status = 'maybe'",
        'UPDATE instances SET "end" = start',
        "DELETE FROM labels WHERE code = 'MV'",
        "INSERT INTO models SELECT 'twin', task, recipe, seed, fingerprint, instances, metrics, 1,"
        " provenance, created_at FROM models WHERE active LIMIT 1",
    ],
)
def test_constraints_hold(lexicon, statement):
    with pytest.raises(sa.exc.IntegrityError), lexicon.database.writing() as connection:
        connection.exec_driver_sql(statement)


def test_two_processes_create_one_database(tmp_path):
    command = [sys.executable, "-m", "lexmente", "--db", tmp_path / "new.db", "lookup", "somente"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert ["MF" in process.communicate()[0] for process in processes] == [True, True]


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_a_kill_during_the_build_leaves_nothing_broken(tmp_path, shipped):
    dies_midway = """
import os, signal, sys, lexmente, lexmente.store.instances as late
late.add_shipped_labels = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
lexmente.open(sys.argv[1])"""
    path = tmp_path / "new.db"
    assert subprocess.run([sys.executable, "-c", dies_midway, path]).returncode == -signal.SIGKILL
    assert lexmente.open(path).index.entries == shipped.index.entries


def test_a_newer_database_is_refused_untouched(db):
    run_sql(db, "UPDATE alembic_version SET version_num = '9999'")
    before = db.read_bytes()
    with pytest.raises(DatabaseError, match=r"newer release.*upgrade lexmente"):
        lexmente.open(db)
    assert db.read_bytes() == before


def test_other_files_are_refused_untouched(tmp_path, write):
    run_sql(tmp_path / "theirs.db", "CREATE TABLE notes (text)")
    for path in (tmp_path / "theirs.db", write("notes.txt", "not a database " * 20)):
        before = path.read_bytes()
        with pytest.raises(DatabaseError, match="--db"):
            lexmente.open(path)
        assert path.read_bytes() == before


def test_a_truncated_database_names_the_remedy(db):
    db.write_bytes(db.read_bytes()[:50_000])
    with pytest.raises(DatabaseError, match="restore a backup"):
        lexmente.open(db).lookup("somente")


def test_reading_works_where_nothing_is_writable(write):
    lexicon = lexmente.open(write("a file", "") / "cannot" / "exist.db")
    assert lexicon.lookup("somente").labels[0] == "MF"
    assert [hit.lemma for hit in lexicon.annotate("Saiu calmamente.")] == ["calmamente"]
    with pytest.raises(DatabaseError, match="cannot be written"):
        lexicon.add_dictionary("mine", write("words.txt", "somente"))


def test_a_stale_read_only_database_is_updated_in_memory(lexicon, db, write, monkeypatch):
    lexicon.add_dictionary("mine", write("words.txt", "somente"))
    run_sql(db, "UPDATE meta SET value = 'an older release'")
    before = db.read_bytes()
    monkeypatch.setattr(database, "_make_writable_file", lambda path: False)
    assert lexmente.open(db).lookup("somente").dictionaries["mine"] == "present"
    assert db.read_bytes() == before


def test_a_migration_is_backed_up_first_and_rolls_back_on_failure(db, monkeypatch):
    def fails_midway(connection):
        connection.exec_driver_sql("DROP TABLE errata")
        raise RuntimeError("halfway")

    released = database.known_revisions()
    with monkeypatch.context() as patch:
        patch.setattr(database, "known_revisions", lambda: [*released, "9000"])
        patch.setattr(migrate, "migrate", fails_midway)
        with pytest.raises(RuntimeError, match="halfway"):
            lexmente.open(db)
    for path in (db, f"{db}.{released[-1]}.bak"):
        assert lexmente.open(path).database.query("SELECT * FROM errata")


def test_odd_characters_in_the_path(db, tmp_path):
    path = db.rename(tmp_path / "léxico #1 100%.db")
    assert lexmente.open(path).lookup("somente")
    assert [found.name for found in tmp_path.iterdir()] == [path.name]
