"""Annotations with all their components, through every format and back."""

import json
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexmente
from lexmente.domain.components import Components, span_of
from lexmente.domain.errors import InputError
from lexmente.formats.component_cells import component_cells, component_columns
from lexmente.formats.marked import Layout
from lexmente.store.instances import labelled_instances
from lexmente.workflows.labelling.instance_exports import TOOL_FORMATS
from lexmente.workflows.labelling.labelled_files import read_labelled

TEXT = "Segundo o guia,  o <barco> & a balsa só podem sair às 6h; ele não quer esperar."
RECORDS = [
    {"text": TEXT, "lemma": "poder", "label": "deontic_permission", "also": "epistemic_possibility"}
    | {"polarity": "pos", "target_polarity": "pos", "trigger_unit": "COM", "target_unit": "TOP"}
    | {"target": "o <barco> & a balsa@sair às 6h", "event_source": "o guia", "focus": "só"},
    {"text": TEXT, "lemma": "querer", "label": "volition", "polarity": "neg", "split": "test"}
    | {"target": "esperar", "source": "ele", "target_dependent": "sair"},
    {
        "text": "=Tentá-lo-ei 🙂 amanhã.",
        "lemma": "tentar",
        "label": "effort",
        "target_spans": [[7, 9]],
    },
]


def own(lexicon):
    stored = labelled_instances(lexicon.database, "modality")
    return [replace(i, id=None) for i in stored if i.provenance == "user"]


@pytest.fixture
def stocked(lexicon, write):
    lexicon.import_instances(
        write("own.jsonl", "\n".join(map(json.dumps, RECORDS))), task="modality"
    )
    return lexicon


@pytest.fixture
def fresh(shipped, tmp_path):
    return lexmente.open(shutil.copy(shipped.database.path, tmp_path / "fresh.db"))


def test_every_component_is_stored(stocked):
    first = own(stocked)[0]
    assert first.components.words("target", TEXT) == "o <barco> & a balsa … sair às 6h"
    assert (first.also, first.components.attributes["target_unit"]) == (
        "epistemic_possibility",
        "TOP",
    )


@pytest.mark.parametrize("scheme", [None, "bp"])
@pytest.mark.parametrize("name", ["a.tsv", "a.jsonl", "a.xlsx", "a.ann", "a.mmax"])
def test_round_trip(stocked, fresh, tmp_path, name, scheme):
    options = {"task": "modality", "scheme": scheme}
    stocked.export_instances(tmp_path / name, corpus="own.jsonl", **options)
    fresh.import_instances(tmp_path / name, **options)
    assert own(fresh) == own(stocked)
    assert stocked.import_instances(tmp_path / name, **options).new_labels == 0


@settings(max_examples=25)
@given(st.text("ab é,.<&\"'𝒳\u0301", max_size=25), st.data())
def test_any_spans_come_back_from_the_tools(shipped, tmp_path_factory, tail, data):
    task, text = shipped.task("modality"), f" Quer {tail}"
    ends = st.integers(0, len(text))
    stretches = data.draw(st.lists(st.tuples(ends, ends), max_size=3))
    span = span_of([(a, b) for a, b in stretches if text[a:b].strip()], text)
    components = Components({}, {"target": span} if span else {})
    row = dict.fromkeys(component_columns(task.roles, task.attributes))
    row |= {
        "corpus": "c",
        "text": text,
        "start": 1,
        "end": 5,
        "lemma": "querer",
        "label": "volition",
    }
    for write in TOOL_FORMATS.values():
        folder = tmp_path_factory.mktemp("tool")
        write(
            [row | component_cells(components, text)],
            Layout(task.labels, task.roles, task.attributes),
            folder,
        )
        (read,) = read_labelled(task, folder)
        assert (read.instance.text, read.instance.components) == (text, components)


def test_a_label_of_another_scheme_is_remembered(lexicon, command, write):
    rows = "text\tlemma\tlabel\tpolarity\nSó pode ser gás.\tpoder\tepistemic_necessity\tpos\n"
    lexicon.import_instances(write("bp.tsv", rows), task="modality", scheme="bp")
    export = ("instances", "export", "--task", "modality", "--corpus", "bp.tsv", "--format", "json")
    assert command(*export).rows[0]["label"] == "deontic_obligation"
    assert command(*export, "--scheme", "bp").rows[0]["label"] == "epistemic_necessity"


