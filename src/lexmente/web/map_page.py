"""The map of the commoner adverbs, from their word vectors."""

from typing import Any

from lexmente.store import entry_facts
from lexmente.web.visits import Page, Visit

_NAME_WIDTH, _NAME_HEIGHT = 0.1, 0.03  # of the map
_COLUMNS = ("lemma", "label", "entry_id", "tokens", "x", "y", "drift", "provenance")


def adverb_map(visit: Visit) -> Page:
    lexicon = visit.lexicon
    shown = {entry.id: entry for entry in lexicon.search(label=visit.text("label") or None)}
    points = [
        {"lemma": entry.lemma, "label": entry.labels[0]} | row
        for row in entry_facts.map_points(lexicon.database)
        if (entry := shown.get(row["entry_id"]))
    ]
    classes = {point["label"] for point in points}
    context = {"points": points[::-1], "named": _named(points), "classes": classes}
    return Page(context, points, columns=_COLUMNS)


def _named(points: list[dict[str, Any]]) -> set[str]:
    """The points whose names can be drawn without overlapping; earlier points win."""
    named: list[dict[str, Any]] = []
    for point in points:
        if all(
            abs(point["x"] - other["x"]) > _NAME_WIDTH
            or abs(point["y"] - other["y"]) > _NAME_HEIGHT
            for other in named
        ):
            named.append(point)
    return {point["lemma"] for point in named}
