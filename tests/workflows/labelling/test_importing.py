import pytest

from lexmente.domain.errors import BadRowsError
from lexmente.store.instances import labelled_instances
from lexmente.workflows.labelling.importing import Imported

ROWS = (
    "text\tlemma\tstart\tlabel\n"
    '"Sim", disse ele, exactamente.\texatamente\t\tmf\n'
    "=Falou clara e lentamente.\tclaramente\t\tMS\n"
    "- Realmente, é realmente bom.\t\t15\tMQ\n"
    "A semente germinou.\tsemente\t\tnone\n"
)


def own(lexicon):
    stored = labelled_instances(lexicon.database, "adverbs")
    return [(i.text[i.start : i.end], i.lemma, i.label) for i in stored if i.corpus == "mine.tsv"]


def test_importing_twice_adds_nothing(lexicon, write):
    assert lexicon.import_instances(write("mine.tsv", ROWS)) == Imported(4, 4, 4)
    assert lexicon.import_instances(write("copy.tsv", ROWS)) == Imported(4, 0, 0)
    assert own(lexicon) == [
        ("exactamente", "exatamente", "MF"),
        ("clara", "claramente", "MS"),
        ("realmente", "realmente", "MQ"),
        ("semente", "semente", "none"),
    ]


@pytest.mark.parametrize("extension", ["tsv", "csv", "xlsx", "json", "jsonl"])
def test_an_export_imports_back_unchanged(command, write, tmp_path, extension):
    command("instances", "import", write("mine.tsv", ROWS))
    command(
        "instances", "export", "--corpus", "mine.tsv", "--output", tmp_path / f"out.{extension}"
    )
    again = command("instances", "import", tmp_path / f"out.{extension}")
    assert "4 labelled rows: 0 new instances, 0 new labels" in again.stderr


def test_every_bad_row_is_listed_and_nothing_stored(lexicon, write):
    bad = [
        "Saiu lentamente.\tlentamente\t\tXX",
        "Saiu lentamente.\tsomente\t\tMV",
        "Saiu lentamente.\t\t7\tMV",
        "Saiu lentamente.\t\tfive\tMV",
        "Saiu lentamente.\t\t\tMV",
        "Saiu lentamente.\tlentamente\t\t",
        "Realmente, é realmente bom.\trealmente\t\tMQ",
        "Saiu\tlentamente.\tlentamente\t\tMV",
    ]
    with pytest.raises(BadRowsError) as error:
        lexicon.import_instances(write("mine.tsv", ROWS + "\n".join(bad)))
    assert [line for line, _ in error.value.problems] == list(range(6, 14))
    assert own(lexicon) == []


def test_offsets_survive_padding_and_decomposed_accents(lexicon, write):
    row = " A ac\u0327a\u0303o caiu lentamente. \t12\t22\tMV"
    lexicon.import_instances(write("mine.tsv", "text\tstart\tend\tlabel\n" + row))
    assert own(lexicon) == [("lentamente", "lentamente", "MV")]


def test_a_file_may_not_contradict_itself(lexicon, write):
    with pytest.raises(BadRowsError, match="line 6: line 5 labels the same word none"):
        lexicon.import_instances(write("mine.tsv", ROWS + "A semente germinou.\tsemente\t\tMV\n"))


def test_an_instance_is_settled_only_while_its_annotators_agree(lexicon, write):
    def label(annotator, value):
        row = f"text\tlemma\tlabel\nAgiu firmemente.\tfirmemente\t{value}\n"
        lexicon.import_instances(write("mine.tsv", row), annotator=annotator)
        return [label for _, _, label in own(lexicon)]

    assert label("first", "MS") == ["MS"]
    assert label("second", "MV") == []
    assert label("first", "MV") == ["MV"]
    history = lexicon.database.query("SELECT label FROM annotations WHERE provenance = 'user'")
    assert [row["label"] for row in history] == ["MS", "MV", "MV"]


def test_exporting_an_unknown_corpus_is_not_an_empty_success(command):
    assert "'nowhere'" in command("instances", "export", "--corpus", "nowhere", code=1).stderr
