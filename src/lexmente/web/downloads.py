"""Downloads that are whole, or else refused: never cut short."""

import asyncio
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from mimetypes import guess_type
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from datasette import Request, Response
from datasette.utils import sqlite_timelimit
from datasette.utils.asgi import BadRequest
from datasette.views.base import DatasetteError

from lexmente.domain.errors import InputError
from lexmente.formats.charts import CHART_FORMATS
from lexmente.formats.rows import write_rows
from lexmente.store.browsing import QueryError, whole_answer
from lexmente.web.site import NAME, Site
from lexmente.web.visits import Page

EXTENSIONS = ("json", "jsonl", "csv", "tsv", "xlsx", "tex", "md", *CHART_FORMATS)
DATASETTE_CSV = rf"/{NAME}(?:/(?P<table>[^/.]+))?\.csv$"
MOST_CHARACTERS = 200_000_000
_MILLISECONDS = 60_000
_PAGING = ("_next", "_size", "_shape")
_DRAWING = threading.Lock()  # matplotlib's settings are the whole process's


def download(page: Page, name: str, extension: str) -> Response:
    """Answer with the file that the command line would write."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"download.{extension}")
        if extension in CHART_FORMATS and page.chart:
            with _DRAWING:
                page.chart(path)
        elif extension not in CHART_FORMATS and page.rows is not None:
            write_rows(page.rows, output=path, columns=page.columns)
        else:
            raise InputError(f"this page has nothing to give as {extension}; use one of its links")
        body = path.read_bytes()
    disposition = "inline" if extension == "json" else "attachment"
    file_name = quote(f"{name.replace('/', '-')}.{extension}")
    headers = {"content-disposition": f"{disposition}; filename*=UTF-8''{file_name}"}
    kind = guess_type(path)[0] or "text/plain"
    return Response(body, 200, headers, kind + "; charset=utf-8" * kind.startswith("text/"))


async def whole_csv(site: Site, request: Request) -> Response:
    """Replace Datasette's CSV, which stops silently and lets cells run as formulas."""
    if request.args.get("_header") == "off":
        raise BadRequest("This CSV always has its header; leave _header out.")
    asked = parse_qsl(request.query_string, keep_blank_values=True)
    fields = [pair for pair in asked if pair[0] not in _PAGING]
    fields += [("_size", "1"), ("_nocount", "1"), ("_nofacet", "1")]
    shown = await site.client.get(f"{request.path.removesuffix('.csv')}.json?{urlencode(fields)}")
    if shown.status_code != 200 or "query" not in (about := shown.json()):
        status = shown.status_code if shown.is_error else 400
        raise DatasetteError("No rows to download: mend the query first.", status=status)

    def write() -> Response:
        with closing(site.connect()) as connection, sqlite_timelimit(connection, _MILLISECONDS):
            cursor = whole_answer(connection, about)
            names: list[str] = []
            for number, (name, *_) in enumerate(cursor.description, start=1):
                names.append(f"{name}:{number}" if name in names else name)
            page = Page(rows=_within_limit(names, cursor), columns=names)
            return download(page, request.url_vars["table"] or NAME, "csv")

    try:
        return await asyncio.get_running_loop().run_in_executor(site.executor, write)
    except QueryError as error:
        raise BadRequest(f"The download failed ({error}); narrow the query.") from None


def _within_limit(names: list[str], rows: Iterable[Any]) -> Iterator[dict[str, Any]]:
    size = 0
    for values in rows:
        size += len(repr(values))
        if size > MOST_CHARACTERS:
            raise BadRequest(f"Over {MOST_CHARACTERS:,} characters; narrow the query.")
        yield dict(zip(names, values, strict=True))
