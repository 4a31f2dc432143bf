from lexmente.domain.errors import BadRowsError


def test_bad_rows_give_each_cause_once():
    problems = [(line, "no such label") for line in (9, 2, 3, 4, 7, 10)] + [(5, "no text")]
    assert str(BadRowsError("a.csv", problems)).splitlines()[:-1] == [
        "a.csv, lines 2-4, 7, 9-10: no such label",
        "a.csv, line 5: no text",
    ]
