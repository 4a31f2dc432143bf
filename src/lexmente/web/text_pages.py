"""Pasted text, and the forms of a word."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from lexmente.domain.errors import InputError
from lexmente.formats.rows import NESTED_FORMATS, Row
from lexmente.portuguese import morphology
from lexmente.portuguese.morphology import Inflection, VerbForm
from lexmente.portuguese.morphology.lemma_checks import Lemma
from lexmente.web.visits import Page, Visit, link
from lexmente.workflows.explaining.explainer import explaining
from lexmente.workflows.explaining.wording import wording
from lexmente.workflows.reading import cut_text
from lexmente.workflows.tagging import tag_text

LONGEST_TEXT = 50_000  # characters
_LONGEST_EXPLAINED = 10_000  # each target is then read about a hundred times


def annotate(visit: Visit) -> Page:
    text, task = visit.text("text"), visit.task
    explain = visit.flag("explain")
    if len(text) > (longest := _LONGEST_EXPLAINED if explain else LONGEST_TEXT):
        verb = "explains" if explain else "takes"
        raise InputError(
            f"the text has {len(text):,} characters, and this page {verb} {longest:,}; "
            "use `lexmente annotate` for more"
        )
    annotator = visit.lexicon.annotator(task.name)
    if explain:
        nested = visit.format in ("html", *NESTED_FORMATS)
        annotator = explaining(annotator, visit.lexicon.database, nested=nested)
    hits = list(annotator.rows(cut_text(text), False, kind=visit.several("kind")))
    for hit in hits:
        del hit["file"]
    sentences = [
        {
            "text": sentence.text,
            "words": [
                word._asdict() | {"lx": tag}
                for word, tag in zip(sentence.words, sentence.tags, strict=True)
            ],
        }
        for sentence in (tag_text(text) if task.language == "pt" else ())
    ]
    data = {"hits": hits, "sentences": sentences}
    columns = [name for name in annotator.columns() if name != "file"]
    context = {**data, "pieces": list(_pieces(text, hits)), "wording": wording}
    return Page(context, hits, data, columns=columns)


def conjugate(visit: Visit) -> Page:
    variety = visit.text("variety").upper() or None
    return _forms_page(
        visit, partial(morphology.conjugate, variety=variety, courtesy=visit.flag("courtesy"))
    )


def inflect(visit: Visit) -> Page:
    return _forms_page(visit, partial(morphology.inflect, upos=visit.text("upos").upper() or None))


def _forms_page(visit: Visit, generate: Callable[[str], Sequence[Inflection | VerbForm]]) -> Page:
    """The forms of the word, with the listed lemmas that may be meant if it is not one of them."""
    word = visit.text("word")
    try:
        forms = generate(word) if word else []
    except morphology.NotALemmaError as error:
        if visit.format != "html" or not error.lemmas:
            raise
        return Page({"offers": _offers(error.lemmas)}, status=400)
    rows = [form._asdict() for form in forms]
    is_guess = bool(forms) and not any(form.known for form in forms)
    meant = morphology.listed_lemmas(forms[0].lemma) if is_guess else []
    return Page({"forms": rows, "is_guess": is_guess, "offers": _offers(meant)}, rows)


def _offers(lemmas: Sequence[Lemma]) -> list[tuple[str, str]]:
    """Each lemma once, with the address of its forms."""
    pages = (("conjugate" if upos == "VERB" else "inflect", lemma) for lemma, upos in lemmas)
    return [(lemma, link(page, word=lemma)) for page, lemma in dict.fromkeys(pages)]


def _pieces(text: str, hits: Sequence[Row]) -> Iterator[tuple[str, Row | None]]:
    """The text, cut so that each hit is a piece. A nested hit shows only in the table."""
    done = 0
    for hit in hits:
        if hit["start"] >= done:
            yield text[done : hit["start"]], None
            yield text[hit["start"] : hit["end"]], hit
            done = hit["end"]
    yield text[done:], None
