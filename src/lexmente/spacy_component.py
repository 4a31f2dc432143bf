"""A spaCy component: `nlp.add_pipe("lexmente")` puts a task's targets in `doc.spans[task]`.

A span's label is its class, its id the sense and its `kb_id` the lemma. The group's
`attrs["scores"]` holds the confidences, as in spaCy's own span categorizer, and
`attrs["kinds"]` the kinds of adverb.
"""

from collections.abc import Iterable, Iterator
from itertools import tee

from lexmente.api import Lexicon
from lexmente.domain.adverb_kinds import Kinds
from lexmente.domain.errors import MissingExtraError

try:
    from spacy.language import Language
    from spacy.tokens import Doc
except ImportError:
    raise MissingExtraError("The spaCy component", "spacy") from None


class Component:
    def __init__(
        self, db: str | None, task: str, model: str | None, kind: Kinds | None = None
    ) -> None:
        self._annotator = Lexicon(db).annotator(task, model).of_kind(kind)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """Batches are by length of text, so spaCy's `batch_size` is not used."""
        docs, ahead = tee(docs)
        name = self._annotator.task.name
        found = self._annotator.annotate_texts(doc.text for doc in ahead)
        for doc, hits in zip(docs, found, strict=True):
            spans = (
                doc.char_span(
                    hit.start,
                    hit.end,
                    label=hit.label or "",
                    kb_id=hit.lemma,
                    span_id=hit.sense or "",
                    alignment_mode="expand",
                )
                for hit in hits
            )
            doc.spans[name] = [span for span in spans if span is not None]
            doc.spans[name].attrs["scores"] = [hit.confidence for hit in hits]
            doc.spans[name].attrs["kinds"] = [hit.kind for hit in hits]
            yield doc


@Language.factory(
    "lexmente", default_config={"db": None, "task": "adverbs", "model": None, "kind": None}
)
def make_component(
    nlp: Language,
    name: str,
    db: str | None,
    task: str,
    model: str | None,
    kind: str | list[str] | None,
) -> Component:
    return Component(db, task, model, kind)
