"""Record what a user edited or reserved, a sense's variety, and what a run was scored on."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

STATEMENTS = [
    # A word's variety passes to each sense. The update that follows a migration works out what
    # was edited in a user's row, and takes back a row that does not differ from ours.
    "UPDATE senses SET variety = (SELECT variety FROM entries WHERE id = entry_id)",
    """UPDATE senses SET provenance = 'user'
    WHERE entry_id IN (SELECT id FROM entries WHERE provenance = 'user')""",
    """UPDATE senses SET replaces = (
        SELECT old.id FROM senses old WHERE old.entry_id = senses.entry_id AND old.withdrawn
        AND old.source NOT NULL AND (old.gloss = senses.gloss OR old.example = senses.example))
    WHERE provenance = 'user' AND id GLOB '*.u[0-9]*'""",
    # Only a file can set a split, so a label that was given outside any batch may have set it.
    """UPDATE instances SET reserved = 1 WHERE split = 'test'
    AND id IN (SELECT instance_id FROM annotations WHERE provenance = 'user')
    AND id NOT IN (SELECT instance_id FROM batch_instances)""",
    """UPDATE runs SET model_written = (
        SELECT count(*) FROM run_predictions p JOIN instances i ON i.id = p.instance_id
        JOIN sentences s ON s.id = i.sentence_id JOIN documents d ON d.id = s.document_id
        JOIN corpora c ON c.id = d.corpus_id WHERE p.run_id = runs.id AND c.name = 'written')""",
    # "poder, context, repeat 2" becomes the learner "context" of the experiment "poder".
    """UPDATE runs SET experiment = substr(experiment, 1, instr(experiment, ', ') - 1),
        implementation = learner,
        learner = substr(substr(experiment, 1, instr(experiment, ', repeat ') - 1),
            instr(experiment, ', ') + 2)
    WHERE paper = 'modality' AND instr(experiment, ', repeat ')""",
]


def upgrade() -> None:
    op.add_column("entries", sa.Column("edited", sa.Text()))
    for name in ("variety", "edited", "replaces"):
        op.add_column("senses", sa.Column(name, sa.Text()))
    zero = sa.text("0")
    op.add_column(
        "instances", sa.Column("reserved", sa.Boolean(), nullable=False, server_default=zero)
    )
    op.add_column(
        "runs", sa.Column("model_written", sa.Integer(), nullable=False, server_default=zero)
    )
    op.add_column("runs", sa.Column("f1", sa.Float()))
    for statement in STATEMENTS:
        op.execute(statement)
