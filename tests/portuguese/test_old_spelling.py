from collections import Counter

from lexmente.portuguese.old_spelling import modern_spellings


def test_only_spellings_that_gave_way_are_rewritten():
    shared = {"avô": 30, "avó": 40, "pacto": 9, "pato": 20, "esta": 80, "está": 90, "a": 9000}
    old = Counter(shared, ella=500, ela=4, agua=90, ha=70, mancebo=30, **{"1144": 2})
    modern = Counter(shared, ela=600, ella=3, água=80, há=100, **{"114": 9})
    assert modern_spellings(old, modern) == {"ella": "ela", "agua": "água", "ha": "há"}
    assert modern_spellings(Counter(), modern) == modern_spellings(old, Counter()) == {}


def test_an_open_o_is_never_taken_for_a_u():
    old, modern = Counter(descórou=5, logar=50), Counter(descurou=9, lugar=80)
    assert modern_spellings(old, modern) == {"logar": "lugar"}
