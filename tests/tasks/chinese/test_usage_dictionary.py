import pytest

from lexmente.domain.errors import InputError
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.store.labels import label_rows
from lexmente.store.usages import read_usage_entries
from lexmente.tasks.chinese.context import TextAround
from lexmente.tasks.chinese.rules import Rule, first_rule, places_of
from lexmente.workflows.shipped_data.loading import written_instances


@pytest.fixture
def entries(shipped):
    return read_usage_entries(shipped.database, "chinese")


def test_every_label_of_the_scheme_is_a_described_usage(shipped, entries):
    usages = [usage for entry in entries for usage in entry.senses]
    leaves = {row["code"] for row in label_rows(shipped.database, "chinese") if not row["is_group"]}
    assert {usage.label for usage in usages} == leaves - {"none"}
    assert all(u.gloss and u.english and u.examples and u.rules for u in usages)
    assert len(shipped.task("chinese").lessons()) == sum(len(usage.examples) for usage in usages)


def test_lookup_shows_definitions_examples_and_rules(command):
    (row,) = command("lookup", "特別", "--format", "json").rows
    assert (row["lemma"], row["via"]) == ("特别", "variant")
    assert row["senses"][0]["rules"][0] == "R:是"
    shown = command("lookup", "就").stdout
    for text in (
        "表示两件事紧接着发生",
        "straight after",
        "example: 他一放下电话就",
        "rule: L:这|那",
    ):
        assert text in shown
    command("lookup", "就", "--published", code=1)
    command("tests", "就", code=1)


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("*", True),
        ("L:他 R:走", True),
        ("L:#", False),
        ("M:@if", False),
        ("P:@if !N:/n", True),
        ("R:来|/v E:了", True),
        ("N:明天", False),
    ],
)
def test_notation(rule, holds):
    assert Rule.parse(rule).holds(places_of(TextAround("如果下雨，他", "走了，明天再来"))) is holds


@pytest.mark.parametrize("rule", ["X:是", "R:", "R:是||在", "R:@nothing", ""])
def test_a_bad_rule_is_refused(rule):
    with pytest.raises(InputError, match="rule"):
        Rule.parse(rule)


def test_every_word_ends_in_a_rule_that_always_holds(entries):
    assert {first_rule(entry.labels, TextAround("啊", "啊"))[1].text for entry in entries} == {"*"}


def test_shipped_labels_suit_their_words(entries):
    folder = data_path("lexicon", "chinese")
    allowed = {entry.lemma: (*entry.labels, "none") for entry in entries}
    written, standoff = written_instances(folder), read_tsv(folder / "standoff.tsv")
    assert len({instance.text for instance in written}) >= 2500
    assert all(i.text[i.start : i.end] == i.lemma and i.label in allowed[i.lemma] for i in written)
    assert all(row["label"] in allowed[row["lemma"]] for row in standoff)
    splits = [{row["hash"] for row in standoff if row["split"] == s} for s in ("train", "test")]
    assert not set.intersection(*splits)
