import pytest

from lexmente.domain.errors import InputError
from lexmente.formats.brat import write_brat
from lexmente.formats.marked import Layout
from lexmente.workflows.labelling.labelled_files import read_labelled

LAYOUT = Layout(["MV"], (), {})


def rows_of(count, padding=0):
    row = {"corpus": "c", "start": 5, "end": 15, "lemma": "lentamente", "label": "MV"}
    texts = (f"Saiu lentamente 😀 {'de lá ' * padding}{number}." for number in range(count))
    return [row | {"text": text} for text in texts]


@pytest.mark.parametrize(
    ("name", "rows", "documents"),
    [("out", rows_of(620), 13), ("out.ann", rows_of(620), 13), ("out", rows_of(30, 300), 10)],
)
def test_a_large_export_is_many_documents_that_come_back_in_order(
    shipped, tmp_path, name, rows, documents
):
    write_brat(rows, LAYOUT, tmp_path / name)
    texts = [path.read_text("utf-8") for path in (tmp_path / name).glob("*.txt")]
    assert len(texts) == documents and max(len(text.split()) for text in texts) < 2000
    read = [row.instance for row in read_labelled(shipped.task("adverbs"), tmp_path / name)]
    assert [(i.text, i.start, i.label) for i in read] == [(r["text"], 5, "MV") for r in rows]


def test_a_small_export_is_the_document_that_was_named(tmp_path):
    write_brat(rows_of(3), LAYOUT, tmp_path / "few.ann")
    assert {path.name for path in tmp_path.iterdir()} == {"few.ann", "few.txt", "annotation.conf"}


@pytest.mark.parametrize(("first", "second"), [(120, 60), (120, 3), (3, 120)])
def test_two_exports_are_never_mixed(tmp_path, first, second):
    write_brat(rows_of(first), LAYOUT, tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match="earlier export"):
        write_brat(rows_of(second), LAYOUT, tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_word_that_is_found_in_two_ways_is_marked_by_its_offsets(shipped, tmp_path):
    row = rows_of(1)[0] | {"text": "Nega veemente e publicamente.", "end": 13}
    write_brat([row | {"lemma": "veemente"}], LAYOUT, tmp_path)
    (read,) = read_labelled(shipped.task("adverbs"), tmp_path)
    assert (read.instance.start, read.instance.lemma) == (5, "veemente")
