"""Open the user's browser at their sign-in link."""

import html
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

_TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m"}
_LAUNCHERS = {"xdg-open", "sensible-browser"}  # with no display, these start a text browser


def open_browser(link: str, folder: Path) -> threading.Thread:
    """Every local user can read a process's arguments, so the browser is not given the link.

    It opens a page in `folder` that only we can read, and that leads there. A browser's command
    may last as long as its window, so this returns at once, with the thread that waits for it.
    """
    page = folder / "sign-in.html"
    page.touch(0o600)
    address = html.escape(link)
    page.write_text(
        '<!DOCTYPE html><meta charset="utf-8"><title>lexmente</title>'
        f'<meta http-equiv="refresh" content="0;url={address}">'
        f'<a href="{address}">Sign in to lexmente</a>',
        "utf-8",
    )
    thread = threading.Thread(target=_open, args=[page.as_uri()], daemon=True)
    thread.start()
    return thread


def _open(address: str) -> None:
    """A text browser would take over the server's terminal, so the printed link must do."""
    has_display = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    unwanted = _TEXT_BROWSERS if has_display else _TEXT_BROWSERS | _LAUNCHERS
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if Path(getattr(browser, "name", "")).name not in unwanted:
            browser.open_new_tab(address)
