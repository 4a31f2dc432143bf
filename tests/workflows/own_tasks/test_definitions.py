import shutil
from contextlib import closing

import pytest

import lexmente
from lexmente.formats.shipped import data_path
from lexmente.store.changes import LexiconWatch
from lexmente.store.database import Database
from lexmente.store.labels import label_rows
from lexmente.store.registry import list_models
from lexmente.store.tasks import read_definition
from lexmente.workflows.shipped_data.loading import shipped_data


def test_a_task_is_added_listed_and_shown(command, edited):
    (added,) = command("tasks", "add", edited('"pt"', '"pt-BR"'), "--format", "json").rows
    assert (added["name"], added["language"], added["model"]) == ("ainda", "pt", None)
    listed = command("tasks", "list", "--format", "json").rows
    assert [row["name"] for row in listed] == ["adverbs", "chinese", "modality", "ainda"]
    (shown,) = command("tasks", "show", "ainda", "--format", "json").rows
    assert [label["code"] for label in shown["labels"]] == [*added["labels"], "none"]
    assert "Also, besides." in command("tasks", "show", "ainda").stdout


def test_names_may_be_chinese_and_labels_have_accents_and_colons(lexicon, write):
    labels = '[{ code = "expl:pass" }, { code = "adic\u0327a\u0303o" }, { code = "重复" }]'
    text = f'name = "还-1"\nlanguage = "zh"\ntargets = ["还"]\nlabels = {labels}'
    assert lexicon.add_task(write("t.toml", text)) == "还-1"
    assert lexicon.task("还-1").labels == ("expl:pass", "adição", "重复")
    (hit,) = lexicon.annotate("他还没来。", task="还-1")
    assert (hit.form, hit.label) == ("还", None)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"ainda"', '"Vectors"', "line 1: Vectors is reserved"),
        ('"ainda"', '"bp"', "line 1: the name is taken by the scheme bp"),
        ('"ainda"', '"Modality"', "line 1: the name is taken by the task modality"),
        ('"ainda"', '"adverbs"', "line 1: the name is taken by the task adverbs"),
        ('"ainda"', '"ainda bem"', "line 1: 'ainda bem' is not one short word"),
        ('"pt"', '"Portuguese"', "line 2: unknown language 'Portuguese'; choose from pt, zh"),
        ('"pt"', '"zh"', "line 3: 'ainda' is no Chinese word"),
        ('["ainda"]', '["ainda",\n"还"]', "line 4: '还' is no Portuguese word"),
        ('["ainda"]', '["aind*"]', "line 3: 'aind*' is no Portuguese word"),
        ('["ainda"]', '["ainda, já"]', "line 3: 'ainda, já' is no Portuguese word"),
        ('["ainda"]', '[""]', "line 3: '' is no Portuguese word"),
        ('["ainda"]', "[]", "line 3: targets is empty"),
        ('["ainda"]', '"ainda"', "line 3: targets is 'ainda'; give a list"),
        ('targets = ["ainda"]', "query = '[lemma=\"a\"]'", "line 3: a query cannot define"),
        ('"degree"', '"Time"', "line 7: two labels have the code Time"),
        ('"degree"', '"hidden"', "line 7: hidden is reserved"),
        ('"degree"', '"degree", was = ["time"]', "line 7: time is still a label"),
        ('"degree"', '"degree", colour = 1', "line 7: unknown key 'colour'"),
        ('code = "degree", ', "", "line 7: code is missing"),
        ('"degree"', "degree", "line 7, column"),
    ],
)
def test_a_bad_definition_is_refused_with_its_line(command, lexicon, edited, old, new, fault):
    assert fault in command("tasks", "add", edited(old, new), code=2).stderr
    assert len(lexicon.tasks()) == 3


def test_every_fault_is_listed_at_once(command, write):
    text = 'name = "ep"\nlanguage = "pt"\ntargets = ["a|b"]\nlabels = [\n"x",\n{ code = 1 }]'
    *faults, _ = command("tasks", "add", write("t.toml", text), code=2).stderr.splitlines()
    assert [fault.split("line ")[1][0] for fault in faults] == ["1", "3", "5", "6"]


def test_shipped_tasks_and_a_tasks_own_scheme_are_protected(command, own_task, write):
    scheme = write("s.toml", 'id = "se"\ntask = "se"\nname = "x"\nlabels = [{ code = "x" }]')
    assert "line 1: the id se is taken" in command("schemes", "add", scheme, code=2).stderr
    assert "tasks remove" in command("schemes", "remove", "se", code=2).stderr
    for arguments in ("remove adverbs", "export adverbs", "rename-label adverbs MV x"):
        assert "ships with" in command("tasks", *arguments.split(), code=2).stderr


def test_removing_leaves_nothing_but_the_corpus_text(trained, shipped, command, dump):
    trained.sample(task="ainda", size=3)
    assert "56 users' labels" in command("tasks", "remove", "ainda", code=2).stderr
    command("tasks", "remove", "ainda", "--with-labels")
    command("corpus", "relabel", "mine")
    assert [corpus["name"] for corpus in trained.corpora()] == ["mine"]
    command("corpus", "remove", "mine")
    assert dump(trained) == dump(shipped)
    assert b"ainda procuram dois" not in trained.database.path.read_bytes()


def test_a_running_site_would_notice_each_change(lexicon, edited):
    with closing(LexiconWatch(lexicon.database)) as watch:
        for old, new in (("", ""), ('["ainda"]', '["já"]'), ("Also", "Too")):
            lexicon.add_task(edited(old, new))
            assert watch.changed()


def test_a_snapshot_holds_no_task_of_the_users(own_task, command, tmp_path):
    command("export", "sqlite", "--include", "edits", "-o", tmp_path / "public.db")
    assert all(task["shipped"] for task in lexmente.open(tmp_path / "public.db").tasks())


def test_a_later_release_leaves_a_task_or_scheme_of_the_same_name_out(own_task, db, tmp_path):
    folder = shutil.copytree(data_path("lexicon"), tmp_path / "next")
    shutil.copytree(folder / "chinese", folder / "se")
    (folder / "se/task.toml").write_text('name = "se"\nlanguage = "zh"\nscheme = "theirs"')
    for name, task in (("theirs", "se"), ("se", "modality")):
        (folder / f"schemes/{name}.toml").write_text(
            f'id = "{name}"\ntask = "{task}"\nname = "x"\nprovenance = "derived"\n'
            'labels = [{ code = "x" }]\nmappings = [{ scheme = "ep", label = "effort", to = "x" }]'
        )
    before = read_definition(own_task.database, "se")
    database = Database(db, shipped_data(folder))
    assert read_definition(database, "se") == before
    assert not list_models(database, "se") and not label_rows(database, "theirs")
