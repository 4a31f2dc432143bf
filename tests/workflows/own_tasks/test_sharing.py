import shutil

import pytest

import lexmente
from lexmente.domain.errors import InputError
from lexmente.store.exchange import annotated_instances
from lexmente.store.instances import labelled_instances


@pytest.fixture
def colleague(shipped, tmp_path):
    return lexmente.open(shutil.copy(shipped.database.path, tmp_path / "colleague.db"))


@pytest.fixture
def send(tmp_path):
    def export_and_add(source, target, name="shared.toml"):
        source.export_task("ainda", tmp_path / name)
        target.add_task(tmp_path / name)

    return export_and_add


def work(lexicon):
    return sorted(annotated_instances(lexicon.database, "ainda"), key=lambda row: row["text"])


def first_instance(lexicon):
    return next(i for i in labelled_instances(lexicon.database, "ainda") if "ponte" in i.text)


@pytest.mark.parametrize("name", ["shared.toml", "shared.gz"])
def test_a_colleague_gets_it_all_once(trained, colleague, send, answers, dump, write, name):
    odd = 'text,lemma,label,split\n"Cafe\u0301 ""😀"" \\ ainda\nnão",ainda,time,test\n'
    trained.import_instances(write("test.csv", odd), task="ainda")
    first = first_instance(trained).id
    for label in ("degree", "addition", "degree"):
        trained.label(first, label, "rui")
    trained.undo_label("rui")
    trained.label(first, "time", "judge", adjudicate=True, also="degree")

    send(trained, colleague, name)

    assert work(colleague) == work(trained) and answers(colleague) == answers(trained)
    before = dump(colleague), dump(trained)
    send(trained, colleague, name)
    send(colleague, trained, name)
    assert (dump(colleague), dump(trained)) == before


def test_each_repeat_of_a_sentence_keeps_its_label(trained, colleague, send, write):
    trained.add_corpus("twice", write("a.txt", "Ainda chove. Ainda chove."), task="ainda")
    lines = trained.concordance(task="ainda", corpora=["twice"])
    for line, label in zip(lines, ("time", "addition"), strict=True):
        trained.label(line.id, label, "ana")
    for _ in range(2):
        send(trained, colleague)
        assert len(labelled_instances(colleague.database, "ainda")) == 58


def test_a_later_export_merges_with_the_colleagues_own_work(trained, colleague, send, edited):
    send(trained, colleague)
    colleague.add_task(edited("},\n]", '},\n{ code = "idiom" },\n]'))
    colleague.rename_label("ainda", "degree", "grau")
    colleague.label(first_instance(colleague).id, "idiom", "rui")
    trained.rename_label("ainda", "time", "tempo")
    trained.undo_label("ana")
    model = trained.train("ainda", activate=True)

    send(trained, colleague)

    shown = colleague.show_task("ainda")
    counts = {label["code"]: label["annotations"] for label in shown["labels"]}
    expected = {"tempo": 18, "addition": 14, "grau": 12, "concession": 11, "idiom": 1, "none": 0}
    assert (counts, shown["model"]) == (expected, model.id)
    assert set(colleague.annotator("ainda").model.labels) == expected.keys() - {"idiom"}


def test_an_older_answer_does_not_overrule_a_newer_one(trained, colleague, send, tmp_path):
    send(trained, colleague)
    trained.label(first_instance(trained).id, "degree", "ana")
    colleague.label(first_instance(colleague).id, "addition", "ana")
    with colleague.database.writing() as transaction:
        transaction.exec_driver_sql(
            """UPDATE annotations SET created_at = '2999-01-01 00:00:00'
            WHERE id = (SELECT max(id) FROM annotations)"""
        )
    send(trained, colleague)
    assert first_instance(colleague).label == "addition"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('model = "UEs', 'model = "AAA', "the model is damaged"),
        ('name = "ainda"', 'name = "outra"', "another task's"),
        ('label = "degree"', 'label = "grau"', "unknown label 'grau'"),
        ("start = 8,", "start = 80,", "mark no part"),
        ('created_at = "', 'created_at = "x', "no date"),
        ("export = 1", "export = 2", "newer release"),
        ('annotator = "ana"', 'annotator = "Ana"', "also written"),
    ],
)
def test_a_damaged_export_stores_nothing(trained, colleague, dump, tmp_path, old, new, cause):
    trained.export_task("ainda", path := tmp_path / "shared.toml")
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    before = dump(colleague)
    with pytest.raises(InputError, match=cause):
        colleague.add_task(path)
    assert dump(colleague) == before


def test_an_export_replaces_no_definition_and_no_database(trained, edited, db):
    for path in (edited("", ""), db):
        with pytest.raises(InputError, match="name another"):
            trained.export_task("ainda", path)
