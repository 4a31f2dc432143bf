"""Whatever the hidden labels are, someone who labels blind is told exactly the same."""

import io
import re
import zipfile
from itertools import product

import pytest

from lexmente.store.runs import Run, replace_runs
from lexmente.web.routes import ROUTES
from lexmente.workflows.entries.exporting import export

BLIND, BATCH = "d'Eça", "it's & co"
ITEMS = ["O boi velho anda lentamente.", "O rio corre lentamente para o mar."]
OTHERS = "O gato dorme tranquilamente. Ontem choveu fortemente."
QUERIES = [
    {},
    {"word": "lentamente", "at_least": 1},
    {"label": "MV", "at_least": 1},
    {"label": "none", "word": "lentamente", "at_least": 1},
    {"batch": BATCH},
    {"text": ITEMS[0]},
]
DATA = [
    "/lexmente",
    "/lexmente/annotations",
    "/lexmente/predictions.json",
    "/lexmente/corpus_hits.csv",
    "/lexmente/labelled_uses.json?word=lentamente",
    "/lexmente.json?sql=select+*+from+main.annotations",
    "/lexmente.csv?sql=select+*+from+predictions",
]
CLOSED = [
    "/agreement",
    "/agreement.json?batch=it's+%26+co",
    "/adjudicate",
    "/adjudicate.csv?batch=+it's+%26+co",
    "/stats.csv",
    "/concordance.json?label=MV",
    "/candidates.json",
    *DATA,
]


@pytest.fixture
def ids(lexicon, write):
    """The instances of a batch of two. A second corpus has a copy of the first one."""
    lexicon.add_corpus("c", write("c.txt", " ".join([*ITEMS, OTHERS])))
    lexicon.add_corpus("copy", write("copy.txt", ITEMS[0].upper()))
    lexicon.sample("lentamente", name=BATCH, size=2, label="MV")
    return sorted(row["id"] for row in lexicon.sheet(BATCH))


@pytest.fixture
def team(lexicon, ids, serve):
    return serve(lexicon, blind=[BLIND])


def label_everywhere(lexicon, ids, label, confidence):
    """Give the items and their copy this label from the model, from us and from colleagues."""
    found = "SELECT instance_id FROM predictions JOIN instances ON id = instance_id"
    found += " WHERE lemma = 'lentamente'"
    with lexicon.database.writing() as connection:
        run = connection.exec_driver_sql
        run(
            f"UPDATE predictions SET label = ?, confidence = ? WHERE instance_id IN ({found})",
            (label, confidence),
        )
        run(f"DELETE FROM annotations WHERE instance_id IN ({found})")
        run(
            f"""INSERT INTO annotations (instance_id, scheme, label, annotator, provenance)
            SELECT instance_id, 'adverbs', ?, 'lexmente', 'model-labelled' FROM ({found})""",
            (label,),
        )
        run("UPDATE batches SET design = json_set(design, '$.label', ?)", (label,))
    lexicon.label(ids[0], label, "eva")
    lexicon.label(ids[1], label, "ana", adjudicate=True)
    predictions = [(ids[0], 0, label, label)]
    replace_runs(lexicon.database, "adverbs", [Run("all", "J48", "ours", 0, 0.8, predictions)])


def everything(client, model):
    """What each route answers to each query as a page and as JSON, and in each other format."""
    names = {"word": "lentamente", "scheme": "adverbs", "label": "MV", "model": model, "run": 1}
    answers = {}
    for route in (route for route in ROUTES if not route.writes):
        path = route.path.format_map(names)
        asked = list(product(["", ".json"], QUERIES if route.private else QUERIES[-1:]))
        if route.private or "{" in route.path:
            formats = [".jsonl", ".csv", ".tsv", ".xlsx", ".tex", ".md"]
            asked += [(extension, {"batch": BATCH}) for extension in formats]
        if route.private:
            asked += [(".svg", {}), (".png", {}), (".pdf", {})]
        for extension, query in asked:
            answer = ask(client, path + extension, query)
            assert answer.status_code < 500, answer.url
            answers[path + extension, str(query)] = content(answer)
    return answers | {(path, ""): content(client.get(path)) for path in DATA}


def ask(client, path, query):
    """Leave out the fields that the route refuses, so that it answers with its data."""
    answer = client.get(path, params=query)
    if unknown := re.search(r"unknown field (?:'|&#39;)(\w+)", answer.text):
        return ask(client, path, {name: query[name] for name in query.keys() - {unknown[1]}})
    return answer


def content(answer):
    text = answer.text
    if answer.content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(answer.content)) as workbook:
            text = str([workbook.read(name) for name in workbook.namelist() if "xl/" in name])
    return re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", "", text)  # when a run was stored


