import re

import pytest

from lexmente.store.instances import labelled_instances

TEXT = "A ponte <b> pode cair."


@pytest.fixture
def ana(lexicon, write, serve):
    lexicon.add_corpus("one", [write("one.txt", TEXT)], task="modality")
    lexicon.sample(name="b", size=1, task="modality")
    return serve(lexicon).client("ana")


def ticked(page):
    return re.findall(r'name="target_spans" value="([\d.]+)" checked', page.text)


def test_spans_are_suggested_on_request_saved_and_back_after_undo(ana, lexicon):
    page = ana.get("/review?batch=b")
    instance = re.search(r'name="instance" value="(\d+)"', page.text)[1]
    assert ticked(page) == [] and "<b> pode" not in page.text
    assert "17..21" in ticked(ana.get(f"/review?batch=b&suggest={instance}"))

    fields = {"batch": "b", "instance": instance, "label": "epistemic_possibility"}
    assert ana.submit("/review/label", **fields, target_spans="5..99").status_code == 400
    words = ["0..1", "2..7", "17..21"]
    for _ in range(2):
        ana.submit("/review/label", **fields, target_spans=words, polarity="pos", also="volition")
    (stored,) = (i for i in labelled_instances(lexicon.database, "modality") if i.text == TEXT)
    assert stored.components.words("target", TEXT) == "A ponte … cair"
    assert (stored.also, stored.components.attributes) == ("volition", {"polarity": "pos"})
    assert ticked(ana.submit("/review/undo", batch="b")) == words


def test_the_models_suggestion_is_out_of_reach_while_blind(lexicon, write, serve):
    lexicon.add_corpus("one", [write("one.txt", TEXT)], task="modality")
    (row,) = lexicon.sheet(lexicon.sample(name="b", task="modality").name)
    lexicon.label(row["id"], "volition", "rui", target="cair")
    page = serve(lexicon, blind=["bia"]).client("bia").get(f"/review?batch=b&suggest={row['id']}")
    assert ticked(page) == [] and "suggestion" not in page.text


def test_an_empty_adjudication_stays_empty_and_a_changed_answer_stops_it(ana, lexicon):
    (row,) = lexicon.sheet("b")
    lexicon.label(row["id"], "volition", "bia", target="cair", polarity="pos")
    lexicon.label(row["id"], "effort", "gil")

    def form():
        seen = re.search(r'name="seen" value="(.+?)"', ana.get("/adjudicate?batch=b").text)[1]
        return {"batch": "b", "instance": row["id"], "label": "volition", "seen": seen}

    stale = form()
    lexicon.label(row["id"], "success", "gil")
    assert "changed after the page" in ana.submit("/adjudicate/label", **stale).text
    fresh = form()
    assert [ana.submit("/adjudicate/label", **fresh).status_code for _ in range(2)] == [200, 200]
    (stored,) = (i for i in labelled_instances(lexicon.database, "modality") if i.text == TEXT)
    assert stored.label == "volition" and not stored.components


def test_with_nothing_labelled_adjudication_says_so(ana):
    for path in ("/adjudicate", "/adjudicate?batch=b"):
        page = ana.get(path).text
        assert "labelled by two people yet" in page and "lexmente train" not in page
