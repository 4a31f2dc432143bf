"""No test here starts a real browser."""

import os
import re
import stat
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx
import pytest

from lexmente.web import server
from lexmente.web.browser import open_browser

LINK = "http://127.0.0.1:1/sign-in?token=abc"


class Browser(webbrowser.BaseBrowser):
    """Its window stays open until `closed` is set."""

    def __init__(self, name):
        super().__init__(name)
        self.opened, self.closed = [], threading.Event()

    def open(self, url, new=0, autoraise=True):
        self.opened.append(url)
        return self.closed.wait(60)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("name", "display", "opens"),
    [
        ("firefox", ":0", True),
        ("xdg-open", ":0", True),
        ("/opt/editor/browser.sh", "", True),
        ("xdg-open", "", False),
        ("www-browser", "", False),
        ("/usr/bin/lynx", ":0", False),
    ],
)
def test_no_text_browser_is_started_and_none_is_waited_for(
    monkeypatch, tmp_path, name, display, opens
):
    browser = Browser(name)
    monkeypatch.setattr(webbrowser, "get", lambda: browser)
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    opening = open_browser(LINK, tmp_path)
    assert opening.is_alive() or not opens
    browser.closed.set()
    opening.join()
    assert len(browser.opened) == opens


def test_having_no_browser_is_no_error(monkeypatch, tmp_path):
    def none():
        raise webbrowser.Error

    failures = []
    monkeypatch.setattr(webbrowser, "get", none)
    monkeypatch.setattr(threading, "excepthook", failures.append)
    open_browser(LINK, tmp_path).join()
    assert failures == []


@pytest.mark.parametrize(
    ("options", "name"),
    [
        (["--annotator", "ana", "--adjudicator", "eva"], "eva"),
        (["--annotator", " ana", "--annotator", "rui"], "ana"),
        (["--no-browser"], None),
    ],
)
def test_whom_the_browser_is_opened_for(command, monkeypatch, options, name):
    asked = []
    monkeypatch.setattr(server, "serve", lambda *_, open_as, **__: asked.append(open_as))
    command("serve", *options)
    assert asked == [name]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for a browser is a shell script")
def test_the_browser_is_signed_in_through_a_file_that_is_its_owners_alone(db, write):
    script = write("browser", '#!/bin/sh\necho "$@"\n')
    script.chmod(0o700)
    serve = [sys.executable, "-m", "lexmente", "--db", db, "serve", "--port", "0"]
    environment = os.environ | {"BROWSER": str(script), "LOGNAME": "bia"}
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=environment) as running:
        try:
            arguments = running.stdout.readline().strip()
            page = Path(url2pathname(urlsplit(arguments).path))
            link = re.search(r'url=([^"]+)', page.read_text("utf-8"))[1]
            assert link.partition("token=")[2] not in arguments
            assert [stat.S_IMODE(p.stat().st_mode) for p in (page, page.parent)] == [0o600, 0o700]
            home = httpx.get(link, follow_redirects=True, trust_env=False, timeout=60)
            assert "<strong>bia</strong>" in home.text
        finally:
            running.terminate()
    assert not page.exists()
