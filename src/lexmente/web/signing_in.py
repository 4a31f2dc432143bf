"""Who may sign in, and the tokens that prove it."""

import hmac
import secrets
from collections.abc import Iterable

from lexmente.domain.errors import InputError, LexmenteError
from lexmente.workflows.workbench.selections import checked_name

COOKIE = "lexmente_annotator"
SIGN_IN, SIGN_OUT = "/sign-in", "/sign-out"
_SHORTEST_SECRET = 32


class SignInError(LexmenteError):
    def __init__(self) -> None:
        super().__init__("not signed in; open the link that `lexmente serve` printed for you")


class BlindError(LexmenteError):
    def __init__(self, batch: str) -> None:
        super().__init__(
            f"this would show the others' labels; first label all of the batch {batch}, "
            "or sign in with a link from `lexmente serve --adjudicator NAME`"
        )


class Annotators:
    """Each has one token, which is both in their link and in their cookie.

    `names` label blind, and `adjudicators` see every label. With no `secret`, tokens last as long
    as this object.
    """

    def __init__(
        self, names: Iterable[str], secret: str | None = None, adjudicators: Iterable[str] = ()
    ) -> None:
        if secret is not None and len(secret) < _SHORTEST_SECRET:
            raise InputError(f"LEXMENTE_SECRET is too short; use {_SHORTEST_SECRET} characters")
        key = (secret or secrets.token_hex(32)).encode()
        names = [checked_name("an annotator", name) for name in names]
        self._adjudicators = [checked_name("an adjudicator", name) for name in adjudicators]
        self.tokens = {
            name: hmac.new(key, name.encode(), "sha256").hexdigest()[:32]
            for name in (*names, *self._adjudicators)
        }

    def labels_blind(self, name: str | None) -> bool:
        """Where anyone does, so does a visitor with no name, or signing out would lift it."""
        return name not in self._adjudicators and bool(self.tokens.keys() - self._adjudicators)

    def links(self, address: str) -> dict[str, str]:
        return {name: f"{address}{SIGN_IN}?token={token}" for name, token in self.tokens.items()}

    def owner_of(self, token: str) -> str | None:
        for name, own in self.tokens.items():
            if hmac.compare_digest(own.encode(), token.encode()):
                return name
        return None
