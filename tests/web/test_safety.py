import os
import re
import subprocess
import sys

import httpx
import pytest

from lexmente.domain.errors import InputError
from lexmente.web.routes import ROUTES
from lexmente.web.server import open_site
from lexmente.web.signing_in import COOKIE, Annotators
from lexmente.web.site import SETTINGS
from lexmente.workflows.entries.exporting import export

WRITES = [route.path for route in ROUTES if route.writes]


def labels_stored(site):
    return site.lexicon.database.query("SELECT count(*), total(withdrawn) FROM annotations")


def form_token(client):
    return re.search(r'name="csrftoken" value="([^"]+)"', client.get("/batches").text)[1]


@pytest.mark.parametrize("host", ["example.org", "localhost.example.org", "192.0.2.1", "[", ""])
def test_only_its_own_names_are_answered(visitor, host):
    assert visitor.get("/search.json?q=x", headers={"host": host}).status_code == 400
    assert visitor.get("/search.json?q=x", headers={"host": "LOCALHOST:1"}).status_code == 200


def test_a_proxy_cannot_publish_the_site_by_accident(visitor):
    assert visitor.get("/concordance", headers={"x-forwarded-for": "192.0.2.1"}).status_code == 400


def test_signing_out(site):
    ana = site.client("ana")
    assert ana.get("/-/actor.json").json()["actor"]
    ana.post("/sign-out")
    assert ana.get("/-/actor.json").json()["actor"] is None


def test_a_write_needs_an_annotator_a_post_and_the_forms_token(site, visitor, batch):
    ana = site.client("ana")
    instance = ana.get("/review.json", params={"batch": batch}).json()["item"]["id"]
    fields = {"batch": batch, "instance": instance, "label": "MV", "name": "other", "size": 1}
    ana.submit("/review/label", **fields)
    before = labels_stored(site)
    token = {"csrftoken": form_token(ana)}
    for path in WRITES:
        assert visitor.post(path, data=fields | token).status_code == 403
        assert ana.get(path, params=fields | token).status_code == 400
        for sent, headers in (
            ({}, {}),
            ({"csrftoken": "é"}, {}),
            ({"csrftoken": form_token(site.client("rui"))}, {}),
            ({}, {"authorization": "Basic YTpi"}),
            (token, {"authorization": "Bearer x"}),
            (token, {"origin": "http://localhost:1"}),
        ):
            assert ana.post(path, data=fields | sent, headers=headers).status_code == 403
    assert labels_stored(site) == before
    assert ana.post("/review/label.json", json=fields | token).status_code == 200


def test_a_refused_form_says_what_to_do(site):
    ana = site.client("ana")
    page = ana.post("/review/undo", data={"csrftoken": "old"}).text
    assert "<h1>" in page
    assert "reload the page" in page
    page = ana.post("/review/undo", data={"csrftoken": form_token(site.client("rui"))}).text
    assert "opened by rui, but ana is now signed in" in page


def test_a_script_reads_and_writes_with_its_token_as_a_header(site, batch):
    script = site.script("rui")
    assert "Quixotina" in script.get("/concordance.csv").text
    instance = script.get("/review.json", params={"batch": batch}).json()["item"]["id"]
    fields = {"batch": batch, "instance": instance, "label": "MV"}
    assert script.post("/review/label.json", json=fields).status_code == 200
    stored = "SELECT annotator FROM annotations WHERE instance_id = ?"
    assert site.lexicon.database.query(stored, instance) == [{"annotator": "rui"}]
    assert not script.cookies


@pytest.mark.parametrize("header", ["Bearer wrong", "bearer ana", "Bearer"])
def test_a_bad_token_is_refused_even_where_none_is_needed(owner, header):
    refused = owner.get("/entry/lentamente.json", headers={"authorization": header})
    assert (refused.status_code, "unknown token" in refused.json()["error"]) == (403, True)


@pytest.mark.parametrize(("secret", "stored"), [("s" * 32, 1), (None, 0)])
def test_an_open_form_outlasts_a_restart_with_a_secret(lexicon, write, running, secret, stored):
    lexicon.add_corpus("c", write("c.txt", "O boi anda lentamente."))
    lexicon.sample(name="b", size=1)
    with running(lexicon, secret=secret) as first:
        ana = first.client("ana")
        page = ana.get("/review?batch=b").text
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
    with running(lexicon, secret=secret, port=ana.base_url.port) as second:
        browser = second.client()
        browser.cookies = ana.cookies
        answer = browser.post("/review/label", data=form | {"label": "MV"})
    assert (
        len(lexicon.database.query("SELECT 1 FROM annotations WHERE annotator = 'ana'")) == stored
    )
    assert ("ask for the new link" in answer.text) == (not stored)


@pytest.mark.parametrize("secret", ["s" * 32, None])
def test_two_servers_of_one_host_keep_their_own_people(shipped, serve, secret):
    first, second = serve(shipped, secret=secret), serve(shipped, secret=secret)
    browser = first.client("ana").sign_in(second.links["rui"])

    def actors():
        return [browser.get(f"{s.address}/-/actor.json").json()["actor"] for s in (first, second)]

    assert actors() == [{"id": "ana"}, {"id": "rui"}]
    browser.post(f"{second.address}/sign-out")
    assert actors() == [{"id": "ana"}, None]


def test_a_wrong_link_or_cookie_signs_no_one_in(site, visitor):
    assert visitor.get("/sign-in?token=é").status_code == 403
    token = site.links["ana"].partition("=")[2]

    def actor(cookie):
        return visitor.get("/-/actor.json", headers={"cookie": cookie}).json()["actor"]

    assert actor(f"{COOKIE}=ana") is None
    assert actor(f'other={{"a": [1]}}; {COOKIE}={token}') == {"id": "ana"}


