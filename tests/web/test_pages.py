import csv
import io
import re
from pathlib import Path

import pytest

import lexmente
from lexmente.formats.shipped import data_path
from lexmente.store.runs import Run, replace_runs
from lexmente.web.languages import language
from lexmente.web.routes import ROUTES
from lexmente.web.text_pages import LONGEST_TEXT
from lexmente.workflows.entries.compare import GROUPINGS

ODD = ['"claro', '"', " ", "AND", "-mente", "provavel*", "à-toa", "%_\\", "<b>{0}", "\x00", "好"]


def rows_of(response):
    assert response.status_code == 200
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def listed(response):
    return re.findall(r'<li><a class="text" lang="pt" href="[^"]+">([^<]+)', response.text)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("FORCOSAMENTE", "forçosamente"),
        ("exactamente", "exatamente"),
        ("provavelm", "provavelmente"),
        ("cuidadozamente", "cuidadosamente"),
        ("cuidadoza", "cuidadosamente"),
        ("«felizmente»!", "felizmente"),
    ],
)
def test_search_forgives(visitor, typed, first):
    assert listed(visitor.get("/", params={"q": typed}))[0] == first


@pytest.mark.parametrize("text", ODD)
def test_no_search_is_a_syntax_error(owner, text):
    for path, field in [("/", "q"), ("/concordance", "word"), ("/lexmente/senses.json", "_search")]:
        response = owner.get(path, params={field: text, "_nofacet": 1})
        assert response.status_code == 200, path
        assert "<b>{0}" not in response.text or path.endswith("json")


def test_bad_fields_are_explained_on_every_page(site):
    client = site.client("ana")
    fields = ("task", "label", "page", "by", "batch", "after", "corpus", "dictionary", "word", "in")
    for route in ROUTES:
        path = re.sub(r"\{\w+\}", "%3Cx%3E", route.path)
        for query in (dict.fromkeys(fields, "<x>"), {"page": "9" * 30, "where.<x>": "1"}):
            response = client.get(path, params=query)
            assert response.status_code < 500, path
            assert "<x>" not in response.text
    assert "unreadable" in client.get("/search.json?q=%ff").json()["error"]


def test_an_entry_shows_all_that_is_known(site, owner):
    page = owner.get("/entry/FRANCAMENTE").text
    entry = site.lexicon.lookup("francamente")
    for sense in entry.senses:
        assert f'href="/class/adverbs/{sense.label}"' in page
    for fact in ("Fernandes (2011), Appendix A", "HEDic", "nilc", "Can be clefted", "Quixotina"):
        assert fact in page
    assert "&lt;script&gt;alert(1)" in page
    answer = owner.get("/entry/francamente.json").json()
    assert [sense["id"] for sense in answer["senses"]] == [sense.id for sense in entry.senses]


def test_an_unknown_word_gets_suggestions(visitor):
    response = visitor.get("/entry/cuidadozamente")
    assert response.status_code == 404
    assert 'href="/entry/cuidadosamente"' in response.text
    assert visitor.get("/entry/de repente.json").json()["kind"] == "multiword"


def test_every_scheme_has_a_page_that_leads_to_its_classes(visitor):
    for scheme in visitor.get("/schemes.json").json():
        page = visitor.get(f"/scheme/{scheme['id']}").text
        links = re.findall(r'href="(/class/[^"]+)"', page)
        assert {visitor.get(link).status_code for link in (links[0], links[-1])} == {200}
    assert "provavelmente" in visitor.get("/class/PA.json").json()["entries"]
    assert visitor.get("/class/XX").status_code == 404


def test_a_comparison_downloads_whole_and_as_a_chart(site, visitor):
    rows = rows_of(visitor.get("/compare.csv?dictionary=AEDic&dictionary=HEDic&page=2"))
    assert len(rows) == len(site.lexicon.index.entries)
    assert list(rows[0])[-2:] == ["AEDic", "HEDic"]
    for by in GROUPINGS:
        assert 'class="fill"' in visitor.get(f"/compare?by={by}&published=on").text
    assert b"<svg" in visitor.get("/compare.svg").content


