"""Real servers on loopback, and clients for them."""

import json
import re
import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
import uvicorn

import lexmente
from lexmente.web.server import open_site
from lexmente.web.signing_in import Annotators

NOVEL = [
    "Francamente, a zebra Quixotina dormiu. Ela falou francamente com o dono.",
    "=1+1 disse francamente <script>alert(1)</script> a zebra. Saiu lentamente do pátio.",
    *(f"O relógio {a}{b} anda lentamente." for a in "BCDFGH" for b in "abcdefghij"),
]
NEWS = ["Felizmente, choveu ontem. O rio subiu rapidamente.", "O preço caiu zebralmente."]


class Client(httpx.Client):
    def sign_in(self, link):
        self.get(link)
        return self

    def submit(self, path, **fields):
        """Post as one of the site's forms would."""
        token = re.search(r'name="csrftoken" value="([^"]+)"', self.get("/batches").text)[1]
        return self.post(path, data=fields | {"csrftoken": token})


class Served:
    def __init__(self, lexicon, address, annotators, stack):
        self.lexicon, self.address, self.links = lexicon, address, annotators.links(address)
        self.tokens, self._stack = annotators.tokens, stack

    def client(self, name=None):
        client = Client(base_url=self.address, follow_redirects=True, trust_env=False, verify=False)
        client.timeout = 60  # the first visitor waits for the shipped data to be built
        self._stack.enter_context(client)
        return client.sign_in(self.links[name]) if name else client

    def script(self, name):
        """A client with no cookie, which sends the person's token as a header."""
        client = self.client()
        client.headers["authorization"] = f"Bearer {self.tokens[name]}"
        return client


@contextmanager
def serving(lexicon, blind=(), secret=None, port=0, **options):
    annotators = Annotators(blind, secret, adjudicators=["ana", "rui"])
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", port)))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        application = stack.enter_context(open_site(lexicon, annotators, **options))
        config = uvicorn.Config(application, lifespan="off", ws="none", log_config=None)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        yield Served(lexicon, f"http://127.0.0.1:{listener.getsockname()[1]}", annotators, stack)


@pytest.fixture(scope="session")
def stocked(shipped, tmp_path_factory):
    """A database with two small corpora. Shared: a test that labels draws its own batch."""
    folder = tmp_path_factory.mktemp("site")
    lexicon = lexmente.open(shutil.copy(shipped.database.path, folder / "odd #name.db"))
    for name, genre, texts in (("novel", "fiction", NOVEL), ("paper", "news", NEWS)):
        records = (json.dumps({"text": text, "genre": genre}) for text in texts)
        (folder / f"{name}.jsonl").write_text("\n".join(records))
        lexicon.add_corpus(name, [folder / f"{name}.jsonl"])
    return lexicon


@pytest.fixture(scope="session")
def site(stocked):
    with serving(stocked) as served:
        yield served


@pytest.fixture
def serve():
    """Start another server, for this test alone."""
    with ExitStack() as stack:
        yield lambda lexicon, **options: stack.enter_context(serving(lexicon, **options))


@pytest.fixture
def visitor(site):
    """Not signed in, so it sees only the shipped lexicon."""
    return site.client()


@pytest.fixture
def owner(site):
    return site.client("ana")


@pytest.fixture
def running():
    """`serving`, for a test that stops a server itself."""
    return serving


@pytest.fixture
def batch(site, request):
    """The name of a new batch of three instances."""
    name = f"{request.node.name[:60]} & co"
    drawn = site.client("ana").submit("/batches/draw.json", name=name, size=3, word="lentamente")
    assert drawn.json()["size"] == 3
    return name
