import math
import tracemalloc
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font

from lexmente.domain.errors import BadRowsError, InputError
from lexmente.formats.sheets import read_sheet
from lexmente.formats.xlsx import write_workbook

HEADER = ["text", "lemma", "label"]
ROW = ["Saiu calmamente.", "calmamente", "MS"]


@pytest.fixture
def workbook(tmp_path):
    def make(**sheets):
        book = Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return make


def test_every_sheet_with_the_header_is_read(lexicon, workbook):
    path = workbook(A=[["text"], ["Saiu."]], B=[["genre", "Text"], ["news", "Voltou."]])
    lexicon.add_corpus("mine", path)
    found = [(row["document"], row["genre"]) for row in lexicon.documents("mine")]
    assert found == [("book.xlsx#A!2", None), ("book.xlsx#B!2", "news")]


def test_errors_name_the_sheet(lexicon, workbook):
    bad = [*ROW[:2], "XX"]
    path = workbook(Ana=[HEADER, ROW, bad], Rui=[HEADER, ROW, ROW, bad, bad])
    with pytest.raises(BadRowsError, match="lines 3 of sheet 'Ana', 4-5 of sheet 'Rui': unknown"):
        lexicon.import_instances(path)


@pytest.mark.parametrize("rows", [[ROW], [["texto", "lemma", "label", "nota"], ROW]])
def test_a_sheet_of_rows_without_the_header_is_refused(workbook, rows):
    with pytest.raises(InputError, match="sheet 'B' has rows but not the header"):
        read_sheet(workbook(A=[HEADER, ROW], B=rows), HEADER)


def test_a_sheet_of_notes_is_announced(workbook, caplog):
    sheet = read_sheet(workbook(Notas=[["Leia primeiro."]], A=[HEADER, ROW]), HEADER)
    assert len(sheet.rows) == 1
    assert "sheet 'Notas' was not read" in caplog.text


def test_typed_cells_read_as_they_would_be_typed(workbook):
    cells = [date(2020, 3, 1), datetime(2020, 3, 1, 9, 30), True, 2020.0, 0.1 + 0.2, "a_x000D_", 7]
    book = load_workbook(path := workbook(A=[list("abcdefg"), cells]))
    book["A"]["G2"].number_format = "000"
    book.save(path)
    ((_, row),) = read_sheet(path, ["a"]).rows
    assert [*row.values()] == [
        "2020-03-01",
        "2020-03-01 09:30:00",
        "true",
        "2020",
        "0.3",
        "a\r",
        "007",
    ]


def test_far_cells_take_no_room(workbook):
    book = load_workbook(path := workbook(A=[["text"], *[["Saiu."]] * 300]))
    for row in range(1, 300):
        book["A"].cell(row, 16_384).font = Font(bold=True)
    book.save(path)
    tracemalloc.start()
    rows = read_sheet(path, ["text"]).rows
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(rows) == 300
    assert peak < 10_000_000


def test_what_a_spreadsheet_cannot_hold_as_a_number(tmp_path):
    values = [1234567890123456789, 10**15 - 1, math.nan, -math.inf, 0.5, "a\ufffeb\ud800\x1b"]
    write_workbook(tmp_path / "a.xlsx", list("abcdef"), [values])
    _, row = load_workbook(tmp_path / "a.xlsx").active.values
    assert row == ("1234567890123456789", 10**15 - 1, None, "-inf", 0.5, "a b  ")


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["_x000D_", "_", "x005F_", "=", "<", "\n", "ç"])), st.integers())
def test_round_trip(tmp_path_factory, pieces, number):
    path, text = tmp_path_factory.getbasetemp() / "trip.xlsx", "a" + "".join(pieces)
    write_workbook(path, ["text", "id"], [[text, number]])
    assert read_sheet(path, ["text"]).rows == [(2, {"text": text, "id": str(number)})]
