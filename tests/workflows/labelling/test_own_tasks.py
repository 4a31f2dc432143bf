"""A team labels a user's task, which has no model, in either language."""

import pytest
from own_tasks import add_task

from lexmente.formats.rows import write_rows
from lexmente.formats.sheets import table_rows
from lexmente.store.instances import labelled_instances

TASKS = {
    "se": ("pt", "se", ("expl:pass", "condição", "empty"), "Vendem-se casas.\n\nSe chover, fico."),
    "被": ("zh", "被", ("被动", "unlabelled", "a_x0041_"), "他被打了。\n\n书被拿走了。"),
}


@pytest.fixture(params=TASKS)
def task(request, lexicon, write):
    """The name and labels of a task whose two instances are the batch `b`."""
    language, target, labels, text = TASKS[request.param]
    add_task(lexicon, request.param, language, target, dict.fromkeys(labels, ""))
    lexicon.add_corpus("c", write("c.txt", text), task=request.param)
    assert lexicon.sample(name="b", task=request.param).size == 2
    return request.param, labels


def fill(path, labels):
    rows = [row for _, row in table_rows(path, ["label"], "utf-8", [])]
    write_rows([r | {"label": label} for r, label in zip(rows, labels, strict=True)], output=path)


def test_sheets_go_round_with_no_task_named(command, lexicon, task, tmp_path):
    name, (first, second, _) = task
    decomposed = second.replace("çã", "c\u0327a\u0303").upper()
    for person, labels in (("ana", [first, second]), ("rui", [decomposed, second])):
        command(
            "instances", "sheet", "b", "--annotator", person, "-o", sheet := tmp_path / "s.xlsx"
        )
        fill(sheet, labels)
        command("instances", "sheet", "b", "-o", sheet, code=2)
        assert "2 new labels" in command("instances", "import", sheet).stderr
    report = command("instances", "agreement", "--batch", "b", "--format", "json").rows[0]
    assert (report["n"], report["observed"]) == (2, 0.5)
    command("instances", "disagreements", "--task", name, "-o", sheet := tmp_path / "d.csv")
    fill(sheet, [first])
    assert "Settled 1" in command("instances", "adjudicate", sheet, "--annotator", "eva").stderr
    rows = command("instances", "export", "--batch", "b", "--format", "json").rows
    assert {row["label"] for row in rows} == {first, second}
    undo = ("instances", "undo", "--annotator", "eva", "--adjudication", "--task", name)
    assert f"{first} for {name}" in command(*undo).stderr


def test_a_task_that_contradicts_the_batch_is_refused(command, task, tmp_path):
    command("instances", "sheet", "b", "--annotator", "ana", "-o", sheet := tmp_path / "s.csv")
    for arguments in (
        ("agreement", "--batch", "b"),
        ("disagreements", "--batch", "b"),
        ("export", "--batch", "b"),
        ("undo", "--batch", "b", "--annotator", "ana"),
        ("import", sheet),
    ):
        said = command("instances", *arguments, "--task", "adverbs", code=2).stderr
        assert f"is of the task {task[0]}, not adverbs" in said


@pytest.mark.parametrize("file", ["a.tsv", "a.ann", "a.mmax"])
def test_any_label_comes_back_from_an_export(lexicon, task, tmp_path, file):
    name, (first, second, third) = task
    one, other = (row["id"] for row in lexicon.sheet("b"))
    for labels in ((first, second), (second, third), (third, first)):
        lexicon.label(one, labels[0], "ana")
        lexicon.label(other, labels[1], "ana", also=labels[0])
        before = labelled_instances(lexicon.database, name)
        lexicon.export_instances(tmp_path / file, task=name)
        done = lexicon.import_instances(tmp_path / file, task=name)
        assert (done.rows, done.new_instances, done.new_labels) == (2, 0, 0)
        assert labelled_instances(lexicon.database, name) == before
