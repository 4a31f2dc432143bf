"""A value with its spans and attributes: in disputes, adjudication, agreement and exports."""

import lzma
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import lexmente
from lexmente.domain.errors import InputError
from lexmente.formats.rows import write_rows
from lexmente.store.instances import labelled_instances

FULL = {"target": "sair", "source": "Ela", "polarity": "neg"}


@pytest.fixture
def db(modal_database, tmp_path):
    return shutil.copy(modal_database, tmp_path / "own.db")


def settled(lexicon, key):
    """The label and components that train and are exported; None during a dispute."""
    for instance in labelled_instances(lexicon.database, "modality"):
        if instance.id == key:
            parts = instance.components
            spans = {role: parts.words(role, instance.text) for role in parts.spans}
            return instance.label, {**parts.attributes, **spans}
    return None


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("target", "sair cedo"),
        ("target", ""),
        ("polarity", "pos"),
        ("polarity", ""),
        ("focus", "cedo"),
        ("also", "effort"),
    ],
)
def test_any_other_component_is_a_dispute(lexicon, ids, column, cell):
    lexicon.label(ids["querer"], "volition", "ana", **FULL)
    lexicon.label(ids["querer"], "volition", "rui", **FULL | {column: cell})
    assert [row["differ"] for row in lexicon.disagreements("b")] == [[column]]
    assert settled(lexicon, ids["querer"]) is None
    lexicon.label(ids["querer"], "volition", "rui", **{column: FULL.get(column, "")})
    assert lexicon.disagreements("b") == []
    assert settled(lexicon, ids["querer"]) == ("volition", FULL)


def test_a_bare_value_agrees_with_a_full_one_and_borrows_nothing(lexicon, ids, command):
    key = ids["querer"]
    lexicon.label(key, "volition", "ana", **FULL)
    command("instances", "label", key, "volition", "--annotator", "rui")
    assert settled(lexicon, key) == ("volition", FULL)
    export = ("instances", "export", "--batch", "b", "--format", "json")
    rows = command(*export, "--annotator", "ana", "--annotator", "rui").rows
    assert [(row["annotator"], row["target"]) for row in rows] == [("ana", "sair"), ("rui", None)]
    assert "choose from ana, rui" in command(*export[:4], "--annotator", "eva", code=2).stderr
    lexicon.undo_label("ana")
    assert settled(lexicon, key) == ("volition", {})
    command("instances", "label", key, "volition", "--annotator", "rui", "--set", "target=sair")
    assert settled(lexicon, key) == ("volition", {"target": "sair"})
    for bad in ("target", "colour=red", "target=voar", "label=effort"):
        command("instances", "label", key, "volition", "--annotator", "rui", "--set", bad, code=2)


@pytest.mark.parametrize("adjudicate", [False, True])
def test_our_components_never_become_a_users(lexicon, adjudicate):
    ours = next(i for i in labelled_instances(lexicon.database, "modality") if i.components)
    lexicon.label(ours.id, ours.label, "ana", adjudicate=adjudicate)
    assert settled(lexicon, ours.id) == (ours.label, {})


@pytest.mark.parametrize("name", ["a.tsv", "a.xlsx", "a.ann", "a.mmax"])
def test_each_persons_answers_carry_a_dispute_to_another_database(
    lexicon, ids, shipped, tmp_path, name
):
    lexicon.label(ids["querer"], "volition", "ana", **FULL)
    lexicon.label(ids["querer"], "volition", "rui", target="sair cedo")
    lexicon.export_instances(tmp_path / name, batch="b", annotator=["ana", "rui"])
    other = lexmente.open(shutil.copy(shipped.database.path, tmp_path / "other.db"))
    other.import_instances(tmp_path / name, task="modality")
    (there,), (here,) = other.disagreements(task="modality"), lexicon.disagreements("b")
    assert there["answers"] == here["answers"]
    assert lexicon.import_instances(tmp_path / name, task="modality").new_labels == 0


AGREED = {"source": "Ela", "polarity": "neg"}


