"""Put the site together, and serve it."""

import asyncio
import signal
import socket
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from lexmente.api import Lexicon
from lexmente.domain.errors import DatabaseError, InputError
from lexmente.store.instances import check_annotators
from lexmente.web.access import guarded
from lexmente.web.browser import open_browser
from lexmente.web.gate import ANY_ADDRESS, LOOPBACK, Application, Gate, Message, Receive, Send
from lexmente.web.signing_in import Annotators
from lexmente.web.site import Site

_SECONDS_TO_FINISH = 10  # for the requests in hand, once the server is told to stop


@contextmanager
def open_site(
    lexicon: Lexicon,
    annotators: Annotators,
    *,
    host: str | None = None,
    url: str | None = None,
    snapshot: str | None = None,
) -> Iterator[Gate]:
    """The ASGI application.

    Visitors who are not signed in get a second Datasette over another file, so no route or query
    of theirs can touch the user's. That is the `snapshot`, or else a file of the shipped data.
    """
    with lexicon.database.reading() as connection:  # or every label of theirs would be refused
        check_annotators(connection, set(annotators.tokens))
    hosts = [name for name in (host, url and _host_of(url)) if name]
    with ExitStack() as stack:

        def application(shown: Lexicon) -> Application:
            site = Site(shown, annotators, is_snapshot=shown is not lexicon)
            return guarded(stack.enter_context(closing(site)), lexicon.database)

        if snapshot:
            public = application(_open_snapshot(lexicon, snapshot))
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="lexmente-"))
            public = _on_first_request(lambda: application(Lexicon(Path(folder, "shipped.db"))))
        yield Gate(application(lexicon), public, annotators, hosts)


def _on_first_request(build: Callable[[], Application]) -> Application:
    """Building the shipped data takes seconds, and most servers never have such a visitor."""
    built: Application | None = None
    building = asyncio.Lock()

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        nonlocal built
        async with building:
            built = built or await asyncio.to_thread(build)
        await built(scope, receive, send)

    return application


def serve(
    lexicon: Lexicon,
    annotators: Annotators,
    announce: Callable[[str], None],
    *,
    port: int,
    host: str | None = None,
    url: str | None = None,
    snapshot: str | None = None,
    open_as: str | None = None,
) -> None:
    """Serve until interrupted. `announce` is given the site's address.

    `open_as` names the annotator whom this machine's browser is opened for.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that our folders are removed
    with (
        suppress(KeyboardInterrupt),
        _listen(host or LOOPBACK[0], port) as listener,
        open_site(lexicon, annotators, host=host, url=url, snapshot=snapshot) as application,
        tempfile.TemporaryDirectory(prefix="lexmente-") as folder,
    ):
        address = url.rstrip("/") if url else _address(host, listener.getsockname())
        announce(address)
        if open_as:
            open_browser(annotators.links(address)[open_as], Path(folder))
        config = uvicorn.Config(
            application,
            log_level="warning",
            lifespan="off",
            ws="none",
            timeout_keep_alive=60,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        uvicorn.Server(config).run([listener])


def _host_of(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return parts.hostname
    raise InputError(f"--url {url}: give a scheme and a host only, as in https://example.org")


def _open_snapshot(lexicon: Lexicon, snapshot: str) -> Lexicon:
    if lexicon.database.on_disk and lexicon.database.path.samefile(snapshot):
        raise InputError(f"{snapshot}: is the database itself; make one with `export sqlite`")
    try:
        return Lexicon(snapshot)
    except DatabaseError as error:
        raise DatabaseError(str(error).replace("with --db", "with --snapshot")) from None


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise InputError(f"{host}, port {port}: {error}; choose another --host or --port") from None
    # Without this, a response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str | None, bound: Sequence[object]) -> str:
    name = socket.gethostname() if host in ANY_ADDRESS else host or LOOPBACK[0]
    return f"http://{f'[{name}]' if ':' in name else name}:{bound[1]}"
