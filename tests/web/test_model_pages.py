import csv
import io
import re

import pytest

from lexmente.store.runs import Run, replace_runs


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.text.removeprefix("\ufeff"))))


@pytest.fixture
def client(lexicon, serve):
    return serve(lexicon).client("ana")


def test_a_models_page_and_downloads_are_whole(lexicon, client):
    model = lexicon.find_model("default")
    path, scores = f"/model/{model.id}", model.metrics["scores"]["test split"]
    page = client.get(path).text
    assert f">{scores['words'][-1]['word']}<" in page and len(scores["words"]) > 50
    for matrix in re.findall(r'<table class="confusion">.*?</table>', page, re.DOTALL):
        columns = re.findall(r'scope="col"><span[^>]*>(\w+)<', matrix)
        assert columns == re.findall(r'scope="row">(?:<a [^>]*>)?(\w+)<', matrix) != []
    tables = {(row["scored_by"], row["table"]) for row in rows_of(client.get(f"{path}.csv"))}
    assert len(tables) == 5 * len(model.metrics["scores"])
    words = rows_of(client.get(f"{path}.csv?table=word&scored_by=test+split"))
    assert [row["word"] for row in words] == [row["word"] for row in scores["words"]]
    assert client.get(f"{path}.csv?table=other").status_code == 400


def test_a_users_task_is_shown_before_and_after_it_has_a_model(own_task, client, write):
    assert "lexmente train --task se" in client.get("/models").text
    rows = [f"Aqui se vendem {n} casas.\tse\tpassive" for n in range(4)]
    rows += [f"Vou, mas se houver {n} casas.\tse\tconditional" for n in range(4)]
    own_task.import_instances(write("se.tsv", "text\tlemma\tlabel\n" + "\n".join(rows)), task="se")
    model_id = own_task.train("se").id
    assert model_id in client.get("/models").text
    assert "conditional" in client.get(f"/model/{model_id}").text
    assert rows_of(client.get(f"/model/{model_id}.csv"))[0]["n"] == "8"


def test_repeats_are_one_row_beside_the_published_measure(lexicon, client):
    ids = [row["id"] for row in lexicon.database.query("SELECT id FROM instances LIMIT 2")]
    predictions = [(key, 0, "MV", "MV") for key in ids]
    runs = [Run("Table 6: poder", "all", "SVM", 0, 0.5, predictions, f1) for f1 in (0.6, 0.8)]
    replace_runs(lexicon.database, "modality", runs)
    (row,) = client.get("/runs.json").json()
    assert (row["measure"], row["score"], row["published"]) == ("F1", 0.7, 0.5)
    assert row["note"] == "not the paper's sentences: 2 of our 2 are model-written"
    for path in ("/runs", f"/run/{row['runs'][1]}"):
        assert "not the same test" in client.get(path).text


def test_a_run_keeps_one_accuracy_when_sentences_are_removed(lexicon, client):
    ids = [row["id"] for row in lexicon.database.query("SELECT id FROM instances LIMIT 4")]
    predictions = [(key, 0, "MV", "MS" if key == ids[0] else "MV") for key in ids]
    replace_runs(lexicon.database, "adverbs", [Run("all", "J48", "ours", 0, None, predictions)])
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("DELETE FROM instances WHERE id = ?", (ids[-1],))
    page = client.get("/run/1").text
    assert set(re.findall(r"\d+\.\d%", page)) == {"75.0%"}
    assert "1 of its sentences are removed" in page


def test_the_comparison_shows_its_denominator_whatever_is_listed(client):
    path = "/compare?dictionary=HEDic&dictionary=FreeDict&by=label"
    plain, gaps = client.get(path).text, client.get(f"{path}&gaps=on").text
    assert "the same 526 entries" in plain
    assert re.findall(r'"fill".*?>', plain) == re.findall(r'"fill".*?>', gaps) != []
    assert {row["kind"] for row in client.get("/compare.json?kind=multiword").json()} == {
        "multiword"
    }


def test_an_entry_credits_each_part(lexicon, client, write):
    edits = "lemma,label,gloss,test_opening\nlentamente,MV,minha,doubtful\n"
    lexicon.import_entries(write("edits.csv", edits))
    page = client.get("/entry/lentamente").text
    assert "published: Fernandes" in page
    assert page.count('<small class="own">by a user</small>') == 1
    assert "<dt>Written by a user</dt><dd>gloss</dd>" in page
