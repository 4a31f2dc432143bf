"""What commands do with the files that they are given."""

import gzip
import sqlite3
from contextlib import closing

import pytest


@pytest.mark.parametrize("name", ["annotate", "tag", "entities", "sentences"])
def test_output_never_replaces_an_input(command, write, name):
    text = write("a.txt", "Saiu calmamente.")
    assert "also read" in command(name, text, "-o", f"{text.parent}/./a.txt", code=2).stderr
    assert text.read_text() == "Saiu calmamente."


@pytest.mark.parametrize(
    "output", ["-o nowhere/a.json", "-o a.docx", "-o .", "-o own.db --format csv", "--format xlsx"]
)
def test_a_bad_output_is_refused_before_anything_is_stored(command, write, monkeypatch, output):
    sheet = write("new.csv", "lemma,label\nzapeadamente,MV\n")
    monkeypatch.chdir(sheet.parent)
    command("entries", "import", sheet, *output.split(), code=2)
    command("lookup", "zapeadamente", code=1)


@pytest.mark.parametrize("arguments", ["backup -", "export sqlite -o -", "export cldf -o -"])
def test_a_dash_is_no_file_name(command, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    assert "standard output" in command(*arguments.split(), code=2).stderr
    assert not (tmp_path / "-").exists()


def test_utf_16_without_its_mark(command, write):
    text = write("a.txt", "Saiu calmamente.")
    assert "not utf-16 text" in command("annotate", text, "--encoding", "utf-16", code=2).stderr


def test_a_record_without_text_is_told_so(command, write):
    hits = write("hits.jsonl", '{"sentence": "Saiu calmamente.", "start": 5, "label": "MS"}\n')
    assert 'no "text" key' in command("instances", "import", hits, code=2).stderr


@pytest.mark.parametrize(
    "piped",
    [
        "text,lemma,label\nEla saiu calmamente.,calmamente,MS\n",
        '\n{"Text": "Ela saiu calmamente.", "lemma": "calmamente", "label": "MS"}\n',
        '[\n {\n "text": "Ela saiu calmamente.", "start": 9, "label": "MS"}]',
    ],
)
def test_labelled_sentences_from_a_pipe(command, piped):
    assert command("evaluate", "-", "--format", "json", stdin=piped).rows[0]["n"] == 1
    assert "1 new instance," in command("instances", "import", "-", stdin=piped).stderr


@pytest.mark.parametrize("piped", ["somente\n", "n;word\n3;somente\n", "3\tsomente\n"])
def test_headwords_from_a_pipe(command, piped):
    assert "1 are present" in command("dictionary", "add", "mine", "-", stdin=piped).stderr


@pytest.mark.parametrize("tool", ["brat", "mmax2"])
def test_a_folder_is_evaluated(command, write, tmp_path, tool):
    command("instances", "import", write("a.csv", "text,start,label\nRiu calmamente.,4,MS\n"))
    command("instances", "export", "--corpus", "a.csv", "--format", tool, "-o", tmp_path / tool)
    assert command("evaluate", tmp_path / tool, "--format", "json").rows[0]["n"] == 1


def test_a_compressed_backup(command, write, tmp_path):
    command("vectors", "import", write("v.txt", "2 2\nrei 1 0\nrainha 1 1\n"), "--name", "v")
    packed, copy = tmp_path / "copy.db.gz", tmp_path / "copy.db"
    command("backup", packed)
    assert packed.read_bytes()[10:18] == b"copy.db\0"  # the name that archivers give it
    assert "gunzip" in command("--db", packed, "models", "list", code=2).stderr
    copy.write_bytes(gzip.decompress(packed.read_bytes()))
    assert "rainha" in command("--db", copy, "vectors", "similar", "rei", "--name", "v").stdout
    assert "would mix" in command("backup", tmp_path / "own.db.gz", code=2).stderr


def test_a_workbook_may_be_compressed(command, tmp_path):
    path = tmp_path / "words.xlsx.gz"
    command("lookup", "somente", "-o", path)
    assert gzip.decompress(path.read_bytes()).startswith(b"PK")
    assert "1 are present" in command("dictionary", "add", "mine", path).stderr


def test_a_snapshot_replaces_a_copy_but_no_database_that_was_worked_in(command, write, tmp_path):
    copy = tmp_path / "copy.db"
    command("export", "sqlite", "-o", copy)
    command("export", "sqlite", "--include", "all", "-o", copy)
    command("--db", copy, "dictionary", "add", "mine", write("words.txt", "somente"))
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert "destroy" in command("export", "sqlite", "--include", "all", "-o", copy, code=2).stderr


@pytest.mark.parametrize("name", ["kept.db", "kept.db.gz"])
def test_a_public_snapshot_replaces_no_backup_of_work(command, write, tmp_path, name):
    command("entries", "import", write("edits.csv", "lemma,label,gloss\nlentamente,MV,minha"))
    command("backup", kept := tmp_path / name)
    before = kept.read_bytes()
    assert "destroy" in command("export", "sqlite", "-o", kept, code=2).stderr
    assert kept.read_bytes() == before


def test_a_snapshot_replaces_no_foreign_database(command, tmp_path):
    with closing(sqlite3.connect(other := tmp_path / "other.db")) as connection:
        connection.execute("CREATE TABLE notes (text)")
    assert "destroy" in command("export", "sqlite", "-o", other, code=2).stderr


def test_published_is_refused_where_it_would_change_nothing(command, tmp_path):
    command("export", "sqlite", "--published", "-o", tmp_path / "thesis.db", code=2)


def test_looking_up_words_in_another_encoding(command):
    command("lookup", "-", "--encoding", "cp1252", stdin="forçosamente\r\n".encode("cp1252"))
