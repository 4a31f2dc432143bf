import shutil

import pytest

import lexmente

FREE, UNPROVOKED = "gratuitamente.1", "gratuitamente.2"


@pytest.fixture
def team(shipped, serve, write, tmp_path):
    """A site with the batch `b` of one use, which eva labels blind, and that use's id."""
    lexicon = lexmente.open(shutil.copy(shipped.database.path, tmp_path / "team.db"))
    lexicon.add_corpus("mine", write("a.txt", "Rui ofendeu gratuitamente o vizinho."))
    (row,) = lexicon.sheet(lexicon.sample(name="b").name)
    return serve(lexicon, blind=["eva"]), row["id"]


def test_two_people_name_twins_and_a_third_settles_them(team):
    site, key = team
    eva, rui, ana = map(site.client, ("eva", "rui", "ana"))
    page = eva.get("/review?batch=b&lang=pt").text
    for sense in site.lexicon.lookup("gratuitamente").senses:
        assert all(part in page for part in (f'value="{sense.id}"', sense.gloss, sense.english))
    assert 'value="PS"' in page
    assert "Ou indique só a classe" in page

    eva.submit("/review/label", batch="b", instance=key, label=FREE)
    rui.submit("/review/label", batch="b", instance=key, label="MV", sense=UNPROVOKED)
    assert "By sense" in ana.get("/agreement?batch=b").text
    assert 'value="MV"' not in ana.get("/adjudicate?batch=b").text
    ana.submit("/adjudicate/label", batch="b", instance=key, label=UNPROVOKED)
    (line,) = ana.get(f"/concordance.json?sense={UNPROVOKED}").json()
    assert (line["id"], line["method"]) == (key, "user")
    assert UNPROVOKED in ana.get("/stats?per=sense").text


def test_someone_who_labels_blind_learns_no_sense(team):
    site, key = team
    site.lexicon.label(key, UNPROVOKED, "rui")
    eva = site.client("eva")
    (line,) = eva.get("/concordance.json").json()
    assert (line["sense"], line["english"]) == (None, None)
    for sense in (FREE, UNPROVOKED):
        assert "vizinho" not in eva.get(f"/concordance?sense={sense}").text
        assert eva.get(f"/concordance.json?sense={sense}").status_code == 403
        assert eva.submit("/batches/draw.json", size=1, sense=sense).status_code == 403
