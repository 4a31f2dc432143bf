"""No output replaces a database, a backup, a corpus's source or work that is stored nowhere."""

import gzip
import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

import lexmente
from lexmente import LexmenteError

TEXT = "O Zebrário saiu calmamente. Felizmente, voltou."
WRITERS = [
    ("lookup", "calmamente", "--format", "tsv", "-o"),
    ("search", "calmamente", "--format", "tsv", "--output"),
    ("conjugate", "ser", "--format", "tsv", "-o"),
    ("compare", "--format", "svg", "-o"),
    ("entries", "export", "--format", "tsv", "-o"),
    ("export", "lmf", "-o"),
]


@pytest.fixture
def source(lexicon, write):
    path = write("story.txt", TEXT)
    lexicon.add_corpus("mine", path, metadata=write("about.csv", "file,genre\nstory,tale\n"))
    return path


def refused(command, path, *arguments):
    before = path.read_bytes()
    message = command(*arguments, path, code=2).stderr
    assert path.read_bytes() == before
    return message


@pytest.mark.parametrize("writer", WRITERS, ids=lambda writer: writer[0])
def test_no_command_replaces_a_source_or_a_database(command, lexicon, source, tmp_path, writer):
    lexicon.backup(tmp_path / "backup.db.gz")
    assert "source of the corpus mine" in refused(command, source, *writer)
    assert "source of the corpus mine" in refused(command, tmp_path / "about.csv", *writer)
    assert "is a database" in refused(command, tmp_path / "backup.db.gz", *writer)


def test_a_source_is_known_through_a_link_and_after_a_move(command, source, tmp_path):
    (tmp_path / "link.txt").symlink_to(source)
    assert "source" in refused(command, tmp_path / "link.txt", "concordance", "-o")
    (tmp_path / "moved").mkdir()
    moved = source.rename(tmp_path / "moved" / source.name)
    assert "source" in refused(command, moved, "concordance", "-o")


def test_an_output_that_became_a_source_is_kept(command, write, tmp_path):
    text, tagged = write("a.txt", TEXT), tmp_path / "a.conllu"
    command("tag", text, "-o", tagged)
    command("corpus", "add", "mine", tagged)
    assert "source" in refused(command, tagged, "tag", text, "-o")


@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_the_open_database_and_its_log_are_kept(command, db, ending):
    result = command("lookup", "calmamente", "--format", "tsv", "-o", f"{db}{ending}", code=2)
    assert "the database itself" in result.stderr


@pytest.mark.parametrize("name", ["hits.csv", "hits.conllu", "hits.tex"])
def test_an_output_is_replaced_until_someone_edits_it(command, source, tmp_path, name):
    path = tmp_path / name
    for _ in range(2):
        command("annotate", source, "-o", path)
    path.write_bytes(path.read_bytes().replace(b"PAa", b"MV"))
    assert "edited" in refused(command, path, "annotate", source, "-o")
    path.unlink()
    command("annotate", source, "-o", path)


def test_an_edited_table_of_a_folder_keeps_the_whole_folder(command, tmp_path):
    command("export", "cldf", "-o", tmp_path / "cldf")
    (tmp_path / "cldf/senses.csv").write_text("ID\nmine\n")
    (tmp_path / "cldf/entries.csv").unlink()
    assert "senses.csv" in command("export", "cldf", "-o", tmp_path / "cldf", code=2).stderr
    assert not (tmp_path / "cldf/entries.csv").exists()


def test_python_has_the_same_guard(lexicon, source):
    with pytest.raises(LexmenteError, match="source"):
        lexicon.export_instances(source, "tsv")


@pytest.mark.parametrize("name", ["copy.db", "copy.db.gz"])
def test_a_snapshot_never_replaces_a_backup(command, tmp_path, name):
    command("backup", tmp_path / name)
    arguments = ("export", "sqlite", "--include", "all", "-o")
    assert "backup" in refused(command, tmp_path / name, *arguments)


def test_a_snapshot_replaces_only_one_whose_work_it_has(command, lexicon, source, write, tmp_path):
    snapshot, arguments = tmp_path / "all.db", ("export", "sqlite", "--include", "all", "-o")
    command(*arguments, snapshot)
    lexicon.add_corpus("more", write("more.txt", "Saiu lentamente."))
    command(*arguments, snapshot)
    assert len(lexmente.open(shutil.copy(snapshot, tmp_path / "read.db")).corpora()) == 2
    lexicon.remove_corpus("mine")
    assert "holds work" in refused(command, snapshot, *arguments)


