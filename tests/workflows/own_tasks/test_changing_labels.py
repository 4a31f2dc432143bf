import json

import pytest

from lexmente.domain.errors import InputError

DEGREE = '    { code = "degree", definition = "Even, with a comparative.", example = "Ficou ainda mais caro." },\n'  # noqa: E501
COARSE = """id = "coarse"
task = "ainda"
name = "Two kinds"
labels = [{ code = "other:use" }]
mappings = [
    { scheme = "ainda", label = "degree", to = "other:use" },
    { scheme = "ainda", label = "addition", to = "other:use" },
]"""


def counts(lexicon):
    return {x["code"]: x["annotations"] for x in lexicon.show_task("ainda")["labels"]}


@pytest.mark.parametrize("new", ["grau", "Degree", "addition", "none"])
def test_everything_follows_a_renamed_or_merged_label(trained, answers, write, command, new):
    trained.add_scheme(write("coarse.toml", COARSE))
    batch = trained.sample(task="ainda", size=3, label=["degree", "time"])
    first = trained.sheet(batch.name)[0]["id"]
    trained.label(first, "addition", "rui", also="degree")
    before, expected = answers(trained), counts(trained)
    expected[new] = expected.pop("degree") + expected.get(new, 0)

    trained.rename_label("ainda", "degree", new)

    assert counts(trained) == expected
    mapped = [(new if label == "degree" else label, *rest) for label, *rest in before]
    assert answers(trained) == [answer for answer in mapped if answer[0] != "none"]
    assert trained.batches()[0].design["label"] == [new, "time"]
    (also,) = trained.database.query("SELECT also FROM annotations WHERE annotator = 'rui'")
    assert also["also"] == (None if new == "addition" else new)
    (model,) = trained.models("ainda")
    assert '"degree"' not in json.dumps(model.metrics)
    assert bool(model.metrics["scores"]) == (new in ("grau", "Degree"))
    command("check")


def test_was_renames_once_and_an_old_sheet_still_imports(trained, edited, write, dump):
    file = edited('"degree"', '"grau", was = ["degree"]')
    trained.add_task(file)
    once = dump(trained)
    trained.add_task(file)
    assert dump(trained) == once
    trained.rename_label("ainda", "grau", "intensity")
    sheet = write("old.csv", "text,lemma,label\nFoi ainda pior.,ainda,Degree\n")
    trained.import_instances(sheet, task="ainda")
    assert counts(trained)["intensity"] == 13


@pytest.mark.parametrize(("old", "new"), [(DEGREE, ""), ('"degree"', '"degree", group = true')])
def test_a_label_in_use_cannot_be_dropped(trained, edited, dump, old, new):
    before = dump(trained)
    with pytest.raises(InputError, match=r'in use, .* degree; .* was = \["degree"\]'):
        trained.add_task(edited(old, new))
    assert dump(trained) == before


def test_a_new_label_can_be_given_at_once_and_dropped_while_unused(trained, edited, answers):
    before, more = answers(trained), edited("},\n]", '},\n{ code = "idiom" },\n]')
    trained.add_task(more)
    assert "idiom" in trained.task("ainda").choices("ainda") and answers(trained) == before
    trained.train("ainda", activate=True)
    trained.add_task(edited("", ""))
    assert {label for label, *_ in answers(trained)} <= set(trained.task("ainda").labels)


def test_the_last_label_and_none_stay(own_task):
    own_task.rename_label("se", "passive", "reflexive")
    own_task.rename_label("se", "conditional", "none")
    for old, new, cause in (("reflexive", "none", "no label but"), ("none", "x", "unknown label")):
        with pytest.raises(InputError, match=cause):
            own_task.rename_label("se", old, new)


def test_a_conversion_comes_back_from_a_code_with_a_colon(trained, write, command):
    trained.rename_label("ainda", "degree", "adv:degree")
    trained.add_scheme(write("coarse.toml", COARSE.replace('"degree"', '"adv:degree"')))
    there = write("there.tsv", "")
    command(
        "schemes", "convert", write("a.csv", "label\nadv:degree"), "--to", "coarse", "-o", there
    )
    back = command("schemes", "convert", there, "--from", "coarse", "--to", "ainda")
    assert back.stdout.splitlines()[1].split("\t")[0] == "adv:degree"


def test_merging_keeps_the_hierarchy(lexicon, write):
    labels = """{ code = "one", group = true }, { code = "a", parent = "one" },
        { code = "two", group = true }, { code = "b", parent = "two" }"""
    text = f'name = "já"\nlanguage = "pt"\ntargets = ["já"]\nlabels = [{labels}]'
    lexicon.add_task(write("t.toml", text))
    for old, new in (("a", "b"), ("two", "dois")):
        lexicon.rename_label("já", old, new)
    parents = {x["code"]: x.get("parent") for x in lexicon.show_task("já")["labels"]}
    assert parents == {"one": None, "dois": None, "b": "dois", "none": None}
