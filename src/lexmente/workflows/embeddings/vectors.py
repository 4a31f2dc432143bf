"""Train, import, export, score and query word vectors in the registry."""

import hashlib
import os
import time
from collections.abc import Iterable
from dataclasses import asdict
from dataclasses import replace as changed
from pathlib import Path
from typing import Any

from lexmente.domain.errors import InputError, NotFoundError, unknown_name
from lexmente.domain.models import ModelRecord
from lexmente.domain.progress import Progress, quietly
from lexmente.formats.files import StrPath
from lexmente.formats.word2vec import read_vectors, write_vectors
from lexmente.formats.word_tests import Analogies, read_test_set
from lexmente.portuguese.spelling import sound_key
from lexmente.store import vectors as stored
from lexmente.store.database import Database
from lexmente.vectors.recipes import RECIPES, RESTRICTION
from lexmente.vectors.scoring import half_of, score_analogies, score_pairs
from lexmente.vectors.space import Space
from lexmente.vectors.training import fit, require_gensim
from lexmente.workflows.embeddings.vector_text import forms_for, tokenized


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Vectors:
    """The vectors of one database. Options are those of the `vectors` commands."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def train(
        self,
        name: str,
        files: StrPath | Iterable[StrPath] = (),
        *,
        corpora: str | Iterable[str] = (),
        recipe: str = "default",
        dimensions: int | None = None,
        window: int | None = None,
        negative: int | None = None,
        epochs: int | None = None,
        min_count: int | None = None,
        replace: bool = False,
        kind: str | None = None,
        encoding: str = "utf-8",
        seed: int = 0,
        jobs: int | None = None,
        progress: Progress = quietly,
    ) -> ModelRecord:
        """Train and register vectors. A setting that is given overrules the recipe's."""
        if recipe not in RECIPES:
            raise unknown_name("recipe", recipe, RECIPES)
        settings = {"dimensions": dimensions, "window": window, "negative": negative}
        settings |= {"epochs": epochs, "min_count": min_count}
        given: dict[str, Any] = {key: n for key, n in settings.items() if n is not None}
        chosen, jobs = changed(RECIPES[recipe], **given), jobs or every_core()
        require_gensim()
        stored.require_free(self._database, name, replace)
        corpora = [corpora] if isinstance(corpora, str) else corpora
        with tokenized(self._database, files, corpora, kind, encoding, jobs, progress) as corpus:
            started = time.process_time()
            space = fit(corpus, forms_for(corpus, chosen), chosen, seed, jobs, progress)
            metrics = {"settings": asdict(chosen), "sources": corpus.sources}
            about = {"id": name, "recipe": recipe, "seed": seed, "instances": corpus.size}
            about["fingerprint"] = corpus.fingerprint
            about["metrics"] = metrics | {"cpu_seconds": round(time.process_time() - started, 1)}
        return stored.register(self._database, about, space.words, space.matrix, replace)

    def import_file(
        self,
        name: str,
        path: StrPath,
        *,
        binary: bool | None = None,
        encoding: str = "utf-8",
        replace: bool = False,
    ) -> ModelRecord:
        """Register a word2vec file. Its corpus is unknown, so the fingerprint is of its content."""
        stored.require_free(self._database, name, replace)
        words, matrix = read_vectors(path, binary, encoding)
        digest = hashlib.sha256(" ".join(words).encode())
        digest.update(matrix.data)
        about = {"id": name, "recipe": "imported", "seed": 0, "instances": 0}
        about |= {"fingerprint": digest.hexdigest()[:16], "metrics": {"sources": [Path(path).name]}}
        return stored.register(self._database, about, words, matrix, replace)

    def export(self, name: str, path: StrPath, *, binary: bool | None = None) -> None:
        space = self.open(name)
        write_vectors(path, space.words, space.matrix, binary)

    def open(self, name: str) -> Space:
        return Space(*stored.read(self._database, name))

    def evaluate(
        self,
        name: str,
        path: StrPath,
        *,
        restriction: int = RESTRICTION,
        half: str | None = None,
        encoding: str = "utf-8",
    ) -> list[dict[str, Any]]:
        """For analogies, a row for each section and their sums; for rated pairs, one row."""
        space, test_set = self.open(name), read_test_set(path, encoding)
        if isinstance(test_set, Analogies):
            return score_analogies(space, half_of(test_set, half), restriction)
        if half:
            raise InputError(f"{path}: holds rated pairs, and --half is for analogies; drop it")
        return [score_pairs(space, test_set)]

    def similar(self, name: str, word: str, *, top: int = 10) -> list[tuple[str, float]]:
        """The nearest words, with their cosines."""
        space = self.open(name)
        row = space.find(word)
        if row is None:
            raise NotFoundError(f"{word!r} has no vector in {name}; {_instead(space, word)}")
        return space.nearest(row, top)


def _instead(space: Space, word: str) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(word.lower(), space.words, scorer=OSA.distance, score_cutoff=2, limit=50)
    spellings = [other for other, _, _ in near if sound_key(other) == sound_key(word)]
    return (
        f"try {', '.join(spellings)}" if spellings else "check its spelling, or try a commoner word"
    )
