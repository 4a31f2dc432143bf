"""The site in Chromium. LEXMENTE_BROWSER names it, and then these tests may not be skipped."""

import os
import shutil
from importlib.util import find_spec
from urllib.parse import urlencode

import pytest
from own_tasks import add_task

NAMED = os.environ.get("LEXMENTE_BROWSER")
CHROMIUM = shutil.which(NAMED or "chromium") or NAMED
pytestmark = pytest.mark.skipif(
    not NAMED and not (CHROMIUM and find_spec("playwright") and find_spec("axe_playwright_python")),
    reason="the browser tests need Chromium and pip install -e '.[browser]'",
)

PAGES = [
    "/?q=feliz",
    "/entry/francamente",
    "/schemes",
    "/scheme/adverbs",
    "/entry/abruptamente",
    "/class/PAh",
    "/compare?by=dictionary",
    "/annotate?text=Falou clara e sinceramente.",
    "/conjugate?word=pôr",
    "/inflect?word=cão",
    "/models",
    "/model/{model}",
    "/concordance?word=francamente",
    "/collocates?word=lentamente",
    "/stats?by=genre",
    "/candidates",
    "/batches",
    "/review?{batch}",
    "/agreement?{batch}",
    "/adjudicate?{batch}",
]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def page(browser, site):
    """Signed in. No script may fail, and nothing may be asked of another host."""
    with browser.new_context(base_url=site.address) as context:
        page, problems, asked = context.new_page(), [], []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        page.on("request", lambda request: asked.append(request.url))
        page.goto(site.links["ana"])
        yield page
    assert not problems
    assert [url for url in asked if not url.startswith(site.address)] == []


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def test_search_as_you_type_and_on_to_the_entry_by_keyboard(page):
    page.get_by_role("searchbox").press_sequentially("forcozam")
    expect(page.locator(".entries li > a").first).to_have_text("forçosamente")
    expect(page.get_by_role("status")).to_contain_text("nearest")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("forçosamente")
    page.get_by_role("link", name="Português").click()
    expect(page.get_by_role("heading", name="Dicionários")).to_be_visible()


def test_review_by_keyboard_with_skip_and_undo(page, site, batch):
    def press(key, shown):
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.locator(".labelling")).to_contain_text(shown)

    page.goto(f"/review?{urlencode({'batch': batch})}")
    instance = int(page.locator("[name=instance]").input_value())
    key = page.locator("[value=MV] kbd").inner_text()
    press("1", "1 of 3")
    press("u", "Item 1")
    press(key, "Item 2")
    press("s", "Item 3")
    stored = "SELECT annotator, label FROM standing_annotations WHERE instance_id = ?"
    assert site.lexicon.database.query(stored, instance) == [{"annotator": "ana", "label": "MV"}]


def test_paste_and_download(page):
    page.goto("/annotate")
    page.get_by_role("textbox").fill("Respondeu calma e pausadamente.")
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".passage mark")).to_have_text(["calma", "pausadamente"])
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert "calmamente" in download.value.path().read_text("utf-8")


def test_datasettes_own_pages_work_in_the_frame(page):
    page.goto("/lexmente?sql=select+lemma+from+entries+where+folded='somente'")
    expect(page.locator(".CodeMirror")).to_be_visible()
    expect(page.get_by_role("cell")).to_have_text("somente")


def test_every_page_is_accessible_and_fits_a_phone(page, site, batch):
    from axe_playwright_python.sync_playwright import Axe

    for name, label in (("ana", "MV"), ("rui", "MS")):
        client = site.client(name)
        item = client.get("/review.json", params={"batch": batch}).json()["item"]
        client.submit("/review/label", instance=item["id"], label=label)
    page.set_viewport_size({"width": 320, "height": 700})
    axe = Axe()
    for path in PAGES:
        address = path.format(batch=urlencode({"batch": batch}), model=site.lexicon.models()[0].id)
        assert page.goto(address).ok, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
        assert page.locator(".masthead nav").evaluate("nav => nav.scrollWidth") <= 320, path
        found = axe.run(page)
        assert not found.violations_count, f"{path}: {found.generate_report()}"


def test_spans_are_marked_by_click_and_shift_click(browser, lexicon, serve, write):
    from axe_playwright_python.sync_playwright import Axe

    lexicon.add_corpus("modal", [write("a.txt", "Rui quer subir a serra.")], task="modality")
    lexicon.sample(name="spans", size=1, task="modality")
    own = serve(lexicon)
    page = browser.new_page(base_url=own.address, viewport={"width": 320, "height": 700})
    page.goto(own.links["ana"])
    page.goto("/review?batch=spans")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert not Axe().run(page).violations_count
    target = page.get_by_role("group", name="target", exact=True)
    target.get_by_text("subir").click()
    target.get_by_text("serra").click(modifiers=["Shift"])
    with page.expect_navigation():
        page.locator("button[value=volition]").click()
    page.close()
    stored = lexicon.database.query('SELECT role, start, "end" FROM spans')
    assert stored == [{"role": "target", "start": 9, "end": 22}]


