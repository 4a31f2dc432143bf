"""An explanation as the cells of a row, or as the items of MISC in CoNLL-U."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from lexmente.domain.explanations import Cue, Explanation, Neighbour, Option
from lexmente.formats.rows import one_line
from lexmente.workflows.explaining.wording import wording

FLAT_COLUMNS = (
    *("decided_by", "runner_up", "runner_up_probability", "cues"),
    *("rival_sense", "rival_sense_probability", "sense_cues", "nearest"),
)
NESTED_COLUMNS = ("cues", "explanation")


def flat_cells(explanation: Explanation) -> dict[str, Any]:
    runner_up, rival_sense = explanation.runner_up, explanation.rival_sense
    return {
        "decided_by": list(explanation.decided_by),
        "runner_up": runner_up and option_text(runner_up),
        "runner_up_probability": runner_up and runner_up.probability,
        "cues": cue_texts(explanation.cues),
        "rival_sense": rival_sense and option_text(rival_sense),
        "rival_sense_probability": rival_sense and rival_sense.probability,
        "sense_cues": cue_texts(explanation.sense_cues),
        "nearest": list(map(neighbour_text, explanation.nearest)),
    }


def nested_cells(explanation: Explanation) -> dict[str, Any]:
    return {"cues": cue_texts(explanation.cues), "explanation": asdict(explanation)}


def misc_cells(explanation: Explanation | None) -> dict[str, str]:
    """The flat cells that are not empty. A bar would end an item of MISC, so it is broken."""
    cells = flat_cells(explanation) if explanation else {}
    texts = {name: " ".join(one_line(value).split()) for name, value in cells.items()}
    return {name: text.replace("|", "¦") for name, text in texts.items() if text}


def option_text(option: Option) -> str:
    """Such as `MV (verbal manner), francamente.2 “openly”`."""
    label = option.label if option.name == option.label else f"{option.label} ({option.name})"
    sense = " ".join(filter(None, (option.sense, option.english and f"“{option.english}”")))
    return f"{label}, {sense}" if sense else label


def cue_texts(cues: Sequence[Cue]) -> list[str]:
    return [f"{cue.text} ({cue.weight:+})" for cue in cues]


def neighbour_text(use: Neighbour) -> str:
    label = f"{use.label} {use.sense}" if use.sense else use.label
    marked = bracketed(use.text, use.start, use.end)
    return f"{label}, {wording().term('provenance', use.provenance)}: {marked}"


def bracketed(text: str, start: int, end: int) -> str:
    return f"{text[:start]}[{text[start:end]}]{text[end:]}"
