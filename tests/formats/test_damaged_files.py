"""A damaged file is read or refused, and never ends in a traceback."""

import random
import re
from contextlib import suppress
from zipfile import ZipFile

import pytest

from lexmente.domain.errors import InputError
from lexmente.formats.brat import read_brat
from lexmente.formats.dictd import read_dictd
from lexmente.formats.hunspell import read_hunspell
from lexmente.formats.mmax2 import read_mmax2
from lexmente.formats.rows import write_rows
from lexmente.workflows.entries.dictionaries import read_headwords

FILES = {
    "a.ann": "T1\tvolition 0 4\tQuer\nT2\ttarget 5 8\tvir\nE1\tvolition:T1 target:T2\n"
    '#1\tAnnotatorNotes E1\t{"lemma": "querer"}\n',
    "a.txt": "Quer vir.\n",
    "b.mmax": "<p><words>b_words.xml</words></p>",
    "common_paths.xml": '<p><level name="l">$_level.xml</level></p>',
    "b_words.xml": '<words><word id="w1">Quer</word><word id="w2">vir</word></words>',
    "b_level.xml": '<m><markable id="a" span="w1" label="volition" target="b"/>'
    '<markable id="b" span="w2..w2"/></m>',
    "c.aff": "SET UTF-8\nAF 1\nAF A\nSFX A Y 1\nSFX A o amente [^c]o\n",
    "c.dic": "1\nlento/1\n",
    "d.index": "somente\tA\tB\n",
    "e.csv": 'n,word\n1,"somente"\n',
}
READERS = {
    ("a.ann", "a.txt"): lambda path: list(read_brat(path, ["target"])),
    ("b.mmax", "common_paths.xml", "b_words.xml", "b_level.xml"): lambda path: list(
        read_mmax2(path, ["target"])
    ),
    ("c.dic", "c.aff"): lambda path: read_hunspell(path, "mente")[1],
    ("d.index",): read_dictd,
    ("e.csv",): lambda path: read_headwords(path).forms,
}
DAMAGE = ("", "\0", "9" * 5000, "[" * 3000, "utf-16", "\r", '"')


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("names", READERS, ids=lambda names: names[0])
def test_damage(write, names):
    main, *_ = (write(name, FILES[name]) for name in names)
    assert len(READERS[names](main)) == 1
    chance = random.Random(0)
    for name in names:
        parts = re.findall(r"\w+|\W", FILES[name])
        for place in range(len(parts)):
            for damage in (*DAMAGE, chance.choice(parts)):
                write(name, "".join([*parts[:place], damage, *parts[place + 1 :]]))
                with suppress(InputError):
                    READERS[names](main)
        write(name, FILES[name])


def test_a_damaged_workbook(tmp_path):
    write_rows([{"word": "somente", "n": 1}], output=tmp_path / "whole.xlsx")
    with ZipFile(tmp_path / "whole.xlsx") as whole, ZipFile(tmp_path / "a.xlsx", "w") as damaged:
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name).replace(b"<v>1<", b"<v>one<"))
    with pytest.raises(InputError, match="save it again"):
        read_headwords(tmp_path / "a.xlsx")
