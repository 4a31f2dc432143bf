"""Entries as rows: nested for JSON, flat for tables."""

from dataclasses import asdict, fields
from typing import Any

from lexmente.domain.lexicon import Entry
from lexmente.workflows.workspace import Workspace

_BRIEF = ("query", "lemma", "adjective", "labels", "english", "note")


def lookup_row(workspace: Workspace, query: str) -> dict[str, Any]:
    """Every key is there whether or not the word is found."""
    if match := workspace.match(query):
        return found_row(query, match.entry) | {"matched": match.spelling, "via": match.via}
    guess = workspace.guess(query)
    return found_row(query, None) | {
        "suggestions": workspace.suggest(query),
        "guess": guess and asdict(guess),
    }


def found_row(query: str, entry: Entry | None) -> dict[str, Any]:
    row: dict[str, Any] = {"query": query}
    for name in ("lemma", "kind", "adjective", "reduced", "variety", "provenance"):
        row[name] = entry and getattr(entry, name)
    row["senses"] = [
        {field.name: getattr(sense, field.name) for field in fields(sense)}
        for sense in (entry.senses if entry else ())
    ]
    row["equivalents"] = entry.equivalents if entry else []
    for name in ("spellings", "frequencies", "dispersion", "dictionaries"):
        row[name] = getattr(entry, name) if entry else {}
    return row | {"matched": None, "via": None, "suggestions": [], "guess": None}


def flattened(row: dict[str, Any], *, brief: bool = False) -> dict[str, Any]:
    """One cell a fact, with the senses side by side; `brief` keeps what fits a terminal."""
    senses = row["senses"]
    flat = {key: value for key, value in row.items() if key not in ("senses", "guess")}
    flat["labels"] = " ".join(sense["label"] for sense in senses)
    for name in ("english", "gloss", "paraphrase"):
        flat[name] = " | ".join(sense[name] or "" for sense in senses)
    flat["note"] = _note(row)
    return {key: flat[key] for key in _BRIEF} | ({} if brief else flat)


def _note(row: dict[str, Any]) -> str:
    if row["lemma"] is not None:
        notes = {"superlative": "superlative", "erratum": "misprinted in the thesis"}
        notes |= {kind: f"{kind} spelling" for kind in ("old", "variant")}
        return f"{row['matched']}: {notes[row['via']]}" if row["via"] in notes else ""
    parts = ["not found"]
    if guess := row["guess"]:
        parts.append(f"a guess: {guess['label']}, from {guess['adjective']}")
    if row["suggestions"]:
        parts.append("try " + ", ".join(row["suggestions"]))
    return "; ".join(parts)
