"""The database's shape today. A change here needs a migration, and `REVISION` must name it."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text

REVISION = "0001"

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String(20), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("updated", Double, nullable=False),
    Column("bot_due", Double),  # since when a bot has been to act
    Column("finished", Boolean, nullable=False),
    Column("summary", Text, nullable=False),
    Column("document", Text, nullable=False),
    Index("tables_by_updated", "updated", "version", "id"),
    Index("tables_by_bot_due", "bot_due"),
)

# A visitor is the hash of a secret, and the seats' tokens are sealed with that secret.
listings = Table(
    "listings",
    metadata,
    Column("table_id", String(20), primary_key=True),
    Column("visitor", String(64), primary_key=True),
    Column("updated", Double, nullable=False),  # the table's, so that one index orders a list
    Column("sealed_a", Text),
    Column("sealed_b", Text),
    Index("listings_by_visitor", "visitor", "updated"),
)

bests = Table(
    "bests",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("category", String(200), primary_key=True),
    Column("score", Integer, nullable=False),
)

dailies = Table(
    "dailies",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("deal", String(40), primary_key=True),
)

preferences = Table(
    "preferences",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("name", String(64), primary_key=True),
    Column("value", Text, nullable=False),
)
