"""What a chart of frequencies is given to draw."""

import json

import pytest

from lexmente.workflows.workbench import frequency_charts

RECORDS = [
    {"text": "Saiu lentamente.", "year": 1990, "month": 1, "date": "1990-01-05", "genre": "a"},
    {"text": "Veio rapidamente.", "year": 1991, "month": 10, "date": "1991-10-01", "genre": "b"},
    {"text": "Caiu totalmente.", "year": 2010, "month": 2, "date": "2010-02-01", "genre": "a"},
    {"text": "Sem data, infelizmente.", "genre": "a"},
]


@pytest.fixture
def dated(lexicon, write):
    lexicon.add_corpus("mine", write("a.jsonl", "\n".join(map(json.dumps, RECORDS))))
    return lexicon


def test_numbers_are_sorted_by_size(dated):
    assert list(dated.stats(by="month", per="total").month) == ["", "1", "2", "10"]


@pytest.mark.parametrize("by", [["year"], ["date"], ["genre", "year"]])
def test_time_is_a_true_axis(dated, monkeypatch, tmp_path, by):
    table, drawn = dated.stats(by=by, per="total"), []
    frequency_charts.draw_frequencies(table, tmp_path / "a.svg")
    assert "Not shown: 3 words" in (tmp_path / "a.svg").read_text()
    monkeypatch.setattr(frequency_charts, "draw_lines", lambda *given: drawn.extend(given))
    frequency_charts.draw_frequencies(table, tmp_path / "a.svg")
    _, positions, series, *_ = drawn
    assert sorted(getattr(each, "year", each) for each in positions) == [1990, 1991, 2010]
    assert list(series) == (["a", "b"] if "genre" in by else ["all targets"])


def test_a_chart_says_how_many_it_leaves_out(dated, tmp_path):
    frequency_charts.draw_frequencies(dated.stats(per="lemma"), tmp_path / "a.svg", top=2)
    assert "2 of 4 lemmas" in (tmp_path / "a.svg").read_text()
