import gzip
import subprocess
import sys
from pathlib import Path

import pytest

from lexmente.domain.errors import InputError
from lexmente.formats.rows import write_rows
from lexmente.workflows.coverage import possible_adverbs
from lexmente.workflows.entries.dictionaries import read_headwords

ROOT = Path(__file__).parents[3]
AFFIXES = """SET UTF-8
FORBIDDENWORD !
PFX I Y 1
PFX I 0 in .
SFX F Y 1
SFX F o a/M o
SFX M Y 2
SFX M 0 mente a
SFX M ável avelmente ável
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "Somente\r\n\r\nexactamente²\ncasa\n"),
        ("list.csv", "somente\nexactamente\ncasa\n"),
        ("table.csv", "My list\n\nFreq;Headword\n3;somente\n2;exactamente\n1;casa\n"),
        ("bare.tsv", "3\tsomente\n2\texactamente\n1\tcasa\n"),
        ("d.index", "00databaseinfo\tA\tB\nsomente\tA\tB\nexactamente\tA\tB\ncasa\tA\tB\n"),
        (
            "wordnet.xml",
            '<LexicalResource><Lexicon version="2"><Lemma writtenForm="somente"/>'
            '<Lemma writtenForm="exactamente"/><Lemma writtenForm="casa"/>'
            "</Lexicon></LexicalResource>",
        ),
    ],
)
def test_readers(write, name, content):
    found = read_headwords(write(name, content))
    assert (found.count, possible_adverbs(found.forms)) == (3, {"somente", "exactamente"})


def test_xlsx_and_words_that_look_like_missing_values(tmp_path, write):
    write_rows([{"word": word} for word in ("NA", "null", "nan")], output=tmp_path / "d.xlsx")
    assert read_headwords(tmp_path / "d.xlsx").count == 3
    assert read_headwords(write("d.txt", "NA\nnull\nnan\n")).count == 3


def test_hunspell_affixes_are_expanded(write):
    write("pt.aff", AFFIXES)
    stems = "5\njusto/FI\t[CAT=adj]\namável/M\nlento\ncerto/FI\nincertamente/!\n"
    assert possible_adverbs(read_headwords(write("pt.dic", stems)).forms) == {
        "justamente",
        "injustamente",
        "amavelmente",
        "certamente",
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", "\n", "no headwords"),
        ("two.csv", "1,somente,apenas\n2,lentamente,vagarosamente\n", "--column"),
        ("alone.dic", "1\nlento\n", "alone.aff is missing"),
        ("x.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("x.xml", "<a><b></a>", "line 1"),
        ("x.xlsx", "not a workbook", "not an XLSX"),
    ],
)
def test_bad_dictionaries(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_headwords(write(name, content))


def test_add_compare_and_remove(command, write):
    words = write("words.txt", "exactamente\nrapidamente\n")
    command("dictionary", "add", "Mine", words, "--edition", "2nd")
    listed = command("dictionary", "list", "--format", "json").rows[-1]
    assert (listed["name"], listed["edition"], listed["present"]) == ("Mine", "2nd", 2)
    rows = command("compare", "mine", "AEDic", "--format", "json").rows
    statuses = {row["lemma"]: (row["Mine"], row["AEDic"]) for row in rows}
    assert statuses["exatamente"] == ("present", "absent")
    assert statuses["rapidamente"] == ("present", "unchecked")
    assert statuses["somente"] == ("absent", "present")
    assert statuses["de repente"] == ("unchecked", "unchecked")
    assert "--replace" in command("dictionary", "add", "MINE", words, code=2).stderr
    command("dictionary", "remove", "AEDic", code=2)
    command("dictionary", "remove", "Mine")
    assert "choose from AEDic" in command("compare", "Mine", code=2).stderr


def test_sums_match_the_entries(shipped):
    entries = shipped.compare("AEDic", "HEDic")
    present, checked = entries.AEDic == "present", entries.AEDic != "unchecked"
    (total,) = shipped.compare("AEDic", by="dictionary").itertuples()
    assert total.coverage == round(present.sum() / checked.sum(), 4)
    weighted = entries.frequency[present].sum() / entries.frequency[checked].sum()
    assert total.token_coverage == round(weighted, 4)
    assert shipped.compare("AEDic", by="frequency").present.sum() == present.sum()
    by_label = shipped.compare("AEDic", by="label").set_index("label")
    assert by_label.present["MF"] == (present & entries.labels.str.contains("MF")).sum()
    assert shipped.compare("AEDic", "HEDic", by="overlap").entries.sum() == len(entries)
    assert set(shipped.compare("AEDic", gaps=True).AEDic) == {"absent"}


def test_charts(command, tmp_path, write):
    command("dictionary", "add", "_a$b$<c>", write("w.txt", "somente"))
    command("compare", "AEDic", "_a$b$<c>", "--output", tmp_path / "c.svg")
    command("compare", "--by", "dictionary", "--output", tmp_path / "c.png")
    assert ">_a$b$&lt;c&gt;<" in (tmp_path / "c.svg").read_text("utf-8")
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")


def test_the_exports_are_current(tmp_path):
    subprocess.check_call(
        [sys.executable, ROOT / "training/remake.py", "exports", "--to", tmp_path]
    )
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    kept = {path.name: path.read_bytes() for path in (ROOT / "exports").glob("*.tsv")}
    assert made.keys() == kept.keys()
    assert [name for name in made if made[name] != kept[name]] == [], (
        "run training/remake.py exports"
    )


def test_a_part_of_speech_after_a_headword_does_not_hide_it(write):
    listed = "lentamente adv.\nsomente¹ (adv)\nfelizmente (2)\nde repente loc. adv.\n"
    found = read_headwords(write("words.txt", listed + "somente 12\n  7 somente\n"))
    assert found.forms == {"lentamente", "somente", "felizmente", "de repente"}


def test_hunspell_compressed_and_with_a_comment_on_its_encoding(write, tmp_path):
    write("pt.aff", "# CHARSET as below\n" + AFFIXES)
    (tmp_path / "pt.dic.gz").write_bytes(gzip.compress("1\namável/M\n".encode()))
    assert possible_adverbs(read_headwords(tmp_path / "pt.dic.gz").forms) == {"amavelmente"}


@pytest.mark.parametrize("condition", ["[[a]", "[a", "a]", "[]", "[^]"])
def test_a_malformed_hunspell_condition(write, condition):
    write("pt.aff", f"SFX M Y 1\nSFX M 0 mente {condition}\n")
    with pytest.raises(InputError, match="line 2"):
        read_headwords(write("pt.dic", "1\nlenta/M\n"))


def test_headwords_in_syllables(command, write):
    listed = write("words.txt", "ra·pi·da·men·te\nlen.ta.men.te adv.\n")
    assert "2 are present" in command("dictionary", "add", "mine", listed).stderr


def test_the_list_and_the_comparison_agree_on_a_withdrawn_entry(command, write):
    command("entries", "import", write("e.csv", "lemma,label,withdrawn\nabrutadamente,MS,yes\n"))
    listed = command("dictionary", "list", "--format", "json").rows
    for row in listed[1:3]:
        (alone,) = command("compare", row["name"], "--by", "dictionary", "--format", "json").rows
        assert all(alone[status] == row[status] for status in ("present", "absent", "unchecked"))
