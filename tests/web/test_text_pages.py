import csv
import io

import pytest


def test_offsets_are_into_the_text_as_pasted_and_not_as_a_browser_sends_it(visitor):
    pasted = "Ela saiu.\n\nFelizmente voltou.\nFalou calmamente."
    download = visitor.post("/annotate.csv", data={"text": pasted.replace("\n", "\r\n")})
    rows = csv.DictReader(io.StringIO(download.content.decode("utf-8-sig")))
    found = [pasted[int(row["start"]) : int(row["end"])] for row in rows]
    assert found == ["Felizmente", "calmamente"]


@pytest.mark.parametrize(("kind", "lemma"), [("mente", "calmamente"), ("multiword", "de repente")])
def test_a_kind_keeps_only_its_hits(visitor, kind, lemma):
    fields = {"text": "De repente, ela saiu calmamente.", "kind": kind}
    hits = visitor.post("/annotate.json", data=fields).json()["hits"]
    assert [hit["lemma"] for hit in hits] == [lemma]


@pytest.mark.parametrize(
    ("address", "offered"),
    [
        ("/inflect?word=cidadãos", "/inflect?word=cidad%C3%A3o"),
        ("/inflect?word=cidadao", "/inflect?word=cidad%C3%A3o"),
        ("/conjugate?word=mulher", "/inflect?word=mulher"),
        ("/conjugate?word=quiser", "/conjugate?word=querer"),
    ],
)
def test_the_listed_lemma_is_offered_in_place_of_invented_forms(visitor, address, offered):
    page = visitor.get(address)
    assert page.status_code == 400
    assert f'href="{offered}"' in page.text
    assert "Download all" not in page.text
    assert "error" in visitor.get(address.replace("?", ".json?")).json()


def test_a_guess_and_a_defective_verb_are_marked(visitor):
    guess = visitor.get("/conjugate?word=comecar").text
    assert "guessed" in guess and 'href="/conjugate?word=come%C3%A7ar"' in guess
    assert "guessed" in visitor.get("/inflect?word=zebral").text
    assert "is defective" in visitor.get("/conjugate?word=reaver").text
    plain = visitor.get("/conjugate?word=falar").text
    assert "guessed" not in plain and "is defective" not in plain
