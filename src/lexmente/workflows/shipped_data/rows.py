"""Turn the files under `lexicon/` into the rows of each table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from pathlib import Path

from lexmente.domain.grouping import grouped
from lexmente.domain.lexicon import JUDGMENTS, THESIS_CORPUS, sense_shares
from lexmente.formats.shipped import read_toml, read_tsv
from lexmente.portuguese.spelling import fold
from lexmente.workflows.schemes.definition_files import Rows, scheme_rows
from lexmente.workflows.shipped_data.thesis import CITATION, DICTIONARIES, corrected_rows

SCHEME = "adverbs"
_OLD_CORPORA = ("eltec", "machado")  # a sense's share is of modern uses
_RANDOM_SAMPLES = {"running", "multiword"}  # the draws that are blind to the sense of a use
_MODEL_LABELLED = {"provenance": "model-labelled"}
_PUBLISHED = {"provenance": "published"}
_DERIVED = {"provenance": "derived"}


def shipped_rows(folder: Path, taken: Set[str] = frozenset()) -> dict[str, Rows]:
    """Rows by table name, without any task or scheme whose name a user has `taken`."""
    tables: defaultdict[str, Rows] = defaultdict(list)
    _add_tasks(tables, folder, taken)
    _add_tests(tables, folder)
    _add_entries(tables, folder)
    _add_counts(tables, folder)
    _add_vectors(tables, folder)
    _add_thesis(tables, folder)
    tables["triggers"] = _read(folder, "modality/triggers", **_MODEL_LABELLED)
    tables["printed_figures"] += _read(folder, "modality/printed", paper="modality")
    return tables


def _read(folder: Path, name: str, **common: str) -> Rows:
    """A curated table, with None for its empty cells, and the `common` values in every row."""
    rows = read_tsv(folder / f"{name}.tsv")
    return [{column: cell or None for column, cell in row.items()} | common for row in rows]


def _fair_uses(folder: Path) -> Iterator[dict[str, str]]:
    """A task's labels for real uses, without those that were chosen for being hard or rare."""
    for name in ("standoff", "development"):
        for row in read_tsv(folder / f"{name}.tsv"):
            samples = row["sample"].split()
            if _RANDOM_SAMPLES.intersection(samples) if samples else row["split"] == "train":
                yield row


def _add_tasks(tables: defaultdict[str, Rows], folder: Path, taken: Set[str]) -> None:
    for path in sorted(folder.glob("*/task.toml")):
        task = {key: read_toml(path)[key] for key in ("name", "language", "scheme")}
        if taken.isdisjoint((task["name"], task["scheme"])):
            tables["tasks"].append(task | _DERIVED)
            if (path.parent / "usages.toml").exists():
                _add_usages(tables, path.parent, task["scheme"])
    tasks = {task["name"] for task in tables["tasks"]}
    for scheme in map(read_toml, sorted((folder / "schemes").glob("*.toml"))):
        if scheme["id"] not in taken and scheme["task"] in tasks:
            for table, rows in scheme_rows(scheme, scheme["provenance"]).items():
                tables[table] += rows
    ids = {scheme["id"] for scheme in tables["schemes"]}
    mappings = tables["label_mappings"]
    mappings[:] = [row for row in mappings if ids >= {row["from_scheme"], row["to_scheme"]}]


def _add_usages(tables: defaultdict[str, Rows], folder: Path, scheme: str) -> None:
    """A task's usage dictionary. Shares are of its fairly drawn real uses."""
    rules, uses = _read(folder, "rules"), Counter(row["label"] for row in _fair_uses(folder))
    for entry in read_toml(folder / "usages.toml")["entries"]:
        usages, variants = entry.pop("usages"), " ".join(entry["variants"])
        tables["usage_entries"].append(entry | {"task": folder.name, "variants": variants})
        shares = sense_shares([usage["label"] for usage in usages], uses)
        for usage, share in zip(usages, shares, strict=True):
            own = (row["rule"] for row in rules if usage["label"] in row["labels"].split())
            tables["usages"].append(
                usage
                | {"entry_id": entry["id"], "scheme": scheme, "position": len(tables["usages"])}
                | {"examples": "\n".join(usage["examples"]), "rules": "\n".join(own)}
                | {"share": share, **_MODEL_LABELLED}
            )


def _add_tests(tables: defaultdict[str, Rows], folder: Path) -> None:
    for position, test in enumerate(_read(folder, "adverbs/tests")):
        for judgment in JUDGMENTS:
            tables["class_judgments"] += [
                {"test_id": test["id"], "scheme": SCHEME, "label": label, "judgment": judgment}
                | _MODEL_LABELLED
                for label in (test.pop(judgment) or "").split()
            ]
        tables["tests"].append(test | {"position": position} | _MODEL_LABELLED)
    tables["word_judgments"] = _read(folder, "adverbs/judgments", **_MODEL_LABELLED)


