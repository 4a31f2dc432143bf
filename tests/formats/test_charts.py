from itertools import combinations
from xml.etree import ElementTree as ET

import pytest
from matplotlib.figure import Figure

from lexmente.domain.errors import InputError
from lexmente.formats.charts import draw_bars, draw_confusion, draw_lines


@pytest.fixture
def drawn(monkeypatch):
    """The axes of each chart that is saved, once checked that no two tick labels touch."""
    charts, save = [], Figure.savefig

    def save_and_check(figure, *arguments, **options):
        save(figure, *arguments, **options)
        figure.draw_without_rendering()
        (axes,) = figure.axes
        for labels in (axes.get_xticklabels(), axes.get_yticklabels()):
            boxes = [label.get_window_extent() for label in labels if not label.get_rotation()]
            assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
        charts.append(axes)

    monkeypatch.setattr(Figure, "savefig", save_and_check)
    return charts


def legend_of(axes):
    return [text.get_text() for text in axes.get_legend().get_texts()]


@pytest.mark.parametrize(
    "groups",
    [
        ["news"],
        [str(year) for year in range(1990, 2010)],
        [f"MMMMMW{number}" for number in range(40)],
        [f"{number} " + "cartas de leitores " * 8 for number in range(9)],
        ["x" * 150, "y" * 150],
    ],
)
def test_bars_show_every_group_apart(drawn, tmp_path, groups):
    draw_bars(tmp_path / "a.svg", groups, {"PA": [1] * len(groups)}, "", "")
    (axes,) = drawn
    shown = {"".join(t.get_text().split()) for t in axes.get_xticklabels() + axes.get_yticklabels()}
    assert shown >= {"".join(group.split()) for group in groups}


def test_every_series_of_bars_has_its_own_look_and_name(drawn, tmp_path):
    names = ["_other", *map(str, range(24))]
    draw_bars(tmp_path / "a.svg", ["a", "b"], {name: [1, None] for name in names}, "", "")
    keys = drawn[0].get_legend().legend_handles
    looks = [(key.get_facecolor(), key.get_hatch()) for key in keys]
    assert legend_of(drawn[0]) == names and len(set(looks)) == len(names)
    assert looks == [(bars[0].get_facecolor(), bars[0].get_hatch()) for bars in drawn[0].containers]


@pytest.mark.parametrize(
    "years", [[2020], [2020, 1900, 2019], [2019, 2020], list(range(1820, 2020))]
)
def test_lines_run_along_a_numeric_axis(drawn, tmp_path, years):
    series = {f"_{number}": [year + number for year in years] for number in range(12)}
    intervals = {name: [(v - 1, v + 1) for v in values] for name, values in series.items()}
    draw_lines(tmp_path / "a", years, series, "", "year", "rate", "png", intervals)
    (axes,) = drawn
    assert axes.lines[1].get_xydata().tolist() == [[year, year + 1] for year in sorted(years)]
    assert all(label.get_text().isdigit() for label in axes.get_xticklabels())
    assert legend_of(axes) == list(series) and len(axes.collections) == 12
    assert len({(line.get_color(), line.get_linestyle()) for line in axes.lines}) == 12


def test_users_text_stays_text(tmp_path):
    path, odd = tmp_path / "a.svg", "R$ 5 a US$ \\x <b>\x1b"
    for draw in (
        lambda: draw_bars(path, [odd], {odd: [1]}, odd, "rate"),
        lambda: draw_lines(path, [1], {odd: [1]}, odd, odd, "rate"),
        lambda: draw_confusion(path, {odd: {odd: 1}}, odd),
    ):
        draw()
        texts = [element.text.strip() for element in ET.parse(path).iterfind(".//{*}text")]
        assert texts.count(odd[:-1]) == 3


def test_a_character_that_no_font_has_is_never_a_box(tmp_path):
    with pytest.raises(InputError, match="SVG"):
        draw_lines(tmp_path / "a.pdf", [1], {"\U00013000": [1]}, "", "", "")
    assert list(tmp_path.iterdir()) == []
