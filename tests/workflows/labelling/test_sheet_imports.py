"""Importing a sheet again, and telling whether one holds work that is not stored."""

import shutil

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

from lexmente.domain.errors import BadRowsError
from lexmente.formats.rows import write_rows
from lexmente.formats.sheets import table_rows
from lexmente.workflows.filled_sheets import holds_unstored_work


@pytest.fixture
def db(modal_database, tmp_path):
    return shutil.copy(modal_database, tmp_path / "own.db")


@pytest.fixture
def send(lexicon, tmp_path):
    """Import ana's sheet with these labels by lemma, and give what then stands."""

    def import_sheet(name="ana.csv", force=False, **labels):
        rows = [row | {"label": labels.get(row["lemma"], "")} for row in lexicon.sheet("b", "ana")]
        write_rows(rows, output=tmp_path / name)
        lexicon.import_instances(tmp_path / name, task="modality", force=force)
        return standing(lexicon)

    return import_sheet


def standing(lexicon):
    sql = "SELECT lemma, label FROM labelled_instances WHERE provenance = 'user'"
    return {row["lemma"]: row["label"] for row in lexicon.database.query(sql)}


def read(path):
    return [row for _, row in table_rows(path, ["label"], "utf-8", [])]


@pytest.mark.parametrize("name", ["ana.csv", "ana (1).xlsx"])
def test_a_correction_and_an_undo_outlast_the_sheet(lexicon, ids, send, name):
    first = {"querer": "volition", "poder": "success"}
    send(**first)
    lexicon.label(ids["querer"], "effort", "ana")
    assert send(name, **first) == first | {"querer": "effort"}
    assert send(name, **first, tentar="effort")["querer"] == "effort"
    lexicon.undo_label("ana")
    assert "tentar" not in send(name, **first, tentar="effort")
    assert send(name, force=True, **first) == first


def test_one_can_return_to_an_earlier_label(lexicon, ids, send):
    others = {"poder": "success", "tentar": "effort"}
    for label in ("volition", "effort", "volition"):
        assert send(querer=label, **others)["querer"] == label
    lexicon.label(ids["querer"], "effort", "ana")
    assert standing(lexicon)["querer"] == "effort"
    assert send("part.csv", querer="volition")["querer"] == "effort"
    assert send("part.csv", force=True, querer="volition")["querer"] == "volition"


def test_a_corrected_span_outlasts_a_file_that_names_nobody(lexicon, write, command):
    path = write("own.tsv", "text\tlemma\tlabel\ttarget\nZé quer ir já.\tquerer\tvolition\tir\n")
    command("instances", "import", path, "--task", "modality")
    export = (
        "instances",
        "export",
        "--task",
        "modality",
        "--corpus",
        "own.tsv",
        "--format",
        "json",
    )
    lexicon.label(command(*export).rows[0]["id"], "volition", "user", target="ir já")
    assert "Kept 1 correction" in command("instances", "import", path, "--task", "modality").stderr
    assert command(*export).rows[0]["target"] == "ir já"


def test_a_file_may_not_give_one_word_two_targets(lexicon, write):
    rows = "".join(f"Zé quer ir já.\tquerer\tvolition\t{target}\n" for target in ("ir", "ir já"))
    with pytest.raises(BadRowsError, match="line 3: line 2 labels the same word with other"):
        lexicon.import_instances(
            write("a.tsv", "text\tlemma\tlabel\ttarget\n" + rows), task="modality"
        )
    assert not lexicon.database.query("SELECT 1 FROM sentences WHERE text = 'Zé quer ir já.'")


def test_a_sheet_of_disputes_undoes_no_later_decision(lexicon, ids, tmp_path):
    def adjudicate(name, label, **options):
        write_rows([row | {"label": label}], output=tmp_path / f"{name}.csv")
        return lexicon.adjudicate(tmp_path / f"{name}.csv", name, task="modality", **options)

    lexicon.label(ids["querer"], "volition", "ana")
    lexicon.label(ids["querer"], "effort", "rui")
    (row,) = lexicon.disagreements("b")
    assert adjudicate("eva", "volition") == 1
    lexicon.undo_label("eva", adjudication=True)
    assert (adjudicate("eva", "volition"), standing(lexicon)) == (0, {})
    lexicon.label(ids["querer"], "effort", "eva", adjudicate=True)
    assert (adjudicate("eva", "volition"), standing(lexicon)) == (0, {"querer": "effort"})
    with pytest.raises(BadRowsError, match="eva has settled this as effort"):
        adjudicate("gil", "success")
    assert adjudicate("gil", "success", force=True) == 1