@pytest.mark.parametrize("name", [BLIND, None])
def test_no_route_or_download_changes_with_the_hidden_labels(lexicon, ids, serve, tmp_path, name):
    """The one with no name has signed out, and sees a snapshot of everything."""
    seen = []
    for label, confidence in (("MV", 0.61), ("none", 0.99)):
        label_everywhere(lexicon, ids, label, confidence)
        export(lexicon, "sqlite", tmp_path / f"{label}.db", "all")
        team = serve(lexicon, blind=[BLIND], secret="s" * 32, snapshot=tmp_path / f"{label}.db")
        seen.append(everything(team.client(name), lexicon.models("adverbs")[0].id))
        assert len(team.client("ana").get(f"/concordance.json?label={label}").json()) >= 3
    assert "O boi velho anda" in seen[0]["/concordance.csv", str({"batch": BATCH})]
    assert [asked for asked in seen[0] if seen[0][asked] != seen[1][asked]] == []


def test_from_the_draw_an_item_has_its_line_and_no_label(team):
    blind, judge = team.client(BLIND), team.client("ana")
    lines = blind.get("/concordance.json").json()
    hidden = [line for line in lines if line["lemma"] == "lentamente"]
    assert [(h["label"], h["method"], h["confidence"]) for h in hidden] == [
        ("hidden", "hidden", None)
    ] * 3
    others = [
        line for line in judge.get("/concordance.json").json() if line["lemma"] != "lentamente"
    ]
    assert [line for line in lines if line not in hidden] == others != []
    for path in CLOSED:
        assert (blind.get(path).status_code, judge.get(path).status_code) == (403, 200), path
    assert blind.get("/agreement?task=modality").status_code == 200
    assert blind.get("/static/frame.css").status_code == 200


def test_a_count_says_that_labels_are_hidden(team):
    blind, judge = team.client(BLIND), team.client("ana")
    for path in ("/stats", "/concordance?label=MV", "/collocates?label=MV", "/candidates"):
        assert "leaves those items out" in blind.get(path).raise_for_status().text
        assert "leaves those items out" not in judge.get(path).text
    assert "another scheme" in blind.get("/concordance?scheme=school-grammar").text


@pytest.mark.parametrize("name", [BLIND, None])
def test_pasting_an_items_sentence_is_refused(team, name):
    blind, judge = team.client(name), team.client("ana")
    for text, status in {
        ITEMS[0]: 403,
        "Choveu. o BOI  velho anda\nlentamente": 403,
        "Dizem que o boi velho anda lentamente, 2 vezes.": 403,
        "O rio corre lentamente": 403,
        "O rio corre lentamente para a foz, não para o mar.": 403,
        "O caracol sobe lentamente.": 200,
        "lentamente": 200,
        OTHERS: 200,
    }.items():
        assert blind.post("/annotate.json", json={"text": text}).status_code == status, text
        assert judge.post("/annotate.json", json={"text": text}).json()["hits"]


def test_a_class_hides_our_example_while_its_copy_is_an_item(lexicon, write, serve):
    blind = serve(lexicon, blind=[BLIND]).client(BLIND)
    example = blind.get("/class/PAh.json").json()["examples"][0]
    lexicon.add_corpus("c", write("c.txt", example["text"]))
    lexicon.sample(name=BATCH, size=9)
    assert example not in blind.get("/class/PAh.json").json()["examples"]


def test_the_scores_of_a_users_model_are_closed(team, lexicon):
    blind, address = team.client(BLIND), f"/model/{lexicon.models('adverbs')[0].id}"
    assert blind.get(address).status_code == 200
    with lexicon.database.writing() as connection:
        connection.exec_driver_sql("UPDATE models SET provenance = 'user'")
    assert blind.get(address).status_code == 403


def test_a_blind_annotator_can_neither_settle_an_item_nor_draw_by_label(team, lexicon, ids):
    blind = team.client(BLIND)
    assert blind.submit("/adjudicate/label", instance=ids[0], label="MV").status_code == 403
    assert blind.submit("/batches/draw", size=1, label="MV").status_code == 403
    assert blind.submit("/batches/draw", size=1).status_code == 200


def test_ones_own_labels_show_and_finishing_the_batch_shows_all(team, lexicon, ids):
    blind = team.client(BLIND)
    for key in ids:
        lexicon.label(key, "PAh", "eva")
    assert blind.get("/batches.json").json()[0]["done"] == {"eva": 2}

    def methods():
        lines = blind.get("/concordance.json").json()
        return [line["method"] for line in lines if line["id"] in ids]

    blind.submit("/review/label", batch=BATCH, instance=ids[0], label="MT")
    assert methods() == ["user", "hidden"]
    blind.submit("/review/label", batch=BATCH, instance=ids[1], label="MT")
    assert methods() == ["disputed", "disputed"]
    assert {blind.get(path).status_code for path in CLOSED} == {200}
    assert team.client().post("/annotate.json", json={"text": ITEMS[0]}).status_code == 200
    blind.submit("/review/undo", batch=BATCH)
    assert {blind.get(path).status_code for path in CLOSED} == {403}
