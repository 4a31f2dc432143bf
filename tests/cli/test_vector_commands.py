import random
import shutil
from pathlib import Path

import pytest

import lexmente
from lexmente.papers import vector_experiments
from lexmente.store import registry

pytest.importorskip("gensim")

TOPICS = [
    ("gato cão rato lobo", "morde caça fareja", "osso toca presa"),
    ("juiz réu promotor perito", "assina contesta redige", "laudo recurso ofício"),
]
SMALL = ("--dimensions", 16, "--jobs", 1)
TINY = "4 2\nrei 1 0\nRainha 0.9 0.5\nhomem 0 1\nmulher -1 0\n"


def prose(sentences, seed=0):
    chance = random.Random(seed)
    picked = (
        [chance.choice(slot.split()) for slot in chance.choice(TOPICS)] for _ in range(sentences)
    )
    return "".join("O {} {} perto do {}.\n".format(*words) for words in picked)


def files_of(db):
    return sorted(Path(f"{db}.vectors").glob("*"))


@pytest.fixture
def tiny(command, write):
    command("vectors", "import", write("tiny.txt", TINY), "--name", "tiny")


def test_trained_vectors_know_their_topics_and_their_origin(command, write):
    text = write("a.txt", prose(1500))
    options = ("--recipe", "paper", "--window", 5, "--epochs", 3, *SMALL, "--format", "json")
    trained = command("vectors", "train", text, "--name", "a", *options)
    assert "Training" in trained.stderr
    near = command("vectors", "similar", " GATO", "--name", "a", "--format", "json").rows
    assert len(near) == 10
    assert {row["word"] for row in near[:3]} < set(" ".join(TOPICS[0]).split())
    (listed,) = command("models", "list", "--task", "vectors", "--format", "json").rows
    assert (listed["id"], listed["recipe"], listed["instances"]) == ("a", "paper", 1500 * 8)
    assert listed["metrics"]["settings"]["negative"] == 15
    other = command("vectors", "train", write("b.txt", prose(99)), "--name", "b", *options)
    assert other.rows[0]["fingerprint"] != listed["fingerprint"]


def test_the_default_unifies_spelling_across_files_and_stored_corpora(lexicon, write):
    lexicon.add_corpus("novo", [write("new.txt", "Ela bebeu água do rio. " * 9)])
    old = write("old.txt", "E ella bebeu-a, a agua. " * 9)
    lexicon.vectors.train("v", [old], corpora=["novo"], dimensions=8, jobs=1)
    assert " ".join(sorted(lexicon.vectors.open("v").words)) == "a bebeu de e ela o rio água"


def test_bad_input_registers_nothing(command, write, db):
    for text, cause in (("", "no text"), (" \n", "no text"), ("Só isto.", "more text")):
        failed = command("vectors", "train", write("t.txt", text), "--name", "v", code=2)
        assert cause in failed.stderr
    command("vectors", "train", "--name", "v", code=2)
    command("vectors", "train", "--corpus", "nowhere", "--name", "v", code=1)
    command("vectors", "import", write("v.txt", TINY), "--name", "../v", code=2)
    cut = command("vectors", "import", write("v.txt", TINY[:-12]), "--name", "v", code=2)
    assert "truncated" in cut.stderr
    assert command("models", "list", "--task", "vectors", "--format", "json").rows == []
    assert not files_of(db)


def test_unknown_words_and_names_are_not_found(command, tiny):
    assert "try mulher" in command("vectors", "similar", "mullher", "--name", "tiny", code=1).stderr
    assert "choose from tiny" in command("vectors", "similar", "rei", "--name", "x", code=1).stderr