def test_a_snapshot_never_replaces_another_programs_database(command, tmp_path):
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as connection:
        connection.execute("CREATE TABLE notes (text)")
    arguments = ("export", "sqlite", "--include", "all", "-o")
    assert "another program" in refused(command, tmp_path / "theirs.db", *arguments)


def test_removed_text_is_gone_from_the_file_and_its_copies(lexicon, source, write, db, tmp_path):
    lexicon.add_corpus("kept", write("kept.txt", "Saiu lentamente."))
    with lexicon.database.reading() as held_open:
        held_open.execute("COMMIT")
        lexicon.remove_corpus("mine")
        lexicon.backup(tmp_path / "copy.db.gz")
        contents = [path.read_bytes() for path in tmp_path.glob(f"{db.name}*")]
    for content in [*contents, gzip.decompress((tmp_path / "copy.db.gz").read_bytes())]:
        assert "ebrário".encode() not in content
    assert len(list(lexicon.concordance("saiu"))) == 1


def test_exports_hold_nothing_of_the_users_unless_asked(command, lexicon, write, tmp_path):
    lexicon.add_dictionary("Secreto", write("list.txt", "calmamente\n"))
    lexicon.import_entries(write("edit.csv", "lemma,label,gloss\nzebralmente,MV,glosa privada\n"))
    private = ["glosa privada", "Secreto"]
    for include, shown in {"": [], "edits": private[:1], "all": private}.items():
        folder = tmp_path / f"cldf{include}"
        command("export", "cldf", "-o", folder, *(["--include", include] if include else []))
        text = "".join(path.read_text("utf-8") for path in folder.iterdir())
        assert [word for word in private if word in text] == shown


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_new_files_are_their_owners_alone(command, tmp_path):
    lexicon = lexmente.open(tmp_path / "new" / "l.db")
    lexicon.backup(tmp_path / "new" / "copy.db")
    command("lookup", "calmamente", "-o", tmp_path / "new" / "rows.xlsx")
    made = [tmp_path / "new", *(tmp_path / "new").iterdir()]
    assert [path.name for path in made if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_an_edited_sheet_of_entries_is_kept_until_it_is_imported(command, tmp_path):
    command("entries", "export", "-o", sheet := tmp_path / "entries.tsv")
    edit(sheet, "\tslowly", "\tat a crawl")
    for path in (sheet, shutil.copy(sheet, tmp_path / "sent.tsv")):
        assert "not stored" in refused(command, path, "entries", "export", "-o")
    command("entries", "import", sheet)
    command("entries", "export", "-o", sheet)


def test_a_filled_sheet_is_kept_from_every_command_until_it_is_imported(command, source, tmp_path):
    sheet = tmp_path / "sheet.tsv"
    command("instances", "sample", "--name", "pilot", "--annotator", "first", "-o", sheet)
    edit(sheet, "]].\t\t", "]].\tMV\t")
    for writer in (
        ("instances", "export", "-o"),
        ("instances", "sheet", "pilot", "-o"),
        WRITERS[0],
    ):
        assert "not stored" in refused(command, sheet, *writer)
    command("instances", "import", sheet)
    noted = tmp_path / "noted.tsv"
    noted.write_text(sheet.read_text("utf-8").replace("\n", "\tcomment\n"), "utf-8")
    assert "not stored" in refused(command, noted, *WRITERS[0])
    command("instances", "export", "-o", sheet)


def test_a_dictionarys_word_list_is_kept(command, write):
    command("dictionary", "add", "Mine", words := write("words.txt", "calmamente\n"))
    assert "dictionary Mine" in refused(command, words, *WRITERS[0])


def test_importing_a_sheet_of_entries_again_undoes_no_correction(command, db, tmp_path):
    def english():
        return lexmente.open(db).lookup("lentamente").senses[0].english

    old, first, second = english(), tmp_path / "first.tsv", tmp_path / "second.tsv"
    for sheet, before, after in ((first, old, "at a crawl"), (second, "at a crawl", "snail-like")):
        command("entries", "export", "-o", sheet)
        rows = sheet.read_text("utf-8").splitlines(keepends=True)
        sheet.write_text(rows[0] + next(r for r in rows if r.startswith("lentamente.1")), "utf-8")
        edit(sheet, f"\t{before}\t", f"\t{after}\t")
        command("entries", "import", sheet)
    command("entries", "import", first)
    assert english() == "snail-like"
    edit(first, "at a crawl", "unhurriedly")
    command("entries", "import", first)
    assert english() == "unhurriedly"