def test_pasted_text_is_labelled_tagged_and_lemmatized(visitor):
    text = "Ela saiu.\r\nRespondeu calma e pausadamente."
    answer = visitor.post("/annotate.json", json={"text": text}).json()
    found = [(hit["lemma"], text[hit["start"] : hit["end"]]) for hit in answer["hits"]]
    assert found == [("calmamente", "calma"), ("pausadamente", "pausadamente")]
    assert answer["sentences"][1]["words"][0]["lemma"] == "responder"


@pytest.mark.parametrize("task", ["adverbs", "modality", "chinese"])
def test_the_paste_page_takes_every_task(visitor, task):
    text = "<i>Talvez deva sair lentamente. 他就来了。"
    page = visitor.post("/annotate", data={"task": task, "text": text})
    assert page.status_code == 200
    assert "<mark" in page.text
    assert "<i>Talvez" not in page.text


def test_pasted_text_has_a_limit(visitor):
    page = visitor.post("/annotate", data={"text": "á" * (LONGEST_TEXT + 1)})
    assert page.status_code == 400
    assert "takes 50,000" in page.text
    assert visitor.post("/annotate.json", content=b"x" * 1_000_001).status_code == 413


def test_words_are_conjugated_and_inflected(visitor):
    assert "fá-lo-ei" in visitor.get("/conjugate?word=fazê-lo").text
    assert "cães" in [row["form"] for row in visitor.get("/inflect.json?word=cão").json()]
    refused = visitor.get("/conjugate?word=mesa")
    assert refused.status_code == 400
    assert 'value="mesa"' in refused.text


def test_each_model_has_its_confusion_matrix(visitor):
    for model in visitor.get("/models.json").json():
        assert f'href="/model/{model["id"]}"' in visitor.get("/models").text
        page = visitor.get(f"/model/{model['id']}")
        assert page.status_code == 200
        assert ('class="confusion"' in page.text) == (model["scored_by"] is not None)


def test_a_run_shows_its_errors(site, owner):
    first, second = (line["id"] for line in owner.get("/concordance.json").json()[:2])
    predictions = [(first, 0, "PS", "PS"), (second, 1, "MS", "MV")]
    replace_runs(site.lexicon.database, "adverbs", [Run("all", "J48", "ours", 0, 0.8, predictions)])
    (run,) = owner.get("/runs.json").json()
    assert "80.0%" in owner.get("/runs").text
    page = owner.get(f"/run/{run['id']}").text
    assert "Ela falou <mark>francamente</mark>" in page
    assert "Quixotina" not in page


def test_a_concordance_pages_filters_and_downloads_whole(owner):
    first = owner.get("/concordance?word=lentamente").text
    assert "Lines 1 to 50 of 61" in first
    following = re.search(r'rel="next" href="([^"]+)"', first)[1].replace("&amp;", "&")
    assert "Lines 51 to 61 of 61" in owner.get(f"/concordance{following}").text
    assert len(rows_of(owner.get(f"/concordance.csv{following}"))) == 61
    assert "corpus relabel" in owner.get("/concordance?task=modality").text
    news = owner.get("/concordance.json?where.genre=news").json()
    assert {line["corpus"] for line in news} == {"paper"}


def test_counts_are_those_of_the_command_line(site, owner):
    query = "?word=lentamente&by=genre"
    counted = site.lexicon.stats("lentamente", by="genre")
    rates = [row["per_million"] for row in owner.get(f"/stats.json{query}").json()]
    assert rates == list(counted["per_million"])
    assert owner.get(f"/stats{query}").text.count('class="interval"') == 2
    assert b"<svg" in owner.get(f"/stats.svg{query}").content
    assert "All targets" in owner.get("/stats?per=total").text
    assert "anda" in owner.get("/collocates?word=lentamente").text


def test_candidates_include_unlisted_words_with_citable_examples(owner):
    page = owner.get("/candidates?missing_from=AEDic").text
    assert "O preço caiu <mark>zebralmente</mark>" in page
    rows = {row["lemma"]: row for row in rows_of(owner.get("/candidates.csv"))}
    assert "paper.jsonl#2" in rows["zebralmente"]["citation_1"]


def test_every_page_stands_on_a_fresh_database(shipped, serve):
    client = serve(shipped).client("ana")
    for route in ROUTES:
        if not route.writes and "{" not in route.path and route.path != "/sign-in":
            assert client.get(route.path).status_code == 200, route.path


