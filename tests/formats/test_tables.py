import csv
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from lexmente.domain.errors import InputError
from lexmente.formats.rows import one_line, write_rows
from lexmente.formats.sheets import read_sheet

CELLS = st.text("aç'\"=+-@,;|( \t\n\\", max_size=8).map(lambda text: text + "x")


@pytest.mark.parametrize("extension", ["csv", "tsv", "csv.gz"])
@given(rows=st.lists(st.fixed_dictionaries({"text": CELLS, "label": CELLS}), max_size=4))
def test_round_trip(tmp_path_factory, extension, rows):
    path = tmp_path_factory.getbasetemp() / f"rows.{extension}"
    write_rows(rows, output=path, columns=["text", "label"])
    keep = one_line if extension == "tsv" else str
    expected = [{key: keep(cell) for key, cell in row.items()} for row in rows]
    assert [row for _, row in read_sheet(path, ["text", "label"]).rows] == expected


@pytest.mark.parametrize("text", ["=1+1", "+SUM(A1)", "- Sim, disse.", "@todos", "NA", "'=x"])
def test_formulas_stay_text_in_a_spreadsheet(tmp_path, text):
    for path in (tmp_path / "t.csv", tmp_path / "t.xlsx"):
        write_rows([{"text": text}], output=path)
        assert read_sheet(path, ["text"]).rows == [(2, {"text": text})]
    assert openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"].data_type == "s"
    _, (cell,) = csv.reader((tmp_path / "t.csv").read_text("utf-8").splitlines())
    assert cell[0] not in "=+-@"


@pytest.mark.parametrize(
    "content",
    [
        'text,label\n"Sim, ""ele"" disse",MV\n',
        '\ufeffMy sheet;;\r\n;;\r\n Text ;LABEL;\r\n;;\r\n"Sim, ""ele"" disse";MV;\r\n',
        'sep=;\ntext;label\n"Sim, ""ele"" disse";MV',
        'text\tlabel\nSim, "ele" disse\tMV\n',
        'text\tlabel\r"Sim, ""ele"" disse"\tMV\r',
        '"text"\t"label"\n"Sim, ""ele"" disse"\t"MV"\n',
    ],
)
def test_sheets_as_people_save_them(write, content):
    sheet = read_sheet(write("sheet.csv", content), ["text", "label"])
    assert [row for _, row in sheet.rows] == [{"text": 'Sim, "ele" disse', "label": "MV"}]


def test_quotation_marks_are_text_in_plain_tsv(write):
    sheet = read_sheet(write("t.tsv", 'text\tlabel\n"Aberta\tMV\n"Toda"\tMS\nfim"\tMQ\n'), ["text"])
    assert [row["text"] for _, row in sheet.rows] == ['"Aberta', '"Toda"', 'fim"']


def test_a_row_that_does_not_fit_is_reported_by_line(write):
    sheet = read_sheet(
        write("t.csv", 'text,label\n"a\nb",MV\n\nsim, claro,MV\n'), ["text", "label"]
    )
    assert [line for line, _ in sheet.problems] == [5]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("text,other\na,b", "no header with the column label"), ("text,label,Text\n", "two columns")],
)
def test_bad_headers(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_sheet(write("t.csv", content), ["text", "label"])


def test_markup_stays_text(tmp_path):
    for name in ("t.tex", "t.md", "t.txt"):
        write_rows([{"a_b": "50% & <script>\\x|\x1b[2J"}], output=tmp_path / name)
    latex = (tmp_path / "t.tex").read_text()
    assert r"a\_b" in latex and r"50\% \& \textless{}script\textgreater{}\textbackslash{}x" in latex
    assert r"\<script\>\\x\|" in (tmp_path / "t.md").read_text()
    assert "\x1b" not in (tmp_path / "t.txt").read_text()


def test_a_failed_write_keeps_the_old_file(write):
    def rows():
        yield {"a": 1}
        raise InputError("midway")

    path = write("out.json", "[]")
    with pytest.raises(InputError):
        write_rows(rows(), output=path)
    assert json.loads(path.read_text()) == []
    assert list(path.parent.iterdir()) == [path]


def test_columns_are_as_wide_as_their_text_looks(tmp_path):
    write_rows([{"a": "十分", "b": 1}, {"a": "e\u0301", "b": 2}], output=tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text("utf-8").splitlines()[1:] == [
        "----  -",
        "十分  1",
        "e\u0301     2",
    ]
    write_rows([{"id": 1, "text": "longo " * 30}], output=tmp_path / "a.xlsx")
    sheet = load_workbook(tmp_path / "a.xlsx").active
    assert [sheet.column_dimensions[name].width for name in "AB"] == [12, 72]
    assert sheet["B2"].alignment.wrap_text