def test_unstored_work_in_a_teams_sheets(lexicon, ids, tmp_path):
    def unstored(row, **cells):
        write_rows([row | cells], output=tmp_path / "s.csv")
        return holds_unstored_work(tmp_path / "s.csv", lambda: lexicon)

    (row,) = (row for row in lexicon.sheet("b", "ana") if row["lemma"] == "querer")
    assert not unstored(row) and unstored(row, label="volition") and unstored(row, target="sair")
    lexicon.label(row["id"], "volition", "ana", target="sair", source="Ela")
    lexicon.label(row["id"], "effort", "ana")
    assert not unstored(row, label="VOLITION", target="sair", text="Autocorrected")
    assert unstored(row, label="volition", target="sair cedo")
    assert unstored(row, label="volition", annotator="rui")

    lexicon.label(row["id"], "volition", "rui", target="cedo", source="Ela")
    (dispute,) = lexicon.disagreements("b")
    assert not unstored(dispute)
    for cells in ({"label": "effort"}, {"accept": "rui"}, {"label": "success", "focus": "não"}):
        assert unstored(dispute, **cells)
        lexicon.adjudicate(tmp_path / "s.csv", "eva", task="modality")
        assert not unstored(dispute, **cells)


@pytest.mark.parametrize("scheme", [None, "bp"])
def test_an_export_holds_unstored_work_only_once_it_is_edited(lexicon, ids, tmp_path, scheme):
    lexicon.label(ids["querer"], "volition", "ana", target="sair", polarity="neg")
    lexicon.export_instances(tmp_path / "all.tsv", task="modality", scheme=scheme)
    rows = read(tmp_path / "all.tsv")
    assert holds_unstored_work(tmp_path / "all.tsv", lambda: lexicon) is False
    for cells in (
        {"label": "none"},
        {"also": "success"},
        {"split": "test"},
        {"polarity": ""},
        {"target_spans": "0..3"},
        {"target": "cedo", "target_spans": ""},
        {"text": "Ela não quer voar cedo."},
    ):
        write_rows([rows[-1] | cells], output=tmp_path / "one.tsv")
        assert holds_unstored_work(tmp_path / "one.tsv", lambda: lexicon), cells
    lexicon.export_instances(tmp_path / "b.ann", batch="b", scheme=scheme)
    assert holds_unstored_work(tmp_path / "b.ann", lambda: lexicon) is False


def test_a_file_of_ones_own_is_stored_once_it_is_imported(lexicon, write):
    path = write("own.csv", "text,lemma,label,source\nSaiu exactamente.,exatamente,mv,O Globo\n")
    assert holds_unstored_work(path, lambda: lexicon)
    lexicon.import_instances(path)
    assert not holds_unstored_work(path, lambda: lexicon)


def test_a_second_file_that_names_nobody_says_what_it_replaces(write, command):
    said = []
    for target in ("ir", "ir já"):
        path = write(
            f"{target}.csv", f"text,lemma,label,target\nZé quer ir já.,querer,volition,{target}"
        )
        said.append(command("instances", "import", path, "--task", "modality").stderr)
    assert ["Replaced 1 earlier answer of `user`" in each for each in said] == [False, True]


@pytest.mark.parametrize("remark", [None, "comment", "sheet"])
def test_a_workbook_with_remarks_is_work(lexicon, tmp_path, caplog, remark):
    write_rows(lexicon.sheet("b", "ana"), output=(path := tmp_path / "a.xlsx"))
    workbook = load_workbook(path)
    if remark == "comment":
        workbook.active["C2"].comment = Comment("Ask Rui.", "ana")
    if remark == "sheet":
        workbook.create_sheet("Notes").append(["Ask Rui."])
    workbook.save(path)
    assert holds_unstored_work(path, lambda: lexicon) is bool(remark)
    assert not caplog.records


@pytest.mark.parametrize("task", ["adverbs", "modality"])
def test_predictions_are_work_once_they_have_a_column_of_notes(lexicon, command, write, task):
    text = write("a.txt", "Ela não quer sair lentamente.")
    rows = command("annotate", text, "--task", task, "--format", "json").rows
    for more, is_work in (({}, None), ({"notes": "wrong"}, True)):
        write_rows([row | more for row in rows], output=text.with_suffix(".csv"))
        assert holds_unstored_work(text.with_suffix(".csv"), lambda: lexicon) is is_work
