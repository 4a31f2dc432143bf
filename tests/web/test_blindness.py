import pytest

from lexmente.store.runs import Run, replace_runs

BLIND, BATCH = "d'Eça", "it's & co"
PAGES = [
    "/entry/lentamente",
    "/concordance",
    "/concordance.json?label=PAh",
    "/concordance.csv?word=lentamente",
    "/collocates.json?label=PAh&at_least=1",
    "/stats.json",
    "/candidates.json",
]
CLOSED = [
    "/agreement",
    "/agreement.json?batch=it's+%26+co",
    "/adjudicate",
    "/adjudicate.csv?batch=+it's+%26+co",
    "/lexmente/annotations",
    "/lexmente/corpus_hits.csv",
    "/lexmente/labelled_uses.json?word=lentamente",
    "/lexmente.json?sql=select+*+from+annotations",
]


@pytest.fixture
def team(lexicon, write, serve):
    """A site with a batch of two instances, whose ids are `ids`."""
    lexicon.add_corpus("c", write("c.txt", "O boi anda lentamente. O rio corre lentamente."))
    lexicon.sample(name=BATCH, size=2)
    served = serve(lexicon, blind=[BLIND])
    served.ids = [row["id"] for row in lexicon.sheet(BATCH)]
    return served


def content(client, path):
    return client.get(path).raise_for_status().text.split("<main")[-1].split("</main>")[0]


@pytest.mark.parametrize("name", [BLIND, None])
def test_the_others_labels_change_no_page(team, lexicon, name):
    blind, judge = team.client(name), team.client("ana")
    before = {path: content(blind, path) for path in PAGES}
    lexicon.label(team.ids[0], "PAh", "eva")
    lexicon.label(team.ids[1], "PAh", "ana", adjudicate=True)
    for path in PAGES:
        assert content(blind, path) == before[path] != content(judge, path), path
    for path in CLOSED:
        assert (blind.get(path).status_code, judge.get(path).status_code) == (403, 200), path
    assert blind.get("/batches.json").json()[0]["done"] == {"eva": 1}
    assert blind.get("/agreement?task=modality").status_code == 200
    assert blind.get("/static/frame.css").status_code == 200

    run = Run("all", "J48", "ours", 0, 0.8, [(team.ids[0], 0, "PAh", "MV")])
    replace_runs(lexicon.database, "adverbs", [run])
    assert (len(blind.get("/run/1.json").json()), len(judge.get("/run/1.json").json())) == (0, 1)


def test_ones_own_labels_show_and_finishing_the_batch_shows_all(team, lexicon):
    blind = team.client(BLIND)
    for key in team.ids:
        lexicon.label(key, "PAh", "eva")

    def methods():
        return {line["id"]: line["method"] for line in blind.get("/concordance.json").json()}

    blind.submit("/review/label", batch=BATCH, instance=team.ids[0], label="MT")
    assert methods()[team.ids[0]] == "user" != methods()[team.ids[1]]
    blind.submit("/review/label", batch=BATCH, instance=team.ids[1], label="MT")
    assert set(methods().values()) == {"disputed"}
    assert {blind.get(path).status_code for path in CLOSED} == {200}
    blind.submit("/review/undo", batch=BATCH)
    assert {blind.get(path).status_code for path in CLOSED} == {403}
