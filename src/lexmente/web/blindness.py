"""Refusals for someone who labels blind. Other pages safely read their `BlindLexicon`.

A route names one of these as its `if_blind`, which runs before its view.
"""

from lexmente.store.registry import find_model
from lexmente.web.visits import BlindError, Visit
from lexmente.workflows.labelling.blinding import HiddenError


def refuse_counts(visit: Visit) -> None:
    """A page of counts can warn that hidden labels are left out, but a download cannot."""
    if visit.blind and visit.task.name in visit.blind.tasks:
        if visit.several("scheme"):
            raise _refusal(visit, "labels that are hidden from you cannot go into another scheme")
        if visit.format != "html":
            raise _refusal(visit, "this download would lack the labels that are hidden from you")


def refuse_lines_by_label(visit: Visit) -> None:
    """Other downloads of lines are whole, and each line says whether its label is hidden."""
    if _chooses_by_label(visit) or visit.several("scheme"):
        refuse_counts(visit)


def refuse_entry(visit: Visit) -> None:
    """An entry gives its examples' classes. Annotating them fails if one is a hidden item."""
    entry = visit.lexicon.lookup(visit.text("word"))
    if visit.blind and entry and entry.lemma in visit.lexicon.index.by_lemma:
        examples = [sense.example for sense in entry.senses if sense.example]
        list(visit.lexicon.annotate_many(examples))


def refuse_run(visit: Visit) -> None:
    """Refuse a run with hidden predictions, since its accuracy would give them away."""
    if visit.blind and visit.blind.hides_part_of_run(visit.number("run")):
        raise _refusal(visit, "this run's scores count labels that are hidden from you")


def refuse_users_model(visit: Visit) -> None:
    record = find_model(visit.lexicon.database, visit.text("model"))
    if visit.blind and record.provenance == "user" and record.task in visit.blind.tasks:
        raise _refusal(visit, "this model's scores may count labels that are hidden from you")


def refuse_drawing_by_label(visit: Visit) -> None:
    if _chooses_by_label(visit):
        raise HiddenError(
            "you label blind, and would know the label of every item in this batch; "
            "choose no class or sense, or ask an adjudicator to draw it"
        )


def refuse_adjudicating(visit: Visit) -> None:
    if visit.blind and visit.number("instance") in visit.blind.instances:
        raise _refusal(visit, "you cannot settle an item whose labels are hidden from you")


def _chooses_by_label(visit: Visit) -> bool:
    return any(map(visit.several, ("label", "class", "sense")))


def _refusal(visit: Visit, why: str) -> BlindError:
    return BlindError(visit.blind_batches, why)
