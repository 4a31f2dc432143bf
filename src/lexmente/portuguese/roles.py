"""Groups of the roles that `lexicon/portuguese/roles.toml` gives to words."""

from collections.abc import Sequence

from lexmente.domain.analysed import Token

VERBS = frozenset({"finite", "infinitive", "gerund"})
PAUSES = frozenset({"comma", "dash", "colon", "edge"})


def skipping(tokens: Sequence[Token], roles: tuple[str, ...]) -> int:
    """The place of the first token that has none of the roles."""
    place = 0
    while tokens[place].role in roles:
        place += 1
    return place
