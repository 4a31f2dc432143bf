import pytest

from lexmente.domain.lexicon import sense_shares


@pytest.mark.parametrize(
    ("labels", "uses", "shares"),
    [
        ("MV PS", {"MV": 15, "PS": 5}, [0.75, 0.25]),
        ("MV PS", {"MV": 14, "PS": 5, "none": 9}, [None, None]),
        ("MV PS MQ", {"MV": 30, "PS": 10}, [0.75, 0.25, None]),
        ("MV MV PS", {"MV": 30, "PS": 10}, [None, None, 0.25]),
        ("MV", {}, [None]),
    ],
)
def test_a_share_is_given_only_where_it_was_counted(labels, uses, shares):
    assert sense_shares(labels.split(), uses) == shares


def test_no_shipped_sense_has_a_share_of_nothing(shipped):
    entries = [*shipped.index.entries, *shipped.task("chinese").entries]
    shares = {sense.share for entry in entries for sense in entry.senses}
    assert 0 not in shares and len(shares) > 20


@pytest.mark.parametrize(
    ("named", "shares"),
    [
        ([45, 15, 0], [0.45, 0.15, 0.4]),
        ([15, 5, 0], [0.45, 0.15, 0.4]),
        ([3, 1, 0], [None, None, 0.4]),
    ],
)
def test_twins_divide_their_class_if_enough_uses_name_them(named, shares):
    assert sense_shares(["MV", "MV", "PS"], {"MV": 60, "PS": 40}, named) == shares
