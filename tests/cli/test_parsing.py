import io
import json

import pytest
from udtools import Validator

from lexmente import LexmenteError

TEXT = (
    "Chuva no norte\r\n\r\nO rio subiu\r\nde novo. Vê-lo assusta, dir-se-ia.Quem ligou?\n\n"
    "— vc viu @ana em https://exemplo.pt 🙂 #chuva\n\nA ﬁla do cafe\u0301 anda (devagar)…\n"
)
# The tree is one that the parser would not give.
TREEBANK = (
    "# sent_id = a\n# text = Ele saiu.\n"
    "1\tEle\tELE\tPRON\tp\t_\t0\troot\t_\tNote=mine\n"
    "2\tsaiu\tSAIR\tVERB\tv\t_\t1\tdep\t_\tSpaceAfter=No\n"
    "3\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n"
)
TOKENS = "# sent_id = b\n# text = Chove muito\n" + "".join(
    f"{number}\t{form}" + "\t_" * 8 + "\n" for number, form in ((1, "Chove"), (2, "muito"))
)


def cells(conllu, *columns):
    rows = (line.split("\t") for line in conllu.splitlines() if line[:1].isdigit())
    return [tuple(row[column] for column in columns) for row in rows]


def faults(write, conllu):
    report = io.StringIO()
    Validator(lang="pt", level=2, output=report).validate_files([str(write("o.conllu", conllu))])
    return report.getvalue()


@pytest.mark.parametrize("options", [[], ["--xpos"], ["--jobs", "2"], ["--input", "lines"]])
def test_it_is_tag_with_a_valid_tree(command, write, options):
    parsed, tagged = (command(c, write("a.txt", TEXT), *options).stdout for c in ("parse", "tag"))
    assert faults(write, parsed) == ""
    assert faults(write, tagged) != ""
    assert cells(parsed, 0, 1, 2, 3, 4, 5, 8, 9) == cells(tagged, 0, 1, 2, 3, 4, 5, 8, 9)


def test_a_treebank_keeps_its_trees_and_bare_tokens_get_one(command, write):
    result = command("parse", write("a.conllu", TREEBANK + TOKENS))
    assert result.stdout.startswith(TREEBANK)
    assert cells(result.stdout, 1, 6, 7)[3:] == [("Chove", "0", "root"), ("muito", "1", "advmod")]
    assert "own trees: 1." in result.stderr


def test_reparse_replaces_the_analysis_and_nothing_else(command, write):
    result = command("parse", write("a.conllu", TREEBANK), "--reparse")
    assert cells(result.stdout, 2, 6, 7)[:2] == [("ele", "2", "nsubj"), ("sair", "0", "root")]
    assert cells(result.stdout, 0, 1, 4, 9) == cells(TREEBANK, 0, 1, 4, 9)
    assert result.stderr == ""


def test_rows_and_python_give_the_same_words_with_their_offsets(command, write, shipped):
    rows = command("parse", write("a.txt", TEXT), "--format", "json").rows
    sentences = shipped.parse(TEXT)
    words = [word._asdict() for sentence in sentences for word in sentence.words]
    assert words == [{name: row[name] for name in words[0]} for row in rows]
    assert [TEXT[one.start : one.end] for one in sentences] == [one.text for one in sentences]
    subject = next(word for word in sentences[1].words if word.deprel == "nsubj")
    assert TEXT[subject.start : subject.end] == "rio"
    assert sentences[1].words[subject.head - 1].lemma == "subir"


def test_a_records_other_keys_pass_through(command, write):
    path = write("a.jsonl", json.dumps({"id": "x", "text": "Choveu"}) + "\n")
    (row,) = command("parse", path, "--format", "json").rows
    assert (row["id"], row["input_id"], row["head"]) == (1, "x", 0)


def test_many_texts_get_a_list_each(shipped):
    texts = ["Choveu. Parou.", "", "\u200b", "um\ndois"]
    assert [len(found) for found in shipped.parse_many(texts)] == [2, 0, 0, 1]
    assert len(shipped.parse(texts[-1], lines=True)) == 2
    with pytest.raises(LexmenteError, match="use parse for one"):
        next(shipped.parse_many("Choveu."))
    with pytest.raises(LexmenteError, match="row 1"):
        list(shipped.parse_many(["Choveu.", None]))
