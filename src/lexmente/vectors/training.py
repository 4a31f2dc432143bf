"""Train skip-gram vectors with gensim."""

import random
from collections.abc import Iterator, Sequence
from importlib.util import find_spec

import numpy as np

from lexmente.domain.errors import InputError, MissingExtraError
from lexmente.domain.progress import Progress, quietly
from lexmente.vectors.corpus import TokenizedCorpus
from lexmente.vectors.recipes import VectorRecipe
from lexmente.vectors.space import Space, unit

FEWEST_WORDS = 2
_BUCKETS, _BUCKETS_A_WORD = 500_000, 100  # rows that the character n-grams share, at most


class TooLittleTextError(InputError):
    """Too few words are common enough to get a vector."""


def require_gensim() -> None:
    if find_spec("gensim") is None:
        raise MissingExtraError("Training word vectors (on Python 3.11 to 3.13)", "vectors")


def fit(
    corpus: TokenizedCorpus,
    forms: Sequence[str],
    recipe: VectorRecipe,
    seed: int = 0,
    jobs: int = 1,
    progress: Progress = quietly,
) -> Space:
    """Train on the corpus, each type written as in `forms`. One job gives repeatable vectors."""
    from gensim.models import FastText, Word2Vec

    counts = corpus.counts(forms, corpus.blocks)
    words = sum(tokens >= recipe.min_count for tokens in counts.values())
    if words < FEWEST_WORDS:
        raise TooLittleTextError(
            f"the corpus has {counts.total()} words, and {words} of them occur {recipe.min_count} "
            "times; give more text, or lower --min-count"
        )
    settings = {
        "sg": 1,
        "vector_size": recipe.dimensions,
        "window": recipe.window,
        "negative": recipe.negative,
        "hs": int(recipe.hierarchical),
        "alpha": recipe.learning_rate,
        "sample": recipe.downsampling,
        "min_count": recipe.min_count,
        "seed": seed,
        "workers": jobs,
    }
    if recipe.subwords:
        shortest, longest = recipe.subwords
        buckets = min(_BUCKETS_A_WORD * words, _BUCKETS)
        model = FastText(min_n=shortest, max_n=longest, bucket=buckets, **settings)
    else:
        model = Word2Vec(**settings)
    model.build_vocab_from_freq(counts)
    failures: list[Exception] = []

    def sentences() -> Iterator[list[str]]:
        """Every epoch in turn. Blocks are shuffled, lest the last file weigh the most."""
        chance, blocks, written = random.Random(seed), corpus.blocks, np.array(forms, object)
        order = [one for _ in range(recipe.epochs) for one in chance.sample(blocks, len(blocks))]
        try:
            for done, block in enumerate(order, start=1):
                yield from corpus.sentences(block, written)
                progress("Training", done, len(order))
        except Exception as error:  # raised in gensim's thread, it would hang the run
            failures.append(error)

    model.train(sentences(), total_words=counts.total() * recipe.epochs, epochs=1)
    if failures:
        raise failures[0]
    matrix = model.wv.vectors
    if recipe.centred:
        matrix = unit(matrix)
        matrix -= matrix.mean(axis=0)
    return Space(model.wv.index_to_key, matrix)
