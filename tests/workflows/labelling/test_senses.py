"""Labelling by sense. Gratuitamente has two senses of one class, and francamente one a class."""

import csv
import shutil

import openpyxl
import pytest

import lexmente
from lexmente.domain.errors import BadRowsError, InputError
from lexmente.store.instances import labelled_instances
from lexmente.workflows.checks import CHECKS

FREE, UNPROVOKED = "gratuitamente.1", "gratuitamente.2"
TEXT = (
    "O museu abre gratuitamente.\n\nRui ofendeu gratuitamente o vizinho.\n\n"
    "Ela falou francamente com o dono."
)


@pytest.fixture(scope="module")
def stocked(shipped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("senses")
    (folder / "a.txt").write_text(TEXT, "utf-8")
    lexicon = lexmente.open(shutil.copy(shipped.database.path, folder / "senses.db"))
    lexicon.add_corpus("mine", folder / "a.txt")
    lexicon.sample(name="b")
    with lexicon.database.writing() as connection:  # so that no test rests on the model's answers
        connection.exec_driver_sql(
            """UPDATE predictions SET label = 'MV', sense = ?
            WHERE instance_id IN (SELECT id FROM instances WHERE lemma = 'gratuitamente')""",
            (FREE,),
        )
    return lexicon.database.path


@pytest.fixture
def db(stocked, tmp_path):
    return shutil.copy(stocked, tmp_path / "own.db")


@pytest.fixture
def ids(lexicon):
    museum, insult, frank = (line.id for line in lexicon.concordance())
    return {"museum": museum, "insult": insult, "frank": frank}


def settled(lexicon, key):
    found = [i for i in labelled_instances(lexicon.database, "adverbs") if i.id == key]
    return (found[0].label, found[0].sense) if found else None


def line(lexicon, key, **filters):
    return next(one for one in lexicon.concordance(**filters) if one.id == key)


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def edit_sense(lexicon, write, sense, column, cell):
    lemma = sense.partition(".")[0]
    (label,) = lexicon.database.column("SELECT label FROM senses WHERE id = ?", sense)
    row = {"sense": sense, "lemma": lemma, "label": label, column: cell}
    lexicon.import_entries(write("edit.csv", f"{','.join(row)}\n{','.join(row.values())}\n"))


@pytest.mark.parametrize(
    ("columns", "cells"),
    [("label", "Gratuitamente.2"), ("sense", UNPROVOKED), ("label,sense", f"mv,{UNPROVOKED}")],
)
def test_a_file_gives_a_sense_in_either_column(lexicon, write, ids, columns, cells):
    text = f"text,lemma,{columns}\nRui ofendeu gratuitamente o vizinho.,gratuitamente,{cells}\n"
    assert lexicon.import_instances(write("a.csv", text)).new_labels == 1
    assert settled(lexicon, ids["insult"]) == ("MV", UNPROVOKED)


def test_each_bad_sense_is_named_with_its_line(lexicon, write):
    cells = ["francamente.1,", f"PS,{FREE}", f"{FREE},{UNPROVOKED}", "MV,gratuitamente.9"]
    rows = "".join(f"Deu-o gratuitamente.,gratuitamente,{each}\n" for each in cells)
    with pytest.raises(BadRowsError) as raised:
        lexicon.import_instances(write("a.csv", f"text,lemma,label,sense\n{rows}"))
    causes = ["is no sense of gratuitamente", "class MV, not PS", "keep one", "choose from"]
    lines = [said for said in str(raised.value).splitlines() if ", line " in said]
    for number, (said, cause) in enumerate(zip(lines, causes, strict=True), start=2):
        assert f"line {number}" in said
        assert cause in said


def test_a_class_implies_its_only_sense_and_no_twin(lexicon, ids):
    sense = lexicon.lookup("francamente").senses[0]
    lexicon.label(ids["frank"], sense.label, "ana")
    lexicon.label(ids["insult"], "MV", "ana")
    assert settled(lexicon, ids["frank"]) == (sense.label, sense.id)
    assert settled(lexicon, ids["insult"]) == ("MV", None)
    assert line(lexicon, ids["insult"]).sense == FREE


def test_a_class_alone_neither_disputes_nor_erases_a_sense(lexicon, ids, tmp_path):
    key = ids["insult"]
    lexicon.label(key, UNPROVOKED, "ana")
    lexicon.label(key, "MV", "rui")
    lexicon.label(key, "MV", "ana", also="MS")
    assert (lexicon.disagreements(), settled(lexicon, key)) == ([], ("MV", UNPROVOKED))
    lexicon.label(key, "MV", "judge", adjudicate=True)
    assert settled(lexicon, key) == ("MV", UNPROVOKED)
    lexicon.label(key, "MS", "judge", adjudicate=True)
    assert settled(lexicon, key) == ("MS", None)


def test_different_twins_await_adjudication(lexicon, command, ids, tmp_path):
    key = ids["insult"]
    for instance, first, second in [(key, FREE, UNPROVOKED), (ids["museum"], FREE, "MV")]:
        lexicon.label(instance, first, "ana")
        lexicon.label(instance, second, "rui")
    for name in ("ana", "rui"):
        lexicon.label(ids["frank"], "PS", name)
    report = lexicon.agreement("b")
    by_sense = [(row["instances"], row["n"], row["observed"]) for row in report["senses"]]
    assert (report["observed"], by_sense) == (1, [("all", 2, 0.5), ("twins", 1, 0)])
    (dispute,) = lexicon.disagreements("b")
    assert dispute["labels"] == {"ana": FREE, "rui": UNPROVOKED}
    assert (settled(lexicon, key), line(lexicon, key).method) == (None, "disputed")
    with pytest.raises(InputError, match="give the sense"):
        lexicon.label(key, "MV", "judge", adjudicate=True)

    command("instances", "disagreements", "-o", path := tmp_path / "disputes.tsv")
    (row,) = rows_of(path)
    row["sense"] = UNPROVOKED
    path.write_text("\t".join(row) + "\n" + "\t".join(row.values()), "utf-8")
    assert [lexicon.adjudicate(path, "judge") for _ in range(2)] == [1, 0]
    assert settled(lexicon, key) == ("MV", UNPROVOKED)
    lexicon.label(key, "MV", "judge", adjudicate=True, accept="ana")
    assert settled(lexicon, key) == ("MV", FREE)


def test_a_workbook_offers_the_senses_and_reads_the_one_chosen(lexicon, command, ids, tmp_path):
    write_sheet = ("instances", "sheet", "b", "--annotator", "ana", "-o", tmp_path / "a.xlsx")
    command(*write_sheet)
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    sheet, listing = workbook.worksheets
    cell = next(row[3] for row in sheet.rows if row[0].value == ids["insult"])
    (menu,) = (one for one in sheet.data_validations.dataValidation if cell.coordinate in one)
    options = [each.value for (each,) in listing[menu.formula1.partition("!")[2].replace("$", "")]]
    assert lexicon.lookup("gratuitamente").senses[1].gloss in options[1]
    assert {"PS", "none"} < set(options)

    cell.value = options[1]
    workbook.save(tmp_path / "a.xlsx")
    assert "a.xlsx" in command(*write_sheet, code=2).stderr
    assert "not read" not in command("instances", "import", tmp_path / "a.xlsx").stderr
    assert settled(lexicon, ids["insult"]) == ("MV", UNPROVOKED)
    command(*write_sheet)


@pytest.mark.parametrize("name", ["a.tsv", "a.xlsx", "a.jsonl", "a.ann", "a.mmax"])
def test_an_export_keeps_the_sense(lexicon, stocked, ids, tmp_path, name):
    lexicon.label(ids["insult"], "MV", "rui")
    lexicon.label(ids["insult"], UNPROVOKED, "ana")
    lexicon.label(ids["frank"], "PS", "ana")
    lexicon.export_instances(tmp_path / name, batch="b")
    assert lexicon.import_instances(tmp_path / name).new_labels == 0
    other = lexmente.open(shutil.copy(stocked, tmp_path / "other.db"))
    other.import_instances(tmp_path / name)
    assert [settled(other, key) for key in ids.values()] == [
        settled(lexicon, key) for key in ids.values()
    ]


def test_the_label_of_an_export_can_be_corrected_alone(lexicon, ids, tmp_path):
    lexicon.label(ids["frank"], "PS", "ana")
    lexicon.export_instances(path := tmp_path / "a.tsv", batch="b", annotator="ana")
    path.write_text(path.read_text("utf-8").replace("\tPS\t", "\tMS\t"), "utf-8")
    lexicon.import_instances(path)
    (manner,) = (s.id for s in lexicon.lookup("francamente").senses if s.label == "MS")
    assert settled(lexicon, ids["frank"]) == ("MS", manner)


@pytest.mark.parametrize("sense", [FREE, UNPROVOKED])
def test_labels_follow_their_sense_to_another_class_and_back(lexicon, write, ids, sense):
    lexicon.label(key := ids["insult"], sense, "ana")
    edit_sense(lexicon, write, sense, "label", "MS")
    (moved,) = (s.id for s in lexicon.lookup("gratuitamente").senses if s.label == "MS")
    assert settled(lexicon, key) == ("MS", moved)
    edit_sense(lexicon, write, moved, "label", "MV")
    assert settled(lexicon, key) == ("MV", moved)


def test_a_withdrawn_sense_leaves_its_class_until_it_is_restored(lexicon, write, ids):
    lexicon.label(key := ids["insult"], UNPROVOKED, "ana")
    edit_sense(lexicon, write, UNPROVOKED, "withdrawn", "yes")
    assert settled(lexicon, key) == ("MV", FREE)
    assert not list(CHECKS["labelled-sense"](lexicon))
    edit_sense(lexicon, write, UNPROVOKED, "withdrawn", "no")
    assert settled(lexicon, key) == ("MV", UNPROVOKED)


def test_check_finds_a_sense_that_is_not_the_words(lexicon, ids):
    lexicon.label(ids["insult"], UNPROVOKED, "ana")
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("UPDATE annotations SET sense = 'x.1' WHERE annotator = 'ana'")
    ((subject, message),) = CHECKS["labelled-sense"](lexicon)
    assert (subject, "x.1" in message) == (f"instance {ids['insult']}", True)


def test_lines_and_counts_follow_a_persons_sense(lexicon, command, ids):
    lexicon.label(key := ids["insult"], UNPROVOKED, "ana")
    (found,) = lexicon.concordance(sense=UNPROVOKED)
    assert (found.id, found.english) == (key, lexicon.lookup("gratuitamente").senses[1].english)
    assert not list(lexicon.concordance(sense=UNPROVOKED, labelled_by="model"))
    rows = command("stats", "gratuitamente", "--by", "sense", "--format", "json").rows
    assert [(row["sense"], row["label"], row["tokens"]) for row in rows] == [
        (FREE, "MV", 1),
        (UNPROVOKED, "MV", 1),
    ]
    near = lexicon.collocates(sense=UNPROVOKED, at_least=1)
    assert set(near["collocate"]) == {"rui", "ofendeu", "o", "vizinho"}
    sql = "SELECT sense FROM corpus_hits WHERE id = ?"
    assert lexicon.database.column(sql, key) == [UNPROVOKED]


def test_a_corpus_stores_the_sense_that_annotate_gives(lexicon):
    lexicon.relabel_corpus("mine")
    assert [one.sense for one in lexicon.concordance()] == [h.sense for h in lexicon.annotate(TEXT)]


def test_a_sample_is_drawn_by_sense(lexicon, command, ids):
    command("instances", "remove-batch", "b")
    with lexicon.database.writing() as connection:
        sql = "UPDATE predictions SET sense = ? WHERE instance_id = ?"
        connection.exec_driver_sql(sql, (UNPROVOKED, ids["insult"]))
    assert [r["id"] for r in lexicon.sheet(lexicon.sample(sense=FREE).name)] == [ids["museum"]]
    assert lexicon.sample(strategy="stratified", by="sense").size == 2


def test_predictions_without_senses_are_counted_by_class(lexicon):
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("UPDATE predictions SET sense = NULL")
    tokens = lexicon.stats("gratuitamente", per="sense").set_index("sense")["tokens"]
    assert tokens.to_dict() == {"gratuitamente (MV)": 2, FREE: 0, UNPROVOKED: 0}
    with pytest.raises(InputError, match="corpus relabel mine"):
        lexicon.concordance(sense=FREE)


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"sense": "gratuitamente.7"}, f"choose from {FREE}"),
        ({"sense": FREE, "word": "francamente"}, "no sense of francamente"),
        ({"sense": FREE, "label": "PS"}, "of the class MV"),
        ({"sense": FREE, "word": "museu"}, "has no senses"),
        ({"sense": FREE, "kind": "multiword"}, "no multiword adverb"),
        ({"per": "sense", "task": "modality"}, "no senses"),
        ({"by": "sense", "per": "lemma"}, "drop --by sense"),
    ],
)
def test_a_slip_about_senses_is_no_zero(lexicon, filters, cause):
    with pytest.raises(InputError, match=cause):
        lexicon.stats(**filters)


def test_evaluate_tells_twins_apart(lexicon, write):
    text = "O museu abre gratuitamente."
    rows = "".join(f"{text},gratuitamente,{label}\n" for label in (FREE, UNPROVOKED, "MV"))
    report = lexicon.evaluate(write("a.csv", f"text,lemma,label\n{rows}"))
    scores = [(r["instances"], r["n"], r["accuracy"], r["baseline"]) for r in report["senses"]]
    assert (report["accuracy"], scores) == (1, [("all", 3, 0.6667, 0.6667), ("twins", 2, 0.5, 0.5)])