def test_a_row_changes_only_the_components_that_it_has_columns_for(stocked, write):
    before = own(stocked)[1].components
    stocked.import_instances(
        write("b.tsv", f"text\tlemma\tlabel\n{TEXT}\tquerer\teffort\n"), task="modality"
    )
    assert (own(stocked)[1].label, own(stocked)[1].components) == ("effort", before)
    rows = f"text\tlemma\tlabel\tsource\ttarget_dependent\n{TEXT}\tquerer\teffort\to guia\t\n"
    stocked.import_instances(write("c.tsv", rows), task="modality")
    assert own(stocked)[1].components.spans == {"source": ((8, 14),), "target": ((71, 78),)}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"target_spans": "3..99"}, "give stretches"),
        ({"target_spans": "3"}, "give stretches"),
        ({"target_spans": "0..3", "target": "sair"}, "empty one cell"),
        ({"target": "voar"}, "does not hold it"),
        ({"target": "sair"}, "more than once"),
        ({"polarity": "maybe"}, "unknown polarity"),
    ],
)
def test_bad_components_are_refused(shipped, write, cells, cause):
    record = {"text": "Ele quer sair e sair.", "lemma": "querer", "label": "volition"} | cells
    with pytest.raises(InputError, match=cause):
        read_labelled(shipped.task("modality"), write("a.jsonl", json.dumps(record)))


def test_a_form_that_the_task_passes_over_can_still_be_labelled(shipped, write):
    rows = "text\tlemma\tstart\tend\tlabel\nO lucro esperado sumiu.\tesperar\t8\t16\tnone\n"
    rows += "Arrisca-se a cair.\tarriscar\t0\t10\teffort\n"
    read = read_labelled(shipped.task("modality"), write("a.tsv", rows))
    assert [(row.instance.lemma, row.instance.end) for row in read] == [
        ("esperar", 16),
        ("arriscar", 7),
    ]


BRAT = "T1\tvolition 13 17\tquer\nT2\tSource_of_modality 9 12\tRui\nT3\tTarget 18 22\tsair\n"
BRAT += "E1\tvolition:T1 Source_of_modality:T2 Target:T3\n#1\tAnnotatorNotes E1\tver depois\n"


def test_brat_as_people_annotate_it(shipped, write):
    write("doc.txt", "Chove.\r\n\nRui quer sair.\r\n")
    (row,) = read_labelled(shipped.task("modality"), write("doc.ann", BRAT))
    assert (row.instance.text, row.instance.lemma) == ("Rui quer sair.", "querer")
    assert row.instance.components.spans == {"source": ((0, 3),), "target": ((9, 13),)}
    for old, new, cause in (
        ("13 17", "12 16", "line 1: the text has"),
        (":T3", ":T9", "defines T9"),
        ("\tquer", "", "line 1"),
    ):
        with pytest.raises(InputError, match=cause):
            read_labelled(shipped.task("modality"), write("doc.ann", BRAT.replace(old, new)))


def test_mmax2_with_sets_and_folders_as_its_wizard_makes_them(shipped, write, tmp_path):
    (tmp_path / "Data").mkdir()
    write(
        "common_paths.xml",
        "<common_paths><basedata_path>Data\\</basedata_path><markable_path>Data\\</markable_path>"
        '<annotations><level name="m">$_m.xml</level></annotations></common_paths>',
    )
    words = ["Chove", ".", "Zé", "pode", "cair", "."]
    body = "".join(f'<word id="word_{n}">{word}</word>' for n, word in enumerate(words, start=1))
    write(
        "Data/w.xml", f'<?xml version="1.0" encoding="ISO-8859-1"?><words>{body}</words>', "latin-1"
    )
    level = """<markables xmlns="www.eml.org/NameSpaces/m">
        <markable id="markable_1" span="word_4" modal_value="epistemic_possibility" event="set_1"/>
        <markable id="markable_2" span="word_3,word_5" type="target" event="set_1"/></markables>"""
    write("Data/doc_m.xml", level)
    project = write("doc.mmax", "<mmax_project><words>w.xml</words></mmax_project>")
    (row,) = read_labelled(shipped.task("modality"), project)
    assert row.instance.text == "Zé pode cair ."
    assert row.instance.components.words("target", row.instance.text) == "Zé … cair"
    for broken, cause in (
        (level.replace("word_5", "word_9"), "no known words"),
        (level[:-3], "not XML"),
    ):
        write("Data/doc_m.xml", broken)
        with pytest.raises(InputError, match=cause):
            read_labelled(shipped.task("modality"), project)


def test_an_export_never_writes_over_a_text_that_is_not_its_own(stocked, write, tmp_path):
    novel = write("novel.txt", "O meu romance.")
    with pytest.raises(InputError, match="in the way"):
        stocked.export_instances(tmp_path / "novel.ann", task="modality", corpus="own.jsonl")
    assert novel.read_text() == "O meu romance." and not (tmp_path / "novel.ann").exists()
