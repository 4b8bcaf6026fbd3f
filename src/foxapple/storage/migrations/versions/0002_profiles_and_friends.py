"""Devices, friends, stored talk and Web Push. Each visitor's secret becomes a profile's."""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, Text

revision = "0002"
down_revision = "0001"

_WAITS = "(awaited OR unread > 0)"


def upgrade() -> None:
    op.add_column("listings", Column("awaited", Boolean, nullable=False, server_default=sa.false()))
    op.add_column("listings", Column("unread", Integer, nullable=False, server_default="0"))
    where = {"sqlite_where": sa.text(_WAITS), "postgresql_where": sa.text(_WAITS)}
    columns = ["visitor", "updated", "table_id", "sealed_a", "sealed_b", "awaited", "unread"]
    op.create_index("listings_that_wait", "listings", columns, **where)  # type: ignore[arg-type]
    _create_profile_tables()
    _create_friend_tables()
    _mark_awaited_seats()


def _create(name: str, key: dict[str, Any], rest: dict[str, Any], *optional: Column[Any]) -> None:
    op.create_table(
        name,
        *(Column(column, kind, primary_key=True) for column, kind in key.items()),
        *(Column(column, kind, nullable=False) for column, kind in rest.items()),
        *optional,
    )


def _create_profile_tables() -> None:
    visitor = {"visitor": String(64)}
    device = {"device": String(64)}
    _create("devices", device, visitor | {"label": Text, "added": Double, "signed_out": Boolean})
    _create("merges", {"source": String(64)}, visitor | {"sealed": Text})
    _create("transfers", visitor, {"code": String(64), "sealed": Text, "expires": Double})
    _create("subscriptions", device, visitor | {"lang": String(8), "sealed": Text})
    _create("notices", visitor | {"table_id": String(20)}, {"kind": String(20), "due": Double})
    for table in ("devices", "merges", "subscriptions"):
        op.create_index(f"{table}_by_visitor", table, ["visitor"])
    op.create_index("transfers_by_code", "transfers", ["code"])


def _create_friend_tables() -> None:
    pair = {"visitor": String(64), "friend": String(64)}
    table = {"table_id": String(20)}
    counts = dict.fromkeys(("played", "won", "friend_won", "points", "friend_points"), Integer)
    _create("friends", pair, {"id": String(20), "name": Text, "played": Double})
    _create("friend_games", table | {"seat": String(1)}, pair | {"started": Double})
    _create("tallies", pair | {"game": String(40)}, counts)
    _create("friend_bests", pair | {"category": String(200)}, {"score": Integer})
    _create("challenges", table, pair)
    said: list[Column[Any]] = [Column("phrase", String(40)), Column("text", Text)]
    _create("messages", table | {"key": String(40)}, {"sent": Double, "seat": String(1)}, *said)
    op.create_index("friend_games_by_pair", "friend_games", ["visitor", "friend", "started"])
    op.create_index("challenges_by_pair", "challenges", ["visitor", "friend"])


def _mark_awaited_seats() -> None:
    connection = op.get_bind()
    unfinished = sa.text("SELECT id, summary FROM tables WHERE NOT finished")
    for id, text in connection.execute(unfinished).all():
        with suppress(ValueError, LookupError, TypeError):  # a damaged game stops no upgrade
            summary = json.loads(text)
            if summary["partner"] == "friend" and not summary["waiting"]:
                for seat in summary["awaited"]:
                    held = f"{ {'A': 'sealed_a', 'B': 'sealed_b'}[seat] } IS NOT NULL"
                    mark = f"UPDATE listings SET awaited = TRUE WHERE table_id = :id AND {held}"
                    connection.execute(sa.text(mark), {"id": id})
