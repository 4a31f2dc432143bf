"""Who may sign in, and the tokens that prove it."""

import hmac
import secrets
from collections.abc import Iterable, Mapping

from lexmente.domain.errors import InputError, LexmenteError
from lexmente.domain.names import checked_name

COOKIE = "lexmente_annotator"  # followed by the port
SIGN_IN, SIGN_OUT = "/sign-in", "/sign-out"
_SHORTEST_SECRET = 32


class SignInError(LexmenteError):
    def __init__(self) -> None:
        super().__init__(
            "not signed in; open the link that `lexmente serve` printed for you, or send its "
            "token in the header `Authorization: Bearer TOKEN`"
        )


class StaleFormError(LexmenteError):
    """A browser's write lacks the CSRF token of the person who is signed in."""

    def __init__(self, signed_in: str, opened_by: str | None) -> None:
        cause = "this form is out of date, or did not come from this site"
        if opened_by:
            cause = f"this page was opened by {opened_by}, but {signed_in} is now signed in"
        super().__init__(f"nothing was stored, as {cause}; go back, reload the page and try again")


class Annotators:
    """The annotators' tokens: one each for their link, cookie and scripts, and one for forms.

    `names` label blind, and `adjudicators` see every label. Tokens follow from the `secret`; with
    none, they last as long as this object.
    """

    def __init__(
        self, names: Iterable[str], secret: str | None = None, adjudicators: Iterable[str] = ()
    ) -> None:
        if secret is not None and len(secret) < _SHORTEST_SECRET:
            raise InputError(f"LEXMENTE_SECRET is too short; use {_SHORTEST_SECRET} characters")
        key = secret or secrets.token_hex(32)
        names = [checked_name("an annotator", name) for name in names]
        adjudicators = [checked_name("an adjudicator", name) for name in adjudicators]
        self._blind = [name for name in names if name not in adjudicators]
        self.tokens = {name: _signature(key, name) for name in (*names, *adjudicators)}
        self.form_tokens = {name: _signature(token, "form") for name, token in self.tokens.items()}

    def blind_as(self, name: str | None) -> list[str]:
        """Whose unfinished batches a visitor must not see.

        For one with no name it is everyone's, or signing out would lift the blindness.
        """
        return [blind for blind in self._blind if name in (None, blind)]

    def links(self, address: str) -> dict[str, str]:
        return {name: f"{address}{SIGN_IN}?token={token}" for name, token in self.tokens.items()}

    def owner_of(self, token: str) -> str | None:
        return _owner(self.tokens, token)

    def check_form(self, name: str, form_token: str) -> None:
        if (opened_by := _owner(self.form_tokens, form_token)) != name:
            raise StaleFormError(name, opened_by)


def _signature(key: str, text: str) -> str:
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()[:32]


def _owner(tokens: Mapping[str, str], token: str) -> str | None:
    for name, own in tokens.items():
        if hmac.compare_digest(own.encode(), token.encode()):
            return name
    return None
