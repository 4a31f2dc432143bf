import pytest

from lexmente.formats.delimited import BROKEN_QUOTING
from lexmente.formats.sheets import read_sheet


@pytest.mark.parametrize(
    "rows",
    [
        '1,"Saiu cedo.\n2,Voltou tarde.\n',
        '1,"Saiu cedo.\n2,"Voltou, tarde."\n3,Ficou.\n',
        '1,"Saiu cedo.\n2,Disse "sim" e saiu.\n',
        '1,"Saiu cedo.\n2,Voltou tarde.\n3,Ficou por lá."\n',
        '1,"Saiu" disse ele.\n',
        '1,"Saiu cedo.',
    ],
)
@pytest.mark.parametrize("separator", ",;")
def test_an_open_quotation_mark_is_reported_at_its_line(write, rows, separator):
    path = write("a.csv", f"id,text\n0,Sim.\n{rows}".replace(",", separator))
    assert read_sheet(path, ["text"]).problems == [(3, BROKEN_QUOTING)]


@pytest.mark.parametrize("text", ["Saiu cedo\ncom o sol,", "Saiu cedo\ne pagou 3,5 euros"])
def test_commas_in_a_text_of_several_lines(write, text):
    assert read_sheet(write("a.csv", f'id,text\n1,"{text}"'), ["text"]).rows[0][1]["text"] == text


def test_a_text_may_have_several_lines(write):
    path = write(
        "a.csv", '"Meu" corpus\nid,text\n1,"Saiu cedo\ne, por isso voltou"\n2,Diz "sim".\n'
    )
    sheet = read_sheet(path, ["text"])
    assert [row["text"] for _, row in sheet.rows] == ["Saiu cedo\ne, por isso voltou", 'Diz "sim".']
    assert not sheet.problems


def test_a_space_after_each_separator(write):
    sheet = read_sheet(write("a.csv", 'id, text\n1, "Sim, claro."\n'), ["text"])
    assert sheet.rows == [(2, {"id": "1", "text": "Sim, claro."})]
