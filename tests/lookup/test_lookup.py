import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexmente
from lexmente.domain.errors import InputError
from lexmente.portuguese import spelling


@pytest.mark.parametrize(
    ("query", "lemma", "via"),
    [
        ("exactamente", "exatamente", "old"),
        ("tranqüilamente", "tranquilamente", "old"),
        ("sòmente", "somente", "old"),
        ("egualmente", "igualmente", "old"),
        ("philosophicamente", "filosoficamente", "old"),
        ("psychologicamente", "psicologicamente", "old"),
        ("electronicamente", "eletronicamente", "old"),
        ("FORCOSAMENTE", "forçosamente", "accents"),
        ("CRISTAMENTE", "cristãmente", "accents"),
        (" Forçosamente ", "forçosamente", "lemma"),
        (unicodedata.normalize("NFD", "forçosamente"), "forçosamente", "lemma"),
        ("lentissimamente", "lentamente", "superlative"),
        ("aproxidamente", "aproximadamente", "erratum"),
        ("d’esse modo", "desse modo", "old"),
        ("De  Facto", "de fato", "variant"),
    ],
)
def test_spellings_resolve(shipped, query, lemma, via):
    assert shipped.lookup(query).lemma == lemma
    assert shipped.match(query).via == via


@pytest.mark.parametrize(
    "word", ["semente", "Clemente", "dormente", "aumente", "desmente", "mente", "pavimente", ""]
)
def test_other_words_are_neither_found_nor_guessed(shipped, word):
    assert shipped.lookup(word) is None
    assert shipped.guess(word) is None


@pytest.mark.parametrize(
    ("query", "lemma"),
    [
        ("cuidadozamente", "cuidadosamente"),
        ("rapidamnete", "rapidamente"),
        ("rápido", "rapidamente"),
    ],
)
def test_near_words_are_suggested(shipped, query, lemma):
    assert shipped.lookup(query) is None
    assert shipped.guess(query) is None
    assert shipped.suggest(query)[0] == lemma


def test_an_unlisted_adverb_is_analysed_and_classed(shipped):
    guess = shipped.guess("Paleontologicamente")
    assert shipped.lookup("paleontologicamente") is None
    assert (guess.adjective, guess.label) == ("paleontológico", "MP")


@given(st.text(max_size=20) | st.text('amente-*"[ ', max_size=12))
def test_any_query_gets_an_answer(shipped, query):
    entry = shipped.lookup(query)
    assert entry is None or entry in shipped.search(entry.lemma)
    assert all(lemma in shipped.index.by_lemma for lemma in shipped.suggest(query))


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        ("-mente", "somente", "de repente"),
        ("provavel*", "provavelmente", "improvavelmente"),
        ('"claro', "claramente", "somente"),
        ("slightly", "ligeiramente", "somente"),
        ("FORÇOS", "forçosamente", "somente"),
        ("AND", "grandemente", "somente"),
    ],
)
def test_search(shipped, text, has, lacks):
    lemmas = [entry.lemma for entry in shipped.search(text)]
    assert has in lemmas and lacks not in lemmas


def test_every_spelling_is_found_in_capitals_with_or_without_accents(shipped):
    for entry in shipped.index.entries:
        for form in (entry.lemma, *entry.other_spellings):
            assert shipped.lookup(form.upper()) is entry
            assert shipped.lookup(spelling.fold(form).upper()) is entry


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("fast", "velozmente"),
        ("late", "tardiamente"),
        ("head on", "de frente"),
        ("skillfully", "habilmente"),
        ("skeptically", "ceticamente"),
        ("real", "realmente"),
        ("rapid", "rapidamente"),
        ("de boa–fé", "de boa-fé"),
    ],
)
def test_whole_translations_and_words_come_first(shipped, text, first):
    assert shipped.search(text)[0].lemma == first


@pytest.mark.parametrize(
    "pair",
    [
        "skilfully skillfully",
        "wilfully willfully",
        "favourably favorably",
        "decentralised decentralized",
        "agonisingly agonizingly",
        "aesthetically esthetically",
        "haemodynamically hemodynamically",
        "centre center",
        "pretence pretense",
        "backwards backward",
        "grovellingly grovelingly",
    ],
)
def test_british_and_american_spellings_find_the_same(shipped, pair):
    british, american = pair.split()
    assert shipped.search(british) == shipped.search(american) != []


@pytest.mark.parametrize("dash", "‐‑‒–—―−－*")
def test_any_dash_asks_for_an_ending(shipped, dash):
    assert shipped.search(f"{dash}osamente") == shipped.search("-osamente") != []


