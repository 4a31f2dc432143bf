"""Entries that a task brings in a usage dictionary of its own, beside the Portuguese ones."""

from collections import Counter
from functools import cache
from pathlib import Path

from lexmente.domain.lexicon import Entry, Match, Usage, sense_shares
from lexmente.formats.shipped import data_path, read_toml, read_tsv
from lexmente.portuguese.spelling import normalise

_FILE = "usages.toml"
_PROVENANCE = "model-labelled"


def match_usages(query: str) -> Match | None:
    """The entry of any task's dictionary that `query` is a spelling of."""
    return usage_spellings().get(normalise(query))


@cache
def usage_entries(task: str) -> tuple[Entry, ...]:
    """Shares are of the real uses in the task's training labels."""
    folder = data_path("lexicon", task)
    dictionary = read_toml(folder / _FILE)
    scheme = read_toml(data_path("lexicon", "schemes", f"{dictionary['scheme']}.toml"))
    english = {label["code"]: label["definition"] for label in scheme["labels"]}
    rules, uses = read_tsv(folder / "rules.tsv"), _uses(folder)
    entries = []
    for entry in dictionary["entries"]:
        shares = sense_shares([usage["label"] for usage in entry["usages"]], uses)
        senses = tuple(
            Usage(
                id=(label := usage["label"]),
                label=label,
                provenance=_PROVENANCE,
                gloss=usage["gloss"],
                english=english[label],
                paraphrase=usage["paraphrase"],
                example=usage["examples"][0],
                share=share,
                examples=tuple(usage["examples"]),
                rules=tuple(row["rule"] for row in rules if label in row["labels"].split()),
            )
            for usage, share in zip(entry["usages"], shares, strict=True)
        )
        entries.append(
            Entry(
                id=entry["id"],
                lemma=entry["lemma"],
                kind="word",
                adjective=None,
                reduced=None,
                variety=None,
                provenance=_PROVENANCE,
                senses=senses,
                spellings=dict.fromkeys(entry["variants"], "variant"),
                equivalents=(),
                frequencies={},
                dispersion={},
                dictionaries={},
                task=task,
            )
        )
    return tuple(entries)


def _uses(folder: Path) -> Counter[str]:
    rows = read_tsv(folder / "standoff.tsv")
    return Counter(row["label"] for row in rows if row["split"] == "train")


@cache
def usage_spellings() -> dict[str, Match]:
    return {
        form: Match(entry, form, via)
        for path in sorted(data_path("lexicon").glob(f"*/{_FILE}"))
        for entry in usage_entries(path.parent.name)
        for form, via in ({entry.lemma: "lemma"} | dict(entry.spellings)).items()
    }
