"""Tell the user about a part of a file that was left as it is."""

import logging
from functools import lru_cache


@lru_cache(maxsize=100)  # a corpus's files are read twice
def notify(message: str) -> None:
    """The message goes to standard error, unless the program has set up logging."""
    logging.getLogger("lexmente").warning(message)
