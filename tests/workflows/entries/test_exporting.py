import pycldf
import pytest
import rdflib
import wn

import lexmente
from lexmente.domain.release import ABOUT
from lexmente.formats.cldf import METADATA_FILE, write_cldf
from lexmente.formats.lmf import read_lmf, write_lmf
from lexmente.formats.ontolex import write_ontolex
from lexmente.store.labels import label_rows

AWKWARD = 'diz "sim" & <não>\\ 就'
WORDS = ["forçosamente", "às vezes", "tão-somente", "realmente"]


@pytest.fixture
def entries(lexicon, write):
    lexicon.import_entries(write("e.tsv", f"lemma\tlabel\tgloss\nforçosamente\tPAm\t{AWKWARD}\n"))
    return [lexicon.lookup(word) for word in WORDS]


def test_cldf_validates(lexicon, entries, tmp_path):
    judgments = lexicon.database.query("SELECT * FROM sense_judgments WHERE entry_id = 'realmente'")
    write_cldf(entries, judgments, ABOUT, tmp_path / "cldf")
    dataset = pycldf.Dataset.from_metadata(tmp_path / "cldf" / METADATA_FILE)
    assert dataset.validate()
    assert [row["Headword"] for row in dataset["EntryTable"]] == WORDS
    assert next(iter(dataset["SenseTable"]))["Description"] == AWKWARD


def test_wn_loads_the_lmf(entries, tmp_path):
    write_lmf(entries, ABOUT, tmp_path / "lexicon.xml")
    wn.config.data_directory = tmp_path
    wn.add(tmp_path / "lexicon.xml", progress_handler=None)
    (word,) = wn.words("forçosamente")
    assert word.synsets()[0].definition() == AWKWARD
    assert word.senses()[0].metadata()["subject"] == "PAm"
    assert read_lmf(tmp_path / "lexicon.xml") == (WORDS, lexmente.__version__)


def test_rdflib_parses_the_ontolex(lexicon, entries, tmp_path):
    write_ontolex(entries, label_rows(lexicon.database, "adverbs"), ABOUT, tmp_path / "l.ttl")
    graph = rdflib.Graph().parse(tmp_path / "l.ttl")
    sense = graph.value(None, rdflib.SKOS.definition, rdflib.Literal(AWKWARD, "pt"))
    assert (
        str(graph.value(graph.value(sense, rdflib.DCTERMS.subject), rdflib.SKOS.notation)) == "PAm"
    )


def test_a_snapshot_holds_private_data_only_if_asked(command, write, tmp_path):
    command("instances", "import", write("i.csv", "text,start,label\nSEGREDO1 lentamente.,9,MV"))
    command("dictionary", "add", "SEGREDO2", write("d.txt", "somente"))
    command("entries", "import", write("e.csv", "lemma,label,gloss\nlentamente,MV,SEGREDO3"))
    for options, expected in (
        ([], []),
        (["--include", "edits"], [3]),
        (["--include", "all"], [1, 2, 3]),
    ):
        command("export", "sqlite", "--output", tmp_path / "snapshot.db", *options)
        content = (tmp_path / "snapshot.db").read_bytes()
        assert [n for n in (1, 2, 3) if f"SEGREDO{n}".encode() in content] == expected
    assert (
        lexmente.open(tmp_path / "snapshot.db").lookup("lentamente").senses[0].gloss == "SEGREDO3"
    )


def test_an_export_never_replaces_the_database_or_other_files(command, db, tmp_path):
    command("export", "lmf", "--output", db, code=2)
    command("lookup", "somente", "--format", "csv", "--output", db, code=2)
    command("export", "cldf", "--output", tmp_path, code=2)
    command("lookup", "somente")
