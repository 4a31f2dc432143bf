"""What a real spreadsheet makes of the files that we write."""

import subprocess
from xml.etree import ElementTree as ET

import pytest

from lexmente.formats.rows import write_rows

pytestmark = pytest.mark.slow

OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
TEXTS = ["=1+1", "+SUM(A1)", "- Sim, disse.", "@todos", "007", "1e5", "3/4", "TRUE", "ação 就 😀"]
LONG_ID = 1234567890123456789


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    """The type, formula and text of each cell, as LibreOffice opens the workbook."""
    folder = tmp_path_factory.mktemp("office")
    values = [*TEXTS, 42, 0.25, LONG_ID]
    write_rows([{"value": value} for value in values], output=folder / "rows.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fods", "rows.xlsx"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=300)
    found = [
        (cell.get(f"{OFFICE}value-type"), cell.get(f"{TABLE}formula"), "".join(cell.itertext()))
        for cell in ET.parse(folder / "rows.fods").iter(f"{TABLE}table-cell")
    ]
    return [(kind, formula, text.strip()) for kind, formula, text in found if kind][1:]


def test_text_stays_text(cells):
    assert cells[: len(TEXTS)] == [("string", None, text) for text in TEXTS]


def test_numbers_are_numbers(cells):
    assert cells[len(TEXTS) :][:2] == [("float", None, "42"), ("float", None, "0.25")]


def test_a_long_id_is_whole(cells):
    assert cells[-1] == ("string", None, str(LONG_ID))
