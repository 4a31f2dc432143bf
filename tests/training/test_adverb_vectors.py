import runpy
from collections import Counter
from pathlib import Path

import numpy as np

from lexmente.formats.shipped import data_path
from lexmente.lookup.index import Index
from lexmente.vectors.space import Space
from lexmente.workflows.shipped_data import rows as shipped_rows

AdverbVectors = runpy.run_path(Path(__file__).parents[2] / "training/adverb_vectors.py")[
    "AdverbVectors"
]


def test_derived_tables_follow_the_vectors(shipped):
    kinds = {
        label: [e for e in shipped.index.entries if e.labels == (label,) and e.adjective][:12]
        for label in ("MT", "MS")
    }
    directions = {"MT": [1, 0, 0], "MS": [0, 1, 0]}
    vectors = {
        form: directions[label]
        for label, entries in kinds.items()
        for entry in entries
        for form in (entry.lemma, entry.adjective)
    }
    strayed = kinds["MT"][0]
    vectors |= {strayed.lemma: directions["MS"], "plurianual": directions["MT"]}
    matrix = np.array(list(vectors.values())) + np.random.default_rng(0).normal(0, 0.05, 3)
    space = Space(list(vectors), matrix.astype(np.float32))
    index = Index(kinds["MT"] + kinds["MS"])
    derived = AdverbVectors(index, space, Counter(dict.fromkeys(vectors, 500)))

    near = {
        row["similar_id"] for row in derived.neighbours() if row["entry_id"] == kinds["MS"][0].id
    }
    assert len(near) == 5
    assert near < {entry.id for entry in kinds["MS"]}
    assert max(derived.places(), key=lambda row: row["drift"])["entry_id"] == strayed.id
    guesses, accuracy = derived.guesses()
    assert [(row["stem"], row["label"]) for row in guesses] == [("plurianual", "MT")]
    assert accuracy["vectors"] == 1


def test_the_shipped_rows_outlive_a_retired_entry(shipped):
    kept = [{"id": e.id} for e in shipped.index.entries if e.lemma != "semanalmente"]
    tables = {"entries": kept}
    shipped_rows._add_vectors(tables, data_path("lexicon"))
    named = {row[key] for row in tables["similar_entries"] for key in ("entry_id", "similar_id")}
    assert len(named) > 1000
    assert shipped.lookup("semanalmente").id not in named


def test_a_guess_knows_what_its_adjective_means(shipped):
    assert shipped.guess("embasbacadamente").label == "MS"
    assert shipped.guess("amontoadamente").label == "MV"
