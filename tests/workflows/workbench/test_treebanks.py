"""A stored treebank keeps its trees, and is labelled by them."""

import sqlite3
from contextlib import closing

import pytest
from treebanks import conllu_of

from lexmente.domain.errors import InputError
from lexmente.portuguese.pipeline import Pipeline
from lexmente.store.browsing import read_only_connection
from lexmente.store.sentence_trees import stored_trees
from lexmente.workflows.workbench import corpus_text

# Our tagger reads comi as the verb. The first tree does not, so its sentence has no target.
OTHERS = "Eu/eu/PRON/3/nsubj comi/comi/ADJ/3/amod pão/pão/NOUN/0/root"
AS_OURS = "Eu/eu/PRON/2/nsubj comi/comer/VERB/0/root pão/pão/NOUN/2/obj"
NO_TREE = "Eu/_/_/_/_ comi/_/_/_/_ peixe/_/_/_/_"


@pytest.fixture
def add(lexicon, write):
    """Write a treebank under one name, and add it for a task that finds the verb comer."""
    task = 'name = "comer"\nlanguage = "pt"\ntargets = ["comer"]\nlabels = [{ code = "eat" }]'
    lexicon.add_task(write("task.toml", task))

    def add_treebank(*sentences, **options):
        path = write("a.conllu", "".join(f"# sent_id = s\n{conllu_of(one)}" for one in sentences))
        return lexicon.add_corpus("mine", path, task="comer", **options)

    return add_treebank


def found(lexicon):
    return [line.text for line in lexicon.concordance(task="comer")]


def blobs(lexicon):
    return lexicon.database.column("SELECT conllu FROM sentence_trees")


def test_adding_relabelling_and_annotating_agree(add, lexicon, command, tmp_path):
    add(OTHERS, NO_TREE)
    rows = command("annotate", tmp_path / "a.conllu", "--task", "comer", "--format", "json").rows
    assert found(lexicon) == [row["sentence"] for row in rows] == ["Eu comi peixe"]
    lexicon.relabel_corpus("mine", jobs=2)
    assert found(lexicon) == ["Eu comi peixe"]
    assert len(blobs(lexicon)) == 1


def test_every_column_and_comment_is_kept(lexicon, write):
    lines = [
        "# sent_id = 7",
        "# text = Saiu daí",
        "1\tSaiu\tsair\tVERB\tV\tMood=Ind\t0\troot\t0:root\tNote=a\u2028b",
        "1.1\tele\t_\t_\t_\t_\t_\t_\t1:nsubj\t_",
        "2-3\tdaí\t_\t_\t_\t_\t_\t_\t_\t_",
        "2\tde\tde\tADP\t_\t_\t3\tcase\t_\t_",
        "3\taí\taí\tADV\t_\t_\t1\tobl\t_\t_",
    ]
    lexicon.add_corpus("mine", write("a.conllu", "\r\n".join(lines)))
    ids = lexicon.database.column("SELECT id FROM sentences WHERE text = 'Saiu daí'")
    (stored,) = stored_trees(lexicon.database, ids).values()
    assert stored.source == "\n".join(lines) + "\n"
    assert (stored.tree.heads, stored.words[2][4:]) == ([-1, 2, 0], (5, 8))


def test_changed_trees_are_taken_and_peoples_labels_stay(add, lexicon):
    add(NO_TREE, OTHERS)
    lexicon.label(next(iter(lexicon.concordance(task="comer"))).id, "eat", "ana")
    assert add(NO_TREE, OTHERS)["changed_trees"] == 0
    done = add(NO_TREE, AS_OURS)
    assert (done["added"], done["changed_trees"], done["unfinished"]) == (0, 1, 0)
    assert [line.label for line in lexicon.concordance(task="comer")] == ["eat", None]
    add(NO_TREE, OTHERS)
    assert found(lexicon) == ["Eu comi peixe"]
    assert add(NO_TREE, NO_TREE.replace("peixe", "pão"))["changed_trees"] == 1
    assert (blobs(lexicon), len(found(lexicon))) == ([], 2)


def test_a_treebank_that_an_earlier_release_stored_gains_its_trees(add, lexicon):
    add(OTHERS)
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM sentence_trees")
    assert lexicon.relabel_corpus("mine")["targets"] == 1
    done = add(OTHERS)
    assert (done["changed_trees"], done["targets"]) == (1, 0)


@pytest.mark.parametrize("stage", ["Storing", "Labelling comer"])
def test_a_stopped_run_resumes_with_every_tree(add, lexicon, monkeypatch, stage):
    def stop(current, done, total):
        if current == stage:
            raise KeyboardInterrupt

    monkeypatch.setattr(corpus_text, "BLOCK", 1)
    with pytest.raises(KeyboardInterrupt):
        add(AS_OURS, NO_TREE, OTHERS, progress=stop)
    done = add(OTHERS, NO_TREE, OTHERS)  # and its first tree was corrected meanwhile
    assert (done["unfinished"], len(blobs(lexicon)), found(lexicon)) == (0, 2, ["Eu comi peixe"])


def test_trees_go_with_their_text_and_leave_no_trace(add, lexicon):
    add(OTHERS)
    (first,) = blobs(lexicon)
    other = AS_OURS.replace("pão", "arroz")
    with pytest.raises(InputError, match="--replace"):
        add(other)
    add(other, replace=True)
    (second,) = blobs(lexicon)
    content = lexicon.database.path.read_bytes
    assert first not in content() and second in content()
    lexicon.remove_corpus("mine")
    assert blobs(lexicon) == [] and second not in content()


def test_trees_are_private(add, lexicon, command, tmp_path):
    add(OTHERS)
    for name, options, kept in (("public.db", (), 0), ("all.db", ("--include", "all"), 1)):
        command("export", "sqlite", "--output", tmp_path / name, *options)
        with closing(sqlite3.connect(tmp_path / name)) as copy:
            assert copy.execute("SELECT count(*) FROM sentence_trees").fetchone() == (kept,)
    with closing(read_only_connection(lexicon.database)) as visitor:
        assert visitor.execute("SELECT conllu FROM sentence_trees").fetchall() == [(None,)]


def test_converting_labels_reads_the_stored_tree(lexicon, write, monkeypatch):
    words = "Ele/ele/PRON/2/nsubj pode/poder/VERB/0/root sair/sair/VERB/2/xcomp"
    lexicon.add_corpus("mine", write("a.conllu", conllu_of(words)), task="modality")
    monkeypatch.setattr(Pipeline, "parsed_columns", refuse_to_parse)
    assert len(list(lexicon.concordance(task="modality", scheme="bp"))) == 1


def refuse_to_parse(pipeline, sentences):
    assert not sentences
    return iter(())
