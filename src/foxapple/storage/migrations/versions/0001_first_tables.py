"""Tables, visitors' lists, best scores, daily deals tried, and preferences."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        Column("id", String(20), primary_key=True),
        Column("version", Integer, nullable=False),
        Column("updated", Double, nullable=False),
        Column("bot_due", Double),
        Column("finished", Boolean, nullable=False),
        Column("summary", Text, nullable=False),
        Column("document", Text, nullable=False),
    )
    op.create_index("tables_by_updated", "tables", ["updated", "version", "id"])
    op.create_index("tables_by_bot_due", "tables", ["bot_due"])
    op.create_table(
        "listings",
        Column("table_id", String(20), primary_key=True),
        Column("visitor", String(64), primary_key=True),
        Column("updated", Double, nullable=False),
        Column("sealed_a", Text),
        Column("sealed_b", Text),
    )
    op.create_index("listings_by_visitor", "listings", ["visitor", "updated"])
    op.create_table(
        "bests",
        Column("visitor", String(64), primary_key=True),
        Column("category", String(200), primary_key=True),
        Column("score", Integer, nullable=False),
    )
    op.create_table(
        "dailies",
        Column("visitor", String(64), primary_key=True),
        Column("deal", String(40), primary_key=True),
    )
    op.create_table(
        "preferences",
        Column("visitor", String(64), primary_key=True),
        Column("name", String(64), primary_key=True),
        Column("value", Text, nullable=False),
    )
