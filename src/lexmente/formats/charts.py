"""Draw charts as SVG, PNG or PDF files.

The plot has a size of its own, and the picture grows around it to hold the labels and the legend.
"""

import math
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import pairwise
from typing import Any

from lexmente.domain.errors import InputError, MissingExtraError
from lexmente.formats.cells import shown_width
from lexmente.formats.files import StrPath, extension, replacing
from lexmente.formats.rows import one_line
from lexmente.formats.shipped import format_data, read_toml

Intervals = Mapping[str, Sequence[tuple[float, float]]]

CHART_FORMATS = ("svg", "png", "pdf")
_COLOURS = 10  # in Matplotlib's cycle; later series differ by their hatching or dashes
_HATCHES = ("//", "..", "xx", "\\\\", "oo", "--", "||", "**")
_DASHES = ("-", "--", ":", "-.")
_MARKERS = "os^vD<>PXph*"
_MOST_MARKED = 40  # positions; more markers would hide the lines
_LEGEND_ROWS = 20
_LABEL_LINE = 40  # characters; a longer label wraps
_DPI, _MOST_PIXELS = 150, 30_000
# Lengths are in inches.
_WIDTH, _HEIGHT, _WIDEST = 6.5, 3.8, 14.0
_BAR, _TEXT_LINE, _LABEL_GAP, _MATRIX_CELL = 0.12, 0.2, 0.12, 0.45


def chart_kind(path: StrPath, named: str | None = None) -> str:
    kind = named or extension(path)
    if kind not in CHART_FORMATS:
        raise InputError(f"{path}: a chart is {', '.join(CHART_FORMATS)}; use such an extension")
    return kind


def draw_bars(
    path: StrPath,
    groups: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    title: str,
    axis: str,
    kind: str | None = None,
    intervals: Intervals | None = None,
) -> None:
    """One cluster of bars a group, one colour a series. `intervals` are by series too.

    The bars are vertical if the groups' labels fit side by side, and otherwise horizontal.
    """
    labels, places = list(map(_label, groups)), range(len(groups))
    cluster = _BAR * (len(series) + 1)
    with _axes(path, title, kind) as axes:
        width = len(groups) * max(cluster, _widest(axes, labels) + _LABEL_GAP)
        if width <= _WIDEST:
            axes.figure.set_size_inches(max(width, _WIDTH), _HEIGHT)
            axes.set_xticks(places, labels)
            axes.set(xlim=(-0.5, len(groups) - 0.5), ylabel=axis)
            draw_bar, draw_interval = axes.bar, axes.vlines
        else:
            row = max(cluster, _TEXT_LINE * max(label.count("\n") + 1 for label in labels))
            axes.figure.set_size_inches(_WIDTH, max(len(groups) * row, _HEIGHT))
            axes.set_yticks(places, labels)
            axes.set(ylim=(len(groups) - 0.5, -0.5), xlabel=axis)
            axes.grid(axis="x", color="0.9")
            draw_bar, draw_interval = axes.barh, axes.hlines
        thickness, drawn = 0.8 / len(series), []
        for number, (name, values) in enumerate(series.items()):
            middles = [place - 0.4 + (number + 0.5) * thickness for place in places]
            heights = [value or 0 for value in values]
            drawn.append(draw_bar(middles, heights, thickness, **_bar_style(number)))
            if intervals:
                draw_interval(middles, *zip(*intervals[name], strict=True), color="black", lw=1)
        _add_legend(axes, drawn, list(series))


def draw_lines(
    path: StrPath,
    positions: Sequence[Any],
    series: Mapping[str, Sequence[float]],
    title: str,
    x_axis: str,
    y_axis: str,
    kind: str | None = None,
    intervals: Intervals | None = None,
) -> None:
    """One line a series on an axis of numbers or dates, with a value or NaN at each position.

    `intervals` are by series too: bars at a few positions, and a band along many.
    """
    order = sorted(range(len(positions)), key=positions.__getitem__)
    is_marked = len(positions) <= _MOST_MARKED
    with _axes(path, title, kind) as axes:
        axes.figure.set_size_inches(_WIDTH if is_marked else 1.5 * _WIDTH, _HEIGHT * 1.2)
        drawn = []
        for number, (name, values) in enumerate(series.items()):
            style = _line_style(number, is_marked)
            known = [place for place in order if not math.isnan(values[place])]
            at = [positions[place] for place in known]
            drawn += axes.plot(at, [values[place] for place in known], **style)
            if intervals:
                lows, highs = zip(*(intervals[name][place] for place in known), strict=True)
                if is_marked:
                    axes.vlines(at, lows, highs, color=style["color"], lw=1, alpha=0.7)
                else:
                    axes.fill_between(at, lows, highs, color=style["color"], lw=0, alpha=0.15)
        axes.set(xlabel=_label(x_axis), ylabel=y_axis)
        if not isinstance(positions[0], date):
            _mark_positions(axes, sorted(positions))
        _add_legend(axes, drawn, list(series))


