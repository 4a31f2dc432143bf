"""The attributes of Mendes et al. (2016), Table 4, on Universal Dependencies.

The paper's PALAVRAS trees make a verb's arguments its siblings; here they are its dependents.
Our word classes stand in for its semantic tags, and its semantic roles have no counterpart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from lexmente.domain.trees import Tree
from lexmente.domain.words import Word
from lexmente.tasks.modality.words import classed_token

_ANCESTORS = ("parent", "grandparent", "great-grandparent")
_CONTEXT = 2  # words on each side


def paper_features(words: Sequence[Word], tree: Tree, start: int) -> dict[str, Counter[str]]:
    """Count each set of attributes for the trigger at `start`."""
    tokens = [classed_token(word[:4]) for word in words]
    own = next(place for place, word in enumerate(words) if word.end > start)

    def node(name: str, place: int, whole: bool = True) -> Iterator[str]:
        yield f"{name} tag={words[place].upos}"
        yield f"{name} function={tree.relations[place]}"
        if whole:
            yield from (f"{name} {pair}" for pair in words[place].feats.split("|") if pair != "_")
            yield from (f"{name} class={kind}" for kind in tokens[place].classes)

    above = tree.ancestors(own)
    sets = {
        "bag of words": Counter(f"word={token.form}" for token in tokens if token.form.isalnum()),
        "trigger": Counter(node("trigger", own)),
        "context": Counter(
            f"{'left' if place < own else 'right'} {cue}"
            for place in range(max(own - _CONTEXT, 0), min(own + _CONTEXT + 1, len(words)))
            if place != own
            for cue in (
                f"tag={words[place].upos}",
                f"word={tokens[place].form}",
                f"lemma={tokens[place].lemma}",
            )
        ),
    }
    for name, place in zip(_ANCESTORS, above, strict=False):
        sets["trigger"].update(node(name, place, whole=False))
    sets["path"] = Counter(cue for place in (own, *above) for cue in node("path", place, False))
    verb = above[0] if above and tree.relation(own) == "aux" else own
    for place in sorted({verb, *tree.dependents(verb)} - {own}):
        sets["path"].update(node("left sibling" if place < own else "right sibling", place))
    return sets
