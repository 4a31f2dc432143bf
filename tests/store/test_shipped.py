"""A later release's lexicon arrives in a database that a user has worked in."""

import shutil
from contextlib import closing

import pytest

from lexmente.formats.shipped import data_path
from lexmente.lookup.index import Index
from lexmente.store.changes import LexiconWatch
from lexmente.store.database import Database
from lexmente.store.entries import read_entries
from lexmente.store.instances import labelled_instances
from lexmente.workflows.shipped_data.loading import shipped_data


class Release:
    def __init__(self, folder):
        self.folder = shutil.copytree(data_path("lexicon"), folder)

    def replace(self, name, old, new):
        path = self.folder / f"adverbs/{name}.tsv"
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    def append(self, name, *cells):
        with (self.folder / f"adverbs/{name}.tsv").open("a", encoding="utf-8") as file:
            file.write("\t".join(cells) + "\n")

    def retire(self, entry_id, successor=""):
        for path in self.folder.rglob("*.tsv"):
            lines = path.read_text("utf-8").splitlines(keepends=True)
            path.write_text("".join(line for line in lines if entry_id not in line), "utf-8")
        self.append("retired", entry_id, successor, "a test")

    def open(self, path):
        database = Database(path, shipped_data(self.folder))
        with database.reading() as connection:
            return database, Index(read_entries(connection)).by_lemma


@pytest.fixture
def release(tmp_path):
    return Release(tmp_path / "next")


def test_an_update_changes_shipped_rows_and_keeps_the_users(lexicon, db, write, release):
    edits = "lemma,label,english\nlentamente,MV,at a snail's pace\nzapeadamente,MV,by zapping\n"
    lexicon.import_entries(write("edits.csv", edits))
    lexicon.add_dictionary("mine", write("words.txt", "somente\nblogueiramente\n"))
    release.replace("senses", "\tslowly\t", "\tunhurriedly\t")
    release.replace("senses", lexicon.lookup("calmamente").senses[0].gloss, "uma glosa nova")
    for lemma in ("blogueiramente", "zapeadamente"):
        release.append("entries", lemma, lemma, "", "", "")
        release.append("senses", f"{lemma}.1", lemma, "MS", "glosa", "gloss", "assim", lemma)

    _, entries = release.open(db)

    assert entries["calmamente"].senses[0].gloss == "uma glosa nova"
    assert entries["lentamente"].senses[0].english == "at a snail's pace"
    assert {(s.label, s.provenance) for s in entries["zapeadamente"].senses} == {
        ("MV", "user"),
        ("MS", "model-labelled"),
    }
    assert entries["blogueiramente"].dictionaries["mine"] == "present"


def test_users_work_follows_a_retired_id_or_keeps_it_alive(lexicon, db, write, release):
    edits = (
        "lemma,label,gloss,test_opening\n"
        "palavrosamente,MQ,minha,\nplatonicamente,PS,outra,doubtful\n"
    )
    lexicon.import_entries(write("edits.csv", edits))
    lexicon.import_instances(
        write("i.csv", "text,lemma,label\nFalou palavrosamente.,palavrosamente,MQ")
    )
    release.retire("palavrosamente", "lentamente")
    release.retire("platonicamente")
    release.retire("transversamente")

    database, entries = release.open(db)

    assert "palavrosamente" not in entries and "transversamente" not in entries
    assert entries["lentamente"].sense_with("MQ").gloss == "minha"
    assert entries["platonicamente"].sense_with("PS").gloss == "outra"
    own = [i for i in labelled_instances(database, "adverbs") if i.provenance == "user"]
    assert [(instance.lemma, instance.label) for instance in own] == [("lentamente", "MQ")]


def test_a_dropped_sentence_stays_only_if_a_user_labelled_it(lexicon, db, write, release):
    written = [i for i in labelled_instances(lexicon.database, "adverbs") if i.lemma == "realmente"]
    corrected, untouched = written[:2]
    rows = f"text\tstart\tlabel\n{corrected.text}\t{corrected.start}\tPAs\n"
    lexicon.import_instances(write("fix.tsv", rows))
    (release.folder / "adverbs/written/degree.tsv").unlink()

    database, _ = release.open(db)

    labels = {i.text: i.label for i in labelled_instances(database, "adverbs")}
    assert labels[corrected.text] == "PAs"
    assert untouched.text not in labels


def test_an_update_replaces_the_spans_of_written_sentences(db, release):
    path = release.folder / "modality/written/more.tsv"
    for end in (11, 8):
        row = f"querer\tvolition\t[Quer] vir cá.\t5..{end}"
        path.write_text(f"lemma\tlabel\ttext\ttarget_spans\n{row}\n", "utf-8")
        database, _ = release.open(db)
    assert database.query('SELECT start, "end" FROM spans') == [{"start": 5, "end": 8}]


def test_a_new_trigger_is_a_change_to_watch_for(lexicon, write):
    with closing(LexiconWatch(lexicon.database)) as watch:
        lexicon.add_triggers(write("t.csv", "lemma,upos,labels\nzapear,VERB,volition\n"))
        assert watch.changed()


def test_the_fields_that_a_user_left_follow_the_release(lexicon, db, write, release):
    lexicon.import_entries(write("edits.csv", "lemma,label,gloss\nlentamente,MV,minha\n"))
    release.replace("senses", "\tslowly\t", "\tunhurriedly\t")
    (sense,) = release.open(db)[1]["lentamente"].senses
    assert (sense.gloss, sense.english) == ("minha", "unhurriedly")
    assert (sense.provenance, sense.edited) == ("published", ("gloss",))


def test_an_edit_of_unrecorded_fields_is_worked_out(lexicon, db, release):
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql(
            """UPDATE senses SET gloss = 'minha', share = 0, provenance = 'user'
            WHERE id = 'de_repente.1'"""
        )
    release.retire("transversamente")
    sense = release.open(db)[1]["de repente"].senses[0]
    assert (sense.gloss, sense.provenance, sense.edited) == ("minha", "model-labelled", ("gloss",))
    assert sense.share != 0


@pytest.mark.parametrize("successor", ["gratuitamente.3", ""])
def test_a_labelled_sense_follows_its_successor_or_is_kept(lexicon, db, write, release, successor):
    text = "Ofendeu-o gratuitamente."
    rows = f"text,lemma,label\n{text},gratuitamente,gratuitamente.2\n"
    lexicon.import_instances(write("a.csv", rows))
    release.retire("gratuitamente.2", successor)
    release.append(
        "senses", "gratuitamente.3", "gratuitamente", "MS", "glosa", "gloss", "assim", text
    )

    database, _ = release.open(db)

    (own,) = (i for i in labelled_instances(database, "adverbs") if i.text == text)
    assert (own.label, own.sense) == (("MS", successor) if successor else ("MV", "gratuitamente.2"))
