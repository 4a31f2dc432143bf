import re
import subprocess
import sys

from lexmente.formats.shipped import data_path, read_tsv
from lexmente.web.languages import language


def unfolded(page):
    """The words of a page that show before anything is opened."""
    shown = re.sub(r"<details>.*?</details>", "", page.text, flags=re.DOTALL)
    return " ".join(re.sub(r"<[^>]+>", " ", shown).split())


def test_an_entry_leads_with_the_tests_that_tell_its_senses_apart(visitor):
    page = visitor.get("/entry/normalmente")
    shown = unfolded(page)
    for words in ("Defines PAh.", "*Em geral", "Marked *:", "Dicionário Aurélio", "Houaiss"):
        assert words in shown
    assert "Occurs in a statement." in page.text and "Occurs in a statement." not in shown
    rows = visitor.get("/entry/normalmente.json").json()["tests"]
    assert (len(rows), {row["tells_apart"] for row in rows}) == (52, {True, False})


def test_senses_that_no_test_parts_are_named_in_either_language(visitor):
    assert "both MV, and no test tells them apart" in visitor.get("/entry/abruptamente").text
    assert "ambos MV, e nenhum teste" in visitor.get("/entry/abruptamente?lang=pt").text


def test_a_users_judgment_shows_at_once_and_only_to_those_signed_in(lexicon, serve, write):
    site = serve(lexicon)
    owner, mine = site.client("ana"), '<small class="own">by a user'
    assert mine not in owner.get("/entry/abruptamente").text
    edit = "sense,lemma,label,test_cleft\nabruptamente.2,abruptamente,MV,no\n"
    lexicon.import_entries(write("edit.csv", edit))
    assert mine in owner.get("/entry/abruptamente").text
    assert mine not in site.client().get("/entry/abruptamente").text


def test_a_class_and_a_group_show_what_defines_them(visitor):
    shown = unfolded(visitor.get("/class/PAm"))
    for words in ("É certo que F", "É certo que a Ana conhece o caminho.", "*É certamente que"):
        assert words in shown
    assert "*Foi felizmente que" in unfolded(visitor.get("/class/P"))
    assert "Defining test" not in visitor.get("/class/adverbs/none").text


def test_every_tests_description_is_translated():
    tests = read_tsv(data_path("lexicon", "adverbs", "tests.tsv"))
    assert {test["description"] for test in tests} <= language("pt").translations.keys()


def test_a_classs_tests_need_no_model(shipped):
    code = f"""
import sys, lexmente
from lexmente.workflows.entries.judgments import illustrated_tests
assert illustrated_tests(lexmente.open({str(shipped.database.path)!r}).database, "adverbs", "PAm")
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_entry_whose_example_is_being_labelled_blind_is_refused(lexicon, serve, write):
    example = lexicon.lookup("normalmente").senses[0].example
    lexicon.add_corpus("copied", write("copied.txt", example))
    lexicon.sample("normalmente", name="pilot", size=1)
    site = serve(lexicon, blind=["bia"])
    assert site.client("ana").get("/entry/normalmente").status_code == 200
    blind = site.client("bia")
    assert blind.get("/entry/normalmente").status_code == 403
    assert blind.get("/entry/francamente").status_code == 200
