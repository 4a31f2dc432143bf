"""A sentence that came from a treebank keeps its words and its tree."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "sentence_trees",
        sa.Column(
            "sentence_id",
            sa.Integer(),
            sa.ForeignKey("sentences.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("conllu", sa.LargeBinary(), nullable=False),
    )
