"""An annotation is its value with its own spans and attributes, and imports are remembered."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _has_components(name: str) -> str:
    return f"(length({name}.attributes) > 2 OR {name}.id IN (SELECT annotation_id FROM spans))"


# Earlier releases showed a label without components with the latest earlier ones of anybody.
# What was a person's own is now written out, and an adjudication names whose it took.
KEEP_WHAT_USERS_SAW = [
    f"""CREATE TEMP TABLE shown AS SELECT a.id, a.adjudicates, (
        SELECT max(b.id) FROM annotations b WHERE b.instance_id = a.instance_id AND b.id < a.id
        AND b.provenance = 'user' AND NOT b.withdrawn AND {_has_components("b")}
        AND (a.adjudicates OR b.annotator = a.annotator)) AS earlier
    FROM annotations a
    WHERE a.provenance = 'user' AND a.label != 'none' AND NOT {_has_components("a")}""",
    "DELETE FROM shown WHERE earlier IS NULL",
    """UPDATE annotations SET upholds = earlier FROM shown
    WHERE shown.id = annotations.id AND shown.adjudicates""",
    """UPDATE annotations SET attributes = b.attributes
    FROM shown JOIN annotations b ON b.id = shown.earlier
    WHERE shown.id = annotations.id AND NOT shown.adjudicates""",
    """INSERT INTO spans (annotation_id, role, start, "end")
    SELECT shown.id, role, start, "end" FROM shown JOIN spans ON annotation_id = earlier
    WHERE NOT adjudicates""",
    "DROP TABLE shown",
    """UPDATE annotations SET bare = 1 WHERE provenance = 'user' AND also IS NULL
    AND json_remove(attributes, '$.original') = '{}'
    AND id NOT IN (SELECT annotation_id FROM spans)""",
    """INSERT INTO imported_annotations (annotation_id, sheet)
    SELECT id, '' FROM annotations WHERE provenance = 'user' ORDER BY id""",
]


def _has_more(first: str, second: str) -> str:
    """Whether one annotation has a stretch or an attribute that the other lacks."""
    spans = 'SELECT role, start, "end" FROM spans WHERE annotation_id = {}.id'
    attributes = "SELECT key, value FROM json_each({}.attributes) WHERE key != 'original'"
    return " OR ".join(
        f"EXISTS ({rows.format(first)} EXCEPT {rows.format(second)})"
        for rows in (spans, attributes)
    )


VIEWS = [
    f"""CREATE VIEW disputes AS
    SELECT a.instance_id, a.id AS first_id, b.id AS second_id
    FROM standing_annotations a
    JOIN standing_annotations b ON b.instance_id = a.instance_id AND b.id > a.id
    WHERE a.label != b.label
        OR json_extract(a.attributes, '$.original') != json_extract(b.attributes, '$.original')
        OR NOT a.bare AND NOT b.bare AND a.label != 'none' AND (a.also IS NOT b.also
            OR {_has_more("a", "b")}
            OR {_has_more("b", "a")})""",
    "DROP VIEW labelled_instances",
    # Of annotations that agree, the latest that is more than a bare value speaks for all.
    """CREATE VIEW labelled_instances AS
    SELECT i.id, i.task, CASE c.name WHEN 'imported' THEN d.name ELSE c.name END AS corpus,
        i.lemma, s.text, i.start, i."end", a.label, a.also, a.provenance, i.split, i.sentence_id,
        whole.id AS annotation_id, whole.attributes
    FROM standing_annotations a JOIN annotations whole ON whole.id = coalesce(a.upholds, a.id)
    JOIN instances i ON i.id = a.instance_id JOIN sentences s ON s.id = i.sentence_id
    JOIN documents d ON d.id = s.document_id JOIN corpora c ON c.id = d.corpus_id
    WHERE NOT EXISTS (SELECT 1 FROM disputes WHERE instance_id = a.instance_id)
    AND NOT EXISTS (SELECT 1 FROM standing_annotations b
        WHERE b.instance_id = a.instance_id AND (NOT b.bare, b.id) > (NOT a.bare, a.id))""",
]


def upgrade() -> None:
    op.add_column(
        "annotations", sa.Column("bare", sa.Boolean(), server_default=sa.text("0"), nullable=False)
    )
    op.add_column("annotations", sa.Column("upholds", sa.Integer(), nullable=True))
    op.create_table(
        "imported_annotations",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("annotation_id", sa.Integer(), nullable=False),
        sa.Column("sheet", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["annotation_id"],
            ["annotations.id"],
            name=op.f("fk_imported_annotations_annotation_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imported_annotations")),
        sa.UniqueConstraint(
            "annotation_id", "sheet", name=op.f("uq_imported_annotations_annotation_id_sheet")
        ),
    )
    for statement in KEEP_WHAT_USERS_SAW + VIEWS:
        op.execute(statement)
