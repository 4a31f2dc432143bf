"""What every template can use, ours and Datasette's."""

from typing import Any
from urllib.parse import parse_qs, parse_qsl, urlencode

from datasette import Request

from lexmente.domain.release import VERSION
from lexmente.web import languages
from lexmente.web.site import Site
from lexmente.web.text_pages import LONGEST_TEXT
from lexmente.web.visits import PAGE_SIZE, link
from lexmente.workflows.entries.judgments import MARKS

# Datasette renders its error pages with these alone.
GLOBALS = {
    "_": languages.language("en"),
    "languages": languages.NAMES,
    "link": link,
    "longest_text": LONGEST_TEXT,
    "marks": MARKS,
    "page_size": PAGE_SIZE,
    "version": VERSION,
}


def request_variables(site: Site, request: Request) -> dict[str, Any]:
    fields = parse_qs(request.query_string)

    def query(**changes: object) -> str:
        """This page's query string with some fields changed, and from its first page."""
        kept = fields | {"page": None, "lang": None} | changes
        return "?" + urlencode({k: v for k, v in kept.items() if v is not None}, doseq=True)

    blind, name = request.scope.get("blind"), request.actor and request.actor["id"]
    asked = parse_qsl(request.query_string, keep_blank_values=True)
    return {
        "_": languages.language_of(request),
        "query_with": query,
        "csrftoken": lambda: site.annotators.form_tokens.get(name, ""),
        "labels_are_hidden": bool(blind and blind.database.instances),
        # Datasette's own list for its export form drops a filter on an empty value.
        "url_csv_hidden_args": [pair for pair in asked if pair[0] != "_labels"],
    }