def _add_entries(tables: defaultdict[str, Rows], folder: Path) -> None:
    tables["entries"] = [
        row
        | {"folded": fold(row["lemma"]), "kind": "multiword" if " " in row["lemma"] else "word"}
        | _MODEL_LABELLED
        for row in _read(folder, "adverbs/entries")
    ]
    for name in ("spellings", "equivalents"):
        tables[name] = _read(folder, f"adverbs/{name}", **_MODEL_LABELLED)

    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    named: Counter[str] = Counter()
    for row in _fair_uses(folder / "adverbs"):
        if row["corpus"] not in _OLD_CORPORA:
            uses[row["lemma"]][row["label"]] += 1
            named[row["sense"]] += 1
    senses_of = grouped((sense["entry_id"], sense) for sense in _read(folder, "adverbs/senses"))
    entries = {entry["id"]: entry for entry in tables["entries"]}
    for entry_id, senses in senses_of.items():
        entry = entries[entry_id]
        labels, counts = [s["label"] for s in senses], [named[s["id"]] for s in senses]
        shares = sense_shares(labels, uses[entry["lemma"]], counts)
        tables["senses"] += [
            sense
            | {"scheme": SCHEME, "position": place + 1, "share": shares[place], "source": None}
            | {"variety": entry["variety"], "withdrawn": False}
            | _MODEL_LABELLED
            for place, sense in enumerate(senses)
        ]


def _add_counts(tables: defaultdict[str, Rows], folder: Path) -> None:
    tables["frequency_corpora"] = _read(folder, "adverbs/corpora")
    tables["frequencies"] = _read(folder, "adverbs/frequencies", **_DERIVED)
    tables["dictionaries"] = _read(folder, "dictionaries/dictionaries")
    tables["coverage"] = [
        {"entry_id": row["entry_id"], "dictionary": name, "status": status} | _DERIVED
        for row in _read(folder, "dictionaries/coverage")
        for name, status in row.items()
        if name != "entry_id" and status != "unchecked"
    ]


def _add_vectors(tables: defaultdict[str, Rows], folder: Path) -> None:
    """Add the rows made from word vectors. They are seldom remade, so may name a retired entry."""
    ids = {entry["id"] for entry in tables["entries"]}
    for table, name in (("entry_vectors", "map"), ("similar_entries", "similar")):
        tables[table] = [
            row | _DERIVED
            for row in _read(folder, f"vectors/{name}")
            if ids >= {row["entry_id"], row.get("similar_id", row["entry_id"])}
        ]


def _add_thesis(tables: defaultdict[str, Rows], folder: Path) -> None:
    """The printed rows, and the facts that they give entries once the errata are applied."""
    entries = {entry["lemma"]: entry for entry in tables["entries"]}
    tables["errata"] = [row | {"row": int(row["row"])} for row in _read(folder, "thesis/errata")]
    tables["printed_figures"] = _read(folder, "thesis/printed", paper="adverbs")
    printed = [
        a | {"row": int(a["row"]), "form_in_b": b["form"], "dictionaries": b["dictionaries"]}
        for a, b in zip(
            _read(folder, "thesis/appendix-a"), _read(folder, "thesis/appendix-b"), strict=True
        )
    ]
    sources: dict[tuple[str, str], str] = {}
    tokens: Counter[str] = Counter()
    listed_in: defaultdict[str, set[str]] = defaultdict(set)
    for as_printed, row in zip(printed, corrected_rows(printed, tables["errata"]), strict=True):
        entries[row.lemma] |= _PUBLISHED
        entry_id = entries[row.lemma]["id"]
        tables["thesis_rows"].append(as_printed | {"entry_id": entry_id})
        tokens[entry_id] += row.frequency
        listed_in[entry_id] |= row.dictionaries
        for label in row.classes:
            sources.setdefault((entry_id, label), f"{CITATION}, Appendix A, row {row.row}")
    for sample in _read(folder, "thesis/table-4-2"):
        entry_id = entries[sample.pop("form")]["id"]
        tables["thesis_sample"].append(sample | {"row": int(sample["row"]), "entry_id": entry_id})
        source = f"{CITATION}, Table 4.2, row {sample['row']}"
        sources.setdefault((entry_id, sample["label"]), source)

    for sense in tables["senses"]:
        if cited := sources.pop((sense["entry_id"], sense["label"]), None):
            sense |= {"source": cited} | _PUBLISHED
    for entry_id, count in tokens.items():
        tables["frequencies"].append(
            {"entry_id": entry_id, "corpus": THESIS_CORPUS, "tokens": count, "dispersion": None}
            | _PUBLISHED
        )
        tables["coverage"] += [
            {"entry_id": entry_id, "dictionary": name}
            | {"status": "present" if name in listed_in[entry_id] else "absent"}
            | _PUBLISHED
            for name in DICTIONARIES
        ]
