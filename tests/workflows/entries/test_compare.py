import pytest

import lexmente
from lexmente.domain.errors import InputError

SHARES = ["checked", "present", "absent", "coverage", "tokens", "token_coverage"]


@pytest.fixture
def copied(lexicon, write):
    """With a dictionary that has exactly the entries that HEDic has."""
    words = [entry.lemma for entry in lexicon.search(present_in=["HEDic"])]
    lexicon.add_dictionary("Copy", write("copy.txt", "\n".join(words)))
    return lexicon


@pytest.mark.parametrize("published", [False, True])
def test_a_copy_of_a_dictionary_has_its_figures(copied, db, published):
    lexicon = lexmente.open(db, published=published)
    for by in ("dictionary", "label", "frequency"):
        table = lexicon.compare("copy", "HEDic", by=by)
        ours, theirs = (table[table.dictionary == name][SHARES] for name in ("Copy", "HEDic"))
        assert ours.reset_index(drop=True).equals(theirs.reset_index(drop=True))
    total = lexicon.compare("Copy", "HEDic", by="dictionary")
    assert (list(total.checked), list(total.coverage)) == ([526, 526], [0.173, 0.173])


def test_published_names_other_dictionaries_only_if_asked(copied, command):
    rows = command("compare", "--published", "--by", "dictionary", "--format", "json").rows
    assert [row["dictionary"] for row in rows] == ["AEDic", "HEDic"]
    result = command("compare", "Copy", "Hunspell-PT", "--published", "--by", "dictionary")
    assert "shares count the 526 (mente) that were checked in Copy, Hunspell-PT" in result.stderr


def test_gaps_change_no_share(shipped):
    plain, gaps = (shipped.compare("AEDic", "HEDic", by="label", gaps=g) for g in (False, True))
    assert plain.equals(gaps.drop(columns="gaps"))
    total = shipped.compare("AEDic", "HEDic", by="dictionary", gaps=True)
    assert set(total.gaps) == {len(shipped.compare("AEDic", "HEDic", gaps=True))}


def test_kinds_are_compared_apart(shipped, command):
    words, phrases = (shipped.compare("FreeDict", kind=kind) for kind in ("mente", ["multiword"]))
    assert (set(words.kind), set(phrases.kind)) == ({"mente"}, {"multiword"})
    assert len(words) + len(phrases) == len(shipped.compare("FreeDict", kind="all"))
    options = ("--kind", "multiword", "--by", "dictionary", "--format", "json")
    unchecked, listed = command("compare", "AEDic", "FreeDict", *options).rows
    assert (unchecked["checked"], unchecked["coverage"]) == (0, None)
    assert (listed["checked"], listed["kinds"]) == (len(phrases), "multiword")
    with pytest.raises(InputError, match="only -mente"):
        lexmente.open(shipped.database.path, published=True).compare(kind="multiword")


def test_a_name_given_twice_counts_once(shipped):
    twice = shipped.compare("AEDic", "aedic", by="dictionary", corpora=["nilc", "NILC"])
    assert twice.equals(shipped.compare("AEDic", by="dictionary", corpora=["nilc"]))


def test_a_chart_shows_its_denominators(command, tmp_path):
    command("compare", "AEDic", "FreeDict", "--by", "dictionary", "-o", tmp_path / "c.svg")
    assert "FreeDict (n=526)" in (tmp_path / "c.svg").read_text("utf-8")
    refused = command("compare", "AEDic", "--kind", "multiword", "-o", tmp_path / "d.svg", code=2)
    assert "nothing to draw" in refused.stderr
