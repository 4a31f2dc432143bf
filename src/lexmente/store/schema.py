"""The tables. Only a migration makes or changes them; a test holds the two together.

What each table means is told once, in `datasette/metadata.toml`.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    Boolean,
    CheckConstraint,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from lexmente.domain.lexicon import JUDGMENTS, PROVENANCES, SPELLING_KINDS, VARIETIES
from lexmente.domain.tasks import LANGUAGES

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _table(name: str, *parts: Any, **options: Any) -> Table:
    return Table(name, metadata, *parts, **options)


def _key(name: str = "id", kind: Any = Text) -> Column[Any]:
    return Column(name, kind, primary_key=True)


def _required(name: str, kind: Any = Text, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _optional(*names: str) -> list[Column[Any]]:
    return [Column(name, Text) for name in names]


def _flag(name: str) -> Column[Any]:
    return Column(name, Boolean, nullable=False, server_default=text("0"))


def _part_of(name: str, parent: str, **options: Any) -> Column[Any]:
    """A reference to the row that this one is deleted with."""
    return Column(name, ForeignKey(parent, ondelete="CASCADE"), nullable=False, **options)


def _key_to(name: str, parent: str, **options: Any) -> Column[Any]:
    """Like `_part_of`, for a column of the primary key."""
    return _part_of(name, parent, primary_key=True, **options)


def _one_of(name: str, values: Iterable[str], *, nullable: bool = False) -> list[Any]:
    listed = ", ".join(f"'{value}'" for value in values)
    check = CheckConstraint(f"{name} IN ({listed})", name=name)
    return [Column(name, Text, nullable=nullable), check]


def _provenance() -> list[Any]:
    return _one_of("provenance", PROVENANCES)


def _label_of(scheme: str, label: str) -> ForeignKeyConstraint:
    return ForeignKeyConstraint([scheme, label], ["labels.scheme", "labels.code"])


meta = _table("meta", _key("key"), _required("value"))

# Schemes

schemes = _table(
    "schemes",
    _key(),
    _required("task"),
    _required("name"),
    *_optional("source"),
    *_provenance(),
)
labels = _table(
    "labels",
    _key_to("scheme", "schemes.id"),
    _key("code"),
    *_optional("parent"),
    _required("name"),
    _required("definition"),
    *_optional("example"),
    Column("frequency", Integer),
    _flag("is_group"),
    _required("position", Integer),
    *_provenance(),
    _label_of("scheme", "parent"),
)
label_mappings = _table(
    "label_mappings",
    _key("from_scheme"),
    _key("from_label"),
    _key("to_scheme"),
    _key("to_label"),
    *_optional("condition", "if_polarity", "if_lemmas"),
    _flag("flips_polarity"),
    *_provenance(),
    _label_of("from_scheme", "from_label"),
    _label_of("to_scheme", "to_label"),
)

tasks = _table(
    "tasks",
    _key("name"),
    *_one_of("language", LANGUAGES),
    Column("scheme", ForeignKey("schemes.id"), nullable=False),
    *_provenance(),
)

task_targets = _table("task_targets", _key_to("task", "tasks.name"), _key("lemma"))
former_labels = _table(
    "former_labels",
    _key_to("scheme", "schemes.id"),
    _key("code"),
    _required("label"),
    _label_of("scheme", "label"),
)
usage_entries = _table(
    "usage_entries", _key(), _required("task"), _required("lemma"), _required("variants")
)
usages = _table(
    "usages",
    _part_of("entry_id", "usage_entries.id"),
    _key("scheme"),
    _key("label"),
    _required("position", Integer),
    *map(_required, ("gloss", "paraphrase", "examples", "rules")),
    Column("share", Float),
    *_provenance(),
    _label_of("scheme", "label"),
)

# The lexicon

entries = _table(
    "entries",
    _key(),
    _required("lemma", unique=True),
    _required("folded", index=True),
    *_one_of("kind", ("word", "multiword")),
    *_optional("adjective", "reduced"),
    *_one_of("variety", VARIETIES, nullable=True),
    *_provenance(),
    *_optional("edited"),
)
senses = _table(
    "senses",
    _key(),
    _part_of("entry_id", "entries.id", index=True),
    _required("position", Integer),
    _required("scheme"),
    _required("label"),
    *_optional("gloss", "english", "paraphrase", "example"),
    Column("share", Float),
    *_provenance(),
    *_optional("source"),
    _flag("withdrawn"),
    *_optional("variety", "edited", "replaces"),
    _label_of("scheme", "label"),
    CheckConstraint("share BETWEEN 0 AND 1", name="share"),
    CheckConstraint("provenance != 'published' OR source IS NOT NULL", name="source"),
)
spellings = _table(
    "spellings",
    _key("form"),
    _part_of("entry_id", "entries.id", index=True),
    *_one_of("kind", SPELLING_KINDS),
    *_provenance(),
)
equivalents = _table(
    "equivalents",
    _key_to("sense_id", "senses.id"),
    _key_to("entry_id", "entries.id", index=True),
    *_provenance(),
)
frequency_corpora = _table(
    "frequency_corpora",
    _key("name"),
    _required("description"),
    _required("words", Integer),
    *_provenance(),
)
frequencies = _table(
    "frequencies",
    _key_to("entry_id", "entries.id"),
    _key_to("corpus", "frequency_corpora.name"),
    _required("tokens", Integer),
    Column("dispersion", Float),
    *_provenance(),
    CheckConstraint("tokens > 0", name="tokens"),
)
entry_vectors = _table(
    "entry_vectors",
    _key_to("entry_id", "entries.id"),
    _required("tokens", Integer),
    _required("x", Float),
    _required("y", Float),
    Column("drift", Float),
    *_provenance(),
)
similar_entries = _table(
    "similar_entries",
    _key_to("entry_id", "entries.id"),
    _key_to("similar_id", "entries.id", index=True),
    _required("similarity", Float),
    *_provenance(),
)
tests = _table(
    "tests",
    _key(),
    _required("position", Integer),
    _required("kind"),
    _required("description"),
    _required("template"),
    *_provenance(),
)
class_judgments = _table(
    "class_judgments",
    _key_to("test_id", "tests.id"),
    _key("scheme"),
    _key("label"),
    *_one_of("judgment", JUDGMENTS),
    *_provenance(),
    _label_of("scheme", "label"),
)
word_judgments = _table(
    "word_judgments",
    _key_to("sense_id", "senses.id"),
    Column("test_id", ForeignKey("tests.id"), primary_key=True),
    *_one_of("judgment", JUDGMENTS),
    *_provenance(),
)
imported_edits = _table("imported_edits", _key("stamp"), _required("cells"))

triggers = _table(
    "triggers",
    _key("lemma"),
    _required("upos"),
    _required("labels"),
    _required("frame"),
    _required("polarity"),
    *_optional("follows", "takes"),
    *_provenance(),
)
dictionaries = _table(
    "dictionaries",
    _key("name"),
    *_optional("title", "edition"),
    Column("headwords", Integer),
    *_provenance(),
)
headwords = _table(
    "headwords",
    _key_to("dictionary", "dictionaries.name"),
    _key("form"),
)
coverage = _table(
    "coverage",
    _key_to("entry_id", "entries.id"),
    _key_to("dictionary", "dictionaries.name"),
    *_one_of("status", ("present", "absent")),
    *_provenance(),
)

# The thesis, as printed

thesis_rows = _table(
    "thesis_rows",
    _key("row", Integer),
    _required("form"),
    _required("frequency", Integer),
    _required("classes"),
    _required("form_in_b"),
    _required("dictionaries"),
    Column("entry_id", ForeignKey("entries.id"), nullable=False, index=True),
)
thesis_sample = _table(
    "thesis_sample",
    _key("row", Integer),
    _key("label"),
    Column("entry_id", ForeignKey("entries.id"), nullable=False, index=True),
    _required("instances", Integer),
)
errata = _table(
    "errata",
    _key("part"),
    _key("row", Integer),
    _key("field"),
    *_optional("printed", "corrected"),
    _required("reason"),
)
printed_figures = _table(
    "printed_figures",
    _key("paper"),
    _key("table"),
    _key("row"),
    _key("column"),
    _required("value", Float),
)

# Text and its labels

corpora = _table("corpora", _key(kind=Integer), _required("name", unique=True))
documents = _table(
    "documents",
    _key(kind=Integer),
    _part_of("corpus_id", "corpora.id"),
    _required("name"),
    _required("fingerprint"),
    _required("words", Integer),
    _required("metadata", server_default="{}"),
    Column("resume_at", Integer),  # characters stored so far; null once the document is whole
    UniqueConstraint("corpus_id", "fingerprint"),
    Index("ix_documents_corpus_id_name", "corpus_id", "name"),
    CheckConstraint("json_valid(metadata)", name="metadata"),
)

document_sources = _table(
    "document_sources",
    _key_to("document_id", "documents.id"),
    Column("path_key", Text, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

document_copies = _table(  # a trigger fills it
    "document_copies",
    _key_to("document_id", "documents.id"),
    _key_to("original_id", "documents.id", index=True),
)
document_fields = _table(  # an index of `documents.metadata`, which triggers keep
    "document_fields",
    _key("name"),
    _key("value", Text(collation="NOCASE")),
    _key("document_id", Integer),
    sqlite_with_rowid=False,
)
sentences = _table(
    "sentences",
    _key(kind=Integer),
    _part_of("document_id", "documents.id", index=True),
    Column("start", Integer),
    _required("text"),
    Column("words", Integer),  # null outside the stored corpora
    _required("copy_key", Integer, index=True),  # shared by repeats of a sentence
    *_optional("cleaned"),  # null where cleaning changes nothing
)
sentence_trees = _table(
    "sentence_trees",
    _key_to("sentence_id", "sentences.id"),
    _required("conllu", LargeBinary),  # the sentence's lines in UTF-8, compressed with zlib
)
corpus_tasks = _table(
    "corpus_tasks",
    _key_to("corpus_id", "corpora.id"),
    _key("task"),
    _required("model"),
    _required("last_sentence", Integer),  # the model has labelled the sentences up to this id
    *_optional("lexicon"),  # a fingerprint of the words and labels that the model was given
)
instances = _table(
    "instances",
    _key(kind=Integer),
    _part_of("sentence_id", "sentences.id"),
    _required("task"),
    _required("start", Integer),
    _required("end", Integer),
    _required("lemma"),
    *_one_of("split", ("train", "test")),
    _flag("reserved"),  # a user put this stored instance in the test split
    Index("ix_instances_lemma", "lemma", "task", "sentence_id", "start"),
    UniqueConstraint("sentence_id", "task", "start", "end"),
    CheckConstraint('start >= 0 AND "end" > start', name="offsets"),
    sqlite_autoincrement=True,  # ids go out in spreadsheets, so none is used twice
)
annotations = _table(
    "annotations",
    _key(kind=Integer),
    _part_of("instance_id", "instances.id", index=True),
    _required("scheme"),
    _required("label"),
    *_optional("also"),
    _required("attributes", server_default="{}"),
    _required("annotator"),
    _flag("adjudicates"),
    _flag("withdrawn"),
    *_provenance(),
    _required("created_at", server_default=text("CURRENT_TIMESTAMP")),
    _flag("bare"),
    Column("upholds", Integer),  # an annotation of the same instance, so they are deleted together
    *_optional("sense"),  # null where only a class was given; `named_senses` keeps it up to date
    _label_of("scheme", "label"),
    _label_of("scheme", "also"),
    CheckConstraint("json_valid(attributes)", name="attributes"),
)
spans = _table(
    "spans",
    _key_to("annotation_id", "annotations.id"),
    _key("role"),
    _key("start", Integer),
    _required("end", Integer),
    CheckConstraint('start >= 0 AND "end" > start', name="offsets"),
)
imported_annotations = _table(
    "imported_annotations",
    _key(kind=Integer),
    _part_of("annotation_id", "annotations.id"),
    _required("sheet"),
    UniqueConstraint("annotation_id", "sheet"),
)
batches = _table(
    "batches",
    _key(kind=Integer),
    _required("name", unique=True),
    _required("task"),
    _required("design"),  # how it was drawn
    _required("created_at", server_default=text("CURRENT_TIMESTAMP")),
    CheckConstraint("json_valid(design)", name="design"),
)
batch_instances = _table(
    "batch_instances",
    _key_to("batch_id", "batches.id"),
    _key("position", Integer),
    _part_of("instance_id", "instances.id", index=True),
)

# Models and what they produced

models = _table(
    "models",
    _key(),
    _required("task"),
    _required("recipe"),
    _required("seed", Integer),
    _required("fingerprint"),
    _required("instances", Integer),
    _required("metrics"),
    _flag("active"),
    *_provenance(),
    _required("created_at", server_default=text("CURRENT_TIMESTAMP")),
    CheckConstraint("json_valid(metrics)", name="metrics"),
    Index("ix_models_one_active", "task", unique=True, sqlite_where=text("active")),
)
model_weights = _table(
    "model_weights",
    _key_to("model_id", "models.id"),
    _required("arrays", LargeBinary),
)
predictions = _table(
    "predictions",
    _key_to("instance_id", "instances.id"),
    *_optional("model"),  # no foreign key: a prediction outlives its model
    _required("scheme"),
    *_optional("label"),  # null, like the model and the confidence, until the task has a model
    Column("confidence", Float),
    _required("method"),
    *_optional("sense"),
    _label_of("scheme", "label"),
    CheckConstraint("confidence BETWEEN 0 AND 1", name="confidence"),
)
runs = _table(
    "runs",
    _key(kind=Integer),
    _required("paper"),
    _required("experiment"),
    _required("learner"),
    _required("implementation"),
    _required("seed", Integer),
    _required("instances", Integer),
    _required("accuracy", Float),
    Column("published", Float),
    _required("model_written", Integer, server_default=text("0")),
    Column("f1", Float),  # where the paper publishes this in place of accuracy
    _required("created_at", server_default=text("CURRENT_TIMESTAMP")),
)
run_predictions = _table(
    "run_predictions",
    _key_to("run_id", "runs.id"),
    _key_to("instance_id", "instances.id", index=True),
    _required("fold", Integer),
    _required("label"),
    _required("predicted"),
)
vector_runs = _table(
    "vector_runs",
    _key("corpus"),
    _key("test_set"),
    _key("settings"),
    _key("seed", Integer),
    _required("tokens", Integer),
    _required("covered", Integer),
    _required("correct", Integer),
    _required("restricted_covered", Integer),
    _required("restricted_correct", Integer),
)
