"""Each kind of file is told by its content too, and prose is never taken for anything else."""

import gzip
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexmente.domain.errors import InputError
from lexmente.formats.file_kinds import open_input
from lexmente.formats.files import read_text

ROW = "\t_" * 8
SAMPLES = [
    ("html", "\n<!DOCTYPE html>\n<html><script>finalmente()</script>"),
    ("html", '<?xml version="1.0"?>\n<!-- salvo -->\n<html xmlns="x"><p>Saiu.</p></html>'),
    ("html", "<p>Saiu calmamente.<p>Voltou."),
    ("html", "Agradeceu cort&ecirc;smente e saiu."),
    ("html", 'Saiu <b>cedo</b>.<br>\nVoltou <a href="x">tarde</a>.<br>\n'),
    ("html", "HTTP/1.1 200 OK\n\n<html>\n<p>Saiu.</p>"),
    ("csv", "form        label\n----------  -----\ncalmamente  MS\n"),
    ("tei", '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/></TEI>'),
    ("xml", '<doc id="1" title="Rio">\nO rio corre lentamente.\n</doc>\n'),
    ("xml", "<corpus><frase>Saiu calmamente.</frase></corpus>"),
    ("rtf", r"{\rtf1\ansi cort\'easmente}"),
    ("latex", "% tese\n\\documentclass[a4paper]{article}\n"),
    ("subtitles", "1\r\n00:00:01,000 --> 00:00:02,500\r\nSaiu calmamente.\r\n"),
    ("subtitles", "WEBVTT\n\n00:01.000 --> 00:02.000\nSaiu.\n"),
    ("subtitles", "[Script Info]\nTitle: x\n"),
    ("email", "From: a@exemplo.pt\nMIME-Version: 1.0\n\ncort=C3=AAsmente"),
    ("vertical", '<text id="a">\n<s>\nSaiu\tV\tsair\nbem\tADV\tbem\n.\tF\t.\n</s>\n'),
    ("vertical", "<s>\nSaiu\ncalmamente\n.\n</s>\n"),
    ("vertical", "Saiu\tV\tsair\ncalmamente\tADV\tcalmamente\n.\tF\t.\n"),
    ("vertical", "Rui B-PER\nsaiu O\ncalmamente O\n\nVoltou O\n"),
    ("conllup", "# global.columns = ID FORM PARSEME:MWE\n1\tSaiu\t*\n"),
    (
        "conllu",
        f"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n1\tSaiu{ROW}\n",
    ),
    ("conllu", f"\ufeff# newdoc\n\n# text = Saiu\r\n1\tSaiu{ROW}\r\n"),
    ("jsonl", '{"text": "Saiu."}\n{"text": "Voltou."}\n'),
    ("json", '[\n  {\n    "text": "Saiu."\n  }\n]'),
    ("json", '{\n  "text": "Saiu."\n}\n'),
    ("json", '["Saiu.", "Voltou."]'),
    ("lx", "<p>\n<s> Saiu/SAIR/V#ppi-3s ./PNT </s>\n</p>\n"),
    ("tagged", "Saiu/V calmamente/ADV ./PNT\n"),
    ("tagged", "19980101-01-001-001/m 他/r 才/d 来/v 。/w\n"),
    ("lemmatised", "Saiu/sair/V calmamente/calmamente/ADV ./PNT\n"),
    ("word_tag", "Saiu_V calmamente_ADV ._.\n"),
    ("trees", "(S (NP (N Rui)) (VP saiu))"),
    ("csv", 'Inquérito\n\nid;Text\n1;"Saiu, calmamente."\n'),
    ("csv", 'id,frase\n1,"Saiu, calmamente."\n'),
    ("csv", '1,"Saiu, enfim.",jornal\n2,Voltou.,blogue\n3,Ficou.,jornal\n'),
    ("csv", "Saiu cedo.\tHe left early.\nVoltou.\tHe came back.\nFicou.\tHe stayed.\n"),
]
PROSE = [
    "",
    "Se a < b e b > c, então 3 < 4.",
    "<risos> Ele saiu calmamente.\n<pausa>\nE voltou depois.\n",
    "<risos>\nSim.\nNão.\nTalvez.\n",
    "Saiu\tcalmamente.\nVoltou\ttarde.\n",
    "<<Finalmente>>, disse ela.",
    "<script>alert(1)</script> Saiu calmamente.",
    "A marca <p> abre e a marca </p> fecha um parágrafo.",
    "Tom &amp; Rui saíram &agrave; noite, e não voltarão tão cedo.",
    "\tSaiu cedo.\n\tVoltou tarde.\n\tDormiu.\n",
    "1.\tSaiu cedo.\n2.\tVoltou tarde.\n3.\tDormiu.\n",
    "ANA:\tSaiu cedo?\nRUI:\tSaiu.\nANA:\tAinda bem.\n",
    "—\tSaiu?\n—\tSaiu.\n—\tAinda bem.\n",
    "1\n\nSaiu calmamente às 10:30:00.\n",
    "Lenta, firme\nDoce, calma\nLonga, fria\n",
    "Custa 3,5 euros\nPesa 1,2 quilos\nMede 0,8 metros\n",
    "CAPÍTULO I\nCAPÍTULO II\nCAPÍTULO III\n",
    "Capítulo I\nO Rui\nSaiu calmamente.\n",
    '["Finalmente"], escreveu ela.',
    "[1] Saiu calmamente.\n{risos}\n",
    "# Notas\n\nEle e/ou ela saiu a 12/03/2020.\n",
    "De: Ana\nPara: Rui\n\nChegou finalmente.\n",
    "lentamente\nfelizmente\nde repente\n",
    "PK é a sigla; BZh, não.",
]


