"""Run a view, and answer with its page, its JSON or a download."""

import asyncio
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, unquote

from datasette import Request, Response

from lexmente.domain.errors import DatabaseError, InputError, LexmenteError, NotFoundError
from lexmente.web import languages
from lexmente.web.downloads import EXTENSIONS, download
from lexmente.web.signing_in import SignInError, StaleFormError
from lexmente.web.site import Site
from lexmente.web.visits import Page, Visit
from lexmente.workflows.labelling.blinding import HiddenError

_NO_INLINE_SCRIPTS = {"content-security-policy": "script-src 'self'"}
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")  # SQLite or UTF-8 cannot carry these
_STATUSES = {
    SignInError: 403,
    StaleFormError: 403,
    HiddenError: 403,
    NotFoundError: 404,
    DatabaseError: 503,
}


@dataclass(frozen=True)
class Route:
    """`{name}` in the path is a field. A route that `writes` takes only an annotator's POST.

    A `private` one shows the user's own work, so it needs signing in, unless a snapshot publishes
    that work. `if_blind` may refuse a visitor who labels blind.
    """

    path: str
    view: Callable[[Visit], Page]
    template: str = "page.html"
    writes: bool = False
    private: bool = False
    if_blind: Callable[[Visit], None] | None = None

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
        try:
            return await _rendered(site, request, *answer)
        except LexmenteError as error:  # from a field that only the template reads
            return await refusal(site, request, error)

    def _answer(self, site: Site, request: Request, body: bytes) -> Response | tuple[str, Page]:
        """A finished response, or a template and its page. Bad input leaves the form standing."""
        extension = request.url_vars["_format"] or "html"
        path = request.path.removesuffix(f".{extension}")
        blind, name = request.scope.get("blind"), request.actor and request.actor["id"]
        lexicon = blind if blind and not self.writes else site.lexicon()
        visit = Visit(lexicon, path, {}, extension, name, blind and blind.database)
        template = self.template
        try:
            visit.fields = _fields(request, body)
            self._admit(site, request, visit)
            page = self.view(visit)
            if extension != "html" and not self.writes:  # a file cannot carry a notice
                visit.refuse_ignored()
            if extension == "json" and page.data is not None:
                return _json(page.data, page.status)
            if extension != "html":
                return download(page, unquote(path).strip("/"), extension)
        except LexmenteError as error:
            bare, page = _error_page(error)
            if extension == "json":
                return _json(page.context, page.status)
            if extension != "html" or isinstance(error, SignInError):
                template = bare  # a form here would lead to the download again
        if page.redirect:
            return Response("", 303, {"location": page.redirect})
        visit.echoing = True
        context = {**page.context, "visit": visit, "counts_labels": self.private and self.if_blind}
        return template, Page(context, status=page.status)

    def _admit(self, site: Site, request: Request, visit: Visit) -> None:
        if self.private and site.is_snapshot and not site.holds_corpora:
            raise SignInError
        if self.writes:
            name = visit.signed_in
            if request.method != "POST":
                raise InputError("this address changes data; use POST")
            if not request.scope["by_bearer"]:  # another site can make a browser send its cookie
                site.annotators.check_form(name, visit.text("csrftoken"))
        if self.if_blind and site.annotators.blind_as(visit.annotator):
            self.if_blind(visit)


async def refusal(site: Site, request: Request, error: LexmenteError) -> Response:
    """The answer to a request that no view could finish."""
    template, page = _error_page(error)
    if request.path.endswith(".json"):
        return _json(page.context, page.status)
    await site.invoke_startup()
    request = Request({"csrftoken": None, **request.scope}, request.receive)  # Datasette reads it
    return await _rendered(site, request, template, page)


def _error_page(error: LexmenteError) -> tuple[str, Page]:
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
    template = "sign_in.html" if isinstance(error, SignInError) else "page.html"
    return template, Page({"error": str(error)}, status=status)


async def _rendered(site: Site, request: Request, template: str, page: Page) -> Response:
    html = await site.render_template(template, page.context, request)
    response: Response = Response.html(html, page.status, dict(_NO_INLINE_SCRIPTS))
    if request.args.get("lang") in languages.NAMES:
        response.set_cookie(languages.COOKIE, request.args["lang"], max_age=365 * 24 * 3600)
    return response


def _json(data: Any, status: int) -> Response:
    text = json.dumps(data, ensure_ascii=False)
    return Response(text, status, content_type="application/json; charset=utf-8")


def _fields(request: Request, body: bytes) -> dict[str, list[str]]:
    is_json = request.headers.get("content-type", "").startswith("application/json")
    try:
        in_query = parse_qs(request.scope["query_string"].decode(), errors="strict")
        in_body = _json_fields(json.loads(body)) if is_json and body else _form_fields(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"unreadable request ({error}); send UTF-8 fields or JSON") from None
    in_path = {name: [unquote(part)] for name, part in request.url_vars.items() if part}
    fields: dict[str, list[str]] = {}
    for name, values in (*in_path.items(), *in_query.items(), *in_body.items()):
        fields.setdefault(name, []).extend(_NOT_TEXT.sub(" ", value) for value in values)
    return fields


def _form_fields(body: bytes) -> dict[str, list[str]]:
    """A browser sends each line break as CRLF, which would move every offset after it."""
    fields = parse_qs(body.decode(), errors="strict")
    return {name: [v.replace("\r\n", "\n") for v in values] for name, values in fields.items()}


def _json_fields(data: Any) -> dict[str, list[str]]:
    """Read a JSON body as form fields. A value that is not a string stays JSON."""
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
