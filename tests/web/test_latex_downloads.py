"""Every LaTeX download of the site compiles, and fits the page."""

import json
import re
import shutil
from html import unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from typesetting import typeset

import lexmente
from lexmente.store.runs import Run, replace_runs
from lexmente.web.routes import ROUTES

pytestmark = pytest.mark.slow

ODD = f"Francamente, λόγος 就 😀 custa 50% & R$ 5 em https://a.pt/{'x' * 200} hoje."
# A page is asked with no field, and with each of these.
QUERIES = {
    "/": ["q=feliz"],
    "/search": ["q=就&task=chinese"],
    "/compare": ["by=dictionary"],
    "/annotate": [urlencode({"text": ODD}), "task=chinese&text=他马上就来。"],
    "/conjugate": ["word=pôr"],
    "/inflect": ["word=cão"],
    "/concordance": ["word=francamente"],
    "/collocates": ["word=lentamente"],
    "/stats": ["by=genre"],
    "/agreement": ["batch=pilot"],
    "/adjudicate": ["batch=pilot"],
}


def test_every_download_fits(stocked, serve, write, tmp_path):
    lexicon = lexmente.open(shutil.copy(stocked.database.path, tmp_path / "own.db"))
    lexicon.add_corpus("odd", [write("odd.jsonl", json.dumps({"text": ODD, "genre": "a_b"}))])
    site = serve(lexicon)
    ana, rui = site.client("ana"), site.client("rui")
    ana.submit("/batches/draw.json", name="pilot", size=2, word="lentamente")
    for client, label in ((ana, "MV"), (ana, "MV"), (rui, "MV"), (rui, "MS")):
        item = client.get("/review.json?batch=pilot").json()["item"]["id"]
        client.submit("/review/label", batch="pilot", instance=item, label=label)
    replace_runs(
        lexicon.database, "adverbs", [Run("all", "J48", "ours", 0, 0.8, [(item, 0, "MS", "MV")])]
    )
    fields = {"word": "francamente", "scheme": "adverbs", "label": "PAh"}
    fields["model"] = lexicon.models()[0].id
    fields["run"] = lexicon.database.query("SELECT id FROM runs")[0]["id"]

    pages = ["/scheme/chinese", "/entry/就"]
    for route in ROUTES:
        if not route.writes:
            pages += [
                f"{route.path.format_map(fields)}?{q}" for q in ("", *QUERIES.get(route.path, ()))
            ]
    compiled = set()
    for page in pages:
        path, query = urlsplit(page).path, urlsplit(page).query
        links = map(unescape, re.findall(r'href="(/[^"?]*\.tex\b[^"]*)"', ana.get(page).text))
        answers = {link: ana.get(link) for link in links}
        assert all(answer.status_code == 200 for answer in answers.values()), page
        answers[page] = ana.get(f"{path}.tex", params=parse_qsl(query))
        for source in {a.content for a in answers.values() if a.status_code == 200}:
            table = tmp_path / f"{re.sub('[^a-z]+', '-', page).strip('-')[:40] or 'home'}.tex"
            table.write_bytes(source)
            assert typeset(table).strip(), page
            compiled.add(path)
    assert compiled >= {*QUERIES, "/candidates", "/models", "/runs"}
