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
from lexmente.workflows.entries.exporting import export_sqlite

WRITES = [route.path for route in ROUTES if route.writes]


def labels_stored(site):
    return site.lexicon.database.query("SELECT count(*), total(withdrawn) FROM annotations")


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
    token = {"x-csrftoken": ana.cookies["ds_csrftoken"]}
    visitor.cookies["ds_csrftoken"] = ana.cookies["ds_csrftoken"]
    for path in WRITES:
        assert site.client().post(path, data=fields).status_code == 403
        assert visitor.post(path, data=fields, headers=token).status_code == 403
        assert ana.get(path, params=fields).status_code == 400
        for headers in (
            {},
            {"authorization": "Bearer x"},
            token | {"origin": "http://localhost:1"},
        ):
            assert ana.post(path, data=fields, headers=headers).status_code == 403
    assert labels_stored(site) == before
    assert ana.post("/review/label.json", json=fields, headers=token).status_code == 200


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


def test_with_a_host_visitors_read_nothing_of_the_users(stocked, serve, batch):
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE later AS SELECT 'Quixotina' AS secret")
    served = serve(stocked, host="0.0.0.0")  # as if so; the test's own socket is on loopback
    visitor, ana = served.client(), served.client("ana")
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
    assert visitor.get("/runs", headers={"host": "192.0.2.1:8001"}).status_code == 200
    assert visitor.get("/runs", headers={"host": "example.org"}).status_code == 400
    assert visitor.get("/lexmente.db").is_error
    assert "public snapshot" in visitor.get("/entry/francamente").text
    assert ana.get("/batches").headers["cache-control"] == "private, no-store"
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE later")


def test_a_snapshot_is_published_under_its_url(stocked, lexicon, serve, write, tmp_path):
    lexicon.add_dictionary("Chosen", write("words.txt", "lentamente\n"))
    export_sqlite(lexicon, tmp_path / "public.db", "all")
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
    options = {
        "stderr": subprocess.PIPE,
        "encoding": "utf-8",
        "env": os.environ | {"PYTHONUTF8": "1"},
    }
    with subprocess.Popen([*serve, "--port", "0"], **options) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stderr.readline())[1]
            link = re.fullmatch(r"Sign in as João: (\S+)\n", server.stderr.readline())[1]
            assert "João" in httpx.get(link, follow_redirects=True, trust_env=False).text
            second = subprocess.run([*serve, "--port", port], timeout=60, **options)
            assert (second.returncode, "choose another" in second.stderr) == (2, True)
        finally:
            server.terminate()
        assert (server.wait(), server.stderr.read()) == (0, "")


def test_a_snapshot_that_is_no_database_names_its_own_option(command, write):
    done = command("serve", "--port", 0, "--snapshot", write("a.db", "text " * 50), code=2)
    assert done.stderr.rstrip().endswith("with --snapshot")


def test_no_link_is_given_to_a_name_that_could_not_label(lexicon):
    lexicon.label(1, "none", "Ana")
    with pytest.raises(InputError, match="write Ana"), open_site(lexicon, Annotators(["ana"])):
        pass
