"""A user's task on the site: it is their text, and theirs alone to see."""

import pytest
from own_tasks import add_task

from lexmente.workflows.entries.exporting import export

# These are also phrases of the site, which has Portuguese for them.
NAME, LABELS = "model", {"yes": "<b>Vendem-se</b> {casas}.", "expl:pass": "Search", "被动": ""}
ITEM = "Vendem-se casas na vila."


@pytest.fixture
def ids(lexicon, write):
    add_task(lexicon, NAME, "pt", "se", LABELS)
    lexicon.add_corpus("c", write("c.txt", f"{ITEM} Se chover, fico."), task=NAME)
    lexicon.sample(name="b", task=NAME)
    return [row["id"] for row in lexicon.sheet("b")]


def test_a_team_labels_it_blind_before_it_has_a_model(lexicon, ids, serve):
    site = serve(lexicon, blind=["eva"])
    eva, ana = site.client("eva"), site.client("ana")
    assert "no model yet" in ana.get("/annotate", params={"task": NAME, "text": ITEM}).text
    for key in ids:
        ana.submit("/review/label", batch="b", instance=key, label="yes").raise_for_status()
    assert eva.get("/agreement?batch=b").status_code == 403
    assert {line["label"] for line in eva.get(f"/concordance.json?task={NAME}").json()} == {
        "hidden"
    }
    for key, label in zip(ids, ("yes", "被动"), strict=True):
        eva.submit("/review/label", batch="b", instance=key, label=label).raise_for_status()
    assert eva.get(f"/agreement.json?task={NAME}").json()["observed"] == 0.5
    assert "被动" in eva.get("/agreement?batch=b").text
    assert "not adverbs" in eva.get("/adjudicate?batch=b&task=adverbs").text
    settled = eva.submit("/adjudicate/label", batch="b", instance=ids[1], label="expl:pass")
    assert f"--task {NAME}" in settled.text
    assert "Left to settle: 1" in eva.submit("/adjudicate/undo", batch="b").text


def test_its_names_are_neither_translated_nor_markup(lexicon, ids, serve):
    ana = serve(lexicon).client("ana")
    review = ana.get("/review?batch=b&lang=pt").text
    assert "<span>&lt;b&gt;Vendem-se&lt;/b&gt; {casas}.</span>" in review
    assert "<b>expl:pass</b> <span>Search</span>" in review
    for path in ("/batches", "/annotate", "/agreement"):
        page = ana.get(path).text
        assert f">{NAME}</" in page and ">advérbios</" in page


@pytest.mark.parametrize("with_snapshot", [False, True])
def test_a_visitor_sees_nothing_of_it(lexicon, serve, tmp_path, with_snapshot):
    add_task(lexicon, "segredo", "pt", "se", {"oculta": "oculta"})
    if snapshot := with_snapshot and tmp_path / "public.db":
        export(lexicon, "sqlite", snapshot, "edits")
    site = serve(lexicon, snapshot=snapshot)
    visitor, ana = site.client(), site.client("ana")
    for path in ("/annotate", "/schemes", "/lexmente/tasks.json", "/lexmente/labels.csv"):
        assert "segredo" in ana.get(path).text
        assert "segredo" not in visitor.get(path).text
    assert visitor.get("/scheme/segredo").status_code == 404
    assert visitor.get("/annotate.json?task=segredo&text=se").status_code == 400


def test_its_model_tells_a_blind_annotator_nothing(lexicon, ids, write, serve):
    site = serve(lexicon, blind=["eva"])
    rows = [
        f"{text} {word}.\tse\t{label}"
        for word in ("pão", "vinho", "sal", "mel", "chá", "azeite", "milho", "arroz")
        for text, label in (("Aqui vende-se", "expl:pass"), ("Fico, se houver", "yes"))
    ]
    lexicon.import_instances(write("a.tsv", "\n".join(["text\tlemma\tlabel", *rows])), task=NAME)
    lexicon.train(NAME, activate=True)
    lexicon.relabel_corpus("c", task=NAME)
    eva, ana = site.client("eva"), site.client("ana")
    asked = {"task": NAME, "text": ITEM}
    assert ana.get("/annotate.json", params=asked).json()["hits"][0]["label"] in LABELS
    assert "no model yet" not in ana.get("/annotate", params=asked).raise_for_status().text
    assert eva.get("/annotate.json", params=asked).status_code == 403
    lines = eva.get(f"/concordance.json?task={NAME}").json()
    assert {(line["label"], line["confidence"]) for line in lines} == {("hidden", None)}