@pytest.fixture
def modal(browser, lexicon, serve, write):
    """A page on a site with a modality batch `b` of one instance, whose id is `page.instance`."""
    lexicon.add_corpus("modal", [write("a.txt", "Rui quer subir a serra.")], task="modality")
    own = serve(lexicon, blind=["bia", "gil"])
    with browser.new_context(base_url=own.address, viewport={"width": 320, "height": 700}) as tabs:
        page = tabs.new_page()
        page.links = own.links
        (page.instance,) = (
            r["id"] for r in lexicon.sheet(lexicon.sample(name="b", task="modality").name)
        )
        yield page


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def ticked(page):
    return [box.get_attribute("value") for box in page.locator(".words :checked").all()]


def users_labels(lexicon):
    sql = "SELECT annotator, label FROM annotations WHERE provenance = 'user' AND NOT withdrawn"
    return [tuple(row.values()) for row in lexicon.database.query(sql)]


def test_enter_ticks_a_box_and_stores_nothing(modal, lexicon):
    modal.goto(modal.links["bia"])
    modal.goto("/review?batch=b")
    modal.get_by_role("group", name="target", exact=True).get_by_label("subir").press("Enter")
    modal.get_by_label("Keyboard shortcuts").press("Enter")
    modal.locator("[name=polarity]").press("Enter")
    assert ticked(modal) == ["9..14"]
    expect(modal.get_by_label("Keyboard shortcuts")).not_to_be_checked()
    assert users_labels(lexicon) == []


def test_a_tab_of_one_person_stores_nothing_after_another_signs_in(modal, lexicon):
    modal.goto(modal.links["bia"])
    modal.goto("/review?batch=b")
    modal.context.new_page().goto(modal.links["gil"])
    modal.bring_to_front()
    press(modal, "1")
    expect(modal.get_by_role("alert")).to_contain_text("this page was opened by bia")
    assert users_labels(lexicon) == []


def test_spans_are_adjudicated_by_name_and_stored_as_on_screen(modal, lexicon, command):
    from axe_playwright_python.sync_playwright import Axe

    lexicon.label(modal.instance, "volition", "bia", target="subir", source="Rui", polarity="pos")
    lexicon.label(modal.instance, "volition", "gil", target="subir a serra", source="Rui")
    modal.goto(modal.links["ana"])
    for path in ("/agreement?batch=b", "/adjudicate?batch=b"):
        modal.goto(path)
        assert modal.evaluate("document.documentElement.scrollWidth") <= 320
        assert not Axe().run(modal).violations_count
    expect(modal.get_by_role("region", name="gil")).to_contain_text("subir a serra")
    assert ticked(modal) == ["0..3"]
    with modal.expect_navigation():
        modal.get_by_role("link", name="Fill in bia").click()
    assert ticked(modal) == ["9..14", "0..3"]
    modal.locator("[name=polarity]").select_option("")
    modal.get_by_role("group", name="source", exact=True).get_by_label("Rui").uncheck()
    press(modal, modal.locator("[value=volition] kbd").inner_text())
    expect(modal.locator("main code")).to_have_text("lexmente train --task modality --activate")
    (row,) = command("instances", "export", "--batch", "b", "--format", "json").rows
    assert (row["target"], row["source"], row["polarity"]) == ("subir", None, None)

    modal.goto("/adjudicate")
    press(modal, "u")
    expect(modal.get_by_role("status")).to_contain_text("nothing to undo")
    modal.goto("/adjudicate?task=modality")
    press(modal, "u")
    expect(modal.get_by_role("status")).to_contain_text("volition for: Rui quer subir a serra.")
    assert ticked(modal) == ["9..14"]

    lexicon.label(modal.instance, "effort", "rui", adjudicate=True)
    press(modal, "1")
    expect(modal.get_by_role("alert")).to_contain_text("rui settled this instance as effort")
    assert users_labels(lexicon)[2:] == [("rui", "effort")]


def test_two_people_disagree_on_a_task_with_more_labels_than_keys(browser, lexicon, write, serve):
    labels = {f"uso{n}": f"O uso número {n}." for n in range(36)} | {"condição": "Se chover."}
    for number in range(6):
        add_task(lexicon, f"conectores-discursivos-{number}", "pt", "mas", {"a": ""})
    add_task(lexicon, "se", "pt", "se", labels)
    lexicon.add_corpus("c", write("c.txt", "Se chover, fico."), task="se")
    lexicon.sample(name="b", task="se")
    site = serve(lexicon, blind=["eva", "gil"])
    with browser.new_context(
        base_url=site.address, viewport={"width": 320, "height": 700}
    ) as phone:
        page = phone.new_page()

        def visit(name, path):
            page.goto(site.links[name])
            page.goto(path)
            assert page.evaluate("document.documentElement.scrollWidth") <= 320

        def press(keys, then):
            page.keyboard.type(keys)
            page.get_by_text(then).wait_for()

        visit("eva", "/review?batch=b")
        press("2", "whole batch")
        visit("gil", "/review?batch=b")
        press("/condicao\n", "whole batch")
        assert lexicon.disagreements("b")[0]["labels"] == {"eva": "uso1", "gil": "condição"}
        visit("ana", "/adjudicate?task=se")
        assert page.locator(".pills a").count() == 10
        press("/uso3\n", "Nothing is left")
    assert [line.label for line in lexicon.concordance(task="se")] == ["uso3"]
