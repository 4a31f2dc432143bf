"""Keep each annotator from the others' labels, until they have finished the batch."""

import asyncio
import re

from datasette import Response

from lexmente.store.database import Database
from lexmente.web.gate import Application, Message, Receive, Send
from lexmente.web.routes import ROUTES
from lexmente.web.signing_in import Annotators, BlindError
from lexmente.workflows.labelling.blinding import blind_batches

_OPEN = [re.compile(pattern) for pattern in ("/static/", *(route.pattern for route in ROUTES))]


def keeping_blind(site: Application, database: Database, annotators: Annotators) -> Application:
    """Our pages are told the `blind_batches`. Datasette's read whole tables, so they close."""

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        name, batches = scope["actor"] and scope["actor"]["id"], []
        if annotators.labels_blind(name):
            batches = await asyncio.to_thread(blind_batches, database, name)
        path = scope["raw_path"].decode("latin-1")  # as Datasette routes by it
        if batches and not any(pattern.match(path) for pattern in _OPEN):
            await Response.text(str(BlindError(batches[0])), 403).asgi_send(send)
        else:
            await site({**scope, "blind_batches": batches}, receive, send)

    return application
