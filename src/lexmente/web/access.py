"""Decide, for each request, what its visitor may see of a site's database."""

import asyncio
import re
from contextlib import closing

from datasette import Request
from datasette.app import Datasette
from datasette.utils import tilde_decode

from lexmente.domain.errors import LexmenteError
from lexmente.store.blind_database import unfinished_items
from lexmente.store.browsing import all_of, tables_read
from lexmente.store.database import Database
from lexmente.web.gate import Application, Message, Receive, Send
from lexmente.web.responding import refusal
from lexmente.web.routes import ROUTES
from lexmente.web.signing_in import SignInError
from lexmente.web.site import NAME, Site
from lexmente.web.visits import BlindError, BlindLexicon

_OURS = re.compile("|".join(re.sub(r"\?P<\w+>", "", route.pattern) for route in ROUTES))
_TABLE = re.compile(rf"/{NAME}/([^/.]+)")


def guarded(site: Site, team_database: Database) -> Application:
    """The site's application. Unfinished batches are those of `team_database`, also for a snapshot.

    Our pages get the visitor's `BlindLexicon`, if they need one, as `blind` in the scope.
    Datasette's pages run any SQL, which could read past it, so they close to such a visitor.
    """
    application = Datasette.app(site)

    def admit(request: Request) -> BlindLexicon | None:
        name, blind = request.actor and request.actor["id"], None
        people = site.annotators.blind_as(name)
        if people and (items := unfinished_items(team_database, people)):
            blind = BlindLexicon(site.lexicon(), items, name)
        if not _OURS.match(request.scope["raw_path"].decode("latin-1")):  # as Datasette routes
            if blind and blind.database.instances:
                raise BlindError(blind.database.unfinished)
            if site.is_snapshot and _reads_private_table(site, request):
                raise SignInError
        return blind

    async def guard(scope: Message, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            if not re.fullmatch(rb"/static/[\w.-]+|/favicon\.ico", scope["raw_path"]):
                scope = {**scope, "blind": await asyncio.to_thread(admit, request)}
        except LexmenteError as error:
            await (await refusal(site, request, error)).asgi_send(send)
        else:
            await application(scope, receive, send)

    return guard


def _reads_private_table(site: Site, request: Request) -> bool:
    """Whether a table or query of Datasette's would be empty only because this is a snapshot."""
    sql = request.args.get("sql")
    if named := _TABLE.match(request.path):
        name, queries = tilde_decode(named[1]), Datasette.metadata(site, "queries", NAME)
        sql = queries[name]["sql"] if name in queries else all_of(name)
    if not sql or site.holds_corpora:
        return False
    with closing(site.connect()) as connection:
        return bool(tables_read(connection, sql) & site.private_tables)
