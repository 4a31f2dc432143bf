"""The settings of a training run, and the named ones."""

from dataclasses import dataclass

RESTRICTION = 30_000  # the commonest words, to which the paper restricts its first score


@dataclass(frozen=True, slots=True)
class VectorRecipe:
    """Skip-gram settings. The paper states no `epochs`; gensim made one pass in its day.

    `subwords` is the shortest and longest character n-gram. `unified` asks for lower case, one
    spelling a word and no punctuation; `centred`, for unit vectors less their mean.
    """

    dimensions: int = 100
    window: int = 5
    negative: int = 5
    hierarchical: bool = False
    learning_rate: float = 0.025
    downsampling: float = 0
    epochs: int = 1
    min_count: int = 5
    subwords: tuple[int, int] | None = None
    unified: bool = False
    centred: bool = False


RECIPES = {
    "default": VectorRecipe(
        dimensions=200,
        window=3,
        learning_rate=0.05,
        downsampling=1e-4,
        epochs=3,
        min_count=3,
        subwords=(3, 5),
        unified=True,
        centred=True,
    ),
    "words": VectorRecipe(
        window=3, learning_rate=0.04, downsampling=1e-4, epochs=10, unified=True, centred=True
    ),
    "paper": VectorRecipe(dimensions=400, window=10, negative=15),
}
