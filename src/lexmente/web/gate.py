"""What every request passes before Datasette sees it: host, origin, size and identity."""

import socket
from collections.abc import Awaitable, Callable, MutableMapping, Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from datasette import Request, Response

from lexmente.web import languages, signing_in

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

LOOPBACK = ("127.0.0.1", "localhost", "::1")
ANY_ADDRESS = ("0.0.0.0", "::")
LARGEST_BODY = 1_000_000  # bytes
_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"}
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (
        b"content-security-policy",  # Datasette's own pages have inline scripts
        b"default-src 'self' 'unsafe-inline' data:; base-uri 'none'; form-action 'self'; "
        b"frame-ancestors 'none'",
    ),
]


class Gate:
    """Sends signed-in annotators to `own`, and everyone else to `public`.

    In the scope, `actor` is who signed in, and `by_bearer` whether with a script's header.
    """

    def __init__(
        self,
        own: Application,
        public: Application,
        annotators: signing_in.Annotators,
        hosts: Sequence[str] = (),
    ) -> None:
        self._own, self._public, self._annotators = own, public, annotators
        self._expects_others = bool(hosts)
        self._hosts = {*LOOPBACK, *(host.lower() for host in hosts)}
        self._any_address = not self._hosts.isdisjoint(ANY_ADDRESS)
        if self._any_address:
            self._hosts.add(socket.gethostname().lower())

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        request = Request(scope, receive)
        if response := self._refusal(request) or self._sign_in(request):
            await response.asgi_send(send_guarded)
            return
        body = await _read_body(receive)
        if body is None:
            refusal = f"A request may hold {LARGEST_BODY:,} bytes; use the command line for more."
            await Response.text(refusal, 413).asgi_send(send_guarded)
            return

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        cookies, bearer = _cookies(request), _bearer_token(request)
        name = self._browser_user(request) if bearer is None else self._annotators.owner_of(bearer)
        # Other programs on the same host leave cookies too, some of which Datasette cannot parse.
        headers = [pair for pair in scope["headers"] if pair[0] != b"cookie"]
        if (language := cookies.get(languages.COOKIE)) in languages.NAMES:
            headers.append((b"cookie", f"{languages.COOKIE}={language}".encode()))
        scope = {**scope, "headers": headers, "actor": name and {"id": name}}
        scope["by_bearer"] = bearer is not None
        await (self._own if name else self._public)(scope, replay, send_guarded)

    def _browser_user(self, request: Request) -> str | None:
        """Use this port's cookie or, if there is none, one that was set on another port."""
        cookies = _cookies(request)
        if (token := cookies.get(_cookie_name(request))) is not None:
            return self._annotators.owner_of(token)
        tokens = (token for name, token in cookies.items() if name.startswith(signing_in.COOKIE))
        return next(filter(None, map(self._annotators.owner_of, tokens)), None)

    def _refusal(self, request: Request) -> Response | None:
        refusal: Response | None = None
        headers = request.headers
        if not self._is_own_host(headers.get("host", "")):
            refusal = Response.text("Unknown host; start `lexmente serve` with --url.", 400)
        elif not self._expects_others and not _PROXY_HEADERS.isdisjoint(headers):
            refusal = Response.text("Behind a proxy, start `lexmente serve` with --url.", 400)
        elif request.method not in ("GET", "HEAD", "POST"):
            refusal = Response.text("Use GET or POST.", 405, {"allow": "GET, HEAD, POST"})
        elif request.method == "POST" and _is_from_elsewhere(headers):
            refusal = Response.text("Another site may not post here.", 403)
        elif (token := _bearer_token(request)) is not None and not self._annotators.owner_of(token):
            said = "unknown token; send the one in the link that `lexmente serve` printed last"
            refusal = Response.json({"error": said}, 403)
        return refusal

    def _is_own_host(self, header: str) -> bool:
        """Answering to any name would let a web page read the site by DNS rebinding."""
        with suppress(ValueError):
            name = urlsplit(f"//{header}").hostname or ""
            return name in self._hosts or (self._any_address and bool(ip_address(name)))
        return False

    def _sign_in(self, request: Request) -> Response | None:
        """Answer a good sign-in link, or a request to sign out. The site explains a bad link."""
        token = request.args.get("token", "")
        if (request.method, request.path) == ("POST", signing_in.SIGN_OUT):
            token = ""
        elif request.path != signing_in.SIGN_IN or not self._annotators.owner_of(token):
            return None
        response: Response = Response.redirect("/", 303, {"cache-control": "no-store"})
        secure = request.scheme == "https"
        response.set_cookie(_cookie_name(request), token, httponly=True, secure=secure)
        return response


def _is_from_elsewhere(headers: dict[str, str]) -> bool:
    return "origin" in headers and headers["origin"].partition("://")[2] != headers["host"]


def _bearer_token(request: Request) -> str | None:
    """Another scheme, such as a proxy's Basic, is not meant for us."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _cookie_name(request: Request) -> str:
    """A browser keeps one set of cookies for all ports, so each server needs a name of its own."""
    port = request.headers["host"].rpartition(":")[2]
    return f"{signing_in.COOKIE}_{port}" if port.isascii() and port.isdigit() else signing_in.COOKIE


def _cookies(request: Request) -> dict[str, str]:
    pairs = (pair.strip().partition("=") for pair in request.headers.get("cookie", "").split(";"))
    return {name: value for name, _, value in pairs}


async def _read_body(receive: Receive) -> bytes | None:
    """The body, or None if it is too large or the client left before it was whole."""
    body = b""
    while len(body) <= LARGEST_BODY:
        message = await receive()
        if message["type"] != "http.request":
            break
        body += bytes(message.get("body", b""))
        if not message.get("more_body") and len(body) <= LARGEST_BODY:
            return body
    return None
