"""What commands do with the files that they are given."""

import pytest


@pytest.mark.parametrize("name", ["annotate", "tag", "entities", "sentences"])
def test_output_never_replaces_an_input(command, write, name):
    text = write("a.txt", "Saiu calmamente.")
    assert "also read" in command(name, text, "-o", f"{text.parent}/./a.txt", code=2).stderr
    assert text.read_text() == "Saiu calmamente."


def test_a_missing_output_folder_is_refused_before_training(command, tmp_path):
    before = command("models", "list", "--format", "json").rows
    command("train", "--activate", "-o", tmp_path / "nowhere" / "model.json", code=2)
    assert command("models", "list", "--format", "json").rows == before


@pytest.mark.parametrize("arguments", [("backup", "-"), ("export", "sqlite", "-o", "-")])
def test_a_dash_is_no_file_name(command, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    assert "standard output" in command(*arguments, code=2).stderr
    assert not (tmp_path / "-").exists()


def test_utf_16_without_its_mark(command, write):
    text = write("a.txt", "Saiu calmamente.")
    assert "not utf-16 text" in command("annotate", text, "--encoding", "utf-16", code=2).stderr


def test_a_record_without_text_is_told_so(command, write):
    hits = write("hits.jsonl", '{"sentence": "Saiu calmamente.", "start": 5, "label": "MS"}\n')
    assert 'no "text" key' in command("instances", "import", hits, code=2).stderr


@pytest.mark.parametrize(
    "piped",
    [
        "text,lemma,label\nEla saiu calmamente.,calmamente,MS\n",
        '\n{"Text": "Ela saiu calmamente.", "lemma": "calmamente", "label": "MS"}\n',
        '[\n {\n "text": "Ela saiu calmamente.", "start": 9, "label": "MS"}]',
    ],
)
def test_labelled_sentences_from_a_pipe(command, piped):
    assert command("evaluate", "-", "--format", "json", stdin=piped).rows[0]["n"] == 1
    assert "1 new instances" in command("instances", "import", "-", stdin=piped).stderr


@pytest.mark.parametrize("piped", ["somente\n", "n;word\n3;somente\n", "3\tsomente\n"])
def test_headwords_from_a_pipe(command, piped):
    assert "1 are present" in command("dictionary", "add", "mine", "-", stdin=piped).stderr


@pytest.mark.parametrize("tool", ["brat", "mmax2"])
def test_a_folder_is_evaluated(command, write, tmp_path, tool):
    command("instances", "import", write("a.csv", "text,start,label\nRiu calmamente.,4,MS\n"))
    command("instances", "export", "--corpus", "a.csv", "--format", tool, "-o", tmp_path / tool)
    assert command("evaluate", tmp_path / tool, "--format", "json").rows[0]["n"] == 1