def draw_confusion(path: StrPath, matrix: Mapping[str, Mapping[str, int]], title: str) -> None:
    """`matrix[true][predicted]`, shaded by each row's shares."""
    labels = sorted({*matrix, *(label for row in matrix.values() for label in row)})
    counts = [[matrix.get(true, {}).get(label, 0) for label in labels] for true in labels]
    shares = [[count / max(sum(row), 1) for count in row] for row in counts]
    names, side = list(map(one_line, labels)), max(_HEIGHT, _MATRIX_CELL * len(labels))
    with _axes(path, title) as axes:
        axes.figure.set_size_inches(side, side)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_xticks(range(len(labels)), names, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(labels)), names)
        axes.set(xlabel="predicted", ylabel="labelled")
        for y, row in enumerate(counts):
            for x, count in enumerate(row):
                colour = "white" if shares[y][x] > 0.5 else "black"
                axes.text(x, y, count or "", ha="center", va="center", color=colour, size=9)


def _bar_style(number: int) -> dict[str, Any]:
    lap, colour = divmod(number, _COLOURS)
    density, pattern = divmod(lap - 1, len(_HATCHES))
    hatch = _HATCHES[pattern] * (density + 2) if lap else None
    return {"color": f"C{colour}", "hatch": hatch, "edgecolor": "white", "linewidth": 0}


def _line_style(number: int, is_marked: bool) -> dict[str, Any]:
    lap, colour = divmod(number, _COLOURS)
    style = {"color": f"C{colour}", "linestyle": _DASHES[lap % len(_DASHES)], "linewidth": 1.3}
    return style | ({"marker": _MARKERS[number % len(_MARKERS)], "ms": 5} if is_marked else {})


def _mark_positions(axes: Any, positions: Sequence[float]) -> None:
    """A tick at each position if their labels fit, and else at round numbers."""
    from matplotlib.ticker import MaxNLocator

    labels = [f"{position:.12g}" for position in positions]
    needed = _widest(axes, labels) + _LABEL_GAP
    first, last = axes.get_xlim()
    inches_a_unit = axes.figure.get_figwidth() / (last - first)
    if all((b - a) * inches_a_unit >= needed for a, b in pairwise(positions)):
        axes.set_xticks(positions, labels)
        return
    most = max(1, min(10, int(axes.figure.get_figwidth() / needed / 1.5)))
    whole = all(float(position).is_integer() for position in positions)
    axes.xaxis.set_major_locator(MaxNLocator(most, integer=whole, steps=[1, 2, 5, 10]))


def _add_legend(axes: Any, drawn: Sequence[Any], names: Sequence[str]) -> None:
    legend = axes.legend(
        drawn,
        ["series"] * len(names),
        frameon=False,
        loc="upper left",
        bbox_to_anchor=(1, 1),
        ncols=math.ceil(len(names) / _LEGEND_ROWS),
        handleheight=1.1,
    )
    # Named afterwards, as Matplotlib leaves out a series whose name starts with an underscore.
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set_text(_label(name))


def _label(name: object) -> str:
    """A name as wrapped text, with no control character, which would spoil an SVG."""
    text = one_line(name)
    narrowing = len(text) / max(shown_width(text), len(text), 1)
    return textwrap.fill(text, max(1, int(_LABEL_LINE * narrowing)))


def _widest(axes: Any, labels: Sequence[str]) -> float:
    """The width of the widest label, in inches."""
    probe, widest = axes.text(0, 0, ""), 0.0
    for label in labels:
        probe.set_text(label)
        widest = max(widest, probe.get_window_extent().width / axes.figure.dpi)
    probe.remove()
    return widest


@contextmanager
def _axes(path: StrPath, title: str, kind: str | None = None) -> Iterator[Any]:
    """Axes that fill their figure, which is saved when the block ends."""
    kind = chart_kind(path, kind)
    try:
        from matplotlib import style
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure
        from matplotlib.font_manager import fontManager
    except ImportError:
        raise MissingExtraError("Drawing a chart", "charts") from None
    look, installed = read_toml(format_data("charts.toml")), fontManager.get_font_names()
    fonts = [name for name in look["chinese_fonts"] if name in installed]
    settings = look["settings"] | {"font.family": ["sans-serif", *fonts]}
    with style.context(["default", settings]), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph")
        figure = FigureCanvasAgg(Figure()).figure
        heading = "\n".join(textwrap.fill(one_line(line), 70) for line in title.split("\n"))
        yield figure.add_axes((0, 0, 1, 1), title=heading)
        dpi = min(_DPI, _MOST_PIXELS / max(figure.get_size_inches()))
        with replacing(path) as draft:
            figure.savefig(draft, format=kind, dpi=dpi, bbox_inches="tight")
            # An SVG holds text, which its viewer draws.
            if kind != "svg" and any(str(each.message).startswith("Glyph") for each in caught):
                raise InputError(
                    "no installed font has all of the chart's characters; draw it as SVG, or "
                    "install a font that has them (Noto Sans CJK for Chinese) and clear "
                    "Matplotlib's cache"
                )
