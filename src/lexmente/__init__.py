"""Portuguese -mente adverbs: a lexicon and the tools around it."""

from typing import TYPE_CHECKING

from lexmente.domain.errors import LexmenteError
from lexmente.domain.instances import Hit
from lexmente.domain.lexicon import Entry, Sense
from lexmente.domain.release import VERSION

if TYPE_CHECKING:
    from lexmente.api import Lexicon
    from lexmente.formats.files import StrPath

__all__ = ["Entry", "Hit", "LexmenteError", "Sense", "open"]
__version__ = VERSION


def open(path: "StrPath | None" = None, *, published: bool = False) -> "Lexicon":
    """Open a database, building it on first use.

    Without `path` it is the one that `LEXMENTE_DB` names, else the one in the user's data folder.
    """
    from lexmente.api import Lexicon

    return Lexicon(path, published=published)