def test_search_by_kind(shipped, command):
    mente, multiword = (shipped.search("really", kind=kind) for kind in ("mente", "multiword"))
    assert mente and all(entry.lemma.endswith("mente") for entry in mente)
    assert multiword and all(" " in entry.lemma for entry in multiword)
    assert len(shipped.search("really", kind="all")) == len(mente) + len(multiword)
    rows = command("search", "really", "--kind", "mente", "--format", "json").rows
    assert [row["lemma"] for row in rows] == [entry.lemma for entry in mente]
    with pytest.raises(InputError, match="choose from"):
        shipped.search(kind="word")


def test_a_misspelling_gets_suggestions_that_pass_the_filters(shipped, command):
    near = shipped.search("provavlemente", label="PAm", near=True)
    assert near[0].lemma == "provavelmente" and all("PAm" in entry.labels for entry in near)
    assert (
        "try provavelmente" in command("search", "provavlemente", "--label", "PAm", code=1).stderr
    )


def test_search_filters(shipped):
    found = shipped.search(label="pa", present_in=["hedic"], missing_from=["AEDic"])
    assert "provavelmente" in [entry.lemma for entry in found]
    assert all(any(label.startswith("PA") for label in entry.labels) for entry in found)
    assert shipped.lookup("rapidamente") not in shipped.search(missing_from=["AEDic"])
    with pytest.raises(InputError, match=r"choose from .*MV"):
        shipped.search(label="XX")


def test_published_shows_the_thesis_with_its_errata(shipped):
    thesis = lexmente.open(shipped.database.path, published=True)
    assert len(thesis.index.entries) == 526
    assert sum(entry.frequencies["nilc"] for entry in thesis.index.entries) == 100_576
    assert thesis.lookup("rapidamente") is None
    assert thesis.lookup("parcialmente").labels == ("PAm",)
    assert shipped.lookup("parcialmente").sense_with("MQ").provenance == "model-labelled"
    assert set(thesis.lookup("estritamente").labels) == {"MQ", "MV"}
    assert thesis.lookup("estritamente").dictionaries == {"AEDic": "present", "HEDic": "present"}


def test_threads_share_one_lexicon(shipped):
    def answers(lexicon):
        words = ["exactamente", "semente", "LENTISSIMAMENTE"]
        texts = [f"Sinceramente, falou {n} vezes clara e sinceramente." for n in range(20)]
        return [*map(lexicon.lookup, words), *map(lexicon.annotate, texts)]

    fresh = lexmente.open(shipped.database.path)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answers, [fresh] * 8)) == [answers(shipped)] * 8


def test_looking_up_imports_nothing_heavy(shipped):
    script = """
import sys, lexmente
lexmente.open(sys.argv[1]).lookup("exactamente")
print(*{"numpy", "pandas", "sklearn", "sqlalchemy"} & set(sys.modules))"""
    command = [sys.executable, "-c", script, shipped.database.path]
    assert subprocess.check_output(command, text=True).strip() == ""


def test_the_command_says_what_matched_and_exits_1_on_a_miss(command):
    found, missing = command(
        "lookup", "exactamente", "cuidadozamente", "--format", "json", code=1
    ).rows
    assert (found["lemma"], found["matched"], found["adjective"]) == (
        "exatamente",
        "exactamente",
        "exato",
    )
    assert (missing["lemma"], missing["suggestions"][0]) == (None, "cuidadosamente")
    assert found.keys() == missing.keys()


def test_the_search_command_takes_an_ending(command):
    rows = command("search", "-osamente", "--format", "json").rows
    assert rows and all(row["lemma"].endswith("osamente") for row in rows)
    assert "--lable" in command("search", "--lable", code=2).stderr


@given(
    st.sampled_from(["somente", "de fato", "à toa", "atoa", "lentissimamente", "就", "casa"]),
    st.lists(st.tuples(st.integers(0, 16), st.sampled_from(" \t\xa0\xad\u200b\u0301-hsé"))),
    st.sampled_from([str, str.upper, lambda word: word.replace("te", "té")]),
)
def test_the_quick_answer_is_the_full_one(shipped, word, slips, respell):
    for place, character in slips[:2]:
        word = word[:place] + character + word[place:]
    match = shipped.match(respell(word))
    assert shipped.lookup(respell(word)) == (match and match.entry)


def test_no_reform_rule_is_skipped():
    short = map("".join, product("abcdeghimnpstuy-", repeat=3))
    for word in (*short, "egual", "edeal", "subtil"):
        assert spelling.reform_key(word) == spelling._rewrite(word, "reform")


@given(st.lists(st.text("aceghisxzç -\n", max_size=6)))
def test_sound_keys_do_not_run_into_each_other(words):
    alone = [spelling.reform_key(spelling.normalise(word).replace("ç", "s")) for word in words]
    assert spelling.sound_keys(words) == [spelling._rewrite(w, "sound") for w in alone]
