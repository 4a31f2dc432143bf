import re

import pytest

TREEBANK = """
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC
#text=De repente pode sair do café calmamente.\x20
1 De DE X a Own=1 3 advmod _ Gloss=of
2 repente REPENTE X b _ 1 fixed _ Class=theirs|Sense=theirs
3 pode PODER X c _ 0 root _ _
3.1 ele ELE X d _ _ _ 3:nsubj _
4 sair SAIR X e _ 3 xcomp _ _
5-6 do _ _ _ _ _ _ _ _
5 de DE X f _ 7 case _ _
6 o O X g _ 7 det _ _
7 café CAFÉ X h _ 4 obl _ _
8 calmamente CALMO X i _ 4 advmod _ SpaceAfter=No
9 . . X j _ 3 punct _ _


1 Sim SIM X k _ 0 root _ _

# the end
"""
TREEBANK = re.sub(r"(?m)^\d.*", lambda line: line[0].replace(" ", "\t"), TREEBANK)
OURS = re.compile(r"Class=M\w\|Confidence=[\d.]+\|Sense=[^|]+\|(ClassSpan=1-2\|)?")


@pytest.fixture
def annotated(command, tmp_path):
    def annotate(text, *options, name="in.conllu"):
        source, output = tmp_path / name, tmp_path / "out.conllu"
        source.write_bytes(text.encode())
        output.unlink(missing_ok=True)
        command("annotate", source, *options, "--output", output)
        return output.read_bytes().decode()

    return annotate


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_misc_changes(annotated, line_end):
    treebank = TREEBANK.replace("\n", line_end)
    assert OURS.subn("", annotated(treebank)) == (treebank, 2)


def test_a_last_sentence_gets_its_blank_line(annotated):
    line = "1\tSim\t_\t_\t_\t_\t_\t_\t_\t_"
    assert annotated(line) == annotated(line + "\n") == line + "\n\n"


def test_a_second_run_leaves_nothing_of_the_first(annotated):
    first = annotated(TREEBANK)
    assert annotated(first) == first
    assert annotated(first, "--kind", "mente") == annotated(TREEBANK, "--kind", "mente")
    edited = ("calmamente", "depressa")
    assert annotated(first.replace(*edited)) == annotated(TREEBANK.replace(*edited))


def test_another_tasks_labels_stay(annotated):
    both = annotated(annotated(TREEBANK), "--task", "modality")
    assert both.count("Confidence=") == 3
    assert annotated(both) == both


def test_lx_input_keeps_its_analyses(annotated):
    output = annotated("<s> Saiu/OUTRO/CN#ms calmamente/ADV ./PNT </s>", name="in.lx")
    first, second, _ = (line.split("\t") for line in output.splitlines() if line[:1].isdigit())
    assert first[1:6] == ["Saiu", "outro", "NOUN", "CN", "Gender=Masc|Number=Sing"]
    assert second[9].startswith("Class=MS|")


def test_a_treebank_keeps_its_own_keys(command, write, tmp_path):
    own = write("own.conllu", TREEBANK.replace("SpaceAfter=No", "Class=mine|SpaceAfter=No"))
    refusal = command("annotate", own, "--output", tmp_path / "out.conllu", code=2).stderr
    assert "De repente pode" in refusal and "word 8 has its own Class" in refusal
    assert not (tmp_path / "out.conllu").exists()
