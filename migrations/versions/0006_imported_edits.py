"""Remember what each exported row of entries said when it was last imported."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "imported_edits",
        sa.Column("stamp", sa.Text(), primary_key=True),
        sa.Column("cells", sa.Text(), nullable=False),
    )