def test_links_outlast_a_restart_only_with_a_secret():
    assert Annotators(["ana"]).tokens != Annotators(["ana"]).tokens
    assert Annotators(["ana"], "s" * 32).tokens == Annotators(["ana"], "s" * 32).tokens
    with pytest.raises(InputError, match="too short"):
        Annotators(["ana"], "secret")


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM annotations",
        "WITH x AS (SELECT 1) DELETE FROM annotations",
        "SELECT 1; DELETE FROM annotations",
        "SELECT load_extension('x')",
        "SELECT zeroblob(100000000)",
    ],
)
def test_sql_only_reads(site, sql):
    before = labels_stored(site)
    for extension in ("json", "csv"):
        assert site.client("ana").get(f"/lexmente.{extension}", params={"sql": sql}).is_error
    assert labels_stored(site) == before


def test_settings_are_ones_that_datasette_knows():
    from datasette.app import DEFAULT_SETTINGS

    assert all(type(value) is type(DEFAULT_SETTINGS[name]) for name, value in SETTINGS.items())


def test_visitors_read_nothing_of_the_users(site, stocked, batch):
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE later AS SELECT 'Quixotina' AS secret")
    visitor, ana = site.client(), site.client("ana")
    private = {
        "/entry/francamente": "Quixotina",
        "/concordance.csv?word=francamente": "Quixotina",
        "/lexmente/sentences?_search=quixotina": "dormiu",
        "/lexmente/corpus_hits.csv": "Quixotina",
        "/lexmente/later.json": "Quixotina",
        "/lexmente.json?sql=select+*+from+later": "Quixotina",
        "/lexmente.csv?sql=select+name+from+corpora": "novel",
        "/batches.json": batch,
    }
    for path, secret in private.items():
        assert secret in ana.get(path).text, path
        assert secret not in visitor.get(path).text, path
    assert visitor.get("/lexmente.db").is_error
    assert "public snapshot" in visitor.get("/entry/francamente").text
    assert ana.get("/batches").headers["cache-control"] == "private, no-store"
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE later")


@pytest.mark.parametrize(
    "path",
    [
        *(re.sub(r"\{\w+\}", "1", route.path) for route in ROUTES if route.private),
        "/lexmente/corpus_hits",
        "/lexmente/batches",
        "/lexmente/runs_beside_the_paper",
        "/lexmente?sql=select+count(*)+from+predictions+where+label=:label",
    ],
)
def test_a_visitor_is_told_to_sign_in_and_never_given_an_empty_answer(visitor, path):
    path, _, query = path.partition("?")
    for extension in ("", ".json", ".csv"):
        answer = visitor.get(f"{path}{extension}?{query}")
        assert (answer.status_code, "Authorization: Bearer" in answer.text) == (403, True)


def test_a_visitor_has_all_of_the_shipped_data(visitor):
    for table in ("entries", "sense_judgments", "labelled_instances", "class_sizes"):
        assert visitor.get(f"/lexmente/{table}.json").json().get("rows"), table
    assert visitor.get("/lexmente?sql=select+nothing").status_code == 400
    page = visitor.get("/entry/lentamente").text
    assert "No corpus is stored" not in page
    assert "are private" in page


def test_with_any_address_only_addresses_and_its_own_name_are_answered(shipped, serve):
    client = serve(shipped, host="0.0.0.0").script("ana")  # as if so; its socket is on loopback
    assert client.get("/runs", headers={"host": "192.0.2.1:8001"}).status_code == 200
    assert client.get("/runs", headers={"host": "example.org"}).status_code == 400


def test_a_snapshot_is_published_under_its_url(stocked, lexicon, serve, write, tmp_path):
    lexicon.add_dictionary("Chosen", write("words.txt", "lentamente\n"))
    export(lexicon, "sqlite", tmp_path / "public.db", "all")
    served = serve(stocked, url="https://example.org", snapshot=tmp_path / "public.db")
    page = served.client().get("/entry/francamente", headers={"host": "example.org"}).text
    assert "Chosen" in page
    assert "Quixotina" not in page


@pytest.mark.parametrize("option", ["url", "snapshot"])
def test_the_database_is_no_snapshot_and_no_url(stocked, option):
    options = {option: str(stocked.database.path)}
    with pytest.raises(InputError), open_site(stocked, Annotators([]), **options):
        pass


def test_serve_prints_links_refuses_a_busy_port_and_stops_cleanly(db):
    serve = [sys.executable, "-m", "lexmente", "--db", db, "serve", "--annotator", "João"]
    serve.append("--no-browser")
    options = {
        "stderr": subprocess.PIPE,
        "encoding": "utf-8",
        "env": os.environ | {"PYTHONUTF8": "1"},
    }
    with subprocess.Popen([*serve, "--port", "0"], **options) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stderr.readline())[1]
            link = re.fullmatch(r"Sign in as João: (\S+)\n", server.stderr.readline())[1]
            home = httpx.get(link, follow_redirects=True, trust_env=False, timeout=60)
            assert "João" in home.text
            second = subprocess.run([*serve, "--port", port], timeout=60, **options)
            assert (second.returncode, "choose another" in second.stderr) == (2, True)
        finally:
            server.terminate()
        assert (server.wait(), server.stderr.read()) == (0, "")


def test_a_snapshot_that_is_no_database_names_its_own_option(command, write):
    done = command(
        "serve", "--no-browser", "--port", 0, "--snapshot", write("a.db", "text " * 50), code=2
    )
    assert done.stderr.rstrip().endswith("with --snapshot")


def test_no_link_is_given_to_a_name_that_could_not_label(lexicon):
    lexicon.label(1, "none", "Ana")
    with pytest.raises(InputError, match="write Ana"), open_site(lexicon, Annotators(["ana"])):
        pass
