import json
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import lexmente
from lexmente.domain.errors import InputError, NotFoundError
from lexmente.formats.rows import write_rows
from lexmente.formats.sheets import read_sheet
from lexmente.store.batches import remove_batch
from lexmente.workflows.labelling import answers, teamwork

NOUNS = ("rio", "mar", "sol", "cão", "pai", "rei", "céu", "trem")
TEXTS = {
    "news": [f"Infelizmente, o {noun} sumiu." for noun in NOUNS] + ["Infelizmente, o rio sumiu."],
    "blog": ['=O "gato" é realmente\nmau.', "Ele falou francamente."],
}


@pytest.fixture(scope="module")
def stored(shipped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    records = [{"genre": genre, "text": "\n\n".join(texts)} for genre, texts in TEXTS.items()]
    (folder / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    path = shutil.copy(shipped.database.path, folder / "team.db")
    lexmente.open(path).add_corpus("mine", folder / "a.jsonl")
    return path


@pytest.fixture
def db(stored, tmp_path):
    return shutil.copy(stored, tmp_path / "own.db")


def drawn(lexicon, **options):
    batch = lexicon.sample(**options)
    rows = lexicon.sheet(batch.name)
    remove_batch(lexicon.database, batch.name)
    return rows


def fill(path, labels, **cells):
    """Save a sheet again as an annotator might: labelled, and in another order."""
    rows = [row for _, row in read_sheet(path, ["id"]).rows]
    filled = [row | {"label": label} | cells for row, label in zip(rows, labels, strict=True)]
    write_rows(reversed(filled), output=path)
    return path


def settled(lexicon):
    rows = lexicon.database.query("SELECT id, label FROM labelled_instances WHERE corpus = 'mine'")
    return {row["id"]: row["label"] for row in rows}


def test_strategies(lexicon):
    assert drawn(lexicon, size=5, seed=1) == drawn(lexicon, size=5, seed=1)
    assert len({drawn(lexicon, size=1, seed=seed)[0]["id"] for seed in range(4)}) > 1
    assert len(drawn(lexicon)) == 10  # the repeated sentence comes once
    even = drawn(lexicon, size=4, strategy="stratified", by="genre")
    assert Counter(row["lemma"] for row in even)["infelizmente"] == 2
    least = min(lexicon.concordance(), key=lambda line: line.confidence)
    assert drawn(lexicon, size=1, strategy="least-confident")[0]["id"] == least.id


def test_batches_do_not_overlap_and_can_be_asked_for_again(lexicon):
    first = lexicon.sample(size=6, name="one")
    assert lexicon.sample(size=6, name="one") == first
    with pytest.raises(InputError, match="another way"):
        lexicon.sample(size=7, name="one")
    assert lexicon.sample(size=6, name="two").size == 4
    with pytest.raises(NotFoundError):
        lexicon.sample(name="three")


@pytest.mark.parametrize("extension", ["csv", "tsv", "xlsx"])
def test_from_blind_sheets_to_settled_labels(command, lexicon, tmp_path, extension):
    ana, rui, disputes = (tmp_path / f"{name}.{extension}" for name in ("ana", "rui", "disputes"))
    command("instances", "sample", "--name", "pilot", "--annotator", "ana", "--output", ana)
    command("instances", "import", fill(ana, ["MV"] * 5 + ["PS"] * 5, text="Autocorrected"))
    command("instances", "sheet", "pilot", "--output", rui)
    assert not any(row["label"] for _, row in read_sheet(rui, ["id"]).rows)
    fill(rui, ["mv"] * 4 + ["PS"] * 5 + ["MV"])
    assert "nobody is named" in command("instances", "import", rui, code=2).stderr
    assert "is ana's" in command("instances", "import", ana, "--annotator", "rui", code=2).stderr
    assert "0 new instances" in command("instances", "import", rui, "--annotator", "rui").stderr
    assert len(settled(lexicon)) == 8

    command("instances", "disagreements", "--batch", "pilot", "--output", disputes)
    fill(disputes, ["MQ", ""])
    for new in (1, 0):
        done = command("instances", "adjudicate", disputes, "--annotator", "eva")
        assert f"Settled {new} " in done.stderr
    assert Counter(settled(lexicon).values()) == {"MV": 4, "PS": 4, "MQ": 1}
    assert len(lexicon.disagreements()) == 1
    (report,) = command("instances", "agreement", "--format", "json").rows
    assert [report[key] for key in ("n", "observed", "kappa", "alpha")] == [10, 0.8, 0.6, 0.62]
    assert report["confusions"] == [{"first": "MV", "second": "PS", "n": 2}]
    assert lexicon.batches()[0].done == {"ana": 10, "rui": 10}


@pytest.mark.parametrize("cells", [{"id": "1"}, {"id": ""}, {"lemma": "bem"}, {"batch": "other"}])
def test_a_row_that_is_not_the_batchs_is_refused(lexicon, tmp_path, cells):
    write_rows(lexicon.sheet(lexicon.sample(size=1).name, "ana"), output=tmp_path / "a.csv")
    with pytest.raises(InputError, match="line 2: no stored instance"):
        lexicon.import_instances(fill(tmp_path / "a.csv", ["MV"], **cells))


def test_a_file_of_ones_own_may_have_a_column_batch(lexicon, write):
    path = write("own.csv", "batch,text,lemma,label\n1,Saiu calmamente.,calmamente,MV\n")
    assert lexicon.import_instances(path).new_instances == 1


def test_turns_skipping_and_undoing(command, lexicon):
    database = lexicon.database
    lexicon.sample(size=2, name="b")
    first = teamwork.next_instance(database, "b", "ana")
    second = teamwork.next_instance(database, "b", "ana", after=first.position)
    for label in ("MV", "PS", "PS"):
        command("instances", "label", second.item.id, label, "--annotator", "ana")
    assert teamwork.next_instance(database, "b", "ana", after=2).item == first.item
    assert teamwork.next_instance(database, "b", "rui", after=1) == second
    command("instances", "undo", "--annotator", "ana")
    assert settled(lexicon) == {second.item.id: "MV"}
    command("instances", "undo", "--annotator", "rui", code=1)
    history = database.query("SELECT label, withdrawn FROM annotations WHERE annotator = 'ana'")
    assert [tuple(row.values()) for row in history] == [("MV", 0), ("PS", 1)]
    command("instances", "label", first.item.id, "PA", "--annotator", "ana", code=2)
    command("instances", "label", 10**30, "MV", "--annotator", "ana", code=1)


def test_twenty_label_during_a_corpus_add(lexicon, write):
    lexicon.sample(size=2, name="b")

    def work(name):
        while turn := teamwork.next_instance(lexicon.database, "b", name):
            answers.give_label(lexicon, turn.item.id, name, "MV")

    names = [f"annotator {number}" for number in range(20)]
    with ThreadPoolExecutor(22) as pool:
        path = write("more.txt", "Saiu lentamente.\n\n" * 3000)
        adding = [pool.submit(lexicon.add_corpus, "more", path) for _ in range(2)]
        list(pool.map(work, names))
    assert [run.result()["targets"] for run in adding] == [3000, 3000]
    assert lexicon.batches()[0].done == dict.fromkeys(names, 2)
    assert lexicon.agreement("b")["kappa"] is None  # all said the same, so chance explains it


def test_one_person_is_not_counted_twice_by_letter_case(lexicon):
    (row,) = drawn(lexicon, size=1)
    lexicon.label(row["id"], "MV", "First")
    with pytest.raises(InputError, match="also written First"):
        lexicon.label(row["id"], "PS", "first")


@pytest.mark.parametrize("extension", ["csv", "xlsx", "cp1252.csv", "utf-16.tsv"])
def test_a_filled_sheet_is_replaced_only_once_it_is_stored(command, tmp_path, extension):
    path = tmp_path / f"ana.{extension}"
    encoding = extension.rpartition(".")[0] or "utf-8"
    sample = ("instances", "sample", "--name", "b", "--annotator", "ana", "--output", path)
    command(*sample)
    command(*sample)
    fill(path, ["mv"] + [""] * 9)
    if encoding != "utf-8":
        path.write_text(path.read_text("utf-8-sig"), encoding)
    assert "not stored" in command(*sample, code=2).stderr
    command("instances", "sheet", "b", "--output", path, code=2)
    command("instances", "disagreements", "--output", path, code=2)
    assert "1 new label." in command("instances", "import", path, "--encoding", encoding).stderr
    command(*sample)


def test_an_adjudicator_does_not_become_a_third_annotator(command, lexicon, tmp_path):
    (row,) = lexicon.sheet(lexicon.sample(size=1).name)
    lexicon.label(row["id"], "MV", "ana")
    lexicon.label(row["id"], "PS", "rui")
    command("instances", "disagreements", "--output", path := tmp_path / "disputes.csv")
    done = command("instances", "import", fill(path, ["MV"]), "--annotator", "eva", code=2)
    assert "instances adjudicate" in done.stderr


def test_a_batch_exports_only_what_users_settled_in_it(command, lexicon):
    inside, ours, _ = lexicon.sheet(lexicon.sample(size=3, name="b").name)
    (outside,) = lexicon.sheet(lexicon.sample(size=1).name)
    export = ("instances", "export", "--batch", "b", "--format", "json")
    with pytest.raises(NotFoundError, match="is settled"):
        lexicon.export_instances("-", batch="b")
    for row, name in ((inside, "ana"), (outside, "ana"), (ours, "model")):
        lexicon.label(row["id"], "MV", name)
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql(
            "UPDATE annotations SET provenance = 'model-labelled' WHERE instance_id = ?",
            (ours["id"],),
        )
    assert [row["id"] for row in command(*export).rows] == [inside["id"]]


def test_an_adjudicators_sheet_keeps_its_components(command, lexicon, write, tmp_path):
    lexicon.add_corpus("modal", write("a.txt", "Ela pode sair cedo."), task="modality")
    (row,) = lexicon.sheet(lexicon.sample(name="b", task="modality").name)
    lexicon.label(row["id"], "volition", "ana")
    lexicon.label(row["id"], "effort", "rui")
    command("instances", "disagreements", "--batch", "b", "--output", path := tmp_path / "d.csv")
    cells = {"also": "epistemic_possibility", "target": "sair cedo", "polarity": "pos"}
    lexicon.adjudicate(fill(path, ["deontic_permission"], **cells), "eva", task="modality")
    (exported,) = command("instances", "export", "--batch", "b", "--format", "json").rows
    assert {name: exported[name] for name in cells} == cells
