import pytest
from openpyxl import Workbook

from lexmente.domain.errors import InputError
from lexmente.workflows.entries.dictionaries import read_headwords

WORDS = {"finalmente", "somente", "de repente"}
LIFT = """<?xml version="1.0"?><lift version="0.13">
<entry><lexical-unit><form lang="pt"><text>finalmente</text></form>
<form lang="pt-fonipa"><text>fina</text></form></lexical-unit>
<sense><definition><form lang="pt"><text>por fim</text></form></definition></sense></entry>
<entry><lexical-unit><form lang="pt-BR"><text>de <span>repente</span></text></form></lexical-unit>
<variant><form lang="pt"><text>somente</text></form></variant></entry>
<entry dateDeleted="2020-01-01"><lexical-unit><form lang="pt"><text>mal</text></form></lexical-unit>
</entry></lift>"""
LMF = """<LexicalResource><Lexicon><Lemma writtenForm="de_repente"/><Lemma writtenForm="somente"/>
<Lemma writtenForm="finalmente"/></Lexicon></LexicalResource>"""


@pytest.mark.parametrize(
    "content",
    [
        "finalmente, somente, de repente.",
        "finalmente,somente,de repente\n",
        "finalmente; somente;\nde repente\n",
        "finalmente,somente\nde repente,somente,finalmente\n",
        "finalmente\tsomente\tde repente\n",
        "Tempo: finalmente, de repente\nFoco: somente\n",
        "finalmente somente\nde repente\n",
        '"finalmente", "somente", "de repente"',
        "['finalmente', 'somente', 'de repente']",
        "finalmente (adv.), somente (adv.), de repente (loc. adv.)",
        "- finalmente\n* somente\n• de repente\n",
        "•\tfinalmente\n•\tsomente\n•\tde repente\n",
        "1. finalmente\n2) somente\nc) de repente\n",
        "1.\tFinalmente\n2.\tSOMENTE\n3.\tDe Repente\n",
        "finalmente adv. Por fim.\nsomente adv. Apenas, unicamente.\nde repente loc. adv. Logo.\n",
        "finalmente, adv. Por fim.\nSOMENTE, adv., unicamente\nde repente, loc. adv. Logo.\n",
        "finalmente: por fim\nsomente - unicamente\nde repente = subitamente\n",
        "finalmente — por fim, afinal\nsomente (só) Apenas\nde repente [loc.] Subitamente.\n",
        "- **finalmente** *adv.* Por fim.\n- **somente**: só\n- _de repente_\n",
        "finalmente adv. Por fim,\n  ultimamente.\nsomente. Só.\nde repente\n",
        "finalmente Por fim.\nsomente /sɔ'mẽtɨ/ só\nde repente\n",
        "finalmente\tpor fim\nsomente\tapenas\nde repente\tlogo\n",
        "finalmente\tfinalmente\nsomente\tsomente\nde repente\tde repente\n",
        "finalmente ADV\nsomente ADV\nde_repente ADV\n",
        "finalmente,12\nsomente,3\nde repente,1\n",
        "finalmente, 12\nsomente, 3\nde repente, 1\n",
        "| Palavra | n |\n|---|---|\n| finalmente | 1 |\n| somente | 2 |\n| de repente | 3 |",
        'verbete,sentido\nfinalmente adv.,"Por fim, enfim."\n"somente, de repente",x\n',
        '["finalmente", "somente", "de repente"]',
        '{"versão": 2, "palavras": ["finalmente", "somente", "de repente"]}',
        '{"finalmente": "por fim", "somente": {"n": 1}, "de repente": null}',
        '[{"Lemma": "finalmente", "gloss": "por fim"}, {"lemma": ["somente", "de repente"]}]',
        '{"word": "finalmente"}\n{"word": "somente"}\n{"word": "de repente"}\n',
        '[["finalmente", 3], ["somente", 2], ["de repente", 1]]',
        LIFT,
        LMF,
    ],
)
def test_lists_as_people_write_them(write, content):
    assert read_headwords(write("words.txt", content)).forms == WORDS


def test_a_word_that_could_head_a_column_is_a_word_among_others(write):
    found = read_headwords(write("words.txt", "forma, palavra, somente\nfinalmente, talvez\n"))
    assert found.forms == {"forma", "palavra", "somente", "finalmente", "talvez"}


def test_glosses_after_commas_are_no_headwords(write):
    listed = "finalmente, por fim\nsomente, só\nsubitamente, de repente\n"
    assert read_headwords(write("w.txt", listed)).forms == {"finalmente", "somente", "subitamente"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("O Rui saiu de casa muito cedo e calmamente.\n", "reads as sentences"),
        ("somente\tunicamente\nlentamente\tvagarosamente\n", "which column"),
        ('[{"termo": "somente", "n": 1}]', "termo, n has the headword; name it with --column"),
        ("<html><li>somente</li></html>", "is HTML"),
        ("<TEI><entry/></TEI>", "is TEI"),
        ("<lift><entry></lift>", "not well-formed"),
    ],
)
def test_what_is_no_list_is_refused(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_headwords(write("words.txt", content))


def test_a_column_of_json(write):
    path = write("words.json", '[{"termo": "somente", "n": 1}]')
    assert read_headwords(path, column="Termo").forms == {"somente"}


def test_every_sheet_of_headwords_is_read(tmp_path):
    book = Workbook()
    book.active.append(["Esta lista foi feita à mão, ao longo de um ano."])
    for title, rows in {
        "A": [["n", "lema"], [1, "finalmente"]],
        "B": [["somente"], ["de repente"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "words.xlsx")
    assert read_headwords(tmp_path / "words.xlsx").forms == WORDS


def test_headwords_that_match_nothing_are_named(lexicon, write):
    added = lexicon.add_dictionary("mine", write("w.txt", "casa, exactamente, blablamente"))
    assert (added["present"], added["unmatched"]) == (1, ["blablamente", "casa"])