@pytest.mark.parametrize(
    ("ruis", "cells", "expected"),
    [
        ("volition", {"accept": "Rui"}, ("volition", AGREED | {"target": "sair cedo"})),
        (
            "effort",
            {"accept": "ana", "source": ""},
            ("volition", {"polarity": "neg", "target": "sair"}),
        ),
        (
            "volition",
            {"label": "volition", "target": "cedo"},
            ("volition", AGREED | {"target": "cedo"}),
        ),
        ("volition", {"label": "volition", "target": "-"}, ("volition", AGREED)),
        ("effort", {"label": "volition"}, ("volition", FULL)),
        ("effort", {"label": "success"}, ("success", AGREED)),
        ("effort", {"label": "none"}, ("none", {})),
    ],
)
def test_ways_to_settle_a_row(lexicon, ids, tmp_path, ruis, cells, expected):
    lexicon.label(ids["querer"], "volition", "ana", **FULL)
    lexicon.label(ids["querer"], ruis, "rui", **FULL | {"target": "sair cedo"})
    (row,) = lexicon.disagreements("b")
    assert (row["source"], row["target"]) == ("Ela", "")
    write_rows([row | cells], output=tmp_path / "d.csv")
    assert [lexicon.adjudicate(tmp_path / "d.csv", "eva", task="modality") for _ in "12"] == [1, 0]
    assert settled(lexicon, ids["querer"]) == expected


def test_a_bare_adjudication_cannot_choose_between_spans(lexicon, ids):
    key = ids["querer"]
    lexicon.label(key, "volition", "ana", **FULL)
    lexicon.label(key, "volition", "rui", **FULL | {"target": "sair cedo"})
    with pytest.raises(InputError, match="ana and rui gave this value, and differ in target"):
        lexicon.label(key, "volition", "eva", adjudicate=True)
    lexicon.label(key, "volition", "eva", adjudicate=True, target="cedo")
    assert settled(lexicon, key) == ("volition", AGREED | {"target": "cedo"})
    lexicon.label(key, "volition", "eva", adjudicate=True, accept="ana")
    lexicon.undo_label("ana")
    assert settled(lexicon, key) == ("volition", FULL)
    whose = """SELECT annotator FROM annotations a
        JOIN labelled_instances l ON l.annotation_id = a.id WHERE l.id = ?"""
    assert lexicon.database.query(whose, key) == [{"annotator": "ana"}]


def test_agreement_on_components(lexicon, ids, command):
    lexicon.label(ids["querer"], "volition", "ana", target="sair", polarity="neg")
    lexicon.label(ids["querer"], "volition", "rui", target="sair cedo", polarity="pos")
    for name in ("ana", "rui"):
        lexicon.label(ids["poder"], "epistemic_possibility", name, target="subir", polarity="pos")
    lexicon.label(ids["tentar"], "effort", "ana", target="dormir")
    lexicon.label(ids["tentar"], "effort", "rui")
    table = ("--batch", "b", "--table", "components", "--format", "json")
    assert [tuple(row.values()) for row in command("instances", "agreement", *table).rows] == [
        ("polarity", 2, 0.5, 0.0, 0.0, None),
        ("target", 2, 0.5, None, None, 0.8),
    ]


def test_an_old_database_shows_what_its_users_saw(tmp_path):
    packed = Path(__file__).parents[2] / "fixtures" / "0.2.0" / "lexmente.db.xz"
    (tmp_path / "old.db").write_bytes(lzma.decompress(packed.read_bytes()))
    add = """INSERT INTO annotations
        (instance_id, scheme, label, annotator, adjudicates, provenance)
        VALUES (?, 'ep', ?, ?, ?, 'user')"""
    with closing(sqlite3.connect(tmp_path / "old.db")) as old, old:
        (key,) = old.execute(
            "SELECT instance_id FROM annotations WHERE id IN (SELECT annotation_id FROM spans)"
        ).fetchone()
        old.execute(add, (key, "effort", "user", False))
        old.execute(add, (key, "success", "rui", False))
        old.execute(add, (key, "volition", "eva", True))
    lexicon, seen = lexmente.open(tmp_path / "old.db"), {"polarity": "neg", "target": "sair"}
    assert settled(lexicon, key) == ("volition", seen)
    lexicon.undo_label("eva", adjudication=True)
    assert lexicon.disagreements(task="modality")[0]["answers"] == {
        "rui": "success (value only)",
        "user": "effort, polarity [neg], target [sair]",
    }
    sheet = tmp_path / "old.tsv"
    sheet.write_text("text\tlemma\tlabel\nEle não pode sair.\tpoder\tdeontic_permission\n", "utf-8")
    assert lexicon.import_instances(sheet, task="modality").outdated == 1
