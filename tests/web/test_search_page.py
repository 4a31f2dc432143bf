import re

import pytest


def listed(response):
    return re.findall(r'<li><a class="text" lang="pt" href="[^"]+">([^<]+)', response.text)


@pytest.mark.parametrize("text", ["fast", "late", "skillfully", "–osamente", "vez", ""])
@pytest.mark.parametrize("kind", ["all", "mente"])
def test_the_page_lists_entries_as_python_does(visitor, shipped, text, kind):
    lemmas = [entry.lemma for entry in shipped.search(text, kind=kind)]
    fields = {"q": text, "kind": kind}
    assert listed(visitor.get("/search", params=fields))[:10] == lemmas[:10] != []


def test_a_misspelling_gets_suggestions_within_the_class(visitor):
    page = visitor.get("/", params={"q": "provavlemente", "label": "PAm"})
    assert listed(page)[0] == "provavelmente" and "The nearest entries" in page.text
