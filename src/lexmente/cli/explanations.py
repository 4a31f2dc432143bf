"""Print explained hits on a screen, a paragraph each, as a table would be far too wide."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from lexmente.cli.wrapping import say
from lexmente.domain.explanations import Neighbour, Option
from lexmente.formats.rows import Row, cell_text
from lexmente.workflows.annotating import COLUMNS
from lexmente.workflows.explaining.cells import NESTED_COLUMNS, neighbour_text, option_text
from lexmente.workflows.explaining.wording import wording

_SHOWN_ELSEWHERE = {*COLUMNS, *NESTED_COLUMNS, "sentence", "head", "sense", "english"}
_NEVER_CERTAIN = {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}
_FOR_PROGRAMS = {"kind", "reduced", "target_spans", "source_spans"}


def print_explained(rows: Iterable[Row]) -> None:
    """The rows are those of an annotator that explains with `nested`."""
    for number, row in enumerate(rows):
        if number:
            say()
        label = row["label"] or row["method"]
        say(f"{row['form']}: {label}  ({row['file']}, {row['start']}–{row['end']})", bold=True)
        say(row["sentence"], indent=2)
        for depth, line in _lines(row):
            say(line, indent=2 * depth)


def _lines(row: Row) -> Iterator[tuple[int, str]]:
    """Each line, after how deep it is set in."""
    why = row["explanation"] or {}
    if why:
        yield 1, f"Reading: {_option(why['chosen'])}"
    if row.get("head"):
        yield 1, f"Modifies: {row['head']}"
    others = {k: v for k, v in row.items() if v and k not in _SHOWN_ELSEWHERE | _FOR_PROGRAMS}
    if others:
        yield 1, "; ".join(f"{k.replace('_', ' ')}: {cell_text(v)}" for k, v in others.items())
    if not why:
        return
    yield (
        1,
        "Decided by " + "; and by ".join(wording().term("source", s) for s in why["decided_by"]),
    )
    for title, rival, cues in (
        ("Runner-up", why["runner_up"], why["cues"]),
        ("Rival sense", why["rival_sense"], why["sense_cues"]),
    ):
        if rival:
            yield 1, f"{title}: {_option(rival)}" + ". Against it:" * bool(cues)
            yield from ((2, f"{cue['weight']:+5.1f}  {cue['text']}") for cue in cues)
    if why["nearest"]:
        yield 1, "Nearest labelled sentences:"
        yield from ((2, neighbour_text(Neighbour(**use))) for use in why["nearest"])


def _option(option: Mapping[str, Any]) -> str:
    chance = f"{option['probability']:.1%}"
    return f"{option_text(Option(**option))}, {_NEVER_CERTAIN.get(chance, chance)}"
