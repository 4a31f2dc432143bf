from itertools import combinations

import pytest

from lexmente.formats.shipped import data_path, read_tsv
from lexmente.workflows.entries.contrasting import Contrast
from lexmente.workflows.entries.judgments import Judgments, illustrated_tests


def ids(rows):
    return [row.test.id for row in rows]


def parts(row, first, second):
    return {row.cells[first].judgment, row.cells[second].judgment} == {"yes", "no"}


def test_each_sense_leads_with_its_defining_test(shipped):
    contrast = Contrast(shipped, "normalmente")
    assert [(row.test.id, row.defines) for row in contrast.sufficient] == [
        ("habit", ("PAh",)),
        ("how", ("MV",)),
    ]
    usual, manner = contrast.sufficient[0].cells
    assert (usual.judgment, usual.basis, manner.judgment) == ("yes", "class", "no")
    assert usual.sentence != manner.sentence
    assert not contrast.characteristic and not contrast.likenesses


def test_a_few_tests_part_whatever_all_of_them_part(shipped):
    for entry in (entry for entry in shipped.index.entries if entry.senses[2:]):
        contrast = Contrast(shipped, entry.lemma)
        pairs = list(combinations(range(len(entry.senses)), 2))
        telling = [row for row in contrast.every if any(parts(row, *pair) for pair in pairs)]
        assert sorted(ids(contrast.sufficient + contrast.further)) == sorted(ids(telling))
        assert len(contrast.sufficient) <= len(entry.senses) + 1
        for pair in pairs:
            is_parted = any(parts(row, *pair) for row in telling)
            assert any(parts(row, *pair) for row in contrast.sufficient) == is_parted


def test_one_sense_is_set_off_from_its_nearest_classes(shipped):
    contrast = Contrast(shipped, "provavelmente")
    assert ids(contrast.characteristic)[:3] == ["sentential", "fronting", "cleft"]
    assert {label for row in contrast.characteristic for label in row.sets_off} == {"PAh", "PC"}
    assert contrast.inseparable == ["PAa"]
    assert not contrast.sufficient


def test_a_doubtful_judgment_parts_no_senses(shipped):
    (pair,) = Contrast(shipped, "abruptamente").likenesses
    assert (pair.shared_class, pair.is_parted, pair.unsure) == ("MV", False, ("cleft",))


def test_a_users_judgment_can_part_two_senses_of_a_class(lexicon, write):
    edit = "sense,lemma,label,test_cleft\nabruptamente.2,abruptamente,MV,no\n"
    lexicon.import_entries(write("edit.csv", edit))
    contrast = Contrast(lexicon, "abruptamente")
    (row,) = contrast.sufficient
    assert [(cell.judgment, cell.basis) for cell in row.cells] == [("yes", "word"), ("no", "user")]
    assert contrast.likenesses[0].is_parted


def test_an_unlisted_word_has_the_tests_of_its_likely_class(shipped):
    contrast = Contrast(shipped, "blogueiramente")
    assert [column.label for column in contrast.columns] == [shipped.guess("blogueiramente").label]
    assert contrast.characteristic and not contrast.is_listed


@pytest.mark.parametrize(("sentence", "rows"), [(None, 52), ("Ela saiu normalmente.", 26)])
def test_programs_get_every_test_and_which_tell_the_senses_apart(shipped, sentence, rows):
    found = shipped.tests("normalmente", sentence)
    telling = {row["test"]: row["tells_apart"] for row in found}
    assert (len(found), telling["habit"], telling["declarative"]) == (rows, True, False)


def test_every_test_has_its_question(shipped):
    questions = read_tsv(data_path("lexicon", "adverbs", "questions.tsv"))
    assert [row["test"] for row in questions] == list(Judgments(shipped.database).tests)


def test_every_class_and_group_has_a_defining_test_and_an_example_of_each_test(shipped):
    judgments = Judgments(shipped.database)
    for label in judgments.labels.keys() - {"none"}:
        about = illustrated_tests(shipped.database, "adverbs", label)
        assert about["defining"], label
        assert [row for row in about["defining"] + about["tests"] if not row["sentence"]] == []
        if profile := judgments.classes.get(label):
            assert not any(profile.rejects(r["test"], r["judgment"]) for r in about["defining"])
            words = (shipped.lookup(word.strip(".,")) for word in about["example"].split())
            assert any(entry and label in entry.labels for entry in words), label