def test_a_stopped_replacement_keeps_the_old_vectors(lexicon, tiny, write, db, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    before = files_of(db)
    Path(f"{db}.vectors", "0123456789abcdef.npy").write_text("left by a killed run")
    monkeypatch.setattr(registry, "add_row", stop)
    with pytest.raises(KeyboardInterrupt):
        lexicon.vectors.import_file("tiny", write("v.txt", "1 1\na 1\n"), replace=True)
    assert files_of(db) == before
    assert lexicon.vectors.similar("tiny", "rei", top=1)[0][0] == "Rainha"


def test_vectors_leave_the_task_models_alone(command, lexicon, tiny, tmp_path, db):
    shipped = lexicon.models("adverbs")
    again = ("vectors", "import", tmp_path / "tiny.txt", "--name")
    assert "--replace" in command(*again, "tiny", code=2).stderr
    command(*again, shipped[0].id, "--replace", code=2)
    command(*again, "tiny", "--replace")
    assert len(files_of(db)) == 2
    command("models", "activate", "tiny", code=2)
    command("annotate", "-", "--model", "tiny", stdin="Saiu lentamente.", code=1)
    command("models", "remove", "tiny")
    assert (files_of(db), lexicon.models("vectors")) == ([], [])
    assert lexicon.models("adverbs") == shipped


def test_lost_arrays_are_reported_and_can_be_removed(command, lexicon, tiny, db):
    from lexmente.workflows.checks import models_open, vectors_open

    assert [*models_open(lexicon), *vectors_open(lexicon)] == []
    numbers = files_of(db)[1]
    numbers.write_bytes(numbers.read_bytes()[:-4])
    assert [name for name, _ in vectors_open(lexicon)] == ["tiny"]
    shutil.rmtree(numbers.parent)
    assert "missing" in command("vectors", "similar", "rei", "--name", "tiny", code=2).stderr
    command("models", "remove", "tiny")


def test_whole_copies_keep_their_vectors(command, lexicon, tiny, tmp_path):
    command("export", "sqlite", "--include", "all", "--output", tmp_path / "all.db")
    lexicon.backup(tmp_path / "kept.db")
    lexicon.remove_model("tiny")
    for name in ("all.db", "kept.db"):
        assert len(lexmente.open(tmp_path / name).vectors.similar("tiny", "rei")) == 3


def test_export_and_evaluate(command, tiny, write, tmp_path):
    command("vectors", "export", "--name", "tiny", "--output", tmp_path / "out.bin")
    command("vectors", "import", tmp_path / "out.bin", "--name", "back")
    questions = write("q.txt", ": family\nhomem mulher rei rainha\n: gram1\nw x y z\n")
    options = ("--name", "back", "--restriction", 3, "--format", "json")
    rows = command("vectors", "evaluate", questions, *options).rows
    assert [(r["section"], r["correct"], r["restricted_covered"]) for r in rows[:2]] == [
        ("family", 1, 0),
        ("gram1", 0, 0),
    ]


def test_the_experiments_resume_and_are_drawn(command, write, tmp_path):
    texts = [write(f"{size}.txt", prose(size, size)) for size in (60, 40, 1)]
    questions = write("q.txt", ": s\ngato morde juiz assina\ncão osso réu laudo\n")
    run = ("reproduce", "vectors", *texts, "--analogies", questions, *SMALL, "--format", "json")
    first = command(*run, "--until", 2).rows
    assert [row["run"] for row in first[:6]] == ["alone"] * 3 + ["incr_16", "incr_17", "incr_18"]
    whole = command(*run).rows
    assert whole[: len(first)] == first
    grid = {row["run"]: row for row in whole if row["experiment"] == 5}
    best = [grid["p_17"][key] for key in (*vector_experiments.GRID, "restricted_published")]
    assert (len(grid), best) == (32, [10, 0.025, 0, False, 15, 0.528])
    assert "Trained 0 new" in command(*run, "--until", 1, "--plots", tmp_path / "p").stderr
    assert "<svg" in (tmp_path / "p" / "experiment-1.svg").read_text()


def test_one_file_or_corpus_needs_no_list(lexicon, write):
    text = write("a.txt", prose(50))
    lexicon.add_corpus("stories", text)
    small = {"recipe": "paper", "dimensions": 4, "jobs": 1}
    from_file = lexicon.vectors.train("a", str(text), **small)
    from_corpus = lexicon.vectors.train("b", corpora="stories", **small)
    assert from_file.instances == from_corpus.instances > 0


def test_training_refuses_markup_unless_it_is_named_text(command, write):
    pytest.importorskip("gensim")
    train = ("vectors", "train", write("a.txt", "<p>O rei viu a lua.</p>\n" * 9), "--name", "v")
    assert "is HTML" in command(*train, code=2).stderr
    command(*train, "--input", "text", "--jobs", 1)
