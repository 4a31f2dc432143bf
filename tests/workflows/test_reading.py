"""Every command that takes text reads a file by its kind, or refuses it and says why."""

import gzip
import json
from datetime import datetime

import pandas as pd
import pytest

from lexmente.domain.errors import InputError
from lexmente.formats.rows import write_rows
from lexmente.workflows.reading import read_files
from lexmente.workflows.workbench.metadata import as_metadata, unify_dates

TEXT = "Saiu calmamente"
PAGE = "<html><script>finalmente()</script><p>cort&ecirc;smente</p></html>"
TREEBANK = f"# text = {TEXT}\n" + "".join(
    f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in enumerate(TEXT.split(), start=1)
)


def texts(*paths, **options):
    return [passage.text for passage in read_files(paths, **options)]


@pytest.mark.parametrize(
    "arguments", ["annotate", "tag", "sentences", "entities", "corpus add c", "dictionary add d"]
)
def test_markup_is_refused_by_name(command, write, arguments):
    assert "is HTML" in command(*arguments.split(), write("a.txt", PAGE), code=2).stderr


@pytest.mark.parametrize("name", ["annotate", "tag"])
def test_a_pipe_is_told_by_its_content(command, name):
    assert "is HTML" in command(name, "-", stdin=PAGE, code=2).stderr
    assert "gunzip" in command(name, "-", stdin=gzip.compress(b"Saiu."), code=2).stderr
    rows = command(name, "-", "--format", "json", stdin=TREEBANK).rows
    assert [row["form"] for row in rows].count("calmamente") == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conll", TREEBANK),
        ("a.txt", TREEBANK),
        ("a.json", json.dumps({"Text": TEXT, "note": "felizmente"}) + "\n"),
        ("a.json", json.dumps([{"text": TEXT}], indent=2)),
        ("a.csv", f"note;text\nfelizmente;{TEXT}\n"),
        ("a", f"note\ttext\nfelizmente\t{TEXT}\n"),
    ],
)
def test_what_can_be_read_is_read_under_any_name(write, name, content):
    assert texts(write(name, content)) == [TEXT]


def test_a_table_passes_its_other_columns_through(command, tmp_path):
    write_rows([{"text": TEXT, "genre": "news"}], output=tmp_path / "a.xlsx")
    (row,) = command("annotate", tmp_path / "a.xlsx", "--format", "json").rows
    assert (row["start"], row["genre"]) == (5, "news")


def test_input_overrules_the_kind_of_text_only(write):
    assert texts(write("a.html", PAGE), kind="text") == [PAGE]
    with pytest.raises(InputError, match=r"no header with the column text.*--input text"):
        texts(write("a.csv", f"id,frase\n1,{TEXT}\n"))
    with pytest.raises(InputError, match=r"is a PDF document, not prose; save it as text$"):
        texts(write("a.txt", "%PDF-1.4\n"), kind="text")


@pytest.mark.parametrize(("encoding", "failing"), [("utf-8", "bd"), ("cp1252", "ac")])
def test_every_file_in_another_encoding_is_listed(lexicon, write, tmp_path, encoding, failing):
    for name, saved_as in zip("abcd", ["utf-8", "cp1252"] * 2, strict=True):
        write(f"{name}.txt", f"Não saiu, {name}.", saved_as)
    write("e.txt", "Saiu.")
    with pytest.raises(InputError, match="2 files cannot be read") as error:
        lexicon.add_corpus("mine", tmp_path, encoding=encoding)
    assert "".join(name for name in "abcde" if f"{name}.txt: " in str(error.value)) == failing
    assert lexicon.corpora() == []


def test_a_folder_of_pages_is_told_so(lexicon, write, tmp_path):
    (tmp_path / "site").mkdir()
    write("site/a.html", PAGE)
    with pytest.raises(InputError, match=r"a\.html \(HTML\)"):
        lexicon.add_corpus("mine", tmp_path / "site")


@pytest.mark.parametrize(
    "given",
    [pd.DataFrame({"text": [TEXT]}), pd.Series([TEXT * 100]), {"text": TEXT}, [{"text": TEXT}]],
)
def test_texts_in_memory_are_no_paths(lexicon, given):
    with pytest.raises(InputError, match="save them first"):
        lexicon.add_corpus("mine", given)


def test_an_excel_date_is_found_by_its_day(lexicon, write, tmp_path):
    frame = pd.DataFrame({"file": ["a"], "date": [datetime(2020, 3, 1)]})
    frame.to_excel(tmp_path / "about.xlsx", index=False)
    lexicon.add_corpus("mine", write("a.txt", TEXT), metadata=tmp_path / "about.xlsx")
    assert len(list(lexicon.concordance(where={"date": "2020-03-01"}))) == 1


def unified(*values):
    described = [as_metadata({"date": value}) for value in values]
    unify_dates(described)
    return [metadata.get("date") for metadata in described]


@pytest.mark.parametrize(
    "values",
    [
        [datetime(2020, 3, 1)],
        ["2020-03-01T00:00:00.000Z"],
        ["2020/3/1"],
        ["1º de Março de 2020"],
        ["01-mar-2020"],
        ["March 1, 2020"],
        ["01/03/2020", "25/12/2019"],
        ["1.3.2020 00:00", "25.12.2019"],
        ["3/1/2020", "12/25/2019"],
    ],
)
def test_dates_are_written_in_one_way(values):
    assert unified(*values)[0] == "2020-03-01"


@pytest.mark.parametrize("values", [["01/03/2020"], ["25/12/2019", "12/25/2019"]])
def test_the_order_of_day_and_month_is_never_guessed(values, caplog):
    assert unified(*values) == values
    assert "whether the day or the month comes first" in caplog.text


def test_other_values_stay():
    values = ["2020-03", "1.2.3", "2020-13-45", "99/99/2020", "2020-03-01 09:30:00"]
    assert unified(*values, float("nan")) == [*values, None]


@pytest.mark.parametrize(("ending", "kind"), [("yaml", "YAML"), ("yml", "YAML"), ("toml", "TOML")])
def test_a_settings_file_is_refused_by_name(tmp_path, ending, kind):
    path = tmp_path / f"notas.{ending}"
    path.write_text("# Saiu calmamente.\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"is {kind}, not prose"):
        list(read_files([path]))
