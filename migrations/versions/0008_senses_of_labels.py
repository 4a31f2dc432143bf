"""An annotation or a prediction may name a sense, and the views give each label's sense."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _of_class(row: str) -> str:
    """The senses `o` that the word has in the class of an annotation or a prediction."""
    return f"instance_senses o WHERE o.instance_id = {row}.instance_id AND o.label = {row}.label"


def _named(row: str, column: str = "sense") -> str:
    """The sense that the row names, or null if its word no longer has that one in its class."""
    return f"(SELECT o.sense FROM {_of_class(row)} AND o.sense = {row}.{column})"


def _implied(row: str) -> str:
    return f"(SELECT iif(count(*) = 1, max(o.sense), NULL) FROM {_of_class(row)})"


def _labels(whose: str) -> str:
    """Each prediction, behind the annotations `a` that meet the condition `whose`."""
    standing = f"standing_annotations a WHERE a.instance_id = c.instance_id AND {whose}"
    return f"""SELECT c.instance_id, c.predicted, c.confidence, c.model, c.label,
        coalesce((SELECT iif(count(DISTINCT a.label) > 1 OR count(DISTINCT {_named("a")}) > 1,
            'disputed', max(a.provenance)) FROM {standing}), c.method) AS method,
        coalesce((SELECT a.sense FROM {standing} AND a.label = c.label AND {_named("a")} NOT NULL
            GROUP BY a.sense ORDER BY count(*) DESC, max(a.id) DESC LIMIT 1),
            {_named("c", "predicted_sense")}, {_implied("c")}) AS sense,
        c.predicted_sense
    FROM (SELECT p.instance_id, p.label AS predicted, p.sense AS predicted_sense, p.confidence,
        p.model, p.method,
        CASE WHEN EXISTS (SELECT 1 FROM annotations a
            WHERE a.instance_id = p.instance_id AND NOT a.withdrawn AND {whose})
        THEN (SELECT a.label FROM standing_annotations a WHERE a.instance_id = p.instance_id
            GROUP BY a.label ORDER BY count(*) DESC, max(a.id) DESC LIMIT 1)
        ELSE p.label END AS label
        FROM predictions p) c"""


NEW_VIEWS = {
    "instance_senses": """SELECT i.id AS instance_id, s.id AS sense, s.label, s.position
    FROM instances i CROSS JOIN entries e ON e.lemma = i.lemma
    CROSS JOIN senses s ON s.entry_id = e.id AND NOT s.withdrawn
    CROSS JOIN tasks t ON t.name = i.task AND t.scheme = s.scheme""",
    "predicted_labels": f"""SELECT p.instance_id, p.confidence, p.model, p.label, p.method,
        coalesce({_named("p")}, {_implied("p")}) AS sense
    FROM predictions p""",
    "current_labels": _labels("a.provenance = 'user'"),
    "labels_with_standoff": _labels("true"),
}
# In each of these views, a passage and what is added after it.
ADDITIONS = {
    "disputes": (
        "WHERE a.label != b.label",
        f"\n        OR a.sense != b.sense AND {_named('a')} != {_named('b')}",
    ),
    "labelled_instances": (
        "whole.attributes",
        f""",
        coalesce((SELECT max({_named("b")}) FROM standing_annotations b
            WHERE b.instance_id = a.instance_id), {_implied("a")}) AS sense""",
    ),
    "corpus_hits": (
        'i."end", i.sentence_id',
        ", p.sense,\n        (SELECT english FROM senses WHERE id = p.sense) AS english",
    ),
}


def upgrade() -> None:
    for table in ("annotations", "predictions"):
        op.add_column(table, sa.Column("sense", sa.Text()))
    run = op.get_bind().exec_driver_sql
    for name, query in NEW_VIEWS.items():
        run(f"DROP VIEW IF EXISTS {name}")
        run(f"CREATE VIEW {name} AS\n    {query}")
    for name, (passage, added) in ADDITIONS.items():
        view = run("SELECT sql FROM sqlite_master WHERE name = ?", (name,)).scalar_one()
        run(f"DROP VIEW {name}")
        run(view.replace(passage, passage + added, 1))
