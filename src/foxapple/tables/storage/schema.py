"""The database's shape today. A change here needs a migration, and `REVISION` must name it.

A `visitor` is the hash of a profile's secret. Whatever is `sealed` is encrypted with a secret that
the database does not hold. What two friends share has a row for each of them.
"""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text

from foxapple.tables.storage.sqlite import IN_BROWSER

REVISION = "0002"
WAITS = "(awaited OR unread > 0)"
"""The condition of a partial index. A query uses the index only if it has these very words."""

metadata = MetaData()

# Naming a dialect loads it, and the offline app has only SQLite's.
_DIALECTS = ("sqlite",) if IN_BROWSER else ("sqlite", "postgresql")
_ONLY_WAITING: dict[str, Any] = {f"{name}_where": sa.text(WAITS) for name in _DIALECTS}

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

listings = Table(
    "listings",
    metadata,
    Column("table_id", String(20), primary_key=True),
    Column("visitor", String(64), primary_key=True),
    Column("updated", Double, nullable=False),  # the table's, so that one index orders a list
    Column("sealed_a", Text),
    Column("sealed_b", Text),
    Column("awaited", Boolean, nullable=False, server_default=sa.false()),  # by a friend
    Column("unread", Integer, nullable=False, server_default="0"),
    Index("listings_by_visitor", "visitor", "updated"),
    # It holds every column, or SQLite would rate it no better than the one above.
    Index(
        "listings_that_wait",
        *("visitor", "updated", "table_id", "sealed_a", "sealed_b", "awaited", "unread"),
        **_ONLY_WAITING,
    ),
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

# A browser's secret that has no row here is itself a profile's secret.
devices = Table(
    "devices",
    metadata,
    Column("device", String(64), primary_key=True),
    Column("visitor", String(64), nullable=False),
    Column("label", Text, nullable=False),
    Column("added", Double, nullable=False),
    Column("signed_out", Boolean, nullable=False),
    Index("devices_by_visitor", "visitor"),
)

# A profile that has become part of another, whose secret is sealed with its own.
merges = Table(
    "merges",
    metadata,
    Column("source", String(64), primary_key=True),
    Column("visitor", String(64), nullable=False),
    Column("sealed", Text, nullable=False),
    Index("merges_by_visitor", "visitor"),
)

transfers = Table(
    "transfers",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("code", String(64), nullable=False),
    Column("sealed", Text, nullable=False),
    Column("expires", Double, nullable=False),
    Index("transfers_by_code", "code"),
)

friends = Table(
    "friends",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("friend", String(64), primary_key=True),
    Column("id", String(20), nullable=False),  # what the visitor's page calls this friend
    Column("name", Text, nullable=False),  # as at their first table
    Column("played", Double, nullable=False),
)

friend_games = Table(
    "friend_games",
    metadata,
    Column("table_id", String(20), primary_key=True),
    Column("seat", String(1), primary_key=True),
    Column("visitor", String(64), nullable=False),
    Column("friend", String(64), nullable=False),  # empty once they are friends no longer
    Column("started", Double, nullable=False),
    Index("friend_games_by_pair", "visitor", "friend", "started"),
)

tallies = Table(
    "tallies",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("friend", String(64), primary_key=True),
    Column("game", String(40), primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("friend_won", Integer, nullable=False),
    Column("points", Integer, nullable=False),
    Column("friend_points", Integer, nullable=False),
)

friend_bests = Table(
    "friend_bests",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("friend", String(64), primary_key=True),
    Column("category", String(200), primary_key=True),
    Column("score", Integer, nullable=False),
)

# The free seat at a table, which is kept for `visitor`. `friend` has challenged them.
challenges = Table(
    "challenges",
    metadata,
    Column("table_id", String(20), primary_key=True),
    Column("visitor", String(64), nullable=False),
    Column("friend", String(64), nullable=False),
    Index("challenges_by_pair", "visitor", "friend"),
)

messages = Table(
    "messages",
    metadata,
    Column("table_id", String(20), primary_key=True),
    Column("key", String(40), primary_key=True),
    Column("sent", Double, nullable=False),
    Column("seat", String(1), nullable=False),
    Column("phrase", String(40)),
    Column("text", Text),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("device", String(64), primary_key=True),
    Column("visitor", String(64), nullable=False),
    Column("lang", String(8), nullable=False),
    Column("sealed", Text, nullable=False),
    Index("subscriptions_by_visitor", "visitor"),
)

# Web Push messages that go out at `due`, unless an open page of the visitor's shows the news first.
notices = Table(
    "notices",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("table_id", String(20), primary_key=True),
    Column("kind", String(20), nullable=False),
    Column("due", Double, nullable=False),
)
