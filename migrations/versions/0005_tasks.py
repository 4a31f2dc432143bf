"""Tasks and usage dictionaries are stored, and a prediction may be empty until there is a model."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

PROVENANCES = "provenance IN ('published', 'derived', 'model-labelled', 'user')"


def upgrade() -> None:
    op.create_table(
        "tasks",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("scheme", sa.Text(), sa.ForeignKey("schemes.id"), nullable=False),
        sa.Column("provenance", sa.Text(), nullable=False),
        sa.CheckConstraint("language IN ('pt', 'zh')", name="language"),
        sa.CheckConstraint(PROVENANCES, name="provenance"),
    )
    op.create_table(
        "task_targets",
        sa.Column(
            "task", sa.Text(), sa.ForeignKey("tasks.name", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("lemma", sa.Text(), primary_key=True),
    )
    op.create_table(
        "former_labels",
        sa.Column(
            "scheme", sa.Text(), sa.ForeignKey("schemes.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("label", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["scheme", "label"], ["labels.scheme", "labels.code"]),
    )
    op.create_table(
        "usage_entries",
        sa.Column("id", sa.Text(), primary_key=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("task", "lemma", "variants")),
    )
    op.create_table(
        "usages",
        sa.Column(
            "entry_id",
            sa.Text(),
            sa.ForeignKey("usage_entries.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("scheme", sa.Text(), primary_key=True),
        sa.Column("label", sa.Text(), primary_key=True),
        sa.Column("position", sa.Integer(), nullable=False),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("gloss", "paraphrase", "examples", "rules")
        ),
        sa.Column("share", sa.Float()),
        sa.Column("provenance", sa.Text(), nullable=False),
        sa.CheckConstraint(PROVENANCES, name="provenance"),
        sa.ForeignKeyConstraint(["scheme", "label"], ["labels.scheme", "labels.code"]),
    )

    # A table cannot be rebuilt while a view names it.
    sql = "SELECT name, sql FROM sqlite_master WHERE type = 'view' ORDER BY rowid"
    views = op.get_bind().exec_driver_sql(sql).all()
    for view in views:
        op.execute(f'DROP VIEW "{view.name}"')
    with op.batch_alter_table("predictions") as predictions:
        for column in ("model", "label", "confidence"):
            predictions.alter_column(column, nullable=True)
    for view in views:
        op.get_bind().exec_driver_sql(view.sql)
