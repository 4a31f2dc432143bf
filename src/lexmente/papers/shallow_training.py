"""Remake the tagger's weights from a folder of public corpora."""

import hashlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from lexmente.domain.errors import InputError
from lexmente.domain.progress import Progress
from lexmente.formats.files import replacing
from lexmente.formats.morphobr import read_morphobr
from lexmente.papers.shallow_scores import read_treebank
from lexmente.portuguese.tagger.fitting import NetworkSettings
from lexmente.portuguese.tagger.model import ARRAYS, DESCRIPTION
from lexmente.portuguese.tagger.training import Corpora, Plan, train
from lexmente.workflows.reading import read_passages

SHIPPED_PLAN = Plan(
    teacher=NetworkSettings(width=128, distances=(1, 1, 2, 4, 1), profile_width=64, dropout=0.3),
    student=NetworkSettings(
        width=64, distances=(1, 2, 1), profile_width=40, dropout=0.05, rate=0.004, batch=48
    ),
    teachers=4,
    teacher_passes=12,
    student_passes=8,
    sentences_a_text=20_000,
    student_features=40_000,
)

TREEBANK = "corpora/treebanks/bosque-train.conllu.gz"
OTHER_TREEBANK = [f"corpora/treebanks/gsd-{part}.conllu.gz" for part in ("train", "dev")]
TEXTS = [f"corpora/text/{name}.txt.gz" for name in ("europarl", "essays", "lener", "machado")]
OLD_TEXT = "corpora/text/eltec.txt.gz"
DICTIONARY = [f"reference/morphobr-{name}.tsv.gz" for name in ("nouns", "adjectives", "adverbs")]
SOURCES = [TREEBANK, *OTHER_TREEBANK, *TEXTS, OLD_TEXT, *DICTIONARY]


def remake_tagger(data: Path, target: Path, progress: Progress, plan: Plan = SHIPPED_PLAN) -> None:
    """Train on the files under `data` that `SOURCES` names, and write the model into `target`."""
    missing = [name for name in SOURCES if not (data / name).is_file()]
    if missing:
        raise InputError(f"{data}: lacks {', '.join(missing)}; docs/data.md lists their sources")
    target.mkdir(parents=True, exist_ok=True)
    with replacing(target / ARRAYS) as arrays, replacing(target / DESCRIPTION) as description:
        model = train(read_corpora(data), plan, progress)
        hashes = {name: hashlib.sha256((data / name).read_bytes()).hexdigest() for name in SOURCES}
        replace(model, provenance={**model.provenance, "sha256": hashes}).save(arrays, description)


def read_corpora(data: Path) -> Corpora:
    return Corpora(
        treebank=read_treebank(data / TREEBANK),
        other_treebank=[s for name in OTHER_TREEBANK for s in read_treebank(data / name)],
        texts=[_sentences(data / name) for name in TEXTS],
        old_text=_sentences(data / OLD_TEXT),
        classes=_classes([data / name for name in DICTIONARY]),
    )


def _sentences(path: Path) -> list[str]:
    passages = read_passages(path, "lines")
    return [one.text[start:end] for one in passages for start, end in one.sentences()]


def _classes(paths: list[Path]) -> dict[str, set[str]]:
    """Each form's classes and features in MorphoBr."""
    classes = defaultdict(set)
    for path in paths:
        for form, _, kind, features in read_morphobr(path):
            if "DIM" in features or "AUG" in features:  # generated for nearly every word
                classes[form].add("graded")
            else:
                classes[form].update(kind + feature for feature in ["", *features])
    return classes
