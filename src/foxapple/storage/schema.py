"""The database's shape today. A change here needs a migration, and `REVISION` must name it.

Secrets are stored only as hashes. A column called `player` or `other` holds a player's id, and
merging and deleting find them by those names.
"""

import sys
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text

REVISION = "0003"
IN_BROWSER = sys.platform == "emscripten"

metadata = MetaData()


def _only(condition: str) -> dict[str, Any]:
    """Make an index partial. Naming a dialect loads it, and the offline app has only SQLite's."""
    dialects = ("sqlite",) if IN_BROWSER else ("sqlite", "postgresql")
    return {f"{name}_where": sa.text(condition) for name in dialects}


# What the servers of one database share: its own "id", and the "push" key that signs notices.
# On a device, a player's id names how far they have been synced.
facts = Table(
    "facts",
    metadata,
    Column("name", String(20), primary_key=True),
    Column("value", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", String(20), primary_key=True),
    Column("name", Text, nullable=False),
    Column("face", Text, nullable=False),
    Column("settings", Text, nullable=False),
)

# The id of a player who has been merged into another, or deleted (with an empty `player`).
# A page or a device may still use it.
aliases = Table(
    "aliases",
    metadata,
    Column("alias", String(20), primary_key=True),
    Column("player", String(20), nullable=False, index=True),
)

# A device has one row for each player that it holds.
devices = Table(
    "devices",
    metadata,
    Column("device", String(64), primary_key=True),
    Column("player", String(20), primary_key=True, index=True),
    Column("label", Text, nullable=False),
    Column("added", Double, nullable=False),
    Column("subscription", Text),  # to Web Push
)

passkeys = Table(
    "passkeys",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("player", String(20), nullable=False, index=True),
    Column("device", String(64), nullable=False),  # that made it
    Column("public_key", Text, nullable=False),
    Column("sign_count", sa.BigInteger, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("secret", String(64), primary_key=True),
    Column("kind", String(20), nullable=False),
    Column("player", String(20), index=True),  # who made it
    Column("device", String(64)),  # and on what
    Column("table_id", String(20), index=True),
    Column("seat", String(1)),
    Column("expires", Double, index=True),
)

tables = Table(
    "tables",
    metadata,
    Column("id", String(20), primary_key=True),
    Column("origin", String(20), nullable=False, index=True),
    Column("version", Integer, nullable=False),
    Column("updated", Double, nullable=False),
    Column("bot_due", Double),  # since when a bot has been to act
    Column("finished", Boolean, nullable=False),
    Column("summary", Text, nullable=False),
    Column("document", Text, nullable=False),
    Column("room", String(20)),
    Index("tables_by_bot_due", "bot_due", **_only("bot_due IS NOT NULL")),
    Index("tables_by_room", "room", **_only("room IS NOT NULL")),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", String(20), primary_key=True),
    Column("code", String(20), nullable=False, index=True),  # no secret: it is on the wall
    Column("player", String(20), nullable=False, index=True),  # the host
    Column("updated", Double, nullable=False),
    Column("document", Text, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", String(20), primary_key=True),
    Column("seat", String(1), primary_key=True),
    Column("holder", String(64), primary_key=True),  # a player's id, or a token's hash
    Column("role", String(10), nullable=False),
    Column("played", Double, nullable=False),  # the game's last change, which orders a list
    Column("stored", Double, nullable=False),  # when this database got that change
    Column("awaited", Boolean, nullable=False),  # by a friend
    Column("hidden", Boolean, nullable=False),  # from the player's list
    Index("seats_by_played", "holder", "played"),
    Index("seats_by_stored", "holder", "stored"),
    Index("seats_awaited", "holder", "seat", **_only("awaited")),
)

results = Table(
    "results",
    metadata,
    Column("player", String(20), primary_key=True),
    Column("id", String(100), primary_key=True),
    Column("game", String(40), nullable=False),
    Column("other", String(20), index=True),
    Column("time", Double, nullable=False),
    Column("stored", Double, nullable=False),
    Column("body", Text, nullable=False),
    Index("results_by_stored", "player", "stored"),
)

# A friendship has a row for each of the two.
friends = Table(
    "friends",
    metadata,
    Column("player", String(20), primary_key=True),
    Column("other", String(20), primary_key=True, index=True),
    Column("played", Double, nullable=False),
)

# What `player` has said to `other`.
messages = Table(
    "messages",
    metadata,
    Column("player", String(20), primary_key=True),
    Column("other", String(20), primary_key=True, index=True),
    Column("key", String(64), primary_key=True),
    Column("sent", Double, nullable=False),
    Column("phrase", String(40)),
    Column("text", Text),
    Column("state", String(10), nullable=False),  # held until a round's end, unread, or read
)

# Web Push messages that go out at `due`, unless an open page of the player's shows the news first.
notices = Table(
    "notices",
    metadata,
    Column("player", String(20), primary_key=True),
    Column("about", String(20), primary_key=True),  # a table, or for a message a friend
    Column("kind", String(20), nullable=False),
    Column("due", Double, nullable=False),
)

# How processes on one SQLite file hear of each other's changes. PostgreSQL has NOTIFY for that.
news = Table(
    "news",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)
