"""No field is dropped silently, and a download holds what its page shows."""

import csv
import html
import io
import re

import pytest


def table_of(response):
    text = response.raise_for_status().content.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline="")))


def export_form(page):
    """The fields that Datasette's export form would send as it stands, and its tick boxes."""
    form = page.text.partition('id="export"')[2].partition("</form>")[0]
    hidden = re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', form)
    boxes = re.findall(r'type="checkbox" name="(\w+)"', form)
    return [tuple(map(html.unescape, pair)) for pair in hidden], boxes


@pytest.mark.parametrize(
    "address",
    [
        "/search?q=a&q=b",
        "/search?page=1&page=2",
        "/entry/lentamente?word=francamente",
        "/conjugate?word=ser&word=ter",
        "/conjugate?word=ser&courtesy=on&courtesy=off",
        "/annotate?text=a&task=adverbs&task=modality",
        "/concordance?word=lentamente&word=francamente",
        "/concordance?task=adverbs&task=modality",
        "/collocates?word=lentamente&left=1&left=2",
        "/review?batch=a&batch=b",
    ],
)
def test_two_values_of_a_field_that_takes_one_are_an_error(owner, address):
    for asked in (address, address.replace("?", ".json?")):
        answer = owner.get(asked)
        assert (answer.status_code, "give one" in answer.text) == (400, True), asked


def test_a_value_may_be_repeated_and_the_body_does_not_overrule_the_address(owner):
    assert owner.get("/conjugate.json?word=ser&word=&word=ser").status_code == 200
    assert owner.post("/conjugate.json?word=ser", json={"word": "ter"}).status_code == 400


def test_a_flag_is_on_or_off(owner):
    def forms(value):
        return owner.get("/conjugate.json", params={"word": "ser", "courtesy": value}).json()

    assert forms("no") == forms("") != forms("YES")
    assert "give on or off" in forms("perhaps")["error"]


@pytest.mark.parametrize("extension", ["png", "csv", "xlsx"])
def test_an_error_on_a_download_leads_back_to_the_page(owner, extension):
    answer = owner.get(f"/stats.{extension}?by=nothing")
    assert answer.status_code == 400
    assert "<form" not in answer.text.partition("<main")[2]
    assert 'href="/stats?by=nothing"' in answer.text
    assert not re.search(rf'href="(\?|/stats\.{extension})', answer.text)


@pytest.mark.parametrize(
    "query",
    [
        "folded__notlike=a%25&reduced__not=",
        "adjective__gt=&kind__exact=word",
        "variety__isblank=1&_sort_desc=lemma",
        "_search=provavel*&_col=lemma",
        "lemma__contains=%26&_where=1",
        "_next=abertamente,abertamente&_size=5&_facet=kind",
    ],
)
def test_datasettes_csv_has_the_rows_of_its_page(owner, query):
    shown = owner.get(f"/lexmente/entries.json?{query}").json()["filtered_table_rows_count"]
    assert len(table_of(owner.get(f"/lexmente/entries.csv?{query}"))) == shown + 1
    if shown:
        fields, _ = export_form(owner.get(f"/lexmente/entries?{query}"))
        assert len(table_of(owner.get("/lexmente/entries.csv", params=fields))) == shown + 1


@pytest.mark.parametrize(
    ("full", "empty"),
    [
        ("/search.csv?q=feliz", "/search.csv?q=qqqq"),
        ("/class/PAh.csv", "/class/none.csv"),
        ("/map.csv", "/map.csv?label=none"),
        ("/annotate.csv?text=Saiu+lentamente.", "/annotate.csv?text=Saiu."),
        ("/lexmente/entries.csv", "/lexmente/entries.csv?lemma="),
    ],
)
def test_a_download_with_no_rows_keeps_its_header(owner, full, empty):
    assert table_of(owner.get(empty)) == table_of(owner.get(full))[:1]


def test_a_query_keeps_its_empty_parameter(owner):
    rows = table_of(owner.get("/lexmente.csv", params={"sql": "select :x = '' as e", "x": ""}))
    assert rows == [["e"], ["1"]]


def test_the_export_form_offers_only_labels_and_expands_them(owner):
    assert export_form(owner.get("/lexmente/sentences"))[1] == ["_labels"]
    address = "/lexmente/sentences.csv?_search=quixotina"
    plain, expanded = (table_of(owner.get(address + more)) for more in ("", "&_labels=on"))
    assert expanded[0] == [*plain[0][:2], "document_id_label", *plain[0][2:]]
    assert expanded[1][2].endswith("novel.jsonl#1")
    assert owner.get(f"{address}&_header=off").status_code == 400


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/stats", "genre"),
        ("/concordance", "where"),
        ("/compare", "label"),
        ("/search", "at-least"),
    ],
)
def test_a_field_that_a_page_does_not_read_is_never_dropped_silently(owner, path, field):
    for extension in ("json", "csv"):
        answer = owner.get(f"{path}.{extension}?{field}=1")
        assert answer.status_code == 400
        assert f"unknown field '{field}'; choose from " in html.unescape(answer.text)
    page = owner.get(f"{path}?{field}=1&kind=mente").text
    assert f"This page ignores: {field}." in page
    download = html.unescape(re.search(r'href="([^"]+\.csv[^"]*)"', page)[1])
    assert (download, owner.get(download).status_code) == (f"{path}.csv?kind=mente", 200)
    assert "ignores" not in owner.get(f"{path}?kind=mente&lang=en&{field}=").text


def test_no_batch_is_drawn_with_a_filter_that_is_not_read(owner):
    assert owner.submit("/batches/draw", name="unread", size=1, genre="news").status_code == 400
    assert "unread" not in owner.get("/batches.json").text
