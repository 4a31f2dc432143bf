"""Corpora: clean text to search, where documents come from, and whose labels count."""

import sqlalchemy as sa
from alembic import op

from lexmente.portuguese.cleaning import clean
from lexmente.portuguese.counted_words import words_of

revision = "0003"
down_revision = "0002"

# A sentence is indexed as it is written and, where cleaning changes it, also as cleaned.
FULL_TEXT = [
    """CREATE VIRTUAL TABLE sentences_fts USING FTS5 (text, cleaned,
        content="sentences", content_rowid="id", tokenize="unicode61 remove_diacritics 0")""",
    "INSERT INTO sentences_fts (sentences_fts) VALUES ('rebuild')",
    """CREATE TRIGGER sentences_indexed AFTER INSERT ON sentences BEGIN
        INSERT INTO sentences_fts (rowid, text, cleaned) VALUES (new.id, new.text, new.cleaned);
        END""",
    """CREATE TRIGGER sentences_unindexed AFTER DELETE ON sentences BEGIN
        INSERT INTO sentences_fts (sentences_fts, rowid, text, cleaned)
        VALUES ('delete', old.id, old.text, old.cleaned); END""",
]

# A fingerprint is the hash of the text, a colon, and more.
COPIES = """INSERT INTO document_copies SELECT {d}.id, e.id
    FROM {tables} corpora c CROSS JOIN documents e
    WHERE e.corpus_id = c.id AND c.id != {d}.corpus_id AND substr({d}.fingerprint, 25, 1) = ':'
    AND e.fingerprint BETWEEN substr({d}.fingerprint, 1, 25)
        AND substr({d}.fingerprint, 1, 24) || ';' AND e.id < {d}.id"""

# An annotation outranks the prediction; in a dispute, the commonest and then the latest does.
LABELS = """CREATE VIEW {name} AS
    SELECT p.instance_id, p.label AS predicted, p.confidence, p.model,
        CASE WHEN EXISTS (SELECT 1 FROM annotations a
            WHERE a.instance_id = p.instance_id AND NOT a.withdrawn AND {whose})
        THEN (SELECT a.label FROM standing_annotations a WHERE a.instance_id = p.instance_id
            GROUP BY a.label ORDER BY count(*) DESC, max(a.id) DESC LIMIT 1)
        ELSE p.label END AS label,
        coalesce((SELECT iif(count(DISTINCT a.label) > 1, 'disputed', max(a.provenance))
            FROM standing_annotations a WHERE a.instance_id = p.instance_id AND {whose}), p.method)
        AS method
    FROM predictions p"""


def upgrade() -> None:
    add_sources_and_copies()
    add_cleaned_text()
    op.add_column("corpus_tasks", sa.Column("lexicon", sa.Text()))
    op.execute("DROP VIEW current_labels")
    op.execute(LABELS.format(name="current_labels", whose="a.provenance = 'user'"))
    op.execute(LABELS.format(name="labels_with_standoff", whose="true"))


def add_sources_and_copies() -> None:
    def document(table: str, column: str, **options: bool) -> sa.Column[int]:
        key = sa.ForeignKey("documents.id", name=f"fk_{table}_{column}", ondelete="CASCADE")
        return sa.Column(column, sa.Integer(), key, nullable=False, **options)

    op.create_table(
        "document_sources",
        document("document_sources", "document_id"),
        sa.Column("path_key", sa.Text(), nullable=False, index=True),
        sa.PrimaryKeyConstraint("document_id", "path_key", name="pk_document_sources"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "document_copies",
        document("document_copies", "document_id"),
        document("document_copies", "original_id", index=True),
        sa.PrimaryKeyConstraint("document_id", "original_id", name="pk_document_copies"),
    )
    op.create_index("ix_documents_corpus_id_name", "documents", ["corpus_id", "name"])
    op.execute(sa.DDL(COPIES.format(d="d", tables="documents d CROSS JOIN")))
    paired = COPIES.format(d="new", tables="")
    op.execute(
        sa.DDL(f"CREATE TRIGGER copies_paired AFTER INSERT ON documents BEGIN {paired}; END")
    )


def add_cleaned_text() -> None:
    """A word that a PDF broke, or an address, was counted as several, so words are recounted."""
    for dropped in ("TRIGGER sentences_indexed", "TRIGGER sentences_unindexed"):
        op.execute(f"DROP {dropped}")
    op.execute("DROP TABLE sentences_fts")
    op.add_column("sentences", sa.Column("cleaned", sa.Text()))
    run = op.get_bind().exec_driver_sql
    stored = run("SELECT id, document_id, text, words FROM sentences WHERE words NOT NULL")
    changed = [
        (row, None if cleaned == row.text else cleaned, words)
        for row in stored
        for cleaned, words in [(clean(row.text).text, len(words_of(row.text)))]
        if (cleaned, words) != (row.text, row.words)
    ]
    for row, cleaned, words in changed:
        run("UPDATE sentences SET cleaned = ?, words = ? WHERE id = ?", (cleaned, words, row.id))
        growth = (words - row.words, row.document_id)
        run("UPDATE documents SET words = words + ? WHERE id = ?", growth)
    for statement in FULL_TEXT:
        op.execute(statement)
