"""Run a view, and answer with its page, its JSON or a download."""

import asyncio
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import parse_qs, unquote

from datasette import Request, Response

from lexmente.domain.errors import DatabaseError, InputError, LexmenteError, NotFoundError
from lexmente.web import languages
from lexmente.web.downloads import EXTENSIONS, download
from lexmente.web.signing_in import BlindError, SignInError
from lexmente.web.site import Site
from lexmente.web.visits import Page, Visit
from lexmente.workflows.labelling.blinding import blinded

_NO_INLINE_SCRIPTS = {"content-security-policy": "script-src 'self'"}
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")  # SQLite or UTF-8 cannot carry these
_STATUSES = {SignInError: 403, BlindError: 403, NotFoundError: 404, DatabaseError: 503}


@dataclass(frozen=True)
class Route:
    """`{name}` in the path is a field. A route that `writes` takes only an annotator's POST."""

    path: str
    view: Callable[[Visit], Page]
    template: str = "page.html"
    writes: bool = False

    @property
    def pattern(self) -> str:
        path = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+?)", self.path)
        extensions = "json" if self.writes else "|".join(EXTENSIONS)
        return rf"{path}(?:\.(?P<_format>{extensions}))?$"

    async def respond(self, site: Site, request: Request) -> Response:
        body = await request.post_body()
        pool = site.writer if self.writes else site.readers
        loop = asyncio.get_running_loop()
        answer = await loop.run_in_executor(pool, self._answer, site, request, body)
        if isinstance(answer, Response):
            return answer
        template = "sign_in.html" if answer.context.get("must_sign_in") else self.template
        html = await site.render_template(template, answer.context, request)
        response: Response = Response.html(html, answer.status, dict(_NO_INLINE_SCRIPTS))
        if request.args.get("lang") in languages.NAMES:
            response.set_cookie(languages.COOKIE, request.args["lang"], max_age=365 * 24 * 3600)
        return response

    def _answer(self, site: Site, request: Request, body: bytes) -> Response | Page:
        """A finished response, or a page to render. Bad input leaves the page's form standing."""
        extension = request.url_vars["_format"] or "html"
        path = request.path.removesuffix(f".{extension}")
        lexicon, name = site.lexicon(), request.actor and request.actor["id"]
        batches = request.scope.get("blind_batches", ())
        if batches and not self.writes:
            lexicon = blinded(lexicon, name, batches)
        visit = Visit(lexicon, path, {}, extension, name, batches)
        try:
            if self.writes and not visit.annotator:
                raise SignInError
            if self.writes and request.method != "POST":
                raise InputError("this address changes data; use POST")
            visit.fields = _fields(request, body)
            page = self.view(visit)
            if extension == "json" and page.data is not None:
                return _json(page.data, page.status)
            if extension != "html":
                return download(page, unquote(path).strip("/"), extension)
        except LexmenteError as error:
            said, status = {"error": str(error)}, _STATUSES.get(type(error), 400)
            if extension == "json":
                return _json(said, status)
            page = Page({**said, "must_sign_in": isinstance(error, SignInError)}, status=status)
        if page.redirect:
            return Response("", 303, {"location": page.redirect})
        return Page({**page.context, "visit": visit}, status=page.status)


def _json(data: Any, status: int) -> Response:
    text = json.dumps(data, ensure_ascii=False)
    return Response(text, status, content_type="application/json; charset=utf-8")


def _fields(request: Request, body: bytes) -> dict[str, list[str]]:
    parse = partial(parse_qs, errors="strict")
    try:
        fields = parse(request.scope["query_string"].decode())
        if request.headers.get("content-type", "").startswith("application/json"):
            fields |= _json_fields(json.loads(body))
        else:
            fields |= _form_fields(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"unreadable request ({error}); send UTF-8 fields or JSON") from None
    fields |= {name: [unquote(part)] for name, part in request.url_vars.items() if part}
    return {name: [_NOT_TEXT.sub(" ", v) for v in values] for name, values in fields.items()}


def _form_fields(body: bytes) -> dict[str, list[str]]:
    """A browser sends each line break as CRLF, which would move every offset after it."""
    fields = parse_qs(body.decode(), errors="strict")
    return {name: [v.replace("\r\n", "\n") for v in values] for name, values in fields.items()}


def _json_fields(data: Any) -> dict[str, list[str]]:
    """As a form would send them. A value that is no string stays JSON."""
    if not isinstance(data, dict):
        raise ValueError("the JSON is not an object")
    return {
        name: [
            item if isinstance(item, str) else json.dumps(item)
            for item in (value if isinstance(value, list) else [value])
            if item is not None
        ]
        for name, value in data.items()
    }
