"""Marking what waits for whom, and queueing word of it, inside the transaction that causes it."""

from __future__ import annotations

import time
from typing import Literal, TypeAlias

import sqlalchemy as sa

from foxapple.core.seats import Seat
from foxapple.tables.storage.database import Database
from foxapple.tables.storage.schema import listings, notices, subscriptions
from foxapple.tables.table import Table

NoticeKind: TypeAlias = Literal["turn", "request", "challenge", "message"]

GRACE = 5.0
"""Seconds in which an open page can show the news, so that no notice need be sent."""
HOLDS = {"A": listings.c.sealed_a.is_not(None), "B": listings.c.sealed_b.is_not(None)}

# SQLite 3.40 gets `IS NOT NULL` wrong in RETURNING, so the column itself is returned.
_SUBSCRIBED = "EXISTS (SELECT 1 FROM subscriptions s WHERE s.visitor = listings.visitor)"
_TOUCH = sa.text(
    "UPDATE listings SET updated = :now,"
    " awaited = (:a AND sealed_a IS NOT NULL) OR (:b AND sealed_b IS NOT NULL)"
    f" WHERE table_id = :id RETURNING visitor, sealed_a, {_SUBSCRIBED}"
)


class Attention:
    def __init__(self, database: Database) -> None:
        self._database = database

    def touch(
        self, connection: sa.Connection, before: Table | None, table: Table, now: float
    ) -> list[str]:
        """Bring the lists that hold a table up to date, and return their visitors."""
        awaited = table.awaited
        changes = {"id": table.id, "now": now, "a": "A" in awaited, "b": "B" in awaited}
        rows = connection.execute(_TOUCH, changes).all()
        for visitor, holds_a, subscribed in rows:
            if subscribed and (kind := _news(before, table, "A" if holds_a else "B")):
                self.notify(connection, visitor, table.id, kind)
        return [row[0] for row in rows]

    def notify(self, connection: sa.Connection, visitor: str, id: str, kind: NoticeKind) -> None:
        """Queue one notice for a visitor who has asked for them. A table has one at a time."""
        subscribed = sa.select(subscriptions.c.device).where(subscriptions.c.visitor == visitor)
        if connection.scalar(subscribed.limit(1)):
            row = {"visitor": visitor, "table_id": id, "kind": kind, "due": time.time() + GRACE}
            self._database.put(connection, notices, row)


def _news(before: Table | None, table: Table, seat: Seat) -> NoticeKind | None:
    if any(each.by != seat and each.id == table.version for each in table.requests):
        return "request"
    newly = seat in table.awaited and not (before and seat in before.awaited)
    return "turn" if newly else None