def kind_of(path):
    with open_input(path) as source:
        return source.kind


def zipped(*names):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in names:
            archive.writestr(name, "")
    return content.getvalue()


@pytest.mark.parametrize(("kind", "text"), SAMPLES)
def test_content_tells_the_kind(write, tmp_path, kind, text):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(text.encode()))
    paths = write("a.txt", text), write("a", text), tmp_path / "a.txt.gz"
    assert list(map(kind_of, paths)) == [kind] * 3


@pytest.mark.parametrize("text", PROSE)
def test_prose_is_prose(write, text):
    assert kind_of(write("a.txt", text)) == "text"


def test_public_prose_is_prose(shared):
    paths = [*(shared / "corpora/text").iterdir(), *(shared / "corpora/chinese").iterdir()]
    assert set(map(kind_of, paths)) == {"text"}


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.HTM", "Saiu.", "html"),
        ("a.csv", "Saiu.", "csv"),
        ("a.json", '{"text": "Saiu."}\n{"text": "Voltou."}', "jsonl"),
        ("a.xls", "<html><table></table></html>", "html"),
        ("a.conll", "Rui B-PER\nsaiu O\ncedo O\n", "vertical"),
        ("a.csv", "text\n<p>Saiu.</p>\n<p>Voltou.</p>\n<p>Ficou.</p>\n", "csv"),
    ],
)
def test_an_extension_counts_unless_the_content_declares_otherwise(write, name, text, kind):
    assert kind_of(write(name, text)) == kind


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("pdf", b"%PDF-1.7\n%\xe2\xe3"),
        ("docx", zipped("[Content_Types].xml", "word/document.xml")),
        ("xlsx", zipped("xl/workbook.xml")),
        ("zip", zipped("a.txt")),
        ("gzip", gzip.compress(b"Saiu.", mtime=0)),
        ("binary", "Saiu.".encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_not_text(tmp_path, kind, content):
    (tmp_path / "a.txt").write_bytes(content)
    with open_input(tmp_path / "a.txt") as source:
        assert (source.kind, source.is_text) == (kind, False)


@given(st.text('aç<>/ \t\r\n,;"{[#1', max_size=30), st.sampled_from([1, 3000]))
def test_telling_the_kind_uses_nothing_up(tmp_path_factory, text, times):
    path = tmp_path_factory.getbasetemp() / "opening.txt"
    path.write_bytes((text * times).encode())
    with open_input(path) as source:
        assert source.whole() == text * times


@pytest.mark.parametrize("before", ["", "Saiu. " * 50_000, "a" * 65_535], ids=len)
def test_utf_8_is_never_garbled_by_another_encoding(write, before):
    with pytest.raises(InputError, match="is UTF-8 text"):
        read_text(write("a.txt", before + "ção"), "cp1252")
    for text in (before + "ção, IRMÃ”", before + "é", before):
        assert read_text(write("a.txt", text, "cp1252"), "cp1252") == text
