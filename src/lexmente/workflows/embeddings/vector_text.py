"""Turn files and stored corpora into the words that vectors are trained on."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from lexmente.domain.errors import InputError
from lexmente.domain.progress import Progress, quietly
from lexmente.formats.files import StrPath
from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.old_spelling import is_old_text, looks_old, modern_spellings
from lexmente.portuguese.spelling import normalise
from lexmente.portuguese.tokens import Tokenizer
from lexmente.store.database import Database
from lexmente.store.vectors import training_sentences
from lexmente.vectors.corpus import SENTENCE_END, Block, TokenizedCorpus
from lexmente.vectors.recipes import VectorRecipe
from lexmente.workflows.parallel import ordered_map
from lexmente.workflows.reading import Passage, as_paths, in_batches, read_each, read_passages

_tokenizer = cache(Tokenizer)


@contextmanager
def tokenized(
    database: Database,
    files: StrPath | Iterable[StrPath],
    corpora: Iterable[str] = (),
    kind: str | None = None,
    encoding: str = "utf-8",
    jobs: int = 1,
    progress: Progress = quietly,
) -> Iterator[TokenizedCorpus]:
    """Files and stored corpora, read once into a temporary file of four bytes a token."""
    sources = [read_passages(path, kind, encoding) for path in dict.fromkeys(as_paths(files))]
    sources += [_stored(database, name) for name in dict.fromkeys(corpora)]
    if not sources:
        raise InputError("no text to train on; give files, or name stored corpora with --corpus")

    def batches() -> Iterator[tuple[str, list[str]]]:
        done = 0
        for batch in ordered_map(_tokenize, read_each(sources, in_batches), jobs):
            yield batch
            progress("Tokenizing", done := done + len(batch[1]), None)

    with tempfile.TemporaryFile() as scratch:
        yield TokenizedCorpus.write(batches(), scratch)


def forms_for(corpus: TokenizedCorpus, recipe: VectorRecipe) -> Sequence[str]:
    """How the recipe writes each of the corpus's types; empty for those that it leaves out."""
    if not recipe.unified:
        return corpus.types
    forms = [normalise(token) if any(map(str.isalnum, token)) else "" for token in corpus.types]
    old_types = np.array(list(map(looks_old, corpus.types)))
    periods: dict[bool, list[Block]] = {True: [], False: []}
    for block in corpus.blocks:
        numbers = corpus.numbers(block)
        periods[is_old_text(int(old_types[numbers].sum()), len(numbers))].append(block)
    in_old, in_modern = (corpus.counts(forms, blocks) for blocks in periods.values())
    modern = modern_spellings(in_old, in_modern)
    return [modern.get(form, form) for form in forms]


def _stored(database: Database, name: str) -> Iterator[Passage]:
    return (Passage(text, name, layout="sentence") for text in training_sentences(database, name))


def _tokenize(batch: Sequence[Passage]) -> tuple[str, list[str]]:
    cut = _tokenizer().cut
    tokens: list[str] = []
    for passage in batch:
        for start, end in passage.sentences():
            tokens += chain.from_iterable(
                map(_words, cut(clean(passage.text[start:end]).text)[1::2])
            )
            tokens.append(SENTENCE_END)
    return batch[0].file, tokens


@lru_cache(200_000)
def _words(token: str) -> list[str]:
    """Contractions and clitics are split, unless only a tagger can tell them (nos, pelo)."""
    pieces = _tokenizer().pieces(token)
    if pieces[0].doubt:
        return [token]
    return [piece.form if piece.form.lower() == piece.key else piece.key for piece in pieces]
