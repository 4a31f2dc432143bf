"""Draw charts as SVG, PNG or PDF files."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from lexmente.domain.errors import InputError, MissingExtraError
from lexmente.formats.files import StrPath, extension, replacing

CHART_FORMATS = ("svg", "png", "pdf")
_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "WenQuanYi Zen Hei"),
    *("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"),
)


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
    intervals: Mapping[str, Sequence[tuple[float, float]]] | None = None,
) -> None:
    """One cluster of bars a group, one colour a series. `intervals` are by series too."""
    with _axes(path, title, (max(6.5, 0.16 * len(groups) * (len(series) + 2)), 4.2), kind) as axes:
        width = 0.8 / len(series)
        bars = [
            axes.bar(
                [group - 0.4 + (number + 0.5) * width for group in range(len(groups))],
                [value or 0 for value in values],
                width,
            )
            for number, values in enumerate(series.values())
        ]
        for name, drawn in zip(series, bars, strict=True):
            if intervals:
                middles = [bar.get_center()[0] for bar in drawn]
                axes.vlines(middles, *zip(*intervals[name], strict=True), color="black", lw=1)
        slant = {"rotation": 30, "ha": "right"} if max(map(len, groups)) > 8 else {}
        axes.set_xticks(range(len(groups)), groups, **slant)
        axes.set_ylabel(axis)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(bars, list(series), frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def draw_lines(
    path: StrPath,
    steps: Sequence[float],
    series: Mapping[str, Sequence[float]],
    title: str,
    axis_names: tuple[str, str],
) -> None:
    """One line a series, with a value at each of the steps."""
    with _axes(path, title, (6.5, 4.2)) as axes:
        for name, values in series.items():
            axes.plot(steps, values, marker="o", label=name)
        axes.set(xlabel=axis_names[0], ylabel=axis_names[1], xticks=steps)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def draw_confusion(path: StrPath, matrix: Mapping[str, Mapping[str, int]], title: str) -> None:
    """`matrix[true][predicted]`, shaded by each row's shares."""
    labels = sorted({*matrix, *(label for row in matrix.values() for label in row)})
    counts = [[matrix.get(true, {}).get(label, 0) for label in labels] for true in labels]
    shares = [[count / max(sum(row), 1) for count in row] for row in counts]
    with _axes(path, title, (7, 6.5)) as axes:
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_xticks(range(len(labels)), labels, rotation=45, ha="right")
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xlabel="predicted", ylabel="labelled")
        for y, row in enumerate(counts):
            for x, count in enumerate(row):
                colour = "white" if shares[y][x] > 0.5 else "black"
                axes.text(x, y, count or "", ha="center", va="center", color=colour, size=9)


@contextmanager
def _axes(
    path: StrPath, title: str, size: tuple[float, float], kind: str | None = None
) -> Iterator[Any]:
    kind = chart_kind(path, kind)
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
        from matplotlib.font_manager import fontManager
    except ImportError:
        raise MissingExtraError("Drawing a chart", "charts") from None
    installed = set(fontManager.get_font_names())
    with rc_context(
        {
            "text.parse_math": False,
            "svg.fonttype": "none",
            "svg.hashsalt": "lexmente",
            "font.family": ["sans-serif", *(name for name in _CHINESE_FONTS if name in installed)],
        }
    ):
        figure = Figure(figsize=size, layout="constrained")
        axes = figure.add_subplot(title=title)
        yield axes
        with replacing(path) as draft, warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("always", "Glyph")
            figure.savefig(draft, format=kind, dpi=150)
            # An SVG holds text, which its viewer draws.
            if kind != "svg" and any(str(each.message).startswith("Glyph") for each in caught):
                raise InputError(
                    "no installed font has all of the chart's characters; draw it as SVG, or "
                    "install Noto Sans CJK and clear Matplotlib's cache"
                )
