"""Hooks the site into Datasette. Plugins load into every instance, so each hook checks which."""

from collections.abc import Awaitable, Callable
from typing import Any

from datasette import Request, Response, hookimpl
from datasette.app import Datasette
from jinja2 import Environment

from lexmente.store.browsing import ReadConnection
from lexmente.web.downloads import DATASETTE_CSV, whole_csv
from lexmente.web.routes import ROUTES
from lexmente.web.site import Site, add_functions
from lexmente.web.templating import GLOBALS, request_variables

Handler = Callable[[Site, Request], Awaitable[Response]]


@hookimpl
def register_routes(datasette: Datasette) -> list[tuple[str, Any]]:
    if not isinstance(datasette, Site):
        return []

    def view(handler: Handler) -> Any:
        async def respond(request: Request) -> Response:
            return await handler(datasette, request)

        return respond

    ours = [(route.pattern, view(route.respond)) for route in ROUTES]
    return [*ours, (DATASETTE_CSV, view(whole_csv))]


@hookimpl
def skip_csrf(datasette: Datasette) -> bool:
    """Only our routes write, and they check a token that outlasts a restart and names a person."""
    return isinstance(datasette, Site)


@hookimpl(trylast=True)  # after Datasette has added its own `escape_fts`
def prepare_connection(conn: ReadConnection, datasette: Datasette) -> None:
    if isinstance(datasette, Site):
        add_functions(conn)


@hookimpl
def prepare_jinja2_environment(env: Environment, datasette: Datasette) -> None:
    if isinstance(datasette, Site):
        env.globals.update(GLOBALS, is_snapshot=datasette.is_snapshot)


@hookimpl
def extra_template_vars(request: Request | None, datasette: Datasette) -> dict[str, Any]:
    return request_variables(datasette, request) if request and isinstance(datasette, Site) else {}
