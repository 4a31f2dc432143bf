"""Why a test is not written out."""

from enum import StrEnum


class Reason(StrEnum):
    """Each reason, as it is shown."""

    NO_ADJECTIVE = "The adverb has no base adjective."
    NO_NOUN = "We know no phrase with a related noun for this sense."
    NO_CLAUSE = "The adverb is in no clause with a verb."
    UNSURE = "We cannot make out the adverb's clause; try a shorter sentence."
    UNKNOWN_VERB = "We cannot conjugate the verb; check its spelling."
    PREDICATE = "The adverb is the predicate, so no clause is left without it."
    NO_SUBJECT = "The clause has no subject that can stand before its verb."
    NO_AGENT = "The clause is passive, and does not say who acts."
    NO_ORDER = "The clause is not something that one can be told to do."
    NO_PHRASE = "No noun phrase or prepositional phrase follows the adverb."
    NEGATIVE = "The clause is negative, which an exclamation with como cannot be."
    MODIFIED = "The words that go with the adverb do not fit this test."


OF_THE_WORD = frozenset({Reason.NO_ADJECTIVE, Reason.NO_NOUN})
"""The reasons that no other sentence would remove."""


class DeclinedError(Exception):
    """Raised where a test, or a whole clause, cannot be built."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
