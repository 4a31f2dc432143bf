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


class Annotators:
    """Each has one token, which is both in their link and in their cookie.

    With no `secret`, tokens last as long as this object.
    """

    def __init__(self, names: Iterable[str], secret: str | None = None) -> None:
        if secret is not None and len(secret) < _SHORTEST_SECRET:
            raise InputError(f"LEXMENTE_SECRET is too short; use {_SHORTEST_SECRET} characters")
        key = (secret or secrets.token_hex(32)).encode()
        names = [checked_name("an annotator", name) for name in names]
        self.tokens = {
            name: hmac.new(key, name.encode(), "sha256").hexdigest()[:32] for name in names
        }

    def links(self, address: str) -> dict[str, str]:
        return {name: f"{address}{SIGN_IN}?token={token}" for name, token in self.tokens.items()}

    def owner_of(self, token: str) -> str | None:
        for name, own in self.tokens.items():
            if hmac.compare_digest(own.encode(), token.encode()):
                return name
        return None
