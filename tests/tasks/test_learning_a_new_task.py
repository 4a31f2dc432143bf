"""A user's task learns from the general cues, and then annotates wherever a shipped one does."""

import runpy
from pathlib import Path

import pytest

from lexmente.domain.instances import Instance
from lexmente.domain.tasks import TaskDefinition
from lexmente.formats.shipped import data_path, read_tsv
from lexmente.tasks.base import Task
from lexmente.workflows.annotating import Annotator
from lexmente.workflows.models.learning import Learner
from lexmente.workflows.models.located import locate, outcomes_of

TEXT = "Aluga-se um quarto. Se puder, venha.\n"
LABELLED = """text,start,end,label
Vende-se uma casa.,6,8,passive
Compra-se um carro.,0,9,passive
Far-se-á uma obra.,0,8,passive
Pinta-se um muro.,6,8,passive
"Se chover, fico.",0,2,conditional
"Se quiser, entre.",0,2,conditional
Irei se puder.,5,7,conditional
"""


@pytest.fixture(params=[False, True], ids=["no model", "a model"])
def labels(request, own_task, command, write):
    """Those that TEXT should get."""
    if not request.param:
        return [None, None]
    command("instances", "import", write("se.csv", LABELLED), "--task", "se")
    command("train", "--task", "se", "--activate")
    return ["passive", "conditional"]


def test_offsets_may_mark_a_pronoun_or_its_whole_token(own_task, command, write):
    command("instances", "import", write("se.csv", LABELLED), "--task", "se")
    rows = command("instances", "export", "--task", "se", "--format", "json").rows
    assert [row["text"][row["start"] : row["end"]].lower() for row in rows] == ["se"] * 7


def test_several_jobs(labels, command, write):
    text = write("long.txt", (TEXT + "Nada mais houve nesse dia. " * 200 + "\n") * 200)
    rows = command("annotate", text, "--task", "se", "--jobs", 2, "--format", "json").rows
    assert [row["label"] for row in rows] == labels * 200


def test_a_cluster(labels, command, write):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        arguments = ("--task", "se", "--scheduler", cluster.scheduler_address, "--format", "json")
        rows = command("annotate", write("a.txt", TEXT), *arguments).rows
    assert [row["label"] for row in rows] == labels


def test_conllu_marks_the_pronoun_and_can_be_annotated_again(labels, command, write):
    arguments = ("--task", "se", "--format", "conllu")
    first = command("annotate", write("a.txt", TEXT), *arguments).stdout
    rows = [line.split("\t") for line in first.splitlines() if "Class=" in line]
    assert [row[1].lower() for row in rows] == ["se", "se"]
    assert [row[9].split("|")[0] for row in rows] == [f"Class={x or 'unlabelled'}" for x in labels]
    assert command("annotate", write("a.conllu", first), *arguments).stdout == first


def test_spacy(labels, db):
    spacy = pytest.importorskip("spacy")
    pytest.importorskip("lexmente.spacy_component")
    nlp = spacy.blank("pt")
    nlp.add_pipe("lexmente", config={"db": str(db), "task": "se"})
    doc = nlp(TEXT)
    assert [span.label_ or None for span in doc.spans["se"]] == labels


def test_a_chinese_task_learns():
    rows = read_tsv(data_path("lexicon", "chinese", "written", "fenbie.tsv"))
    uses = [
        Instance(text, start, start + 2, "分别", row["label"])
        for row in rows
        for text, start in [(row["text"].replace("[分别]", "分别"), row["text"].index("["))]
    ]
    labels = [use.label for use in uses]
    task = Task(TaskDefinition("own", "zh", "own", tuple(sorted(set(labels))), ("分别",)))
    located = locate(task, uses)
    outcomes = outcomes_of(Annotator(task, Learner(task).fit(located[::2])), located[1::2])
    baseline = max(map(labels.count, set(labels))) / len(labels)
    assert sum(one.right for one in outcomes) / len(outcomes) > baseline + 0.2


@pytest.fixture(scope="module")
def benchmark():
    return runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "new_task.py"))


def test_the_uses_of_se_in_petrogold(shared, benchmark):
    task, uses = benchmark["labelled_uses"](shared, *benchmark["SE"])
    assert benchmark["cross_validated"](task, uses, 250, seed=0) >= 0.85


@pytest.mark.parametrize("lemma", ["fazer", "de", "seu"])
def test_targets_are_those_of_a_treebank(shared, benchmark, lemma):
    sentences = list(benchmark["read_treebank"](shared, "porttinari-dev"))
    _, precision, recall = benchmark["finding"](sentences, lemma)
    assert min(precision, recall) > 0.95