def test_the_site_sees_what_a_command_changes(db, serve, command, write):
    client = serve(lexmente.open(db)).client("ana")
    assert "Mine" not in client.get("/entry/lentamente.json").json()["dictionaries"]
    command("dictionary", "add", "Mine", write("mine.txt", "lentamente\n"))
    assert client.get("/entry/lentamente.json").json()["dictionaries"]["Mine"] == "present"


def test_the_manuals_examples_work(site, visitor):
    manual = (Path(__file__).parents[2] / "docs" / "site.md").read_text("utf-8")
    examples = re.findall(r"curl (-H .+ )?'http://[^/]+([^']+)'(?: --json '(.+)')?", manual)
    assert {bool(header) for header, _, _ in examples} == {True, False}
    for header, path, body in examples:
        client = site.script("ana") if header else visitor
        sent = {"content": body, "headers": {"content-type": "application/json"}} if body else {}
        assert client.request("POST" if body else "GET", path, **sent).status_code == 200


def test_the_language_follows_the_browser_until_one_is_chosen(visitor):
    visitor.headers["accept-language"] = "pt-BR,en;q=0.8"
    assert "Comparar dicionários" in visitor.get("/compare").text
    visitor.get("/?lang=en")
    assert "Compare dictionaries" in visitor.get("/compare").text


def test_every_phrase_of_the_templates_is_translated():
    translations = language("pt").translations
    for template in data_path("datasette", "templates").iterdir():
        for _, phrase in re.findall(r"""\b_\((["'])(.+?)\1""", template.read_text("utf-8")):
            assert phrase in translations, f"{template.name}: add it to datasette/locales/pt.tsv"
    for english, portuguese in translations.items():
        assert set(re.findall("{.*?}", english)) == set(re.findall("{.*?}", portuguese))


def test_datasettes_csv_is_whole_and_safe_in_a_spreadsheet(site, owner):
    (count,) = site.lexicon.database.query("SELECT count(*) AS n FROM dictionary_status")
    assert len(rows_of(owner.get("/lexmente/dictionary_status.csv?_size=max"))) == count["n"]
    sql = "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 20001) SELECT i, :x AS i FROM n"
    rows = rows_of(owner.get("/lexmente.csv", params={"sql": sql, "x": "=1+1"}))
    assert (len(rows), list(rows[-1].values())) == (20_001, ["20001", "'=1+1"])
    assert len(rows_of(owner.get("/lexmente/sentences.csv?_search=relógio"))) >= 60
    assert owner.get("/lexmente.csv?sql=select+1+a+where+0").text == "\ufeffa\r\n"
    assert owner.get("/lexmente.csv?sql=select+nothing").status_code == 400


def test_every_table_is_described_and_every_facet_and_query_works(site, owner):
    described = owner.get("/-/metadata.json").json()["databases"]["lexmente"]
    about = owner.get("/lexmente.json").json()
    for name in (row["name"] for row in about["tables"] + about["views"]):
        if "_fts" not in name and not name.startswith("sqlite_"):
            assert described["tables"][name]["description"]
            table = owner.get(f"/lexmente/{name}.json?_size=1").json()
            assert list(table["facet_results"]) == described["tables"][name].get("facets", [])
    fields = {"word": "Francamente", "dictionary": "aedic"}
    for name in described["queries"]:
        assert owner.get(f"/lexmente/{name}.json", params=fields).json()["ok"], name
    assert "francamente" in owner.get("/lexmente/look_up", params=fields).text
    assert "provavelmente" in owner.get("/lexmente/entries?_search=PROVÁVEL*").text
    assert owner.get("/lexmente/nothing").status_code == 404
    assert "no page has this address" in owner.get("/nothing").text


def test_a_usage_dictionary_is_found_and_shown(visitor):
    assert 'lang="zh" href="/entry/%E7%89%B9%E5%88%AB"' in visitor.get("/?q=特別").text
    page = visitor.get("/entry/就").text
    for text in (
        'lang="zh">就<',
        "表示两件事紧接着发生",
        "straight after",
        "司机就开车",
        "L:这|那",
    ):
        assert text in page
