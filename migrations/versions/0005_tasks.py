"""Tasks are stored, and a target that no model has labelled yet has an empty prediction."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "tasks",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("scheme", sa.Text(), sa.ForeignKey("schemes.id"), nullable=False),
        sa.Column("provenance", sa.Text(), nullable=False),
        sa.CheckConstraint("language IN ('pt', 'zh')", name="language"),
        sa.CheckConstraint(
            "provenance IN ('published', 'derived', 'model-labelled', 'user')", name="provenance"
        ),
    )
    op.create_table(
        "task_targets",
        sa.Column(
            "task", sa.Text(), sa.ForeignKey("tasks.name", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("lemma", sa.Text(), primary_key=True),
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
