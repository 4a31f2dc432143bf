"""Every page of ours. Each also answers as `.json`, and with rows as `.csv`, `.xlsx` and so on."""

from functools import partial

from lexmente.web import blindness, corpus_pages, lexicon_pages, model_pages, team_pages, text_pages
from lexmente.web.responding import Route
from lexmente.web.signing_in import SIGN_IN, SignInError
from lexmente.web.visits import Page, Visit


def refuse_link(visit: Visit) -> Page:
    """The gate answers every good sign-in link, so one that comes this far is bad."""
    raise SignInError


_private = partial(Route, private=True)
_counting = partial(_private, if_blind=blindness.refuse_counts)
_writing = partial(Route, writes=True)

ROUTES = (
    Route("/", lexicon_pages.search, "search.html"),
    Route("/search", lexicon_pages.search, "search.html"),
    Route("/entry/{word}", lexicon_pages.entry, "entry.html", if_blind=blindness.refuse_entry),
    Route("/schemes", lexicon_pages.schemes, "schemes.html"),
    Route("/scheme/{scheme}", lexicon_pages.scheme, "scheme.html"),
    Route("/class/{label}", lexicon_pages.label, "class.html"),
    Route("/class/{scheme}/{label}", lexicon_pages.label, "class.html"),
    Route("/map", lexicon_pages.adverb_map, "map.html"),
    Route("/compare", lexicon_pages.comparison, "compare.html"),
    Route("/annotate", text_pages.annotate, "annotate.html"),
    Route("/conjugate", text_pages.conjugate, "forms.html"),
    Route("/inflect", text_pages.inflect, "forms.html"),
    _private(
        "/concordance",
        corpus_pages.concordance,
        "concordance.html",
        if_blind=blindness.refuse_lines_by_label,
    ),
    _counting("/collocates", corpus_pages.collocations, "collocates.html"),
    _counting("/stats", corpus_pages.statistics, "stats.html"),
    _counting("/candidates", corpus_pages.entry_candidates, "candidates.html"),
    _private("/batches", team_pages.batches, "batches.html"),
    _writing("/batches/draw", team_pages.draw, if_blind=blindness.refuse_drawing_by_label),
    _private("/review", team_pages.review, "review.html"),
    _writing("/review/label", team_pages.give_label),
    _writing("/review/undo", team_pages.undo_label),
    _private("/agreement", team_pages.agreement, "agreement.html"),
    _private("/adjudicate", team_pages.adjudication, "adjudicate.html"),
    _writing("/adjudicate/label", team_pages.adjudicate, if_blind=blindness.refuse_adjudicating),
    _writing("/adjudicate/undo", team_pages.undo_adjudication),
    Route(SIGN_IN, refuse_link),
    Route("/models", model_pages.models, "models.html"),
    Route("/model/{model}", model_pages.model, "model.html", if_blind=blindness.refuse_users_model),
    _private("/runs", model_pages.runs, "runs.html"),
    _private("/run/{run}", model_pages.run, "run.html", if_blind=blindness.refuse_run),
)
