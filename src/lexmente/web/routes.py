"""Every page of ours. Each also answers as `.json`, and with rows as `.csv`, `.xlsx` and so on."""

from lexmente.web import corpus_pages, lexicon_pages, model_pages, team_pages, text_pages
from lexmente.web.blindness import (
    refuse_adjudicating,
    refuse_counts,
    refuse_drawing_by_label,
    refuse_lines_by_label,
    refuse_run,
    refuse_users_model,
)
from lexmente.web.map_page import adverb_map
from lexmente.web.responding import Route
from lexmente.web.signing_in import SIGN_IN, SignInError
from lexmente.web.visits import Page, Visit


def refuse_link(visit: Visit) -> Page:
    """The gate has answered every good one."""
    raise SignInError


ROUTES = (
    Route("/", lexicon_pages.search, "search.html"),
    Route("/search", lexicon_pages.search, "search.html"),
    Route("/entry/{word}", lexicon_pages.entry, "entry.html"),
    Route("/schemes", lexicon_pages.schemes, "schemes.html"),
    Route("/scheme/{scheme}", lexicon_pages.scheme, "scheme.html"),
    Route("/class/{label}", lexicon_pages.label, "class.html"),
    Route("/class/{scheme}/{label}", lexicon_pages.label, "class.html"),
    Route("/map", adverb_map, "map.html"),
    Route("/compare", lexicon_pages.comparison, "compare.html"),
    Route("/annotate", text_pages.annotate, "annotate.html"),
    Route("/conjugate", text_pages.conjugate, "forms.html"),
    Route("/inflect", text_pages.inflect, "forms.html"),
    Route(
        "/concordance",
        corpus_pages.concordance,
        "concordance.html",
        private=True,
        if_blind=refuse_lines_by_label,
    ),
    Route(
        "/collocates",
        corpus_pages.collocations,
        "collocates.html",
        private=True,
        if_blind=refuse_counts,
    ),
    Route("/stats", corpus_pages.statistics, "stats.html", private=True, if_blind=refuse_counts),
    Route(
        "/candidates",
        corpus_pages.entry_candidates,
        "candidates.html",
        private=True,
        if_blind=refuse_counts,
    ),
    Route("/batches", team_pages.batches, "batches.html", private=True),
    Route("/batches/draw", team_pages.draw, writes=True, if_blind=refuse_drawing_by_label),
    Route("/review", team_pages.review, "review.html", private=True),
    Route("/review/label", team_pages.give_label, writes=True),
    Route("/review/undo", team_pages.undo_label, writes=True),
    Route("/agreement", team_pages.agreement, "agreement.html", private=True),
    Route("/adjudicate", team_pages.adjudication, "adjudicate.html", private=True),
    Route("/adjudicate/label", team_pages.adjudicate, writes=True, if_blind=refuse_adjudicating),
    Route("/adjudicate/undo", team_pages.undo_adjudication, writes=True),
    Route(SIGN_IN, refuse_link),
    Route("/models", model_pages.models, "models.html"),
    Route("/model/{model}", model_pages.model, "model.html", if_blind=refuse_users_model),
    Route("/runs", model_pages.runs, "runs.html", private=True),
    Route("/run/{run}", model_pages.run, "run.html", private=True, if_blind=refuse_run),
)
